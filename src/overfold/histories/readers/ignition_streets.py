"""Streets for the early Bovada and Bodog hands that do not mark them."""

from overfold.game.terms import PREFLOP
from overfold.histories.hand import PrintedAction, street_numbered

_NO_DECISION = ("ante", "blind", "return")


def with_streets(actions: list[PrintedAction]) -> list[PrintedAction]:
    """The same actions, with a new street whenever everyone has had a turn since the last bet or raise."""
    playing = {name for _, name, verb, _ in actions if verb not in _NO_DECISION}
    last = {name: at for at, (_, name, verb, _) in enumerate(actions) if verb != "return"}
    waiting, street, opened = set(playing), PREFLOP, True
    placed: list[PrintedAction] = []
    for at, (_, name, verb, chips) in enumerate(actions):
        if verb not in _NO_DECISION:
            if not waiting and verb != "fold":
                waiting, street, opened = set(playing), street_numbered(street + 1), False
            if verb in ("raise", "raise to") or (verb == "put" and not opened):
                waiting, opened = set(playing), True
            waiting.discard(name)
            if at == last[name]:  # Folded, all-in, or at the end of the hand.
                playing.discard(name)
        placed.append(PrintedAction(street, name, verb, chips))
    return placed
