"""The habits that a player's answers are searched for, and the groups of answers in which each is looked for."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from overfold.game.terms import POSTFLOP, Seat, is_small
from overfold.store.attempts import Attempt
from overfold.strategy.purpose import is_ahead
from overfold.trainer.preflop.facing import ANY_RAISE, FACINGS, FIRST_IN, LIMPERS, RAISES

SMALL, LARGE = "small", "large"
CLEAR = 0.9
"""How often equilibrium takes one side with a hand that is clearly on it."""


def size_class(attempt: Attempt) -> str | None:
    return None if attempt.size is None else SMALL if is_small(attempt.size) else LARGE


def continued(attempt: Attempt) -> bool:
    return attempt.answer not in ("fold", "check")


def continue_chance(attempt: Attempt) -> float:
    return 1 - (attempt.passive_chance or 0.0)


@dataclass(frozen=True)
class AnswerGroup:
    words: str
    holds: Callable[[Attempt], bool]
    filters: dict[str, str]


@dataclass(frozen=True)
class DrilledHabit:
    topics: Collection[str]
    drill: dict[str, str]
    """The settings of a run that works on it."""
    rounds: Sequence[Sequence[AnswerGroup]]
    """The groups of a later round are looked at only in the answers that the earlier ones leave."""
    verb: str
    too_much: str
    too_little: str
    applies: Callable[[Attempt], bool] = lambda _: True
    did: Callable[[Attempt], bool] = continued
    chance: Callable[[Attempt], float] = continue_chance


def _weak(attempt: Attempt) -> bool:
    return not is_ahead(np.asarray(attempt.equity or 0.0))


def _good(attempt: Attempt) -> bool:
    return not _weak(attempt)


def _rightly_continued(attempt: Attempt) -> bool:
    return continued(attempt) and continue_chance(attempt) > CLEAR


def _raised(attempt: Attempt) -> bool:
    return attempt.answer == "raise"


def _raise_chance(attempt: Attempt) -> float:
    """Once the hand goes on."""
    return (attempt.raise_chance or 0.0) / continue_chance(attempt)


def _by(attribute: str, value: str, words: str, setting: str = "") -> AnswerGroup:
    return AnswerGroup(
        words, lambda attempt: getattr(attempt, attribute) == value, {setting or attribute: value}
    )


_ALL = AnswerGroup("", lambda _: True, {})
_POSTFLOP = (
    (
        _ALL,
        AnswerGroup("{} small bets", lambda attempt: size_class(attempt) == SMALL, {"sizes": "33%,50%"}),
        AnswerGroup("{} large bets", lambda attempt: size_class(attempt) == LARGE, {"sizes": "75%,125%"}),
        *(_by("street", street, f"on the {street}") for street in POSTFLOP),
        _by("position", "oop", "out of position"),
        _by("position", "ip", "in position"),
    ),
    # Few of these are dealt, so a habit that shows only in them would be lost among the rest.
    (
        AnswerGroup(
            "with hands that can go either way", lambda each: 1 - CLEAR < continue_chance(each) < CLEAR, {}
        ),
    ),
)
_SEATS = [_by("position", str(seat), f"from {seat}", "seat") for seat in Seat]
_BY_SEAT = ((_ALL, *_SEATS),)
_BY_RAISE = (
    (
        AnswerGroup("against raises before the flop", lambda _: True, {}),
        *(_by("topic", name, FACINGS[name], "facing") for name in RAISES),
        *(AnswerGroup(f"against raises, {each.words}", each.holds, each.filters) for each in _SEATS),
    ),
)
_DEFEND, _BET = (("defend",), {"drill": "defend"}, _POSTFLOP), (("bet",), {"drill": "bet"}, _POSTFLOP)
_FIRST_IN = (FIRST_IN,), {"drill": "preflop", "facing": FIRST_IN}, _BY_SEAT
_LIMPED = (LIMPERS,), {"drill": "preflop", "facing": LIMPERS}, ((_ALL,),)
_RAISED = RAISES, {"drill": "preflop", "facing": ANY_RAISE}, _BY_RAISE
_HOW_IT_GOES_ON = _rightly_continued, _raised, _raise_chance

POSTFLOP_HABITS = (
    DrilledHabit(*_DEFEND, "defend", "call too much", "fold too much"),
    DrilledHabit(
        *_DEFEND, "raise your defending hands", "raise too much", "raise too little", *_HOW_IT_GOES_ON
    ),
    DrilledHabit(*_BET, "bet weak hands", "bluff too much", "bluff too little", _weak),
    DrilledHabit(
        *_BET, "bet good hands", "bet your good hands too often", "bet your good hands too little", _good
    ),
)
PREFLOP_HABITS = (
    DrilledHabit(*_FIRST_IN, "come in first", "open too many hands", "open too few hands"),
    DrilledHabit(
        *_FIRST_IN, "raise the hands you play", "limp too little", "limp too much", *_HOW_IT_GOES_ON
    ),
    DrilledHabit(*_LIMPED, "put in more", "play too loose against limpers", "play too tight against limpers"),
    DrilledHabit(*_RAISED, "defend", "defend too much", "fold too much"),
    DrilledHabit(
        *_RAISED,
        "re-raise your defending hands",
        "re-raise too much",
        "re-raise too little",
        *_HOW_IT_GOES_ON,
    ),
)
