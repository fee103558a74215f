"""Every text of a hand that each import brought, and which of them is the best. Callers hold the transaction."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple


class Copy(NamedTuple):
    import_id: int
    hero_name: str
    redecoded: bool
    """Whether the user named its encoding."""
    reader: str
    text: str


def copies_of(connection: Connection, key: int) -> list[Copy]:
    """In the order in which they came."""
    query = """SELECT import_id, hero_name, redecoded, coalesce(copies.reader, hands.reader),
        coalesce(copies.text, hands.text)
        FROM copies JOIN hands ON id = hand WHERE hand = ? ORDER BY import_id, place"""
    return list(map(Copy._make, connection.execute(query, [key])))


def best_of(copies: Sequence[Copy]) -> Copy:
    """The first, unless a later one is fuller or decoded better. Another hero's never takes its place."""
    best, *later = copies
    for copy in later:
        if copy.text != best.text and copy.reader == best.reader:
            new, old = (packed(each.text).encode("ascii", "ignore") for each in (copy, best))
            is_fuller = len(new) > len(old) and best.hero_name in ("", copy.hero_name)
            if is_fuller or (copy.redecoded and new == old):
                best = copy
    return best


def write_copies(connection: Connection, key: int, copies: Sequence[Copy], text: str) -> None:
    """A copy holds its own text only where that is not ``text``, the hand's."""
    connection.execute("DELETE FROM copies WHERE hand = ?", [key])
    for place, copy in enumerate(copies):
        own = (None, None) if copy.text == text else (copy.reader, copy.text)
        connection.execute(
            "INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?, ?)",
            [key, copy.import_id, place, copy.hero_name, copy.redecoded, *own],
        )


def owner_of(connection: Connection, key: int, hero_name: str) -> str:
    """The latest name that an import gave this hand's hero."""
    query = """SELECT hero FROM copies JOIN imports ON id = import_id
        WHERE hand = ? AND hero_name = ? AND hero != '' ORDER BY id DESC"""
    found = connection.execute(query, [key, hero_name]).fetchall()
    return found[0][0] if found else ""


def packed(text: str) -> str:
    return "".join(text.split())
