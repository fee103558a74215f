"""An opponent who bluffs more or less often than equilibrium on the river.

The hands that they add to their bets, or take out, change what they check too. So the player's decisions beside
such a bet are valued against the very strategy that the opponent's moves are drawn from.
"""

from dataclasses import replace

import numpy as np

from overfold.kernels.arrays import Floats, divide
from overfold.review.reads import AppliedRead, opposed
from overfold.solver.replies import Grafted, after_locks, sound_strategy, untrained
from overfold.solver.sampling import Running
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import OFTEN
from overfold.strategy.scale import SELDOM
from overfold.text.display import percent
from overfold.trainer.hands.hand import BesideRead, HandInPlay
from overfold.trainer.hands.opponents import SolvedOpponents
from overfold.trainer.table import draw


def opponent_acts(hand: HandInPlay, opponents: SolvedOpponents, running: Running) -> HandInPlay:
    """A read on their bluffs changes how often they make each bet. One on their folds is in the cursor already."""
    assert hand.cursor
    usual = hand.cursor
    strategy, read = _strategy(hand, opponents, running)
    action = draw(hand.dealer(), strategy[:, hand.holding[usual.node.player]])
    if action or not read or not usual.play(0).to_act:
        return hand.after_postflop(action)
    betting = _held_to(usual, strategy, running)
    hand = replace(hand, cursor=betting).after_postflop(0)
    told = f"so they check {_checks(betting, usual)}. The grade is against the hands that they check"
    return replace(hand, beside=_beside(usual.play(0), read, told))


def before_their_bet(hand: HandInPlay, opponents: SolvedOpponents, running: Running) -> HandInPlay:
    """At the player's decision. If they are first to act, a check is worth what it makes against the real bets."""
    assert hand.cursor
    usual = hand.cursor
    if usual.steps or 0 in untrained(usual):
        return hand
    strategy, read = _strategy(hand.after_postflop(0), opponents, running)
    if not read:
        return hand
    betting = _held_to(usual.play(0), strategy, running)
    evs = np.vstack([betting.way[0].action_evs[0], usual.action_evs[1:]])
    cursor = usual.within(Grafted(usual, sound_strategy(usual, evs), evs, usual, [], locked=True))
    told = f"so they check behind {_checks(betting, usual.play(0))}. A check is valued against that"
    return replace(hand, cursor=cursor, beside=_beside(usual, read, told))


def _strategy(
    hand: HandInPlay, opponents: SolvedOpponents, running: Running
) -> tuple[Floats, AppliedRead | None]:
    """The opponent's, by action and combo, and a read that has changed it."""
    assert hand.cursor
    cursor, strategy, read = hand.cursor, hand.cursor.strategy.astype(float), None
    if not hand.state.faced:
        for bet in range(1, len(strategy)):
            facing = hand.after_postflop(bet)
            reads = opponents.reads_on(facing.record) if facing.can_be_graded else ()
            if reads and (found := opposed(cursor.play(bet), reads, running, trusted=True)):
                strategy[bet], read = found.cursor.way[-1].strategy[bet], found.rates[0].read
        strategy[0] = (1 - strategy[1:].sum(axis=0)).clip(0)
    # A move that hardly any hand makes would leave the rest of the hand without grades.
    is_made = cursor.frequencies >= SELDOM
    is_made[0] |= bool(hand.state.faced or read)
    usual = strategy * is_made[:, None]
    strategy = np.where(usual.sum(axis=0) >= OFTEN, usual, strategy)
    return divide(strategy, strategy.sum(axis=0)), read


def _held_to(betting: Cursor, strategy: Floats, running: Running) -> Cursor:
    """The same place, where the rest of the street is solved again with the opponent held to this strategy."""
    held = betting.within(Grafted(betting, strategy, betting.action_evs, betting, []))
    facing = held.play(1 + int(held.frequencies[1:].argmax()))  # All that leads to a place is held.
    return after_locks(facing, [], running).way[-1]


def _checks(real: Cursor, usual: Cursor) -> str:
    now, before = (percent(float(each.frequencies[0]), 0) for each in (real, usual))
    return f"{now} of their hands where equilibrium checks {before}"


def _beside(usual: Cursor, read: AppliedRead, told: str) -> BesideRead:
    way = "more" if read.assumed > read.usual else "less"
    return BesideRead(usual, read.whom, f"They bluff {way} than equilibrium, {told}. {read.evidence}")
