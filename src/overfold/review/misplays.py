"""The kind of error in a decision that lost EV."""

from overfold.cards.classes import MADE, classify
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import noise_floor
from overfold.strategy.purpose import BLUFF, is_ahead, reception

OPPOSITES = {
    "folded too much": "called too much",
    "missed value": "fast-played a strong hand",
    "underplayed a fair hand": "overplayed a fair hand",
    "missed a bluff": "bluffed too much",
    "bet too small": "bet too big",
}
_STRONG = 0.7  # Equity.


def error_in(cursor: Cursor, combo: int, chosen: int) -> str:
    """A bet too many and a bet too few are named by the same three kinds of hand, so that they can be compared."""
    best = int(cursor.action_evs[:, combo].argmax())
    did, should = cursor.node.actions[chosen], cursor.node.actions[best]
    if did.word == "fold":
        return "folded too much"
    if did.total and should.total:
        if chosen < best:
            return "bet too small"
        is_bluff = _missing(cursor, combo, chosen) == "missed a bluff"
        return "bluffed too much" if is_bluff and _need_not_bet(cursor, combo) else "bet too big"
    if did.total:
        return OPPOSITES[_missing(cursor, combo, chosen)]
    if not should.total or (did.word == "call" and cursor.action_evs[chosen, combo] < 0):
        return "called too much"
    if reception(cursor, combo, best).purpose == BLUFF:
        return "missed a bluff"  # However strong the hand: the bet that it should make is one.
    return _missing(cursor, combo, best)


def _missing(cursor: Cursor, combo: int, bet: int) -> str:
    """The error that it would be not to make this bet. A hand that is far ahead is not bet as a bluff."""
    far_ahead = cursor.equity[cursor.node.player, combo] >= _STRONG
    if not far_ahead and reception(cursor, combo, bet).purpose == BLUFF:
        return "missed a bluff"
    return "missed value" if _is_strong(cursor, combo) else "underplayed a fair hand"


def _need_not_bet(cursor: Cursor, combo: int) -> bool:
    """Whether a check, call or fold is as good as the best action."""
    evs = cursor.action_evs[:, combo]
    passive = max(ev for ev, action in zip(evs, cursor.node.actions, strict=True) if not action.total)
    return bool(evs.max() - passive <= noise_floor(cursor))


def _is_strong(cursor: Cursor, combo: int) -> bool:
    """Far ahead of the other range, or ahead of it with two pair or better, or any set."""
    made, equity = classify(cursor.board)[combo].made, cursor.equity[cursor.node.player]
    big = MADE.index(made) <= MADE.index("two pair")
    return bool(equity[combo] >= _STRONG or (big and is_ahead(equity)[combo]) or made == "set")
