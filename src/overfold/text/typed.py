"""Numbers as players type them: ``66``, ``2/3 pot``, ``$12.50``, ``1.5k``, ``0,5``.

Each reader takes the name of the field, so that its error can name it. Signs and limits are left to
whatever uses the value.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from overfold.errors import InputError, quoted
from overfold.text.lists import CURRENCY, split_list

LONGEST_NUMBER = 60

_UNIT_NAMES = {"usd": "$", "eur": "€", "gbp": "£", "bbs": "bb", "big blinds": "bb", "big blind": "bb"}
_AMOUNT = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<before>{CURRENCY})? ?(?P<number>.*?) ?(?P<scale>[km])? ?"
    rf"(?P<after>{CURRENCY}|bb|{'|'.join(_UNIT_NAMES)}|chips?)?"
)
_RELATIVE = re.compile(r"(?P<number>.*?) ?(?P<mark>%|x|\*)? ?(?:of )?(?:the )?(?P<pot>pot|p)?")
_FRACTION = re.compile(r"(?P<sign>-)?(?:(?P<whole>\d+) )?(?P<above>\d+) ?/ ?(?P<below>\d+)")
_WORDS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "full": 1.0, "double": 2.0, "twice": 2.0}
_SCALES = {None: 1.0, "k": 1e3, "m": 1e6}


@dataclass(frozen=True)
class Size:
    """A typed bet: so many chips, a share of the pot, or a multiple (``3x``) of what came before."""

    value: float
    kind: Literal["chips", "pot", "times"]
    unit: str = ""


def read_size(field: str, text: str) -> Size:
    """Read chips or a relative size.

    >>> read_size("bet", "$12.50")
    Size(value=12.5, kind='chips', unit='$')
    >>> read_size("bet", "3/4 pot")
    Size(value=0.75, kind='pot', unit='')
    """
    clean = _normalise(field, text)
    relative = _RELATIVE.fullmatch(clean)
    assert relative is not None  # Every part of the pattern is optional.
    number, mark, pot = relative["number"].rstrip("- "), relative["mark"], relative["pot"]
    if pot and not number and not mark:
        return Size(1.0, "pot")
    if mark or pot or "/" in number or number in _WORDS:
        value = _read_fraction(field, number, text)
        if mark == "%":
            return Size(value / 100, "pot")
        if pot and not mark and value > 5:
            raise InputError(field, f"{quoted(text)} is ambiguous: write {value:g}% or {value:g}x")
        return Size(value, "times" if mark and not pot else "pot")
    amount = _AMOUNT.fullmatch(clean)
    assert amount is not None
    value = _read_number(field, amount["sign"] + amount["number"], text, scaled=bool(amount["scale"]))
    units = {_UNIT_NAMES.get(unit, unit) for unit in (amount["before"], amount["after"]) if unit}
    units -= {"chip", "chips"}
    if len(units) > 1:
        raise InputError(field, f"{quoted(text)} has two units")
    return Size(value * _SCALES[amount["scale"]], "chips", units.pop() if units else "")


class Amounts:
    """Reads the amounts of one spot, and refuses a mix of units such as dollars and big blinds."""

    def __init__(self) -> None:
        self.unit = ""

    def chips(self, field: str, text: str) -> float:
        """An amount that cannot be given relative to the pot."""
        size = self.size(field, text)
        if size.kind != "chips":
            raise InputError(field, f"needs an amount such as 100 or $12.50, not the share {quoted(text)}")
        return size.value

    def bet(self, field: str, text: str, pot: float) -> float:
        """Chips, or a share or multiple of the pot."""
        size = self.size(field, text)
        return size.value if size.kind == "chips" else size.value * pot

    def size(self, field: str, text: str) -> Size:
        size = read_size(field, text)
        if size.unit and self.unit and size.unit != self.unit:
            raise InputError(field, f"is in {size.unit} but another amount is in {self.unit}; use one unit")
        self.unit = self.unit or size.unit
        return size


def read_share(field: str, text: str) -> float:
    """Read a frequency or an equity as a fraction of 1.

    >>> [read_share("equity", text) for text in ("40%", "40", "0.4", "2/5")]
    [0.4, 0.4, 0.4, 0.4]
    """
    clean = _normalise(field, text)
    number = clean.removesuffix("%").strip()
    value = _read_fraction(field, number, text, example="a percentage such as 40%")
    if clean.endswith("%"):
        return value / 100
    if "/" in number:
        return value
    if number == "1":
        raise InputError(field, "'1' is ambiguous: write 1% or 100%")
    return value / 100 if abs(value) > 1 else value


def read_pot_share(field: str, text: str) -> float:
    """Read a bet size where chips are not on offer, so that a bare number is relative to the pot.

    >>> [read_pot_share("sizes", text) for text in ("75%", "75", "0.75", "3/4")]
    [0.75, 0.75, 0.75, 0.75]
    """
    size = read_size(field, text)
    if size.unit:
        raise InputError(field, f"needs a share of the pot such as 75%, not {quoted(text)}")
    if size.kind != "chips" or size.value < 5:
        return size.value
    if size.value < 10:
        raise InputError(field, f"{quoted(text)} is ambiguous: write {size.value:g}% or {size.value:g}x")
    return size.value / 100


def read_pot_shares(field: str, text: str) -> list[float]:
    """Read a list of bet sizes, which may be empty."""
    return [read_pot_share(field, item) for item in split_list(field, text, thousands=False)] if text else []


def read_count(field: str, text: str) -> int:
    """Read a whole number."""
    clean = _normalise(field, text)
    if not re.fullmatch(r"[+-]?\d+", clean):
        raise InputError(field, f"must be a whole number, not {quoted(text)}")
    return int(clean)


def read_choice(field: str, text: str, known: Sequence[str]) -> str:
    """One of a few words, in any case. Empty text stays empty."""
    if text and text.lower() not in known:
        raise InputError(field, f"must be one of {', '.join(known)}, not {quoted(text)}")
    return text.lower()


def letters_of(text: str) -> str:
    """What is compared of a typed name.

    >>> letters_of("3-Bet")
    '3bet'
    """
    return "".join(filter(str.isalnum, text.lower()))


def _normalise(field: str, text: str) -> str:
    if len(text) > LONGEST_NUMBER:
        raise InputError(field, f"{quoted(text)} is too long for a number")
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)  # Or 1½ would unfold to 11/2.
    if re.search("[²³¹⁰-⁹]", text):
        raise InputError(field, f"cannot read {quoted(text)} as a number")
    text = unicodedata.normalize("NFKC", text).lower()
    text = text.translate(str.maketrans("−–×\u2044’", "--x/'", "\ufeff\u200b"))
    if not (text := " ".join(text.split())):
        raise InputError(field, "is empty")
    return text


def _read_fraction(field: str, number: str, typed: str, example: str = "a size such as 66% or 2/3") -> float:
    if number in _WORDS:
        return _WORDS[number]
    if not (fraction := _FRACTION.fullmatch(number)):
        return _read_number(field, number, typed, scaled=True, example=example)
    if int(fraction["below"]) == 0:
        raise InputError(field, f"{quoted(typed)} divides by zero")
    value = int(fraction["whole"] or 0) + int(fraction["above"]) / int(fraction["below"])
    return -value if fraction["sign"] else value


def _read_number(
    field: str, number: str, typed: str, *, scaled: bool, example: str = "a number such as 66 or 12.50"
) -> float:
    """Read digits with either decimal mark. A ``scaled`` number (1.250k, 33.333%) has no thousands."""
    sign, digits = (-1, number[1:]) if number.startswith("-") else (1, number.removeprefix("+"))
    if not scaled and re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", digits):
        decimal, thousands = f"{float(digits):g}", digits.replace(".", "")
        raise InputError(field, f"{quoted(typed)} is ambiguous: write {decimal} or {thousands}")
    if scaled and re.fullmatch(r"[1-9]\d*,000", digits):
        raise InputError(field, f"{quoted(typed)} is ambiguous: write it without the comma")
    if re.fullmatch(r"(\d++\.?\d*|\.\d+)(e[+-]?\d+)?", digits):
        return sign * float(digits)
    grouped = re.fullmatch(r"([1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?", digits)
    if grouped and not scaled:
        return sign * float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if re.fullmatch(r"\d+,\d*|,\d+", digits):
        return sign * float(digits.replace(",", "."))
    raise InputError(field, f"cannot read {quoted(typed)}; write {example}")
