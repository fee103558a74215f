"""The spot that each street after the flop is solved as, and its solve."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from overfold.cards.deck import write_cards
from overfold.cards.grid import CELL_OF
from overfold.cards.ranges import range_of
from overfold.game.spot import Spot
from overfold.game.terms import FLOP, POSITIONS, RIVER, TURN, Street
from overfold.kernels.arrays import Floats
from overfold.review.following import as_if_untold
from overfold.review.trees import LEAN_CHECK, QUICK, USUAL
from overfold.solver.replies import faces_untrained
from overfold.solver.sampling import Running, solve_sample
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import OFTEN, has_grade
from overfold.strategy.next_street import TRACE, next_spot
from overfold.strategy.scale import REAL_HAND_ACCURACY, SELDOM
from overfold.trainer.hands.hand import HandInPlay

_CHIP = 0.1
_BETS = {FLOP: (0.33, 0.75), TURN: (0.33, 0.75, 1.25), RIVER: (0.33, 0.75, 1.25)}
_THEIR_BETS = {FLOP: ((0.33, 0.33, 0.5, 0.75), 1), TURN: (_BETS[TURN], 2), RIVER: (_BETS[RIVER], 3)}
_MOST_RAISES = {FLOP: 1, TURN: 2, RIVER: 2}
_ALL_IN_POTS = {FLOP: 1.5, TURN: 2.0, RIVER: 3.0}  # Up to so many, all-in is on offer.
_COMMITS = 0.67  # Of the stack: a larger bet is left to the all-in.


def flop_spot(hand: HandInPlay, ranges: Sequence[Floats]) -> Spot:
    """``ranges`` are by class. The whole class of each hand that is held stays in, so that suits stay alike."""
    state, weights = hand.state.next_street(), []
    for classes, combo in zip(ranges, hand.holding, strict=True):
        own = (classes.astype(float) / classes.max()).round(2)
        own[CELL_OF[combo]] = max(own[CELL_OF[combo]], TRACE)
        weights.append(range_of(own[CELL_OF]))
    return Spot(
        write_cards(hand.deal.board[: FLOP.cards]),
        *weights,
        pot=round(state.pot, 9),
        stack=max(state.most_matched, state.pot / 999),
        sizes=_sizes(hand),
        max_raises=_MOST_RAISES[FLOP],
        rake=hand.node.table.rake,
        chip=_CHIP,
    )


def later_spot(hand: HandInPlay) -> Spot:
    """Where a street's betting has ended. A move that the solver hardly makes is taken to tell nothing."""
    assert hand.cursor
    street, end = Street(hand.state.street + 1), as_if_untold(hand.cursor, hand.rare)
    return next_spot(end, hand.deal.board[street.cards - 1], _sizes(hand), hand.holding, _MOST_RAISES[street])


def solve_street(
    spot: Spot, hero: int, holding: Sequence[int], running: Running, *, second: bool = False
) -> Cursor:
    """On a sample of the hands, or on a ``second`` one. It goes on while the hero's hand is unsettled."""
    street, way = Street.named(spot.street), LEAN_CHECK if second else QUICK

    def settled(cursor: Cursor) -> bool:
        if not cursor.to_act:
            return True
        likely = cursor.frequencies >= SELDOM
        if cursor.node.player == hero:
            if not faces_untrained(cursor) and not has_grade(cursor, REAL_HAND_ACCURACY)[holding[hero]]:
                return False
            likely &= cursor.strategy[:, holding[hero]] >= OFTEN
        return all(settled(cursor.play(action)) for action in np.flatnonzero(likely).tolist())

    return solve_sample(
        spot, way.sample(street), way.targets(street), running, enough=settled, holding=holding
    )


def _sizes(hand: HandInPlay) -> dict[str, Any]:
    """For the street that is about to start. No bet is under the big blind."""
    state, sizes = hand.state.next_street(), {}
    street, pot, stack = state.street, state.pot, state.most_matched
    for player, position in zip(hand.pair, POSITIONS, strict=True):
        totals = (max(share * pot, state.min_bet) for share in _shares(hand, street, player))
        bets = [f"{total:.4f} chips" for total in totals if total <= _COMMITS * stack]
        if not bets or stack <= _ALL_IN_POTS[street] * pot:
            bets.append("allin")
        sizes[position] = {"bet": bets, "raise": "60%, allin" if street == RIVER else "60%"}
    return {**USUAL[street].later, str(street): sizes}


def _shares(hand: HandInPlay, street: Street, player: int) -> Sequence[float]:
    """Each size adds to the time of a solve. So the opponent has only some, which differ from hand to hand."""
    raisers = hand.node.moment.raisers
    if street == FLOP and player == hand.pair[0] and raisers and raisers[-1] != player:
        return _BETS[FLOP][:1]  # A lead into the raiser is seldom made, and then is small.
    if player == hand.hero:
        return _BETS[street]
    choices, count = _THEIR_BETS[street]
    return sorted(random.Random(f"{hand.deal.name} {street}").sample(choices, count))
