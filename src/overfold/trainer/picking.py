"""Which hands are worth asking about: those with which some answer is wrong, and not always the same answer.

A *line* runs between giving up, by a fold or a check, and going on. Each question wants a hand on one side of it, or a
mixed hand, which may do either. Those are dealt too, since a habit such as never bluffing shows only in them.
"""

import random
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from overfold.equity.lineup import take_top
from overfold.game.terms import RIVER
from overfold.kernels.arrays import Flags, Floats
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import OFTEN
from overfold.strategy.purpose import is_ahead
from overfold.strategy.scale import BLUNDER

Side = Literal["goes on", "gives up", "mixes"]
SIDES: tuple[Side, ...] = ("goes on", "gives up")

_ROUND: tuple[Side, ...] = (*SIDES * 4, "mixes", "mixes")
_CLOSE_ROUND = SIDES * 5
_NEAREST, _FEWEST = 0.1, 0.002  # Of the range.
_PLAINLY_GOOD = 0.8  # Equity.


class Wanted(NamedTuple):
    side: Side
    close: bool = False
    """Whether the hand must lie near the line: just far enough from it to be graded."""
    turn: int = 0
    """How many of the round's earlier questions were on this side."""


class Picked(NamedTuple):
    hands: Floats
    """By combo, how often each is dealt."""
    shortfall: int = 0
    """0 if they are just what was wanted, 1 for the next best thing, and so on."""


def wanted_for(seed: object, number: int, *, close: bool) -> Wanted:
    """For a run's question. Every ten questions have the same sides, in a random order."""
    sides = _CLOSE_ROUND if close else _ROUND
    round_, place = divmod(number - 1, len(sides))
    order = random.Random(f"{seed} sides {round_}").sample(sides, len(sides))
    return Wanted(order[place], close, order[:place].count(order[place]))


def even_side(seed: object, number: int) -> Side:
    """For a run's question, where half of every ten go on and half give up."""
    return wanted_for(seed, number, close=True).side


def turn_on_side(seed: object, number: int) -> int:
    """How many of the run's earlier questions had the same ``even_side``."""
    rounds = (number - 1) // len(_CLOSE_ROUND)
    return rounds * len(_CLOSE_ROUND) // len(SIDES) + wanted_for(seed, number, close=True).turn


def pick(cursor: Cursor, gradable: Floats, floor: float, rough: list[int], wanted: Wanted) -> Picked | None:
    """The ``gradable`` hands that fit best. None if close hands are wanted, and there are hardly any.

    A ``rough`` action has no grade short of a blunder, so no question is to hang on one.
    """
    whole = cursor.dealt[cursor.node.player].sum()
    behind = cursor.action_evs.max(axis=0) - cursor.action_evs
    wrong, graded = behind > floor, behind > floor
    graded[rough] &= behind[rough] >= BLUNDER * cursor.pot
    teaches = graded.any(axis=0) & (graded[0] == wrong[0])
    distance = _distance(cursor, wanted.side) / cursor.pot
    for shortfall, fitting in enumerate(_best_first(cursor, wrong, wanted)):
        hands = gradable * teaches * (fitting & (distance < BLUNDER) if wanted.close else fitting)
        if hands.sum() > _FEWEST * whole:
            if wanted.close:
                hands *= take_top(-distance, hands, _NEAREST * whole)
            return Picked(hands, shortfall)
    return None if wanted.close else Picked(gradable, shortfall + 1)


def _best_first(cursor: Cursor, wrong: Flags, wanted: Wanted) -> Iterator[Flags]:
    """Sets of combos, from which actions are ``wrong`` with each."""
    goes_on, gives_up, matters = wrong[0], np.asarray(wrong[1:].all(axis=0)), np.asarray(wrong.any(axis=0))
    may_bet = cursor.actions[0] == "check"
    if wanted.side == "goes on":
        # Or the close drill would be to bet monsters. On the river every bluff is on the line itself.
        if wanted.close and may_bet and len(cursor.board) < RIVER.cards:
            yield goes_on & (cursor.equity[cursor.node.player] < _PLAINLY_GOOD)
        yield goes_on
    elif wanted.side == "gives up":
        yield gives_up
        # In some matchups no hand has to check. Then the smallest bet and the others fail in turn.
        if may_bet:
            yield np.asarray(wrong[2:].all(axis=0)) if wanted.turn % 2 and len(wrong) > 2 else wrong[1]
    else:
        either = matters & ~goes_on & ~gives_up
        mixed = either & (np.minimum(cursor.strategy[0], 1 - cursor.strategy[0]) >= OFTEN)
        if may_bet and not wanted.turn:  # Most are made hands, which would crowd the bluffs out.
            yield mixed & ~is_ahead(cursor.equity[cursor.node.player])
        yield mixed
        yield either
    if not wanted.close:
        yield matters


def _distance(cursor: Cursor, side: Side) -> Floats:
    """By combo, from the line. A hopeless hand loses little by a bluff raise, so a fold goes by what a call loses."""
    gains = cursor.action_evs[1:] - cursor.action_evs[0]
    by_the_call = cursor.actions[0] == "fold" and side == "gives up"
    return np.asarray(np.abs(gains[0] if by_the_call else gains.max(axis=0)))
