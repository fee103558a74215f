"""Which bets an audit looks at, and the sums that the database gives for them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from overfold.errors import InputError, quoted
from overfold.game.line import POTS
from overfold.game.terms import Matchup, Seat
from overfold.game.textures import TEXTURES
from overfold.players.audit.lines import read_lines
from overfold.players.games import (
    ALL_HEROES,
)
from overfold.players.scope import PlayerQuestion, Scope, joined, one_of, whose_in_words
from overfold.store.figures import BET_SUMS
from overfold.survey.catalogue import catalogue
from overfold.text.typed import read_choice

COLUMNS = {
    "street": "street", "position": "position", "size": "band", "continuation": "continuation", "line": "line",
    "pot": "pot_type", "seats": "seats", "texture": "texture",
}  # fmt: skip
"""Of a bet, for each name that rows can be split by."""
AUTO = "auto"
"""In place of such names: by street, and further only where the parts differ."""
FILTERS = ("hero", "site", "stakes", "since", "until", "line", "pot", "seats", "texture", "survey")
COUNTED = {
    "bets": "first bets faced heads-up",
    "raises": "raises faced heads-up",
    "multiway": "uncalled bets faced multiway",
    "preflop": "opens and 3-bets faced",
}
_DATED_BETS = "(SELECT *, 1 AS faced FROM bets)"
_OWN_BETS = "(SELECT *, 1 AS faced FROM bets INDEXED BY bets_by_defender WHERE defender IS NOT NULL)"
_TALLIED_BY = "street, position, band, continuation, matchup, hero_defends"
_FINER = ("pot_type", "seats", "texture")


@dataclass(frozen=True, kw_only=True)
class AuditQuestion(PlayerQuestion):
    """As typed; empty means no restriction. A ``player`` goes before a ``hero``, and that before ``who``."""

    who: str = ""
    view: str = ""
    by: str = ""
    line: str = ""
    pot: str = ""
    seats: str = ""
    texture: str = ""
    """Each of these four may list several."""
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
    won: float = 0.0
    """This and the next two are of the calls of first river bets."""
    prices: float = 0.0
    call_gains: float = 0.0
    line: str = ""
    pot_type: str = ""
    """This and the next two are empty unless the bets may be split or are filtered by them."""
    seats: str = ""
    texture: str = ""


class RiverCalls(NamedTuple):
    """First river bets that were called heads-up."""

    band: int
    line: str
    calls: int
    won: float
    prices: float
    gains: float
    bluffs: int
    """The bettor showed no pair of their own."""
    strong: int
    """The bettor showed top pair or better."""


_SUMMED = Tally._fields[Tally._fields.index("faced") : Tally._fields.index("line")]


class Selection(Scope):
    """A checked question, and its queries."""

    def __init__(self, database: Connection, question: AuditQuestion) -> None:
        self.view = read_choice("view", question.view, list(COUNTED)) or "bets"
        names = question.by.lower().replace(",", " ").replace("cbet", "continuation").split() or ["street"]
        self.by = [read_choice("by", name, (*COLUMNS, AUTO)) for name in names]
        self.kinds, self._survey = _read_kinds(question), question.survey
        if self.view == "preflop" and (later := sorted(self.kinds.keys() - {"seats"})):
            raise InputError(
                later[0], "is about bets after the flop; leave it out to see play before the flop"
            )
        self.by += ["texture"] * (AUTO in self.by and "texture" in self.kinds)
        self.solved = catalogue(question.survey)
        super().__init__(database, question, question.who)

    @property
    def filters(self) -> dict[str, str]:
        kinds = {name: ",".join(values) for name, values in self.kinds.items()}
        return super().filters | kinds | ({"survey": self._survey} if self._survey else {})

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
        pool = self._tallies({"hero_defends = ?": 0} | (one_of("site", sites) if sites else {}))
        return own, _without(pool, own)

    def shown(self) -> list[tuple[int, float, int, int]]:
        """The subject's river bets that were called and shown: band, size, how many, and how many were bluffs."""
        where, values = self._where(self._is_subject("bettor", "hero_bets"))
        query = f"""SELECT band, max(round(size, 3), 0.001), count(*), sum(bluff) FROM bets INDEXED BY bets_called
            WHERE won IS NOT NULL AND bluff IS NOT NULL AND {where} GROUP BY 1, 2 ORDER BY 1, 2"""
        return self._database.execute(query, values).fetchall()

    def river_calls(self) -> list[RiverCalls]:
        """Of the subject's bets; or for the hero, the hero's own calls, since those say what the opponents bet."""
        side = ("defender", "hero_defends") if self.who == "hero" else ("bettor", "hero_bets")
        where, values = self._where(self._is_subject(*side))
        query = f"""SELECT band, line, count(*), sum(won), sum(price), sum(call_gain), total(bluff), total(strong)
            FROM bets INDEXED BY bets_called WHERE won IS NOT NULL AND {where} GROUP BY 1, 2"""
        return [RiverCalls(*row[:6], *map(int, row[6:])) for row in self._database.execute(query, values)]

    def hands(
        self,
        row: dict[str, list[Any]],
        most: int,
        among: Sequence[Tally] | None = None,
        *,
        betting: bool = False,
    ) -> list[tuple[str, str, int]]:
        """The latest hands of a row, which is given by its columns: reader, text and the move that answers.

        ``among`` keeps to the matchups, positions and sizes of those tallies. With ``betting``, the subject bets.
        """
        columns = {key: value for name, values in row.items() for key, value in one_of(name, values).items()}
        if among is not None:
            kinds = sorted(
                {
                    f"{tally.matchup}{tally.position}{tally.band}{tally.hero_defends}{tally.texture}"
                    for tally in among
                }
            )
            columns |= one_of(
                "matchup || position || band || hero_defends" + " || texture" * ("texture" in self.kinds),
                kinds,
            )
        side = ("bettor", "hero_bets") if betting else ("defender", "hero_defends")
        where, values = self._where(self._is_subject(*side) | columns)
        chosen = f"SELECT hand, move, day FROM bets WHERE {where} ORDER BY day DESC, hand DESC LIMIT ?"
        query = (
            f"SELECT reader, text, move FROM ({chosen}) JOIN hands ON id = hand ORDER BY day DESC, id DESC"
        )
        return self._database.execute(query, [*values, most]).fetchall()

    def _is_subject(self, name: str, is_hero: str) -> dict[str, Any]:
        """The condition on a bet, given the columns of its defender or of its bettor."""
        if self.player:
            return one_of(name, self.nicknames)
        if self.who != "hero":
            return {f"{is_hero} = ?": 0} if self.who == "pool" else {}
        own, values = joined(self._is_hero(is_hero))
        other, more = joined(self._is_heros_name(name, is_hero))
        return {f"({own} OR {other})": values + more}

    def _is_hero(self, is_hero: str) -> dict[str, Any]:
        return {f"{is_hero} = ?": 1} | ({} if self.hero == ALL_HEROES else {"hero = ?": self.hero})

    def _is_heros_name(self, name: str, is_hero: str) -> dict[str, Any]:
        """The hero in someone else's hand history. A hand that two heroes played is stored as the first one's."""
        names = one_of(name, [each for each, _ in self._as_opponent])
        pairs = one_of(f"{name} || ' on ' || site", [" on ".join(pair) for pair in self._as_opponent])
        return {f"{is_hero} = ?": 0} | names | pairs

    def _sites(self, subject: dict[str, Any], table: str) -> list[str]:
        """Where the subject plays; none are listed if there is only one site to choose from."""
        if len({game.site for game in self.games}) < 2:
            return []
        where, values = self._where(subject)
        query = f"SELECT DISTINCT site FROM {self._dated(table)} WHERE {where}"
        return [site for (site,) in self._database.execute(query, values)]

    def _tallies(self, more: dict[str, Any], table: str = "tallies") -> list[Tally]:
        where, values = self._where(more)
        wanted = (
            {"pot_type", "texture"}
            if AUTO in self.by
            else {COLUMNS[name] for name in (*self.by, *self.kinds)}
        )
        finer = ", ".join(["line", *(column if column in wanted else "''" for column in _FINER)])
        counts = "sum(faced), sum(folded), sum(raised)"
        amounts = ", ".join(f"total({name})" for name in BET_SUMS[2:])
        query = f"""SELECT {_TALLIED_BY}, {counts}, {amounts}, {finer} FROM {self._dated(table)}
            WHERE {where} GROUP BY {_TALLIED_BY}, {finer}"""
        return [
            Tally(street, position, band, continuation, Matchup.named(matchup), *rest)
            for street, position, band, continuation, matchup, *rest in self._database.execute(query, values)
        ]

    def _dated(self, table: str) -> str:
        """The tallies have no dates."""
        return _DATED_BETS if table == "tallies" and self._filters.keys() & {"since", "until"} else table

    def _where(self, more: dict[str, Any]) -> tuple[str, list[Any]]:
        """Conditions are ours; everything that the user typed is bound as a value."""
        filters = self._conditions()
        for name, values in self.kinds.items():
            filters |= one_of(COLUMNS[name], values)
        return joined({"view = ?": self.view, **filters, **more})


def in_words(subject: str, view: str, filters: dict[str, str]) -> str:
    """What an audit or a list of hands holds.

    >>> in_words("pool", "raises", {"site": "winamax", "since": "2025-08-01"})
    'The pool: raises faced heads-up. Site: winamax. Since: 2025-08-01.'
    """
    return whose_in_words(subject, filters, f": {COUNTED[view]}")


def _read_kinds(question: AuditQuestion) -> dict[str, list[str]]:
    """The filters that are about single bets."""
    pairs = [f"{first} vs {second}" for first in Seat for second in Seat]
    known = {"pot": POTS, "seats": pairs, "texture": TEXTURES}
    kinds = {"line": read_lines(question.line)}
    for field, names in known.items():
        typed = filter(None, (" ".join(each.lower().split()) for each in getattr(question, field).split(",")))
        by_text = {name.lower(): name for name in names}
        kinds[field] = []
        for text in typed:
            if text not in by_text:
                wanted = (
                    "the defender's and the bettor's, such as BB vs BTN"
                    if field == "seats"
                    else f"one of {', '.join(names)}"
                )
                raise InputError(field, f"must be {wanted}, not {quoted(text)}")
            kinds[field].append(by_text[text])
    return {field: values for field, values in kinds.items() if values}


def _without(tallies: Iterable[Tally], part: Iterable[Tally]) -> list[Tally]:
    """The pool less one player. A player who is the hero was never in it."""
    nothing: dict[str, Any] = dict.fromkeys(_SUMMED, 0)
    taken = {tally._replace(**nothing): tally for tally in part}
    rest = []
    for tally in tallies:
        if own := taken.get(tally._replace(**nothing)):
            tally = tally._replace(**{name: getattr(tally, name) - getattr(own, name) for name in _SUMMED})
        rest.append(tally)
    return [tally for tally in rest if tally.faced]
