"""The bets and raises that a tree offers."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from overfold.errors import InputError, check_amount, quoted
from overfold.game.table import TableState
from overfold.game.terms import RIVER
from overfold.text.lists import split_list
from overfold.text.typed import read_pot_share, read_size

MOST_SIZES = 8

_GEOMETRIC = re.compile("([1-9]?)e")


@dataclass(frozen=True)
class BetSize:
    """What ``value`` means goes by ``kind``:

    ``pot``: a share of the pot after calling, on top of the bet faced.
    ``times``: a multiple of the bet faced, or else of the pot.
    ``call``: the raiser puts in this many times what a call would cost.
    ``chips``: the wager itself.
    ``geometric``: the share of the pot that is all-in after this many called bets; 0 for one on each street left.
    ``allin``: unless it is 0, all-in is offered only where it is less than this share of the pot.
    """

    kind: Literal["pot", "times", "call", "chips", "geometric", "allin"]
    value: float = 0.0

    def total(self, table: TableState) -> float:
        """The wager that this size comes to for the player to act, before any rounding or limit."""
        pot, faced = table.pot_after_calling, table.faced
        match self.kind:
            case "pot":
                return faced + self.value * pot
            case "times":
                return self.value * (faced or pot)
            case "call":
                wager = table.wagers[table.waiting[0]]
                return wager + self.value * (faced - wager)
            case "chips":
                return self.value
            case "geometric" if (bets := self.value or RIVER - table.street + 1) > 1:
                growth = math.pow(1 + 2 * (table.max_raise_to - faced) / pot, 1 / bets)
                return faced + pot * (growth - 1) / 2
        return math.inf

    def is_offered(self, table: TableState) -> bool:
        if self.kind != "allin" or not self.value:
            return True
        return table.max_raise_to - table.faced < self.value * table.pot_after_calling

    @property
    def version(self) -> int:
        """Of the first spot files that can hold it."""
        return 3 if self.kind in ("call", "geometric") or (self.kind == "allin" and self.value) else 1

    def __str__(self) -> str:
        number, percentage = f"{self.value:.12g}", f"{100 * self.value:.12g}%"
        return {
            "pot": percentage,
            "times": f"{number}x",
            "call": f"{number}x call",
            "chips": f"{number} chips",
            "geometric": f"{number}e" if self.value else "e",
            "allin": f"allin<{percentage}" if self.value else "allin",
        }[self.kind]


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
        text = _plain(given)
        items = [] if text in ("", "none", "-") else split_list(field, text, thousands=False)
    else:
        items = [str(item) for item in given] if isinstance(given, list | tuple) else [str(given)]
    if len(items) > MOST_SIZES:
        raise InputError(field, f"has {len(items)} sizes; the limit is {MOST_SIZES}")
    return tuple(dict.fromkeys(_read_one(field, item, raising=raising) for item in items))


def _plain(text: str) -> str:
    return re.sub(" ?< ?", "<", re.sub("all[ _-]in", "allin", text.lower())).strip()


def _read_one(field: str, text: str, *, raising: bool) -> BetSize:
    plain = _plain(text)
    if plain == "allin":
        return BetSize("allin")
    if plain.startswith("allin<"):
        limit = float(f"{read_pot_share(field, plain.removeprefix('allin<')):.12g}")
        check_amount(field, limit)
        return BetSize("allin", limit)
    if found := _GEOMETRIC.fullmatch(plain):
        return BetSize("geometric", int(found[1] or 0))
    if plain.endswith("x call"):
        if not raising:
            raise InputError(field, f"{quoted(text)} is a raise: a bet has nothing to call")
        return BetSize("call", _read_one(field, plain.removesuffix(" call"), raising=True).value)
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
