"""What is worked out from each hand, and its sums. Callers hold the transaction."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from overfold.histories.bets import Faced
from overfold.histories.parsing import Parsed
from overfold.histories.sites import identity
from overfold.store import rosters
from overfold.store.schema import PART
from overfold.store.sums import Game, add_sums, as_stored, games_where

_GAME = "site, stakes, anonymous, hero_name, hero"
TALLIED_BY = """view, hero_defends, street, position, band, continuation, matchup, line, pot_type, seats, texture,
    site, stakes, hero"""
BET_SUMS = ("folded", "raised", "alpha", "size", "pot", "gain", "players", "won", "price", "call_gain")
_ADD_BET = (
    f"INSERT INTO bets (hand, hero, {', '.join(Faced._fields)}) VALUES (?, ?{', ?' * len(Faced._fields)})"
)


class Reading(NamedTuple):
    """A stored hand as the readers see it."""

    key: int
    hand: Parsed
    owner: str
    """Whose hand the user said it is, if they did."""


def hero_of(hand: Parsed, owner: str = "") -> str:
    """Whose hand history this is. Unless the user says more, a hero is a name on one site."""
    return hand.hero_name and (owner or hero_on(hand.site, hand.hero_name))


def hero_on(site: str, name: str) -> str:
    return f"{identity(site, name)} on {site}"


def add_figures(connection: Connection, readings: Sequence[Reading]) -> None:
    games, rows, bets = [], [], []
    for key, hand, owner in readings:
        game = Game(hand.site, hand.stakes, hand.anonymous, hand.hero_name, hero_of(hand, owner), hand.result)
        games.append(game)
        rows.append(_row(key, game))
        bets += [(key, game.hero, *bet) for bet in hand.bets]
    connection.executemany(f"INSERT INTO hand_games VALUES (?{', ?' * 16})", rows)
    add_sums(connection, games, +1)
    connection.executemany(_ADD_BET, bets)
    keys = [reading.key for reading in readings]
    _sum_up(connection, keys, +1)
    rosters.enrol(connection, zip(keys, games, strict=True))
    unpack(connection, keys)


def drop_figures(connection: Connection, keys: Sequence[int]) -> None:
    _sum_up(connection, keys, -1)
    add_sums(connection, list(games_where(connection, _among(keys))), -1)
    for table in ("bets", "hand_games"):
        connection.executemany(f"DELETE FROM {table} WHERE hand = ?", [(key,) for key in keys])
    rosters.renew(connection, keys)


def unpack(connection: Connection, keys: Sequence[int]) -> None:
    """Delete what is packed of these hands, which are new or have a new copy."""
    connection.executemany("DELETE FROM packed WHERE part = ?", {(key // PART,) for key in keys})


def _row(key: int, game: Game) -> tuple[object, ...]:
    site, stakes, anonymous, hero_name, hero, (*facts, outcomes) = game
    heroes = (each for each in outcomes if each.player == hero_name)
    *own, cards = next(
        ((each.seat, each.net, each.adjusted, each.marks, each.cards) for each in heroes), (None,) * 5
    )
    return key, site, stakes, anonymous, hero_name, hero, *facts, *own, as_stored(outcomes), cards


def _among(keys: Sequence[int]) -> str:
    return f"hand IN ({', '.join(f'{key:d}' for key in keys)})"


def _sum_up(connection: Connection, keys: Sequence[int], sign: int) -> None:
    """Add these hands to the games and tallies, or take them out."""
    hands = _among(keys)
    if keys:
        connection.execute("UPDATE revision SET token = lower(hex(randomblob(8)))")
    for sums, parts, key, count, columns in (
        ("games", "hand_games", _GAME, "hands", ()),
        ("tallies", "bets", TALLIED_BY, "faced", BET_SUMS),
    ):
        totals = ", ".join(f"{sign} * total({column})" for column in (1, *columns))
        updates = ", ".join(f"{column} = {column} + excluded.{column}" for column in (count, *columns))
        connection.execute(
            f"""INSERT INTO {sums} SELECT {key}, {totals} FROM {parts} WHERE {hands} GROUP BY {key}
            ON CONFLICT ({key}) DO UPDATE SET {updates}"""
        )
        if sign < 0:
            connection.execute(
                f"DELETE FROM {sums} WHERE {count} = 0 AND ({key}) IN (SELECT {key} FROM {parts} WHERE {hands})"
            )
