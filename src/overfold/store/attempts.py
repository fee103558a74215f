"""Every answer given in the trainer."""

from dataclasses import astuple, dataclass, fields
from sqlite3 import Connection

from overfold.store.database import Database


@dataclass(frozen=True)
class Attempt:
    """A row of the attempts table; schema.py describes the columns."""

    run: str
    step: int
    answered_at: str
    drill: str
    topic: str
    spot: str
    answer: str
    grade: str
    street: str | None = None
    position: str | None = None
    size: float | None = None
    chosen_size: float | None = None
    story: str | None = None
    pot: float | None = None
    ev_loss: float | None = None
    equity: float | None = None
    passive_chance: float | None = None
    raise_chance: float | None = None
    mistake: str | None = None


COLUMNS = [field.name for field in fields(Attempt)]
_SELECT = f"SELECT {', '.join(COLUMNS)} FROM attempts"


def insert_attempt(connection: Connection, attempt: Attempt) -> None:
    marks = ", ".join("?" * len(COLUMNS))
    connection.execute(f"INSERT INTO attempts ({', '.join(COLUMNS)}) VALUES ({marks})", astuple(attempt))


def count_attempts(database: Database) -> int:
    """None is ever deleted, so their row ids count them."""
    with database.reading() as connection:
        (count,) = connection.execute("SELECT max(rowid) FROM attempts").fetchone()
    return count or 0


def load_attempts(database: Database, latest: int = -1, *, of_first: int | None = None) -> list[Attempt]:
    """All of them, or the latest so many, oldest first. ``of_first`` leaves out any that came after so many."""
    with database.reading() as connection:
        rows = connection.execute(
            f"{_SELECT} WHERE rowid <= coalesce(?, rowid) ORDER BY rowid DESC LIMIT ?", [of_first, latest]
        )
        return [Attempt(*row) for row in rows][::-1]


def attempts_of(database: Database, run: str) -> list[Attempt]:
    with database.reading() as connection:
        return [Attempt(*row) for row in connection.execute(f"{_SELECT} WHERE run = ? ORDER BY step", [run])]
