"""Players' outcomes, summed for their results, their habits and their defence before the flop.

Only the heroes' sums and the pool's are stored. A named opponent's are made from their hands when they are asked for.
"""

import functools
import json
import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple

from overfold.histories.habits import HABIT_BITS, HABITS
from overfold.histories.outcomes import SAW_FLOP, SHOWED_DOWN, HandResult, PlayerOutcome, PreflopAnswer
from overfold.theory.bet import Bet

NO_FLOP = "no flop"
TOTALS_BY = ("hero", "site", "stakes", "day", "seat", "pot_type", "players")
TOTALLED_HABITS = HABITS[:6]
"""From VPIP to the river barrel. These can be split as the winnings can."""
TOTALS = (
    "hands",
    "net",
    "squares",
    "adjusted",
    "rake",
    "at_showdown",
    *(f"{verb}_{habit}" for habit in TOTALLED_HABITS for verb in ("could", "did")),
    "adjusted_squares",
)
"""In big blinds. A player who did not see the flop has the pot type ``NO_FLOP``, and 0 players."""
DEFENCES_BY = ("hero", "site", "stakes", "day", "raises", "raiser", "seat", "alone")
"""The hero is empty for the pool."""
DEFENCES = ("faced", "folded", "raised", "alpha")
HABITS_BY = ("hero", "site", "stakes", "day", "seat", "marks")
"""Of a count of hands. Here too, the hero is empty for the pool."""

as_stored = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

Sums = dict[tuple[Any, ...], list[float]]


class Game(NamedTuple):
    """A row of hand_games."""

    site: str
    stakes: str
    anonymous: bool
    hero_name: str
    hero: str
    result: HandResult


def games_where(connection: Connection, where: str, values: Iterable[Any] = ()) -> Iterator[Game]:
    columns = "site, stakes, anonymous, hero_name, hero, played_at, blind, pot, pot_type, players, outcomes"
    for *game, text in connection.execute(f"SELECT {columns} FROM hand_games WHERE {where}", list(values)):
        yield Game(*game[:5], HandResult._make([*game[5:], outcomes_in(text)]))  # type: ignore[call-arg]


def outcomes_in(stored: str) -> list[PlayerOutcome]:
    return [
        PlayerOutcome._make([*each, answer and PreflopAnswer(*answer)])
        for *each, answer in json.loads(stored)
    ]


def sum_totals(played: Iterable[tuple[Game, PlayerOutcome]]) -> Sums:
    money: Sums = defaultdict(lambda: [0.0] * 7)
    marked: Counter[tuple[tuple[Any, ...], int]] = Counter()
    bits = 2 * len(TOTALLED_HABITS)
    for (site, stakes, _, _, hero, result), (_, seat, net, adjusted, rake, marks, _, _) in played:
        pot = (result.pot_type, result.players) if marks & SAW_FLOP else (NO_FLOP, 0)
        key, blind = (hero, site, stakes, result.played_at[:10], seat, *pot), result.blind
        won, fair = net / blind, adjusted / blind
        more = (1, won, won * won, fair, rake / blind, won if marks & SHOWED_DOWN else 0, fair * fair)
        money[key] = list(map(operator.add, money[key], more))
        marked[key, marks & (1 << bits) - 1] += 1
    sums = {key: [*each[:6], *[0] * bits, each[6]] for key, each in money.items()}
    for (key, marks), count in marked.items():
        for bit in range(bits):
            sums[key][6 + bit] += count * (marks >> bit & 1)
    return sums


def sum_defences(played: Iterable[tuple[Game, PlayerOutcome]]) -> Sums:
    sums: Sums = defaultdict(lambda: [0.0] * len(DEFENCES))
    for (site, stakes, _, hero_name, hero, result), outcome in played:
        if outcome.defence:
            raises, raiser, alone, risk, pot, word = outcome.defence
            whose = hero if outcome.player == hero_name else ""
            row = sums[whose, site, stakes, result.played_at[:10], raises, raiser, outcome.seat, alone]
            row[0] += 1
            row[1] += word == "fold"
            row[2] += word == "raise"
            row[3] += _alpha(pot, risk)
    return sums


def sum_habits(played: Iterable[tuple[Game, PlayerOutcome]]) -> Sums:
    habits = (1 << HABIT_BITS) - 1
    counts = Counter(
        (
            hero if own.player == name else "",
            site,
            stakes,
            result.played_at[:10],
            own.seat,
            own.marks & habits,
        )
        for (site, stakes, _, name, hero, result), own in played
    )
    return {key: [count] for key, count in counts.items()}


def added_by(sums: Sums, key_of: Callable[[tuple[Any, ...]], Any]) -> dict[Any, list[float]]:
    groups = defaultdict(list)
    for key, row in sums.items():
        groups[key_of(key)].append(row)
    return {key: list(map(math.fsum, zip(*rows, strict=True))) for key, rows in groups.items()}


def add_sums(connection: Connection, games: list[Game], sign: int) -> None:
    """Add these hands to the stored sums, or take them out."""
    played = [(game, each) for game in games for each in game.result.outcomes]
    heroes = ((game, each) for game, each in played if each.player == game.hero_name)
    for table, keys, columns, sums in (
        ("totals", TOTALS_BY, TOTALS, sum_totals(heroes)),
        ("defences", DEFENCES_BY, DEFENCES, sum_defences(played)),
        ("habits", HABITS_BY, ("hands",), sum_habits(played)),
    ):
        values = ", ".join(["?"] * len(keys) + [f"{sign} * ?"] * len(columns))
        updates = ", ".join(f"{column} = {column} + excluded.{column}" for column in columns)
        connection.executemany(
            f"INSERT INTO {table} VALUES ({values}) ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {updates}",
            [(*key, *row) for key, row in sums.items()],
        )
        if sign < 0:
            this_key = " AND ".join(f"{name} = ?" for name in keys)
            connection.executemany(f"DELETE FROM {table} WHERE {columns[0]} = 0 AND {this_key}", list(sums))


@functools.lru_cache(maxsize=1 << 12)
def _alpha(pot: int, risk: int) -> float:
    return Bet(1, min(max(risk / max(pot, 1), 1e-3), 1e4)).alpha
