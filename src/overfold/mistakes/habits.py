"""The habits that a player's grades support, none of which shares a decision's cost with another.

A habit needs a difference from equilibrium that chance does not explain, and a cost that the solver's error does not.
"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from overfold import stats
from overfold.kernels.arrays import Flags
from overfold.mistakes.ledger import ERRORS_95, Ledger
from overfold.mistakes.sampling import Estimate
from overfold.mistakes.situations import PREFLOP, STREETS, Habit, KindOfSpot, habits_in

LEAST_COST = 0.05
"""In bb/100, at the low end of the interval."""
FEWEST_HANDS = 1000
"""With fewer, that no habit is found says nothing."""
_HIDDEN_COST = 0.2  # The same, for faults whose gap is hidden by cheap ones the other way.
_NEARLY_ALL = 0.85  # Of a habit's cost. A narrower spot that holds so much of it gives it its name.
_CANCELLING = (
    0.25  # Of the cost of playing the wrong hands: the least that the cheaper way must be, spot by spot.
)


@dataclass(frozen=True, eq=False)
class FoundHabit:
    habit: Habit
    cases: Flags
    """As ``Ledger.cases``, without those of costlier habits."""
    cost: Estimate
    exceptions: tuple[KindOfSpot, ...] = ()
    """Its spots in which the player is off the other way. They have none of its cases."""


@dataclass(frozen=True)
class HabitTests:
    """They share 5%: each street a quarter, and within it each kind of spot by its decisions."""

    ledger: Ledger

    def differs(self, spot: KindOfSpot, word: str) -> bool:
        found = self.ledger.frequency(spot, word)
        return found.decisions >= stats.FEWEST and self._passes(spot, found.errors_apart)

    def support(self, habit: Habit, taken: Flags) -> FoundHabit | None:
        ledger, street = self.ledger, habit.spot.street
        cases = ledger.cases(habit) & ~taken
        if ledger.per_100(street, ledger.total("least", cases)) < LEAST_COST:
            return None
        if ledger.total("faults", cases) < stats.FEWEST or not self._shows(habit, cases):
            return None
        exceptions = self._exceptions(habit, cases)
        for spot in exceptions:
            cases[ledger.spots[spot]] = False
        cost = ledger.cost(street, cases)
        return FoundHabit(habit, cases, cost, exceptions) if cost.low >= LEAST_COST else None

    def _exceptions(self, habit: Habit, cases: Flags) -> tuple[KindOfSpot, ...]:
        """The widest. Each is tested by itself, since it is worse to miss one than to name one too many."""
        if habit.cure not in ("less", "more"):
            return ()
        spots, answer = self.ledger.spots, self.ledger.costliest_answer(habit, cases)
        whole, way = set(spots[habit.spot]), 1 if habit.cure == "less" else -1
        parts = [spot for spot in spots if set(spots[spot]) < whole]
        found: list[KindOfSpot] = []
        for spot in sorted(parts, key=lambda spot: (-len(spots[spot]), spot.count(""))):
            lean = self._lean(spot, habit.word) or -self._lean(spot, answer)
            if lean == -way and not any(set(spots[spot]) <= set(spots[each]) for each in found):
                found.append(spot)
        return tuple(found)

    def _lean(self, spot: KindOfSpot, word: str) -> int:
        """1 for a move that is clearly made too often, -1 for too seldom, and otherwise 0."""
        found = self.ledger.frequency(spot, word)
        gap = found.own - found.equilibrium
        if found.decisions < stats.FEWEST or found.errors_apart < ERRORS_95 or abs(gap) < stats.SMALLEST_GAP:
            return 0
        return 1 if gap > 0 else -1

    def _shows(self, habit: Habit, cases: Flags) -> bool:
        ledger, spot = self.ledger, habit.spot
        if habit.cure == "other":
            return self._cancels(habit, cases)
        opposite = ledger.cases(habit.opposite)
        # After the flop, ranges that are a little off make losses in both directions.
        if spot.street != PREFLOP and ledger.total("gain", cases) <= ledger.total("gain", opposite):
            return False
        if habit.cure in ("less", "more"):
            return ledger.excess(habit).value > 0 and self.differs(spot, habit.word)
        more = ledger.total("weight", cases) - ledger.total("weight", opposite)
        return more > 0 and self._passes(
            spot, more / math.sqrt(ledger.total("weight_squared", cases | opposite))
        )

    def _cancels(self, habit: Habit, cases: Flags) -> bool:
        """Whether the move is both made and missed in the same spots: each at a cost, or one hiding the other."""
        ledger, cures = self.ledger, [habit._replace(cure=cure) for cure in ("less", "more")]
        ways = [cases & ledger.cases(cure) for cure in cures]
        if min(ledger.total("faults", way) for way in ways) < stats.FEWEST:
            return False

        def are_even(name: str) -> bool:
            smaller = np.minimum(*(ledger.by_spot(name, way) for way in ways)).sum()
            return bool(smaller >= _CANCELLING * ledger.total(name, cases))

        lows = [ledger.cost(PREFLOP, way).low for way in ways]
        if are_even("gain") and min(lows) >= LEAST_COST / 2:
            return True
        dearer = lows.index(max(lows))
        return (
            max(lows) >= _HIDDEN_COST and are_even("faults") and not self._shows(cures[dearer], ways[dearer])
        )

    def _passes(self, spot: KindOfSpot, errors: float) -> bool:
        share = self.ledger.decisions(spot) / self._tested[spot.street] / len(STREETS)
        return stats.p_value_of_chi_squared(errors**2, 1) <= stats.FALSE_ALARMS * share

    @cached_property
    def _tested(self) -> Counter[str]:
        """A spot has a test for each move, and one for sizes."""
        tested = Counter[str]()
        for spot in self.ledger.spots:
            tested[spot.street] += self.ledger.decisions(spot) * (len(spot.words) + 1)
        return tested


def find_habits(ledger: Ledger) -> list[FoundHabit]:
    """The costliest first. One that spans seats or lines is found whole, since the whole costs more than any part."""
    costly = (
        spot
        for spot in ledger.spots
        if ledger.per_100(spot.street, ledger.in_spot("least", spot)) >= LEAST_COST
    )
    habits = [habit for spot in costly for habit in habits_in(spot)]
    if not habits:
        return []
    tests, taken, found = HabitTests(ledger), np.zeros_like(ledger.cases(habits[0])), []
    while supported := [each for habit in habits if (each := tests.support(habit, taken))]:
        widest = max(supported, key=lambda each: each.cost.value)
        if widest.exceptions:
            plain = [each for each in supported if not each.exceptions and _holds(ledger, each, widest, 0.5)]
            widest = max(plain, key=lambda each: each.cost.value, default=widest)
        alike = [each for each in supported if _holds(ledger, each, widest, _NEARLY_ALL)]
        found.append(min(alike, key=lambda each: _vagueness(ledger, each.habit)))
        taken, habits = taken | widest.cases | found[-1].cases, [each.habit for each in supported]
    return sorted(found, key=lambda each: -each.cost.value)


def _holds(ledger: Ledger, part: FoundHabit, whole: FoundHabit, share: float) -> bool:
    return ledger.total("gain", part.cases & whole.cases) > share * ledger.total("gain", whole.cases)


def _vagueness(ledger: Ledger, habit: Habit) -> tuple[int, bool, int, float, int]:
    """Of two names for the same faults, the better is about fewer spots, has the plainer gap, and is the usual one."""
    spot = habit.spot
    order = ("call", "raise", "fold") if spot.family == "unraised" else ("fold", "raise", "call")
    apart = round(ledger.frequency(spot, habit.word).errors_apart)
    return ledger.decisions(spot), habit.cure == "other", spot.count(""), -apart, order.index(habit.word)
