"""The boards that can come, and each player's hands on each of them in order of strength.

Relabelling suits can leave the board and both ranges as they are. Cards that such a relabelling swaps are
dealt once, and hands that it swaps are *twins*: all of them take one twin's values, so they play exactly alike.
"""

from typing import NamedTuple

import numpy as np

from overfold.cards.deck import COMBOS, RELABELLED_CARDS, RELABELLED_COMBOS, Board, held
from overfold.cards.strength import CARD_BITS, mask_of, rank_hands
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import kernel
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
MOST_LEVELS = 160  # A board has at most 91 strengths without a flush and 45 with one.
BYTES_PER_HAND = 11  # In the tables of ``Hands``.


class Hands(NamedTuple):
    """By deal, player and place in the order of strength. ``nobody`` is a place that always holds zeros."""

    combo: Integers
    cards: Integers
    twin: Integers
    """The place of the twin whose values it takes, which is usually its own."""
    twins: Integers
    """How many take their values from it."""
    above: Integers
    """Its twin's place on the parent board."""
    same: Integers
    """The place of the same two cards in the opponent's order."""
    level_end: Integers
    """By deal, player and level: the place after the last hand of that strength."""
    nobody: int


class Deal(NamedTuple):
    board: Board
    parent: int
    equivalents: int
    symmetries: list[int]


def list_deals(board: Board, group: list[int]) -> list[Deal]:
    """Every distinct run-out, each followed by those that continue it."""
    relabelled = RELABELLED_CARDS.tolist() if len(board) < 5 else []
    deals: list[Deal] = []

    def visit(deal: Deal) -> None:
        number = len(deals)
        deals.append(deal)
        for card in range(52 if len(deal.board) < 5 else 0):
            images = {relabelled[index][card] for index in deal.symmetries}
            if card not in deal.board and card == min(images):
                fixing = [index for index in deal.symmetries if relabelled[index][card] == card]
                visit(Deal((*deal.board, card), number, len(images), fixing))

    visit(Deal(board, 0, 1, group))
    return deals


def padded(count: Integers) -> Integers:
    return np.asarray(-(-count // LANES) * LANES)


def deal_table(deals: list[Deal], weights: Floats, slots: Integers) -> tuple[Integers, int]:
    """The deals as records, and the size of a table with ``slots[street, player]`` rows for each."""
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
    room = table["width"] * slots[table["street"]]
    table["table"] = room.cumsum().reshape(-1, 2) - room
    return table, int(room.sum())


def sort_hands(deals: Integers, weights: Floats) -> Hands:
    nobody = int(deals["width"].max())
    shape = (len(deals), 2, nobody)
    hands = Hands(
        combo=np.full(shape, len(COMBOS), np.uint16),
        cards=np.full((*shape, 2), SPARE_CARD, np.uint8),
        twin=np.full(shape, nobody, np.uint16),
        twins=np.zeros(shape, np.uint8),
        above=np.full(shape, nobody, np.uint16),
        same=np.full(shape, nobody, np.uint16),
        level_end=np.zeros((len(deals), 2, MOST_LEVELS), np.uint16),
        nobody=nobody,
    )
    combos = held(weights.sum(axis=0))
    in_range = weights.take(combos, axis=1) > 0
    _sort(deals, hands, combos, COMBOS[combos].astype(np.uint8), in_range, RELABELLED_COMBOS)
    return hands


@kernel
def _sort(
    deals: Integers, hands: Hands, combos: Integers, cards: Integers, in_range: Integers, relabelled: Integers
) -> None:
    levels = np.empty(len(combos), np.int16)
    places = np.empty((3, 2, relabelled.shape[1]), np.uint16)  # By street, player and combo.
    for number in range(len(deals)):
        deal = deals[number]
        deal.levels = rank_hands(deal.mask, cards, levels)
        for player in range(2):
            place_of, ends = places[deal.street, player], hands.level_end[number, player]
            place_of[:] = hands.nobody
            for hand in range(len(combos)):
                if in_range[player, hand] and levels[hand] >= 0:
                    ends[levels[hand] + 1] += 1
            for level in range(deal.levels):
                ends[level + 1] += ends[level]
            for hand in range(len(combos)):  # Filling a level moves its mark from its start to its end.
                if in_range[player, hand] and levels[hand] >= 0:
                    place = place_of[combos[hand]] = ends[levels[hand]]
                    ends[levels[hand]] += 1
                    hands.combo[number, player, place] = combos[hand]
                    hands.cards[number, player, place, 0] = cards[hand, 0]
                    hands.cards[number, player, place, 1] = cards[hand, 1]
        for player in range(2):
            for place in range(hands.level_end[number, player, deal.levels]):
                combo = first = hands.combo[number, player, place]
                for index in range(len(relabelled) if deal.symmetries > 1 else 0):
                    if deal.symmetries >> index & 1:
                        first = min(first, relabelled[index, combo])
                twin = hands.twin[number, player, place] = places[deal.street, player, first]
                hands.twins[number, player, twin] += 1
                hands.same[number, player, place] = places[deal.street, 1 - player, combo]
                if number:
                    above = places[deal.street - 1, player, combo]
                    hands.above[number, player, place] = hands.twin[deal.parent, player, above]
