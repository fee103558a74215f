"""The imports that brought the hands. Callers hold the transaction."""

from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Connection

from overfold.store.filing import filing

_REMOVED_AT_ONCE = 500


@dataclass(frozen=True)
class StoredImport:
    number: int
    name: str
    imported_at: str | None
    """ISO 8601, UTC. None for hands that release 0.1 stored."""
    heroes: list[str]
    hands: int
    only_here: int
    """Those that no other import brought, and that removing this one would delete."""
    skipped: int
    """Hands that could not be read, whose text is kept."""
    refused_files: int
    """Files that were refused, whole or from some place on. Nothing is kept of what was refused."""


def add_import(connection: Connection, name: str, hero: str) -> int:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    added = connection.execute(
        "INSERT INTO imports (name, imported_at, hero) VALUES (?, ?, ?)", [name, now, hero]
    )
    return added.lastrowid or 0


def set_refused_files(connection: Connection, import_id: int, count: int) -> None:
    connection.execute("UPDATE imports SET refused_files = ? WHERE id = ?", [count, import_id])


def has_import(connection: Connection, import_id: int) -> bool:
    return connection.execute("SELECT 1 FROM imports WHERE id = ?", [import_id]).fetchone() is not None


def count_hands(connection: Connection, import_id: int) -> int:
    query = "SELECT count(DISTINCT hand) FROM copies WHERE import_id = ?"
    return int(connection.execute(query, [import_id]).fetchone()[0])


def stored_imports(connection: Connection) -> list[StoredImport]:
    """The latest first."""
    alone = (
        "SELECT min(import_id) AS import_id FROM copies GROUP BY hand HAVING min(import_id) = max(import_id)"
    )
    only_here, skipped = (
        dict(connection.execute(f"SELECT import_id, count(*) FROM ({copies}) GROUP BY 1"))
        for copies in (alone, "SELECT * FROM skipped_copies")
    )
    heroes = """SELECT hero FROM copies JOIN hand_games USING (hand, hero_name)
        WHERE import_id = ? AND hero != '' GROUP BY 1 ORDER BY count(*) DESC, 1"""
    found = []
    query = "SELECT id, name, imported_at, refused_files FROM imports ORDER BY id DESC"
    for key, name, when, refused in connection.execute(query):
        names = [hero for (hero,) in connection.execute(heroes, [key])]
        counts = count_hands(connection, key), only_here.get(key, 0), skipped.get(key, 0), refused
        found.append(StoredImport(key, name, when, names, *counts))
    return found


def remove_some(connection: Connection, import_id: int) -> tuple[int, int]:
    """How many hands were deleted, and how many stay for another import. With none left, the import itself goes."""
    query = "SELECT DISTINCT hand FROM copies WHERE import_id = ? LIMIT ?"
    keys = [key for (key,) in connection.execute(query, [import_id, _REMOVED_AT_ONCE])]
    if not keys:
        _forget(connection, import_id)
        return 0, 0
    (named,) = connection.execute("SELECT hero != '' FROM imports WHERE id = ?", [import_id]).fetchone()
    copies = "SELECT total(import_id != ?), count(text) FROM copies WHERE hand = ?"
    gone = 0
    with filing(connection) as changes:
        for key in keys:
            others, other_texts = connection.execute(copies, [import_id, key]).fetchone()
            if not others:
                changes.delete(key)
                gone += 1
            elif other_texts or named:
                changes.refile(key, without_import=import_id)
            else:
                connection.execute("DELETE FROM copies WHERE hand = ? AND import_id = ?", [key, import_id])
    return gone, len(keys) - gone


def _forget(connection: Connection, import_id: int) -> None:
    connection.execute("DELETE FROM skipped_copies WHERE import_id = ?", [import_id])
    connection.execute("DELETE FROM skipped_hands WHERE digest NOT IN (SELECT digest FROM skipped_copies)")
    # What was solved before the flop rests on ranges that were measured from these hands too.
    connection.execute("DELETE FROM preflop_spots")
    connection.execute("UPDATE preflop_hands SET basis = ''")
    connection.execute("DELETE FROM imports WHERE id = ?", [import_id])
