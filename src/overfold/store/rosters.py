"""Who sat in each block of 64 hands, so that one opponent's hands are found without reading all the rest.

A roster leaves out each hand's own hero, and anonymous tables. Callers that write hold the transaction.
"""

from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection

from overfold.store.sums import Game, as_stored, games_where

_BLOCK = 64


def mark_of(player: str) -> str:
    """Text that the stored outcomes and the roster hold if the player was dealt in."""
    return f"[{as_stored(player)},"


def hands_with(marks: int) -> str:
    """A query for the hands in which an opponent may have any of so many marks, which are its values twice over."""
    names, outcomes = (" OR ".join([f"instr({text}, ?)"] * marks) for text in ("names", "outcomes"))
    return f"""SELECT hand FROM rosters CROSS JOIN hand_games
        ON hand BETWEEN block * {_BLOCK} AND block * {_BLOCK} + {_BLOCK - 1} WHERE ({names}) AND ({outcomes})"""


def enrol(connection: Connection, games: Iterable[tuple[int, Game]]) -> None:
    names = defaultdict[int, set[str]](set)
    for key, game in games:
        if not game.anonymous:
            names[key // _BLOCK].update(
                [each.player for each in game.result.outcomes if each.player != game.hero_name]
            )
    connection.executemany(
        "INSERT INTO rosters VALUES (?, ?) ON CONFLICT (block) DO UPDATE SET names = names || excluded.names",
        [(block, "".join(map(mark_of, sorted(own)))) for block, own in names.items()],
    )


def renew(connection: Connection, keys: Iterable[int]) -> None:
    """Make afresh the rosters that these hands were in."""
    for block in {key // _BLOCK for key in keys}:
        first = block * _BLOCK
        connection.execute("DELETE FROM rosters WHERE block = ?", [block])
        games = games_where(connection, "hand >= ? AND hand < ? AND NOT anonymous", [first, first + _BLOCK])
        enrol(connection, [(first, game) for game in games])
