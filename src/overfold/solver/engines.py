"""Which engine a spot takes, and how a cursor reads it."""

import threading
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from overfold.game.payoffs import pot_worth, sunk
from overfold.game.spot import Spot
from overfold.game.tree import TreeNode
from overfold.kernels.arrays import Floats, divide
from overfold.solver.engine.cfr import HeadsUpEngine
from overfold.solver.engine.layout import HeadsUpLayout
from overfold.solver.protocol import Engine, HeldStrategy, Layout
from overfold.solver.three_way.engine import ThreeWayEngine, ThreeWayLayout
from overfold.strategy.cursor import Cursor

# By the number of players.
_LAYOUTS: dict[int, Callable[..., Layout]] = {2: HeadsUpLayout, 3: ThreeWayLayout}
_ENGINES: dict[int, Callable[..., Engine]] = {2: HeadsUpEngine, 3: ThreeWayEngine}


def layout_of(
    spot: Spot,
    *,
    relabellings: Sequence[int] = range(24),
    held: Sequence[HeldStrategy] = (),
    few_rivers: bool = False,
) -> Layout:
    return _LAYOUTS[len(spot.setup.positions)](spot, held, relabellings=relabellings, few_rivers=few_rivers)


def engine_for(layout: Layout, *, compact: bool = False, threads: int = 1) -> Engine:
    return _ENGINES[layout.players](layout, compact=compact, threads=threads)


class EnginePlay:
    """A finished engine that several threads may read, and that remembers the last boards it valued."""

    def __init__(self, engine: Engine, exploitability: float, *, converged: bool, locked: bool) -> None:
        self.engine, self.spot, self.start = engine, engine.layout.spot, engine.layout.tree[0][0]
        self.exploitability, self.converged, self.locked = exploitability, converged, locked
        turn = threading.Lock()

        @lru_cache(maxsize=16)
        def node_values(deal: int, player: int, *, best: bool) -> tuple[Floats, Floats]:
            with turn:
                return engine.node_values(deal, player, best=best)

        self._node_values = node_values

    def strategy(self, cursor: Cursor) -> Floats:
        deal, combos = self.engine.layout.find(cursor.board)
        return self.engine.strategy(deal, cursor.node)[:, combos]

    def evs(self, cursor: Cursor, player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        deal, combos = self.engine.layout.find(cursor.board)
        baselines, values = self._node_values(deal, player, best=not as_solved)
        numbers, met = [node.number for node in nodes], cursor.met[player]
        pots = baselines[numbers, None] + divide(values[numbers][:, combos], met)
        evs = pots * pot_worth(self.spot, player) + sunk(cursor.node, player, self.spot)
        return np.where(met > 0, evs, 0.0)
