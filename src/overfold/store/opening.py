"""Opening the database and bringing it up to date. A command or the server does so once, as it starts.

When the readers may have changed, every hand is marked *stale*. It is then parsed again while nothing is locked, and
written in short transactions, so that after a kill the next start carries on. Skipped hands get another try too.
"""

import logging
from dataclasses import dataclass, field, replace

from overfold.errors import InputError
from overfold.histories.parsing import Parsed, Unread, parse_hands
from overfold.store import hands as store
from overfold.store import skipped
from overfold.store.database import Database, transaction, write_quickly
from overfold.store.packing import pack
from overfold.system.home import home
from overfold.system.progress import ShowProgress
from overfold.system.workers import in_order
from overfold.text.display import counted

_log = logging.getLogger(__name__)


@dataclass
class Reread:
    read: int = 0
    """Of skipped hands, only those that prove to be new."""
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
                f"Reading your {counted(waiting, 'hand')} again first. If this is stopped, it carries on next time."
            )
            if unread := len(reread_stale(database, progress).unread):
                _log.info(
                    f"{unread:,} can no longer be read and are left out; overfold import --again says why."
                )
        if _count_untried(database) and (added := retry_skipped(database, progress, untried=True).read):
            _log.info(f"Added {counted(added, 'hand')} that an earlier release skipped.")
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
            pack(connection)
    return result


def retry_skipped(
    database: Database, progress: ShowProgress, workers: int | None = None, *, untried: bool = False
) -> Reread:
    """All that are kept, or the ``untried``. One that came whole in another file is not reported."""
    result, done = Reread(), 0
    with database.writing() as connection:
        write_quickly(connection)
        waiting = skipped.count(connection, untried=untried)
        for results in in_order(_parse_skipped, skipped.texts(connection, untried=untried), workers):
            with transaction(connection):
                result.read += store.retry_skipped(connection, results)
            for _, hand in results:
                if isinstance(hand, Unread) and not skipped.came_whole(connection, hand):
                    result.unread.append(hand._replace(text=""))
            done = min(done + len(results), waiting)
            progress(done / max(waiting, 1), f"Trying skipped hands again: {done:,} of {waiting:,}")
        pack(connection)
    return result


def _count_untried(database: Database) -> int:
    with database.reading() as connection:
        return skipped.count(connection, untried=True)


def _parse_skipped(batch: list[skipped.SkippedText]) -> list[tuple[bytes, Parsed | Unread]]:
    return list(zip([each[0] for each in batch], parse_hands([each[1:] for each in batch]), strict=True))


def _count_stale(database: Database) -> int:
    with database.reading() as connection:
        return store.count_stale(connection)


def _parse_kept(batch: list[store.KeptText]) -> list[tuple[store.KeptText, Parsed | Unread]]:
    return list(zip(batch, parse_hands([kept[1:] for kept in batch]), strict=True))
