"""What the hands of a run add up to."""

from collections.abc import Sequence
from dataclasses import dataclass

from overfold.game.terms import Street
from overfold.preflop.payouts import Payouts
from overfold.store.database import Database
from overfold.store.runs import load_hands
from overfold.strategy.scale import RIGHT, Grade
from overfold.text.display import chips, rough
from overfold.trainer.hands.histories import as_phh
from overfold.trainer.hands.record import RECORD, HandRecord


@dataclass(frozen=True)
class StreetLoss:
    decisions: int
    graded: int
    misses: int
    ev_loss: float
    unit: str
    """``bb``, or ``prize money``."""

    @property
    def lost(self) -> str:
        """
        >>> [StreetLoss(1, 1, 1, loss, "prize money").lost for loss in (0, 0.0042, 1.5)]
        ['Nothing', '0.0042 in prize money', '1.5 in prize money']
        """
        if not self.ev_loss:
            return "Nothing"
        figure = chips(rough(self.ev_loss) or self.ev_loss)
        return f"{figure} bb" if self.unit == "bb" else f"{figure} in {self.unit}"


@dataclass(frozen=True)
class PlayedHandRow:
    hand: int
    deal: str
    seat: str
    cards: str
    board: str
    grades: list[Grade | None]
    worst: str | None
    """The headline of its costliest decision, after the street."""
    result: float | None
    """In big blinds. None for a hand that was left, or that stopped at a flop without a solution."""
    history: str | None
    """In the PHH format, which ``review`` reads, if it was played to its end."""


def records_of(database: Database, run: str) -> list[HandRecord]:
    """Of the hands in which the player has made a move."""
    records = map(RECORD.validate_json, load_hands(database, run))
    return [record for record in records if record.decisions]


def totals_by_street(records: Sequence[HandRecord]) -> dict[str, StreetLoss]:
    totals = {}
    for street in map(str, Street):
        if own := [each for record in records for each in record.decisions if each.street == street]:
            graded = [each for each in own if each.grade]
            misses, lost = sum(each.grade not in RIGHT for each in graded), sum(each.ev_loss for each in own)
            totals[street] = StreetLoss(len(own), len(graded), misses, lost, own[0].unit)
    return totals


def row_of(record: HandRecord) -> PlayedHandRow:
    blind = Payouts(record.table).unit
    worst = max(record.decisions, key=lambda each: each.ev_loss / (1 if each.unit == "bb" else blind))
    return PlayedHandRow(
        record.number,
        record.deal,
        record.seat,
        record.cards,
        record.board,
        [each.grade for each in record.decisions],
        f"{worst.street.capitalize()}. {worst.headline}" if worst.ev_loss else None,
        record.ending.result if record.ending else None,
        as_phh(record),
    )
