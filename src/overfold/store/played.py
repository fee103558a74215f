"""One player's own hands, whether they are stored as the hero's or under their name, or those of the pool."""

import copy
import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, Self

from overfold.errors import InputError, quoted
from overfold.histories.outcomes import SHOWED_DOWN, PlayerOutcome
from overfold.histories.stakes import kind_of
from overfold.store import sums
from overfold.store.rosters import hands_with, mark_of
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
_OWN = ("seat", "net", "adjusted", "marks", "cards")
_SHARED = "hand, hero, site AS room, stakes, played_at, blind, pot, pot_type"
HEROES = f"SELECT {_SHARED}, hero_name AS player, {', '.join(_OWN)} FROM hand_games WHERE net IS NOT NULL"
"""``Played.table`` for all heroes at once."""
_GAME = "outcomes, site, hero_name, hero, anonymous"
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


def _over_days(table: str, keys: Sequence[str], columns: Sequence[str]) -> str:
    """A query for its sums, with a gap for the condition. Each has the first of its days."""
    chosen = ["min(day)" if key == "day" else key for key in keys] + [f"sum({name})" for name in columns]
    by = [key for key in keys if key != "day"]
    return f"SELECT {', '.join(chosen)} FROM {table} WHERE {{}} GROUP BY {', '.join(by)}"


def _check_one_site(name: str, found: sums.Sums) -> None:
    if len(sites := sorted({key[1] for key in found})) > 1:
        raise InputError("site", f"is needed: there is a {quoted(name)} on {' and on '.join(sites)}")


def _heroes_named(scope: Scope) -> set[str]:
    """The heroes who go by the names of the scope's player and by no other, so that their stored sums will do."""
    names = {name for name, site in scope.names if site is None}
    return {game.hero for game in scope.games} - {
        game.hero for game in scope.games if game.hero_name not in names
    }


class Played:
    def __init__(self, connection: Connection, scope: Scope) -> None:
        self.connection, self._scope = connection, scope
        self._names, self._heroes = set(scope.names), _heroes_named(scope)
        self._only: Conditions = {}
        if self._names:
            self._define_functions()

    def among(self, hands: str) -> Self:
        """With a ``table`` that keeps to the hands that this query gives. Where they are few, that is far quicker."""
        fewer = copy.copy(self)
        fewer._only = self._only | {f"hand IN ({hands})": []}
        return fewer

    def totals(self) -> sums.Sums:
        """Keyed by ``TOTALS_BY``."""
        return self._totals

    def defences(self) -> sums.Sums:
        """Keyed by ``DEFENCES_BY``, with days that may be run together. These are also kept for the pool."""
        return self._sums(
            _over_days("defences", sums.DEFENCES_BY, sums.DEFENCES), sums.DEFENCES_BY, sums.sum_defences
        )

    def habits(self) -> sums.Sums:
        """Keyed by ``HABITS_BY``, and otherwise as the defences."""
        return self._sums(_over_days("habits", sums.HABITS_BY, ["hands"]), sums.HABITS_BY, sums.sum_habits)

    @functools.cached_property
    def _totals(self) -> sums.Sums:
        return self._sums("SELECT * FROM totals WHERE {}", sums.TOTALS_BY, sums.sum_totals)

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
        if self._scope.who in MANY:
            return self._table_of_many(self._filters(kind))
        where, values = joined(self._is_hero() | self._filters(kind))
        query = f"{HEROES} AND {where}"
        if named := self.as_named(kind):
            query, values = f"{query} UNION ALL {named[0]}", values + named[1]
        return f"({query})", values

    @property
    def is_hero(self) -> bool:
        """Whether any hand may be stored as this player's own."""
        return self._scope.who == "hero" or bool(self._heroes)

    def as_hero(self, kind: str = "") -> Conditions:
        """Which of the ``HEROES`` rows are in the ``table``, by their hero, site, stakes and day."""
        return self._is_hero() | self._scope.conditions() | self._of_kind(kind)

    def as_named(self, kind: str = "") -> tuple[str, list[Any]] | None:
        """A query for the rest of the ``table``, if it can have any."""
        if not self._names:
            return None
        where, values = joined(self._filters(kind) | self._may_be_named())
        own = ", ".join(f"named({_GAME}, column1, '{name}') AS {name}" for name in ("player", *_OWN))
        places = _places(min(len(self._names), _MOST_SEATS))
        query = f"""SELECT {_SHARED}, {own} FROM hand_games CROSS JOIN (VALUES {places})
            WHERE {where} AND count_named({_GAME}) AND column1 < count_named({_GAME})"""
        return query, values

    def _filters(self, kind: str = "") -> Conditions:
        return self._scope.conditions(timed=True) | self._of_kind(kind) | self._only

    def _of_kind(self, kind: str) -> Conditions:
        stakes = {game.stakes for game in self._scope.games if kind_of(game.stakes) == kind}
        return one_of("stakes", stakes) if kind else {}

    def _table_of_many(self, filters: Conditions) -> tuple[str, list[Any]]:
        query = "SELECT max(json_array_length(outcomes)) FROM hand_games"
        places = _places(self.connection.execute(query).fetchone()[0] or 1)
        own = ", ".join(
            f"json_extract(outcomes, '$[' || column1 || '][{PlayerOutcome._fields.index(name)}]') AS {name}"
            for name in ("player", *_OWN)
        )
        seated = f"SELECT {_SHARED}, site, hero_name, {own} FROM hand_games CROSS JOIN (VALUES {places})"
        who = "player != hero_name" if self._scope.who == "pool" else "player IS NOT NULL"
        where, bound = joined(filters)
        return f"(SELECT * FROM ({seated}) WHERE {where} AND {who})", bound

    def _sums(
        self,
        query: str,
        keys: tuple[str, ...],
        add_up: Callable[[Iterable[tuple[sums.Game, PlayerOutcome]]], sums.Sums],
    ) -> sums.Sums:
        where, values = joined(self._is_hero() | self._scope.conditions())
        stored = self.connection.execute(query.format(where), values)
        found = {row[: len(keys)]: list(row[len(keys) :]) for row in stored}
        for name, parts in self._named_outcomes.items():
            own = add_up(parts)
            _check_one_site(name, own)
            found |= {((name, key[0]), *key[1:]): row for key, row in own.items()}
        if self._heroes:
            _check_one_site(self._scope.subject, found)
        return found

    @functools.cached_property
    def _named_outcomes(self) -> dict[str, list[tuple[sums.Game, PlayerOutcome]]]:
        if not self._names:
            return {}
        played = defaultdict(list)
        where, values = joined(self._filters() | self._may_be_named())
        where += f" AND count_named({_GAME})"
        for game in sums.games_where(self.connection, where, values):
            for each in game.result.outcomes:
                if self._is_named(each.player, game.site, game.hero_name, game.hero, game.anonymous):
                    played[each.player].append((game, each))
        return played

    def _is_named(self, player: str, site: str, hero_name: str, hero: str, anonymous: bool) -> bool:
        """A hero's own hands are counted already. Without a site, it is an opponent's name, or a hero's own."""
        if (player, None) in self._names:
            return hero not in self._heroes if player == hero_name else not anonymous
        return (player, site) in self._names and player != hero_name and not anonymous

    def _may_be_named(self) -> Conditions:
        """A quick test that spares most hands the slow one."""
        marks = [mark_of(name) for name, _ in self._names]
        if len(marks) > _MOST_SEARCHED:
            return {}
        if any(
            (game.hero_name, None) in self._names and game.hero not in self._heroes
            for game in self._scope.games
        ):
            return {f"({' OR '.join(['instr(outcomes, ?)'] * len(marks))})": marks}  # No roster has a hero.
        return {f"hand IN ({hands_with(len(marks))})": marks * 2}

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

        self.connection.create_function("count_named", 5, lambda *hand: len(named_in(*hand)))
        self.connection.create_function("named", 7, named)

    def _is_hero(self) -> Conditions:
        scope = self._scope
        if scope.who == "player":
            return one_of("hero", self._heroes)
        if scope.who == "hero" and scope.hero != ALL_HEROES:
            return {"hero = ?": scope.hero}
        return {{"hero": "hero != ''", "pool": "hero = ''", "everyone": "1"}[scope.who]: []}
