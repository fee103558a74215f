"""The grades of decisions before the flop, and the solved spots that many of them share.

A hand that has been looked at has a row with its *basis*, which names all that its grades rest on, its number of
decisions, and the reason if some have no verdict. All of it can be worked out again from the hands.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from sqlite3 import Connection
from typing import NamedTuple

from overfold.store.database import Database, transaction
from overfold.store.packing import pack
from overfold.store.played import Played
from overfold.store.reviews import Reviewed


class StoredPreflop(NamedTuple):
    """One verdict. Amounts are in big blinds, or under prizes in the big blinds that are worth as much.

    A check counts as a call, and all sizes of raise count together. EVs are against giving up the pot.
    """

    step: int
    seat: str
    facing: str
    """One of ``KINDS``."""
    raiser: str
    """The seat of the last one, or empty."""
    cell: str
    word: str
    grade: str | None
    error: str | None
    lost_bb: float | None
    depends_on_range: bool
    headline: str
    least_bb: float
    most_bb: float
    floor_bb: float
    fold_chance: float
    """With the next two: how often equilibrium does so with these cards."""
    call_chance: float
    raise_chance: float
    range_folds: float
    """With the next two: the same for its whole range."""
    range_calls: float
    range_raises: float
    own_ev: float
    """Of the move that was made, at its own size."""
    call_ev: float | None
    """None where equilibrium never limps or calls, and the player did not either."""
    raise_ev: float | None
    """Of the best size. None where there is no raise."""
    pool_loss_bb: float | None
    """What equilibrium's best move would have gained against the pool's measured play. Only a loss has it solved."""


class GradedHand(NamedTuple):
    key: Reviewed
    text: str
    """That was graded."""
    basis: str
    decisions: int
    reason: str | None
    verdicts: Sequence[StoredPreflop]


def bases_in(played: Played) -> Iterator[tuple[Reviewed, str, str, str | None]]:
    """Each hand's site, stakes and basis, the latest first. There is no basis until it is graded."""
    table, values = played.table()
    query = f"""SELECT hand, player, site, stakes, basis FROM {table}
        JOIN hands ON id = hand LEFT JOIN preflop_hands USING (hand, player) ORDER BY hand DESC"""
    for hand, player, site, stakes, basis in played.connection.execute(query, values):
        yield Reviewed(hand, player), site, stakes, basis


def save(connection: Connection, hands: Iterable[GradedHand]) -> None:
    """But for any that was removed or given another text meanwhile."""
    marks = ", ".join("?" * (len(Reviewed._fields) + len(StoredPreflop._fields)))
    with transaction(connection):
        for key, text, basis, decisions, reason, verdicts in hands:
            if connection.execute(
                "SELECT 1 FROM hands WHERE id = ? AND text = ?", [key.hand, text]
            ).fetchone():
                connection.execute("DELETE FROM preflop_hands WHERE hand = ? AND player = ?", key)
                connection.execute(
                    "INSERT INTO preflop_hands VALUES (?, ?, ?, ?, ?)", [*key, basis, decisions, reason]
                )
                connection.executemany(
                    f"INSERT INTO preflop_decisions VALUES ({marks})", [(*key, *each) for each in verdicts]
                )
    pack(connection)


def verdicts_in(played: Played, kind: str = "") -> list[tuple[Reviewed, StoredPreflop]]:
    table, values = played.table(kind)
    columns = ", ".join(f"preflop_decisions.{name}" for name in StoredPreflop._fields)
    query = f"SELECT hand, player, {columns} FROM {table} JOIN preflop_decisions USING (hand, player)"
    return [(Reviewed(*row[:2]), StoredPreflop(*row[2:])) for row in played.connection.execute(query, values)]


def solved_spot(connection: Connection, key: str) -> bytes | None:
    found = connection.execute("SELECT solved FROM preflop_spots WHERE key = ?", [key]).fetchone()
    return found[0] if found else None


def save_spots(connection: Connection, solved: Mapping[str, bytes]) -> None:
    with transaction(connection):
        connection.executemany("INSERT OR REPLACE INTO preflop_spots VALUES (?, ?)", solved.items())


@contextmanager
def grading_lock(database: Database) -> Iterator[bool]:
    """Whether this process may grade, which only one does at a time. The lock goes when its holder does."""
    with closing(sqlite3.connect(database.path.with_name("grading.lock"), timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            yield False
        else:
            yield True
