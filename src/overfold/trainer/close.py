"""Hands near the line between giving up, by a fold or a check, and going on.

A hand on the line itself teaches nothing, since either answer passes. These lie just far enough from it to be graded.
"""

import random

import numpy as np

from overfold.equity.lineup import take_top
from overfold.game.terms import RIVER
from overfold.kernels.arrays import Floats
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import noise_floor, settled
from overfold.strategy.scale import BLUNDER

_NEAREST, _FEWEST = 0.1, 0.005  # Of the range.
_PLAINLY_GOOD = 0.8  # Equity.
_ROUND = 10


def goes_on(seed: object, number: int) -> bool:
    """The side of the line for a run's question. Every ten questions have five of each."""
    round_, place = divmod(number - 1, _ROUND)
    return random.Random(f"{seed} sides {round_}").sample(range(_ROUND), _ROUND)[place] < _ROUND // 2


def near_the_line(cursor: Cursor, accuracy: float, *, going_on: bool) -> Floats:
    """By combo, how often it is dealt among the close hands on that side. All 0 if there are hardly any."""
    player, gains = cursor.node.player, cursor.action_evs[1:] - cursor.action_evs[0]
    beyond = gains.max(axis=0) if going_on else -gains.max(axis=0)
    # A hopeless hand loses little by a bluff raise, so a fold is close by what a call would lose.
    distance = -gains[0] if cursor.actions[0] == "fold" and not going_on else beyond
    close = (beyond > noise_floor(cursor, accuracy)) & (distance < BLUNDER * cursor.pot)
    dealt = cursor.dealt[player] * cursor.present[player]
    hands = dealt * close * settled(cursor, accuracy)
    # Or the drill would be to bet monsters and never bluff. On the river every bluff is on the line itself.
    if going_on and cursor.actions[0] == "check" and len(cursor.board) < RIVER.cards and hands.any():
        hands *= cursor.equity[player] < _PLAINLY_GOOD
    if hands.sum() <= _FEWEST * dealt.sum():
        return np.zeros(len(hands))
    return np.asarray(hands * take_top(-distance / cursor.pot, hands, _NEAREST * dealt.sum()))
