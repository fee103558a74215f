"""One player's own hands, whether they are stored as the hero's or under their name."""

from collections.abc import Callable, Iterable
from sqlite3 import Connection
from typing import Any

from overfold.errors import InputError, quoted
from overfold.histories.outcomes import Outcome
from overfold.players.games import ALL_HEROES
from overfold.players.selection import Selection
from overfold.store import sums as store
from overfold.store.figures import mark_of

_DAY = "substr(played_at, 1, 10)"
_OWN = ("seat", "net", "adjusted", "marks")


class Played:
    def __init__(self, database: Connection, selection: Selection) -> None:
        self._database, self._selection = database, selection

    def totals(self) -> store.Sums:
        """Keyed by ``TOTALS_BY``."""
        return self._sums("totals", store.TOTALS_BY, store.sum_totals)

    def defences(self) -> store.Sums:
        """Keyed by ``DEFENCES_BY``. These are also kept for the pool."""
        return self._sums("defences", store.DEFENCES_BY, store.sum_defences)

    def hands(self) -> tuple[str, list[Any]]:
        """A table with the columns of hand_games, in which ``player`` and the hero's columns are this player's."""
        (where, values), (hero, heroes) = self._selection.among_hands(_DAY), self._is_hero()
        shared = "hand, stakes, played_at, blind, pot, pot_type"
        queries = [
            f"SELECT {shared}, hero_name AS player, {', '.join(_OWN)} FROM hand_games "
            f"WHERE net IS NOT NULL AND {hero} AND {where}"
        ]
        own = ", ".join(
            f"json_extract(value, '$[{Outcome._fields.index(name)}]')" for name in ("player", *_OWN)
        )
        bound = [*heroes, *values]
        for name, site in sorted(self._selection.names, key=str):
            named, more = self._is_named(name, site)
            queries.append(
                f"SELECT {shared}, {own} FROM hand_games, json_each(outcomes) "
                f"WHERE {named} AND {where} AND json_extract(value, '$[0]') = ?"
            )
            bound += [*more, *values, name]
        return f"({' UNION ALL '.join(queries)})", bound

    def _sums(
        self,
        table: str,
        keys: tuple[str, ...],
        add_up: Callable[[Iterable[tuple[store.Game, Outcome]]], store.Sums],
    ) -> store.Sums:
        (where, values), (hero, heroes) = self._selection.among_hands(), self._is_hero()
        stored = self._database.execute(f"SELECT * FROM {table} WHERE {hero} AND {where}", [*heroes, *values])
        found = {row[: len(keys)]: list(row[len(keys) :]) for row in stored}
        where, values = self._selection.among_hands(_DAY)
        for name, site in self._selection.names:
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
        selection = self._selection
        if selection.who == "hero" and selection.hero != ALL_HEROES:
            return "hero = ?", [selection.hero]
        return {"hero": "hero != ''", "pool": "hero = ''", "everyone": "1", "player": "0"}[selection.who], []

    def _is_named(self, name: str, site: str | None) -> tuple[str, list[str]]:
        """A hero's own hands are counted already."""
        if site:
            return "site = ? AND hero_name != ? AND NOT anonymous AND instr(outcomes, ?)", [
                site,
                name,
                mark_of(name),
            ]
        return "(NOT anonymous OR hero_name = ?) AND instr(outcomes, ?)", [name, mark_of(name)]
