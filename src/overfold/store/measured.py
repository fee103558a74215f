"""What is measured from the hands: ranges, and the spots behind reads. It is forgotten whenever the hands change."""

import secrets
from collections.abc import Iterator, Mapping
from sqlite3 import Connection
from typing import NamedTuple

from overfold.store.database import transaction

_READ_AT_ONCE = 500


class Measurement(NamedTuple):
    seen: str
    """As JSON."""
    fit: bytes | None = None


def forget(database: Connection) -> None:
    database.execute("DELETE FROM measured")


def measurement_of(database: Connection, who: str, model: str) -> Measurement | None:
    row = database.execute(
        "SELECT seen, fit FROM measured WHERE who = ? AND model = ?", [who, model]
    ).fetchone()
    return Measurement(*row) if row else None


def keep_fit(database: Connection, who: str, seen: str, fit: bytes) -> None:
    database.execute("UPDATE measured SET fit = ? WHERE who = ? AND seen = ?", [fit, who, seen])


def put(database: Connection, who: str, model: str, seen: str) -> None:
    database.execute(
        "INSERT OR REPLACE INTO measured (who, model, seen) VALUES (?, ?, ?)", [who, model, seen]
    )


def begin(database: Connection) -> str:
    """A mark that lasts until the hands change."""
    mark = secrets.token_hex(8)
    database.execute("INSERT INTO measured (who, model, seen) VALUES (?, '', '')", [mark])
    return mark


def keep(database: Connection, mark: str, model: str, seen: Mapping[str, str]) -> None:
    """Unless the hands have changed since that mark."""
    with transaction(database):
        if measurement_of(database, mark, ""):
            forget(database)
            rows = ((who, model, text) for who, text in seen.items())
            database.executemany("INSERT INTO measured (who, model, seen) VALUES (?, ?, ?)", rows)


def latest_hands(database: Connection, most: int) -> Iterator[list[tuple[str, str, str]]]:
    """Batches of hero, reader and text: so many no-limit hands of each hero, and of those with none."""
    ranked = """SELECT hand, hero, row_number() OVER (PARTITION BY hero ORDER BY played_at DESC, hand DESC) AS place
        FROM hand_games WHERE stakes LIKE 'no-limit%'"""
    rows = database.execute(
        f"SELECT hero, reader, text FROM ({ranked}) JOIN hands ON id = hand WHERE place <= ?", [most]
    )
    while batch := rows.fetchmany(_READ_AT_ONCE):
        yield batch


def hero_called(database: Connection, site: str, name: str, number: str) -> str | None:
    """Whose hand this is, or if it is not imported, who mostly has that name on that site."""
    stored = """SELECT hero FROM hands JOIN hand_games ON id = hand
        WHERE hands.site = ?1 AND number = ?3 AND hero_name = ?2"""
    usual = "SELECT hero FROM games WHERE site = ?1 AND hero_name = ?2 GROUP BY hero ORDER BY sum(hands) DESC"
    found = (
        database.execute(stored, [site, name, number]).fetchone()
        or database.execute(usual, [site, name]).fetchone()
    )
    return found[0] if found else None
