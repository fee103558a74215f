"""The pattern in the misses: where a player's frequencies differ from equilibrium's on the same hands.

Each answer leaves a residual: what the player did, less the chance that equilibrium does it with that hand. A
pattern is a mean residual that is large, and significant after allowing for every group that was looked at.

Hands are picked for their side of the line, so a group may hold mostly one side, and any slip there goes one way. A
pattern must therefore also stand out from a player who slips as often on both sides.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from overfold.game.terms import POSTFLOP, is_small
from overfold.stats import p_value_of_mean
from overfold.store.attempts import Attempt
from overfold.text.display import counted, percent

SMALL, LARGE = "small", "large"
LEAST_ANSWERS = 20
_LEAST_GAP = 0.08
_FALSE_ALARMS = 0.02
_CLEAR = 0.9  # How often equilibrium takes one side with a hand that is clearly on it.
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


def size_class(attempt: Attempt) -> str | None:
    return None if attempt.size is None else SMALL if is_small(attempt.size) else LARGE


def continued(attempt: Attempt) -> bool:
    return attempt.answer not in ("fold", "check")


def continue_chance(attempt: Attempt) -> float:
    return 1 - (attempt.passive_chance or 0.0)


@dataclass(frozen=True)
class _Habit:
    topic: str
    verb: str
    too_much: str
    too_little: str
    applies: Callable[[Attempt], bool] = lambda _: True
    did: Callable[[Attempt], bool] = continued
    chance: Callable[[Attempt], float] = continue_chance


@dataclass(frozen=True)
class _Group:
    words: str
    holds: Callable[[Attempt], bool]
    filters: dict[str, str]


def _weak(attempt: Attempt) -> bool:
    return (attempt.equity or 0.0) < 0.5


def _good(attempt: Attempt) -> bool:
    return not _weak(attempt)


def _by(field: str, value: str, words: str) -> _Group:
    return _Group(words, lambda attempt: getattr(attempt, field) == value, {field: value})


_HABITS = (
    _Habit("defend", "defend", "call too much", "fold too much"),
    _Habit(
        "defend",
        "raise your defending hands",
        "raise too much",
        "raise too little",
        applies=lambda attempt: continued(attempt) and continue_chance(attempt) > 0.9,
        did=lambda attempt: attempt.answer == "raise",
        chance=lambda attempt: (attempt.raise_chance or 0.0) / continue_chance(attempt),
    ),
    _Habit("bet", "bet weak hands", "bluff too much", "bluff too little", _weak),
    _Habit("bet", "bet good hands", "bet your good hands too often", "bet your good hands too little", _good),
)
_GROUPS = (
    _Group("", lambda _: True, {}),
    _Group("{} small bets", lambda attempt: size_class(attempt) == SMALL, {"sizes": "33%,50%"}),
    _Group("{} large bets", lambda attempt: size_class(attempt) == LARGE, {"sizes": "75%,125%"}),
    *(_by("street", street, f"on the {street}") for street in POSTFLOP),
    _by("position", "oop", "out of position"),
    _by("position", "ip", "in position"),
)
_MIXED = _Group(
    "with hands that can go either way", lambda attempt: 1 - _CLEAR < continue_chance(attempt) < _CLEAR, {}
)
"""Few of these are dealt, so a habit that shows only in them would be lost among the rest. They are looked at last."""


def find_leaks(attempts: Sequence[Attempt]) -> list[Leak]:
    """For each habit, name the group that shows it most clearly, set its answers aside, and look at the rest."""
    leaks = []
    for habit in _HABITS:
        own = [attempt for attempt in attempts if attempt.topic == habit.topic]
        rest, slips = list(filter(habit.applies, own)), _slips(own) if habit.did is continued else 0.0
        for groups in (_GROUPS, (_MIXED,)):
            while found := [
                (_p_value(habit, list(filter(each.holds, rest)), slips), each) for each in groups
            ]:
                p_value, group = min(found, key=lambda pair: pair[0])
                if p_value > _FALSE_ALARMS / (len(_HABITS) * (len(_GROUPS) + 1)):
                    break
                leaks.append(_leak(habit, group, list(filter(group.holds, rest))))
                rest = [attempt for attempt in rest if not group.holds(attempt)]
    return sorted(leaks, key=lambda leak: -leak.answers * abs(leak.yours - leak.equilibrium))


def _slips(attempts: list[Attempt]) -> float:
    """How often the player takes the other side than equilibrium, on the side where they do so less."""
    going_on = [
        continue_chance(each) - continued(each) for each in attempts if continue_chance(each) >= _CLEAR
    ]
    giving_up = [
        continued(each) - continue_chance(each) for each in attempts if continue_chance(each) <= 1 - _CLEAR
    ]
    return max(min(fmean(going_on), fmean(giving_up)), 0.0) if going_on and giving_up else 0.0


def _p_value(habit: _Habit, attempts: list[Attempt], slips: float) -> float:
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


def _leak(habit: _Habit, group: _Group, attempts: list[Attempt]) -> Leak:
    yours, theirs = (sum(map(measure, attempts)) / len(attempts) for measure in (habit.did, habit.chance))
    words = habit.too_much if yours > theirs else habit.too_little
    where = group.words.format(
        "with" if habit.topic == "bet" else "to" if words.startswith("fold") else "against"
    )
    return Leak(
        f"You {words} {where}".strip(),
        f"You {habit.verb} {percent(yours, 0)} of the time, over {counted(len(attempts), 'hand')} in all your runs. "
        f"With the same hands, equilibrium does {percent(theirs, 0)}."
        + ("" if any(attempt.ev_loss for attempt in attempts) else _FREE),
        len(attempts),
        yours,
        theirs,
        {"drill": habit.topic, **group.filters},
    )
