"""Exact preflop equity of every combo against every other, from a table that scripts/preflop_table.py makes."""

import functools
import math
from pathlib import Path

import numpy as np

from overfold.cards.deck import COMBOS, RELABELLED_COMBOS, opposing
from overfold.cards.grid import CELL_COMBOS, CELL_OF
from overfold.kernels.arrays import Floats, Integers

TABLE = Path(__file__).with_name("preflop.npz")
"""Half-pots won over all boards, by the first combo of each cell against every combo; 0 where they clash."""
_HALF_POTS = 2 * math.comb(48, 5)


@functools.cache
def matchups() -> Floats:
    """The row combo's equity against the column combo."""
    with np.load(TABLE) as file:
        by_cell = file["half_pots"] / _HALF_POTS
    firsts = np.array([combos[0] for combos in CELL_COMBOS.values()])
    table = np.empty((len(COMBOS), len(COMBOS)))
    for relabelled in RELABELLED_COMBOS:
        table[np.ix_(relabelled[firsts], relabelled)] = by_cell
    return table


def top_hands(share: float) -> Floats:
    """The best whole cells by equity against a random hand, as near to ``share`` of all combos as they come."""
    order, totals = _cells_best_first()
    count = 1 + np.abs(totals - share * len(COMBOS)).argmin()
    return np.isin(CELL_OF, order[:count]).astype(float)


@functools.cache
def _cells_best_first() -> tuple[Integers, Integers]:
    """The cells, and how many combos they come to so far."""
    equity = matchups().sum(axis=1) / opposing(np.ones(len(COMBOS)))
    sizes = np.bincount(CELL_OF)
    order = np.argsort(-np.bincount(CELL_OF, equity) / sizes)
    return order, np.cumsum(sizes[order])
