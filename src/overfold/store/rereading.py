"""Working out the figures of stored hands anew: after a migration, on request, or when a hand changes hero.

A stale hand is marked in the database, and parsed while nothing is locked. Each batch is a short transaction, so the
trainer can save between them, and after a kill the next audit carries on from the last one.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from sqlite3 import Connection

from overfold.histories.parsing import Parsed, Unread, parse_hand
from overfold.store import hands as store
from overfold.store.database import connect, transaction
from overfold.system.progress import ShowProgress
from overfold.system.workers import in_order


@dataclass
class Reread:
    read: int = 0
    unread: list[Unread] = field(default_factory=list)
    finished: bool = True


def hands_waiting() -> int:
    """How many must be read again before an audit."""
    with connect() as database:
        return store.count_stale(database)


def catch_up(
    progress: ShowProgress = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
    workers: int | None = None,
) -> Reread:
    """Read the stale hands, if there are any."""
    result = Reread()
    with connect() as database:
        while waiting := store.count_stale(database):
            write_quickly(database)
            done = 0
            for results in in_order(_parse_kept, store.stale_texts(database), workers):
                with transaction(database):
                    store.renew(database, results)
                unread = [hand._replace(text="") for _, hand in results if isinstance(hand, Unread)]
                result.read += len(results) - len(unread)
                result.unread += unread
                done = min(done + len(results), waiting)
                progress(done / waiting, f"Reading your hands again: {done:,} of {waiting:,}")
                if stop():
                    result.finished = False
                    return result
    return result


def write_quickly(database: Connection) -> None:
    """A power cut may then lose the last batches, but never part of one."""
    database.execute("PRAGMA synchronous = NORMAL")
    database.execute("PRAGMA cache_size = -64000")
    database.execute("PRAGMA wal_autocheckpoint = 16000")


def _parse_kept(batch: list[store.KeptText]) -> list[tuple[store.KeptText, Parsed | Unread]]:
    return [(kept, parse_hand(kept.site, kept.reader, kept.text)) for kept in batch]
