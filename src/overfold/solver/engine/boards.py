"""The boards that can come, and each player's hands on each of them in order of strength.

Relabelling suits can leave the board and both ranges as they are. Cards that such a relabelling swaps are
dealt once, and hands that it swaps are *twins*: all of them take one twin's values, so they play exactly alike.
"""

from collections import Counter
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from overfold.cards.deck import COMBOS, RELABELLED_CARDS, RELABELLED_COMBOS, Board, held
from overfold.cards.strength import CARD_BITS, KINDS, mask_of, rank_hands
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import inlined, kernel
from overfold.kernels.vectors import LANES

DEAL = np.dtype(
    [
        ("mask", "i8"),
        ("street", "i8"),  # Counted from the spot's own.
        ("parent", "i8"),
        ("end", "i8"),  # Deals are listed parents first; this is where its descendants stop.
        ("chance", "f8"),  # Of this card or an equivalent one, given the parent and two hands.
        ("symmetries", "i8"),  # A bit for each relabelling that leaves the deal as it is.
        ("levels", "i8"),  # Distinct strengths.
        ("width", "i8", 2),  # Each player's live hands, padded to whole vectors.
        ("table", "i8", 2),  # Where each player's regrets and strategy start.
    ]
)
SPARE_CARD = 52
PLACE = np.dtype(
    [
        ("level", "u1"),  # Of strength. A board has at most 91 without a flush and 45 with one.
        ("twins", "u1"),  # How many take their values from it.
        # The rest are offsets of vectors: in the sums by card, and then in columns.
        ("high", "u2"),
        ("low", "u2"),
        ("twin_high", "u2"),  # The cards of the twin whose values it takes, which is usually itself.
        ("twin_low", "u2"),
        ("twin", "u2"),
        ("same", "u2"),  # The twin's two cards in the opponent's order.
    ]
)
_NO_LEVEL = 255  # Of padding, which ends every order. Sweeps rely on that to stop.
BYTES_PER_HAND = PLACE.itemsize + 4


class Hands(NamedTuple):
    """Arrays of shape (deals, 2 players, places), in each deal's order of strength.

    Padding follows the live hands, and the last place is a spare. Their reach is 0, and their values are never used.
    """

    places: Integers  # ``PLACE`` records.
    combo: Integers
    above: Integers  # The offset of its twin's column on the parent board.


class Deal(NamedTuple):
    board: Board
    parent: int
    equivalents: int
    symmetries: list[int]


def list_deals(board: Board, group: list[int], *, few_rivers: bool = False) -> list[Deal]:
    """Every distinct run-out, each followed by those that continue it.

    With ``few_rivers``, one river of each rank stands for all of that rank after each turn.
    """
    relabelled = RELABELLED_CARDS.tolist() if len(board) < 5 else []
    deals: list[Deal] = []

    def visit(deal: Deal) -> None:
        number = len(deals)
        deals.append(deal)
        if len(deal.board) == 5:
            return
        if few_rivers and len(deal.board) == 4:
            cards = _one_of_each_rank(deal.board)
        else:
            cards = {card: 1 for card in range(52) if card not in deal.board}
        distinct = Counter[int]()
        for card, count in cards.items():
            distinct[min(relabelled[index][card] for index in deal.symmetries)] += count
        for card, count in sorted(distinct.items()):
            fixing = [index for index in deal.symmetries if relabelled[index][card] == card]
            visit(Deal((*deal.board, card), number, count, fixing))

    visit(Deal(board, 0, 1, group))
    return deals


def _one_of_each_rank(board: Board) -> dict[int, int]:
    """Each with the number of cards that it stands for. Suits go round, and start elsewhere after another turn."""
    chosen, (turn_rank, turn_suit) = {}, divmod(board[-1], 4)
    for rank in range(13):
        if left := [card for card in range(4 * rank, 4 * rank + 4) if card not in board]:
            chosen[left[(rank + turn_rank + turn_suit) % len(left)]] = len(left)
    return chosen


def padded(count: Integers) -> Integers:
    return np.asarray(-(-count // LANES) * LANES)


def deal_table(deals: list[Deal], weights: Floats) -> Integers:
    """The deals as records, whose tables are yet to be placed."""
    table = np.zeros(len(deals), DEAL)
    sizes = np.array([len(deal.board) for deal in deals])
    table["mask"] = [mask_of(deal.board) for deal in deals]
    table["street"] = sizes - sizes[0]
    table["parent"] = [deal.parent for deal in deals]
    table["chance"] = np.array([deal.equivalents for deal in deals]) / (52 - 4 - (sizes - 1))
    table["symmetries"] = [sum(1 << index for index in deal.symmetries) for deal in deals]
    table["end"] = np.arange(1, len(deals) + 1)
    for _ in range(5 - sizes[0]):
        np.maximum.at(table["end"], table["parent"], table["end"].copy())
    for player in range(2):
        masks = np.array(CARD_BITS)[COMBOS[held(weights[player])]].sum(axis=1)
        table["width"][:, player] = padded(np.count_nonzero(table["mask"][:, None] & masks == 0, axis=1))
    return table


def place_tables(deals: Integers, rows: Integers) -> int:
    """Say where each deal's tables start, with ``rows[street, player]`` rows in each, and return all their cells."""
    room = deals["width"] * rows[deals["street"]]
    deals["table"] = room.cumsum().reshape(-1, 2) - room
    return int(room.sum())


class Sorter:
    """Fills ``hands``: for the first deal at once, and for runs of later ones in any order, or at the same time."""

    def __init__(self, deals: Integers, weights: Floats, row_size: int) -> None:
        shape, spare = (len(deals), 2, row_size), row_size - 1
        combo, above = np.full(shape, len(COMBOS), np.uint16), np.full(shape, spare * LANES, np.uint16)
        self.hands = Hands(np.empty(shape, PLACE), combo, above)
        combos = held(weights.sum(axis=0))
        ranges = combos, COMBOS[combos].astype(np.uint8), weights.take(combos, axis=1) > 0
        self._sort = partial(_sort, deals, self.hands, *ranges, RELABELLED_COMBOS)
        self._place_of = np.empty((3, 2, len(COMBOS)), np.uint16)
        self._sort(self._place_of, 0, 1)

    def sort(self, first: int, last: int) -> None:
        self._sort(self._place_of.copy(), first, last)


@kernel
def _sort(
    deals: Integers,
    hands: Hands,
    combos: Integers,
    cards: Integers,
    in_range: Integers,
    relabelled: Integers,
    place_of: Integers,
    start: int,
    stop: int,
) -> None:
    """Fill ``hands`` and each deal's ``levels``: a counting sort of each range by strength, then each hand's twin.

    ``combos`` (n) are those of either range, ``cards`` (n, 2) their cards and ``in_range`` (2, n) who holds them.
    ``relabelled`` (24, 1326) is what each combo becomes under each relabelling of suits. ``place_of``
    (3 streets, 2 players, 1326) has each combo's place on the ancestors of the deals from ``start`` up to ``stop``.
    """
    levels, starts = np.empty(len(combos), np.int16), np.empty(KINDS + 1, np.uint16)
    spare = hands.places.shape[2] - 1
    for number in range(start, stop):
        deal = deals[number]
        deal.levels = rank_hands(deal.mask, cards, levels)
        for player in range(2):
            places = hands.places[number, player]
            starts[: deal.levels + 1] = 0
            place_of[deal.street, player] = spare
            for hand in range(len(combos)):
                if in_range[player, hand] and levels[hand] >= 0:
                    starts[levels[hand] + 1] += 1
            for level in range(deal.levels):
                starts[level + 1] += starts[level]
            for place in range(starts[deal.levels], spare + 1):
                _fill(places[place], place, SPARE_CARD, SPARE_CARD, _NO_LEVEL, spare)
            for hand in range(len(combos)):
                if in_range[player, hand] and levels[hand] >= 0:
                    place = place_of[deal.street, player, combos[hand]] = starts[levels[hand]]
                    starts[levels[hand]] += 1
                    hands.combo[number, player, place] = combos[hand]
                    _fill(places[place], place, cards[hand, 0], cards[hand, 1], levels[hand], spare)
        for player in range(2):
            places = hands.places[number, player]
            for place in range(spare):
                if places[place].level == _NO_LEVEL:
                    break
                combo = first = hands.combo[number, player, place]
                if deal.symmetries > 1:
                    for index in range(len(relabelled)):
                        if deal.symmetries >> index & 1:
                            first = min(first, relabelled[index, combo])
                mine, twin = places[place], places[place_of[deal.street, player, first]]
                mine.twin, mine.twin_high, mine.twin_low = twin.twin, twin.high, twin.low
                mine.same = place_of[deal.street, 1 - player, first] * LANES
                twin.twins += 1
                if number:
                    above = place_of[deal.street - 1, player, combo]
                    hands.above[number, player, place] = hands.places[deal.parent, player, above].twin


@inlined
def _fill(hand: Any, place: int, high: int, low: int, level: int, spare: int) -> None:
    """Write the ``PLACE`` record of a hand with these cards, for now as its own twin and with no copy opposite."""
    hand.level, hand.twins, hand.twin, hand.same = level, 0, place * LANES, spare * LANES
    hand.high = hand.twin_high = high * LANES
    hand.low = hand.twin_low = low * LANES
