"""Starting hands as a player keeps them in mind: by a boundary, or by class."""

from collections.abc import Collection, Mapping
from itertools import accumulate

import numpy as np

from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.range_writer import write_range

_RANKS = "AKQJT98765432"
_HIGH_CARDS = {"A": "aces", "K": "kings", "Q": "queens"}
_MOST_UNSEEN = 0.1
_WHEEL_ACES = ["A5s", "A4s", "A3s", "A2s"]  # They play better than the suited aces just above them.
LADDERS = [
    [rank * 2 for rank in _RANKS],
    _WHEEL_ACES,
    *(
        [cell for low in _RANKS[place + 1 :] if (cell := high + low + suits) not in _WHEEL_ACES]
        for suits in "so"
        for place, high in enumerate(_RANKS[:-1])
    ),
]
"""Cells that differ only in strength, the strongest first."""


def above_boundary(votes: Mapping[str, float]) -> set[str]:
    """The top of each ladder that has the most votes. A cell without one was not dealt, and goes by its neighbours.

    >>> in_range_text(above_boundary({"99": 2, "88": -1, "77": 3, "66": -2, "AQo": 1, "AJo": -1}))
    '77+, AQs+, AQo+'
    """
    chosen = set[str]()
    for ladder in LADDERS:
        totals = list(accumulate((votes.get(cell, 0.0) for cell in ladder), initial=0.0))
        chosen.update(ladder[: totals.index(max(totals))])
    refused = votes.keys() - chosen
    return chosen | {
        cell
        for cell in CELL_NAMES
        if cell not in votes
        and any(_is_as_strong(cell, other) and _is_as_connected(cell, other) for other in chosen)
        and not any(_is_as_strong(other, cell) for other in refused)
    }


def covers_the_deck(times_dealt: Collection[float]) -> bool:
    """Whether the next hand will very likely be in a cell that was dealt, so that all the rest can be ruled out.

    The chance of a new cell is about the share of the hands whose cell came just once.

    >>> covers_the_deck([1, 1, 2, 3]), covers_the_deck([1, 8, 12])
    (False, True)
    """
    return sum(times == 1 for times in times_dealt) <= _MOST_UNSEEN * sum(times_dealt)


def in_range_text(cells: Collection[str]) -> str:
    return write_range(np.isin(CELL_NAMES, list(cells))[CELL_OF].astype(float)).replace(",", ", ")


def class_of(cell: str) -> str:
    """
    >>> [class_of(cell) for cell in ("TT", "AKo", "A9o", "KTs", "76s", "J4s")]
    ['big pairs', 'ace-king', 'offsuit aces', 'suited broadways', 'suited connectors', 'weak suited hands']
    """
    high, low = map(_RANKS.index, cell[:2])
    is_broadway = low <= _RANKS.index("T")
    if high == low:
        return "big pairs" if is_broadway else "pairs below tens"
    if cell.startswith("AK"):
        return "ace-king"
    suits = "suited" if cell.endswith("s") else "offsuit"
    if is_broadway:
        return f"{suits} broadways"
    if cell[0] in _HIGH_CARDS:
        return f"{suits} {_HIGH_CARDS[cell[0]]}"
    return f"{suits} connectors" if low - high <= 2 else f"weak {suits} hands"


def _is_as_connected(cell: str, other: str) -> bool:
    """Two broadways always are."""
    (high, low), (other_high, other_low) = (map(_RANKS.index, each[:2]) for each in (cell, other))
    return low - high <= other_low - other_high or low <= _RANKS.index("T")


def _is_as_strong(cell: str, other: str) -> bool:
    """By both ranks, and by its suits. A pair is as strong as any hand without a higher card."""
    if any(_RANKS.index(own) > _RANKS.index(theirs) for own, theirs in zip(cell[:2], other[:2], strict=True)):
        return False
    return cell[2:] in ("", other[2:]) or (cell[2:], other[2:]) == ("s", "o")
