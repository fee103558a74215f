"""Ranges that the user has saved by name. Names that differ only in case or spacing are the same."""

from overfold.errors import InputError, quoted
from overfold.store.database import Database, transaction


def saved_ranges(database: Database) -> dict[str, str]:
    """Each saved range's text, by name."""
    with database.reading() as connection:
        return dict(connection.execute("SELECT name, text FROM ranges ORDER BY key"))


def saved_range(database: Database, name: str) -> str | None:
    with database.reading() as connection:
        found = connection.execute("SELECT text FROM ranges WHERE key = ?", [_key(name)]).fetchone()
    return found[0] if found else None


def save_range(database: Database, name: str, text: str, *, replace: bool) -> None:
    with database.writing() as connection, transaction(connection):
        taken = connection.execute("SELECT text FROM ranges WHERE key = ?", [_key(name)]).fetchone()
        if taken and taken[0] != text and not replace:
            raise InputError("replace", f"is needed: another range is saved as {quoted(name)}")
        connection.execute("REPLACE INTO ranges VALUES (?, ?, ?)", [_key(name), name, text])


def delete_range(database: Database, name: str) -> None:
    with database.writing() as connection:
        if not connection.execute("DELETE FROM ranges WHERE key = ?", [_key(name)]).rowcount:
            raise InputError("name", f"no range is saved as {quoted(name)}")


def _key(name: str) -> str:
    return " ".join(name.encode(errors="replace").decode().casefold().split())
