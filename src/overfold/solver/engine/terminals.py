"""What the visitor's hands are worth where a street's betting ends: at a showdown, a deal or their own fold.

Comparing every pair of hands would take quadratic time. Instead one sweep goes up the order of strength, with a running
sum of the opponent's reach, and one for each card to take blocked hands off. Each lane of a vector does this for
another closing. ``mine`` and ``theirs`` are the visitor's and the opponent's ``PLACE`` records, from the weakest up.

Johanson, Waugh, Bowling and Zinkevich (2011), "Accelerating Best Response Calculation in Large Extensive Games".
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
    """Flat scratch space, whose last axis has a lane for each of sixteen closings."""

    reach: Floats  # (places, 16): the opponent's.
    beaten: Floats  # (places, 16): what the visitor's hand gets beyond losing, from the hands that it beats or ties.
    by_card: Floats  # (53, 16): the opponent's reach that holds each card.
    tiles: (
        Floats  # (2, 16, 16): sixteen hands' values at the closings and at the folds, on their way to rows.
    )


class Ahead(NamedTuple):
    """Cells that the decisions will read next. A sweep leaves the memory bus idle, so it fetches them as it goes."""

    present: Floats
    average: Floats
    their_cell: int
    my_cell: int


@inlined
def _hand(hands: Integers, place: int) -> Any:
    """The record at a place. An unsigned index spares numba's check for counting from the end."""
    return hands[np.uintp(place)]


@inlined
def _unblocked(total: Vector, by_card: Floats, hand: Any) -> Vector:
    """The ``total`` reach, less what holds either of the hand's cards."""
    return total - load(by_card, hand.twin_high) - load(by_card, hand.twin_low)


@helper
def sweep(
    mine: Integers,
    theirs: Integers,
    levels: int,
    columns: Columns,
    payoffs: tuple[Vector, Vector],
    ahead: Ahead,
) -> Vector:
    """Go up the board's ``levels`` of strength, fill ``beaten`` and ``by_card`` from ``reach``, and return its sum.

    A hand is paid ``winning`` for the reach below its level, and ``tying`` for that and the reach at its level.
    The padding after the best hands beats everything, since in a sketch it shares its regrets with such hands.
    """
    tying, winning = payoffs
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
    for place in range(my_place, len(mine)):
        store(beaten, place * LANES, total * (winning + tying))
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
    """After a ``sweep`` that returned ``total``, write the values of the sixteen closings from ``lane`` into ``rows``.

    Where the closing is the visitor's call, folding instead meets the same reach, so that row is written too.
    ``later`` is the next street's values, of shape (places, 16), or empty on the river.
    """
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
