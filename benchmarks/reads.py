"""Advice from reads, tried on simulated opponents whose habits are known.

A run watches an opponent on rivers, and tests the read as the trainer does. Any advice is then played on other rivers
against the true opponent, who does not change hands by the rule that the advice supposes.
"""

import argparse
import functools
import random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from overfold import Spot, stats
from overfold.cards.deck import CARD_NAMES, COMBOS
from overfold.cards.strength import mask_of, score
from overfold.equity.lineup import take_top
from overfold.exploit.reads import supported_rate
from overfold.exploit.solving import against
from overfold.exploit.spots import BetSpot, SolvedBet, sizes_for_one_bet
from overfold.game.terms import RIVER, Habit
from overfold.kernels.arrays import Floats
from overfold.solver.habits import moved, rate_of, their_turn
from overfold.solver.sampling import Running
from overfold.strategy.cursor import Cursor
from overfold.theory.bet import Bet

SIZE, RIVERS, SEEN, SOLVED, PLAYED = 0.75, 30, 300, 10, 3
_RUNNING = Running(threads=1)


class Tally(NamedTuple):
    advised: float
    """The share of runs with advice to leave equilibrium."""
    earned_more: float
    """The share of all runs in which that earned more."""
    gain: float
    """Its mean, as a share of the pot."""


@functools.cache
def rivers() -> list[tuple[BetSpot, SolvedBet]]:
    dealer, found = random.Random(1), []
    for _ in range(RIVERS):
        board, sizes = "".join(dealer.sample(CARD_NAMES, 5)), sizes_for_one_bet(RIVER, 1, SIZE)
        spot = Spot(
            board, "written_bb_call_vs_utg", "written_utg_open", pot=1, stack=5, sizes=sizes, max_raises=1
        )
        found.append(BetSpot(spot.as_dict(), 1, ("BB", "UTG"), {}))
    return [(spot, spot.solve(_RUNNING)) for spot in found]


def true_strategy(solved: SolvedBet, habit: Habit, shift: float) -> Floats:
    """They fold more or less by raw equity; or their hands with little equity all bet more, or less."""
    cursor = their_turn(solved.facing, habit)
    player, strategy = cursor.node.player, cursor.strategy.copy()
    equity, dealt = cursor.equity[player], cursor.dealt[player]
    if habit == "bluffs":
        strategy[1] = np.where(
            equity < 0.4,
            (strategy[1] * (1 + shift)).clip(0, 1) if shift < 0 else strategy[1] + shift * strategy[0],
            strategy[1],
        )
        strategy[0] = 1 - strategy[1]
    elif shift > 0:
        strategy[1:] *= 1 - take_top(-equity, dealt * (1 - strategy[0]), shift * dealt.sum())
        strategy[0] = 1 - strategy[1:].sum(axis=0)
    else:
        calls = strategy[0] * take_top(equity, dealt * strategy[0], -shift * dealt.sum())
        strategy[:2] += [-calls, calls]
    return strategy


def true_rate(solved: SolvedBet, habit: Habit, shift: float) -> float:
    cursor, strategy = their_turn(solved.facing, habit), true_strategy(solved, habit, shift)
    dealt = cursor.dealt[cursor.node.player]
    if habit == "folds":
        return float(strategy[0] @ dealt / dealt.sum())
    value = (1 - rate_of(solved.facing, habit)) * cursor.strategy[1] @ dealt
    return float(1 - value / (strategy[1] @ dealt))


def earnings(played: SolvedBet, balanced: SolvedBet, habit: Habit, shift: float) -> float:
    """Yours, playing as in ``played``, by a sum over every pair of hands."""
    odd, start = their_turn(balanced.facing, habit), balanced.start
    you, hands = 1 - odd.node.player, [np.flatnonzero(reach) for reach in start.reach]
    mine, theirs = (COMBOS[hands[player]] for player in (you, 1 - you))
    apart = (mine[:, None, :, None] != theirs[None, :, None, :]).all(axis=(2, 3))
    ranks = [
        np.array([score(mask_of((*start.board, *cards))) for cards in each.tolist()])
        for each in (mine, theirs)
    ]
    won, habitual = (np.sign(ranks[0][:, None] - ranks[1]) + 1) / 2, true_strategy(balanced, habit, shift)

    def value(own: Cursor, other: Cursor, pairs: Floats) -> float:
        node = own.node
        if node.kind != "decision":
            share = float(node.player != you) if node.kind == "fold" else won
            return float((pairs * (share * (1 + 2 * node.matched) - node.matched)).sum())
        if node.player == you:
            chances = own.strategy[:, hands[you], None]
        else:
            chances = (habitual if other.steps == odd.steps else other.strategy)[:, None, hands[1 - you]]
        return sum(value(own.play(at), other.play(at), pairs * each) for at, each in enumerate(chances))

    pairs = apart * np.outer(start.reach[you, hands[you]], start.reach[1 - you, hands[1 - you]])
    return value(played.start, start, pairs / pairs.sum())


def simulate(habit: Habit, shift: float | None, runs: int) -> Tally:
    """With no ``shift``, the opponent keeps to the formula: alpha for folds, and the price for bluffs."""
    spots, formula = rivers(), Bet(1, SIZE).alpha if habit == "folds" else Bet(1, SIZE).price
    truth = formula if shift is None else fmean(true_rate(solved, habit, shift) for _, solved in spots)
    gains = []
    for run in range(runs):
        count = int(np.random.default_rng(run).binomial(SEEN, truth))
        dealt = random.Random(run).sample(spots, SOLVED + PLAYED)
        usual = [rate_of(solved.facing, habit) for _, solved in dealt[:SOLVED]]
        way = 1 if count > SEEN * formula else -1
        rate = supported_rate(count / SEEN, SEEN, way, usual, stats.FALSE_ALARMS)
        if rate is None or stats.p_value(count, SEEN, formula) > stats.FALSE_ALARMS:
            continue
        gain = 0.0
        for spot, balanced in dealt[SOLVED:] if shift else ():
            advised = against(
                spot, balanced, habit, moved(rate_of(balanced.facing, habit), fmean(usual), rate), _RUNNING
            )
            gain += earnings(advised, balanced, habit, shift or 0) - earnings(
                balanced, balanced, habit, shift or 0
            )
        gains.append(gain / PLAYED)
    return Tally(len(gains) / runs, sum(gain > 0 for gain in gains) / runs, fmean(gains or [0]))


OPPONENTS: dict[str, tuple[Habit, float | None]] = {
    "folds 15 points too much": ("folds", 0.15),
    "folds 25 points too little": ("folds", -0.25),
    "gives up 60% of its bluffs": ("bluffs", -0.6),
    "bets half of the weak hands that it should check": ("bluffs", 0.5),
    "folds as equilibrium does": ("folds", 0),
    "folds alpha": ("folds", None),
    "bluffs as equilibrium does": ("bluffs", 0),
    "bluffs the formula's share": ("bluffs", None),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    for name, opponent in OPPONENTS.items():
        advised, earned_more, gain = simulate(*opponent, parser.parse_args().runs)
        print(
            f"{name}: advice in {advised:.1%}, earning more in {earned_more:.1%}, by {gain:.1%} of the pot",
            flush=True,
        )
