"""Cards and two-card combos as numbers.

A card is ``4 * rank + suit``, from 0 for the 2c to 51 for the As. A combo is a row of ``COMBOS``, higher card
first. Whatever is known for each combo is an array in that order.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterable

import numpy as np

from overfold.errors import InputError, quoted
from overfold.kernels.arrays import Flags, Floats, Integers

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CARD_NAMES = [rank + suit for rank in RANKS for suit in SUITS]

COMBOS = np.array([(high, low) for high in range(51, 0, -1) for low in range(high - 1, -1, -1)])
COMBO_NAMES = [CARD_NAMES[high] + CARD_NAMES[low] for high, low in COMBOS.tolist()]
COMBO_NUMBERS = {name: combo for combo, name in enumerate(COMBO_NAMES)}
COMBO_OF = np.full((52, 52), -1)
"""The combo that two cards make, in either order."""
COMBO_OF[COMBOS[:, 0], COMBOS[:, 1]] = COMBO_OF[COMBOS[:, 1], COMBOS[:, 0]] = np.arange(len(COMBOS))

RELABELLED_CARDS = np.array(
    [[card - card % 4 + suits[card % 4] for card in range(52)] for suits in itertools.permutations(range(4))]
)
"""What each card becomes under each of the 24 ways to relabel the suits. The first changes nothing."""
RELABELLED_COMBOS = COMBO_OF[RELABELLED_CARDS[:, COMBOS[:, 0]], RELABELLED_CARDS[:, COMBOS[:, 1]]]

Board = tuple[int, ...]

_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤–—−‐", "ccddhhss----", "\ufe0e\ufe0f\ufeff\u200b")


def plain(text: str) -> str:
    """Text with letters for suit symbols, and ordinary dashes, commas and spaces."""
    # Letter by letter, because sorting a long run of accents takes quadratic time.
    return "".join(unicodedata.normalize("NFKC", letter) for letter in text).translate(_SYMBOLS)


def read_cards(field: str, text: str) -> Board:
    """Read distinct cards.

    >>> write_cards(read_cards("board", "Q♠ qh, 10d"))
    'QsQhTd'
    """
    if not isinstance(text, str) or len(text) > 100:
        raise InputError(field, "must be a few cards as text, such as QsQh3d")
    cards: list[int] = []
    for name in re.findall("..?", re.sub(r"[\s,;|/\[\]-]", "", plain(text)).replace("10", "T")):
        if name.capitalize() not in CARD_NAMES:
            raise InputError(field, f"{quoted(name)} is not a card; write a rank and a suit, as in QsQh3d")
        card = CARD_NAMES.index(name.capitalize())
        if card in cards:
            raise InputError(field, f"has the {CARD_NAMES[card]} twice")
        cards.append(card)
    return tuple(cards)


def read_board(text: str, *, preflop: bool = False) -> Board:
    """Read a flop, turn or river, or no cards at all where ``preflop`` allows."""
    board = read_cards("board", text)
    if not 3 <= len(board) <= 5 and (board or not preflop):
        raise InputError("board", f"needs 3, 4 or 5 cards, not {len(board)}")
    return board


def read_combo(field: str, text: str) -> int:
    cards = read_cards(field, text)
    if len(cards) != 2:
        raise InputError(field, f"needs two cards such as AhKh, not {quoted(text)}")
    return int(COMBO_OF[cards])


def write_cards(cards: Iterable[int]) -> str:
    return "".join(CARD_NAMES[card] for card in cards)


def unblocked(cards: Iterable[int]) -> Flags:
    """Which combos hold none of these cards."""
    free = np.ones(52, dtype=bool)
    free[list(cards)] = False
    return np.asarray(free[COMBOS].all(axis=1))


def opposing(weights: Floats) -> Floats:
    """For each combo, the weight in a range that shares no card with it."""
    high, low = COMBOS.T
    by_card = np.bincount(high, weights, 52) + np.bincount(low, weights, 52)
    total = weights.sum()
    rest: Floats = total - by_card[high] - by_card[low] + weights
    return np.where(rest > 1e-12 * total, rest, 0.0)


def held(weights: Floats) -> Integers:
    """The combos that have any weight."""
    return np.flatnonzero(weights > 0)
