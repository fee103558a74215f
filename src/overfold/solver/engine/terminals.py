"""Sixteen closings at a time, and the folds beside them.

Reach is turned from a row for each closing into a *column* for each hand, with a lane for each closing. One sweep
up the order of strength, with a running sum for each card to take blocked hands off, then serves them all.
"""

from typing import Any, NamedTuple

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import helper, inlined
from overfold.kernels.vectors import LANES, Vector, load, prefetch, splat, store, tile_to_rows
from overfold.solver.engine.betting import Lanes
from overfold.solver.engine.boards import SPARE_CARD

CARD_SUMS = (SPARE_CARD + 1) * LANES
TILE = LANES * LANES


class Columns(NamedTuple):
    """Scratch space for sixteen closings."""

    reach: Floats
    beaten: Floats
    """What the reach that a hand beats or ties adds to losing."""
    by_card: Floats
    tiles: Floats
    """Two squares of sixteen hands, on their way to rows."""


class Ahead(NamedTuple):
    """Cells that the decisions will read next. A sweep leaves the memory bus idle, so it fetches them as it goes."""

    present: Floats
    average: Floats
    their_cell: int
    my_cell: int


@inlined
def _hand(hands: Integers, place: int) -> Any:
    return hands[np.uintp(place)]  # An unsigned index is not checked for counting from the end.


@inlined
def _unblocked(total: Vector, by_card: Floats, hand: Any) -> Vector:
    return total - load(by_card, hand.twin_high) - load(by_card, hand.twin_low)


@helper
def sweep(
    mine: Integers,
    theirs: Integers,
    levels: int,
    columns: Columns,
    tying: Vector,
    winning: Vector,
    ahead: Ahead,
) -> Vector:
    """Fill ``beaten`` and ``by_card`` from the opponent's reach, and return its total."""
    reach, beaten, by_card, _ = columns
    total = splat(0.0)
    for at in range(0, CARD_SUMS, LANES):
        store(by_card, at, total)
    my_place = their_place = 0
    for level in range(levels):
        place = my_place
        while _hand(mine, place).level == level:
            store(beaten, place * LANES, _unblocked(total, by_card, _hand(mine, place)) * winning)
            place += 1
        while _hand(theirs, their_place).level == level:
            at, hand = their_place * LANES, _hand(theirs, their_place)
            prefetch(ahead.present, ahead.their_cell + at)
            prefetch(ahead.average, ahead.their_cell + at)
            more, high, low = load(reach, at), hand.high, hand.low
            store(by_card, high, load(by_card, high) + more)
            store(by_card, low, load(by_card, low) + more)
            total += more
            their_place += 1
        while _hand(mine, my_place).level == level:
            at = my_place * LANES
            store(beaten, at, load(beaten, at) + _unblocked(total, by_card, _hand(mine, my_place)) * tying)
            my_place += 1
    return total


@helper
def pay(
    mine: Integers,
    columns: Columns,
    total: Vector,
    later: Floats,
    lanes: Lanes,
    lane: int,
    scale: float,
    rows: Floats,
    ahead: Ahead,
) -> None:
    """Write the rows of the closings and of the folds beside them. ``later`` is the next street's columns, if any."""
    reach, beaten, by_card, tiles = columns
    folding, losing = load(lanes.folding, lane) * splat(scale), load(lanes.losing, lane) * splat(scale)
    tying = load(lanes.tying, lane) * splat(scale)
    # On top of losing, a deal adds the next street's values, and a showdown adds what the hand beats.
    added = later if len(later) else beaten
    for first in range(0, len(mine), LANES):
        for step in range(LANES):
            hand, at = _hand(mine, first + step), (first + step) * LANES
            prefetch(ahead.present, ahead.my_cell + at)
            # The opponent's copy of this very hand was taken off for each of its cards, so it goes back once.
            copy = load(reach, hand.same)
            met = _unblocked(total, by_card, hand) + copy
            store(tiles, step * LANES, met * losing + load(added, at) + copy * tying)
            store(tiles, TILE + step * LANES, met * folding)
        tile_to_rows(tiles, 0, rows, first, lanes.target_row, lane)
        if lanes.folding[lane]:  # Lanes with a fold come first.
            tile_to_rows(tiles, TILE, rows, first, lanes.fold_row, lane)
