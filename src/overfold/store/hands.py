"""Writing imported hands. Callers hold the transaction, so a hand and its bets are stored together or not at all."""

from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from overfold.histories.parsing import Parsed, Unread
from overfold.store import duplicates, skipped
from overfold.store.copies import Copy
from overfold.store.figures import Reading, add_figures, hero_of, unpack
from overfold.store.filing import filing

_READ_AT_ONCE = 800
_ADD_COPY = "INSERT INTO copies (hand, import_id, hero_name, redecoded) VALUES (?, ?, ?, ?)"


class KeptText(NamedTuple):
    key: int
    site: str
    reader: str
    text: str


def add_hands(
    connection: Connection, hands: Iterable[Parsed], import_id: int, *, redecoded: bool = False
) -> int:
    """Returns how many are new. ``redecoded`` says that the user named the encoding."""
    cursor, new, known = connection.cursor(), list[Reading](), []
    (owner,) = cursor.execute("SELECT hero FROM imports WHERE id = ?", [import_id]).fetchone()
    insert = "INSERT OR IGNORE INTO hands (site, number, reader, text, stem) VALUES (?, ?, ?, ?, ?)"
    any_shared = duplicates.any_shared(connection)
    for hand in hands:
        if (
            not (any_shared and duplicates.is_shared(connection, hand.site, hand.number))
            and not (hand.stem and duplicates.find(connection, hand))
            and cursor.execute(insert, [*hand[:4], hand.stem]).rowcount
        ):
            new.append(Reading(cursor.lastrowid or 0, hand, owner))
        else:
            known.append(hand)
    cursor.executemany(_ADD_COPY, [(key, import_id, hand.hero_name, redecoded) for key, hand, _ in new])
    add_figures(connection, new)
    added = len(new)
    with filing(connection) as changes:
        for hand in known:
            copy = Copy(import_id, hand.hero_name, redecoded, hand.reader, hand.text)
            if owner or redecoded or not _add_repeat(connection, hand, import_id):
                added += changes.add(hand, copy, named=bool(owner))
    return added


def _add_repeat(connection: Connection, hand: Parsed, import_id: int) -> bool:
    """The usual duplicate, which changes nothing: the very text that is stored, from another import."""
    query = """SELECT id FROM hands WHERE number = ? AND site = ? AND text = ?
        AND NOT EXISTS (SELECT 1 FROM copies WHERE hand = id AND import_id = ?)"""
    found = connection.execute(query, [hand.number, hand.site, hand.text, import_id]).fetchone()
    if found:
        connection.execute(_ADD_COPY, [found[0], import_id, hand.hero_name, False])
        unpack(connection, found)  # Of two imports that run at once, this may be the first.
    return found is not None


def retry_skipped(connection: Connection, results: Sequence[tuple[bytes, Parsed | Unread]]) -> int:
    """Move the hands that can now be read into the imports that brought them. Returns how many are new."""
    added = 0
    with filing(connection) as changes:
        for digest, hand in results:
            if isinstance(hand, Unread):
                skipped.set_reason(connection, digest, hand.reason)
                continue
            for import_id in skipped.take_out(connection, digest):
                copy = Copy(import_id, hand.hero_name, False, hand.reader, hand.text)
                added += changes.add(hand, copy, named=True)
    return added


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
    """File stale hands anew, but for those that another process has dealt with since they were read."""
    done = "DELETE FROM stale WHERE hand = ?1 AND ?2 = (SELECT text FROM hands WHERE id = ?1)"
    with filing(connection) as changes:
        for kept, hand in results:
            if connection.execute(done, [kept.key, kept.text]).rowcount:
                if not connection.execute("SELECT 1 FROM copies WHERE hand = ?", [kept.key]).fetchone():
                    _adopt(connection, kept, hand)
                changes.knows(hand)
                changes.refile(kept.key)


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
    connection.execute(_ADD_COPY, [kept.key, import_id, hero_name, False])
