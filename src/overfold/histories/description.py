"""Who sat where in a real hand, and its line before the flop. The audit and the review both go by this."""

import math
from typing import NamedTuple

from overfold.game.line import Line, Step
from overfold.game.terms import PREFLOP, Seat, Street
from overfold.histories.hand import UNIT, Hand, PrintedAction
from overfold.histories.replay import Move, Replay
from overfold.text.display import chips

_BLINDS, _LATE_SEATS = (Seat.BB, Seat.SB), (Seat.BTN, Seat.CO, Seat.HJ)


class Description(NamedTuple):
    seats: dict[str, Seat]
    line: Line


def describe(replay: Replay) -> Description:
    preflop = [move for move in replay.moves if move.street == PREFLOP]
    posted = replay.hand.with_verb("blind")
    if not posted and all(move.word == "fold" for move in preflop):
        return Description(_seats_by_the_flop(replay), Line((), bomb=True))
    seats, blind, steps = _seats(replay.hand, posted, preflop), replay.hand.big_blind or UNIT, []
    for move in preflop:
        size = move.total / blind if move.word in ("bet", "raise") else 0.0
        steps.append(Step(move.player, seats[move.player], move.word, size))
    return Description(seats, Line(tuple(steps)))


def _seats(hand: Hand, posted: list[PrintedAction], preflop: list[Move]) -> dict[str, Seat]:
    """From the order of the blinds and of the first actions."""
    order = dict.fromkeys([move.player for move in preflop])
    posts, sizes = [post.player for post in posted], [post.amount or 0 for post in posted]
    # Some sites print the big blind first. A second post that is smaller may also be a big blind that is all-in.
    if len(sizes) > 1 and sizes[1] < sizes[0] >= min(hand.big_blind, hand.stacks[posts[0]] or math.inf):
        posts[:2] = posts[1::-1]
    blinds = posts[:1] if sizes[:1] and min(sizes[:2]) >= hand.big_blind else posts[:2]
    seats = dict(zip(blinds[::-1], _BLINDS, strict=False))
    later_posts = posts[len(blinds) :]
    straddlers = [player for player in order if player in later_posts]
    others = [player for player in order if player not in seats]
    if others and straddlers[-1:] == others[-1:]:  # A straddler acts last, but sits first.
        others.insert(0, others.pop())
    if not others and len(blinds) == 2:
        return {blinds[0]: Seat.BTN, blinds[1]: Seat.BB}
    return dict.fromkeys(others, Seat.UTG) | dict(zip(others[::-1], _LATE_SEATS, strict=False)) | seats


def _seats_by_the_flop(replay: Replay) -> dict[str, Seat]:
    order = list(dict.fromkeys(move.player for move in replay.moves if move.street != PREFLOP))
    blinds = dict(zip(order[:-1], _BLINDS[::-1] if order[2:] else _BLINDS, strict=False))
    return dict.fromkeys(order, Seat.UTG) | dict(zip(order[::-1], _LATE_SEATS, strict=False)) | blinds


def told(replay: Replay, *, until: Street | None = None, player: str = "") -> dict[str, list[str]]:
    """The moves by street, in big blinds, before ``until`` or up to a ``player``'s fold.

    Before the flop, others' folds are left out.
    """
    seats, blind, steps = describe(replay).seats, replay.hand.big_blind or UNIT, dict[str, list[str]]()
    for move in replay.moves:
        if move.street == until:
            break
        if move.street != PREFLOP or move.word != "fold" or move.player == player:
            words = f"{seats.get(move.player, '?')} {move.word}s"
            if move.word in ("bet", "raise"):
                total = chips(round(move.total / blind, 1))
                words += f" to {total}" if move.word == "raise" else f" {total}"
            steps.setdefault(str(move.street), []).append(words)
        if (move.player, move.word) == (player, "fold"):
            break
    return steps
