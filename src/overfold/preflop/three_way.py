"""Showdowns of three hands, with card removal among all three, from tables that scripts/showdown_tables.py makes.

For each ordering there is a 169 x 169 x 169 table: the chance that a hand of each class can be dealt together, and
that they finish so. It is kept as the sum of a matrix for each two of the players, and a Tucker form of what is left.
"""

import functools
import itertools
from pathlib import Path

import numpy as np

from overfold.kernels.arrays import Floats
from overfold.preflop.classes import CLASSES, COMBOS_OF, equity

TABLES = Path(__file__).with_name("showdowns.npz")

ORDERINGS = [
    places for places in itertools.product(range(3), repeat=3) if set(places) == set(range(max(places) + 1))
]
"""The 13 ways that three hands can finish, as the place of each. 0 is the best, and hands that tie share a place."""
PAIRS = ((0, 1), (0, 2), (1, 2))

_SCARCE = 0.025
"""Where a class can be dealt beside two ranges more seldom than this, as A2o with AA and AA, the tables' small errors
would swamp its figures, so they give way to ``_by_pairs``."""
_ROWS_AT_ONCE = 512


def first_share(*among: int) -> Floats:
    """By ordering, the first player's share of a pot that they contest with those others."""
    places = np.array(ORDERINGS)[:, [0, *among]]
    best = places == places.min(axis=1, keepdims=True)
    return np.asarray(best[:, 0] / best.sum(axis=1))


def combo_chances(ranges: Floats) -> Floats:
    """The chance that a hand drawn from a range is of each class. None is so small as to slow the arithmetic."""
    combos = ranges * COMBOS_OF
    return np.asarray(combos / combos.sum(axis=-1, keepdims=True), np.float32) + np.float32(1e-18)


class Expectations:
    """The means of some figures that depend on the ordering alone. Each figure costs as much time again."""

    def __init__(self, figures: Floats) -> None:
        """``figures``: [figures, 13]."""
        self.figures = figures
        with_weight = np.vstack([np.ones(len(ORDERINGS)), figures]).astype(np.float32)
        self._basis, pairs, cores = _tables()
        self._pairs = np.tensordot(with_weight, pairs, 1).transpose(1, 3, 0, 2).reshape(3, CLASSES, -1).copy()
        self._core = np.tensordot(with_weight, cores, 1).reshape(-1, self._basis.shape[1] ** 2)
        self._others_alike = np.allclose(self._pairs[0], self._pairs[1], rtol=0, atol=1e-6)

    def against(self, second: Floats, third: Floats) -> tuple[Floats, Floats]:
        """By the first player's class, against two ``combo_chances`` of shape [rows, 169].

        Returns the chance that the three hands fit together, [rows, 169], and the means, [rows, figures, 169].
        """
        sums = np.empty((len(second), len(self.figures) + 1, CLASSES), np.float32)
        for start in range(0, len(sums), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            sums[rows] = self._sums(second[rows], third[rows])
        weights, means = np.maximum(sums[:, 0], 1e-6), sums[:, 1:]
        means /= np.maximum(weights, _SCARCE)[:, None]
        if len(scarce := np.flatnonzero(weights.min(axis=1) < _SCARCE)):
            trust = np.minimum(weights[scarce, None] / _SCARCE, 1)
            rough = self.figures @ _by_pairs(second[scarce], third[scarce])
            means[scarce] = trust * means[scarce] + (1 - trust**2) * rough
        return weights, means

    def _sums(self, second: Floats, third: Floats) -> Floats:
        shape, rank = (len(second), -1, CLASSES), self._basis.shape[1]
        both = (self._basis.T @ second.T)[:, None] * (self._basis.T @ third.T)
        sums = ((both.reshape(rank**2, -1).T @ self._core.T).reshape(-1, rank) @ self._basis.T).reshape(shape)
        if self._others_alike:
            sums += ((second + third) @ self._pairs[0]).reshape(shape)
        else:
            sums += (second @ self._pairs[0] + third @ self._pairs[1]).reshape(shape)
        sums += (third @ self._pairs[2]).reshape(shape) @ second[:, :, None]
        return np.asarray(sums)


def _by_pairs(second: Floats, third: Floats) -> Floats:
    """Rough chances of the orderings, [rows, 13, 169], for a class that the others leave next to no cards for."""
    beats = {(0, 1): equity(second / COMBOS_OF), (0, 2): equity(third / COMBOS_OF)}
    beats[1, 2] = (beats[0, 2] * second).sum(axis=1, keepdims=True)
    odds = np.zeros((len(second), len(ORDERINGS), CLASSES))
    for index, places in enumerate(ORDERINGS):
        if len(set(places)) == 3:
            each = (beats[a, b] if places[a] < places[b] else 1 - beats[a, b] for a, b in PAIRS)
            odds[:, index] = functools.reduce(np.multiply, each)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@functools.cache
def _tables() -> tuple[Floats, Floats, Floats]:
    """The basis, and by ordering the matrices of the ``PAIRS`` and the core.

    The file holds four orderings, with the players from best to worst: a > b > c, a = b > c, a > b = c and a = b = c.
    """
    with np.load(TABLES) as file:
        basis, pairs, cores = (file[name].astype(np.float32) for name in ("basis", "pairs", "cores"))
    all_pairs, all_cores = [], []
    for places in ORDERINGS:
        best, middle, worst = sorted(places)
        kind = (best == middle) + 2 * (middle == worst)
        axes = np.argsort(np.argsort(places, kind="stable")).tolist()
        matrices = dict(zip(PAIRS, pairs[kind], strict=True))
        matrices |= {(b, a): matrix.T for (a, b), matrix in matrices.items()}
        all_pairs.append([matrices[axes[a], axes[b]] for a, b in PAIRS])
        all_cores.append(cores[kind].transpose(axes))
    return basis, np.array(all_pairs), np.array(all_cores)
