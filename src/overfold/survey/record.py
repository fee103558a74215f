"""What a survey keeps of a solve: every flop decision's strategy and action EVs.

For each decision in the tree's order there is a row for each action, over the combos that the player holds:
first round(255 * sqrt(probability)) as bytes, then the EVs in thousandths of the starting pot as int32.
"""

from collections.abc import Iterator

import numpy as np

from overfold.cards.deck import COMBOS, held
from overfold.errors import InputError
from overfold.game.spot import Spot, read_spot
from overfold.game.tree import TreeNode, streets_of
from overfold.kernels.arrays import Floats
from overfold.strategy.cursor import Cursor
from overfold.survey.results import Solve, Survey

_EV_STEPS = 1000


def encode(root: Cursor) -> bytes:
    parts = []
    for cursor in sorted(_decisions(root), key=lambda cursor: cursor.node.number):
        combos = held(root.reach[cursor.node.player])
        parts.append(np.rint(255 * np.sqrt(cursor.strategy[:, combos])).astype(np.uint8).tobytes())
        evs = _EV_STEPS * cursor.action_evs[:, combos] / root.spot.pot
        parts.append(np.rint(evs).astype("<i4").tobytes())
    return b"".join(parts)


def open_flop(survey: Survey, solve: Solve) -> Cursor:
    """The start of a surveyed flop. It can be walked as far as the turn card, which gives the turn's ranges."""
    spot = read_spot(survey.series[solve.series].spot(solve.flop))
    try:
        return Cursor.root(_KeptFlop(spot, survey, solve))
    except ValueError:
        raise InputError("survey", f"{survey.path.name} is damaged at {solve.flop}") from None


class _KeptFlop:
    converged, locked = True, False

    def __init__(self, spot: Spot, survey: Survey, solve: Solve) -> None:
        street, data, offset = next(streets_of(spot)), survey.kept(solve), 0
        self.spot, self.start, self.exploitability = spot, street[0], solve.figures.exploitability
        self._problem = survey.cannot_grade if survey.version == 1 else None
        self._tables: dict[TreeNode, tuple[Floats, Floats]] = {}
        for node in (node for node in street if node.kind == "decision"):
            combos = held(spot.setup.weights[node.player])
            count = len(node.actions) * len(combos)
            roots, evs = np.zeros((2, len(node.actions), len(COMBOS)))
            roots[:, combos] = np.frombuffer(data, np.uint8, count, offset).reshape(-1, len(combos))
            evs[:, combos] = np.frombuffer(data, "<i4", count, offset + count).reshape(-1, len(combos))
            offset += 5 * count
            chances = np.maximum(roots, 0.01) ** 2  # As in a solution, no line is quite impossible.
            self._tables[node] = chances / chances.sum(axis=0), evs * spot.pot / _EV_STEPS
        if offset != len(data):
            raise ValueError("more numbers than the tree holds")

    def strategy(self, cursor: Cursor) -> Floats:
        return self._tables[cursor.node][0]

    def evs(self, cursor: Cursor, player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        if as_solved or player != cursor.node.player or nodes != cursor.node.children:
            raise LookupError("A survey keeps only the EVs of the actions of the player to act.")
        if self._problem:
            raise InputError("survey", self._problem)
        return self._tables[cursor.node][1]


def _decisions(cursor: Cursor) -> Iterator[Cursor]:
    if cursor.node.kind == "decision":
        yield cursor
        for action in range(len(cursor.actions)):
            yield from _decisions(cursor.play(action))
