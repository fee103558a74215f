"""One player's own hands, whether they are stored as the hero's or under their name."""

import functools
from collections.abc import Callable, Iterable
from sqlite3 import Connection
from typing import Any

from overfold.errors import InputError, quoted
from overfold.histories.outcomes import SHOWED_DOWN, PlayerOutcome
from overfold.histories.stakes import kind_of
from overfold.store import sums
from overfold.store.figures import mark_of
from overfold.store.scope import ALL_HEROES, Conditions, Scope, joined, one_of

ORDERS = {
    "date": "played_at DESC",
    "pot": "1.0 * pot / blind DESC",
    "net": "1.0 * net / blind DESC",
    "loss": "1.0 * net / blind",
    "ev_loss": "coalesce(lost_bb, 0) DESC, most_bb DESC",  # A withheld grade ranks after every firm loss.
}
FIRST_IMPORT = "(SELECT min(import_id) FROM copies WHERE copies.hand = own.hand)"
"""For a query that calls ``Played.table`` *own*."""
_DAY = "substr(played_at, 1, 10)"
_OWN = ("seat", "net", "adjusted", "marks")
# A hero's own hands are counted already. Without a site, it is an opponent's name, or a hero's own.
_IS_NAMED = """CASE WHEN {site} IS NULL THEN NOT anonymous OR hero_name = {name}
    ELSE site = {site} AND hero_name != {name} AND NOT anonymous END AND instr(outcomes, {mark})"""


class Played:
    def __init__(self, connection: Connection, scope: Scope) -> None:
        self.connection, self._scope = connection, scope
        connection.create_function("outcome", 3, _part_of_outcome, deterministic=True)

    def totals(self) -> sums.Sums:
        """Keyed by ``TOTALS_BY``."""
        return self._sums("totals", sums.TOTALS_BY, sums.sum_totals)

    def defences(self) -> sums.Sums:
        """Keyed by ``DEFENCES_BY``. These are also kept for the pool."""
        return self._sums("defences", sums.DEFENCES_BY, sums.sum_defences)

    def winnings(self, kind: str) -> list[tuple[int, float, float, float]]:
        """For each hand in order of time: 1, and in big blinds the net, the adjusted net and the net at showdown."""
        table, values = self.table(kind)
        query = f"""SELECT 1, 1.0 * net / blind, 1.0 * adjusted / blind, 1.0 * net / blind * (marks & ? > 0)
            FROM {table} ORDER BY played_at, hand"""
        return self.connection.execute(query, [SHOWED_DOWN, *values]).fetchall()

    def count_before(self, kind: str, import_id: int) -> int:
        """The hands that earlier imports brought."""
        table, values = self.table(kind)
        query = f"SELECT count(*) FROM {table} AS own WHERE {FIRST_IMPORT} < ?"
        return int(self.connection.execute(query, [*values, import_id]).fetchone()[0])

    def listed(
        self, kind: str, order: str, limit: int, *, marks: int, seat: str, pot_type: str
    ) -> list[tuple[str, str, str, float | None, float | None, float | None, str | None]]:
        """Each hand's reader and text, the player, the EV that they lost, the least and the most that it may be, and
        their costliest decision in words.
        """
        table, values = self.table(kind)
        its = "FROM decisions WHERE (hand, player) = (own.hand, own.player)"
        chosen = f"""SELECT hand, player, played_at, pot, blind, net, lost_bb,
            CASE WHEN state IS NOT NULL THEN (SELECT sum(most_bb) {its}) END AS most_bb
            FROM {table} AS own LEFT JOIN reviews USING (hand, player)
            WHERE marks & ? = ? AND ? IN ('', seat) AND ? IN ('', pot_type)
            ORDER BY {ORDERS[order]}, hand DESC LIMIT ?"""
        worst = f"SELECT headline || ' (' || street || ')' {its} AND most_bb > 0 ORDER BY {ORDERS['ev_loss']}"
        query = f"""SELECT reader, text, player, lost_bb, (SELECT sum(least_bb) {its}), most_bb, ({worst})
            FROM ({chosen}) AS own JOIN hands ON id = hand ORDER BY {ORDERS[order]}, hand DESC"""
        return self.connection.execute(query, [*values, marks, marks, seat, pot_type, limit]).fetchall()

    def table(self, kind: str = "") -> tuple[str, list[Any]]:
        """For queries: the columns of hand_games, in which ``player`` and the hero's columns are this player's.

        It keeps to one of ``KINDS``, if that is given.
        """
        scope = self._scope
        filters = scope.conditions(_DAY)
        if kind:
            filters |= one_of("stakes", {game.stakes for game in scope.games if kind_of(game.stakes) == kind})
        shared = "hand, stakes, played_at, blind, pot, pot_type"
        where, bound = joined(self._is_hero() | filters)
        query = f"""SELECT {shared}, hero_name AS player, {", ".join(_OWN)} FROM hand_games
            WHERE net IS NOT NULL AND {where}"""
        if scope.names:
            where, values = joined(filters)
            own = ", ".join(f"outcome(outcomes, column1, '{name}')" for name in _OWN)
            names = ", ".join(["(?, ?, ?)"] * len(scope.names))
            query += f""" UNION ALL SELECT {shared}, column1, {own} FROM hand_games CROSS JOIN (VALUES {names})
                WHERE {_IS_NAMED.format(name="column1", site="column2", mark="column3")} AND {where}"""
            bound += [value for name, site in scope.names for value in (name, site, mark_of(name))] + values
        return f"({query})", bound

    def _sums(
        self,
        table: str,
        keys: tuple[str, ...],
        add_up: Callable[[Iterable[tuple[sums.Game, PlayerOutcome]]], sums.Sums],
    ) -> sums.Sums:
        where, values = joined(self._is_hero() | self._scope.conditions())
        stored = self.connection.execute(f"SELECT * FROM {table} WHERE {where}", values)
        found = {row[: len(keys)]: list(row[len(keys) :]) for row in stored}
        where, values = joined(self._scope.conditions(_DAY))
        where = f"{_IS_NAMED.format(name='?1', site='?2', mark='?3')} AND {where}"
        for name, site in self._scope.names:
            games = sums.games_where(self.connection, where, [name, site, mark_of(name), *values])
            own = add_up(
                (game, each) for game in games for each in game.result.outcomes if each.player == name
            )
            if len(sites := sorted({key[1] for key in own})) > 1:
                raise InputError("site", f"is needed: there is a {quoted(name)} on {' and on '.join(sites)}")
            found |= {((name, key[0]), *key[1:]): row for key, row in own.items()}
        return found

    def _is_hero(self) -> Conditions:
        scope = self._scope
        if scope.who == "hero" and scope.hero != ALL_HEROES:
            return {"hero = ?": scope.hero}
        return {{"hero": "hero != ''", "pool": "hero = ''", "everyone": "1", "player": "0"}[scope.who]: []}


def _part_of_outcome(stored: str, player: str, field: str) -> Any:
    return getattr(_outcome_in(stored, player), field)


@functools.lru_cache(maxsize=1)
def _outcome_in(stored: str, player: str) -> PlayerOutcome:
    return next(each for each in sums.outcomes_in(stored) if each.player == player)
