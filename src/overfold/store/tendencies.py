"""A player's graded decisions on every street: what they did, what equilibrium does, and what was better."""

import functools
import math
import operator
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from overfold.histories.outcomes import SAW_FLOP, SHOWED_DOWN
from overfold.kernels.arrays import Floats, Integers
from overfold.store.layouts import AFTER_FLOP, BEFORE_FLOP, DEALT, IS_COSTLY, UNKNOWN, WORDS
from overfold.store.played import FIRST_IMPORT, Played
from overfold.store.reviews import Reviewed
from overfold.store.scope import Conditions, one_of
from overfold.store.sheets import Labelled, Sheet, grouped

__all__ = [
    "BETTER",
    "SUMS",
    "UNKNOWN",
    "WORDS",
    "Alike",
    "ImportedPart",
    "Moves",
    "StreetTotal",
    "Tendencies",
]

BETTER = (*WORDS, "bigger", "smaller", UNKNOWN)
"""What would have gained: a move, or another size. It is the move itself where nothing would."""
SUMS = {
    "count": "",
    "weight": "weight",
    "weight_squared": "weight weight",
    "faults": "is_fault",
    "fault_weight": "weight is_fault",
    "gain": "weight gain",
    "gain_squared": "weight weight gain gain",
    "backfires": "backfires",
    "backfire": "weight gain backfires",
    "allowance": "weight allowance differs",
    "least": "weight least",
    "least_squared": "weight weight least least",
    "most": "weight most",
    "most_squared": "weight weight most most",
    **{word: f"weight {word}_chance" for word in WORDS},
    **{f"{word}_spread": f"weight weight {word}_chance {word}_rest" for word in WORDS},
    **{f"{word}_misses": f"weight weight {word}_miss {word}_miss" for word in WORDS},
}
"""Each is the sum of the product of these factors. ``layouts.BEFORE_FLOP`` and ``Moves.factors`` describe them."""

_CARDS_KNOWN = 0.9  # Of an import's hands.


class Alike(NamedTuple):
    """What the decisions of one sum share."""

    era: int
    street: str
    facing: str
    """One of ``KINDS`` before the flop, and after it the decision's ``line``."""
    seat: str
    """After the flop, the position."""
    raiser: str
    holding: str
    """The cell of the grid before the flop, and after it one of ``GROUPS``."""
    word: str
    better: str


class ImportedPart(NamedTuple):
    """The hands that one import was the first to bring."""

    id: int
    hands: int
    known: int
    """With the player's cards."""
    graded: int
    """Before the flop."""
    decisions: int
    """In those, before the flop."""
    day: float | None
    """On which they were played, on average."""


class StreetTotal(NamedTuple):
    decisions: int
    graded: int
    mistakes: int
    lost_bb: float


class Moves:
    """Decisions of one sheet."""

    def __init__(self, sheet: Sheet, holding: str, weights: Floats | None = None) -> None:
        """``holding`` is the column for that field of ``Alike``. Without ``weights``, each is 1."""
        self.sheet, self._holding, self.weights = sheet, holding, weights

    def kinds(self, cuts: Sequence[int] = ()) -> Labelled:
        """With ``Alike`` for labels. A hand's *era* is how many of ``cuts`` its import is at or after."""
        eras = self.sheet.labelled("import_id").mapped(lambda number: sum(number >= cut for cut in cuts))
        names = (self._holding if name == "holding" else name for name in Alike._fields[1:])
        labels, codes = grouped(eras, *map(self.sheet.labelled, names))
        return Labelled(list(map(Alike._make, labels)), codes)

    def keys(self, rows: Integers) -> list[tuple[Reviewed, int]]:
        """The hand and the step of each."""
        return list(zip(_hands(self.sheet, rows), self.sheet.labelled("step").at(rows), strict=True))

    @functools.cached_property
    def factors(self) -> dict[str, Any]:
        """A decision's *weight* is how many it stands for. A *miss* is whether a move was made, less its chance."""
        found: dict[str, Any] = {
            name: self.sheet.numbers(name) for name in ("gain", "allowance", "least", "most")
        }
        gain, words = found["gain"], self.sheet.labelled("word")
        found |= {"is_fault": gain > 0, "backfires": gain < 0, "differs": gain != 0}
        for word in WORDS:
            found[f"{word}_chance"] = chance = self.sheet.numbers(f"{word}_chance")
            found[f"{word}_rest"], found[f"{word}_miss"] = 1 - chance, words.having(word.__eq__) - chance
        return found if self.weights is None else found | {"weight": self.weights}

    def terms(self) -> Iterator[Floats | None]:
        """For each of ``SUMS``, what each decision adds. None stands for 1."""
        for product in SUMS.values():
            factors = [self.factors[name] for name in product.split() if name in self.factors]
            yield functools.reduce(operator.mul, factors) if factors else None


class Tendencies:
    """``chances`` are those of the sampled hands, which alone count after the flop.

    An import that hides the player's cards is left out whole, since the hands that were shown down are no fair sample.
    So are limit and pot-limit hands, which have no grades.
    """

    def __init__(self, played: Played, kind: str, chances: Mapping[Reviewed, float]) -> None:
        self._played, self._kind, self._chances = played, kind, chances
        self._reviewed = played.among("SELECT hand FROM reviews")
        self._counted: Conditions = {"stakes LIKE 'no-limit %'": []}
        parts = self._imports()
        self.imports = [part for part in parts if part.known >= _CARDS_KNOWN * part.hands]
        if hidden := ", ".join(f"{part.id:d}" for part in parts if part not in self.imports):
            self._counted[f"import_id NOT IN ({hidden})"] = []

    def sums(self, *, preflop: bool, cuts: Sequence[int] = ()) -> list[tuple[Alike, list[float]]]:
        """Of ``SUMS``."""
        if not preflop and not self._chances:
            return []
        moves = Moves(self._before_flop, "cell") if preflop else self._weighed(self._after_flop)
        if moves.weights is not None:
            moves = self._weighed(moves.sheet.keeping(moves.weights > 0))
        return moves.kinds(cuts).sums(moves.terms())

    def moves(self, street: str, facings: Sequence[str]) -> Moves:
        """After the flop, those of hands that are not in the sample have no weight."""
        wanted = {"street = ?": street} | one_of("facing", facings)
        if street == "preflop":
            return Moves(self._before_flop.where(wanted), "cell")
        return self._weighed(self._after_flop.where(wanted))

    def ranges(self) -> list[tuple[Alike, list[float]]]:
        """Before the flop: the sums of how often equilibrium's whole range makes each of ``WORDS``."""
        shares = (self._before_flop.numbers(f"range_{word}s") for word in WORDS)
        return [
            (Alike(0, "preflop", facing, seat, raiser, "", "", ""), sums)
            for (facing, seat, raiser), sums in self._before_flop.by("facing", "seat", "raiser").sums(shares)
        ]

    def rivers(self, latest: int) -> list[tuple[str, str, str, str, str]]:
        """Of so many hands, those in which the player may have checked the river heads-up: it was shown down without a
        bet, or they faced one out of position. Each has its id, reader and text, the player and their cards.
        """
        table, values = self._table(self._played)
        bets = "SELECT 1 FROM bets WHERE bets.hand = own.hand AND street = 'river'"
        query = f"""SELECT number, reader, text, player, cards
            FROM (SELECT hand, player, marks, cards FROM {table} ORDER BY played_at DESC, hand DESC LIMIT ?) AS own
            CROSS JOIN hands ON id = hand WHERE marks & {SAW_FLOP} AND (
                (marks & {SHOWED_DOWN} AND NOT EXISTS ({bets}))
                OR EXISTS ({bets} AND view = 'bets' AND position = 'oop' AND defender = player)
            )"""
        return self._played.connection.execute(query, [*values, latest]).fetchall()

    def streets(self) -> dict[str, StreetTotal]:
        """Over all the graded hands, sampled or not. Before the flop, only decisions with a verdict are here."""
        table, values = self._table(self._reviewed)
        query = f"""SELECT street, count(*), count(grade), sum({IS_COSTLY}), total(lost_bb)
            FROM {table} JOIN decisions USING (hand, player) GROUP BY 1"""
        found = {
            name: StreetTotal(*totals) for name, *totals in self._played.connection.execute(query, values)
        }
        if len(lost := self._before_flop.numbers("lost_bb")):
            counts = (
                int(self._before_flop.labelled(name).having(bool).sum()) for name in ("graded", "is_costly")
            )
            found["preflop"] = StreetTotal(len(lost), next(counts), next(counts), float(lost.sum()))
        return found

    def _imports(self) -> list[ImportedPart]:
        dealt = Sheet.of_player(self._played, DEALT, self._kind).where(self._counted)
        return [
            ImportedPart(number, *map(round, counts), days / dated if dated else None)  # type: ignore[call-arg]
            for (number,), (*counts, dated, days) in dealt.by("import_id").sums(
                map(dealt.numbers, DEALT.numbers)
            )
        ]

    @functools.cached_property
    def _before_flop(self) -> Sheet:
        return Sheet.of_player(self._played, BEFORE_FLOP, self._kind).where(self._counted)

    @functools.cached_property
    def _after_flop(self) -> Sheet:
        return Sheet.of_few(self._reviewed, AFTER_FLOP, self._kind).where(self._counted)

    def _weighed(self, sheet: Sheet) -> Moves:
        hands = _hands(sheet, np.arange(len(sheet.numbers("hand"))))
        return Moves(sheet, "holding", np.array([1 / self._chances.get(key, math.inf) for key in hands]))

    def _table(self, played: Played) -> tuple[str, list[Any]]:
        """The hands that count."""
        table, values = played.table(self._kind)
        where = " AND ".join(self._counted)
        return (
            f"(SELECT * FROM (SELECT *, {FIRST_IMPORT} AS import_id FROM {table} AS own) WHERE {where})",
            values,
        )


def _hands(sheet: Sheet, rows: Integers) -> list[Reviewed]:
    return list(
        map(Reviewed, sheet.numbers("hand")[rows].astype(int).tolist(), sheet.labelled("player").at(rows))
    )
