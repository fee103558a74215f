"""The two readings of a read on folds, and what holds on both. Every grade, drill and exploit of one comes here.

Folded hands are never shown. So a rate of folds does not tell whether the opponent folds better hands than equilibrium
does, which is the first reading, or just comes with more hands that have no pair, which is the second.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from overfold.equity.showdown import equities
from overfold.game.terms import RIVER
from overfold.kernels.arrays import Flags, Floats, Integers
from overfold.solver.habits import counted_by, rate_of
from overfold.strategy.cursor import Cursor

_TRACE = 1e-6


@dataclass(frozen=True)
class Readings:
    """Of one decision to bet or check. Arrays are by action and combo, unless they say otherwise."""

    evs: Floats
    """By reading first."""
    floor: float
    covered: Flags
    """By action alone: the check, and the sizes that the read is about. Only these can be advised."""

    @cached_property
    def behind(self) -> Floats:
        """By reading first: how far from that reading's best."""
        return np.asarray(self.evs[:, self.covered].max(axis=1, keepdims=True) - self.evs).clip(0)

    @cached_property
    def right(self) -> Flags:
        return np.asarray((self.behind <= self.floor).all(axis=0))

    @cached_property
    def advised(self) -> Integers:
        """By combo. It is right on both readings if any action is, and never on the first alone."""
        holds = (self.behind[1] <= self.floor) & self.covered[:, None]
        return np.asarray(np.where(holds, self.evs[0], -np.inf).argmax(axis=0))

    @cached_property
    def unclear(self) -> Flags:
        """Neither right on both readings, nor worse than the advised action on both."""
        return np.asarray(~self.right & (self._gaps.min(axis=0) <= self.floor))

    @cached_property
    def firm_evs(self) -> Floats:
        """Those to grade by and to print.

        The advised action has the first reading's. A wrong one is as far below it as holds on both, and any other as
        far as it may be. A size that is not covered keeps equilibrium's, but never comes before the advice.
        """
        least, most = self._gaps.min(axis=0), self._gaps.max(axis=0)
        below = np.where(least > self.floor, least, most)
        below = np.where(self.covered[:, None], below, self._gaps[0].clip(self.floor / 100))
        return np.asarray(self.evs[0] + self._gaps[0] - below)

    @cached_property
    def _gaps(self) -> Floats:
        """By reading first: how far below the advised action."""
        return np.asarray(np.take_along_axis(self.evs, self.advised[None, None], axis=1) - self.evs)


def readings_of(locked: Cursor, usual: Cursor, folds: Mapping[int, float], floor: float) -> Readings:
    """From the same decision with and without locks on their ``folds`` to each bet, which are by action."""
    covered = np.isin(range(len(usual.actions)), [0, *folds])
    return Readings(np.array([locked.action_evs, _evs_by_range(usual, folds)], float), floor, covered)


def readings_in_words(*, folds_more: bool) -> tuple[str, str]:
    """Each follows "they"."""
    if folds_more:
        return "fold better hands than the solver", "just hold weaker hands"
    return "call with worse hands than the solver", "just hold stronger hands"


def _evs_by_range(usual: Cursor, folds: Mapping[int, float]) -> Floats:
    """On the second reading. Only the differences between actions mean anything.

    The added hands put no more chips in. So a check goes to a showdown with them, and before the river it may still
    bet them off the pot. One who folds less comes with fewer of the hands that fold.
    """
    evs, player = usual.action_evs.copy(), usual.node.player
    pot = usual.pot - usual.spot.rake.taken(usual.pot)
    for action, rate in folds.items():
        facing = usual.play(action)
        balanced, won = rate_of(facing, "folds"), np.ones(evs.shape[1])
        extra = (rate - balanced) / max(1 - balanced, _TRACE)
        if extra < 0 or len(usual.board) == RIVER.cards:
            folding = facing.reach[1 - player] * facing.strategy[0]
            if extra > 0:  # Equilibrium may come here with none.
                folding = (folding + _TRACE) * counted_by(facing, "unpaired")
            won = equities(usual.board, usual.spot.setup.weights[player] > 0, folding)
        evs[action] = evs[0] + (1 - extra) * (evs[action] - evs[0]) + extra * pot * (1 - won)
    return np.asarray(evs)
