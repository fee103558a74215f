"""Range text in the dialects that poker tools export and players type. docs/ranges.md lists them."""

import re
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from overfold.cards.deck import COMBO_OF, COMBOS, RANKS, SUITS, plain
from overfold.cards.grid import CELL_COMBOS
from overfold.cards.preflop import top_hands
from overfold.cards.presets import find_preset, similar_preset
from overfold.cards.range_files import as_range_text
from overfold.errors import InputError, quoted
from overfold.kernels.arrays import Floats, Integers

LONGEST_RANGE = 60_000

# Every open-ended repeat is possessive: it never gives back what it took, so a long run is scanned only once.
_NUMBER = r"(?:\d++(?:\.\d*+)?|\.\d++)(?:e-?\d{1,3})?"
_TOKEN = re.compile(
    rf"""
      \[(?P<close>/)?\s*+(?P<tag>{_NUMBER})%?\s*+\]
    | (?P<group>{_NUMBER}%?)\(
    | (?P<end>\))
    | (?P<hands>top\s*+{_NUMBER}\s*+%|[^\s,;:@\[\])]++(?:[ \t]*+-[ \t]*+[^\s,;:@\[\])]++)?(?:[ \t]\+)?)
      (?:\s*+(?P<mark>[:@])\s*+(?P<weight>[^\s,;\[)]*+(?:[ ]%)?))?
    | [^\s,;]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LABEL = re.compile(rf"\s*+({_NUMBER}%)\s*+[,;][,;\s]*+(?=[^,;\s])")
_IGNORED = re.compile(r"[\"“”]|^[ \t]*+#.*+", re.MULTILINE)
_TOP = re.compile(rf"(?:top)?({_NUMBER})%")
_WEIGHT = re.compile(_NUMBER, re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[:@]\s*+0,\d++(?![\w:@+-])")
_SHAPE = re.compile(r"([2-9tjqka])([cdhs])([2-9tjqka])([cdhs])|([2-9tjqka])([2-9tjqkax])([so]?)")
_ROUNDING = 1.05
_ACE = len(RANKS) - 1


class _TokenError(Exception):
    """What is wrong with one token; the reader adds which token it was."""


class _Shape(NamedTuple):
    """``AKs`` or ``AhKh``: two ranks, and "", "s", "o" or the two suits. ``Ax`` has a low rank of -1."""

    high: int
    low: int
    suits: str


def read_range(text: str) -> tuple[Floats, list[str]]:
    """The weight of each combo, and notes on whatever could have been read another way."""
    if len(text) > LONGEST_RANGE:
        raise InputError("range", f"is longer than the limit of {LONGEST_RANGE:,} characters")
    text = _IGNORED.sub(lambda found: " " * len(found[0]), as_range_text(plain(text)))
    text = find_preset(text) or text
    if comma := _DECIMAL_COMMA.search(text):
        raise _error(comma, "has a decimal comma; write 0.5, or a space after a comma between hands")
    reader = _Reader(text)
    label = _LABEL.match(text)
    if label:
        reader.notes.append(
            f"Took the leading {label[1]} as a label. To add those hands, write top {label[1]}."
        )
    for token in _TOKEN.finditer(text, label.end() if label else 0):
        try:
            reader.take(token)
        except _TokenError as problem:
            raise _error(token, str(problem)) from None
    return reader.finish()


def _error(token: re.Match[str], problem: str) -> InputError:
    return InputError("range", f"{quoted(token[0])} (at character {token.start() + 1}) {problem}")


class _Reader:
    def __init__(self, text: str) -> None:
        self.whole = text.strip(" ,;\n")
        self.known: dict[str, Integers] = {}
        self.weights = np.full(len(COMBOS), np.nan)
        self.notes: list[str] = []
        self.overriding: list[str] = []
        self.opener: re.Match[str] | None = None
        self.weight = 1.0

    def take(self, token: re.Match[str]) -> None:
        if token["hands"]:
            self._add(token)
        elif token["close"] or token["end"]:
            self._close(token)
        elif token["tag"] or token["group"]:
            if self.opener:
                raise _TokenError(f"opens inside {self.opener[0]}, which is not closed")
            self.opener = token
            self.weight = _weight(token["group"] or token["tag"] + "%")
        else:
            raise _TokenError("belongs to no hand")

    def finish(self) -> tuple[Floats, list[str]]:
        if self.opener:
            raise _error(self.opener, "is never closed")
        if self.overriding:
            names = ", ".join(self.overriding[:3]) + (" and more" if len(self.overriding) > 3 else "")
            self.notes.append(f"A later weight overrides an earlier one: {names}.")
        return np.nan_to_num(self.weights), list(dict.fromkeys(self.notes))

    def _close(self, token: re.Match[str]) -> None:
        if not self.opener:
            raise _TokenError("closes nothing")
        if float(token["tag"] or -1) != float(self.opener["tag"] or -1):
            raise _TokenError(f"does not match {self.opener[0]}")
        self.opener, self.weight = None, 1.0

    def _add(self, token: re.Match[str]) -> None:
        hands = "".join(token["hands"].split())
        if hands not in self.known:
            self.known[hands] = np.array(self._combos(hands, alone=token[0] == self.whole), dtype=int)
        combos = self.known[hands]
        weight = self.weight
        if token["mark"]:
            if self.opener:
                raise _TokenError(f"has its own weight inside {self.opener[0]}")
            typed = token["weight"].replace(" ", "")
            if token["mark"] == ":" and _WEIGHT.fullmatch(typed) and 1 < float(typed) <= _ROUNDING:
                self.notes.append(f"Weights up to {_ROUNDING} are taken for rounding, and cut to 1.")
            else:
                weight = _weight(typed.removesuffix("%") + "%" if token["mark"] == "@" else typed)
        if (np.abs(self.weights[combos] - weight) > 0).any():
            self.overriding.append(token[0])
        if 0 < weight < 0.01 and (token["mark"] == "@" or (self.opener and self.opener["tag"])):
            self.notes.append(
                "A weight after @ or in brackets is a percentage, so 0.5 there is half of one percent."
            )
        self.weights[combos] = weight

    def _combos(self, typed: str, *, alone: bool) -> list[int]:
        text = typed.lower()
        if text in ("random", "any", "all"):
            return list(range(len(COMBOS)))
        if top := _TOP.fullmatch(text):
            if not text.startswith("top") and not alone:
                raise _TokenError(
                    f"is ambiguous: write top {top[1]}% for the best hands, or AA:{top[1]}% for a weight"
                )
            if not 0 < float(top[1]) <= 100:
                raise _TokenError("must be above 0% and at most 100%")
            self.notes.append(f"Top {top[1]}% ranks hands by equity against a random hand.")
            return np.flatnonzero(top_hands(float(top[1]) / 100)).tolist()
        if "-" in text:
            first, _, last = text.partition("-")
            if not first or not last:
                raise _TokenError("needs a hand at each end of the dash")
            shapes = _run(_shape(first), _shape(last))
        elif text.endswith("+"):
            shapes = _and_better(shape := _shape(text[:-1]))
            if shape.high - shape.low == 1 and shape.low >= 0 and len(shapes) > 1:
                top_end = f"AK{shape.suits}" if len(shape.suits) == 1 else "AK"
                self.notes.append(
                    f"Read {typed} as the connectors up to {top_end}; some tools read it as {typed[:-1]} alone."
                )
        else:
            shapes = [_shape(text)]
        return [combo for shape in shapes for combo in _combos_of(shape)]


def _weight(text: str) -> float:
    number = text.removesuffix("%")
    if not _WEIGHT.fullmatch(number):
        raise _TokenError("needs a weight from 0 to 1, or a percentage")
    value = float(number)
    if text.endswith("%"):
        if value > 100:
            raise _TokenError("has a weight above 100%")
        return float(Decimal(number) / 100)  # So that 33.3% is 0.333, with no binary dust.
    if value > 1:
        advice = f"; write {value:g}% or {value / 100:g}" if value <= 100 else ""
        raise _TokenError(f"has a weight above 1{advice}")
    return value


def _shape(text: str) -> _Shape:
    found = _SHAPE.fullmatch(text.replace("10", "t"))
    if not found:
        preset = similar_preset(text)
        advice = f"; did you mean {preset}?" if preset else ""
        raise _TokenError(f"is not a hand such as QQ, AKs, AJo+ or AhKh{advice}")
    first, second = (RANKS.lower().find(rank) for rank in (found[1] or found[5], found[3] or found[6]))
    if not found[1]:
        if first == second and found[7]:
            raise _TokenError("is a pair, which cannot be suited or offsuit")
        return _Shape(max(first, second), min(first, second), found[7])
    (high, high_suit), (low, low_suit) = sorted([(first, found[2]), (second, found[4])], reverse=True)
    if (high, high_suit) == (low, low_suit):
        raise _TokenError("has the same card twice")
    return _Shape(high, low, high_suit + low_suit)


def _and_better(shape: _Shape) -> list[_Shape]:
    if shape.low < 0:
        return [shape._replace(high=high) for high in range(shape.high, _ACE + 1)]
    gap = shape.high - shape.low
    best = shape._replace(high=_ACE, low=_ACE - gap) if gap <= 1 else shape._replace(low=shape.high - 1)
    return _run(shape, best)


def _run(first: _Shape, last: _Shape) -> list[_Shape]:
    first, last = sorted([first, last])
    if (first.high == first.low) != (last.high == last.low):
        raise _TokenError("joins a pair to a hand that is not one")
    if first.suits != last.suits:
        raise _TokenError("has ends that differ in their suits")
    if first.low < 0 or last.low < 0:
        raise _TokenError("needs two ranks at each end")
    if first.high == last.high:
        return [first._replace(low=low) for low in range(first.low, last.low + 1)]
    if first.high - first.low != last.high - last.low:
        raise _TokenError("has ends that share neither their top card nor their gap")
    steps = range(last.high - first.high + 1)
    return [first._replace(high=first.high + up, low=first.low + up) for up in steps]


def _combos_of(shape: _Shape) -> list[int]:
    high, low, suits = shape
    if low < 0:
        return [combo for kicker in range(high) for combo in _combos_of(shape._replace(low=kicker))]
    if len(suits) == 2:
        return [COMBO_OF[4 * high + SUITS.index(suits[0]), 4 * low + SUITS.index(suits[1])]]
    endings = [""] if high == low else suits or "so"
    return [int(combo) for ending in endings for combo in CELL_COMBOS[RANKS[high] + RANKS[low] + ending]]
