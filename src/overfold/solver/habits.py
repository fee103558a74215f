"""An opponent's two habits at a bet, folding and bluffing: how often equilibrium has each, and how to change that.

Only as much is changed as the new rate needs. So an opponent with equilibrium's rate is equilibrium, and all of a
gain comes from the read. ``facing`` is always the place where the bet is answered.
"""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from overfold.cards.ranges import range_of
from overfold.equity.lineup import take_top
from overfold.game.terms import Habit
from overfold.kernels.arrays import Floats, divide
from overfold.solver.locks import Lock
from overfold.strategy.cursor import Cursor
from overfold.strategy.purpose import BLUFF, purposes_faced


def their_turn(facing: Cursor, habit: Habit) -> Cursor:
    return facing if habit == "folds" else facing.way[-1]


def your_turn(facing: Cursor, habit: Habit) -> Cursor:
    return facing.way[-1] if habit == "folds" else facing


def rate_of(facing: Cursor, habit: Habit, usual: Cursor | None = None) -> float:
    """Which hands are bluffs is judged in the ``usual`` solution, if this one is not that."""
    if habit == "folds":
        return float(facing.frequencies[0])
    return facing.mean(1 - facing.node.player, _bluffs(usual or facing))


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
        action, chances = cursor.relative_actions[facing.action_taken], _betting(facing, rate)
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


def _betting(facing: Cursor, rate: float) -> Floats:
    """Value bets stay. Bluffs are given up alike, or added from the hopeless hands that lose least by it."""
    betting, action, bluffs = facing.way[-1], facing.action_taken, _bluffs(facing)
    bets, dealt = betting.strategy[action], betting.dealt[betting.node.player]
    value, made = dealt @ (bets * (1 - bluffs)), dealt @ (bets * bluffs)
    wanted = value * rate / max(1 - rate, 1e-6)
    if wanted <= made:
        return np.asarray(bets * (1 - bluffs * (1 - divide(wanted, made))))
    gains = betting.action_evs[action] - betting.action_evs[0]
    return np.asarray(bets + (1 - bets) * take_top(gains, dealt * (1 - bets) * bluffs, wanted - made))


def _bluffs(facing: Cursor) -> Floats:
    return np.asarray(purposes_faced(facing) == BLUFF, float)
