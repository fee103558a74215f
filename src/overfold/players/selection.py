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
from overfold.text.typed import read_choice

SPLITS = ("street", "position", "size", "continuation")
WHO = ("everyone", "hero", "pool")
_ANONYMOUS = "give opponents throw-away names, so only the hero and the pool can be audited there"

_OWN_BETS = "(SELECT *, 1 AS faced FROM bets INDEXED BY bets_by_defender WHERE defender IS NOT NULL)"
_TALLIED_BY = "street, position, band, continuation, matchup, hero_defends"


@dataclass(frozen=True, kw_only=True)
class AuditQuestion:
    """As typed; empty means no restriction. A ``player`` goes before ``who``."""

    who: str = ""
    player: str = ""
    view: str = ""
    by: str = ""
    site: str = ""
    stakes: str = ""
    since: str = ""
    until: str = ""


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


class StakesPlayed(NamedTuple):
    site: str
    stakes: str
    anonymous: int
    hero_name: str
    hero: str
    hands: int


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
        self._filters = self._read_filters(question)
        self.who, self.player = read_choice("who", question.who, WHO) or "everyone", None
        if question.player:
            self.player = self._find_player(question.player)
            self.who = "player" if self.player else question.player.lower()

    def tallies(self) -> tuple[list[Tally], list[Tally]]:
        """The subject's tallies, and those of the pool that the subject is compared with: on the same sites."""
        if self.who in ("everyone", "pool"):
            return [
                tally for tally in self._tallies({}) if self.who == "everyone" or not tally.hero_defends
            ], []
        subject: dict[str, Any] = {"defender = ?": self.player} if self.player else {"hero_defends = ?": 1}
        table = _OWN_BETS if self.player else "tallies"
        sites = self._sites(subject, table)
        if self.player and len(sites) > 1:
            raise InputError(
                "site", f"is needed: there is a {quoted(self.player)} on {' and on '.join(sites)}"
            )
        everyone = self._tallies(_one_of("site", sites) if sites else {})
        pool = [tally for tally in everyone if not tally.hero_defends]
        if self.player:
            own = self._tallies(subject, table)
            return own, _without(pool, own)
        return [tally for tally in everyone if tally.hero_defends], pool

    def shown(self) -> list[tuple[int, float, int, int]]:
        """The subject's river bets that were called and shown: band, size, how many, and how many were bluffs."""
        subject: dict[str, Any] = {
            "hero": {"hero_bets = ?": 1},
            "pool": {"hero_bets = ?": 0},
            "player": {"bettor = ?": self.player},
        }
        where, values = self._where(subject.get(self.who, {}))
        query = f"""SELECT band, max(round(size, 3), 0.001), count(*), sum(bluff) FROM bets INDEXED BY bets_shown
            WHERE bluff IS NOT NULL AND {where} GROUP BY 1, 2 ORDER BY 1, 2"""
        return self._database.execute(query, values).fetchall()

    def hands(
        self, row: dict[str, str | int], most: int, among: Sequence[Tally] | None = None
    ) -> list[tuple[str, str, int]]:
        """The latest hands of a row, which is given by its columns: reader, text and the move that answers.

        ``among`` keeps to the matchups, positions and sizes of those tallies.
        """
        subject: dict[str, Any] = {
            "hero": {"hero_defends = ?": 1},
            "pool": {"hero_defends = ?": 0},
            "player": {"defender = ?": self.player},
        }
        columns: dict[str, Any] = {
            f"{name} = ?": row[name] for name in ("street", "position", "band", "continuation") if name in row
        }
        if among is not None:
            kinds = sorted({f"{tally.matchup}{tally.position}{tally.band}" for tally in among})
            columns |= _one_of("matchup || position || band", kinds)
        where, values = self._where(subject.get(self.who, {}) | columns)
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

    def has_hero(self) -> bool:
        query = "SELECT 1 FROM tallies WHERE view = 'bets' AND hero_defends LIMIT 1"
        return self._database.execute(query).fetchone() is not None

    def anonymity_notes(self) -> list[str]:
        sites = sorted({game.site for game in self.games if game.anonymous})
        return [f"Tables on {', '.join(sites)} {_ANONYMOUS}."] if sites else []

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
        conditions = {"view = ?": self.view, **self._filters, **more}
        values = (value if isinstance(value, list) else [value] for value in conditions.values())
        return " AND ".join(conditions), [each for several in values for each in several]

    def _read_filters(self, question: AuditQuestion) -> dict[str, str]:
        filters = {}
        for field in ("site", "stakes"):
            if text := getattr(question, field):
                filters[f"{field} = ?"] = _pick(field, text, {getattr(game, field) for game in self.games})
        for field, condition in (("since", "day >= ?"), ("until", "day BETWEEN '0' AND ?")):
            if text := getattr(question, field):
                try:
                    filters[condition] = date.fromisoformat(text.replace("/", "-")).isoformat()
                except ValueError:
                    raise InputError(field, f"needs a date such as 2025-08-31, not {quoted(text)}") from None
        return filters

    def _find_player(self, text: str) -> str | None:
        """The player's name as stored, or None where the text means the hero or the pool."""
        text = text.encode(errors="replace").decode()
        if text.lower() in WHO:
            return None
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
        if similar := alike or difflib.get_close_matches(text, names, n=1):
            reason += f" Did you mean {' or '.join(map(quoted, similar[:3]))}?"
        raise InputError("player", " ".join([reason, *self.anonymity_notes()]))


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
