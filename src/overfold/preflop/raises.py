"""The sizes of raises before the flop, as a table file gives them."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from overfold.errors import InputError, check_amount, quoted
from overfold.system.documents import check_keys
from overfold.text.lists import split_list
from overfold.text.typed import read_size

LEVELS = ("open", "3bet", "4bet")
"""By the number of raises before it."""
ALL_IN = re.compile(r"all[ -]?in|jam|shove|push")
_MOST_SIZES = 6


class GivenRaise(NamedTuple):
    kind: Literal["total", "times", "allin"]
    """A total in big blinds, or a multiple of the bet that is faced."""
    value: float = 0.0

    def __str__(self) -> str:
        return {"total": f"{self.value:g}", "times": f"{self.value:g}x", "allin": "allin"}[self.kind]


def read_raises(sizes: Mapping[str, Any]) -> dict[str, list[GivenRaise]]:
    """By level.

    >>> [str(size) for size in read_raises({"3bet": "3x, 12bb, all-in"})["3bet"]]
    ['3x', '12', 'allin']
    """
    found = {}
    for level, given in check_keys("sizes", sizes, LEVELS).items():
        field = f"sizes.{level}"
        items = given if isinstance(given, list | tuple) else _split(field, str(given))
        if not 1 <= len(items) <= _MOST_SIZES:
            raise InputError(field, f"needs from 1 to {_MOST_SIZES} sizes, such as 2.5, 3x or allin")
        found[level] = [_read_raise(field, str(item)) for item in items]
    return {level: found[level] for level in LEVELS if level in found}


def _split(field: str, text: str) -> list[str]:
    return split_list(field, ALL_IN.sub("allin", text.lower()), thousands=False)


def _read_raise(field: str, text: str) -> GivenRaise:
    if ALL_IN.fullmatch(text.strip().lower()):
        return GivenRaise("allin")
    size = read_size(field, text)
    check_amount(field, size.value)
    if size.kind == "pot" or size.unit not in ("", "bb"):
        raise InputError(
            field, f"needs big blinds such as 2.5, a multiple such as 3x, or allin, not {quoted(text)}"
        )
    if size.value < 2:
        raise InputError(field, f"{quoted(text)} is less than the smallest raise")
    return GivenRaise("times" if size.kind == "times" else "total", size.value)
