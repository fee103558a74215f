"""Discounted CFR over a preflop tree, and the measure of its result.

Every move is made now and then by the hands that it costs least. Such *trembles* keep a sensible range in the lines
that equilibrium avoids, so that the replies there are solved too, and a move's EV is what it would really bring.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from overfold.kernels.arrays import Flags, Floats
from overfold.preflop import passes
from overfold.preflop.classes import CLASSES, COMBOS_OF, opposing
from overfold.preflop.endings import Endings
from overfold.preflop.passes import EndValues, Holdings, PassMemory
from overfold.preflop.tree import PreflopTree

_TREMBLE = 1e-4
_SOFTNESS = 0.01  # Of the pot: a hand that loses so much by a move trembles half as often.
_RAREST = 1e-12  # Lines that come less often are not learned from.
_RARE_FLOPS_UNTIL = 150
"""Iterations. Their ranges never settle, so from then on the model's corrections to them are held."""
_RECENT = 0.05  # Of the iterations so far: those whose mean ranges the followed endings are valued by.
_ALPHA, _NEGATIVE_KEPT, _GAMMA = 1.5, 0.5, 4  # The discounts of regrets, and of the average.


class Evaluation(NamedTuple):
    """Of the average strategy. Values are in the table's own unit, and count from where the hand began."""

    strategy: Floats
    """By row and class."""
    values: Floats
    """By row and class: to the mover."""
    ranges: Floats
    """By decision and class: of the player to act, in combos that add up to 1."""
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
        self._deciding = np.unique(tree.links.player).tolist()
        self._decision = tree.links.decisions_by_row()
        self._pots = np.array([moment.state.pot_after_calling for moment in tree.decisions], np.float32)
        self.free = np.isin(np.arange(len(tree.decisions)), list(held), invert=True)
        """By decision: whether no lock holds it."""
        self._nowhere = np.zeros_like(self.free)
        self._held = {int(tree.links.first_row[decision]): strategy for decision, strategy in held.items()}
        self._regrets, self._sums, self._trembles, self._steady = (self._by_row() for _ in range(4))
        self._memory = PassMemory(
            chances=self._by_row(),
            met=self._by_row(),
            values=self._by_row(),
            live=np.zeros(len(self._sums), bool),
            scratch=np.zeros((3, CLASSES), np.float32),
        )
        self._now, self._average = self._holdings(ranges), self._holdings(ranges)
        self._sums[:] = 1e-30
        self._spread(self._now, self._trembles)
        self._recent, self._followed_at = self._now.ranges.copy(), 0

    def iterate(self) -> None:
        """Each player in turn learns from the others' latest strategies. ``evaluate`` must have come first."""
        self.iterations += 1
        kept = np.array([1 / (1 + self.iterations**-_ALPHA), _NEGATIVE_KEPT], np.float32)
        links, now, memory = self._links, self._now, self._memory
        window = 1 + _RECENT * self.iterations
        passes.blend(self._recent, now.ranges, 1 - 1 / window, 1 / window)
        if self.iterations >= self._followed_at + max(window / 3, self._endings.following.apart):
            self._endings.follow(now._replace(ranges=self._recent))
            self._followed_at = self.iterations
        for hero in self._deciding:
            passes.descend(links, hero, now, self._endings.values, memory, _RAREST)
            passes.ascend(links, hero, now.strategy, memory, self._nowhere)
            passes.learn(links, hero, now.strategy, memory, self._regrets, self.free, kept)
            passes.spread(links, hero, now, self._trembles)
        passes.blend(self._sums, now.ranges, 1.0, float(self.iterations**_GAMMA))

    def evaluate(self) -> Evaluation:
        """Also brings the endings' values and the trembles up to date with the average strategy."""
        links, average, memory = self._links, self._average, self._memory
        self._spread(average, self._steady)
        self._endings.refresh(average, rare_flops=self.iterations <= _RARE_FLOPS_UNTIL)
        values, chances = np.empty((self._moves, CLASSES), np.float32), np.zeros(len(links.player))
        results, gains = np.zeros(self._players), np.zeros(self._players)
        before = average.ranges[links.latest[links.entry, links.player]]
        for hero in range(self._players):
            own, at_root = links.player == hero, average.ranges[self._moves + hero]
            combos = COMBOS_OF * np.delete(average.room[self._moves :], hero, axis=0).prod(
                axis=0, dtype=float
            )
            combos /= combos @ at_root
            self._pass(hero, self._endings.values, values)
            chances[own] = (memory.met[links.entry[own]] * before[own]) @ combos
            results[hero] = memory.values[self._moves] @ (combos * at_root)
            passes.ascend(links, hero, average.strategy, memory, self.free)
            gains[hero] = max(memory.values[self._moves] @ (combos * at_root) - results[hero], 0)
        before /= before.max(axis=1, keepdims=True)
        self._set_trembles(values, before)
        before *= COMBOS_OF / (before @ COMBOS_OF)[:, None]
        taken = np.vecdot(average.strategy[: self._moves], before[self._decision])
        self._endings.choose_followed(chances[self._decision] * taken)
        self._followed_at = 0
        return Evaluation(average.strategy[: self._moves], values, before, chances, results, gains)

    def expected(self, amounts: Floats) -> Floats:
        """Given an amount for each ending's row, what the mover can expect of it by row and class, unless they fold."""
        ends, values = self._endings.values, np.empty((self._moves, CLASSES), np.float32)
        fixed = np.where(ends.slots >= 0, np.append(amounts, 0)[:, None], 0).astype(np.float32)
        for hero in range(self._players):
            self._pass(hero, ends._replace(fixed=fixed, slots=np.full_like(ends.slots, -1)), values)
        return values

    def _pass(self, hero: int, ends: EndValues, values: Floats) -> None:
        """Of the average strategy. Sets the ``values`` of the hero's moves."""
        passes.descend(self._links, hero, self._average, ends, self._memory, 0.0)
        passes.ascend(self._links, hero, self._average.strategy, self._memory, self._nowhere)
        own: Flags = self._links.player[self._decision] == hero
        values[own] = self._memory.values[: self._moves][own]

    def _set_trembles(self, values: Floats, ranges: Floats) -> None:
        """However bad a move is, some hand of the mover's range makes it."""
        losses = self._links.by_decision(np.maximum, values)[self._decision] - values
        losses /= (_SOFTNESS * self._endings.unit * self._pots)[self._decision, None]
        likely = 1 / (1 + losses**2)
        likely /= (likely * ranges[self._decision]).max(axis=1, keepdims=True)
        self._trembles[: self._moves] = np.minimum(likely, 1) * np.float32(_TREMBLE)

    def _spread(self, holdings: Holdings, trembles: Floats) -> None:
        """Give the holdings the average strategy."""
        sums = self._sums[: self._moves]
        np.divide(
            sums, self._links.by_decision(np.add, sums)[self._decision], out=holdings.strategy[: self._moves]
        )
        for first, held in self._held.items():
            holdings.strategy[first : first + len(held)] = held
        for player in range(self._players):
            passes.spread(self._links, player, holdings, trembles)

    def _holdings(self, ranges: Floats) -> Holdings:
        holdings = Holdings(self._by_row(), self._by_row(), self._by_row())
        holdings.ranges[self._moves :] = ranges
        room = opposing(ranges)
        holdings.room[self._moves :] = room / room.mean(axis=1, keepdims=True)
        return holdings

    def _by_row(self) -> Floats:
        return np.zeros((self._moves + self._players, CLASSES), np.float32)
