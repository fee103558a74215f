"""Moves that play for a bounty which the solve leaves out. What they lose without it may be no loss at all."""

from overfold.histories.replay import Replay
from overfold.review.prizes import Prizes

UNCOUNTED = "This move can win a bounty, which the EVs leave out."


def plays_for_bounty(replay: Replay, step: int, prizes: Prizes | None) -> bool:
    """Whether the move, in a knockout tournament, puts in enough to take all the chips of someone who is still in."""
    move = replay.moves[step]
    if not (replay.hand.event.knockout or (prizes and prizes.knockout)) or move.total == move.wager:
        return False
    out = {move.player} | {each.player for each in replay.moves[:step] if each.word == "fold"}
    # Whoever has no move on this street is all-in already.
    stacks = {each.player: each.wager + each.behind for each in replay.moves if each.street == move.street}
    return any(stacks.get(player, 0) <= move.total for player in replay.paid.keys() - out)
