"""The grades of imported hands. They go when their hand does, or when its text no longer has what they are of."""

import json
import zlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from overfold.histories.hand import HandError
from overfold.histories.outcomes import SAW_FLOP
from overfold.histories.replay import Replay
from overfold.histories.seating import seats_of
from overfold.store.database import transaction
from overfold.store.duplicates import with_play
from overfold.store.played import FIRST_IMPORT, GRADED_BY, Played
from overfold.store.plays import play_of, read_numbered

CHANGED = ""
"""In place of a revision, where a hand's prizes are no longer those that it was graded for."""
METHOD = 2
"""It goes up with any change that gives a hand other grades after the flop."""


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
    least_bb: float | None
    """With the next, the range of its loss, also without a grade. None where it was not solved."""
    most_bb: float | None
    word: str | None = None
    """Fold, call or raise. A check counts as a call, and a bet as a raise. Release 0.2 stored none from here on."""
    cell: str | None = None
    holding: str | None = None
    """One of ``GROUPS``."""
    better: str | None = None
    """The word for the best action. Without a grade, it and the rest are None."""
    floor_bb: float | None = None
    fold_chance: float | None = None
    """With the next two: how often equilibrium does so with these cards, also where the grade is against a read."""
    call_chance: float | None = None
    raise_chance: float | None = None


class StoredReview(NamedTuple):
    basis: str
    review: bytes
    lost_bb: float | None


class Flop(NamedTuple):
    """A hand in which the player saw the flop."""

    key: Reviewed
    site: str
    number: str
    import_id: int
    """The first that brought it."""
    stakes: str
    marks: int
    pot_bb: float
    failed: bool
    """Whether the last try to grade it did."""
    basis: str | None
    """None where it has no review."""
    checked: str | None
    """The revision of the hands at which it was reviewed."""
    method: int | None
    """By which it was."""


def find(connection: Connection, played: Replay, player: str) -> Reviewed | None:
    """The stored hand that this is, also where others have its id."""
    key = next(with_play(connection, played.hand.site, played.hand.id, play_of(played)), None)
    return Reviewed(key, player) if key else None


def text_of(connection: Connection, key: Reviewed) -> tuple[str, str, str] | None:
    """The id, the reader and the text, unless the hand was removed."""
    found: tuple[str, str, str] | None = connection.execute(
        "SELECT number, reader, text FROM hands WHERE id = ?", [key.hand]
    ).fetchone()
    return found


def name_of(connection: Connection, key: Reviewed) -> tuple[str, str]:
    """The site and the number, or empty text if the hand was removed."""
    return connection.execute("SELECT site, number FROM hands WHERE id = ?", [key.hand]).fetchone() or (
        "",
        "",
    )


def load(connection: Connection, key: Reviewed) -> StoredReview | None:
    query = "SELECT basis, review, lost_bb FROM reviews WHERE hand = ? AND player = ? AND review IS NOT NULL"
    found = connection.execute(query, key).fetchone()
    return StoredReview(*found) if found else None


def revision_of(connection: Connection, key: Reviewed) -> str | None:
    """Of the hands, when a stored review was made."""
    query = "SELECT checked FROM reviews WHERE hand = ? AND player = ?"
    checked: str | None = connection.execute(query, key).fetchone()[0]
    return checked


def save(
    connection: Connection,
    played: Replay,
    player: str,
    stored: StoredReview,
    decisions: Iterable[StoredDecision],
    checked: str,
) -> None:
    """The hand is found again, since it may have been removed or given another text while it was solved."""
    with transaction(connection):
        if (key := find(connection, played, player)) and _fitting(connection, key, stored.review):
            connection.execute("DELETE FROM reviews WHERE hand = ? AND player = ?", key)
            connection.execute(
                "INSERT INTO reviews VALUES (?, ?, 'graded', NULL, ?, ?, ?, ?)", [*key, checked, *stored]
            )
            marks = ", ".join("?" * (len(key) + len(StoredDecision._fields)))
            connection.executemany(
                f"INSERT INTO decisions VALUES ({marks})", [(*key, *each) for each in decisions]
            )


def drop_outdated(connection: Connection, hands: Iterable[int]) -> None:
    """Delete the reviews that the present text of these hands does not bear out. The rest get its seats.

    Grades before the flop all go, since they are soon worked out again from the spots that are kept.
    Callers hold the transaction.
    """
    query = "SELECT player, review FROM reviews WHERE hand = ? AND review IS NOT NULL"
    for hand in hands:
        connection.execute("DELETE FROM preflop_hands WHERE hand = ?", [hand])
        for player, review in connection.execute(query, [hand]).fetchall():
            key = Reviewed(hand, player)
            if played := _fitting(connection, key, review):
                update = "UPDATE reviews SET review = ? WHERE hand = ? AND player = ?"
                connection.execute(update, [_with_seats(review, played), *key])
            else:
                connection.execute("DELETE FROM reviews WHERE hand = ? AND player = ?", key)


def _with_seats(review: bytes, played: Replay) -> bytes:
    told, seats = json.loads(zlib.decompress(review)), seats_of(played)
    for step in told["steps"]:
        step["seat"] = seats[step["player"]]
    return zlib.compress(json.dumps(told).encode())


def _fitting(connection: Connection, key: Reviewed, review: bytes) -> Replay | None:
    """The stored hand, if it has that review's cards, board and moves.

    Another hero's copy of a hand may hide the player's cards, or give their name to someone else.
    """
    if not (text := text_of(connection, key)):
        return None
    try:
        played = read_numbered(*text)
    except HandError:
        return None
    told = json.loads(zlib.decompress(review))
    fits = (
        told["cards"] == played.hand.cards.get(key.player)
        and told["board"] == played.hand.board
        and [(step["player"], step["action"]) for step in told["steps"]]
        == [(move.player, move.word) for move in played.moves]
    )
    return played if fits else None


def mark_failed(connection: Connection, key: Reviewed, reason: str) -> None:
    """Grades that are there stay."""
    statement = """INSERT INTO reviews (hand, player, state, reason) SELECT id, ?2, 'failed', ?3 FROM hands
        WHERE id = ?1 ON CONFLICT (hand, player) DO UPDATE SET state = 'failed', reason = ?3"""
    connection.execute(statement, [*key, reason])


def bases(connection: Connection, but: str) -> list[tuple[Reviewed, str]]:
    """Of all reviews, but for those that were made at that revision."""
    query = "SELECT hand, player, basis FROM reviews WHERE basis IS NOT NULL AND checked != ?"
    return [(Reviewed(hand, player), basis) for hand, player, basis in connection.execute(query, [but])]


def count_bases(connection: Connection, but: str) -> int:
    query = "SELECT count(*) FROM reviews WHERE checked != ? AND basis IS NOT NULL"
    return int(connection.execute(query, [but]).fetchone()[0])


def flops_seen(played: Played, kind: str = "") -> list[Flop]:
    table, values = played.table(kind)
    query = f"""SELECT hand, player, site, number, {FIRST_IMPORT}, stakes, marks, 1.0 * pot / blind,
        state IS 'failed', basis, checked, {GRADED_BY}
        FROM {table} AS own JOIN hands ON id = hand LEFT JOIN reviews USING (hand, player)
        WHERE marks & {SAW_FLOP} ORDER BY hand"""
    return [Flop(Reviewed(*row[:2]), *row[2:]) for row in played.connection.execute(query, values)]


def decisions_in(played: Played, kind: str = "") -> list[tuple[Reviewed, StoredDecision]]:
    table, values = played.table(kind)
    columns = ", ".join(f"decisions.{name}" for name in StoredDecision._fields)
    query = f"SELECT hand, player, {columns} FROM {table} JOIN decisions USING (hand, player)"
    return [
        (Reviewed(*row[:2]), StoredDecision(*row[2:])) for row in played.connection.execute(query, values)
    ]
