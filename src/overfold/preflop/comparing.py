"""One decision in two solutions: under locks and in equilibrium, or for prizes and in chips."""

from dataclasses import dataclass

import numpy as np

from overfold.cards.grid import CELL_OF
from overfold.cards.range_writer import write_range
from overfold.preflop.classes import COMBOS_OF
from overfold.preflop.node import PreflopNode

_HERE = 0.05  # Of the likeliest hand's weight.


@dataclass(frozen=True)
class PlayChange:
    now_plays: str
    """The hands that mostly give up in the other solution, and mostly do not here."""
    now_gives_up: str
    gain: float
    """What this play makes over the other's, each time that the seat is here. It goes by this solution's EVs."""


def change_from(other: PreflopNode, node: PreflopNode) -> PlayChange | None:
    """None where the range and its play are the same in both."""
    if not node.play or not other.play or node.actions != other.actions:
        return None
    now, before = node.play.frequencies, other.play.frequencies
    weights, other_weights = (each.ranges[node.moment.player] for each in (node, other))
    if np.allclose(now, before, atol=1e-5) and np.allclose(weights, other_weights, atol=1e-5):
        return None
    here = (weights >= _HERE * weights.max()) & (other_weights >= _HERE * other_weights.max())
    giving_up = [move.word in ("fold", "check") for move in node.moves]
    plays, played = (each[giving_up].sum(axis=0) < 0.5 for each in (now, before))
    gains = ((now - before) * node.play.evs).sum(axis=0)
    return PlayChange(
        write_range((here & plays & ~played)[CELL_OF].astype(float)),
        write_range((here & played & ~plays)[CELL_OF].astype(float)),
        float(np.average(gains, weights=weights * COMBOS_OF)),
    )
