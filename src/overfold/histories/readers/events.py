"""What a tournament hand's first lines say of its tournament. Most sites word it alike."""

import re

from overfold.histories.hand import Event, Hand
from overfold.histories.text import amount, captured

_HEAD = 400  # Characters, within which the seats begin.
_FIRST_SEAT = re.compile(r"\n[ \t]{0,9}Seat \d+:")
_ID = re.compile(r"(?:Tournament #|Trny: ?|Tournament '.{0,200}' ')([\w-]+)")
_ID_OF_TABLE = re.compile(r"\((\d+)\)(?:#| Table #)")
# A longer number is the site's own name for a table, and does not count the tournament's.
_TABLE = re.compile(r"T(?:BL#|able #|able '(?:[^\s']+ )?)(\d{1,4})\b")
_TABLE_FROM_ZERO = re.compile(r"\)#(\d{1,4})'")
_LEVEL = re.compile(r"(?:Level|level):? ?(\d{1,3}|[IVXL]{1,9})\b")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_ONE_TABLE = ("spin&go", "spin & go", "spin & rush", "twister", "expresso", "blast hand", "cub3d", "go hero")
_KNOCKOUT = ("bount", "knockout", "knock-out", "knock out")
_KO = re.compile(r"KO\b(?<![A-OQRT-Z]KO)")
_THREE_PART_BUY_IN = re.compile(r"\+ ?\S?[\d.,]{1,12}\S? ?\+ ?\S?\d")
"""For the prizes, the bounty and the house."""
_BOUNTY = re.compile(r"^[ \t]{0,9}Seat \d+: (.{1,200}) \([^()]{1,40}, ([^\s()]{1,20}) bounty\)", re.MULTILINE)


def note_event(hand: Hand, text: str) -> None:
    """A cash hand has none."""
    if not hand.tournament:
        return
    head = _FIRST_SEAT.split(text[:_HEAD], maxsplit=1)[0]
    one_table = _names(head, _ONE_TABLE)
    bounties = {name: amount(bounty) for name, bounty in _BOUNTY.findall(text)} if " bounty)" in text else {}
    paid = " for eliminating " in text or "BOUNTY PRIZE" in text
    hand.event = Event(
        id=captured(_ID, head) or captured(_ID_OF_TABLE, head),
        table=None if one_table else _table(head),
        level=_level(captured(_LEVEL, head)),
        one_table=one_table,
        knockout=paid or bool(bounties) or _is_knockout(head),
        bounties=bounties,
    )


def event_named(number: str, name: str) -> Event:
    """For a format that has these in fields of their own."""
    return Event(number, one_table=_names(name, _ONE_TABLE), knockout=_is_knockout(name))


def _names(text: str, words: tuple[str, ...]) -> bool:
    lower = text.lower()
    return any(word in lower for word in words)


def _is_knockout(text: str) -> bool:
    return _names(text, _KNOCKOUT) or bool(_KO.search(text) or _THREE_PART_BUY_IN.search(text))


def _table(head: str) -> int | None:
    if number := captured(_TABLE_FROM_ZERO, head):
        return int(number) + 1
    return int(number) if (number := captured(_TABLE, head)) else None


def _level(printed: str) -> int | None:
    """
    >>> _level("XIV"), _level("XL"), _level("7"), _level("")
    (14, 40, 7, None)
    """
    if not printed:
        return None
    if printed.isdecimal():
        return int(printed)
    values = [_ROMAN[letter] for letter in printed]
    return sum(-value if value < max(values[at:]) else value for at, value in enumerate(values))
