"""The bets and raises that a tree offers."""

import re
from dataclasses import dataclass
from typing import Literal

from overfold.errors import InputError, check_amount, quoted
from overfold.text.lists import split_list
from overfold.text.typed import read_pot_share, read_size

MOST_SIZES = 8


@dataclass(frozen=True)
class BetSize:
    kind: Literal["pot", "times", "chips", "allin"]
    """A share of the pot after calling, a multiple of the bet faced (or else the pot), a wager, or everything."""
    value: float = 0.0

    def total(self, pot: float, faced: float) -> float:
        """The wager that this size comes to, where ``pot`` already holds the call."""
        if self.kind == "pot":
            return faced + self.value * pot
        return {"times": self.value * (faced or pot), "chips": self.value, "allin": float("inf")}[self.kind]

    def __str__(self) -> str:
        formats = {"pot": f"{100 * self.value:.12g}%", "times": f"{self.value:.12g}x", "allin": "allin"}
        return formats.get(self.kind) or f"{self.value:.12g} chips"


@dataclass(frozen=True)
class Choices:
    """One player's sizes on one street."""

    bets: tuple[BetSize, ...]
    raises: tuple[BetSize, ...]


def read_sizes(field: str, given: object, *, raising: bool) -> tuple[BetSize, ...]:
    """Read a list of sizes, or the same as one text. ``none`` is the empty list.

    >>> [str(size) for size in read_sizes("raise", "60%, 2.5x, 12bb, all-in", raising=True)]
    ['60%', '2.5x', '12 chips', 'allin']
    """
    if isinstance(given, str):
        text = re.sub("all[ _-]in", "allin", given.lower()).strip()
        items = [] if text in ("", "none", "-") else split_list(field, text, thousands=False)
    else:
        items = [str(item) for item in given] if isinstance(given, list | tuple) else [str(given)]
    if len(items) > MOST_SIZES:
        raise InputError(field, f"has {len(items)} sizes; the limit is {MOST_SIZES}")
    return tuple(dict.fromkeys(_read_one(field, item, raising=raising) for item in items))


def _read_one(field: str, text: str, *, raising: bool) -> BetSize:
    if re.fullmatch(r"\s*all[ _-]?in\s*", text, re.IGNORECASE):
        return BetSize("allin")
    typed = read_size(field, text)
    if typed.unit or "chip" in text.lower():
        size = BetSize("chips", typed.value)
    elif raising and typed.kind == "times":
        if typed.value <= 1:
            raise InputError(field, f"{quoted(text)} is not above the bet")
        size = BetSize("times", typed.value)
    elif raising and typed.kind == "chips" and 2 <= typed.value < 10:
        raise InputError(
            field, f"{quoted(text)} is ambiguous: write {typed.value:g}x or {100 * typed.value:g}%"
        )
    else:
        size = BetSize("pot", float(f"{read_pot_share(field, text):.12g}"))
    check_amount(field, size.value)
    return size
