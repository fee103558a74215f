"""Which bets an audit looks at, and the sums that the database gives for them."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple

from overfold.errors import InputError, quoted
from overfold.game.terms import Matchup
from overfold.histories.bets import VIEWS
from overfold.players.games import (
    ALL_HEROES,
    StakesPlayed,
    anonymity_notes,
    find_hero,
    hero_notes,
    heroes_of,
    seen_by_others,
)
from overfold.survey.catalogue import catalogue
from overfold.text.typed import read_choice

SPLITS = ("street", "position", "size", "continuation")
WHO = ("everyone", "hero", "pool")
FILTERS = ("hero", "site", "stakes", "since", "until")
COUNTED = {
    "bets": "first bets faced heads-up",
    "raises": "raises faced heads-up",
    "multiway": "uncalled bets faced multiway",
}
_CONDITIONS = {
    "site": "site = ?",
    "stakes": "stakes = ?",
    "since": "day >= ?",
    "until": "day BETWEEN '0' AND ?",
}

_OWN_BETS = "(SELECT *, 1 AS faced FROM bets INDEXED BY bets_by_defender WHERE defender IS NOT NULL)"
_TALLIED_BY = "street, position, band, continuation, matchup, hero_defends"


@dataclass(frozen=True, kw_only=True)
class AuditQuestion:
    """As typed; empty means no restriction. A ``player`` goes before a ``hero``, and that before ``who``."""

    who: str = ""
    player: str = ""
    hero: str = ""
    """One of several heroes, or ``all``. By default, the one with the most hands."""
    view: str = ""
    by: str = ""
    site: str = ""
    stakes: str = ""
    since: str = ""
    until: str = ""
    survey: str = ""
    """The one survey to take equilibrium from."""


class Tally(NamedTuple):
    """The finest grouping of bets faced, with its sums."""

    street: str
    position: str
    band: int
    continuation: int
    matchup: Matchup | None
    hero_defends: int
    faced: int
    folds: int
    raises: int
    alphas: float
    sizes: float
    pots: float
    gains: float
    players: int


class Selection:
    """A checked question, and its queries."""

    def __init__(self, database: Connection, question: AuditQuestion) -> None:
        self._database = database
        self.games = [
            StakesPlayed(*row) for row in database.execute("SELECT * FROM games ORDER BY hands DESC")
        ]
        self.view = read_choice("view", question.view, VIEWS) or "bets"
        names = question.by.lower().replace(",", " ").replace("cbet", "continuation").split() or ["street"]
        self.by = [split for split in SPLITS if split in [read_choice("by", name, SPLITS) for name in names]]
        self._filters, self.solved = self._read_filters(question), catalogue(question.survey)
        site, stakes = self._filters.get("site"), self._filters.get("stakes")
        self._fitting = [
            game for game in self.games if site in (None, game.site) and stakes in (None, game.stakes)
        ]
        self.who, self.hero = read_choice("who", question.who, WHO) or "everyone", ALL_HEROES
        self.player: str | None = None
        if question.player.lower() in WHO:
            self.who = question.player.lower()
        elif question.player:
            self.who, self.player = "player", self._find_player(question.player)
        elif question.hero:
            self.who = "hero"
        if self.who == "hero":
            chosen = [find_hero(question.hero, self.games)] if question.hero else heroes_of(self._fitting)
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
        return [] if self.player else anonymity_notes(self._fitting)

    def tallies(self) -> tuple[list[Tally], list[Tally]]:
        """The subject's tallies, and those of the pool that the subject is compared with: on the same sites."""
        subject = self._is_subject("defender", "hero_defends")
        if self.who in ("everyone", "pool"):
            return self._tallies(subject), []
        if self.player:
            sites, own = self._sites(subject, _OWN_BETS), self._tallies(subject, _OWN_BETS)
            if len(sites) > 1:
                raise InputError(
                    "site", f"is needed: there is a {quoted(self.player)} on {' and on '.join(sites)}"
                )
        else:
            subject = self._is_hero("hero_defends")
            sites, own = self._sites(subject, "tallies"), self._tallies(subject)
            if self._as_opponent:
                subject = self._is_heros_name("defender", "hero_defends")
                sites, own = sites + self._sites(subject, _OWN_BETS), own + self._tallies(subject, _OWN_BETS)
        pool = self._tallies({"hero_defends = ?": 0} | (_one_of("site", sites) if sites else {}))
        return own, _without(pool, own)

    def shown(self) -> list[tuple[int, float, int, int]]:
        """The subject's river bets that were called and shown: band, size, how many, and how many were bluffs."""
        where, values = self._where(self._is_subject("bettor", "hero_bets"))
        query = f"""SELECT band, max(round(size, 3), 0.001), count(*), sum(bluff) FROM bets INDEXED BY bets_shown
            WHERE bluff IS NOT NULL AND {where} GROUP BY 1, 2 ORDER BY 1, 2"""
        return self._database.execute(query, values).fetchall()

    def hands(
        self, row: dict[str, str | int], most: int, among: Sequence[Tally] | None = None
    ) -> list[tuple[str, str, int]]:
        """The latest hands of a row, which is given by its columns: reader, text and the move that answers.

        ``among`` keeps to the matchups, positions and sizes of those tallies.
        """
        columns: dict[str, Any] = {
            f"{name} = ?": row[name] for name in ("street", "position", "band", "continuation") if name in row
        }
        if among is not None:
            kinds = sorted(
                {f"{tally.matchup}{tally.position}{tally.band}{tally.hero_defends}" for tally in among}
            )
            columns |= _one_of("matchup || position || band || hero_defends", kinds)
        where, values = self._where(self._is_subject("defender", "hero_defends") | columns)
        chosen = f"SELECT hand, move, day FROM bets WHERE {where} ORDER BY day DESC, hand DESC LIMIT ?"
        query = (
            f"SELECT reader, text, move FROM ({chosen}) JOIN hands ON id = hand ORDER BY day DESC, id DESC"
        )
        return self._database.execute(query, [*values, most]).fetchall()

    def players(self, most: int) -> list[tuple[str, int]]:
        """Named players, by how many bets they have faced."""
        query = """SELECT defender, count(*) FROM bets INDEXED BY bets_by_defender
            WHERE defender IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT ?"""
        return self._database.execute(query, [most]).fetchall()

    def _is_subject(self, name: str, is_hero: str) -> dict[str, Any]:
        """The condition on a bet, given the columns of its defender or of its bettor."""
        if self.player:
            return {f"{name} = ?": self.player}
        if self.who != "hero":
            return {f"{is_hero} = ?": 0} if self.who == "pool" else {}
        (own, values), (other, more) = (
            _joined(self._is_hero(is_hero)),
            _joined(self._is_heros_name(name, is_hero)),
        )
        return {f"({own} OR {other})": values + more}

    def _is_hero(self, is_hero: str) -> dict[str, Any]:
        return {f"{is_hero} = ?": 1} | ({} if self.hero == ALL_HEROES else {"hero = ?": self.hero})

    def _is_heros_name(self, name: str, is_hero: str) -> dict[str, Any]:
        """The hero in someone else's hand history. A hand that two heroes played is stored as the first one's."""
        names = _one_of(name, [each for each, _ in self._as_opponent])
        pairs = _one_of(f"{name} || ' on ' || site", [" on ".join(pair) for pair in self._as_opponent])
        return {f"{is_hero} = ?": 0} | names | pairs

    def _sites(self, subject: dict[str, Any], table: str) -> list[str]:
        """Where the subject plays; none are listed if there is only one site to choose from."""
        if len({game.site for game in self.games}) < 2:
            return []
        where, values = self._where(subject)
        return [
            site
            for (site,) in self._database.execute(f"SELECT DISTINCT site FROM {table} WHERE {where}", values)
        ]

    def _tallies(self, more: dict[str, Any], table: str = "tallies") -> list[Tally]:
        where, values = self._where(more)
        summed = (
            "sum(faced), sum(folded), sum(raised), sum(alpha), sum(size), sum(pot), sum(gain), sum(players)"
        )
        query = f"SELECT {_TALLIED_BY}, {summed} FROM {table} WHERE {where} GROUP BY {_TALLIED_BY}"
        return [
            Tally(street, position, band, continuation, Matchup.named(matchup), *sums)
            for street, position, band, continuation, matchup, *sums in self._database.execute(query, values)
        ]

    def _where(self, more: dict[str, Any]) -> tuple[str, list[Any]]:
        """Conditions are ours; everything that the user typed is bound as a value."""
        filters = {_CONDITIONS[field]: value for field, value in self._filters.items()}
        return _joined({"view = ?": self.view, **filters, **more})

    def _read_filters(self, question: AuditQuestion) -> dict[str, str]:
        filters = {}
        for field in ("site", "stakes"):
            if text := getattr(question, field):
                filters[field] = _pick(field, text, {getattr(game, field) for game in self.games})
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
            UNION ALL SELECT 1 FROM bets WHERE bettor = ?1 AND bluff IS NOT NULL LIMIT 1"""
        if self._database.execute(known, [text]).fetchone():
            return text
        names = [name for name, _ in self.players(50_000)]
        alike = [
            name
            for name in names
            if text.casefold() in (name.casefold(), name.rpartition(" @ ")[0].casefold())
        ]
        if len(alike) == 1:
            return alike[0]
        reason = f"{quoted(text)} has faced no bet in the imported hands."
        folded = {name.rpartition(" @ ")[0].casefold() or name.casefold(): name for name in reversed(names)}
        if similar := alike or [
            folded[each] for each in difflib.get_close_matches(text.casefold(), folded, n=1)
        ]:
            reason += f" Did you mean {' or '.join(map(quoted, similar[:3]))}?"
        else:
            reason = " ".join([reason, *anonymity_notes(self._fitting)])
        if text.casefold() in map(str.casefold, heroes_of(self.games)):
            reason = f"{quoted(text)} is no screen name, but a hero's; choose it as the hero."
        raise InputError("player", reason)


def in_words(subject: str, view: str, filters: dict[str, str]) -> str:
    """What an audit or a list of hands holds.

    >>> in_words("pool", "raises", {"site": "winamax", "since": "2025-08-01"})
    'The pool: raises faced heads-up. Site: winamax. Since: 2025-08-01.'
    """
    whose = {"everyone": "Everyone", "hero": "The hero", "pool": "The pool"}.get(subject, subject)
    return " ".join(
        [f"{whose}: {COUNTED[view]}.", *(f"{name.capitalize()}: {text}." for name, text in filters.items())]
    )


def _joined(conditions: dict[str, Any]) -> tuple[str, list[Any]]:
    values = (value if isinstance(value, list) else [value] for value in conditions.values())
    return " AND ".join(conditions), [each for several in values for each in several]


def _one_of(column: str, values: list[str]) -> dict[str, Any]:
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


def _without(tallies: Iterable[Tally], part: Iterable[Tally]) -> list[Tally]:
    """The pool less one player. A player who is the hero was never in it."""
    sums = Tally._fields[Tally._fields.index("faced") :]
    taken = {tally[: -len(sums)]: tally for tally in part}
    rest = []
    for tally in tallies:
        if own := taken.get(tally[: -len(sums)]):
            tally = tally._replace(**{name: getattr(tally, name) - getattr(own, name) for name in sums})
        rest.append(tally)
    return [tally for tally in rest if tally.faced]
