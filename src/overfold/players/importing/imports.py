"""What is imported, and taking an import back."""

from collections.abc import Callable
from dataclasses import dataclass

from overfold.errors import InputError
from overfold.players.audit.selection import AuditQuestion, Selection
from overfold.players.games import StakesPlayed, heroes_of
from overfold.store import imports as store
from overfold.store.database import check_sound, connect, taking_turns
from overfold.store.rereading import catch_up, write_quickly
from overfold.system.progress import ShowProgress
from overfold.text.display import counted

_MOST_NAMES = 300


@dataclass(frozen=True)
class Imported:
    games: list[StakesPlayed]
    names: list[str]
    """The players who have faced the most bets."""
    heroes: list[str]


@dataclass(frozen=True)
class ImportList:
    imports: list[store.StoredImport]
    """The latest first."""


@dataclass
class Removal:
    removed: int = 0
    kept: int = 0
    """Hands that another import brought too."""
    finished: bool = True

    def __str__(self) -> str:
        return f"{counted(self.removed, 'hand')} removed, {self.kept:,} kept for another import"


def imported() -> Imported:
    with connect() as database:
        everything = Selection(database, AuditQuestion())
        names = [name for name, _ in everything.players(_MOST_NAMES)]
        return Imported(everything.games, names, heroes_of(everything.games))


def list_imports() -> ImportList:
    catch_up()
    with connect() as database:
        database.execute("BEGIN")
        return ImportList(store.stored_imports(database))


def check_import(number: int) -> None:
    with connect() as database:
        if not (0 < number < 2**63 and store.has_import(database, number)):
            raise InputError("number", f"there is no import {number}")


def remove_import(
    number: int, *, progress: ShowProgress = lambda *_: None, stop: Callable[[], bool] = lambda: False
) -> Removal:
    """A batch at a time. If it is cut short, the import is still listed with the rest of its hands."""
    if not catch_up(progress, stop).finished:
        return Removal(finished=False)
    check_import(number)
    result = Removal()
    with connect() as database:
        check_sound(database)
        write_quickly(database)
        total = store.count_hands(database, number)
        while True:
            with taking_turns(database):
                removed, kept = store.remove_some(database, number)
            if not removed + kept:
                break
            result.removed, result.kept = result.removed + removed, result.kept + kept
            progress((result.removed + result.kept) / max(total, 1), str(result))
            if stop():
                result.finished = False
                return result
    catch_up(progress, stop)
    return result
