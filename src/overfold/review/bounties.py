"""Decisions that turn on a bounty which the solve leaves out. A bounty only ever adds to the worth of playing on."""

import math

from overfold.histories.replay import Replay
from overfold.kernels.arrays import Floats
from overfold.review.prizes import Prizes

UNCOUNTED = "A bounty can be won here, and the EVs leave it out."
MOST_ADDED_BB = 10
"""To a move that plays for it: a bounty of 25 bb that is won four times in ten."""
_AS_GOOD_AS_ALL_IN = 0.1  # Of the pot, left behind.


def bounty_doubt(
    replay: Replay, step: int, prizes: Prizes | None, evs: Floats, action: int, floor: float
) -> float:
    """The most that the real move may lose, if its grade depends on a bounty, and else 0. All is in big blinds.

    ``evs`` are by action, from the most careful to the boldest.
    """
    move, loss = replay.moves[step], float(evs.max() - evs[action])
    if move.word == "fold":
        most = MOST_ADDED_BB - float(evs[0] - evs[1])
        return most if loss <= floor < most and call_plays_for_bounty(replay, step, prizes) else 0.0
    is_too_bold = floor < loss < MOST_ADDED_BB and evs.argmax() < action
    return loss if is_too_bold and _plays_for_bounty(replay, step, prizes, move.total) else 0.0


def call_plays_for_bounty(replay: Replay, step: int, prizes: Prizes | None) -> bool:
    move = replay.moves[step]
    return _plays_for_bounty(replay, step, prizes, min(move.faced, move.wager + move.behind))


def _plays_for_bounty(replay: Replay, step: int, prizes: Prizes | None, total: int) -> bool:
    """Whether going on to this total, in a knockout tournament, plays for the stack of someone whom it covers."""
    move = replay.moves[step]
    if not (replay.hand.event.knockout or (prizes and prizes.knockout)) or total == move.wager:
        return False
    out = {move.player} | {each.player for each in replay.moves[:step] if each.word == "fold"}
    # Whoever has no move on this street is all-in already, or a big blind who gets a walk.
    stacks = {name: (replay.hand.stacks[name] or math.inf) - paid for name, paid in replay.paid.items()}
    stacks |= {each.player: each.wager + each.behind for each in replay.moves if each.street == move.street}
    most = min(total + _AS_GOOD_AS_ALL_IN * (move.pot + move.middle), move.wager + move.behind)
    return any(stacks[player] <= most for player in stacks.keys() - out)
