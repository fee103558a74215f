"""The 1,755 flops that differ by more than their suits' names, and small samples that stand for them."""

import functools
import itertools
from collections import Counter
from collections.abc import Sequence

import numpy as np

from overfold.cards.deck import RELABELLED_CARDS, Board
from overfold.game.textures import straights

ALL_FLOPS = 22_100


def canonical(flop: Board) -> Board:
    """The one spelling, highest card first, of all the flops that relabelling suits makes of this one."""
    return max(tuple(sorted(cards, reverse=True)) for cards in RELABELLED_CARDS[:, flop].tolist())


@functools.cache
def distinct_flops() -> dict[Board, int]:
    """How many of the 22,100 each stands for."""
    return dict(sorted(Counter(map(canonical, itertools.combinations(range(52), 3))).items(), reverse=True))


def sample(count: int, include: Sequence[Board] = ()) -> dict[Board, int]:
    """``count`` flops, each weighted by all the flops that are more like it than like the others.

    This is k-medoids, in whole numbers so that every machine picks the same flops.
    """
    flops = list(distinct_flops())
    weights = np.array(list(distinct_flops().values()))
    traits = np.array([_traits(flop) for flop in flops])
    distance = sum((trait[:, None] - trait) ** 2 for trait in traits.T) + np.zeros((len(flops), 1), int)
    distance += 1 - np.eye(len(flops), dtype=int)  # A flop is nearer to itself than to its look-alikes.

    chosen = [flops.index(canonical(flop)) for flop in include]
    nearest = distance[chosen].min(axis=0, initial=distance.max())
    while len(chosen) < count:
        chosen.append(int((np.minimum(distance, nearest) @ weights).argmin()))
        nearest = np.minimum(nearest, distance[chosen[-1]])
    for _ in range(20):
        cluster = distance[chosen].argmin(axis=0)
        for place in range(len(include), count):
            within = np.flatnonzero(cluster == place)
            chosen[place] = int(within[(distance[np.ix_(within, within)] @ weights[within]).argmin()])

    totals = np.bincount(distance[chosen].argmin(axis=0), weights, count)
    spellings = [*include, *(flops[index] for index in chosen[len(include) :])]
    return dict(sorted(zip(spellings, map(int, totals), strict=True), reverse=True))


def _traits(flop: Board) -> list[int]:
    """What decides how a flop plays, each scaled by how much it does."""
    high, middle, low = (card // 4 for card in flop)
    suits = len({card % 4 for card in flop})
    paired = high == middle or middle == low
    return [
        3 * high,
        2 * middle,
        low,
        6 * (high == 12),
        14 * paired,
        9 * (suits == 2),
        24 * (suits == 1),
        5 * min(straights(flop), 2),
    ]
