"""What takes long to work out from the hands, kept beside the database until they change. It may be deleted."""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from overfold.errors import InputError
from overfold.store.database import Database
from overfold.system.files import replacing
from overfold.version import __version__


def revision(database: Database) -> str:
    """Text that changes with the imported hands, and with the release."""
    with database.reading() as connection:
        (token,) = connection.execute("SELECT token FROM revision").fetchone()
    return f"{__version__}-{token}"


def cached(database: Database, key: str, work: Callable[[], bytes]) -> bytes:
    path = _path_of(database, key)
    try:
        return path.read_bytes()
    except OSError:
        value = work()
    if database.path.exists() and path == _path_of(database, key):  # The hands may have changed meanwhile.
        if not path.parent.exists():
            clear(database)
        # The answer stands if the disk is full, or another process has just cleared the folder.
        with suppress(OSError, InputError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing("database", path) as file:
                file.write(value)
    return value


def is_cached(database: Database, key: str) -> bool:
    return _path_of(database, key).exists()


def clear(database: Database) -> None:
    """Of earlier revisions."""
    present = _path_of(database, "").parent
    for folder in set(present.parent.glob("*")) - {present}:
        shutil.rmtree(folder, ignore_errors=True)


def _path_of(database: Database, key: str) -> Path:
    name = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]
    return database.path.with_name("worked-out") / revision(database) / name
