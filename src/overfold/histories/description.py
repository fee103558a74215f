"""Who sat where in a real hand, and its line before the flop. The audit and the review both go by this."""

from typing import NamedTuple

from overfold.game.line import Line, Step
from overfold.game.terms import PREFLOP, Seat, Street
from overfold.histories.hand import UNIT
from overfold.histories.replay import Replay
from overfold.histories.seating import seats_of
from overfold.text.display import chips


class Description(NamedTuple):
    seats: dict[str, Seat]
    line: Line


def describe(replay: Replay) -> Description:
    seats, blind, steps = seats_of(replay), replay.hand.big_blind or UNIT, []
    for move in replay.moves:
        if move.street != PREFLOP:
            break
        size = move.total / blind if move.word in ("bet", "raise") else 0.0
        steps.append(Step(move.player, seats[move.player], move.word, size))
    if all(step.action == "fold" for step in steps) and not replay.hand.with_verb("blind"):
        return Description(seats, Line((), bomb=True))
    return Description(seats, Line(tuple(steps)))


def told(replay: Replay, *, until: Street | None = None, player: str = "") -> dict[str, list[str]]:
    """The moves by street, in big blinds, before ``until`` or up to a ``player``'s fold.

    Before the flop, others' folds are left out.
    """
    seats, blind, steps = seats_of(replay), replay.hand.big_blind or UNIT, dict[str, list[str]]()
    for move in replay.moves:
        if move.street == until:
            break
        if move.street != PREFLOP or move.word != "fold" or move.player == player:
            words = f"{seats[move.player]} {move.word}s"
            if move.word in ("bet", "raise"):
                total = chips(round(move.total / blind, 1))
                words += f" to {total}" if move.word == "raise" else f" {total}"
            steps.setdefault(str(move.street), []).append(words)
        if (move.player, move.word) == (player, "fold"):
            break
    return steps
