"""Hands that could not be read. Their text is kept for a better reader. Callers that write hold the transaction."""

import hashlib
from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import NamedTuple

from overfold.histories.parsing import Unread
from overfold.store.copies import copies_of, packed

_READ_AT_ONCE = 800


class SkippedText(NamedTuple):
    digest: bytes
    file: str
    reader: str
    text: str


def add(connection: Connection, hands: Iterable[Unread], import_id: int) -> None:
    for hand in hands:
        if hand.text:
            digest = hashlib.sha256(hand.text.encode()).digest()[:16]
            connection.execute(
                "INSERT OR IGNORE INTO skipped_hands VALUES (?, ?, ?, ?, ?, ?)",
                [digest, hand.file, hand.hand, hand.reader, hand.text, hand.reason],
            )
            connection.execute("INSERT OR IGNORE INTO skipped_copies VALUES (?, ?)", [digest, import_id])


def count(connection: Connection, *, untried: bool) -> int:
    """The ``untried`` are those that an earlier release skipped, and that the present readers have yet to see."""
    where = "reason IS NULL" if untried else "1"
    return int(connection.execute(f"SELECT count(*) FROM skipped_hands WHERE {where}").fetchone()[0])


def texts(connection: Connection, *, untried: bool) -> Iterator[list[SkippedText]]:
    """In batches, in the order in which they came. No query stays open between them."""
    query = """SELECT rowid, digest, file, reader, text FROM skipped_hands
        WHERE rowid > ? AND (reason IS NULL OR NOT ?) ORDER BY rowid LIMIT ?"""
    last = 0
    while rows := connection.execute(query, [last, untried, _READ_AT_ONCE]).fetchall():
        yield [SkippedText(*row[1:]) for row in rows]
        last = rows[-1][0]


def set_reason(connection: Connection, digest: bytes, reason: str) -> None:
    connection.execute(
        "UPDATE skipped_hands SET reason = ?1 WHERE digest = ?2 AND reason IS NOT ?1", [reason, digest]
    )


def take_out(connection: Connection, digest: bytes) -> list[int]:
    """Returns the imports that brought it."""
    imports = connection.execute("SELECT import_id FROM skipped_copies WHERE digest = ?", [digest]).fetchall()
    connection.execute("DELETE FROM skipped_hands WHERE digest = ?", [digest])
    return [import_id for (import_id,) in imports]


def with_owners(connection: Connection) -> Iterator[tuple[Unread, str]]:
    """Each of them, with the latest name that an import gave its hero."""
    owner = """SELECT hero FROM skipped_copies JOIN imports ON id = import_id
        WHERE digest = skipped_hands.digest ORDER BY hero != '' DESC, id DESC"""
    query = (
        f"SELECT file, number, reason, reader, text, ({owner}) FROM skipped_hands WHERE reason IS NOT NULL"
    )
    return ((Unread(*row), name or "") for *row, name in connection.execute(query))


def came_whole(connection: Connection, hand: Unread) -> bool:
    """Whether another file had this hand in a readable state: with its id, and beginning as it does."""
    query = "SELECT id FROM hands WHERE number = ?1 UNION ALL SELECT id FROM hands WHERE shared_number = ?1"
    first_line = packed(hand.text.partition("\n")[0])
    return any(
        copy.reader == hand.reader and packed(copy.text).startswith(first_line)
        for (key,) in connection.execute(query, [hand.hand]).fetchall()
        for copy in copies_of(connection, key)
    )
