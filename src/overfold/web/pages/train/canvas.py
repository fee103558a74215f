"""A range to paint, and the painting once it is graded."""

from dataclasses import dataclass

from overfold.cards.deck import Board
from overfold.kernels.arrays import Flags, Floats
from overfold.text.display import COLOURS
from overfold.web.grids import Grid, make_grid


@dataclass(frozen=True)
class Canvas:
    """By cell."""

    fills: list[float]
    shares: list[float]
    """Of the hands that come here."""


def painted_grid(weights: Floats, painted: Floats, missed: Flags, board: Board = ()) -> Grid:
    """Arrays are by combo. Misses are yellow."""
    weights = weights / weights.max()
    right = weights * ~missed
    parts = {"fold": right * (1 - painted), "defend": right * painted, "missed": weights * missed}
    return make_grid(parts, board, [], [], COLOURS | {"missed": COLOURS["bluff"]})
