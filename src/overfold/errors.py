"""The one exception that bad input raises, and the checks that raise it."""

import math
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from numbers import Integral, Real

SMALLEST_AMOUNT = 1e-9
LARGEST_AMOUNT = 1e15


class InputError(ValueError):
    """A value that Overfold cannot work with.

    ``field`` names the argument at fault and ``reason`` says what is wrong, in words fit to show a player.
    """

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field = field
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}"


@contextmanager
def renaming(**names: str) -> Iterator[None]:
    """Report errors under the field names that the caller's user knows."""
    try:
        yield
    except InputError as error:
        raise InputError(names.get(error.field, error.field), error.reason) from None


def quoted(text: object) -> str:
    """Typed text as a message shows it: in quotes, printable and short."""
    shown = "".join(letter if letter.isprintable() else " " for letter in str(text)[:200]).strip()
    return f"'{shown}'" if len(shown) <= 40 else f"'{shown[:37]}...'"


def check_amount(field: str, value: float, *, zero: bool = False) -> None:
    """Require a number of chips: above zero, or at least zero where ``zero`` allows."""
    _check_number(field, value)
    if zero and value == 0:
        return
    if value <= 0:
        raise InputError(field, f"must be {'zero or more' if zero else 'more than zero'}, not {value:g}")
    if not SMALLEST_AMOUNT <= value <= LARGEST_AMOUNT:
        raise InputError(field, f"must lie between {SMALLEST_AMOUNT:g} and {LARGEST_AMOUNT:g}")


def check_share(field: str, value: float) -> None:
    """Require a fraction of 1."""
    _check_number(field, value)
    if not 0 <= value <= 1:
        raise InputError(field, f"must be from 0% to 100%, not {value * 100:g}%")


def check_count(field: str, value: int, least: int, most: int) -> None:
    """Require a whole number within limits."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= value <= most:
        raise InputError(field, f"must be a whole number from {least} to {most}, not {quoted(value)}")


def check_list(field: str, values: object, least: int, most: int, items: str) -> None:
    """Require a sequence of a fitting length."""
    if isinstance(values, str) or not isinstance(values, Sized):
        raise InputError(field, f"must be a list of numbers, not {quoted(values)}")
    if not least <= len(values) <= most:
        raise InputError(field, f"needs from {least} to {most} {items}, not {len(values)}")


def _check_number(field: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(field, f"must be a number, not the {type(value).__name__} {quoted(value)}")
    try:
        finite = math.isfinite(value)
    except OverflowError:
        finite = False
    if not finite:
        raise InputError(field, f"must be a finite number, not {quoted(value)}")
