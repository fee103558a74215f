"""Whose hands a question is about, and from which sites, stakes and days."""

import difflib
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection
from typing import Any

from overfold.errors import InputError, quoted
from overfold.histories.sites import identity
from overfold.players.games import (
    ALL_HEROES,
    StakesPlayed,
    anonymity_notes,
    find_hero,
    hero_notes,
    heroes_of,
    seen_by_others,
)
from overfold.store.database import connect
from overfold.store.figures import mark_of
from overfold.store.sums import outcomes_in
from overfold.text.typed import read_choice

WHO = ("everyone", "hero", "pool")
_MOST_NAMES = 50_000
_CONDITIONS = {"stakes": "stakes = ?", "since": "day >= ?", "until": "day BETWEEN '0' AND ?"}


@dataclass(frozen=True, kw_only=True)
class PlayerQuestion:
    """As typed; empty means no restriction."""

    player: str = ""
    hero: str = ""
    """One of several heroes, or ``all``. By default, the one with the most hands."""
    site: str = ""
    """It may list several."""
    stakes: str = ""
    since: str = ""
    until: str = ""


class Scope:
    """A checked question. Its ``player`` goes before its ``hero``, and that before ``who``."""

    def __init__(self, database: Connection, question: PlayerQuestion, who: str) -> None:
        self._database = database
        self.games = [
            StakesPlayed(*row) for row in database.execute("SELECT * FROM games ORDER BY hands DESC")
        ]
        self._filters = self._read_filters(question)
        sites, stakes = self._filters.get("site"), self._filters.get("stakes")
        self.fitting = [
            game
            for game in self.games
            if (not sites or game.site in sites.split(",")) and stakes in (None, game.stakes)
        ]
        self.who, self.hero = read_choice("who", who, WHO) or "everyone", ALL_HEROES
        self.player: str | None = None
        self.nicknames: list[str] = []
        """All the names that the ``player`` has had."""
        if question.player.lower() in WHO:
            self.who = question.player.lower()
        elif question.player:
            self.who, self.player = "player", self._find_player(question.player)
            self.nicknames = self._nicknames(self.player)
        elif question.hero:
            self.who = "hero"
        if self.who == "hero":
            chosen = [find_hero(question.hero, self.games)] if question.hero else heroes_of(self.fitting)
            self.hero = next(iter(chosen or heroes_of(self.games)), ALL_HEROES)
        self._as_opponent = seen_by_others(self.hero, self.games) if self.who == "hero" else set()

    @property
    def subject(self) -> str:
        return self.player or self.who

    @property
    def filters(self) -> dict[str, str]:
        several = self.who == "hero" and len(heroes_of(self.games)) > 1
        return ({"hero": self.hero} if several else {}) | self._filters

    def notes(self) -> list[str]:
        if self.who == "hero":
            return hero_notes(self.hero, self.games)
        return [] if self.player else anonymity_notes(self.fitting)

    def among_hands(self, day: str = "day") -> tuple[str, list[Any]]:
        """The filters as a condition, for a table in which ``day`` gives the date."""
        return joined(
            {"1 = ?": 1} | {key.replace("day", day): value for key, value in self._conditions().items()}
        )

    @property
    def names(self) -> set[tuple[str, str | None]]:
        """Under which the subject plays in hands that are not theirs as hero, each with its site if that matters."""
        return {(name, None) for name in self.nicknames} if self.player else {*self._as_opponent}

    def players(self, most: int) -> list[tuple[str, int]]:
        """Named players, by how many bets they have faced."""
        counts, names = Counter[str](), dict[str, str]()
        for name, site, count in self._named():
            counts[names.setdefault(identity(site, name), name)] += count
        return counts.most_common(most)

    def _named(self) -> list[tuple[str, str, int]]:
        query = """SELECT defender, site, count(*) FROM bets INDEXED BY bets_by_defender
            WHERE defender IS NOT NULL GROUP BY 1, 2 ORDER BY 3 DESC LIMIT ?"""
        return self._database.execute(query, [_MOST_NAMES]).fetchall()

    def _nicknames(self, name: str) -> list[str]:
        """Only PokerNow has any but the one."""
        if (own := identity("pokernow", name)) == name:
            return [name]
        query = "SELECT outcomes FROM hand_games WHERE site = 'pokernow' AND instr(outcomes, ?)"
        dealt = (
            each.player
            for (text,) in self._database.execute(query, [f' @ {own}"'])
            for each in outcomes_in(text)
        )
        return sorted({name, *(each for each in dealt if identity("pokernow", each) == own)})

    def _conditions(self) -> dict[str, Any]:
        sites = one_of("site", self._filters["site"].split(",")) if "site" in self._filters else {}
        return sites | {_CONDITIONS[field]: text for field, text in self._filters.items() if field != "site"}

    def _read_filters(self, question: PlayerQuestion) -> dict[str, str]:
        filters = {}
        if question.site:
            sites = {game.site for game in self.games}
            filters["site"] = ",".join(
                _pick("site", each.strip(), sites) for each in question.site.split(",")
            )
        if question.stakes:
            filters["stakes"] = _pick("stakes", question.stakes, {game.stakes for game in self.games})
        for field in ("since", "until"):
            if text := getattr(question, field):
                try:
                    filters[field] = date.fromisoformat(text.replace("/", "-")).isoformat()
                except ValueError:
                    raise InputError(field, f"needs a date such as 2025-08-31, not {quoted(text)}") from None
        return filters

    def _find_player(self, text: str) -> str:
        """The player's name as stored."""
        text = text.encode(errors="replace").decode()
        known = """SELECT 1 FROM bets WHERE defender = ?1
            UNION ALL SELECT 1 FROM bets WHERE bettor = ?1 AND won IS NOT NULL LIMIT 1"""
        if self._database.execute(known, [text]).fetchone():
            return text
        dealt_in = "SELECT 1 FROM hand_games WHERE NOT anonymous AND instr(outcomes, ?) LIMIT 1"
        if self._database.execute(dealt_in, [mark_of(text)]).fetchone():
            return text
        names = list(dict.fromkeys(name for name, *_ in self._named()))
        alike = [
            name
            for name in names
            if text.casefold() in (name.casefold(), *name.casefold().rpartition(" @ ")[::2])
        ]
        if len({identity("pokernow", name) for name in alike}) == 1:
            return alike[0]
        reason = f"{quoted(text)} is in none of the imported hands."
        folded = {name.rpartition(" @ ")[0].casefold() or name.casefold(): name for name in reversed(names)}
        if similar := alike or [
            folded[each] for each in difflib.get_close_matches(text.casefold(), folded, n=1)
        ]:
            reason += f" Did you mean {' or '.join(map(quoted, similar[:3]))}?"
        else:
            reason = " ".join([reason, *anonymity_notes(self.fitting)])
        if text.casefold() in map(str.casefold, heroes_of(self.games)):
            reason = f"{quoted(text)} is no screen name, but a hero's; choose it as the hero."
        raise InputError("player", reason)


def select_player(database: Connection, question: PlayerQuestion) -> Scope:
    """Without a ``player`` it is a hero."""
    scope = Scope(database, question, "hero")
    if not scope.games:
        raise InputError("player", "has no hands: nothing is imported yet")
    if scope.who in ("pool", "everyone"):
        raise InputError("player", "must be one player: a name, or hero")
    if scope.who == "hero" and not heroes_of(scope.games):
        names = ", ".join(name for name, _ in scope.players(3))
        raise InputError(
            "player", "is needed, as the imported hands have no hero" + (f"; try {names}" if names else "")
        )
    return scope


def pool_sites(question: PlayerQuestion) -> str:
    """The ``site`` for a question about this hero's opponents. It is empty where that is every site."""
    with connect() as database:
        scope = Scope(database, question, "hero")
    sites = {game.site for game in scope.fitting if game.hero and scope.hero in (game.hero, ALL_HEROES)}
    return ",".join(sorted(sites)) if sites and sites < {game.site for game in scope.games} else question.site


def whose_in_words(subject: str, filters: dict[str, str], what: str = "") -> str:
    whose = {"everyone": "Everyone", "hero": "The hero", "pool": "The pool"}.get(subject, subject)
    return " ".join([f"{whose}{what}.", *(f"{name.capitalize()}: {text}." for name, text in filters.items())])


def joined(conditions: dict[str, Any]) -> tuple[str, list[Any]]:
    values = (value if isinstance(value, list) else [value] for value in conditions.values())
    return " AND ".join(conditions), [each for several in values for each in several]


def one_of(column: str, values: list[Any]) -> dict[str, Any]:
    return {f"{column} IN ({', '.join('?' * len(values))})": values}


def _pick(field: str, text: str, known: set[str]) -> str:
    """The one that is named, in whole or by some of its words."""
    plain = re.sub(r"[\d.,]+/|[$€£]", "", text.lower())  # Of 0.25/0.50, the big blind.
    words = {
        f"{float(word.replace(',', '.')):.10g}" if re.fullmatch(r"\d*[.,]\d+", word) else word
        for word in plain.split()
    }
    fitting = [each for each in known if each.lower() == text.lower()] or [
        each for each in known if words <= set(each.lower().split())
    ]
    if len(fitting) != 1:
        raise InputError(
            field,
            f"{quoted(text)} is not one of: {', '.join(sorted(fitting or known)[:20]) or 'nothing is imported'}",
        )
    return fitting[0]
