"""Writing imported hands. Callers hold the transaction, so a hand and its bets are stored together or not at all."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from overfold.histories.parsing import Parsed, Unread
from overfold.store import duplicates, reviews
from overfold.store.figures import Reading, add_figures, drop_figures, hero_of

_READ_AT_ONCE = 800


class Added(NamedTuple):
    new: int
    clashing: list[Parsed]
    """Not stored: another hand has the same number on that site."""


class KeptText(NamedTuple):
    key: int
    site: str
    reader: str
    text: str


def add_hands(
    connection: Connection, hands: Iterable[Parsed], import_id: int, *, redecoded: bool = False
) -> Added:
    """A stored hand takes the new text if that is fuller, or is ``redecoded`` and differs only outside ASCII."""
    cursor, new, clashing = connection.cursor(), list[Reading](), []
    (owner,) = cursor.execute("SELECT hero FROM imports WHERE id = ?", [import_id]).fetchone()
    insert = "INSERT OR IGNORE INTO hands (site, number, reader, text, stem) VALUES (?, ?, ?, ?, ?)"
    again = []
    for hand in hands:
        if (
            not (hand.stem and duplicates.find(connection, hand))
            and cursor.execute(insert, [*hand[:4], hand.stem]).rowcount
        ):
            new.append(Reading(cursor.lastrowid or 0, hand, owner))
        else:
            again.append(hand)
    cursor.executemany(
        "INSERT OR IGNORE INTO copies (hand, import_id, hero_name) VALUES (?, ?, ?)",
        [(key, import_id, hand.hero_name) for key, hand, _ in new],
    )
    add_figures(connection, new)
    for hand in again:
        if duplicate := duplicates.find(connection, hand):
            duplicates.add_copy(connection, duplicate, hand, import_id, redecoded=redecoded)
            if owner:  # The hand may have had another.
                duplicates.mark_stale(connection, duplicate.key)
        else:
            clashing.append(hand)
    return Added(len(new), clashing)


def clashes(connection: Connection, hand: Parsed) -> bool:
    taken = connection.execute("SELECT 1 FROM hands WHERE site = ? AND number = ?", hand[:2]).fetchone()
    return bool(taken) and not duplicates.find(connection, hand)


def add_skipped(connection: Connection, hands: Iterable[Unread], import_id: int) -> None:
    """Their text is kept too, for a better reader."""
    for hand in hands:
        if hand.text:
            digest = hashlib.sha256(hand.text.encode()).digest()[:16]
            connection.execute(
                "INSERT OR IGNORE INTO skipped_hands VALUES (?, ?, ?, ?, ?)",
                [digest, hand.file, hand.hand, hand.reader, hand.text],
            )
            connection.execute("INSERT OR IGNORE INTO skipped_copies VALUES (?, ?)", [digest, import_id])


def add_skipped_after_all(connection: Connection, digest: bytes, hand: Parsed) -> int:
    """Move a hand that can now be read into the imports that brought it. Returns 1 if it is new."""
    imports = connection.execute("SELECT import_id FROM skipped_copies WHERE digest = ?", [digest]).fetchall()
    connection.execute("DELETE FROM skipped_hands WHERE digest = ?", [digest])
    return sum(add_hands(connection, [hand], import_id).new for (import_id,) in imports)


def drop_skipped_that_are_stored(connection: Connection) -> None:
    """A hand that was cut short in one file may have come whole in another. A clash is filed under its site."""
    connection.execute(
        """DELETE FROM skipped_hands WHERE EXISTS
        (SELECT 1 FROM hands WHERE number = skipped_hands.number AND reader = skipped_hands.reader
        AND site != skipped_hands.file)"""
    )


def skipped_texts(connection: Connection) -> Iterator[tuple[bytes, str, str, str]]:
    """Each one's digest, file, reader and text. No query stays open between them."""
    query = "SELECT digest, file, reader, text FROM skipped_hands WHERE digest = ?"
    for digest in connection.execute("SELECT digest FROM skipped_hands").fetchall():
        yield from connection.execute(query, digest).fetchall()


def mark_all_stale(connection: Connection) -> None:
    connection.execute("INSERT OR IGNORE INTO stale SELECT hand FROM copies")


def count_stale(connection: Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM stale").fetchone()[0])


def stale_texts(connection: Connection) -> Iterator[list[KeptText]]:
    """In batches. No query stays open between them."""
    query = """SELECT id, site, reader, text FROM stale CROSS JOIN hands ON id = hand
        WHERE hand > ? ORDER BY hand LIMIT ?"""
    last = 0
    while batch := [KeptText(*row) for row in connection.execute(query, [last, _READ_AT_ONCE])]:
        yield batch
        last = batch[-1].key


def renew(connection: Connection, results: Sequence[tuple[KeptText, Parsed | Unread]]) -> None:
    """Replace the figures of stale hands, but for those that another process has dealt with since they were read."""
    done = "DELETE FROM stale WHERE hand = ?1 AND ?2 = (SELECT text FROM hands WHERE id = ?1)"
    results = [
        (kept, hand) for kept, hand in results if connection.execute(done, [kept.key, kept.text]).rowcount
    ]
    for kept, hand in results:
        if not connection.execute("SELECT 1 FROM copies WHERE hand = ?", [kept.key]).fetchone():
            _adopt(connection, kept, hand)
    drop_figures(connection, [kept.key for kept, _ in results])
    rename = """UPDATE OR IGNORE hands SET site = ?1, number = ?2, stem = ?3
        WHERE id = ?4 AND (site, number, stem) IS NOT (?1, ?2, ?3)"""
    readings = []
    for kept, hand in results:
        if not isinstance(hand, Parsed):
            continue
        if duplicate := duplicates.find(
            connection, hand, but=kept.key
        ):  # An earlier release took them for two.
            duplicates.merge(connection, kept.key, hand, duplicate)
        else:
            connection.execute(rename, [hand.site, hand.number, hand.stem, kept.key])
            readings.append(Reading(kept.key, hand, _owner(connection, kept.key, hand)))
    add_figures(connection, readings)
    reviews.drop_outdated(connection, [reading.key for reading in readings])


def _owner(connection: Connection, key: int, hand: Parsed) -> str:
    """The latest name that an import gave this hand's hero."""
    query = """SELECT hero FROM copies JOIN imports ON id = import_id
        WHERE hand = ? AND hero_name = ? AND hero != '' ORDER BY id DESC"""
    found = connection.execute(query, [key, hand.hero_name]).fetchall()
    return found[0][0] if found else ""


def _adopt(connection: Connection, kept: KeptText, hand: Parsed | Unread) -> None:
    """Version 3 kept no imports, so its hands get one for each hero, or for each site where they have none."""
    hero_name, hero = (hand.hero_name, hero_of(hand)) if isinstance(hand, Parsed) else ("", "")
    name = f"Hands of {hero}" if hero else f"Hands on {kept.site}"
    found = connection.execute(
        "SELECT id FROM imports WHERE name = ? AND imported_at IS NULL", [name]
    ).fetchone()
    import_id = (
        found[0] if found else connection.execute("INSERT INTO imports (name) VALUES (?)", [name]).lastrowid
    )
    connection.execute(
        "INSERT INTO copies (hand, import_id, hero_name) VALUES (?, ?, ?)", [kept.key, import_id, hero_name]
    )
