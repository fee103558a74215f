"""Which hands to ask about at a decision: those that are clearly on one side of the line, but not far from it."""

import functools
import random

import numpy as np

from overfold.cards.deck import COMBO_NAMES
from overfold.cards.grid import CELL_COMBOS, CELL_NAMES
from overfold.equity.lineup import take_top
from overfold.kernels.arrays import Flags, Floats
from overfold.preflop.classes import CLASSES, COMBOS_OF, equity
from overfold.preflop.grading import SolvedDecision
from overfold.strategy.grading import OFTEN
from overfold.trainer.picking import Side

_PRESENT = 0.05  # Of the likeliest hand's weight. The play of a rarer one is hardly trained.
_FEWEST = 0.002  # Of the range.
_ONLY_CALLS, _BAD_CALLS = 0.6, 0.3  # Of the questions on their side.
# What is dealt of a side: so much of its hands, but no more than so much of the range.
_TEMPTING = 0.4, 0.15  # The best-looking of those that give up.
_NOT_PLAIN = 0.8, 0.25  # The weakest of those that go on.
_CLOSE = 0.35, 0.06  # The nearest to the line.


def range_at(decision: SolvedDecision) -> Floats:
    """By class, its share of the hands that come here."""
    combos = decision.ranges[decision.moment.player] * COMBOS_OF.astype(float)
    return np.asarray(combos / combos.sum())


def wrong_at(decision: SolvedDecision) -> Flags:
    """By action and class, whether it loses more than the noise floor. The first action is to fold or check."""
    evs = decision.play.evs
    return np.asarray(evs.max(axis=0) - evs > decision.play.noise_floor)


def is_held(decision: SolvedDecision) -> Flags:
    """By class, whether it comes here."""
    held = decision.ranges[decision.moment.player]
    return np.asarray(held >= _PRESENT * held.max())


def gradable(decision: SolvedDecision) -> Flags:
    """By class: whether it comes here, and the solver itself seldom does with it what would be graded wrong."""
    settled = (decision.play.frequencies * wrong_at(decision)).sum(axis=0) < OFTEN
    return np.asarray(settled & is_held(decision))


def hands_on(decision: SolvedDecision, side: Side, *, close: bool = False) -> Floats:
    """By class, how often each is dealt; all 0 if that side has hardly any.

    Against a raise, a re-raise is within the noise floor with most of the hands that tempt a call. So some of those
    are dealt to be folded, and to keep "always raise" from passing, some hands that can only call.
    """
    wrong, evs = wrong_at(decision), decision.play.evs
    goes_on, gives_up = wrong[0], wrong[1:].all(axis=0)
    distance = np.abs(evs[1:].max(axis=0) - evs[0])
    may_call_or_raise = decision.moment.raisers and len(wrong) > 2 and decision.moves[1].word == "call"
    if side == "mixes":
        parts = [(1.0, wrong.any(axis=0) & ~goes_on & ~gives_up, distance)]
    elif not may_call_or_raise:
        parts = [(1.0, goes_on if side == "goes on" else gives_up, distance)]
    elif side == "goes on":
        parts = [
            (1 - _ONLY_CALLS, goes_on, distance),
            (_ONLY_CALLS, goes_on & wrong[2:].all(axis=0), distance),
        ]
    else:
        parts = [(1 - _BAD_CALLS, gives_up, distance), (_BAD_CALLS, wrong[1] & ~goes_on, -evs[1])]

    held, dealt = range_at(decision) * gradable(decision), np.zeros(CLASSES)
    for share, fitting, from_the_line in parts:
        if (hands := held * fitting).sum() >= _FEWEST:
            hands = _best(_looks(), hands, *_TEMPTING) if side != "goes on" else hands
            if close or side == "goes on":
                hands = _best(-from_the_line, hands, *(_CLOSE if close else _NOT_PLAIN))
            dealt += share * hands / hands.sum()
    return dealt


def _best(merit: Floats, hands: Floats, of_them: float, of_range: float) -> Floats:
    return np.asarray(hands * take_top(merit, hands, min(of_them * hands.sum(), of_range)))


@functools.cache
def _looks() -> Floats:
    """By class, its equity against any two cards."""
    return equity(np.ones(CLASSES))


def cards_of(cell: int, dealer: random.Random) -> str:
    """Any combo of a class."""
    return str(COMBO_NAMES[dealer.choice(CELL_COMBOS[CELL_NAMES[cell]].tolist())])
