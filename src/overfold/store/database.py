"""The user's database. The app and any number of commands may have it open at once."""

import atexit
import functools
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from overfold.errors import InputError
from overfold.store.schema import APPLICATION_ID, MIGRATIONS
from overfold.system.files import note_input, reporting

_PATIENCE = 30  # Seconds to wait for another process's write.
_LONGEST_LOG = 64 << 20  # Bytes of the write-ahead log.
_PAGES_AT_ONCE = 25_000  # About 100 MB.
# SQLite 3.40 sees NULLs in a WITHOUT ROWID table whose key columns do not come first, as version 3's bets.
_FALSE_ALARM = "NULL value in bets."

_log = logging.getLogger(__name__)
_copying_empty = threading.Lock()


@dataclass(frozen=True)
class Database:
    """What ``open_database`` gives. Any thread or process may use it, since each use has a connection of its own.

    A file that is newer, damaged or not ours is refused untouched.
    """

    path: Path
    failure: str = ""
    """Why it could not be brought up to date when it was opened."""

    @property
    def backup(self) -> Path:
        """The database as it was before a migration, until that has succeeded."""
        return self.path.with_suffix(".backup.db")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One snapshot, through which nothing can be written. Where there is no file yet, the tables are empty."""
        with self._connect(self.path if self.path.exists() else ":memory:") as connection:
            if version := _version(connection, self.path):
                self._refuse_old(version)
                connection.executescript("PRAGMA query_only = ON; BEGIN")
                # The figures would leave out the hands that could not be read again.
                if self.failure and connection.execute("SELECT 1 FROM stale").fetchone():
                    raise InputError("database", self.failure)
                yield connection
                return
        with self._connect(":memory:") as connection:
            with _copying_empty:
                _empty().backup(connection)
            connection.execute("PRAGMA query_only = ON")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """The first time, this makes the file."""
        _refuse_read_only(next(filter(os.path.exists, self.path.absolute().parents)))
        with reporting("database", self.path.parent):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connect(self.path) as connection:
            if version := _version(connection, self.path):
                self._refuse_old(version)
            else:
                self._migrate(connection)
            connection.execute("PRAGMA foreign_keys = ON")
            yield connection
            _checkpoint(connection)

    def migrate(self) -> None:
        with self._connect(self.path) as connection:
            if 0 < _version(connection, self.path) < len(MIGRATIONS):
                _log.info("Updating your database for this release. Checking it first.")
                self._migrate(connection)

    def drop_backup(self) -> None:
        """Only the database that was copied may delete the copy, and not a new one that took its place."""
        with self._connect(self.path) as connection:
            if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'backed_up'").fetchone():
                with suppress(OSError):  # Another program has it open; the next start tries again.
                    self.backup.unlink(missing_ok=True)
                    connection.execute("DROP TABLE IF EXISTS backed_up")

    def _refuse_old(self, version: int) -> None:
        if version < len(MIGRATIONS):
            advice = "is from an earlier release. Start Overfold again to update it."
            raise InputError("database", self.failure or advice)

    @contextmanager
    def _connect(self, place: Path | str) -> Iterator[sqlite3.Connection]:
        note_input(self.path)
        try:
            with closing(sqlite3.connect(place, timeout=_PATIENCE, isolation_level=None)) as connection:
                connection.execute("PRAGMA wal_autocheckpoint = 0")  # See _checkpoint.
                connection.execute(f"PRAGMA journal_size_limit = {_LONGEST_LOG}")
                yield connection
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or isinstance(error, _UnsoundError):
                advice = "It is untouched; restore a copy, or move it away to start anew."
                raise InputError("database", f"{self.path} is damaged. {advice}") from None
            if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
                _refuse_read_only(self.path.parent, self.path)
            if isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR:
                raise InputError("database", f"{self.path}: {error}") from None
            raise

    def _migrate(self, connection: sqlite3.Connection) -> None:
        """In one transaction, so that a kill leaves the old version whole."""
        check_sound(connection)
        _share(connection)
        with transaction(connection):
            version = _version(connection, self.path)  # Another process may have got there first.
            if 0 < version < len(MIGRATIONS):
                _back_up(self.path, self.backup)
                connection.execute("CREATE TABLE IF NOT EXISTS backed_up (unused)")
            _apply_migrations(connection, version)


class _UnsoundError(sqlite3.DatabaseError):
    pass


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """All or nothing, with the write lock held from the start."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield
    _checkpoint(connection)


@contextmanager
def taking_turns(connection: sqlite3.Connection) -> Iterator[None]:
    """One of many transactions in a row. SQLite has no queue, so the lock is then left free for as long again."""
    with transaction(connection):
        started = time.monotonic()
        yield
    time.sleep(time.monotonic() - started)


def write_quickly(connection: sqlite3.Connection) -> None:
    """A power cut may then lose the last batches, but never part of one."""
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA cache_size = -64000")


def check_sound(connection: sqlite3.Connection) -> None:
    """Read the whole file, and refuse it if it is damaged."""
    # Every complaint is read, so that false ones cannot crowd out a true one.
    with closing(connection.execute(f"PRAGMA quick_check({2**31 - 1})")) as complaints:
        if any(text != "ok" and not text.startswith(_FALSE_ALARM) for (text,) in complaints):
            raise _UnsoundError


def _checkpoint(connection: sqlite3.Connection) -> None:
    """Move a long write-ahead log into the database, while nobody can write.

    Before 3.51.3, SQLite can lose a commit that comes just as a checkpoint starts ("The WAL-Reset Bug" in its
    wal.html), and its automatic checkpoints do not take the write lock. The one that the last connection makes as it
    closes has the file to itself.
    """
    (path,) = connection.execute("SELECT file FROM pragma_database_list WHERE name = 'main'").fetchone()
    log = Path(f"{path}-wal")
    if log.exists() and log.stat().st_size > _LONGEST_LOG:
        connection.execute("BEGIN IMMEDIATE")
        with (
            connection,
            closing(sqlite3.connect(path)) as other,
        ):  # None can checkpoint inside its own transaction.
            other.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _refuse_read_only(*places: Path) -> None:
    for place in places:
        if os.path.exists(place) and not os.access(place, os.W_OK):  # noqa: PTH110
            raise InputError(
                "database",
                f"{place} is read-only, and Overfold must write there to use its database. "
                "Allow that, or set OVERFOLD_HOME to another folder.",
            )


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


def _apply_migrations(connection: sqlite3.Connection, version: int) -> None:
    for migration in MIGRATIONS[version:]:
        for statement in migration:
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


@functools.cache
def _empty() -> sqlite3.Connection:
    """The tables of a new database. To copy them is far quicker than to go through the migrations."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    _apply_migrations(connection, 0)
    atexit.register(connection.close)
    return connection


def _back_up(path: Path, backup: Path) -> None:
    """The caller holds the write lock, so the draft is ours alone. One that a kill left is replaced."""
    draft = backup.with_suffix(".part")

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
