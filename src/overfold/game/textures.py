"""Kinds of flop, on the standard library alone. A card is four times its rank, from 0 for a two, plus its suit."""

import functools
from collections.abc import Sequence

TEXTURES = ("rainbow", "two-tone", "connected", "paired", "monotone")


def texture(flop: Sequence[int]) -> str:
    """The first of monotone, paired, connected (a straight is possible), two-tone and rainbow that fits."""
    suits = len({card % 4 for card in flop})
    if suits == 1:
        return "monotone"
    if len({card // 4 for card in flop}) < 3:
        return "paired"
    return "connected" if straights(flop) else "two-tone" if suits == 2 else "rainbow"


def straights(flop: Sequence[int]) -> int:
    """The straights that two hole cards could complete."""
    ranks = {card // 4 for card in flop}
    windows = ({rank % 13 for rank in range(low, low + 5)} for low in range(-1, 9))
    return sum(ranks <= window for window in windows) if len(ranks) == 3 else 0


@functools.cache
def texture_named(flop: str) -> str:
    """
    >>> texture_named("Ks9h5h")
    'two-tone'
    """
    return texture([4 * "23456789TJQKA".index(flop[at]) + "cdhs".index(flop[at + 1]) for at in (0, 2, 4)])
