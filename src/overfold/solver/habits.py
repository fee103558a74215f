"""An opponent's two habits at a bet, folding and bluffing: how often equilibrium has each, and how to change that.

Only as much is changed as the new rate needs. So an opponent with equilibrium's rate is equilibrium, and all of a
gain comes from the read. ``facing`` is always the place where the bet is answered.

A showdown tells the class of a hand, and not what its bet was for. So a read from showdowns is counted, compared and
locked by the same classes.
"""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from overfold.cards.classes import BELOW_TOP_PAIR, UNPAIRED, members
from overfold.cards.ranges import range_of
from overfold.equity.lineup import take_top
from overfold.game.terms import Habit
from overfold.kernels.arrays import Floats, divide
from overfold.solver.locks import Lock
from overfold.strategy.cursor import Cursor
from overfold.strategy.purpose import BLUFF, purposes_faced
from overfold.strategy.scale import SELDOM

_CLASSES = {"weak": BELOW_TOP_PAIR, "unpaired": UNPAIRED}


def their_turn(facing: Cursor, habit: Habit) -> Cursor:
    return facing if habit == "folds" else facing.way[-1]


def your_turn(facing: Cursor, habit: Habit) -> Cursor:
    return facing.way[-1] if habit == "folds" else facing


def rate_of(facing: Cursor, habit: Habit, usual: Cursor | None = None) -> float:
    """Which hands are bluffs is judged in the ``usual`` solution, if this one is not that."""
    if habit == "folds":
        return float(facing.frequencies[0])
    return facing.mean(1 - facing.node.player, counted_by(usual or facing, habit))


def spread(usual: Sequence[float], rate: float) -> list[float]:
    """A rate for each board, in the order of equilibrium's own, with ``rate`` for their mean.

    >>> spread([0.25, 0.75], 0.25), spread([0.25, 0.75], 0.75)
    ([0.125, 0.375], [0.625, 0.875])
    """
    return [moved(each, fmean(usual), rate) for each in usual]


def moved(usual: float, mean: float, rate: float) -> float:
    """One board's rate, taken as far toward never or always as the ``mean`` must go to become ``rate``."""
    return usual * rate / mean if rate < mean else 1 - (1 - usual) * (1 - rate) / ((1 - mean) or 1)


def locks_for(facing: Cursor, habit: Habit, rate: float) -> list[Lock]:
    cursor = their_turn(facing, habit)
    if habit == "folds":
        action, chances = "fold", _folding(facing, rate)
    else:
        action, chances = cursor.relative_actions[facing.action_taken], betting_at(facing, habit, rate)
    there = cursor.reach[cursor.node.player] > 0
    chances = chances.round(4) * there
    parts = ((None, chances), (0.0, (there & (chances == 0)).astype(float)))
    return [
        Lock(cursor.relative_line, action, frequency, range_of(hands))
        for frequency, hands in parts
        if hands.any()
    ]


def _folding(facing: Cursor, rate: float) -> Floats:
    """The closest decisions change first."""
    folds = facing.strategy[0]
    dealt = facing.dealt[facing.node.player]
    continuing = facing.action_evs[1:].max(axis=0)
    extra = (rate - facing.frequencies[0]) * dealt.sum()
    if extra > 0:
        return np.asarray(folds + (1 - folds) * take_top(-continuing, dealt * (1 - folds), extra))
    return np.asarray(folds * (1 - take_top(continuing, dealt * folds, -extra)))


def betting_at(facing: Cursor, habit: Habit, rate: float) -> Floats:
    """By combo, how often the bet is made. The hands that the habit does not count stay as they are.

    Hands are added from the hopeless ones that lose least by it. Where they are given up, the bluffs keep as much of
    their share as the rate has room for, which is the most that a call could hope for.
    """
    betting, action, counted = facing.way[-1], facing.action_taken, counted_by(facing, habit)
    bets, dealt = betting.strategy[action], betting.dealt[betting.node.player]
    bluffs = counted * _bluffs(facing)
    others, made, bluffed = (dealt @ (bets * part) for part in (1 - counted, counted, bluffs))
    if others <= SELDOM * made:  # With nothing else to bet, no rate can be reached.
        return np.asarray(bets)
    wanted = others * rate / max(1 - rate, 1e-6)
    if wanted > made:
        gains = betting.action_evs[action] - betting.action_evs[0]
        return np.asarray(bets + (1 - bets) * take_top(gains, dealt * (1 - bets) * bluffs, wanted - made))
    kept = min(wanted, bluffed * (others + wanted) / (others + made))
    thin = (counted - bluffs) * divide(wanted - kept, made - bluffed).clip(0, 1)
    return np.asarray(bets * (1 - counted + bluffs * divide(kept, bluffed) + thin))


def counted_by(facing: Cursor, habit: Habit) -> Floats:
    """By combo, 1 for the hands that a habit of betting counts."""
    if habit == "bluffs":
        return _bluffs(facing)
    return np.asarray(sum(members(facing.board)[name] for name in _CLASSES[habit]), float)


def _bluffs(facing: Cursor) -> Floats:
    return np.asarray(purposes_faced(facing) == BLUFF, float)
