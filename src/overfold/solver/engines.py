"""Which engine a spot takes, and how a cursor reads it."""

import threading
from collections.abc import Callable, Sequence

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
from overfold.system.caching import MB, ByteCache

# By the number of players.
_LAYOUTS: dict[int, Callable[..., Layout]] = {2: HeadsUpLayout, 3: ThreeWayLayout}
_ENGINES: dict[int, Callable[..., Engine]] = {2: HeadsUpEngine, 3: ThreeWayEngine}
_ENTRY_BYTES = 40_000  # Beside the values of each street: their combos and the objects around them.
_VIEW_BYTES = 10 * MB  # As measured: the cursors, equities, reports and page of one node.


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


def whole_memory(layout: Layout, *, compact: bool, threads: int) -> int:
    """The most bytes that it takes to solve a spot, and then to look at any of its nodes or to save it."""
    values = _kept_values(layout) + layout.values_memory()  # With the latest.
    return layout.memory(compact=compact, threads=threads) + layout.object_memory() + values + _VIEW_BYTES


def _kept_values(layout: Layout) -> int:
    """Room for every player's values along one line, both as solved and with sound play."""
    return 2 * layout.players * (layout.values_memory() + _ENTRY_BYTES)


class EnginePlay:
    """A finished engine that several threads may read, and that remembers the last boards it valued."""

    def __init__(self, engine: Engine, exploitability: float, *, converged: bool, locked: bool) -> None:
        self.engine, self.spot, self.start = engine, engine.layout.spot, engine.layout.tree[0][0]
        self.exploitability, self.converged, self.locked = exploitability, converged, locked
        self._turn = threading.Lock()
        self._node_values = ByteCache(engine.node_values, _kept_values(engine.layout))

    def strategy(self, cursor: Cursor) -> Floats:
        deal, combos = self.engine.layout.find(cursor.board)
        return self.engine.strategy(deal, cursor.node)[:, combos]

    def evs(self, cursor: Cursor, player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        deal, combos = self.engine.layout.find(cursor.board)
        with self._turn:
            valued = self._node_values(deal, player, best=not as_solved)
        numbers, met = [node.number for node in nodes], cursor.met[player]
        pots = valued.baselines[numbers, None] + divide(valued.by_combo(numbers)[:, combos], met)
        evs = pots * pot_worth(self.spot, player) + sunk(cursor.node, player, self.spot)
        return np.where(met > 0, evs, 0.0)
