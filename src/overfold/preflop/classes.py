"""The 169 classes of starting hands, such as AKs, in the order of the grid. Before the flop no suit is special.

A *range* here is the share of each class that is held, at any scale. Ranges may be stacked along earlier axes.
"""

import functools
from collections.abc import Callable

import numpy as np

from overfold.cards.deck import COMBOS, unblocked
from overfold.cards.grid import CELL_COMBOS, CELL_NAMES, CELL_OF
from overfold.cards.preflop import matchups
from overfold.kernels.arrays import Floats

CLASSES = len(CELL_NAMES)
COMBOS_OF = np.bincount(CELL_OF).astype(np.float32)
"""By class: 6, 4 or 12."""
_FIRSTS = [combos[0] for combos in CELL_COMBOS.values()]


@functools.cache
def meetings() -> Floats:
    """How many combos of the column's class can be dealt beside one hand of the row's."""
    return _by_class(np.ones((CLASSES, len(COMBOS)))).astype(np.float32)


@functools.cache
def equities() -> Floats:
    """The row's exact all-in equity against the column."""
    return (_by_class(matchups()[_FIRSTS]) / meetings()).astype(np.float32)


@functools.cache
def wins() -> Floats:
    """The ``meetings`` that the row wins, a tie counting half."""
    return meetings() * equities()


def opposing(ranges: Floats) -> Floats:
    """By class, the combos of a range that one of its hands leaves."""
    return _times(ranges, _transposed(meetings))


def equity(ranges: Floats) -> Floats:
    """By class, its all-in equity against a range.

    >>> round(float(equity(np.ones(CLASSES))[CELL_NAMES.index("AA")]), 4)
    0.852
    """
    return _times(ranges, _transposed(wins)) / opposing(ranges)


def share_held(ranges: Floats) -> Floats:
    """Of all 1,326 combos."""
    return ranges @ COMBOS_OF / len(COMBOS)


def _times(ranges: Floats, matrix: Floats) -> Floats:
    """As one product of two matrices, which is many times faster than a stack of small ones."""
    return (ranges.reshape(-1, CLASSES) @ matrix).reshape(ranges.shape)


@functools.cache
def _transposed(matrix: Callable[[], Floats]) -> Floats:
    return np.ascontiguousarray(matrix().T)


def _by_class(by_combo: Floats) -> Floats:
    """Sum each row, which is that of a class's first combo, over the combos that it leaves of each class."""
    possible = np.array([unblocked(COMBOS[combo]) for combo in _FIRSTS])
    return np.asarray((by_combo * possible) @ np.eye(CLASSES)[CELL_OF])
