"""Whether a habit has improved since it was first named.

A habit is named because it looked worst, so it tends to look better afterwards by chance alone. It is therefore judged
on the later hands by themselves, and has improved only if their interval is clear of the earlier hands'.
"""

import math
from dataclasses import dataclass
from typing import Literal

from overfold import stats
from overfold.leaks.evidence import Evidence
from overfold.mistakes.advice import verb_in
from overfold.mistakes.habits import FoundHabit, find_habits
from overfold.mistakes.ledger import Ledger
from overfold.mistakes.situations import Habit
from overfold.text.display import counted, percent

MOST_CHANGES = 3
_LEFT = 0.25  # Of a habit. With no more than this left of it, and no proof even of that, it is cured.


@dataclass(frozen=True)
class Trend:
    verdict: Literal["cured", "improved", "still there", "too early"]
    text: str
    later_decisions: int
    before: float | None = None
    """With the next: the share of its spots in which the habit shows."""
    after: float | None = None


class Trends:
    def __init__(self, evidence: Evidence) -> None:
        self._parts = [evidence.parts(cut) for cut in evidence.cuts]
        self._named = [find_habits(earlier)[:MOST_CHANGES] for earlier, _ in self._parts]

    def named_before(self) -> list[tuple[Ledger, FoundHabit]]:
        """With the hands in which each was found, the earliest first."""
        return [
            (parts[0], each) for parts, named in zip(self._parts, self._named, strict=True) for each in named
        ]

    def of(self, habit: Habit) -> Trend | None:
        """By the latest part of the hands that can tell. None until there is a later import."""
        since_named = [
            parts
            for parts, named in zip(self._parts, self._named, strict=True)
            if any(is_same(parts[0], habit, each) for each in named)
        ]
        trends = [trend for parts in since_named or self._parts[-1:] if (trend := trend_of(habit, *parts))]
        telling = [trend for trend in trends if trend.verdict != "too early"]
        return telling[-1] if telling else next(iter(trends), None)


def is_same(ledger: Ledger, habit: Habit, found: FoundHabit) -> bool:
    """Whether a habit, perhaps of wider or narrower spots, has most of the cost of one that this ledger gave."""
    return 2 * ledger.total("gain", ledger.cases(habit) & found.cases) > ledger.total("gain", found.cases)


def trend_of(habit: Habit, earlier: Ledger, later: Ledger) -> Trend | None:
    if earlier.decisions(habit.spot) < stats.FEWEST:
        return None
    count = later.decisions(habit.spot)
    spots = counted(count, "later spot")
    if count < stats.FEWEST:
        return Trend("too early", f"Too early to tell if it has improved: {spots} graded.", count)
    before, after = earlier.excess(habit), later.excess(habit)
    if habit.cure in ("less", "more"):
        then, now = (each.frequency(habit.spot, habit.word) for each in (earlier, later))
        figures = f"in {spots} you {verb_in(habit.spot, habit.word)} {percent(now.own, 0)}, "
        figures += f"the solver {percent(now.equilibrium, 0)}; before, {percent(then.own, 0)}"
    else:
        figures = f"it shows in {percent(after.value, 0)} of {spots}; before, {percent(before.value, 0)}"
    shares = count, before.value, after.value
    # A few later hands with no fault look surer than they are, so they are taken to vary as the earlier ones did.
    margin = (before.high - before.value) * math.sqrt(earlier.decisions(habit.spot) / count)
    if max(after.high, after.value + margin) < before.low:
        gone = after.low <= 0 or habit.cure not in ("less", "more")
        if gone and after.value <= _LEFT * before.value:
            return Trend("cured", f"{'Overdone' if after.high < 0 else 'Cured'}: {figures}.", *shares)
        return Trend("improved", f"Improved: {figures}.", *shares)
    if after.low > before.value / 2 and after.low > 0:
        return Trend("still there", f"Still there: {figures}.", *shares)
    return Trend("too early", f"Too early to tell if it has improved: {figures}.", *shares)
