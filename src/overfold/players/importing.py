"""Importing files into the store: read in order, parse on all cores, write a batch at a time."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass, field

from overfold.histories.parsing import Parsed, Unread, parse_blocks, parse_hand
from overfold.histories.sources import Block, Sources
from overfold.store import hands as store
from overfold.store.database import connect, transaction
from overfold.system.processes import exit_with_parent
from overfold.system.resources import cores

_BATCH = 900_000  # Characters.
_WORTH_WORKERS = 8  # Batches: fewer are done before workers could start.


@dataclass(frozen=True)
class Skipped:
    file: str
    hand: str
    """Empty where the whole file was skipped."""
    reason: str


@dataclass
class ImportReport:
    imported: int = 0
    duplicates: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    finished: bool = True

    def __str__(self) -> str:
        return f"{self.imported:,} hands imported, {self.duplicates:,} already here, {len(self.skipped):,} skipped"


def import_hands(
    sources: Sources,
    *,
    workers: int | None = None,
    progress: Callable[[float, str], None] = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> ImportReport:
    """However it ends, whole hands only are stored, and running it again finishes it."""
    report = ImportReport()
    with connect() as database:
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA cache_size = -64000")
        database.execute("PRAGMA wal_autocheckpoint = 16000")
        for results in _parsed(_batches(sources), workers or cores()):
            hands = [each for each in results if isinstance(each, Parsed)]
            unread = [each for each in results if isinstance(each, Unread)]
            with transaction(database):
                new = store.add_hands(database, hands)
                store.add_skipped(database, unread)
            report.imported += new
            report.duplicates += len(hands) - new
            report.skipped += [Skipped(*each[:3]) for each in unread]
            progress(sources.share_read, str(report))
            if stop():
                report.finished = False
                break
    return report


def import_again() -> ImportReport:
    """Read every kept text with the present readers, all or nothing. ``duplicates`` counts those read before."""
    report = ImportReport()
    with connect() as database, transaction(database):
        for table in ("bets", "tallies", "games"):
            database.execute(f"DELETE FROM {table}")
        stored = database.execute("SELECT id, site, reader, text FROM hands ORDER BY id")
        while rows := stored.fetchmany(1000):
            results = [(key, parse_hand(site, name, text)) for key, site, name, text in rows]
            read = [(key, hand) for key, hand in results if isinstance(hand, Parsed)]
            store.add_figures(database, read)
            keys = [(hand.site, hand.number, key) for key, hand in read]
            database.executemany("UPDATE OR IGNORE hands SET site = ?, number = ? WHERE id = ?", keys)
            report.duplicates += len(read)
            report.skipped += [Skipped(*hand[:3]) for _, hand in results if isinstance(hand, Unread)]
        database.execute(  # A hand that was cut short in one file may have come whole in another.
            """DELETE FROM skipped_hands WHERE EXISTS
            (SELECT 1 FROM hands WHERE number = skipped_hands.number AND reader = skipped_hands.reader)"""
        )
        for (digest,) in database.execute("SELECT digest FROM skipped_hands").fetchall():
            hand = parse_hand(
                *database.execute(
                    "SELECT file, reader, text FROM skipped_hands WHERE digest = ?", [digest]
                ).fetchone()
            )
            if isinstance(hand, Parsed):
                report.imported += store.add_hands(database, [hand])
                database.execute("DELETE FROM skipped_hands WHERE digest = ?", [digest])
            else:
                report.skipped.append(Skipped(*hand[:3]))
    return report


def _batches(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    batch, size = [], 0
    for block in blocks:
        batch.append(block)
        size += len(block.text) + 100
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _parsed(batches: Iterator[list[Block]], workers: int) -> Iterator[list[Parsed | Unread]]:
    """Results in order, with only a few batches under way at a time, so that memory stays flat."""
    for count, batch in enumerate(batches, 1):
        yield parse_blocks(batch)
        if workers > 1 and count == _WORTH_WORKERS:
            break
    else:
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), exit_with_parent)
    try:
        under_way: deque[Future[list[Parsed | Unread]]] = deque()
        for batch in batches:
            under_way.append(pool.submit(parse_blocks, batch))
            if len(under_way) > 2 * workers:
                yield under_way.popleft().result()
        for future in under_way:
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
