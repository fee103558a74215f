"""One player's own hands, whether they are stored as the hero's or under their name."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable
from sqlite3 import Connection
from typing import Any

from overfold.errors import InputError, quoted
from overfold.histories.outcomes import PlayerOutcome
from overfold.players.games import ALL_HEROES, KINDS, kind_of
from overfold.players.scope import Scope, joined, one_of
from overfold.store import sums as store
from overfold.store.figures import mark_of

_DAY = "substr(played_at, 1, 10)"
_OWN = ("seat", "net", "adjusted", "marks")


class Played:
    def __init__(self, database: Connection, scope: Scope) -> None:
        self._database, self._scope = database, scope

    def totals(self) -> store.Sums:
        """Keyed by ``TOTALS_BY``."""
        return self._sums("totals", store.TOTALS_BY, store.sum_totals)

    def defences(self) -> store.Sums:
        """Keyed by ``DEFENCES_BY``. These are also kept for the pool."""
        return self._sums("defences", store.DEFENCES_BY, store.sum_defences)

    def hands(self, kind: str = "") -> tuple[str, list[Any]]:
        """A table with the columns of hand_games, in which ``player`` and the hero's columns are this player's.

        It keeps to one of ``KINDS``, if that is given.
        """
        (where, values), (hero, heroes) = self._scope.among_hands(_DAY), self._is_hero()
        if kind:
            stakes, names = joined(
                one_of(
                    "stakes",
                    sorted({game.stakes for game in self._scope.games if kind_of(game.stakes) == kind}),
                )
            )
            where, values = f"{where} AND {stakes}", values + names
        shared = "hand, stakes, played_at, blind, pot, pot_type"
        queries = [
            f"SELECT {shared}, hero_name AS player, {', '.join(_OWN)} FROM hand_games "
            f"WHERE net IS NOT NULL AND {hero} AND {where}"
        ]
        own = ", ".join(f"outcome(outcomes, ?, '{name}')" for name in ("player", *_OWN))
        self._database.create_function("outcome", 3, _part_of_outcome, deterministic=True)
        bound = [*heroes, *values]
        for name, site in sorted(self._scope.names, key=str):
            named, more = self._is_named(name, site)
            queries.append(f"SELECT {shared}, {own} FROM hand_games WHERE {named} AND {where}")
            bound += [*[name] * (1 + len(_OWN)), *more, *values]
        return f"({' UNION ALL '.join(queries)})", bound

    def first_kind(self) -> tuple[str, int]:
        """The first of ``KINDS`` that the player has hands of, and how many."""
        counts = Counter[str]()
        for key, row in self.totals().items():
            counts[kind_of(key[store.TOTALS_BY.index("stakes")])] += round(row[0])
        kind = min(counts, key=KINDS.index, default=KINDS[0])
        return kind, counts[kind]

    def _sums(
        self,
        table: str,
        keys: tuple[str, ...],
        add_up: Callable[[Iterable[tuple[store.Game, PlayerOutcome]]], store.Sums],
    ) -> store.Sums:
        (where, values), (hero, heroes) = self._scope.among_hands(), self._is_hero()
        stored = self._database.execute(f"SELECT * FROM {table} WHERE {hero} AND {where}", [*heroes, *values])
        found = {row[: len(keys)]: list(row[len(keys) :]) for row in stored}
        where, values = self._scope.among_hands(_DAY)
        for name, site in self._scope.names:
            named, more = self._is_named(name, site)
            games = store.games_where(self._database, f"{named} AND {where}", [*more, *values])
            sums = add_up(
                (game, each) for game in games for each in game.result.outcomes if each.player == name
            )
            if len(sites := sorted({key[1] for key in sums})) > 1:
                raise InputError("site", f"is needed: there is a {quoted(name)} on {' and on '.join(sites)}")
            found |= {((name, key[0]), *key[1:]): row for key, row in sums.items()}
        return found

    def _is_hero(self) -> tuple[str, list[str]]:
        scope = self._scope
        if scope.who == "hero" and scope.hero != ALL_HEROES:
            return "hero = ?", [scope.hero]
        return {"hero": "hero != ''", "pool": "hero = ''", "everyone": "1", "player": "0"}[scope.who], []

    def _is_named(self, name: str, site: str | None) -> tuple[str, list[str]]:
        """A hero's own hands are counted already."""
        if site:
            return "site = ? AND hero_name != ? AND NOT anonymous AND instr(outcomes, ?)", [
                site,
                name,
                mark_of(name),
            ]
        return "(NOT anonymous OR hero_name = ?) AND instr(outcomes, ?)", [name, mark_of(name)]


def _part_of_outcome(stored: str, player: str, field: str) -> Any:
    return getattr(_outcome_in(stored, player), field)


@functools.lru_cache(maxsize=1)
def _outcome_in(stored: str, player: str) -> PlayerOutcome:
    return next(each for each in store.outcomes_in(stored) if each.player == player)
