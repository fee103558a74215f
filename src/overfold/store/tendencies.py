"""A player's graded decisions on every street, in one shape: what they did, what equilibrium does, and what was better.

A decision is a *fault* where another move would have gained, both by the grade and against the pool's measured play.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from overfold.histories.outcomes import SAW_FLOP, SHOWED_DOWN
from overfold.store.played import FIRST_IMPORT, Played
from overfold.store.reviews import Reviewed
from overfold.strategy.scale import COSTLY

WORDS = ("fold", "call", "raise")
"""A check counts as a call, and a bet as a raise."""
UNKNOWN = ""
BETTER = (*WORDS, "bigger", "smaller", UNKNOWN)
"""What would have gained: a move, or another size. It is the move itself where nothing would."""
SUMS = {
    "count": "1",
    "weight": "weight",
    "weight_squared": "weight * weight",
    "faults": "gain > 0",
    "fault_weight": "weight * (gain > 0)",
    "gain": "weight * gain",
    "gain_squared": "weight * gain * weight * gain",
    "backfires": "gain < 0",
    "backfire": "weight * min(gain, 0)",
    "allowance": "weight * (gain != 0) * allowance",
    "least": "weight * least",
    "least_squared": "weight * least * weight * least",
    "most": "weight * most",
    "most_squared": "weight * most * weight * most",
    **{word: f"weight * {word}_chance" for word in WORDS},
    **{f"{word}_spread": f"weight * weight * {word}_chance * (1 - {word}_chance)" for word in WORDS},
    **{f"{word}_misses": f"weight * weight * {word}_miss * {word}_miss" for word in WORDS},
}
"""A decision's *weight* is how many it stands for. Its *gain* is what the better move adds, which is negative where
that backfires against the pool, and ``least`` and ``most`` make the *allowance* for the solver's error.
A *miss* is whether a move was made, less equilibrium's chance of it.
"""

_CARDS_KNOWN = 0.9  # Of an import's hands.
_TRACE = 0.02  # Big blinds. The moves that a solver mixes differ by less.
_ALLOWED = 1.96 / 2.5  # Of a noise floor before the flop, which is 2.5 standard errors: a 95% interval.
_SIZES = """WHEN error LIKE '% too small' THEN 'bigger' WHEN error LIKE '% too big' THEN 'smaller'"""
_WORD = "replace(word, 'check', 'call')"
_CHANCES = ", ".join(
    f"coalesce({word}_chance, {_WORD} = '{word}') AS {word}_chance, "
    f"coalesce(({_WORD} = '{word}') - {word}_chance, 0) AS {word}_miss"
    for word in WORDS
)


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


class JudgedMove(NamedTuple):
    alike: Alike
    key: Reviewed
    step: int
    cell: str
    weight: float
    """0 in a hand that is not in the sample."""
    gain: float
    graded: bool
    is_close: bool
    """Whether the gain is within the noise floor."""
    chances: tuple[float, ...]
    """Of ``WORDS``."""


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


class Tendencies:
    """``chances`` are those of the sampled hands, which alone count after the flop.

    An import that hides the player's cards is left out whole, since the hands that were shown down are no fair sample.
    So are limit and pot-limit hands, which have no grades.
    """

    def __init__(self, played: Played, kind: str, chances: Mapping[Reviewed, float]) -> None:
        self._connection, self._sampled = played.connection, bool(chances)
        table, self._values = played.table(kind)
        self._table = f"(SELECT * FROM {table} WHERE stakes LIKE 'no-limit %')"
        parts = self._imports()
        self.imports = [part for part in parts if part.known >= _CARDS_KNOWN * part.hands]
        if hidden := ", ".join(f"{part.id:d}" for part in parts if part not in self.imports):
            self._table = f"(SELECT * FROM {self._table} AS own WHERE {FIRST_IMPORT} NOT IN ({hidden}))"
        weights = {key: 1 / chance for key, chance in chances.items()}
        self._connection.create_function("weight_of", 2, lambda *key: weights.get(Reviewed(*key), 0.0))

    def sums(self, *, preflop: bool, cuts: Sequence[int] = ()) -> list[tuple[Alike, tuple[float, ...]]]:
        """Of ``SUMS``. A hand's *era* is how many of ``cuts`` its import is at or after."""
        if not preflop and not self._sampled:
            return []
        keys, totals = ", ".join(Alike._fields), ", ".join(f"total({each})" for each in SUMS.values())
        query = (
            f"SELECT {keys}, {totals} FROM ({self._decisions(preflop, cuts)}) WHERE weight GROUP BY {keys}"
        )
        size = len(Alike._fields)
        return [(Alike(*row[:size]), row[size:]) for row in self._connection.execute(query, self._values)]

    def moves(self, street: str, facings: Sequence[str]) -> list[JudgedMove]:
        chances, size = ", ".join(f"{word}_chance" for word in WORDS), len(Alike._fields)
        query = f"""SELECT {", ".join(Alike._fields)}, hand, player, step, cell, weight, gain, graded,
            gain <= floor_bb, {chances}
            FROM ({self._decisions(street == "preflop")})
            WHERE street = ? AND facing IN ({", ".join("?" * len(facings))})"""
        found = []
        for row in self._connection.execute(query, [*self._values, street, *facings]):
            hand, player, step, cell, weight, gain, graded, close, *usual = row[size:]
            alike, key = Alike(*row[:size]), Reviewed(hand, player)
            found.append(JudgedMove(alike, key, step, cell, weight, gain, graded, close, tuple(usual)))
        return found

    def ranges(self) -> list[tuple[Alike, tuple[float, float, float]]]:
        """Before the flop: the sums of how often equilibrium's whole range makes each of ``WORDS``."""
        query = f"""SELECT facing, preflop_decisions.seat, raiser, total(range_folds), total(range_calls),
            total(range_raises) FROM {self._table} JOIN preflop_decisions USING (hand, player) GROUP BY 1, 2, 3"""
        rows = self._connection.execute(query, self._values)
        return [
            (Alike(0, "preflop", facing, seat, raiser, "", "", ""), tuple(sums))
            for facing, seat, raiser, *sums in rows
        ]

    def rivers(self, latest: int) -> list[tuple[str, str, str, str]]:
        """Of so many hands, those that were shown down or in which the river was bet: id, reader, text and player."""
        query = f"""SELECT number, reader, text, player
            FROM (SELECT hand, player, marks FROM {self._table} ORDER BY played_at DESC, hand DESC LIMIT ?) AS own
            JOIN hands ON id = hand WHERE marks & {SHOWED_DOWN} OR (marks & {SAW_FLOP}
            AND EXISTS (SELECT 1 FROM bets WHERE bets.hand = own.hand AND street = 'river'))"""
        return self._connection.execute(query, [*self._values, latest]).fetchall()

    def _imports(self) -> list[ImportedPart]:
        query = f"""SELECT {FIRST_IMPORT}, count(*), sum(cards != ''), count(decisions),
            coalesce(sum(decisions), 0), avg(julianday(played_at))
            FROM {self._table} AS own LEFT JOIN preflop_hands USING (hand, player)
            GROUP BY 1 ORDER BY 1"""
        return list(map(ImportedPart._make, self._connection.execute(query, self._values)))

    def streets(self) -> dict[str, StreetTotal]:
        """Over all the graded hands, sampled or not. Before the flop, only decisions with a verdict are here."""
        found: dict[str, StreetTotal] = {}
        for table, street in (("preflop_decisions", "'preflop'"), ("decisions", "street")):
            query = f"""SELECT {street}, count(*), count(grade),
                count(CASE WHEN grade IN (?, ?) AND NOT depends_on_range THEN 1 END), total(lost_bb)
                FROM {self._table} JOIN {table} USING (hand, player) GROUP BY 1"""
            rows: list[Any] = self._connection.execute(query, [*COSTLY, *self._values]).fetchall()
            found |= {name: StreetTotal(*totals) for name, *totals in rows}
        return found

    def _decisions(self, preflop: bool, cuts: Sequence[int] = ()) -> str:
        era = " + ".join(f"({FIRST_IMPORT} >= {cut:d})" for cut in cuts) or "0"
        shared = f"hand, player, step, cell, {_WORD} AS word, grade IS NOT NULL AS graded, {era} AS era, {_CHANCES}"
        return self._before_flop(shared) if preflop else self._after_flop(shared)

    def _before_flop(self, shared: str) -> str:
        """EVs are raw here, so a loss under the noise floor counts too."""
        valued = f"""SELECT {shared}, facing, preflop_decisions.seat, raiser, error, floor_bb,
            {_ALLOWED} * floor_bb AS allowance, CASE WHEN lost_bb > 0 THEN least_bb END AS least_bb,
            depends_on_range, pool_own_ev, pool_call_ev, pool_raise_ev,
            CASE WHEN raise_ev > max(coalesce(call_ev, 0), 0) THEN 'raise'
                WHEN call_ev >= 0 OR word = 'check' THEN 'call' ELSE 'fold' END AS best,
            max(0, coalesce(call_ev, 0), coalesce(raise_ev, 0)) - own_ev AS loss
            FROM {self._table} AS own JOIN preflop_decisions USING (hand, player)"""
        # A limit keeps SQLite from working a column out again wherever it is named.
        judged = f"""SELECT *,
            CASE WHEN loss <= {_TRACE} THEN word WHEN best != word THEN best {_SIZES} ELSE word END AS better,
            CASE best WHEN 'raise' THEN pool_raise_ev WHEN 'call' THEN pool_call_ev ELSE 0 END - pool_own_ev AS pool
            FROM ({valued} LIMIT -1)"""
        # Against the pool a fault counts for no more than its own loss either way, so that one odd pot decides nothing.
        gained = f"""SELECT *,
            (better != word) * max(min(loss * NOT depends_on_range, coalesce(pool, loss)), -loss) AS gain
            FROM ({judged} LIMIT -1)"""
        return f"""SELECT *, 'preflop' AS street, cell AS holding, 1.0 AS weight,
            coalesce(max(min(gain - allowance, coalesce(least_bb, gain)), 0), 0) AS least,
            (gain > 0) * (gain + allowance) AS most
            FROM ({gained} LIMIT -1)"""

    def _after_flop(self, shared: str) -> str:
        """A withheld grade has no frequencies. It is taken to agree with the player, and marked ``UNKNOWN``."""
        judged = f"""SELECT {shared}, street, line AS facing, position AS seat, '' AS raiser, holding,
            floor_bb, least_bb, most_bb, weight_of(hand, player) AS weight, coalesce(lost_bb, 0) AS loss,
            depends_on_range, CASE WHEN better IS NULL THEN '{UNKNOWN}' WHEN lost_bb = 0 THEN word
                WHEN better != word THEN better {_SIZES} ELSE word END AS better
            FROM {self._table} AS own JOIN decisions USING (hand, player)
            WHERE word IS NOT NULL AND most_bb IS NOT NULL"""
        gained = (
            f"""SELECT *, (better != word AND NOT depends_on_range) * loss AS gain FROM ({judged} LIMIT -1)"""
        )
        return f"""SELECT *, floor_bb AS allowance,
            coalesce(max(min(gain - floor_bb, least_bb), 0), 0) AS least,
            CASE WHEN gain > 0 THEN max(gain + floor_bb, most_bb) WHEN graded THEN 0 ELSE most_bb END AS most
            FROM ({gained})"""
