"""Where each of the trainer's runs has got to. Its attempts outlast it, and those of early releases have none."""

from typing import NamedTuple

from overfold.store.attempts import Attempt, insert_attempt
from overfold.store.database import Database, transaction


class StoredRun(NamedTuple):
    """A row of the runs table without its plan, which may be large; schema.py describes the columns."""

    id: str
    step: int
    number: int
    questions: int
    settings: str
    place: str | None


_SELECT = "SELECT id, step, number, count, settings, place FROM runs"
_SAVE = """
    INSERT INTO runs (id, step, number, count, settings, place, plan) VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET step = excluded.step, number = excluded.number, place = excluded.place
    WHERE step = excluded.step - 1 AND place IS NOT NULL
"""


def save_step(
    database: Database,
    run: StoredRun,
    plan: str,
    attempt: Attempt | None,
    answer: str | None,
    hand: str | None = None,
) -> bool:
    """All or nothing. False, with nothing saved, if another tab or terminal has taken this step already."""
    with database.writing() as connection, transaction(connection):
        if not connection.execute(_SAVE, [*run, plan]).rowcount:
            return False
        if attempt:
            insert_attempt(connection, attempt)
        if attempt and answer:
            connection.execute("INSERT INTO run_answers VALUES (?, ?, ?)", [run.id, attempt.step, answer])
        if hand:
            connection.execute("REPLACE INTO run_hands VALUES (?, ?, ?)", [run.id, run.number, hand])
    return True


def finish_run(database: Database, key: str) -> None:
    with database.writing() as connection:
        connection.execute(
            "UPDATE runs SET step = step + 1, place = NULL, plan = NULL WHERE id = ? AND place IS NOT NULL",
            [key],
        )


def load_run(database: Database, key: str) -> StoredRun | None:
    with database.reading() as connection:
        row = connection.execute(f"{_SELECT} WHERE id = ?", [key]).fetchone()
    return StoredRun(*row) if row else None


def load_runs(database: Database) -> list[StoredRun]:
    with database.reading() as connection:
        return [StoredRun(*row) for row in connection.execute(_SELECT)]


def load_plan(database: Database, key: str) -> str:
    with database.reading() as connection:
        (plan,) = connection.execute("SELECT plan FROM runs WHERE id = ?", [key]).fetchone()
    return plan or ""


def load_answers(database: Database, key: str) -> list[str]:
    with database.reading() as connection:
        rows = connection.execute("SELECT answer FROM run_answers WHERE run = ? ORDER BY step", [key])
        return [answer for (answer,) in rows]


def load_hands(database: Database, key: str) -> list[str]:
    with database.reading() as connection:
        rows = connection.execute("SELECT record FROM run_hands WHERE run = ? ORDER BY number", [key])
        return [hand for (hand,) in rows]
