"""The heads-up flops that solved tables reach, as the present model has them played."""

from collections.abc import Iterator

import numpy as np

from overfold.preflop.moments import sees_flop
from overfold.preflop.node import PreflopNode
from overfold.preflop.solving import solve_table
from overfold.preflop.table import PreflopTable
from overfold.theory.bet import Rake
from scripts.flop_values.matchups import Matchup, MatchupPool

TABLES = [
    (PreflopTable([100] * 6, limps=False, cold_calls=False), 8),
    (PreflopTable([100] * 4, rake=Rake(0.05, cap=4)), 2),
    (PreflopTable([100] * 3), 2),
    (PreflopTable([200] * 3), 1),
    (PreflopTable([50] * 3), 1),
    (PreflopTable([30] * 6, big_blind_ante=1, limps=False, cold_calls=False), 1.5),
    (PreflopTable([20] * 4, big_blind_ante=1), 1),
    (PreflopTable([12] * 3, ante=0.125), 0.5),
    *((PreflopTable([stack] * 2), 0.4) for stack in (10, 25, 100, 200)),
]
"""Each with its weight."""
_RAREST = 1e-5


def reached_pool() -> MatchupPool:
    """Within a table, flops count by the root of their chance: rare pots are the large ones."""
    matchups, weights = list[Matchup](), list[float]()
    for table, weight in TABLES:
        found, chances = zip(*_flops_after(solve_table(table, target=0.003).root), strict=True)
        matchups += found
        weights += list(weight * np.sqrt(chances) / np.sqrt(chances).sum())
    return MatchupPool(matchups, np.array(weights))


def _flops_after(node: PreflopNode) -> Iterator[tuple[Matchup, float]]:
    assert node.play is not None
    for action, frequency in enumerate(node.frequencies.values()):
        if (chance := node.play.chance * frequency) < _RAREST:
            continue
        child = node.child(action)
        if child.play:
            yield from _flops_after(child)
        elif len(child.moment.state.left) == 2 and sees_flop(child.moment.state):
            yield _matchup_at(child), chance


def _matchup_at(node: PreflopNode) -> Matchup:
    state, raisers = node.moment.state, node.moment.raisers
    left = list(state.left)
    kind = ("limped", "single-raised", "3-bet", "4-bet")[min(len(raisers), 3)]
    aggressor = left.index(raisers[-1]) if raisers else -1
    return Matchup(
        kind, node.ranges[left], state.pot, min(state.stacks[player] for player in left), aggressor
    )
