"""The sums over the bets that were faced, for an audit."""

import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, NamedTuple

from overfold.errors import InputError, quoted
from overfold.game.terms import Matchup
from overfold.store.layouts import BETS
from overfold.store.scope import ALL_HEROES, Conditions, Scope, joined, one_of

if TYPE_CHECKING:
    from overfold.store.sheets import Sheet

_OWN_BETS = "(SELECT *, 1 AS faced FROM bets INDEXED BY bets_by_defender WHERE defender IS NOT NULL)"
_TALLIED_BY = ("street", "position", "band", "continuation", "matchup", "hero_defends")
_FINER = ("pot_type", "seats", "texture")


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


class KindOfPot(NamedTuple):
    stakes: str
    pot_type: str
    pot_class: int
    band: int
    bets: int
    least: float
    """How many were folded to, or how many were surely bluffs."""
    most: float
    """The same, or how many may have been."""
    balanced: float


_SUMMED = Tally._fields[Tally._fields.index("faced") : Tally._fields.index("line")]


@dataclass(frozen=True)
class Bets:
    """Those of one ``view``, in the hands of a ``scope``, whose columns have the values in ``kinds``."""

    connection: Connection
    scope: Scope
    view: str
    kinds: Mapping[str, Sequence[str]]
    split_by: Collection[str]
    """The columns that tallies must keep apart."""

    def tallies(self) -> tuple[list[Tally], list[Tally]]:
        """The subject's tallies, and those of the pool that the subject is compared with: on the same sites."""
        subject = self._is_subject("defender", "hero_defends")
        if self.scope.who in ("everyone", "pool"):
            return self._tallies(subject), []
        if self.scope.player:
            sites, own = self._sites(subject, _OWN_BETS), self._tallies(subject, _OWN_BETS)
            if len(sites) > 1:
                where = " and on ".join(sites)
                raise InputError("site", f"is needed: there is a {quoted(self.scope.player)} on {where}")
        else:
            subject = self._is_hero("hero_defends")
            sites, own = self._sites(subject, "tallies"), self._tallies(subject)
            if self.scope.names:
                subject = self._is_heros_name("defender", "hero_defends")
                sites, own = sites + self._sites(subject, _OWN_BETS), own + self._tallies(subject, _OWN_BETS)
        pool = self._tallies({"hero_defends = ?": 0} | (one_of("site", sites) if sites else {}))
        return own, _without(pool, own) if self.scope.names else pool

    def shown(self) -> list[tuple[int, float, int, int]]:
        """The subject's river bets that were called and shown: band, size, how many, and how many were bluffs."""
        where, values = self._where(self._is_subject("bettor", "hero_bets"))
        query = f"""SELECT band, max(round(size, 3), 0.001), count(*), sum(bluff) FROM bets INDEXED BY bets_called
            WHERE won IS NOT NULL AND bluff IS NOT NULL AND {where} GROUP BY 1, 2 ORDER BY 1, 2"""
        return self.connection.execute(query, values).fetchall()

    def river_calls(self) -> list[RiverCalls]:
        """Of the subject's bets; or for the hero, the hero's own calls, since those say what the opponents bet."""
        side = ("defender", "hero_defends") if self.scope.who == "hero" else ("bettor", "hero_bets")
        where, values = self._where(self._is_subject(*side))
        query = f"""SELECT band, line, count(*), sum(won), sum(price), sum(call_gain), total(bluff), total(strong)
            FROM bets INDEXED BY bets_called WHERE won IS NOT NULL AND {where} GROUP BY 1, 2"""
        return [RiverCalls(*row[:6], *map(int, row[6:])) for row in self.connection.execute(query, values)]

    def hands(
        self,
        row: dict[str, list[Any]],
        most: int,
        among: Sequence[Tally] | None = None,
        *,
        betting: bool = False,
    ) -> list[tuple[str, str, str, int]]:
        """The latest hands of a row, which is given by its columns: id, reader, text and the move that answers.

        ``among`` keeps to the matchups, positions and sizes of those tallies. With ``betting``, the subject bets.
        """
        columns = {key: value for name, values in row.items() for key, value in one_of(name, values).items()}
        if among is not None:
            names = ["matchup", "position", "band", "hero_defends", *(self.kinds.keys() & {"texture"})]
            kinds = {"".join(str(getattr(tally, name)) for name in names) for tally in among}
            columns |= one_of(" || ".join(names), kinds)
        side = ("bettor", "hero_bets") if betting else ("defender", "hero_defends")
        where, values = self._where(self._is_subject(*side) | columns)
        chosen = f"SELECT hand, move, day FROM bets WHERE {where} ORDER BY day DESC, hand DESC LIMIT ?"
        query = f"SELECT number, reader, text, move FROM ({chosen}) JOIN hands ON id = hand"
        return self.connection.execute(f"{query} ORDER BY day DESC, id DESC", [*values, most]).fetchall()

    def kinds_of_pot(
        self, row: dict[str, list[Any]], pots: Sequence[float], *, betting: bool
    ) -> list[KindOfPot]:
        """A row's bets, by what they were made into. ``pots`` are the sizes, in big blinds, at which a class begins.

        With ``betting``, they are the subject's river bets that were called.
        """
        columns = {key: value for name, values in row.items() for key, value in one_of(name, values).items()}
        side = ("bettor", "hero_bets") if betting else ("defender", "hero_defends")
        where, values = self._where(self._is_subject(*side) | columns)
        sums = "total(folded), total(folded), total(alpha)"
        if betting:
            sums = "total(bluff), min(count(*) - total(strong), total(won)), total(price)"
            where += " AND won IS NOT NULL"
        size = " + ".join(["(pot >= ?)"] * len(pots))
        query = f"SELECT stakes, pot_type, {size}, band, count(*), {sums} FROM bets WHERE {where} GROUP BY 1, 2, 3, 4"
        return list(map(KindOfPot._make, self.connection.execute(query, [*pots, *values])))

    def _is_subject(self, name: str, is_hero: str) -> Conditions:
        """The condition on a bet, given the columns of its defender or of its bettor."""
        if self.scope.player:
            return one_of(name, [nickname for nickname, _ in self.scope.names])
        if self.scope.who != "hero":
            return {f"{is_hero} = ?": 0} if self.scope.who == "pool" else {}
        own, values = joined(self._is_hero(is_hero))
        other, more = joined(self._is_heros_name(name, is_hero))
        return {f"({own} OR {other})": values + more}

    def _is_hero(self, is_hero: str) -> Conditions:
        which = {} if self.scope.hero == ALL_HEROES else {"hero = ?": self.scope.hero}
        return {f"{is_hero} = ?": 1, **which}

    def _is_heros_name(self, name: str, is_hero: str) -> Conditions:
        """The hero in someone else's hand history. A hand that two heroes played is stored as the first one's."""
        names = one_of(name, [each for each, _ in self.scope.names])
        pairs = one_of(f"{name} || ' on ' || site", [f"{each} on {site}" for each, site in self.scope.names])
        return {f"{is_hero} = ?": 0} | names | pairs

    def _sites(self, subject: Conditions, table: str) -> list[str]:
        """Where the subject plays; none are listed if there is only one site to choose from."""
        if len({game.site for game in self.scope.games}) < 2:
            return []
        return [site for site, *_ in self._sums(subject, table, ["site"])]

    def _tallies(self, more: Conditions, table: str = "tallies") -> list[Tally]:
        by = [*_TALLIED_BY, "line", *(column for column in _FINER if column in self.split_by)]
        found = []
        for row in self._sums(more, table, by):
            fields = dict(zip([*by, *_SUMMED], row, strict=True))
            fields |= {name: round(fields[name]) for name in ("faced", "folds", "raises")}
            fields["matchup"] = Matchup.named(fields["matchup"])
            found.append(Tally(**fields))
        return found

    def _sums(self, more: Conditions, table: str, by: Sequence[str]) -> list[tuple[Any, ...]]:
        """Each value of those columns, with the bets faced and their ``BET_SUMS``. The tallies have no dates."""
        if table == "tallies" and self.scope.filters.keys() & {"since", "until"}:
            sheet = self._by_day.where(self._conditions(more))
            return [(*key, *sums) for key, sums in sheet.by(*by).sums(map(sheet.numbers, BETS.numbers))]
        (where, values), keys = self._where(more), ", ".join(by)
        totals = ", ".join(f"total({name})" for name in BETS.numbers)
        query = f"SELECT {keys}, {totals} FROM {table} WHERE {where} GROUP BY {keys}"
        return self.connection.execute(query, values).fetchall()

    @functools.cached_property
    def _by_day(self) -> "Sheet":
        from overfold.store.sheets import Sheet  # It loads numpy.

        return Sheet.of_everyone(self.connection, BETS)

    def _where(self, more: Conditions) -> tuple[str, list[Any]]:
        return joined(self._conditions(more))

    def _conditions(self, more: Conditions) -> Conditions:
        filters = self.scope.conditions()
        for name, values in self.kinds.items():
            filters |= one_of(name, values)
        return {"view = ?": self.view, **filters, **more}


def _without(tallies: Iterable[Tally], part: Iterable[Tally]) -> list[Tally]:
    """The pool less one player. A player who is the hero was never in it."""
    nothing: Conditions = dict.fromkeys(_SUMMED, 0)
    taken = {tally._replace(**nothing): tally for tally in part}
    rest = []
    for tally in tallies:
        if own := taken.get(tally._replace(**nothing)):
            tally = tally._replace(**{name: getattr(tally, name) - getattr(own, name) for name in _SUMMED})
        rest.append(tally)
    return [tally for tally in rest if tally.faced]
