"""Importing files into the store: read in order, parse on all cores, write a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection

from overfold.errors import InputError
from overfold.histories.parsing import Parsed, Unread, parse_blocks
from overfold.histories.sources import Block, Sources
from overfold.players.games import read_hero
from overfold.store import hands as store
from overfold.store import skipped
from overfold.store.database import Database, check_sound, taking_turns, transaction, write_quickly
from overfold.store.imports import add_import, has_import, set_refused_files
from overfold.store.opening import reread_stale, retry_skipped
from overfold.store.packing import pack
from overfold.store.schema import PART
from overfold.system.processes import collecting_seldom
from overfold.system.progress import ShowProgress
from overfold.system.workers import in_order
from overfold.text.display import counted

_BATCH = 900_000  # Characters.
_WRITTEN_AT_ONCE = 5000  # Hands. Only a large document, which is parsed whole, gives more.

Results = list[Parsed | Unread]
Writing = Callable[[Connection], AbstractContextManager[None]]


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
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        hands = counted(self.imported, "hand")
        return f"{hands} imported, {self.duplicates:,} already here, {len(self.skipped):,} skipped"


def import_hands(
    database: Database,
    sources: Sources,
    *,
    name: str = "Files",
    hero: str = "",
    workers: int | None = None,
    progress: ShowProgress = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> ImportReport:
    """However it ends, whole hands only are stored, and running it again finishes it.

    The import is listed under ``name``. ``hero`` says whose hands these are, also where they are stored already.
    """
    report, import_id, hero = ImportReport(), 0, read_hero(hero)
    redecoded, refused = bool(sources.encoding), set[str]()
    with database.writing() as connection, collecting_seldom():
        write_quickly(connection)
        for results, writing in _writes(in_order(parse_blocks, _batches(sources), workers)):
            hands = [each for each in results if isinstance(each, Parsed)]
            unread = [each for each in results if isinstance(each, Unread)]
            if any(each.text for each in results):
                with writing(connection):
                    import_id = import_id or add_import(connection, name, hero)
                    if not has_import(connection, import_id):
                        raise InputError("import", "was removed while it ran")
                    new = store.add_hands(connection, hands, import_id, redecoded=redecoded)
                    skipped.add(connection, unread, import_id)
                report.imported += new
                if report.imported % PART < new:
                    pack(connection, growing=True)
                report.duplicates += len(hands) - new
            report.skipped += [Skipped(*each[:3]) for each in unread]
            refused |= {each.file for each in unread if not each.hand and not each.text}
            report.notes = sources.notes
            progress(sources.share_read, str(report))
            if stop():
                report.finished = False
                break
        if import_id and refused:
            with transaction(connection):
                set_refused_files(connection, import_id, len(refused))
        pack(connection)
    return report


def name_for(paths: Sequence[Path]) -> str:
    """What an import of these is listed as."""
    first, *rest = sorted(path.resolve().name for path in paths) or [""]
    name = "".join(letter if letter.isprintable() else "?" for letter in first) or "Files"
    return f"{name} and {len(rest):,} more" if rest else name


def import_again(
    database: Database, *, workers: int | None = None, progress: ShowProgress = lambda *_: None
) -> ImportReport:
    """Read every kept text with the present readers. ``duplicates`` counts those read before."""
    with database.writing() as connection:
        check_sound(connection)
        store.mark_all_stale(connection)
    stored = reread_stale(database, progress, workers)
    retried = retry_skipped(database, progress, workers)  # With them, any that can no longer be read.
    return ImportReport(retried.read, stored.read, [Skipped(*hand[:3]) for hand in retried.unread])


def _writes(parsed: Iterable[Results]) -> Iterator[tuple[Results, Writing]]:
    """What each transaction holds. Between the parts of one batch there is no parsing to leave the lock free."""
    for results in parsed:
        writing = taking_turns if len(results) > _WRITTEN_AT_ONCE else transaction
        for start in range(0, len(results), _WRITTEN_AT_ONCE):
            yield results[start : start + _WRITTEN_AT_ONCE], writing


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
