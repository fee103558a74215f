"""Every answer given in the trainer."""

from dataclasses import astuple, dataclass, fields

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


def save_attempt(database: Database, attempt: Attempt) -> None:
    """Committed before it returns. A step of a run that is saved already stays as it is."""
    with database.writing() as connection:
        marks = ", ".join("?" * len(COLUMNS))
        connection.execute(
            f"INSERT OR IGNORE INTO attempts ({', '.join(COLUMNS)}) VALUES ({marks})", astuple(attempt)
        )


def load_attempts(database: Database, latest: int = -1) -> list[Attempt]:
    """All of them, or the latest so many, oldest first."""
    with database.reading() as connection:
        rows = connection.execute(
            f"SELECT {', '.join(COLUMNS)} FROM attempts ORDER BY rowid DESC LIMIT ?", [latest]
        )
        return [Attempt(*row) for row in rows][::-1]
