"""Relabelling suits: which of the 24 ways leave a board and ranges as they are."""

from collections.abc import Sequence

import numpy as np

from overfold.cards.deck import RELABELLED_CARDS, RELABELLED_COMBOS, Board
from overfold.kernels.arrays import Floats


def symmetries(boards: Sequence[Board], by_combo: Sequence[Floats]) -> list[int]:
    """The relabellings of suits that change none of these sets of cards, and none of these arrays."""
    fitting = np.ones(len(RELABELLED_CARDS), dtype=bool)
    for board in boards:
        fitting &= (np.sort(RELABELLED_CARDS[:, board]) == sorted(board)).all(axis=1)
    return [
        index
        for index in np.flatnonzero(fitting).tolist()
        if not index
        or all(np.array_equal(values[..., RELABELLED_COMBOS[index]], values) for values in by_combo)
    ]
