"""What is imported, and taking an import back."""

from collections.abc import Callable
from dataclasses import dataclass

from overfold.errors import InputError
from overfold.players.games import heroes_of
from overfold.players.scope import commonest_players
from overfold.store import cache
from overfold.store import imports as store
from overfold.store.database import Database, check_sound, taking_turns, write_quickly
from overfold.store.finding import StakesPlayed, games_played
from overfold.store.packing import pack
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


def imported(database: Database) -> Imported:
    with database.reading() as connection:
        games = games_played(connection)
        return Imported(games, commonest_players(connection, _MOST_NAMES), heroes_of(games))


def list_imports(database: Database) -> ImportList:
    with database.reading() as connection:
        return ImportList(store.stored_imports(connection))


def check_import(database: Database, number: int) -> None:
    with database.reading() as connection:
        if not (0 < number < 2**63 and store.has_import(connection, number)):
            raise InputError("number", f"there is no import {number}")


def remove_import(
    database: Database,
    number: int,
    *,
    progress: ShowProgress = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> Removal:
    """A batch at a time. If it is cut short, the import is still listed with the rest of its hands."""
    check_import(database, number)
    result = Removal()
    with database.writing() as connection:
        check_sound(connection)
        write_quickly(connection)
        total = store.count_hands(connection, number)
        while result.finished:
            with taking_turns(connection):
                removed, kept = store.remove_some(connection, number)
            if not removed + kept:
                break
            result.removed, result.kept = result.removed + removed, result.kept + kept
            progress((result.removed + result.kept) / max(total, 1), str(result))
            result.finished = not stop()
        pack(connection)
    cache.clear(database)
    return result
