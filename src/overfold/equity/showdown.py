"""Exact equity of each combo against a weighted range, with card removal."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from overfold.cards.deck import COMBOS, Board, held, opposing, unblocked
from overfold.cards.preflop import matchups
from overfold.cards.strength import CARD_BITS, KINDS, mask_of, rank_hands
from overfold.kernels.arrays import Flags, Floats, Integers, divide
from overfold.kernels.jit import inlined, kernel

_ANY_CARD = 52


def equities(board: Board, wanted: Flags, against: Floats, *, run_out: bool = True) -> Floats:
    """The equity of each wanted combo over every run-out, or with ``run_out`` off, as the board stands.

    It is 0 for a combo that was not wanted, or that leaves the other range no hand.
    """
    return equities_of_each(board, [(wanted, against)], run_out=run_out).ravel()


def equities_of_each(board: Board, sides: Sequence[tuple[Flags, Floats]], *, run_out: bool = True) -> Floats:
    """``equities`` for several pairs of wanted combos and a range, ranking each run-out only once."""
    wanted, against = (np.array(part) * unblocked(board) for part in zip(*sides, strict=True))
    dealt = np.array([opposing(weights) for weights in against])
    if board:
        to_come = 5 - len(board) if run_out else 0
        deck = [CARD_BITS[card] for card in range(52) if card not in board]
        boards = mask_of(board) + np.array([sum(cards) for cards in itertools.combinations(deck, to_come)])
        combos = held((against + wanted).sum(axis=0))
        won = np.zeros(against.shape)
        hands = COMBOS[combos].astype(np.uint8)
        won[:, combos] = _pots_won(boards, hands, against.take(combos, axis=1), wanted.take(combos, axis=1))
        won /= math.comb(len(deck) - 4, to_come)
    else:
        won = against @ matchups().T
    return np.where(wanted, divide(won, dealt).clip(0, 1), 0.0)


def range_mean(values: Floats, weights: Floats, against: Floats) -> float:
    """A range's average of something known for each combo, weighted by how often each combo is dealt."""
    dealt = weights * opposing(against)
    return float(values @ dealt / dealt.sum())


@kernel
def _pots_won(boards: Integers, hands: Integers, weights: Floats, wanted: Flags) -> Floats:
    """By side and hand: the weight that it beats plus half of what it ties, summed over the ``boards``, as masks.

    ``hands`` (n, 2) has the cards. ``weights`` (sides, n) is the range that each side faces, and ``wanted`` (sides, n)
    the hands to work out. Sums by card take blocked hands off, so no pairs are compared (Johanson et al., 2011).
    """
    won = np.zeros(weights.shape)
    levels = np.empty(len(hands), np.int16)
    tally = np.empty((KINDS, _ANY_CARD + 1))
    running = np.empty(_ANY_CARD + 1)
    opponents = [np.flatnonzero(side).astype(np.uint16) for side in weights]
    players = [np.flatnonzero(side).astype(np.uint16) for side in wanted]
    for board in boards:
        count = rank_hands(board, hands, levels)
        for side in range(len(weights)):
            _tally(tally[:count], running, hands, levels, weights[side], opponents[side])
            for hand in players[side]:
                if levels[hand] >= 0:
                    row = np.uint16(levels[hand])
                    beaten = tally[row, _ANY_CARD] - tally[row, hands[hand, 0]] - tally[row, hands[hand, 1]]
                    # Its own combo, a tie, was taken off for each of its two cards, so it goes back once.
                    won[side, hand] += beaten + weights[side, hand] / 2
    return won


@inlined
def _tally(
    tally: Floats, running: Floats, hands: Integers, levels: Integers, weights: Floats, who: Integers
) -> None:
    """Fill ``tally`` (levels, 53): the weight below a level that holds a card, plus half of such weight at it.

    The last column is for any card. ``who`` lists the hands that have weight, and ``running`` (53) is scratch space.
    """
    for level in range(len(tally)):
        for card in range(_ANY_CARD + 1):
            tally[level, card] = 0
    for hand in who:
        if levels[hand] >= 0:
            row = np.uint16(levels[hand])
            tally[row, hands[hand, 0]] += weights[hand]
            tally[row, hands[hand, 1]] += weights[hand]
            tally[row, _ANY_CARD] += weights[hand]
    for card in range(_ANY_CARD + 1):
        running[card] = 0
    for level in range(len(tally)):
        for card in range(_ANY_CARD + 1):
            here = tally[level, card]
            tally[level, card] = running[card] + here / 2
            running[card] += here
