"""The kind of error in a decision that lost EV."""

from overfold.strategy.cursor import Cursor

OPPOSITES = {
    "folded too much": "called too much",
    "missed value": "overplayed a fair hand",
    "missed a bluff": "bluffed too much",
    "bet too small": "bet too big",
}
ERRORS = [name for pair in OPPOSITES.items() for name in pair]
_AHEAD = 0.5


def error_in(cursor: Cursor, combo: int, chosen: int) -> str:
    """A bet is for value if the hand is ahead of the opponent's range."""
    best = int(cursor.action_evs[:, combo].argmax())
    did, should = cursor.node.actions[chosen], cursor.node.actions[best]
    ahead = cursor.equity[cursor.node.player, combo] >= _AHEAD
    if did.word == "fold":
        return "folded too much"
    if did.total and should.total:
        return "bet too small" if chosen < best else "bet too big"
    if did.total:
        return "overplayed a fair hand" if ahead else "bluffed too much"
    if should.total and (did.word == "check" or cursor.action_evs[chosen, combo] >= 0):
        return "missed value" if ahead else "missed a bluff"
    return "called too much"
