"""The kind of error in a decision that lost EV."""

from overfold.cards.classes import MADE, classify
from overfold.strategy.cursor import Cursor
from overfold.strategy.purpose import BLUFF, has_showdown_value, is_ahead, reception

OPPOSITES = {
    "folded too much": "called too much",
    "missed value": "fast-played a strong hand",
    "underplayed a fair hand": "overplayed a fair hand",
    "missed a bluff": "bluffed too much",
    "bet too small": "bet too big",
}
ERRORS = [name for pair in OPPOSITES.items() for name in pair]
_STRONG = 0.7  # Equity.


def error_in(cursor: Cursor, combo: int, chosen: int) -> str:
    """A bet too many and a bet too few are named by the same three kinds of hand, so that they can be compared."""
    best = int(cursor.action_evs[:, combo].argmax())
    did, should = cursor.node.actions[chosen], cursor.node.actions[best]
    if did.word == "fold":
        return "folded too much"
    if did.total and should.total:
        return "bet too small" if chosen < best else "bet too big"
    if did.total:
        return OPPOSITES[_missing(cursor, combo, chosen)]
    if not should.total or (did.word == "call" and cursor.action_evs[chosen, combo] < 0):
        return "called too much"
    missed = _missing(cursor, combo, best)
    if missed == "missed value" and reception(cursor, combo, best).purpose == BLUFF:
        return "missed a bluff"  # A set on a board that leaves it behind.
    return missed


def _missing(cursor: Cursor, combo: int, bet: int) -> str:
    """The error that it would be not to make this bet."""
    if _is_strong(cursor, combo):
        return "missed value"
    if has_showdown_value(cursor)[combo] or reception(cursor, combo, bet).purpose != BLUFF:
        return "underplayed a fair hand"
    return "missed a bluff"


def _is_strong(cursor: Cursor, combo: int) -> bool:
    """Far ahead of the other range, or ahead of it with two pair or better, or any set."""
    made, equity = classify(cursor.board)[combo].made, cursor.equity[cursor.node.player]
    big = MADE.index(made) <= MADE.index("two pair")
    return bool(equity[combo] >= _STRONG or (big and is_ahead(equity)[combo]) or made == "set")
