"""Folds and showdowns, sixteen terminals at a time.

Reach is turned from a row for each terminal into a *column* for each hand, with a lane for each terminal. One
sweep up the order of strength, with a running sum for each card to take blocked hands off, then serves them all.
"""

from typing import NamedTuple

from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import helper, inlined
from overfold.kernels.vectors import LANES, Vector, load, prefetch, splat, store
from overfold.solver.engine.boards import SPARE_CARD, Hands

CARD_SUMS = (SPARE_CARD + 1) * LANES


class Columns(NamedTuple):
    """Scratch space for sixteen terminals."""

    reach: Floats
    values: Floats
    by_card: Floats


class LanePayoffs(NamedTuple):
    losing: Vector
    half_swing: Vector
    showdown: bool
    """Whether any lane is a showdown. If all are folds, strength does not matter."""


class Ahead(NamedTuple):
    """What the decisions will read next. A sweep leaves the memory bus idle, so it fetches some as it goes."""

    present: Floats
    average: Floats
    their_cell: int
    my_cell: int
    cells_a_hand: int


@inlined
def _unblocked(total: Vector, by_card: Floats, cards: Integers, hand: int) -> Vector:
    return total - load(by_card, cards[hand, 0] * LANES) - load(by_card, cards[hand, 1] * LANES)


@inlined
def _count_in(columns: Columns, cards: Integers, hand: int, ahead: Ahead) -> Vector:
    """Add an opponent's hand to the sums of its two cards."""
    prefetch(ahead.present, ahead.their_cell + hand * ahead.cells_a_hand)
    prefetch(ahead.average, ahead.their_cell + hand * ahead.cells_a_hand)
    reach, by_card = load(columns.reach, hand * LANES), columns.by_card
    high, low = cards[hand, 0] * LANES, cards[hand, 1] * LANES
    store(by_card, high, load(by_card, high) + reach)
    store(by_card, low, load(by_card, low) + reach)
    return reach


@helper
def settle(
    hands: Hands, deal: int, levels: int, player: int, columns: Columns, payoffs: LanePayoffs, ahead: Ahead
) -> None:
    """Fill the columns of values from the columns of the opponent's reach."""
    reach, values, by_card = columns
    my_cards, their_cards = hands.cards[deal, player], hands.cards[deal, 1 - player]
    my_ends, their_ends = hands.level_end[deal, player], hands.level_end[deal, 1 - player]
    total = splat(0.0)
    for at in range(0, CARD_SUMS, LANES):
        store(by_card, at, total)

    if payoffs.showdown:
        mine = theirs = my_ends[0] & 0  # Zero, and unsigned as the ends are: such an index needs no check.
        for level in range(levels):
            for hand in range(mine, my_ends[level]):
                store(values, hand * LANES, _unblocked(total, by_card, my_cards, hand))
            for hand in range(theirs, their_ends[level]):
                total += _count_in(columns, their_cards, hand, ahead)
            for hand in range(mine, my_ends[level]):
                beaten = load(values, hand * LANES)
                store(values, hand * LANES, beaten + _unblocked(total, by_card, my_cards, hand))
            mine, theirs = my_ends[level], their_ends[level]
    else:
        for hand in range(their_ends[levels]):
            total += _count_in(columns, their_cards, hand, ahead)

    same = hands.same[deal, player]
    for hand in range(my_ends[levels]):
        prefetch(ahead.present, ahead.my_cell + hand * ahead.cells_a_hand)
        # The opponent's copy of this very hand was taken off for each of its cards, so it goes back once.
        copy = load(reach, same[hand] * LANES)
        value = (_unblocked(total, by_card, my_cards, hand) + copy) * payoffs.losing
        if payoffs.showdown:
            value += (load(values, hand * LANES) + copy) * payoffs.half_swing
        store(values, hand * LANES, value)
