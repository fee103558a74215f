"""The changes to make, and those that have been made."""

from dataclasses import dataclass

from overfold.leaks.evidence import Evidence
from overfold.leaks.trends import MOST_CHANGES, Trend, Trends, is_same
from overfold.mistakes.advice import (
    cost_in_words,
    costliest_spot,
    detail_for,
    hands_for,
    sentence_for,
    title_for,
)
from overfold.mistakes.habits import FoundHabit, find_habits
from overfold.mistakes.ledger import Ledger
from overfold.mistakes.situations import PREFLOP
from overfold.text.display import rate_in_words

_VAGUE = 3
_TRENDS = {"improved": "Improving.", "still there": "Still there."}


@dataclass(frozen=True)
class Change:
    street: str
    seat: str | None
    """Where it costs most. After the flop it is ``ip`` or ``oop``, or None for both."""
    sentence: str
    cost_bb_per_100: float
    interval: tuple[float, float]
    """95%, with the solver's error at each end."""
    key: str
    title: str
    """How the sentence begins."""
    detail: str
    """The line under the title."""
    advice: str
    """The hands to start with."""
    move: str
    """Fold, call or raise. A check counts as a call, and a bet as a raise."""
    cure: str
    frequency: float
    equilibrium: float
    decisions: int
    faults: int
    trend: Trend | None
    """After a later import."""

    @property
    def brief(self) -> str:
        """All that is shown beside the title. A cost that is hardly known is given by its ends."""
        low, high = self.interval
        cost = f"about {rate_in_words(self.cost_bb_per_100)}"
        if high > _VAGUE * low:
            cost = f"{rate_in_words(low)} to {rate_in_words(high)}"
        trend = _TRENDS.get(self.trend.verdict, "") if self.trend else ""
        return f"{self.detail} Costs {cost} bb/100. {trend}".strip()

    @property
    def cost(self) -> str:
        return cost_in_words(self.cost_bb_per_100, self.interval)


def changes_in(evidence: Evidence) -> tuple[list[Change], list[Change]]:
    """Those to make, the costliest first; and earlier ones that are off that list because they have improved."""
    trends, whole = Trends(evidence), evidence.whole
    due, cured = list[FoundHabit](), list[FoundHabit]()
    for found in find_habits(whole):
        trend = trends.of(found.habit)
        (cured if trend and trend.verdict == "cured" else due).append(found)
    due, improved = due[:MOST_CHANGES], list[tuple[Ledger, FoundHabit]]()
    for ledger, found in [*trends.named_before(), *((whole, each) for each in cured)]:
        listed = [*due, *(each for _, each in improved)]
        if not any(is_same(ledger, each.habit, found) for each in listed):
            trend = trends.of(found.habit)
            if trend and trend.verdict in ("cured", "improved"):
                improved.append((ledger, found))
    return (
        [_change(whole, found, trends) for found in due],
        [_change(ledger, found, trends) for ledger, found in improved[-MOST_CHANGES:]],
    )


def _change(ledger: Ledger, found: FoundHabit, trends: Trends) -> Change:
    habit, (cost, low, high) = found.habit, found.cost
    spot, frequency = habit.spot, ledger.frequency(habit.spot, habit.word)
    return Change(
        street=spot.street,
        seat=costliest_spot(ledger, found).seat if spot.street == PREFLOP else spot.seat or None,
        sentence=sentence_for(ledger, found),
        cost_bb_per_100=cost,
        interval=(low, high),
        key=habit.key,
        title=title_for(ledger, found),
        detail=detail_for(ledger, found),
        advice=hands_for(ledger, found),
        move=habit.word,
        cure=habit.cure,
        frequency=frequency.own,
        equilibrium=frequency.equilibrium,
        decisions=frequency.decisions,
        faults=round(ledger.total("faults", found.cases)),
        trend=trends.of(habit),
    )
