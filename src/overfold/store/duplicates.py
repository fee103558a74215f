"""Telling that a hand is stored already, and keeping the best text of it. Callers hold the transaction."""

from datetime import datetime, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from overfold.histories.parsing import Parsed

_SAME_DAY = timedelta(days=2)  # Formats differ in their time zones.
_STORED = "SELECT id, reader, text, hero_name, played_at FROM hands LEFT JOIN hand_games ON hand = id WHERE id != ? AND"


class Duplicate(NamedTuple):
    key: int
    reader: str
    text: str
    hero_name: str | None
    """None, as is the next, if its text cannot be read or has yet to be."""
    played_at: str | None


def find(connection: Connection, hand: Parsed, but: int = 0) -> Duplicate | None:
    """The same hand: by its number, unless it was played on another day, or as a cut-off or a whole copy of it."""
    numbered = connection.execute(f"{_STORED} number = ? AND hands.site = ?", [but, hand.number, hand.site])
    for duplicate in map(Duplicate._make, numbered):
        printed = filter(None, (duplicate.played_at, hand.result.played_at))
        moments = list(map(datetime.fromisoformat, printed))
        return duplicate if not moments or max(moments) - min(moments) <= _SAME_DAY else None
    if not hand.stem:
        return None
    for duplicate in map(Duplicate._make, connection.execute(f"{_STORED} stem = ?", [but, hand.stem])):
        shorter, longer = sorted(map(_packed, (duplicate.text, hand.text)), key=len)
        if longer.startswith(shorter):
            return duplicate
    return None


def add_copy(
    connection: Connection, duplicate: Duplicate, hand: Parsed, import_id: int, *, redecoded: bool = False
) -> None:
    """A copy holds its own text only where that is not the hand's."""
    stored = _take_better(connection, duplicate, hand, redecoded=redecoded)
    own = (None, None) if hand.text == stored else (hand.reader, hand.text)
    copy = duplicate.key, import_id, hand.hero_name, *own
    connection.execute("INSERT OR IGNORE INTO copies VALUES (?, ?, ?, ?, ?)", copy)


def merge(connection: Connection, key: int, hand: Parsed, duplicate: Duplicate) -> None:
    """The hand stored under ``key``, which has no figures, becomes copies of its duplicate."""
    for (import_id,) in connection.execute("SELECT import_id FROM copies WHERE hand = ?", [key]).fetchall():
        add_copy(connection, duplicate, hand, import_id)
    connection.execute("DELETE FROM copies WHERE hand = ?", [key])
    connection.execute("DELETE FROM hands WHERE id = ?", [key])


def mark_stale(connection: Connection, key: int) -> None:
    connection.execute("INSERT OR IGNORE INTO stale VALUES (?)", [key])


def _take_better(connection: Connection, duplicate: Duplicate, hand: Parsed, *, redecoded: bool) -> str:
    """Returns the text that the hand then has. Another hero's copy never takes the first one's place."""
    if hand.text == duplicate.text:
        return duplicate.text
    fuller = hand.reader == duplicate.reader and len(_packed(hand.text)) > len(_packed(duplicate.text))
    unreadable = (
        duplicate.hero_name is None
        and not connection.execute("SELECT 1 FROM stale WHERE hand = ?", [duplicate.key]).fetchone()
    )
    respelt = redecoded and duplicate.text.encode("ascii", "ignore") == hand.text.encode("ascii", "ignore")
    if not (respelt or unreadable or (fuller and duplicate.hero_name in (None, "", hand.hero_name))):
        return duplicate.text
    connection.execute(
        "UPDATE copies SET reader = ?, text = ? WHERE hand = ? AND text IS NULL",
        [duplicate.reader, duplicate.text, duplicate.key],
    )
    connection.execute(
        "UPDATE hands SET reader = ?, text = ? WHERE id = ?", [hand.reader, hand.text, duplicate.key]
    )
    mark_stale(connection, duplicate.key)
    return hand.text


def _packed(text: str) -> str:
    return "".join(text.split())
