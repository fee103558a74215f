"""One player's pass through the river: reach goes down, and values come back.

A value is what a hand takes out less what it puts in from that node on, summed over the pairs of hands that it meets.
"""

from typing import NamedTuple

import numpy as np

from overfold.equity.three_way import SUMS, Lineup, sweep
from overfold.kernels.arrays import Flags, Floats, Integers
from overfold.kernels.jit import helper, kernel
from overfold.solver.engine.traversal import IMPROVE, RESPOND

NOBODY = -1


class RiverTree(NamedTuple):
    """By node, parents first."""

    actor: Integers
    children: Integers
    """From and to."""
    reach_rows: Integers
    """By player too: the node of their last action, or before any, a row after the nodes'."""
    live: Flags
    """By player too."""
    added: Floats
    """By the action that leads here, in starting pots."""
    prize: Floats


class Rows(NamedTuple):
    strategy: Floats
    held: Floats
    """Below 0 for a hand that is free."""
    reach: Floats
    values: Floats
    regrets: Floats
    average: Floats


class Discounts(NamedTuple):
    """What is kept, at one iteration."""

    gains: float = 1.0
    losses: float = 1.0
    average: float = 1.0


@kernel
def visit(betting: RiverTree, lineup: Lineup, rows: Rows, player: int, mode: int, kept: Discounts) -> None:
    reach, values, places = rows.reach, rows.values, range(len(lineup.cards))
    sums, met, wanted = np.zeros(SUMS), np.zeros(len(lineup.cards)), reach[len(values) + player]
    for node in range(len(values)):
        source = reach[betting.reach_rows[node, betting.actor[node]]]
        for child in range(betting.children[node, 0], betting.children[node, 1]):
            for place in places:
                reach[child, place] = source[place] * rows.strategy[child, place]

    one, other = (player + 1) % 3, (player + 2) % 3
    for node in range(len(values) - 1, -1, -1):
        value, actor, live = values[node], betting.actor[node], betting.live[node]
        first, second = reach[betting.reach_rows[node, one]], reach[betting.reach_rows[node, other]]
        value[:] = 0
        if not live[player]:
            continue
        if actor in (NOBODY, player):
            ends = actor == NOBODY
            sweep(lineup, first, second, ends and live[one], ends and live[other], wanted, sums, met)
        if actor == NOBODY:
            for place in places:
                value[place] = met[place] * betting.prize[node]
        elif actor == player:
            _decide(betting, rows, node, met, mode)
            if mode == IMPROVE:
                _improve(betting, rows, node, met, kept)
        else:
            for child in range(betting.children[node, 0], betting.children[node, 1]):
                for place in places:
                    value[place] += values[child, place]


@helper
def _decide(betting: RiverTree, rows: Rows, node: int, met: Floats, mode: int) -> None:
    value, first = rows.values[node], betting.children[node, 0]
    for child in range(first, betting.children[node, 1]):
        for place in range(len(met)):
            worth = rows.values[child, place] - betting.added[child] * met[place]
            if mode == RESPOND and rows.held[child, place] < 0:
                value[place] = worth if child == first else max(value[place], worth)
            else:
                value[place] += rows.strategy[child, place] * worth


@helper
def _improve(betting: RiverTree, rows: Rows, node: int, met: Floats, kept: Discounts) -> None:
    """The next strategy goes by the regrets as if this iteration's came once more, which takes fewer iterations."""
    first, last = betting.children[node, 0], betting.children[node, 1]
    for child in range(first, last):
        for place in range(len(met)):
            regret = rows.values[child, place] - betting.added[child] * met[place] - rows.values[node, place]
            old = rows.regrets[child, place]
            rows.regrets[child, place] = old * (kept.gains if old > 0 else kept.losses) + regret
            rows.average[child, place] = rows.average[child, place] * kept.average + rows.reach[child, place]
            rows.strategy[child, place] = max(rows.regrets[child, place] + regret, 0.0) + 1e-100
    met[:] = 0  # It now holds the sums.
    for child in range(first, last):
        for place in range(len(met)):
            met[place] += rows.strategy[child, place]
    for child in range(first, last):
        for place in range(len(met)):
            held = rows.held[child, place]
            rows.strategy[child, place] = rows.strategy[child, place] / met[place] if held < 0 else held
