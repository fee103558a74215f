"""Hand strength. A set of cards is a 64-bit mask with 16 bits a suit, and a stronger hand scores higher."""

import numpy as np

from overfold.cards.deck import Board
from overfold.kernels.arrays import Integers
from overfold.kernels.jit import inlined, kernel, shared

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
CATEGORY_SHIFT = 26
"""A score is the category, then 13 bits for the ranks that make it, then 13 for the kickers."""

# Tables over every set of ranks.
_RANKS = np.arange(1 << 13)
_COUNT = sum((_RANKS >> rank) & 1 for rank in range(13)) + np.zeros(1 << 13, np.int64)
_HIGHEST = np.array([0] + [1 << (ranks.bit_length() - 1) for ranks in range(1, 1 << 13)], np.int16)
STRAIGHT_TOP = np.zeros(1 << 13, np.int8)
"""The top rank of the best straight in a set of ranks, or 0."""
STRAIGHT_TOP[_RANKS & 0x100F == 0x100F] = 3
for _top in range(4, 13):
    STRAIGHT_TOP[(_RANKS >> (_top - 4)) & 31 == 31] = _top

KINDS = 13 * 13 * 4
"""On one board a hand's strength depends only on its two ranks and on which of them are in the flush suit."""


@shared
def card_bit(card: int) -> int:
    """The mask of one card."""
    return 1 << (16 * (card & 3) + (card >> 2))


CARD_BITS: list[int] = [card_bit(card) for card in range(52)]


def mask_of(cards: Board) -> int:
    return sum(CARD_BITS[card] for card in cards)


@inlined
def _keep(ranks: int, count: int) -> int:
    """The highest ``count`` of a set of ranks, which has a bit for each."""
    for _ in range(_COUNT[ranks] - count):
        ranks &= ranks - 1
    return ranks


@inlined
def _score(category: int, made: int, kickers: int) -> int:
    """Pack a category, the ranks that make it and the kickers into one number."""
    # Uncompiled, the tables' narrow integers would overflow.
    return category << CATEGORY_SHIFT | np.int64(made) << 13 | np.int64(kickers)  # type: ignore[return-value]


@kernel
def score(cards: int) -> int:
    """The score of the best five in a mask of up to seven cards."""
    c, d, h, s = cards & 0x1FFF, cards >> 16 & 0x1FFF, cards >> 32 & 0x1FFF, cards >> 48
    for suit in (c, d, h, s):
        if _COUNT[suit] >= 5:  # Seven cards leave no room for a full house or quads beside a flush.
            if STRAIGHT_TOP[suit]:
                return _score(STRAIGHT_FLUSH, 0, STRAIGHT_TOP[suit])
            return _score(FLUSH, 0, _keep(suit, 5))
    ranks, four = c | d | h | s, c & d & h & s
    three = (c & d & (h | s)) | (h & s & (c | d))
    two = (c & d) | (h & s) | ((c | d) & (h | s))
    if four:
        return _score(QUADS, four, _HIGHEST[ranks ^ four])
    if three and _COUNT[two] > 1:
        return _score(FULL_HOUSE, _HIGHEST[three], _HIGHEST[two ^ _HIGHEST[three]])
    if STRAIGHT_TOP[ranks]:
        return _score(STRAIGHT, 0, STRAIGHT_TOP[ranks])
    if three:
        return _score(TRIPS, three, _keep(ranks ^ three, 2))
    if _COUNT[two] > 1:
        pairs = _keep(two, 2)
        return _score(TWO_PAIR, pairs, _HIGHEST[ranks ^ pairs])
    if two:
        return _score(PAIR, two, _keep(ranks ^ two, 3))
    return _score(HIGH_CARD, 0, _keep(ranks, 5))


@kernel
def rank_hands(board: int, hands: Integers, levels: Integers) -> int:
    """Give each two-card hand its level on the board, from 0 for the weakest, and return how many there are.

    ``board`` is a mask, ``hands`` (n, 2) has the cards, and ``levels`` (n) is filled. Hands that tie share a level, and
    a hand that the board blocks gets -1.
    """
    flush_suit = -1
    for suit in range(4):
        if _COUNT[board >> 16 * suit & 0x1FFF] >= 3:
            flush_suit = suit
    level_of = np.full(KINDS, -1, np.int16)
    ordered = np.empty(KINDS, np.int64)  # The score, then the kind in the low bits.
    count = 0
    for hand in range(len(hands)):
        # The mask tells the compiler that none is negative.
        high = hands[hand, 0] & 63
        low = hands[hand, 1] & 63
        cards = card_bit(high) | card_bit(low)
        if cards & board:
            levels[hand] = -1
            continue
        kind = ((high >> 2) * 13 + (low >> 2)) * 4 + 2 * (high & 3 == flush_suit) + (low & 3 == flush_suit)
        levels[hand] = kind
        if level_of[kind] < 0:
            level_of[kind] = 0
            _insert(ordered, count, score(board | cards) << 10 | kind)
            count += 1
    level = -1
    for place in range(count - 1, -1, -1):
        level += place == count - 1 or ordered[place] >> 10 != ordered[place + 1] >> 10
        level_of[ordered[place] & 1023] = level
    for hand in range(len(hands)):
        if levels[hand] >= 0:
            levels[hand] = level_of[levels[hand]]
    return level + 1


@inlined
def _insert(descending: Integers, count: int, value: int) -> None:
    """Insert a value among the first ``count``, searching from the end: hands come high cards first."""
    while count and descending[count - 1] < value:
        descending[count] = descending[count - 1]
        count -= 1
    descending[count] = value
