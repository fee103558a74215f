"""Hands that nobody played, at six seats and 100 big blinds of one chip. The players are named after their seats."""

from collections.abc import Sequence

from overfold.game.terms import PREFLOP, Seat, Street
from overfold.histories.hand import UNIT, Hand, Verb
from overfold.histories.replay import Replay, replay

STACK = 100


def made_up(preflop: str, later: Sequence[str] = (), board: str = "2c3d4h5s7c") -> Replay:
    """Each street lists its moves: a seat with a total for a bet or raise, or a bare seat for a check or call.

    Whoever is not named folds, and so does whoever has yet to answer the last bet.

    >>> made_up("BTN 2.5, BB", ["BB, BTN 3, BB"]).pot / UNIT
    11.5
    """
    hand = Hand(
        "",
        "",
        None,
        "no-limit",
        False,
        "",
        UNIT,
        dict.fromkeys(Seat, STACK * UNIT),
        board=board,
        cashed_out=True,
    )
    hand.add(PREFLOP, Seat.SB, "blind", UNIT // 2)
    hand.add(PREFLOP, Seat.BB, "blind", UNIT)
    waiting = list(Seat)
    for street, moves in zip(Street, (preflop, *later), strict=False):
        for seat, *total in map(str.split, moves.split(", ")):
            while waiting[0] != seat:
                hand.add(street, waiting.pop(0), "fold")
            verb: Verb = "raise to" if total else "call"
            hand.add(street, seat, verb, round(float(total[0]) * UNIT) if total else None)
            waiting.append(waiting.pop(0))
        named = {move.split()[0] for move in moves.split(", ")}
        for other in [each for each in waiting[:-1] if total or each not in named]:
            hand.add(street, other, "fold")
            waiting.remove(other)
        waiting.sort(key=ORDER_AFTER_THE_FLOP.index)
    return replay(hand)


ORDER_AFTER_THE_FLOP = [Seat.SB, Seat.BB, Seat.UTG, Seat.HJ, Seat.CO, Seat.BTN]
