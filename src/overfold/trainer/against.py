"""Dealing the spots of supported reads, to be graded as a review grades them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from overfold.errors import InputError, quoted
from overfold.exploit.leads import POOL, Lead, leads_of
from overfold.exploit.reads import CheckedLead, all_checked
from overfold.exploit.spots import BetSpot
from overfold.game.terms import BANDS, POSITIONS, Habit
from overfold.players.audit.selection import AuditQuestion
from overfold.review.reads import AppliedRead, rate_on_board
from overfold.review.valuing import Valuing
from overfold.solver.habits import rate_of, your_turn
from overfold.solver.sampling import Running
from overfold.store.database import Database
from overfold.strategy.grading import noise_floor
from overfold.system.caching import MB, cached_within
from overfold.system.progress import ShowProgress
from overfold.text.display import in_hundredths
from overfold.trainer.decisions import grade_decision
from overfold.trainer.drill import Drill, Graded, Slot
from overfold.trainer.table import Table, draw

_CHANGED = 0.5  # How often the hand is one that equilibrium would play wrongly here.


@dataclass(frozen=True)
class ReadSpot:
    """A real hand behind a supported read, and the rate that the read gives on its board."""

    spot: BetSpot
    habit: Habit
    rate: float
    evidence: str


READ_SPOTS = TypeAdapter(list[ReadSpot])


def leads_for(database: Database, asked: AuditQuestion, street: str, read: str) -> list[Lead]:
    """Those of an audit on a ``street``, or just the ``read`` with this name, or with these words in its name."""
    leads = [lead for lead in leads_of(database, asked) if street in ("", lead.row.street)]
    if not read:
        return leads
    fitting = [lead for lead in leads if lead.name.casefold() == read.casefold()]
    fitting = fitting or [lead for lead in leads if read.casefold() in lead.name.casefold()]
    if len(fitting) != 1:
        names = "; ".join(lead.name for lead in fitting or leads) or "these hands give none"
        raise InputError("read", f"{quoted(read)} does not name one read: {names}")
    return fitting


def _nothing_to_deal(who: str, reads: Sequence[CheckedLead], *, narrowed: bool) -> InputError:
    whom = "the pool" if who.lower() == POOL else who
    if any(read.assumed is not None for read in reads):
        return InputError(
            "position", f"is not yours in any hand behind what is known of {whom}; choose another"
        )
    reason = f"no read on {whom}{' that fits' if narrowed else ''} holds up"
    if len(reads) == 1:
        reason = f"this read on {whom} does not hold up"
    told = [
        f"{reason}, so there is nothing to deal: play as the solver does.",
        *(read.evidence for read in reads),
    ]
    return InputError("against", " ".join(told))


def spots_for(
    database: Database, asked: AuditQuestion, progress: ShowProgress, *, street: str, position: str, read: str
) -> list[ReadSpot]:
    """The first time, it takes some solves for each of the audit's reads. Without any spot, an error says why."""
    reads = all_checked(database, leads_for(database, asked, street, read), progress)
    spots = [
        ReadSpot(spot, each.habit, rate, each.evidence)
        for each in reads
        if each.assumed is not None
        for spot, rate in zip(each.spots, each.rates, strict=True)
        if position in ("", POSITIONS[spot.bettor ^ (each.habit != "folds")])
    ]
    if not spots:
        raise _nothing_to_deal(asked.player, reads, narrowed=bool(street))
    return spots


class ReadDrill(Drill[Table]):
    name = "against"

    def __init__(self, count: int, spots: list[ReadSpot]) -> None:
        self.count, self._spots, self.plan = count, spots, READ_SPOTS.dump_json(spots).decode()
        self._solved, self._left = cached_within(100 * MB)(self._solve), list[int]()

    def memory(self) -> list[int]:
        return list(self._left)

    def recall(self, memory: list[int], /) -> None:
        self._left = list(memory)

    def grade(self, table: Table, text: str) -> Graded:
        return grade_decision(table, text)

    def deal(self, slot: Slot) -> Table:
        """Only hands for which every answer has a grade. A spot without any is passed over."""
        for _ in range(len(self._left) + len(self._spots)):
            table, valuing = self._solved(self._next_spot(slot))
            if (hands := table.gradable * valuing.clear).any():
                break
        else:
            raise InputError("against", "these reads give no hand with a clear answer; choose another read")
        evs = table.cursor.action_evs
        lost = evs.max(axis=0) - (valuing.equilibrium.strategy * evs).sum(axis=0)
        changed = hands * (lost > noise_floor(table.cursor, table.accuracy))
        if changed.any() and slot.dealer.random() < _CHANGED:
            hands = changed
        combo = draw(slot.dealer, hands)
        verdicts = [valuing.verdict(combo, action) for action in range(len(evs))]
        return replace(table, verdicts=verdicts).holding(combo, slot.dealer)

    def _next_spot(self, slot: Slot) -> int:
        """Every spot comes once before any comes again, and a run starts on a late street, which solves at once."""
        if not self._left:
            self._left = slot.dealer.sample(range(len(self._spots)), len(self._spots))
        spot = max(self._left, key=self._cards) if slot.number == 1 else self._left[0]
        self._left.remove(spot)
        return spot

    def _cards(self, number: int) -> int:
        return len(self._spots[number].spot.spot["board"])

    def _solve(self, number: int) -> tuple[Table, Valuing]:
        read, running = self._spots[number], Running()
        facing = read.spot.solve(running).facing
        usual, sizes = your_turn(facing, read.habit), {band.name: "" for band in BANDS}
        table = Table(usual, read.spot.seats, usual.node.player, told=read.spot.story)
        applied = AppliedRead(
            0, read.habit, "the read", rate_of(facing, read.habit), read.rate, read.evidence, sizes
        )
        valuing = Valuing(usual, [applied], running, table.accuracy, in_hundredths)
        assert valuing.against
        rate = valuing.against.rates[1]
        basis = f"Graded against a read. {rate_on_board(read.habit, rate.usual, rate.used)} {read.evidence}"
        return replace(table, cursor=valuing.cursor, basis=basis, equilibrium=valuing.equilibrium), valuing
