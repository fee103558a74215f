"""The pattern in the misses: where a player's frequencies differ from equilibrium's on the same hands.

Each answer leaves a residual: what the player did, less the chance that equilibrium does it with that hand. A
pattern is a mean residual that is large, and significant after allowing for every group that was looked at.

Hands are picked for their side of the line, so a group may hold mostly one side, and any slip there goes one way. A
pattern must therefore also stand out from a player who slips as often on both sides.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from overfold.stats import p_value_of_mean
from overfold.store.attempts import Attempt
from overfold.text.display import counted, percent
from overfold.trainer.habits import (
    CLEAR,
    POSTFLOP_HABITS,
    PREFLOP_HABITS,
    AnswerGroup,
    DrilledHabit,
    continue_chance,
    continued,
)
from overfold.trainer.preflop.question import table_of

LEAST_ANSWERS = 20
_LEAST_GAP = 0.08
_FALSE_ALARMS = 0.02
_FREE = (
    " These were close decisions: it has cost nothing against equilibrium, but an opponent could adapt to it."
)


@dataclass(frozen=True)
class Leak:
    pattern: str
    evidence: str
    answers: int
    yours: float
    equilibrium: float
    drill: dict[str, str]
    """The settings of a run that works on it."""


def find_leaks(attempts: Sequence[Attempt]) -> list[Leak]:
    """The habits before the flop and those after it each share one allowance for false alarms."""
    leaks: list[Leak] = []
    for habits in (PREFLOP_HABITS, POSTFLOP_HABITS):
        tests = sum(len(groups) for habit in habits for groups in habit.rounds)
        for habit in habits:
            own = [attempt for attempt in attempts if attempt.topic in habit.topics]
            leaks += _leaks_of(habit, own, _FALSE_ALARMS / tests)
    return sorted(leaks, key=lambda leak: -leak.answers * abs(leak.yours - leak.equilibrium))


def _leaks_of(habit: DrilledHabit, attempts: list[Attempt], level: float) -> Iterator[Leak]:
    """Name the group that shows it most clearly, set its answers aside, and look at the rest."""
    rest, slips = list(filter(habit.applies, attempts)), _slips(attempts) if habit.did is continued else 0.0
    for groups in habit.rounds:
        while found := [(_p_value(habit, list(filter(each.holds, rest)), slips), each) for each in groups]:
            p_value, group = min(found, key=lambda pair: pair[0])
            if p_value > level:
                break
            yield _leak(habit, group, list(filter(group.holds, rest)))
            rest = [attempt for attempt in rest if not group.holds(attempt)]


def _slips(attempts: list[Attempt]) -> float:
    """How often the player takes the other side than equilibrium, on the side where they do so less."""
    going_on = [
        continue_chance(each) - continued(each) for each in attempts if continue_chance(each) >= CLEAR
    ]
    giving_up = [
        continued(each) - continue_chance(each) for each in attempts if continue_chance(each) <= 1 - CLEAR
    ]
    return max(min(fmean(going_on), fmean(giving_up)), 0.0) if going_on and giving_up else 0.0


def _p_value(habit: DrilledHabit, attempts: list[Attempt], slips: float) -> float:
    """The chance of so large a mean residual from a player with no such habit, whether they slip or not."""
    residuals = [habit.did(attempt) - habit.chance(attempt) for attempt in attempts]
    if len(residuals) < LEAST_ANSWERS or abs(fmean(residuals)) < _LEAST_GAP:
        return 1.0
    beyond_slips = [
        residual - slips * (1 - 2 * habit.chance(attempt))
        for residual, attempt in zip(residuals, attempts, strict=True)
    ]
    if fmean(residuals) * fmean(beyond_slips) <= 0:
        return 1.0
    return max(p_value_of_mean(residuals), p_value_of_mean(beyond_slips))


def _leak(habit: DrilledHabit, group: AnswerGroup, attempts: list[Attempt]) -> Leak:
    yours, theirs = (sum(map(measure, attempts)) / len(attempts) for measure in (habit.did, habit.chance))
    words = habit.too_much if yours > theirs else habit.too_little
    where = group.words.format(
        "with" if "bet" in habit.topics else "to" if words.startswith("fold") else "against"
    )
    table = table_of(attempts[-1])
    return Leak(
        f"You {words} {where}".strip(),
        f"You {habit.verb} {percent(yours, 0)} of the time, over {counted(len(attempts), 'hand')} in all your runs. "
        f"With the same hands, equilibrium does {percent(theirs, 0)}."
        + ("" if any(attempt.ev_loss for attempt in attempts) else _FREE),
        len(attempts),
        yours,
        theirs,
        habit.drill | group.filters | ({"table": table} if table else {}),
    )
