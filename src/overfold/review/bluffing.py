"""An opponent who bluffs more or less often than equilibrium on the river, where the player faces no bet.

The hands that they add to their bets, or take out, change what they check too. So a check to them, and any move after
their check, is valued against the hands that they really bet and check.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from overfold.kernels.arrays import Floats, divide
from overfold.review.reads import AppliedRead, rate_at
from overfold.solver.habits import betting_at
from overfold.solver.replies import Grafted, after_locks, sound_strategy, untrained
from overfold.solver.sampling import Running
from overfold.strategy.cursor import Cursor
from overfold.text.display import percent


class BesideRead(NamedTuple):
    cursor: Cursor
    whom: str
    note: str


def their_strategy(betting: Cursor, reads: Sequence[AppliedRead]) -> tuple[Floats, AppliedRead | None]:
    """By action and combo, where they check or bet, and a trusted read that has changed it. This takes no solve."""
    strategy, read, rare = betting.strategy.astype(float), None, untrained(betting)
    reads = [each for each in reads if each.habit != "folds"]
    for bet in range(1, len(strategy)):
        if bet not in rare and (rate := rate_at(facing := betting.play(bet), reads, trusted=True)):
            strategy[bet], read = betting_at(facing, rate.read.habit, rate.used), rate.read
    if read:
        strategy[0] = (1 - strategy[1:].sum(axis=0)).clip(0)
    return divide(strategy, strategy.sum(axis=0)), read


def beside_bluffs(usual: Cursor, reads: Sequence[AppliedRead], running: Running) -> BesideRead | None:
    """None where no read on their bluffs bears on this decision, or a bet is faced."""
    if usual.actions[0] == "fold" or all(read.habit == "folds" for read in reads):
        return None
    is_first = not usual.steps
    if is_first and (0 in untrained(usual) or not usual.play(0).to_act):
        return None
    before = usual.play(0) if is_first else usual.way[-1]
    strategy, read = their_strategy(before, reads)
    if not read:
        return None
    betting = _held_to(before, strategy, running)
    if is_first:
        first = betting.way[0]
        evs = np.vstack([first.action_evs[0], usual.action_evs[1:]])
        cursor = usual.within(Grafted(usual, sound_strategy(usual, evs), evs, first, [0], locked=True))
    else:
        cursor = betting.play(0)
    way, check = "more" if read.assumed > read.usual else "less", "check behind" if is_first else "check"
    now, otherwise = (percent(float(each.frequencies[0]), 0) for each in (betting, before))
    told = f"They bluff {way}, so they {check} about {now} of their hands here (the solver: {otherwise})."
    return BesideRead(cursor, read.whom, f"{told} {read.evidence}")


def _held_to(betting: Cursor, strategy: Floats, running: Running) -> Cursor:
    """The same place, where the rest of the street is solved again with the opponent held to this strategy."""
    held = betting.within(Grafted(betting, strategy, betting.action_evs, betting, []))
    facing = held.play(1 + int(held.frequencies[1:].argmax()))  # All that leads to a place is held.
    return after_locks(facing, [], running).way[-1]
