"""How often a player or the pool takes each of the usual chances, seat by seat."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from overfold.errors import InputError, quoted
from overfold.game.terms import Seat
from overfold.histories.habits import COULD, DID, mark
from overfold.store.sums import HABITS_BY, Sums
from overfold.text import glossary
from overfold.text.glossary import Term
from overfold.text.typed import letters_of

TERMS = {
    "vpip": glossary.HABITS["vpip"],
    "pfr": glossary.HABITS["pfr"],
    "open": Term("Open", "Raised, when nobody had called or raised."),
    "limp": Term("Limp", "Called, when nobody had called or raised."),
    "limp_behind": Term("Limp behind", "Called, after others had limped."),
    "steal": Term("Steal", "Opened from the cutoff, the button or the small blind."),
    "cold_call": Term("Cold call", "Called one raise, having put in nothing by choice."),
    "three_bet": glossary.HABITS["three_bet"],
    "squeeze": Term("Squeeze", "Raised again, after one raise and a call of it."),
    "fold_to_steal": Term("Fold to steal", "Folded a blind to a steal that nobody had called or raised."),
    "fold_to_three_bet": Term("Fold to 3-bet", "Made the first raise, and folded to the second."),
    "continuation_bet": glossary.HABITS["continuation_bet"],
    "turn_barrel": glossary.HABITS["turn_barrel"],
    "river_barrel": glossary.HABITS["river_barrel"],
    "went_to_showdown": Term("Went to showdown", "Of the flops seen."),
    "won_at_showdown": Term("Won at showdown", "Took any part of a pot there."),
}
TABLED = (
    "open",
    "limp",
    "steal",
    "cold_call",
    "three_bet",
    "fold_to_steal",
    "fold_to_three_bet",
    "went_to_showdown",
    "won_at_showdown",
)
"""Those that the page and the command show by seat."""


@dataclass(frozen=True)
class HabitCount:
    taken: int
    chances: int
    share: float | None
    """None without a chance."""


@dataclass(frozen=True)
class SeatHabits:
    seat: str | None
    """None for all seats together."""
    hands: int
    """A hand counts once for each of the pool's players in it."""
    habits: dict[str, HabitCount]


def by_seat(sums: Sums) -> list[SeatHabits]:
    """All seats together, and then each that was played. ``sums`` are keyed by ``HABITS_BY``."""
    counts = defaultdict[str | None, Counter[int]](Counter)
    for key, (hands,) in sums.items():
        for seat in (None, key[HABITS_BY.index("seat")]):
            counts[seat][key[HABITS_BY.index("marks")]] += round(hands)
    return [
        SeatHabits(seat, counts[seat].total(), {habit: _count(habit, counts[seat]) for habit in TERMS})
        for seat in (None, *map(str, Seat))
        if seat in counts
    ]


def _count(habit: str, hands_by_marks: Counter[int]) -> HabitCount:
    taken, chances = (
        sum(hands for marks, hands in hands_by_marks.items() if marks & bit)
        for bit in (DID[habit], COULD[habit])
    )
    return HabitCount(taken, chances, taken / chances if chances else None)


def read_habit(field: str, text: str) -> str:
    """By its name or its key.

    >>> read_habit("line", "Fold to 3bet"), read_habit("line", "fold_to_three_bet")
    ('fold_to_three_bet', 'fold_to_three_bet')
    """
    for habit, term in TERMS.items():
        if letters_of(text) in (letters_of(habit), letters_of(term.name)):
            return habit
    names = ", ".join(term.name.lower() for term in TERMS.values())
    raise InputError(field, f"has {quoted(text.strip())}, which is none of: {names}")


def read_habits(field: str, text: str) -> tuple[int, int]:
    """Marks that a hand must have and must lack, from text such as ``3-bet, no continuation bet``."""
    needed = barred = 0
    for part in filter(str.strip, text.split(",")):
        first, _, rest = part.strip().partition(" ")
        passed = first.lower() == "no"
        habit = read_habit(field, rest if passed else part)
        needed |= mark(habit, taken=not passed)
        if passed:
            barred |= DID[habit]
    return needed, barred
