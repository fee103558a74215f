"""The sheets: what is read from all of a player's hands at once. Most are stored, so a change takes a migration.

A decision is a *fault* where another move would have gained, both by the grade and against the pool's measured play.
"""

from typing import NamedTuple

from overfold.histories.outcomes import ACTED, CARDS_KNOWN, HEADS_UP, SAW_FLOP
from overfold.store.figures import BET_SUMS, TALLIED_BY
from overfold.store.played import FIRST_IMPORT
from overfold.strategy.scale import COSTLY

WORDS = ("fold", "call", "raise")
"""A check counts as a call, and a bet as a raise."""
UNKNOWN = ""
"""In place of the better move, where the grade is withheld."""

_TRACE = 0.02  # Big blinds. The moves that a solver mixes differ by less.
_ALLOWED = 1.96 / 2.5  # Of a noise floor before the flop, which is 2.5 standard errors: a 95% interval.
_SIZES = """WHEN error LIKE '% too small' THEN 'bigger' WHEN error LIKE '% too big' THEN 'smaller'"""
_WORD = "replace(word, 'check', 'call')"
_GAME = ("hero", "site", "stakes", "day", "import_id")
_OWN_GAME = f"hero, room AS site, stakes, substr(played_at, 1, 10) AS day, {FIRST_IMPORT} AS import_id"
_CHANCES = ", ".join(f"coalesce({word}_chance, {_WORD} = '{word}') AS {word}_chance" for word in WORDS)
_DECISION = f"""{_OWN_GAME}, hand, player, step, cell, {_WORD} AS word, grade IS NOT NULL AS graded, {_CHANCES},
    depends_on_range, floor_bb, lost_bb"""
_MOVE = (
    "player",
    "step",
    "street",
    "facing",
    "seat",
    "raiser",
    "cell",
    "word",
    "better",
    "graded",
    "is_close",
)
_AMOUNTS = ("hand", "gain", "allowance", "least", "most", *(f"{word}_chance" for word in WORDS))
IS_COSTLY = f"coalesce(grade IN {tuple(map(str, COSTLY))} AND NOT depends_on_range, 0)"


class SheetLayout(NamedTuple):
    name: str
    query: str
    """It reads the hands of ``own``, which has the columns of ``Played.table``; or those that are ``within`` a part."""
    labels: tuple[str, ...]
    """The columns with few values, by which rows are chosen and grouped."""
    numbers: tuple[str, ...]
    """The others. NULL counts as 0."""


BETS = SheetLayout(
    "bets",
    f"""SELECT {TALLIED_BY}, day, count(*) AS faced, {", ".join(f"total({name}) AS {name}" for name in BET_SUMS)}
    FROM bets WHERE hand BETWEEN (SELECT first FROM within) AND (SELECT last FROM within) GROUP BY {TALLIED_BY}, day""",
    (*TALLIED_BY.replace(",", " ").split(), "day"),
    ("faced", *BET_SUMS),
)
"""The tallies, by day."""

DEALT = SheetLayout(
    "dealt",
    f"""SELECT {_OWN_GAME}, count(*) AS hands, total(cards != '') AS known, count(decisions) AS graded,
        total(decisions) AS decisions, count(julianday(played_at)) AS dated, total(julianday(played_at)) AS days
    FROM own LEFT JOIN preflop_hands USING (hand, player) GROUP BY 1, 2, 3, 4, 5""",
    _GAME,
    ("hands", "known", "graded", "decisions", "dated", "days"),
)
"""How many hands there are, and how many have the player's cards, grades before the flop and a date."""

FLOPS = SheetLayout(
    "flops",
    f"""SELECT {_OWN_GAME}, marks & {ACTED | HEADS_UP | CARDS_KNOWN} AS marks, hand, player,
        rank_of(room, number, player, 1.0 * pot / blind) AS rank
    FROM own CROSS JOIN hands ON id = hand WHERE marks & {SAW_FLOP}""",
    (*_GAME, "marks", "player"),
    ("hand", "rank"),
)
"""The hands in which the player saw the flop, with the marks that a review needs."""


def _before_flop() -> str:
    """EVs are raw here, so a loss under the noise floor counts too."""
    valued = f"""SELECT {_DECISION}, facing, preflop_decisions.seat, raiser, error, {IS_COSTLY} AS is_costly,
        {_ALLOWED} * floor_bb AS allowance, CASE WHEN lost_bb > 0 THEN least_bb END AS least_bb,
        range_folds, range_calls, range_raises, pool_loss_bb,
        CASE WHEN raise_ev > max(coalesce(call_ev, 0), 0) THEN 'raise'
            WHEN call_ev >= 0 OR word = 'check' THEN 'call' ELSE 'fold' END AS best,
        max(0, coalesce(call_ev, 0), coalesce(raise_ev, 0)) - own_ev AS loss
        FROM own JOIN preflop_decisions USING (hand, player)"""
    # A limit keeps SQLite from working a column out again wherever it is named.
    judged = f"""SELECT *,
        CASE WHEN loss <= {_TRACE} THEN word WHEN best != word THEN best {_SIZES} ELSE word END AS better
        FROM ({valued} LIMIT -1)"""
    # Against the pool a fault counts for no more than its own loss either way, so that one odd pot decides nothing.
    gained = f"""SELECT *,
        (better != word) * max(min(loss * NOT depends_on_range, coalesce(pool_loss_bb, loss)), -loss) AS gain
        FROM ({judged} LIMIT -1)"""
    return f"""SELECT *, 'preflop' AS street, gain <= floor_bb AS is_close,
        max(min(gain - allowance, coalesce(least_bb, gain)), 0) AS least, (gain > 0) * (gain + allowance) AS most
        FROM ({gained} LIMIT -1)"""


def _after_flop() -> str:
    """A withheld grade has no frequencies. It is taken to agree with the player, and marked ``UNKNOWN``."""
    judged = f"""SELECT {_DECISION}, street, line AS facing, position AS seat, '' AS raiser, holding, least_bb, most_bb,
        CASE WHEN better IS NULL THEN '{UNKNOWN}' WHEN lost_bb = 0 THEN word
            WHEN better != word THEN better {_SIZES} ELSE word END AS better
        FROM own JOIN decisions USING (hand, player) WHERE word IS NOT NULL AND most_bb IS NOT NULL"""
    gained = f"""SELECT *, (better != word AND NOT depends_on_range) * coalesce(lost_bb, 0) AS gain
        FROM ({judged} LIMIT -1)"""
    return f"""SELECT *, floor_bb AS allowance, gain <= floor_bb AS is_close,
        max(min(gain - floor_bb, least_bb), 0) AS least,
        CASE WHEN gain > 0 THEN max(gain + floor_bb, most_bb) WHEN graded THEN 0 ELSE most_bb END AS most
        FROM ({gained})"""


BEFORE_FLOP = SheetLayout(
    "preflop",
    _before_flop(),
    (*_GAME, *_MOVE, "is_costly"),
    (*_AMOUNTS, "lost_bb", "range_folds", "range_calls", "range_raises"),
)
"""Decisions. The *gain* is what the better move adds, which is negative where that backfires against the pool.
``least`` and ``most`` make the *allowance* for the solver's error, and a gain within the noise floor *is close*.
"""

AFTER_FLOP = SheetLayout("postflop", _after_flop(), (*_GAME, *_MOVE, "holding"), _AMOUNTS)
"""The same. These are few, since each takes a solve."""

PACKED = (BETS, DEALT, FLOPS, BEFORE_FLOP)
