"""The small network behind the flop model. ``scripts/flop_values`` fits it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.preflop.classes import CLASSES, COMBOS_OF, equity, opposing

DEEPEST_SPR = 120
"""Deeper stacks are valued as this many pots."""
SHAPES, SLOPES = 32, 8
"""A correction is a mix of so many patterns over the classes. The first few also come multiplied by equity."""


class Duels(NamedTuple):
    """Pairs of ranges on their way to a flop. Arrays are by pair, by player and then, mostly, by class."""

    mixes: Floats
    """How each range divides among the classes."""
    dealt: Floats
    """The same, given the cards that the other player holds."""
    equities: Floats
    spr: Floats
    aggressor: Integers

    def means(self, values: Floats) -> Floats:
        return np.asarray(np.einsum("bpc,bpc->bp", self.dealt, values))

    def inputs(self, axes: Floats) -> Floats:
        """A row for each player: the situation, and where both ranges lie along the ``axes`` in which ranges differ."""
        along = (self.mixes.reshape(-1, CLASSES) @ axes).reshape(len(self.spr), 2, axes.shape[1])
        narrowness = np.log(np.einsum("bpc,bpc,c->bp", self.mixes, self.mixes, 1 / COMBOS_OF)) + 5.5
        ranges = np.concatenate([np.arcsinh(along), narrowness[..., None]], axis=2)
        edge = np.tanh(4 * self.means(self.equities) - 2)[..., None] * 2
        rows = np.concatenate([situations(self.spr, self.aggressor), edge, ranges, ranges[:, ::-1]], axis=2)
        return rows.reshape(-1, rows.shape[2])


def duels_of(ranges: Floats, spr: Floats, aggressor: Integers) -> Duels:
    """An empty range is taken for all hands alike."""
    largest = ranges.max(axis=2, keepdims=True)
    held = (ranges / np.where(largest > 0, largest, 1)).astype(np.float32, copy=False)
    held[largest[..., 0] <= 0] = 1
    held /= (held @ COMBOS_OF)[..., None]
    mixes = held * COMBOS_OF
    dealt = mixes * opposing(held)[:, ::-1]
    dealt /= dealt.sum(axis=2, keepdims=True)
    return Duels(mixes, dealt, equity(held)[:, ::-1], np.asarray(spr, np.float32), np.asarray(aggressor))


def situations(spr: Floats, aggressor: Integers) -> Floats:
    """By pair and player: their position, who raised last, and the depth."""
    players, raiser = np.arange(2), aggressor[:, None]
    pots = spr.clip(0, DEEPEST_SPR)[:, None]
    side = 2 * players - 1
    raised = np.where(raiser < 0, 0, np.where(raiser == players, 1, -1))
    found = np.empty((len(spr), 2, 4), np.float32)
    for place, column in enumerate((side, raised, np.log1p(pots) - 1.7, 4 / (1 + pots) - 1)):
        found[..., place] = column
    return found


def swing(spr: Floats) -> Floats:
    """About how far betting moves shares from equity, beside its effect at the usual depth. It is 0 when all-in."""
    pots = spr.clip(0, DEEPEST_SPR)
    return np.asarray(pots / (pots + 0.5) * (0.4 + 0.2 * np.log1p(pots)))


def activations(layers: Sequence[Floats], inputs: Floats) -> list[Floats]:
    """The inputs and then each layer's outputs. A layer's last row is its bias, and the last layer is linear."""
    found = [inputs]
    for layer in layers:
        sums = found[-1] @ layer[:-1]
        sums += layer[-1]
        if layer is not layers[-1]:
            sums += np.sqrt(sums * sums + 1)  # A smooth ramp.
        found.append(sums)
    return found


def corrections(amounts: Floats, patterns: Floats, equities: Floats) -> Floats:
    """By row and class, from the network's outputs: how much of each pattern, and of the square of equity."""
    edges = equities - 0.5
    total = amounts[:, SHAPES:-1] @ patterns[:SLOPES]
    total += amounts[:, -1:] * edges
    total *= edges
    total += amounts[:, :SHAPES] @ patterns
    return np.asarray(total)
