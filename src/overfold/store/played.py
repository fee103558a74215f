"""One player's own hands, whether they are stored as the hero's or under their name, or those of the pool."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from overfold.errors import InputError, quoted
from overfold.histories.outcomes import SHOWED_DOWN, PlayerOutcome
from overfold.histories.stakes import kind_of
from overfold.store import sums
from overfold.store.figures import mark_of
from overfold.store.scope import ALL_HEROES, MANY, Conditions, Scope, joined, one_of

_COSTLIEST = "coalesce(lost_bb, 0) DESC, most_bb DESC"  # A withheld grade ranks after every firm loss.
GRADED_BY = "json_extract(basis, '$.method')"
"""For a query of reviews."""
ORDERS = {
    "date": "played_at DESC",
    "pot": "1.0 * pot / blind DESC",
    "net": "1.0 * net / blind DESC",
    "loss": "1.0 * net / blind",
    "ev_loss": f"coalesce(most_bb, 0) > 0 DESC, is_current DESC, {_COSTLIEST}",  # Earlier methods' grades are stale.
    "doubt": "most_bb - coalesce(lost_bb, 0) DESC",
}
FIRST_IMPORT = "(SELECT min(import_id) FROM copies WHERE copies.hand = own.hand)"
"""For a query that calls ``Played.table`` *own*."""
_ITS = "WHERE (hand, player) = (own.hand, own.player)"
_GRADES = f"""(SELECT street, headline, lost_bb, least_bb, most_bb FROM decisions {_ITS}
    UNION ALL SELECT 'preflop', headline, lost_bb, least_bb, most_bb FROM preflop_decisions {_ITS})"""
_DAY = "substr(played_at, 1, 10)"
_OWN = ("seat", "net", "adjusted", "marks", "cards")
_MOST_SEARCHED = (
    16  # Names that SQL looks for in the text of the outcomes. For more, parsing them all is quicker.
)
_MOST_SEATS = 23  # As many as one deck serves.


@dataclass(frozen=True, kw_only=True)
class HandFilter:
    """Whatever is empty is no restriction."""

    kind: str
    """One of ``KINDS``."""
    seat: str
    pot_type: str
    needed: int
    """Marks that a hand must have."""
    barred: int
    combos: list[str]
    """The hole cards, such as ``AhKd``."""

    @property
    def conditions(self) -> Conditions:
        """All but the kind and the cards."""
        return {
            "marks & ? = ?": [self.needed, self.needed],
            "marks & ? = 0": self.barred,
            "? IN ('', seat)": self.seat,
            "? IN ('', pot_type)": self.pot_type,
        }

    @property
    def on_cards(self) -> Conditions:
        if not self.combos:
            return {}
        either_way = self.combos + [combo[2:] + combo[:2] for combo in self.combos]
        return {"(cards != '' AND instr(?, cards) > 0)": " ".join(either_way)}


def _places(count: int) -> str:
    """Rows for VALUES, from 0 up."""
    return ", ".join(f"({place})" for place in range(count))


class Played:
    def __init__(self, connection: Connection, scope: Scope) -> None:
        self.connection, self._scope = connection, scope
        self._names = set(scope.names)
        if self._names:
            self._define_functions()

    def totals(self) -> sums.Sums:
        """Keyed by ``TOTALS_BY``."""
        return self._sums("totals", sums.TOTALS_BY, sums.sum_totals)

    def defences(self) -> sums.Sums:
        """Keyed by ``DEFENCES_BY``. These are also kept for the pool."""
        return self._sums("defences", sums.DEFENCES_BY, sums.sum_defences)

    def habits(self) -> sums.Sums:
        """Keyed by ``HABITS_BY``. These too are kept for the pool."""
        return self._sums("habits", sums.HABITS_BY, sums.sum_habits)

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

    def count(self, wanted: HandFilter) -> tuple[int, int]:
        """The hands that fit, and those with no known cards that fit all else."""
        table, values = self.table(wanted.kind)
        (held, combos), (where, bound) = joined(wanted.on_cards), joined(wanted.conditions)
        query = f"SELECT total({held}), total(cards = '') FROM {table} WHERE {where}"
        fitting, unknown = self.connection.execute(query, [*combos, *values, *bound]).fetchone()
        return int(fitting), int(unknown)

    def listed(
        self, wanted: HandFilter, order: str, limit: int, method: int
    ) -> list[tuple[str, str, str, str, float | None, float | None, float | None, str | None]]:
        """Each hand's id, reader and text, the player, the EV that they lost, the least and the most that it may be,
        and their costliest decision in words. ``method`` is the present one of grading after the flop.
        """
        table, values = self.table(wanted.kind)
        where, bound = joined(wanted.conditions | wanted.on_cards)
        lost, least, most = (
            f"(SELECT sum({name}) FROM {_GRADES})" for name in ("lost_bb", "least_bb", "most_bb")
        )
        columns = "hand, player, played_at, pot, blind, net"
        if order in ("ev_loss", "doubt"):
            current = f"SELECT {GRADED_BY} = {method:d} FROM reviews {_ITS}"
            columns += f", {lost} AS lost_bb, {most} AS most_bb, coalesce(({current}), 1) AS is_current"
        chosen = (
            f"SELECT {columns} FROM {table} AS own WHERE {where} ORDER BY {ORDERS[order]}, hand DESC LIMIT ?"
        )
        worst = (
            f"SELECT headline || ' (' || street || ')' FROM {_GRADES} WHERE most_bb > 0 ORDER BY {_COSTLIEST}"
        )
        query = f"""SELECT number, reader, text, player, {lost}, {least}, {most}, ({worst})
            FROM ({chosen}) AS own JOIN hands ON id = hand ORDER BY {ORDERS[order]}, hand DESC"""
        return self.connection.execute(query, [*values, *bound, limit]).fetchall()

    def table(self, kind: str = "") -> tuple[str, list[Any]]:
        """For queries: the columns of hand_games, in which ``player`` and the hero's columns are this player's.

        It keeps to one of ``KINDS``, if that is given. The pool has a row for each of its players in a hand.
        """
        scope = self._scope
        filters = scope.conditions(_DAY)
        if kind:
            filters |= one_of("stakes", {game.stakes for game in scope.games if kind_of(game.stakes) == kind})
        shared = "hand, stakes, played_at, blind, pot, pot_type"
        if scope.who in MANY:
            return self._table_of_many(shared, filters)
        where, bound = joined(self._is_hero() | filters)
        query = f"""SELECT {shared}, hero_name AS player, {", ".join(_OWN)} FROM hand_games
            WHERE net IS NOT NULL AND {where}"""
        if scope.names:
            where, values = joined(filters | self._may_be_named())
            hand = "outcomes, site, hero_name, anonymous"
            own = ", ".join(f"named({hand}, column1, '{name}')" for name in ("player", *_OWN))
            places = _places(min(len(scope.names), _MOST_SEATS))
            query += f""" UNION ALL SELECT {shared}, {own} FROM hand_games CROSS JOIN (VALUES {places})
                WHERE {where} AND count_named({hand}) AND column1 < count_named({hand})"""
            bound += values
        return f"({query})", bound

    def _table_of_many(self, shared: str, filters: Conditions) -> tuple[str, list[Any]]:
        query = "SELECT max(json_array_length(outcomes)) FROM hand_games"
        places = _places(self.connection.execute(query).fetchone()[0] or 1)
        own = ", ".join(
            f"json_extract(outcomes, '$[' || column1 || '][{PlayerOutcome._fields.index(name)}]') AS {name}"
            for name in ("player", *_OWN)
        )
        seated = f"SELECT {shared}, site, hero_name, {own} FROM hand_games CROSS JOIN (VALUES {places})"
        who = "player != hero_name" if self._scope.who == "pool" else "player IS NOT NULL"
        where, bound = joined(filters)
        return f"(SELECT * FROM ({seated}) WHERE {where} AND {who})", bound

    def _sums(
        self,
        table: str,
        keys: tuple[str, ...],
        add_up: Callable[[Iterable[tuple[sums.Game, PlayerOutcome]]], sums.Sums],
    ) -> sums.Sums:
        where, values = joined(self._is_hero() | self._scope.conditions())
        stored = self.connection.execute(f"SELECT * FROM {table} WHERE {where}", values)
        found = {row[: len(keys)]: list(row[len(keys) :]) for row in stored}
        for name, parts in self._named_outcomes.items():
            own = add_up(parts)
            if len(sites := sorted({key[1] for key in own})) > 1:
                raise InputError("site", f"is needed: there is a {quoted(name)} on {' and on '.join(sites)}")
            found |= {((name, key[0]), *key[1:]): row for key, row in own.items()}
        return found

    @functools.cached_property
    def _named_outcomes(self) -> dict[str, list[tuple[sums.Game, PlayerOutcome]]]:
        if not self._names:
            return {}
        played = defaultdict(list)
        where, values = joined(self._scope.conditions(_DAY) | self._may_be_named())
        where += " AND count_named(outcomes, site, hero_name, anonymous)"
        for game in sums.games_where(self.connection, where, values):
            for each in game.result.outcomes:
                if self._is_named(each.player, game.site, game.hero_name, game.anonymous):
                    played[each.player].append((game, each))
        return played

    def _is_named(self, player: str, site: str, hero_name: str, anonymous: bool) -> bool:
        """A hero's own hands are counted already. Without a site, it is an opponent's name, or a hero's own."""
        if (player, None) in self._names:
            return player == hero_name or not anonymous
        return (player, site) in self._names and player != hero_name and not anonymous

    def _may_be_named(self) -> Conditions:
        """A quick test that spares most hands the slow one."""
        marks = [mark_of(name) for name, _ in self._names]
        if len(marks) > _MOST_SEARCHED:
            return {}
        return {f"({' OR '.join(['instr(outcomes, ?)'] * len(marks))})": marks}

    def _define_functions(self) -> None:
        """For SQL: how many of a hand's players go by the scope's names, and a field of one's outcome.

        Thus a query is as short and as quick for thousands of names as for a few.
        """

        @functools.lru_cache(maxsize=1)
        def named_in(outcomes: str, *game: Any) -> list[PlayerOutcome]:
            return [each for each in sums.outcomes_in(outcomes) if self._is_named(each.player, *game)]

        def named(*arguments: Any) -> Any:
            *hand, place, field = arguments
            found = named_in(*hand)
            return getattr(found[place], field) if place < len(found) else None  # SQL tests in any order.

        self.connection.create_function("count_named", 4, lambda *hand: len(named_in(*hand)))
        self.connection.create_function("named", 6, named)

    def _is_hero(self) -> Conditions:
        scope = self._scope
        if scope.who == "hero" and scope.hero != ALL_HEROES:
            return {"hero = ?": scope.hero}
        return {{"hero": "hero != ''", "pool": "hero = ''", "everyone": "1", "player": "0"}[scope.who]: []}
