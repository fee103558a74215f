"""Opening the user's database. The app and any number of commands may have it open at once."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from overfold.errors import InputError
from overfold.store.schema import APPLICATION_ID, MIGRATIONS
from overfold.system.files import note_input, reporting
from overfold.system.home import home

_PATIENCE = 30  # Seconds to wait for another process's write.


def database_path() -> Path:
    return home() / "overfold.db"


@contextmanager
def connect() -> Iterator[sqlite3.Connection]:
    """The database at the present version. One that is newer, damaged or not ours is refused untouched."""
    path = database_path()
    note_input(path)
    with reporting("database", path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)) as connection:
            if _version(connection, path) < len(MIGRATIONS):
                _migrate(connection, path)
            connection.execute("PRAGMA foreign_keys = ON")
            yield connection
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise _damaged(path) from None
        if isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR:
            raise InputError("database", f"{path}: {error}") from None
        raise


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """All or nothing, with the write lock held from the start."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version, owner, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or tables):
        raise InputError("database", f"{path} was not made by Overfold. It is untouched; move it away.")
    if version > len(MIGRATIONS):
        raise InputError(
            "database", f"{path} is from a newer Overfold. It is untouched; update Overfold to use it."
        )
    return int(version)


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _damaged(path)
    _share(connection)
    with transaction(connection):
        for migration in MIGRATIONS[
            _version(connection, path) :
        ]:  # Another process may have got there first.
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _share(connection: sqlite3.Connection) -> None:
    """Switch to write-ahead logging. SQLite does not wait for the lock that this needs, so we do."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return


def _damaged(path: Path) -> InputError:
    return InputError(
        "database", f"{path} is damaged. It is untouched; restore a copy, or move it away to start anew."
    )
