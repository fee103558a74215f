"""Looking up stored games, players and hands."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from overfold.store.copies import best_of, copies_of
from overfold.store.rosters import mark_of
from overfold.store.sums import Game, games_where, outcomes_in

_MOST_NAMES = 50_000
_READ_AT_ONCE = 500


class StakesPlayed(NamedTuple):
    site: str
    stakes: str
    anonymous: int
    hero_name: str
    """As the site prints it. Empty where the hands have no hero."""
    hero: str
    """That name and the site, or the name that the user gave."""
    hands: int


def games_played(connection: Connection) -> list[StakesPlayed]:
    """Those with the most hands first."""
    return [StakesPlayed(*row) for row in connection.execute("SELECT * FROM games ORDER BY hands DESC")]


def defenders(connection: Connection) -> list[tuple[str, str, int]]:
    """Named players, each with a site and the bets that they faced there, the most first."""
    query = """SELECT defender, site, count(*) FROM bets INDEXED BY bets_by_defender
        WHERE defender IS NOT NULL GROUP BY 1, 2 ORDER BY 3 DESC LIMIT ?"""
    return connection.execute(query, [_MOST_NAMES]).fetchall()


def has_player(connection: Connection, name: str) -> bool:
    query = """SELECT 1 FROM bets WHERE defender = ?1
        UNION ALL SELECT 1 FROM games WHERE hero_name = ?1 AND NOT anonymous
        UNION ALL SELECT 1 FROM rosters WHERE instr(names, ?2)
        UNION ALL SELECT 1 FROM bets WHERE bettor = ?1 AND won IS NOT NULL LIMIT 1"""
    return connection.execute(query, [name, mark_of(name)]).fetchone() is not None


def names_ending(connection: Connection, site: str, ending: str) -> set[str]:
    query = "SELECT outcomes FROM hand_games WHERE site = ? AND instr(outcomes, ?)"
    found = connection.execute(query, [site, f'{ending}"'])
    return {each.player for (text,) in found for each in outcomes_in(text) if each.player.endswith(ending)}


def hero_called(connection: Connection, site: str, name: str, number: str) -> str | None:
    """Whose hand this is, or if it is not imported, who mostly has that name on that site."""
    stored = """SELECT hero FROM hands JOIN hand_games ON id = hand
        WHERE hands.site = ?1 AND (number = ?3 OR shared_number = ?3) AND hero_name = ?2"""
    usual = "SELECT hero FROM games WHERE site = ?1 AND hero_name = ?2 GROUP BY hero ORDER BY sum(hands) DESC"
    found = (
        connection.execute(stored, [site, name, number]).fetchone()
        or connection.execute(usual, [site, name]).fetchone()
    )
    return found[0] if found else None


class Numbered(NamedTuple):
    site: str
    number: str
    reader: str
    text: str


def hands_numbered(connection: Connection, number: str, player: str = "") -> list[Numbered]:
    """With that id, whether they have it alone or with a tag. Each in the ``player``'s own copy, if there is one."""
    query = (
        "SELECT id, site, number, reader, text FROM hands WHERE number = ?1 OR shared_number = ?1 ORDER BY id"
    )
    found = []
    for key, site, listed, reader, text in connection.execute(query, [number]).fetchall():
        copies = copies_of(connection, key) if player else []
        own = [each for each in copies if each.hero_name.casefold() == player.casefold()]
        if own and all(each.text != text for each in own):
            best = best_of(own)
            reader, text = best.reader, best.text
        found.append(Numbered(site, listed, reader, text))
    return found


def latest_hands(connection: Connection, most: int) -> Iterator[list[tuple[str, str, str]]]:
    """Batches of hero, reader and text: so many no-limit hands of each hero, and of those with none."""
    ranked = """SELECT hand, hero, row_number() OVER (PARTITION BY hero ORDER BY played_at DESC, hand DESC) AS place
        FROM hand_games WHERE stakes LIKE 'no-limit%'"""
    rows = connection.execute(
        f"SELECT hero, reader, text FROM ({ranked}) JOIN hands ON id = hand WHERE place <= ?", [most]
    )
    while batch := rows.fetchmany(_READ_AT_ONCE):
        yield batch


def latest_flops(connection: Connection, site: str, stakes: str, most: int) -> Iterator[Game]:
    where = "site = ? AND stakes = ? AND players > 1 ORDER BY hand DESC LIMIT ?"
    return games_where(connection, where, [site, stakes, most])
