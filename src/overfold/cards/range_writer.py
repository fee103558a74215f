"""Compact range text in the forms that every tool reads alike: no connector runs, and no combo twice."""

import itertools
from collections.abc import Iterator

import numpy as np

from overfold.cards.deck import COMBO_NAMES, RANKS, Board, unblocked
from overfold.cards.grid import CELL_COMBOS
from overfold.kernels.arrays import Flags, Floats

_DOWN = RANKS[::-1]
# The rows that a dash or a plus can span: the pairs, then each top card's suited and offsuit kickers.
_LADDERS = [[rank * 2 for rank in _DOWN]] + [
    [high + low + ending for low in _DOWN[place + 1 :]]
    for ending in "so"
    for place, high in enumerate(_DOWN[:-1])
]


def write_range(weights: Floats, board: Board = ()) -> str:
    """With a ``board``, blocked combos may take any weight that shortens the text."""
    live = unblocked(board)
    return ",".join(token for ladder in _LADDERS for token in _write_ladder(ladder, weights, live))


def _write_ladder(ladder: list[str], weights: Floats, live: Flags) -> Iterator[str]:
    def even_weight(cell: str) -> float | None:
        distinct = {float(weights[combo]) for combo in CELL_COMBOS[cell] if live[combo]}
        return distinct.pop() if len(distinct) == 1 else None

    for weight, group in itertools.groupby(ladder, even_weight):
        run = list(group)
        if weight is None:
            combos = (combo for cell in run for combo in CELL_COMBOS[cell] if weights[combo])
            yield from (_weighted(COMBO_NAMES[combo], weights[combo]) for combo in combos)
        elif weight:
            span = f"{run[-1]}+" if run[0] == ladder[0] else f"{run[0]}-{run[-1]}"
            yield _weighted(span if len(run) > 1 else run[0], weight)


def _weighted(hands: str, weight: float) -> str:
    return hands if weight == 1 else f"{hands}:{np.format_float_positional(weight)}"
