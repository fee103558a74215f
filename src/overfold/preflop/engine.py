"""Discounted CFR over a preflop tree, and the measure of its result.

Every move is made now and then by the hands that it costs least. Such *trembles* keep a sensible range in the lines
that equilibrium avoids, so that the replies there are solved too, and a move's EV is what it would really bring.
"""

from collections.abc import Mapping
from typing import NamedTuple
import os
import numpy as np

from overfold.kernels.arrays import Floats
from overfold.preflop import passes
from overfold.preflop.classes import CLASSES, COMBOS_OF, opposing
from overfold.preflop.endings import Endings
from overfold.preflop.passes import Holdings, PassMemory
from overfold.preflop.tree import PreflopTree

K = lambda n, d: float(os.environ.get(n, d))
_TREMBLE = K("EPS", 1e-3)
_SOFTNESS = K("SOFT", 0.01)


class Evaluation(NamedTuple):
    """Of the average strategy. Values are in the table's own unit, from where the hand began."""

    strategy: Floats
    """By row and class."""
    values: Floats
    """By row and class: to the mover."""
    chances: Floats
    """By decision: how often play comes there."""
    results: Floats
    """By player: their mean value."""
    gains: Floats
    """By player: what a best response would add to it."""


class PreflopEngine:
    def __init__(
        self, tree: PreflopTree, endings: Endings, ranges: Floats, held: Mapping[int, Floats]
    ) -> None:
        """``ranges`` are the players' at the root. The decisions in ``held`` keep that strategy, by move and class."""
        self._links, self._endings, self.iterations = tree.links, endings, 0
        self._players, self._moves = len(ranges), len(tree.reached)
        self._decision = np.repeat(np.arange(len(tree.decisions)), np.diff(tree.links.first_row))
        self._pots = np.array([moment.state.pot_after_calling for moment in tree.decisions], np.float32)
        self._free = np.isin(np.arange(len(tree.decisions)), list(held), invert=True)
        self._nowhere = np.zeros_like(self._free)
        self._held = {int(tree.links.first_row[decision]): strategy for decision, strategy in held.items()}
        self._regrets, self._sums, self._trembles = (self._by_row() for _ in range(3))
        self._memory = PassMemory(
            *(self._by_row() for _ in range(3)),
            np.zeros(len(self._sums), bool),
            np.zeros((4, CLASSES), np.float32),
        )
        self._now, self._average = self._holdings(ranges), self._holdings(ranges)
        self._sums[:] = 1e-30
        self._spread(self._now, self._averaged(), self._trembles)

    def iterate(self) -> None:
        """Each player in turn learns from the others' latest strategies."""
        self.iterations = t = self.iterations + 1
        a = K("ALPHA", 1.5)
        kept = np.array([t**a / (t**a + 1) * (t / (t + 1)) ** K("FORGET", 0), K("NEG", 0.5)], np.float32)
        least = K("LEAST", 1e-12) if t % K("EVERY", 1) == 0 else K("SKIP", 1e-4)
        links, now, memory = self._links, self._now, self._memory
        for hero in range(self._players):
            passes.descend(links, hero, now, self._endings.values, memory, least)
            passes.ascend(links, hero, now.strategy, memory, self._nowhere)
            passes.learn(links, hero, now.strategy, memory, self._regrets, self._free, kept)
            passes.spread(links, hero, now, self._trembles)
        passes.add_to_average(self._sums, now.ranges, t ** K("GAMMA", 2))

    def evaluate(self) -> Evaluation:
        """Also brings the endings' values and the trembles up to date with the average strategy."""
        links, average, memory = self._links, self._average, self._memory
        self._spread(average, self._averaged(), np.zeros_like(self._trembles))
        self._endings.refresh(average)
        values, movers = np.empty((self._moves, CLASSES), np.float32), links.player[self._decision]
        results, gains, chances = (
            np.zeros(self._players),
            np.zeros(self._players),
            np.zeros(len(links.player)),
        )
        for hero in range(self._players):
            passes.descend(links, hero, average, self._endings.values, memory, 0.0)
            passes.ascend(links, hero, average.strategy, memory, self._nowhere)
            rows, entries = np.flatnonzero(movers == hero), links.entry[links.player == hero]
            values[rows] = memory.values[rows]
            others = np.delete(average.room[self._moves :], hero, axis=0).prod(axis=0)
            weights = COMBOS_OF * others
            weights /= weights @ average.ranges[self._moves + hero]
            chances[links.player == hero] = (
                memory.met[entries] * average.ranges[links.latest[entries, hero]]
            ) @ weights
            weights = (weights * average.ranges[self._moves + hero]).astype(float)
            results[hero] = memory.values[self._moves] @ weights
            passes.ascend(links, hero, average.strategy, memory, self._free)
            gains[hero] = memory.values[self._moves] @ weights - results[hero]
        self._set_trembles(values)
        return Evaluation(
            average.strategy[: self._moves].copy(), values, chances, results, np.maximum(gains, 0)
        )

    def _set_trembles(self, values: Floats) -> None:
        firsts = self._links.first_row[:-1]
        losses = np.maximum.reduceat(values, firsts)[self._decision] - values
        losses /= (_SOFTNESS * self._endings.unit * self._pots)[self._decision, None]
        before = self._average.ranges[self._links.latest[self._links.entry, self._links.player]]
        likely = 1 / (1 + losses**2)
        before /= before.max(axis=1, keepdims=True)
        top = (likely * before[self._decision]).max(axis=1, keepdims=True)
        self._trembles[: self._moves] = (
            _TREMBLE * np.minimum(likely / top, 1) * self._free[self._decision, None]
        )

    def _averaged(self) -> Floats:
        sums = self._sums[: self._moves]
        strategy = sums / np.add.reduceat(sums, self._links.first_row[:-1])[self._decision]
        for first, held in self._held.items():
            strategy[first : first + len(held)] = held
        return strategy

    def _spread(self, holdings: Holdings, strategy: Floats, trembles: Floats) -> None:
        holdings.strategy[: self._moves] = strategy
        for player in range(self._players):
            passes.spread(self._links, player, holdings, trembles)

    def _holdings(self, ranges: Floats) -> Holdings:
        holdings = Holdings(*(self._by_row() for _ in range(3)))
        holdings.ranges[self._moves :] = ranges
        room = opposing(ranges)
        holdings.room[self._moves :] = room / room.mean(axis=1, keepdims=True)
        return holdings

    def _by_row(self) -> Floats:
        return np.zeros((self._moves + self._players, CLASSES), np.float32)
