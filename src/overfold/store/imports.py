"""The imports that brought the hands. Callers hold the transaction."""

from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Connection

from overfold.store.duplicates import mark_stale
from overfold.store.figures import drop_figures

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


def add_import(connection: Connection, name: str, hero: str) -> int:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    added = connection.execute("INSERT INTO imports VALUES (NULL, ?, ?, ?)", [name, now, hero])
    return added.lastrowid or 0


def has_import(connection: Connection, import_id: int) -> bool:
    return connection.execute("SELECT 1 FROM imports WHERE id = ?", [import_id]).fetchone() is not None


def count_hands(connection: Connection, import_id: int) -> int:
    (count,) = connection.execute("SELECT count(*) FROM copies WHERE import_id = ?", [import_id]).fetchone()
    return int(count)


def stored_imports(connection: Connection) -> list[StoredImport]:
    """The latest first."""
    alone = "SELECT min(import_id) AS import_id FROM copies GROUP BY hand HAVING count(*) = 1"
    only_here, skipped = (
        dict(connection.execute(f"SELECT import_id, count(*) FROM ({copies}) GROUP BY 1"))
        for copies in (alone, "SELECT * FROM skipped_copies")
    )
    heroes = """SELECT hero FROM copies JOIN hand_games USING (hand, hero_name)
        WHERE import_id = ? AND hero != '' GROUP BY 1 ORDER BY count(*) DESC, 1"""
    found = []
    for key, name, when in connection.execute("SELECT id, name, imported_at FROM imports ORDER BY id DESC"):
        names = [hero for (hero,) in connection.execute(heroes, [key])]
        counts = count_hands(connection, key), only_here.get(key, 0), skipped.get(key, 0)
        found.append(StoredImport(key, name, when, names, *counts))
    return found


def remove_some(connection: Connection, import_id: int) -> tuple[int, int]:
    """How many hands were deleted, and how many stay for another import. With none left, the import itself goes."""
    query = "SELECT hand FROM copies WHERE import_id = ? LIMIT ?"
    keys = [key for (key,) in connection.execute(query, [import_id, _REMOVED_AT_ONCE])]
    if not keys:
        _forget(connection, import_id)
        return 0, 0
    (named,) = connection.execute("SELECT hero != '' FROM imports WHERE id = ?", [import_id]).fetchone()
    connection.executemany(
        "DELETE FROM copies WHERE hand = ? AND import_id = ?", [(key, import_id) for key in keys]
    )
    gone = [key for key in keys if not _pass_on(connection, key, hero_changes=named)]
    drop_figures(connection, gone)
    for statement in ("DELETE FROM hands WHERE id = ?", "DELETE FROM stale WHERE hand = ?"):
        connection.executemany(statement, [(key,) for key in gone])
    return len(gone), len(keys) - len(gone)


def _pass_on(connection: Connection, key: int, *, hero_changes: bool) -> bool:
    """Leave a hand as the other imports gave it, if there are any. Their text may be another hero's."""
    query = "SELECT reader, text FROM copies WHERE hand = ? ORDER BY text IS NOT NULL, import_id"
    if not (copies := connection.execute(query, [key]).fetchall()):
        return False
    reader, text = copies[0]
    if text is not None:
        connection.execute("UPDATE hands SET reader = ?, text = ? WHERE id = ?", [reader, text, key])
        connection.execute(
            "UPDATE copies SET reader = NULL, text = NULL WHERE hand = ? AND text = ?", [key, text]
        )
    if text is not None or hero_changes:
        mark_stale(connection, key)
    return True


def _forget(connection: Connection, import_id: int) -> None:
    connection.execute("DELETE FROM skipped_copies WHERE import_id = ?", [import_id])
    connection.execute("DELETE FROM skipped_hands WHERE digest NOT IN (SELECT digest FROM skipped_copies)")
    connection.execute("DELETE FROM imports WHERE id = ?", [import_id])
