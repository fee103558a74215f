"""Lines, amounts, cards and dates as the sites print them."""

import functools
import re
from datetime import date, time
from decimal import Decimal

from overfold.errors import quoted
from overfold.histories.hand import UNIT, HandError

CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₮": "USDT"}
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_AMOUNT = re.compile(r"[^\d-]*?(\d[\d.,'’ \xa0\u202f]*|[.,]\d+)\D*")
_CARD = re.compile(r"(10|[2-9TJQKA])([cdhs♣♦♥♠])", re.IGNORECASE)
_SUITS = str.maketrans("♣♦♥♠CDHS", "cdhscdhs")
_ISO_MOMENT = re.compile(r"(\d{4})-(\d\d)-(\d\d)[T ](\d\d:\d\d(?::\d\d)?)")
_GAP = re.compile(r"\s{20,}")
_PLAIN_LINE, LONGEST_LINE = 100, 1000
_LARGEST = 10**13


@functools.lru_cache(maxsize=1 << 16)
def amount(text: str) -> int:
    """A printed amount in ``UNIT``s. A mark before exactly three last digits groups thousands, unless after 0.

    >>> [amount(text) / UNIT for text in ("$1,234.50", "0,05 €", "1 480", "1'000", "1.500", "2,5")]
    [1234.5, 0.05, 1480.0, 1000.0, 1500.0, 2.5]
    """
    found = _AMOUNT.fullmatch(text.strip()) if len(text.strip()) <= _PLAIN_LINE else None
    digits = re.sub(r"['’ \xa0\u202f]", "", found[1]).rstrip(".,") if found else ""
    if parts := re.fullmatch(r"([1-9]\d{0,2}([.,])(?:\d{2,3}\2){0,9}\d{3})(?:(?!\2)[.,](\d+))?", digits):
        return exact(Decimal(f"{parts[1].replace(parts[2], '')}.{parts[3] or 0}"))
    if re.fullmatch(r"(?:\d*[.,])?\d+", digits):
        return exact(Decimal(digits.replace(",", ".")))
    raise HandError(f"has an amount that cannot be read: {quoted(text)}")


def exact(value: Decimal | int) -> int:
    """A number from JSON or TOML in ``UNIT``s. Only the dust of a binary fraction is rounded away."""
    sound = type(value) in {Decimal, int} and not Decimal(value).is_nan()
    if not sound or not 0 <= float(value) < _LARGEST:
        raise HandError(f"has an amount that cannot be read: {quoted(value)}")
    units = round(value * UNIT)
    if abs(Decimal(value * UNIT - units)) > Decimal("0.001"):
        raise HandError(f"has an amount with more than four decimals: {value}")
    return units


@functools.lru_cache(maxsize=1 << 12)
def cards(text: str) -> str:
    """The cards in a text, in standard spelling.

    >>> cards("[ 10♥, as ]")
    'ThAs'
    """
    found = _CARD.findall(text)
    return "".join(rank.upper().replace("10", "T") + suit.translate(_SUITS) for rank, suit in found)


def moment(year: str | int, month: str | int, day: str | int, clock: str = "0:0:0") -> str | None:
    """A date and an ``H:M:S`` time as ``Hand.played_at``, or None if there is no such moment."""
    try:
        hour, minute, second, *_ = *map(int, clock.split(":")), 0, 0
        return f"{_day(year, month, day)} {time(hour, minute, second).isoformat()}"
    except ValueError:
        return None


@functools.lru_cache(maxsize=1 << 10)
def _day(year: str | int, month: str | int, day: str | int) -> str:
    if str(month).title() in MONTHS:
        month = MONTHS.index(str(month).title()) + 1
    return str(date(int(year), int(month), int(day)))


def iso_moment(text: str) -> str | None:
    return moment(*found.groups()) if (found := _ISO_MOMENT.match(text)) else None


def captured(pattern: re.Pattern[str], text: str) -> str:
    """The first group of the first match, or nothing."""
    return found[1] if (found := pattern.search(text)) else ""


def currency_by_sign(text: str) -> str:
    return next((code for sign, code in CURRENCIES.items() if sign in text), "")


def lines_of(text: str) -> list[str]:
    """Stripped, and without the blank ones. No site's pattern ever meets a long line or a long gap in one."""
    lines = filter(None, map(str.strip, text.split("\n")))
    return [line if len(line) <= _PLAIN_LINE else _GAP.sub(" ", line)[:LONGEST_LINE] for line in lines]
