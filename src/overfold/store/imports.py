"""The imports that brought the hands. Callers hold the transaction."""

from datetime import UTC, datetime
from sqlite3 import Connection


def add_import(database: Connection, name: str, hero: str) -> int:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    added = database.execute("INSERT INTO imports VALUES (NULL, ?, ?, ?)", [name, now, hero])
    return added.lastrowid or 0


def has_import(database: Connection, import_id: int) -> bool:
    return database.execute("SELECT 1 FROM imports WHERE id = ?", [import_id]).fetchone() is not None
