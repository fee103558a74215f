"""One hand against two ranges on a river, with exact card removal.

A hand *meets* each pair of the others' hands that shares no card with it or within itself. Running sums by card and by
combo give the weight of those pairs in one pass over the cards, and not over the pairs.
"""

import math
from typing import NamedTuple

import numpy as np

from overfold.cards.deck import COMBOS, Board, held, unblocked
from overfold.cards.strength import mask_of, rank_hands
from overfold.kernels.arrays import Flags, Floats, Integers
from overfold.kernels.jit import helper, inlined, kernel, summing

_CARDS = 52
_ALL, _BOTH = _CARDS, _CARDS + 1
SUMS = (2, _BOTH + 1, _CARDS)
"""The shape of the running sums. For each of the two ranges, ``[card, card]`` is a combo's weight, ``[_ALL, card]``
the weight that holds a card, and ``[_BOTH, 0]`` the total. ``[0, _BOTH, 1]`` is the two ranges' dot product."""
# A split is worth the chance of winning a lottery among the tied. Against a ticket t, that share of the tied hands is
# beaten. The weight beaten is quadratic in t, so these two tickets give its exact mean (Gauss's rule).
_TICKET = 0.5 - math.sqrt(1 / 12)
_DUST = 1e-12
_Ranges = tuple[Floats, Floats]  # The two opponents' reach, each by place.


class Lineup(NamedTuple):
    """Some combos from the weakest up. A *place* is a number in that order."""

    combos: Integers  # (places)
    cards: Integers  # (places, 2)
    levels: Integers  # The first place of each strength, and then the end.


def line_up(board: Board, wanted: Flags) -> Lineup:
    combos = held(wanted * unblocked(board))
    levels = np.empty(len(combos), np.int16)
    count = rank_hands(mask_of(board), COMBOS[combos].astype(np.uint8), levels)
    combos = combos[np.argsort(levels, kind="stable")]
    return Lineup(combos, COMBOS[combos].astype(np.uint8), np.searchsorted(np.sort(levels), range(count + 1)))


def met_by_each(board: Board, reach: Floats) -> Floats:
    """By player and combo: the weight of the pairs that it meets."""
    return pots_of_each(board, reach, (0, 1, 2))


def pots_of_each(board: Board, reach: Floats, out: tuple[int, ...]) -> Floats:
    """The same, times its share of the pot against each. A player who is ``out`` holds cards, but beats nobody."""
    lineup, pots = line_up(board, np.ones(len(COMBOS), bool)), np.zeros(reach.shape)
    own, row = reach.take(lineup.combos, axis=1), np.empty(len(lineup.combos))
    for player in range(3):
        first, second = (player + 1) % 3, (player + 2) % 3
        _pots(lineup, (own[first], own[second]), (first not in out, second not in out), row)
        pots[player, lineup.combos] = row * (row > _DUST * own[first].sum() * own[second].sum())
    return pots


@kernel
def _pots(lineup: Lineup, ranges: _Ranges, live: tuple[bool, bool], out: Floats) -> None:
    """``sweep`` for every place, as Python can call it."""
    sweep(lineup, ranges, live, np.ones(len(out)), np.zeros(SUMS), out)


@helper
def sweep(
    lineup: Lineup, ranges: _Ranges, live: tuple[bool, bool], wanted: Floats, sums: Floats, out: Floats
) -> None:
    """Fill ``out`` (places) with the weight of the pairs that each hand meets, times its share of the pot against each.

    Only the opponents who are ``live`` can beat it, and only places that are not 0 in ``wanted`` are worked out.
    ``sums`` has the shape ``SUMS``, and is all zeros before and after.
    """
    cards, levels = lineup.cards, lineup.levels
    out[:] = 0
    if not (live[0] and live[1]):
        _add(sums, cards, 0, len(cards), ranges, (1.0 - live[0], 1.0 - live[1]))
    if live[0] or live[1]:
        for level in range(len(levels) - 1):
            start, end = levels[level], levels[level + 1]
            for step in range(3):
                part = 1 - 2 * _TICKET if step == 1 else _TICKET
                _add(sums, cards, start, end, ranges, (part * live[0], part * live[1]))
                if step < 2:
                    _count(sums, cards, start, end, wanted, 0.5, out)
    else:
        _count(sums, cards, 0, len(cards), wanted, 1.0, out)
    for side in range(2):
        for place in range(len(cards)):
            sums[side, cards[place, 0], cards[place, 1]] = sums[side, cards[place, 1], cards[place, 0]] = 0
        for card in range(_CARDS):
            sums[side, _ALL, card] = sums[side, _BOTH, card] = 0


@inlined
def _add(
    sums: Floats, cards: Integers, start: int, end: int, ranges: _Ranges, parts: tuple[float, float]
) -> None:
    """Add these ``parts`` of the two ranges' hands, at the places from ``start`` up to ``end``, to the sums."""
    totals, product = (0.0, 0.0), 0.0
    for place in range(start, end):
        high, low = cards[place, 0], cards[place, 1]
        more = (ranges[0][place] * parts[0], ranges[1][place] * parts[1])
        product -= sums[0, high, low] * sums[1, high, low]
        for side in range(2):
            if more[side]:
                sums[side, high, low] = sums[side, low, high] = sums[side, high, low] + more[side]
                sums[side, _ALL, high] += more[side]
                sums[side, _ALL, low] += more[side]
        product += sums[0, high, low] * sums[1, high, low]
        totals = totals[0] + more[0], totals[1] + more[1]
    sums[0, _BOTH, 0] += totals[0]
    sums[1, _BOTH, 0] += totals[1]
    sums[0, _BOTH, 1] += product


@summing
def _count(
    sums: Floats, cards: Integers, start: int, end: int, wanted: Floats, part: float, out: Floats
) -> None:
    """Add to ``out``, for the places from ``start`` up to ``end``, ``part`` of the summed pairs that the hand meets.

    By inclusion and exclusion: all pairs without its cards, less those that share a card, plus those that share both.
    """
    for place in range(start, end):
        if not wanted[place]:
            continue
        high, low = cards[place, 0], cards[place, 1]
        sharing = blocked = 0.0
        for card in range(_CARDS):
            first = sums[0, _ALL, card] - sums[0, high, card] - sums[0, low, card]
            second = sums[1, _ALL, card] - sums[1, high, card] - sums[1, low, card]
            sharing += first * second
            blocked += sums[0, high, card] * sums[1, high, card] + sums[0, low, card] * sums[1, low, card]
        own = sums[0, high, low], sums[1, high, low]
        highs = sums[0, _ALL, high] - own[0], sums[1, _ALL, high] - own[1]
        lows = sums[0, _ALL, low] - own[0], sums[1, _ALL, low] - own[1]
        sharing -= highs[0] * highs[1] + lows[0] * lows[1]  # The hand's own two cards do not count.
        first = sums[0, _BOTH, 0] - highs[0] - lows[0] - own[0]
        second = sums[1, _BOTH, 0] - highs[1] - lows[1] - own[1]
        out[place] += part * (first * second - sharing + sums[0, _BOTH, 1] - blocked + own[0] * own[1])
