"""Opening the user's database. The app and any number of commands may have it open at once."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from overfold.errors import InputError
from overfold.store.schema import APPLICATION_ID, MIGRATIONS
from overfold.system.files import note_input, reporting
from overfold.system.home import home

_PATIENCE = 30  # Seconds to wait for another process's write.
_PAGES_AT_ONCE = 25_000  # About 100 MB.
# SQLite 3.40 sees NULLs in a WITHOUT ROWID table whose key columns do not come first, as version 3's bets.
_FALSE_ALARM = "NULL value in bets."

_log = logging.getLogger(__name__)


def database_path() -> Path:
    return home() / "overfold.db"


def backup_path() -> Path:
    """The database as it was before a migration, until that has succeeded."""
    return home() / "overfold.backup.db"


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
            _drop_backup(connection)
            connection.execute("PRAGMA foreign_keys = ON")
            yield connection
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise _damaged(path) from None
        if isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR:
            raise InputError("database", f"{path}: {error}") from None
        raise


def update_if_old() -> None:
    """Migrate now, where progress can be seen. Whatever is wrong is reported when the database is needed."""
    if database_path().exists():
        with suppress(InputError), connect():
            pass


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """All or nothing, with the write lock held from the start."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def taking_turns(connection: sqlite3.Connection) -> Iterator[None]:
    """One of many transactions in a row. SQLite has no queue, so the lock is then left free for as long again."""
    with transaction(connection):
        started = time.monotonic()
        yield
    time.sleep(time.monotonic() - started)


def check_sound(connection: sqlite3.Connection) -> None:
    """Read the whole file, and refuse it if it is damaged."""
    # Every complaint is read, so that false ones cannot crowd out a true one.
    with closing(connection.execute(f"PRAGMA quick_check({2**31 - 1})")) as complaints:
        if any(text != "ok" and not text.startswith(_FALSE_ALARM) for (text,) in complaints):
            raise _damaged(database_path())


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
    """In one transaction, so that a kill leaves the old version whole."""
    if _version(connection, path):
        _log.info("Updating your database for this release. Checking it first.")
    check_sound(connection)
    _share(connection)
    with transaction(connection):
        version = _version(connection, path)  # Another process may have got there first.
        if 0 < version < len(MIGRATIONS):
            _back_up(path)
            connection.execute("CREATE TABLE IF NOT EXISTS backed_up (unused)")
        for migration in MIGRATIONS[version:]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _back_up(path: Path) -> None:
    """The caller holds the write lock, so the draft is ours alone. One that a kill left is replaced."""
    backup, draft = backup_path(), backup_path().with_suffix(".part")

    def show(_: int, left: int, pages: int) -> None:
        _log.info("Keeping a copy as %s until the update is done: %d%%", backup, 100 - 100 * left // pages)

    with reporting("database", backup):
        draft.unlink(missing_ok=True)
        try:
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                source.backup(copy, pages=_PAGES_AT_ONCE, progress=show)
            draft.replace(backup)
        except sqlite3.OperationalError as error:
            raise InputError(
                "database", f"{path} needs an update, but no backup could be made ({error}). It is untouched."
            ) from None
        finally:
            draft.unlink(missing_ok=True)


def _drop_backup(connection: sqlite3.Connection) -> None:
    """A migration has succeeded once the hands that it marked have been read again.

    Only the database that was copied may delete the copy, and not a new one that took its place.
    """
    ours = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'backed_up'").fetchone()
    if ours and not connection.execute("SELECT 1 FROM stale LIMIT 1").fetchone():
        with suppress(OSError):  # Another program has it open; the next connection tries again.
            backup_path().unlink(missing_ok=True)
            connection.execute("DROP TABLE IF EXISTS backed_up")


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
