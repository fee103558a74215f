"""An opponent's move after the flop, in which a read on their river bluffs changes how often they make each bet."""

import numpy as np

from overfold.kernels.arrays import Floats, divide
from overfold.review.bluffing import their_strategy
from overfold.strategy.grading import OFTEN
from overfold.strategy.scale import SELDOM
from overfold.trainer.hands.hand import HandInPlay
from overfold.trainer.hands.opponents import SolvedOpponents
from overfold.trainer.table import draw


def opponent_acts(hand: HandInPlay, opponents: SolvedOpponents) -> HandInPlay:
    """A read on their folds is in the cursor already."""
    assert hand.cursor
    combo = hand.holding[hand.cursor.node.player]
    return hand.after_postflop(draw(hand.dealer(), _strategy(hand, opponents)[:, combo]))


def _strategy(hand: HandInPlay, opponents: SolvedOpponents) -> Floats:
    """By action and combo."""
    assert hand.cursor
    cursor, strategy, read = hand.cursor, hand.cursor.strategy.astype(float), None
    if not hand.state.faced and hand.can_be_graded:
        faced = (hand.after_postflop(bet).record for bet in range(1, len(strategy)))
        strategy, read = their_strategy(cursor, [read for each in faced for read in opponents.reads_on(each)])
    # A move that hardly any hand makes would leave the rest of the hand without grades.
    is_made = cursor.frequencies >= SELDOM
    is_made[0] |= bool(hand.state.faced or read)
    usual = strategy * is_made[:, None]
    strategy = np.where(usual.sum(axis=0) >= OFTEN, usual, strategy)
    return divide(strategy, strategy.sum(axis=0))
