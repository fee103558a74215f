"""The drill of a change that ``leaks`` names: the very spots in which the player showed the habit.

Each spot comes twice, once with a hand that goes on and once with one that gives up, so that turning the habit into
its opposite does not pass. One of the two is usually the player's own.
"""

from collections import Counter
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from overfold.errors import InputError
from overfold.leaks.spots import spots_of
from overfold.players.scope import PlayerQuestion
from overfold.preflop.wording import describe_table
from overfold.store.attempts import load_attempts
from overfold.store.database import Database
from overfold.trainer.drill import Slot
from overfold.trainer.own_mistakes import OwnSpotsDrill
from overfold.trainer.picking import SIDES, even_side, turn_on_side
from overfold.trainer.preflop.question import PreflopQuestion
from overfold.trainer.repeats import OTHER_CARDS, OwnMistake, name_of
from overfold.trainer.table import Table

_MOST_SPOTS = 500
_TRIES = 4  # Spots, for one that has a hand on the wanted side.
_WITHOUT_OWN = 3  # Every so many spots, both hands are other cards.


@dataclass(frozen=True)
class ChangePlan:
    faults: list[OwnMistake]
    """The decisions that show the habit."""
    others: list[OwnMistake]
    """In the same kind of spot. They are dealt with other cards, once the faults have run out."""


CHANGE_PLAN = TypeAdapter(ChangePlan)


def plan_change(
    database: Database, asked: PlayerQuestion, key: str, count: int, *, seeded: bool
) -> ChangePlan:
    """The costliest faults come first, but without a seed, those that were dealt least often come before them."""
    found = spots_of(database, asked, key)
    if not found.decisions:
        raise InputError("change", "has no graded decision in the hands that fit")
    with database.reading() as connection:
        spots = [
            OwnMistake(name_of(connection, hand, step), hand, step, 0.0, found.street == "preflop")
            for hand, step in found.decisions[:_MOST_SPOTS]
        ]
    past = [] if seeded else load_attempts(database)
    had = Counter(str(each.mistake).removesuffix(OTHER_CARDS) for each in past)
    faults, others = (
        sorted(some, key=lambda each: had[each.name])
        for some in (spots[: found.faults], spots[found.faults :])
    )
    return ChangePlan(faults[:count], others[: max(count - len(faults), 0)])


class ChangeDrill(OwnSpotsDrill):
    name = "change"

    def __init__(self, database: Database, count: int, plan: ChangePlan) -> None:
        super().__init__(database)
        self.count, self.plan = count, CHANGE_PLAN.dump_json(plan).decode()
        self._spots, self._faults = plan.faults + plan.others, len(plan.faults)

    def deal(self, slot: Slot) -> Table | PreflopQuestion:
        """Its sentence does not say whose the cards are, which would tell their side."""
        question, hand = self._choose(slot)
        if isinstance(question, PreflopQuestion):
            table = describe_table(question.decision.table)
            return replace(question, basis=f"This spot is from your hand {hand}, rounded to {table}.")
        return replace(question, basis=f"This spot is from your hand {hand}, in big blinds.")

    def _choose(self, slot: Slot) -> tuple[Table | PreflopQuestion, str]:
        side, turn = even_side(slot.seed, slot.number), turn_on_side(slot.seed, slot.number)
        first = self.replayed(self._spots[turn % len(self._spots)])
        # A hand that may do either stands in for each side in turn.
        own_side = SIDES[turn % 2] if first.own_side == "mixes" else first.own_side
        if turn < self._faults and (turn + 1) % _WITHOUT_OWN and own_side == side:
            return first.own(slot.dealer), first.hand
        for later in range(turn, turn + min(_TRIES, len(self._spots))):
            spot = self.replayed(self._spots[later % len(self._spots)])
            if question := spot.other(slot.dealer, side):
                return question, spot.hand
        return first.other(slot.dealer) or first.own(slot.dealer), first.hand
