"""The two engines behind one face: which one a spot takes, and how a cursor reads it."""

import threading
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from overfold.game.payoffs import pot_worth, sunk
from overfold.game.spot import Spot
from overfold.game.tree import TreeNode
from overfold.kernels.arrays import Floats, divide
from overfold.solver.engine.cfr import Engine
from overfold.solver.engine.layout import HeldStrategy, Layout
from overfold.solver.engine.traversal import EVALUATE, RESPOND
from overfold.solver.three_way.engine import ThreeWayEngine, ThreeWayLayout
from overfold.strategy.cursor import Cursor

AnyLayout = Layout | ThreeWayLayout
AnyEngine = Engine | ThreeWayEngine


def layout_of(
    spot: Spot,
    *,
    relabellings: Sequence[int] = range(24),
    held: Sequence[HeldStrategy] = (),
    few_rivers: bool = False,
) -> AnyLayout:
    if spot.middle_range is not None:
        return ThreeWayLayout(spot, held)
    return Layout(spot, relabellings=relabellings, held=held, few_rivers=few_rivers)


def engine_for(layout: AnyLayout, *, compact: bool = False, threads: int = 1) -> AnyEngine:
    if isinstance(layout, ThreeWayLayout):
        return ThreeWayEngine(layout)
    return Engine(layout, compact=compact, threads=threads)


def gains_in(engine: ThreeWayEngine) -> tuple[float, ...]:
    """What each player would gain by a best response, in starting pots."""
    return tuple(max(0.0, engine.value(each, RESPOND) - engine.value(each, EVALUATE)) for each in range(3))


def exploitability_of(engine: AnyEngine) -> float:
    """The mean of two players' gains, or the largest of three."""
    if isinstance(engine, ThreeWayEngine):
        return max(gains_in(engine))
    spot = engine.layout.spot
    whole = not (spot.rake.rate or engine.layout.few_rivers or spot.setup.tournament)
    shared = 1.0 if whole else engine.value(0, EVALUATE) + engine.value(1, EVALUATE)
    return max(0.0, (engine.value(0, RESPOND) + engine.value(1, RESPOND) - shared) / 2)


class EnginePlay:
    """A finished engine that several threads may read, and that remembers the last boards it valued."""

    def __init__(self, engine: AnyEngine, exploitability: float, *, converged: bool, locked: bool) -> None:
        self.engine, self.spot, self.start = engine, engine.layout.spot, engine.layout.tree[0][0]
        self.exploitability, self.converged, self.locked = exploitability, converged, locked
        turn = threading.Lock()

        @lru_cache(maxsize=16)
        def values(deal: int, player: int, mode: int) -> tuple[Floats, Floats]:
            if isinstance(engine, ThreeWayEngine):
                wagers = np.array([node.wagers[player] for node in engine.layout.tree[0]])
                return -wagers / engine.layout.spot.pot, engine.node_values(player, mode)
            with turn:
                baselines, rows = engine.node_values(deal, player, mode)
            # That engine scales each range so that its largest weight is 1.
            return baselines, rows * engine.layout.spot.setup.weights[1 - player].max()

        self._values = values

    def strategy(self, cursor: Cursor) -> Floats:
        if isinstance(self.engine, ThreeWayEngine):
            return self.engine.strategy(cursor.node)
        deal, combos = self.engine.layout.find(cursor.board)
        return self.engine.strategy(deal, cursor.node)[:, combos]

    def evs(self, cursor: Cursor, player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        layout, met = self.engine.layout, cursor.met[player]
        deal, combos = layout.find(cursor.board) if isinstance(layout, Layout) else (0, slice(None))
        baselines, values = self._values(deal, player, EVALUATE if as_solved else RESPOND)
        numbers = [node.number for node in nodes]
        pots = baselines[numbers, None] + divide(values[numbers][:, combos], met)
        return np.where(
            met > 0, pots * pot_worth(self.spot, player) + sunk(cursor.node, player, self.spot), 0.0
        )
