"""The 13 by 13 grid: pairs on the diagonal, suited hands above it, offsuit hands below."""

from dataclasses import dataclass

import numpy as np

from overfold.cards.deck import COMBOS, RANKS, Board, unblocked
from overfold.kernels.arrays import Floats, divide

_DOWN = RANKS[::-1]
CELL_NAMES = [
    across * 2 if row == column else down + across + "s" if row < column else across + down + "o"
    for row, down in enumerate(_DOWN)
    for column, across in enumerate(_DOWN)
]
_HIGH, _LOW = (12 - COMBOS // 4).T
CELL_OF = np.where(COMBOS[:, 0] % 4 == COMBOS[:, 1] % 4, 13 * _HIGH + _LOW, 13 * _LOW + _HIGH)
"""Each combo's cell, counted along the rows."""
CELL_COMBOS = {name: np.flatnonzero(cell == CELL_OF) for cell, name in enumerate(CELL_NAMES)}


@dataclass(frozen=True)
class Cell:
    name: str
    fill: float
    """How much of the cell is in the range, of the combos that the board leaves."""
    shares: list[float]
    """How that part splits between the actions."""


def cells(parts: Floats, board: Board = ()) -> list[Cell]:
    """Lay out a range that is split into ``parts``: one row of combo weights for each action."""
    by_cell = np.array([np.bincount(CELL_OF, part, len(CELL_NAMES)) for part in parts])
    total = by_cell.sum(axis=0)
    fills = divide(total, np.bincount(CELL_OF, unblocked(board).astype(float)))
    return list(map(Cell, CELL_NAMES, fills.tolist(), divide(by_cell, total).T.tolist()))
