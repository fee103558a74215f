"""A player's frequencies beside equilibrium's, with the same cards in the same spots."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from overfold import stats
from overfold.game.terms import POSTFLOP, Seat
from overfold.kernels.arrays import Flags
from overfold.mistakes.advice import cost_in_words, title_of
from overfold.mistakes.habits import HabitTests
from overfold.mistakes.ledger import Ledger
from overfold.mistakes.situations import FIRST_IN, PREFLOP, Habit, KindOfSpot
from overfold.text.display import between, rate_in_words

RowVerdict = Literal["more often", "less often", "right against this pool", "close", "cannot tell"]


@dataclass(frozen=True)
class FrequencyRow:
    key: str
    street: str
    group: str
    """Such as ``Opens``."""
    label: str
    """Within its group."""
    title: str
    seat: str | None
    move: str
    decisions: int
    frequency: float
    equilibrium: float
    interval: tuple[float, float]
    """95%, of the frequency with these cards."""
    verdict: RowVerdict
    cost_bb_per_100: float
    """Of the faults that go the way of the gap."""
    cost_interval: tuple[float, float]

    @property
    def has_enough(self) -> bool:
        """One sampled hand can stand for hundreds, so a few say nothing."""
        return self.decisions >= stats.FEWEST

    @property
    def rate(self) -> str:
        return rate_in_words(self.cost_bb_per_100) if self.has_enough else ""

    @property
    def cost(self) -> str:
        return cost_in_words(self.cost_bb_per_100, self.cost_interval)


def likely(interval: tuple[float, float]) -> str:
    """Rounding never makes it say never or always.

    >>> likely((0.0, 0.004)), likely((0.997, 1.0)), likely((0.537, 0.663))
    ('0–1%', '99–100%', '54–66%')
    """
    return between((min(interval[0], 0.99), max(interval[1], 0.01)))


def rows_in(ledger: Ledger) -> list[FrequencyRow]:
    tests = HabitTests(ledger)
    return [
        row_of(tests, habit, group, label)
        for group, label, habit in usual_rows()
        if habit.spot in ledger.spots
    ]


def row_of(
    tests: HabitTests, habit: Habit, group: str = "", label: str = "", cases: Flags | None = None
) -> FrequencyRow:
    ledger, spot = tests.ledger, habit.spot
    found = ledger.frequency(spot, habit.word)
    cases = ledger.cases(leaning(ledger, habit)) if cases is None else cases
    gap, (cost, least, most) = found.gap, ledger.cost(spot.street, cases)
    verdict: RowVerdict = "cannot tell"
    if tests.differs(spot, habit.word):
        verdict = "more often" if gap.value > 0 else "less often"
        if ledger.beats_pool(cases):
            verdict = "right against this pool"
    elif found.decisions >= stats.FEWEST and max(gap.high, -gap.low) < stats.SMALLEST_GAP:
        verdict = "close"
    return FrequencyRow(
        key=habit.key,
        street=spot.street,
        group=group,
        label=label,
        title=title_of(habit),
        seat=spot.seat or None,
        move=habit.word,
        decisions=found.decisions,
        frequency=found.own,
        equilibrium=found.equilibrium,
        interval=found.interval,
        verdict=verdict,
        cost_bb_per_100=cost,
        cost_interval=(least, most),
    )


def leaning(ledger: Ledger, habit: Habit) -> Habit:
    """With the cure for its gap, if it has none."""
    if habit.cure or habit.spot not in ledger.spots:
        return habit
    return habit._replace(cure="less" if ledger.frequency(habit.spot, habit.word).gap.value > 0 else "more")


def usual_rows() -> Iterator[tuple[str, str, Habit]]:
    """Each with its group and its label."""
    seats = list(map(str, Seat))
    for group, word in (("Opens", "raise"), ("Limps", "call")):
        yield from (
            (group, seat, Habit(KindOfSpot(PREFLOP, "unraised", seat, FIRST_IN), word)) for seat in seats
        )
    for group, word, among in (("Cold calls", "call", seats[:-1]), ("3-bets", "raise", seats)):
        yield from ((group, seat, Habit(KindOfSpot(PREFLOP, "open", seat), word)) for seat in among)
    for blind in seats[:-3:-1]:
        for raiser in ("", *seats):
            label = f"{blind} against {raiser or 'any open'}"
            yield "Folds in the blinds", label, Habit(KindOfSpot(PREFLOP, "open", blind, raiser), "fold")
    for group, word in (("Folds to 3-bets", "fold"), ("4-bets", "raise")):
        yield from ((group, seat, Habit(KindOfSpot(PREFLOP, "3bet", seat), word)) for seat in seats)
    for street in POSTFLOP:
        kinds = [
            *(
                ("free", line, tier, "raise")
                for tier in ("", "unpaired")
                for line in ("aggressor", "caller", "checked")
            ),
            *(("bet", line, "", word) for word in ("fold", "raise") for line in ("barrel", "lead")),
            ("raised", "", "", "fold"),
        ]
        for family, line, tier, word in kinds:
            habit = Habit(KindOfSpot(street, family, "", line, tier), word)
            yield street.capitalize(), title_of(habit).replace(f" on the {street}", ""), habit
