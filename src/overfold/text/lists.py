"""Lists as players type them: ``5000, 3000``, ``50/30/20``, ``1/2 pot; 75%``, ``pot pot pot``.

This only finds the items. A text is refused by its length before any pattern sees it.
"""

import re
from itertools import pairwise

from overfold.errors import InputError, quoted

LONGEST_LIST = 30
LONGEST_TEXT = 1800

CURRENCY = "[$€£¥₹₽]"
_SEPARATORS = str.maketrans("\n\uff1b\uff0c\u3001\uff0f", ";;,,/")
_COMMA = "a comma could be part of a number or stand between two"
_BEFORE_NUMBER = rf"(?<!{CURRENCY}) (?=[-\d.¼-¾⅐-⅞]|{CURRENCY}\d)"
_BEFORE_WORD = r" (?=half|third|quarter|full|double|twice|all)"
# "Pot" belongs to the size before it, unless that already has one or is a bare percentage.
_BEFORE_POT = r"(?:(?<=pot)|(?<=allin)|(?<=(?<![\d.,/])\d\d)|(?<=(?<![\d.,/])\d{3})) (?=pot)"


def split_list(field: str, text: str, *, thousands: bool = True) -> list[str]:
    """The items of a list of amounts or, with ``thousands`` off, of bet sizes.

    An amount may be written like 5,000, and a size like 3/4; neither can be the other.

    >>> split_list("stacks", "5000,3000"), split_list("stacks", "5,000/3,000")
    (['5000', '3000'], ['5,000', '3,000'])
    >>> split_list("sizes", "33/66, 3/4", thousands=False)
    ['33', '66', '3/4']
    """
    if len(text) > LONGEST_TEXT:
        raise InputError(field, f"is longer than the limit of {LONGEST_TEXT:,} characters")
    text = " ".join(text.translate(_SEPARATORS).split()).strip(",;/ ")
    items, doubt = _sizes(text.lower()) if not thousands else _amounts(text)
    if any(re.match(r"0\d", item) for item in items) or (not thousands and "0" in items[:-1]):
        doubt = _COMMA
    if doubt:
        raise InputError(field, f"{quoted(text)} is ambiguous: {doubt}; put a semicolon between the items")
    if not 0 < len(items) <= LONGEST_LIST:
        raise InputError(
            field, f"needs from 1 to {LONGEST_LIST} items, not {len(items)}" if text else "is empty"
        )
    return items


def _amounts(text: str) -> tuple[list[str], str]:
    """Split at the strongest separator: semicolons, slashes, a comma with a space, spaces, or bare commas."""
    if ";" in text:
        return _split(";", text), ""
    if "/" in text and re.search(r"\d(, | ,| (?!\d{3}\b))\s?\d", text):
        return [], "it mixes slashes with other separators"
    if strong := re.search("/", text) or re.search(", | ,", text):
        items = _split(strong.re.pattern, text)
        with_comma = [item for item in items if "," in item]
        grouped = r"\d{1,3}" if len(with_comma) > 1 else r"(\d\d?|\d{3}(?=,000))"
        clear = all(re.fullmatch(rf"\D*{grouped}(,\d{{3}})+(\.\d+)?\D*", item) for item in with_comma)
        return items, "" if clear else _COMMA
    if re.search(_BEFORE_NUMBER, text):
        items = _split(_BEFORE_NUMBER, text)
        return items, _COMMA if any(map(_holds_a_list, items)) else ""
    if re.fullmatch(r"\D*\d\d?,\d{3}\D*", text):
        return [text], ""
    return _split(",", text), _COMMA if re.fullmatch(r"\D*\d\d?,\d{3}(,\D*\d\d?,\d{3})+", text) else ""


def _sizes(text: str) -> tuple[list[str], str]:
    """The same, but slashes come last, because one may make a fraction."""
    text, doubt = re.sub(" ?/ ?", "/", text), ""
    spaces = f"{_BEFORE_NUMBER}|{_BEFORE_WORD}|{_BEFORE_POT}"
    if ";" in text:
        items = _split(";", text)
    elif re.search(", | ,", text) or not re.search(spaces, text.removesuffix(" allin")):
        items = _split(",| (?=allin)", text)
    else:
        items = _split(spaces, text)
        if any(map(_holds_a_list, items)):
            doubt = _COMMA
        elif re.search(r"(?<![\d.,/])\d \d/\d", text):
            doubt = "a whole number before a fraction could be one size or two"
        elif len({item.endswith(" pot") for item in items if item != "allin"}) > 1:
            doubt = "'pot' could be a size of its own or belong to the one before it"
    sizes = []
    for item in items:
        parts = _split("/", item)
        if (
            len(parts) == 2
            and _is_small(parts[0].split()[-1].lstrip("-"))
            and re.match(r"\d+( ?(of|pot|p|x)|$)", parts[1])
        ):
            parts = [item]
        elif any(
            (first.isdecimal() and _is_small(second.partition(" ")[0]))
            or (_is_small(first) and second.isdecimal())
            for first, second in pairwise(parts)
        ):
            doubt = "a slash could make a fraction or stand between two sizes"
        sizes += parts
    return sizes, doubt


def _split(separator: str, text: str) -> list[str]:
    return [item.strip() for item in re.split(separator, text) if item.strip()]


def _holds_a_list(item: str) -> bool:
    return bool(re.search(r"\d{4},|,\d{4}|\d\d,\d\d(?!\d)", item))


def _is_small(number: str) -> bool:
    """One digit. A fraction starts with one, and a percentage never is."""
    return len(number) == 1 and number.isdecimal()
