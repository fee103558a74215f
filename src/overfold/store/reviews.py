"""The grades of imported hands. They go when their hand does."""

from collections import Counter
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from overfold.store.database import transaction

State = Literal["waiting", "graded", "stale", "failed", "skipped"]
Hands = tuple[str, list[Any]]
"""A table with the columns hand and player, and the values that it needs."""


class Reviewed(NamedTuple):
    """A player's part in a stored hand."""

    hand: int
    player: str


class StoredDecision(NamedTuple):
    step: int
    street: str
    position: str | None
    """None while more than two players are in."""
    line: str
    """What the player met, in words."""
    grade: str | None
    error: str | None
    lost_bb: float | None
    depends_on_range: bool
    headline: str | None


class StoredReview(NamedTuple):
    basis: str
    review: bytes
    lost_bb: float | None


def find(database: Connection, site: str, number: str, player: str) -> Reviewed | None:
    found = database.execute("SELECT id FROM hands WHERE number = ? AND site = ?", [number, site]).fetchone()
    return Reviewed(found[0], player) if found else None


def text_of(database: Connection, key: Reviewed) -> tuple[str, str] | None:
    """The reader and the text, unless the hand was removed."""
    found: tuple[str, str] | None = database.execute(
        "SELECT reader, text FROM hands WHERE id = ?", [key.hand]
    ).fetchone()
    return found


def number_of(database: Connection, key: Reviewed) -> str:
    found = database.execute("SELECT number FROM hands WHERE id = ?", [key.hand]).fetchone()
    return found[0] if found else ""


def name_of(database: Connection, key: Reviewed) -> str:
    site, number = database.execute("SELECT site, number FROM hands WHERE id = ?", [key.hand]).fetchone()
    return f"{site} {number}"


def load(database: Connection, key: Reviewed) -> StoredReview | None:
    query = "SELECT basis, review, lost_bb FROM reviews WHERE hand = ? AND player = ? AND review IS NOT NULL"
    found = database.execute(query, key).fetchone()
    return StoredReview(*found) if found else None


def save(
    database: Connection,
    site: str,
    number: str,
    player: str,
    stored: StoredReview,
    decisions: Iterable[StoredDecision],
    checked: str,
) -> None:
    """The hand is found again, since it may have been removed while it was solved."""
    with transaction(database):
        if key := find(database, site, number, player):
            database.execute("DELETE FROM reviews WHERE hand = ? AND player = ?", key)
            database.execute(
                "INSERT INTO reviews VALUES (?, ?, 'graded', NULL, ?, ?, ?, ?)", [*key, checked, *stored]
            )
            marks = ", ".join("?" * (len(key) + len(StoredDecision._fields)))
            database.executemany(
                f"INSERT INTO decisions VALUES ({marks})", [(*key, *each) for each in decisions]
            )


def mark(database: Connection, found: Sequence[tuple[Reviewed, State, str | None]], checked: str) -> None:
    """Set states, each with any reason. Grades that are there stay."""
    statement = """INSERT INTO reviews (hand, player, state, reason, checked)
        SELECT id, ?2, ?3, ?4, ?5 FROM hands WHERE id = ?1
        ON CONFLICT (hand, player) DO UPDATE SET state = ?3, reason = ?4, checked = ?5"""
    with transaction(database):
        database.executemany(statement, [(*key, state, reason, checked) for key, state, reason in found])


def unchecked(database: Connection, hands: Hands, checked: str, release: str) -> list[Reviewed]:
    """Those that have no state yet, and those whose state may no longer hold."""
    query = f"""SELECT hand, player FROM {hands[0]} LEFT JOIN reviews USING (hand, player) WHERE state IS NULL
        OR CASE WHEN state IN ('graded', 'stale') THEN checked != ? ELSE instr(checked, ?) != 1 END"""
    return [Reviewed(*row) for row in database.execute(query, [*hands[1], checked, release])]


def due(database: Connection, hands: Hands) -> list[Reviewed]:
    """The largest pots first, but any that failed last."""
    query = f"""SELECT hand, player FROM {hands[0]} JOIN reviews USING (hand, player)
        WHERE state NOT IN ('skipped', 'graded')
        ORDER BY state = 'failed', 1.0 * pot / blind DESC, hand"""
    return [Reviewed(*row) for row in database.execute(query, hands[1])]


def count_states(database: Connection, hands: Hands) -> Counter[tuple[str, str | None, bool]]:
    """By state, reason, and whether there are grades."""
    query = f"""SELECT state, reason, basis IS NOT NULL, count(*) FROM {hands[0]} JOIN reviews USING (hand, player)
        GROUP BY 1, 2, 3"""
    return Counter(
        {(state, reason, bool(has)): count for state, reason, has, count in database.execute(query, hands[1])}
    )


def decisions_in(database: Connection, hands: Hands) -> list[tuple[Reviewed, StoredDecision]]:
    columns = ", ".join(f"decisions.{name}" for name in StoredDecision._fields)
    query = f"SELECT hand, player, {columns} FROM {hands[0]} JOIN decisions USING (hand, player)"
    return [(Reviewed(*row[:2]), StoredDecision(*row[2:])) for row in database.execute(query, hands[1])]
