"""Opening the database and bringing it up to date. A command or the server does so once, as it starts.

After a migration, or when a hand's text or hero has changed, the hand is marked *stale*. It is then parsed again while
nothing is locked, and written in short transactions, so that after a kill the next start carries on.
"""

import logging
from dataclasses import dataclass, field, replace

from overfold.errors import InputError
from overfold.histories.parsing import Parsed, Unread, parse_hand
from overfold.store import hands as store
from overfold.store.database import Database, transaction, write_quickly
from overfold.system.home import home
from overfold.system.progress import ShowProgress
from overfold.system.workers import in_order

_log = logging.getLogger(__name__)


@dataclass
class Reread:
    read: int = 0
    unread: list[Unread] = field(default_factory=list)


def open_database(progress: ShowProgress = lambda *_: None) -> Database:
    """Whatever is wrong with it is reported when it is used, since much of Overfold works without it."""
    database = Database(home() / "overfold.db")
    if not database.path.exists():
        return database
    try:
        database.migrate()
        if waiting := _count_stale(database):
            _log.info(
                f"Reading your {waiting:,} hands again first. If this is stopped, it carries on next time."
            )
            if unread := len(reread_stale(database, progress).unread):
                _log.info(
                    f"{unread:,} can no longer be read and are left out; overfold import --again says why."
                )
        database.drop_backup()
    except InputError as error:
        if error.field != "database":
            raise
        return replace(database, failure=error.reason)
    return database


def reread_stale(database: Database, progress: ShowProgress, workers: int | None = None) -> Reread:
    result = Reread()
    while waiting := _count_stale(database):
        with database.writing() as connection:
            write_quickly(connection)
            done = 0
            for results in in_order(_parse_kept, store.stale_texts(connection), workers):
                with transaction(connection):
                    store.renew(connection, results)
                unread = [hand._replace(text="") for _, hand in results if isinstance(hand, Unread)]
                result.read += len(results) - len(unread)
                result.unread += unread
                done = min(done + len(results), waiting)
                progress(done / waiting, f"Reading your hands again: {done:,} of {waiting:,}")
    return result


def _count_stale(database: Database) -> int:
    with database.reading() as connection:
        return store.count_stale(connection)


def _parse_kept(batch: list[store.KeptText]) -> list[tuple[store.KeptText, Parsed | Unread]]:
    return [(kept, parse_hand(kept.site, kept.reader, kept.text)) for kept in batch]
