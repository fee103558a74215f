"""One player's pass through the river: reach goes down, and values come back.

A value is what a hand takes out less what it puts in from that node on, summed over the pairs of hands that it meets.
"""

from typing import NamedTuple

import numpy as np

from overfold.equity.three_way import SUMS, Lineup, sweep
from overfold.kernels.arrays import Flags, Floats, Integers
from overfold.kernels.jit import helper, kernel
from overfold.solver.engine.decisions import IMPROVE, RESPOND

NOBODY = -1


class RiverTree(NamedTuple):
    """The betting tree as arrays, parents first. Amounts are in starting pots."""

    actor: Integers  # (nodes): who decides, or ``NOBODY`` where the hand is over.
    children: Integers  # (nodes, 2): from and to.
    reach_rows: (
        Integers  # (nodes, 3): each player's row of ``Rows.reach``, which is that of their last action.
    )
    live: Flags  # (nodes, 3): who has not folded.
    added: Floats  # (nodes): what the action that leads here puts in.
    prize: Floats  # (nodes): the pot after rake.


class Rows(NamedTuple):
    """Tables of shape (nodes, places). A node's row is about the action that leads to it."""

    strategy: Floats
    held: Floats  # A locked strategy, or below 0 for a hand that is free.
    reach: Floats  # Three more rows follow the nodes', with each player's range.
    values: Floats
    regrets: Floats
    average: Floats


class Discounts(NamedTuple):
    """The shares of positive regrets, of negative ones and of the average that one iteration keeps."""

    gains: float = 1.0
    losses: float = 1.0
    average: float = 1.0


@kernel
def visit(betting: RiverTree, lineup: Lineup, rows: Rows, player: int, mode: int, kept: Discounts) -> None:
    """Fill ``rows.reach`` from the top down, then the player's ``rows.values`` from the bottom up, in this ``mode``."""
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
        theirs = reach[betting.reach_rows[node, one]], reach[betting.reach_rows[node, other]]
        value[:] = 0
        if not live[player]:
            continue
        if actor in (NOBODY, player):
            ends = actor == NOBODY
            sweep(lineup, theirs, (ends and live[one], ends and live[other]), wanted, sums, met)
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
    """Value the player's own decision. ``met`` (places) is the weight of the pairs that each hand meets there."""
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
    """Update a valued decision's regrets, average and strategy. ``met`` is as for ``_decide``, and is overwritten.

    The next strategy goes by the regrets as if this iteration's came once more, which takes fewer iterations: Farina,
    Kroer and Sandholm (2021), "Faster Game Solving via Predictive Blackwell Approachability".
    """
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
