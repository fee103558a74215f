"""The tables of a three-way solve. They answer to the same calls as the heads-up ``Layout`` and ``Engine``."""

import threading
from collections.abc import Sequence

import numpy as np

from overfold.cards.deck import COMBOS
from overfold.equity.three_way import line_up, met_by_each
from overfold.game.payoffs import pot_after_rake
from overfold.game.spot import Spot
from overfold.game.tree import TreeNode, build_tree
from overfold.kernels.arrays import Floats
from overfold.solver.engine.layout import HeldStrategy
from overfold.solver.engine.traversal import IMPROVE
from overfold.solver.three_way.traversal import NOBODY, Discounts, RiverTree, Rows, visit

ALPHA, BETA, GAMMA = 1.5, 0.0, 3.0
_TABLES = 9  # Those of ``Rows``, and three while a strategy is valued.


class ThreeWayLayout:
    def __init__(self, spot: Spot, held: Sequence[HeldStrategy] = ()) -> None:
        setup = spot.setup
        self.spot, self.held, self.tree = spot, held, build_tree(spot)
        self.lineup = line_up(setup.board, setup.weights.sum(axis=0) > 0)
        self.shape = len(self.tree[0]), len(self.lineup.combos)
        self.cells = self.shape[0] * self.shape[1]
        self.decisions = [children_of(node) for node in self.tree[0] if node.children]

    def memory(self, *, compact: bool, threads: int) -> int:
        return 8 * _TABLES * self.cells

    def useful(self, threads: int) -> int:
        return 1


class ThreeWayEngine:
    compact = False

    def __init__(self, layout: ThreeWayLayout) -> None:
        setup, shape = layout.spot.setup, layout.shape
        self.layout, self.iterations, self._turn = layout, 0, threading.Lock()
        self._betting, self.average = _lay_out(layout.tree[0], layout.spot), np.zeros(shape)
        self._weights = setup.weights.take(layout.lineup.combos, axis=1)
        self._deals = float(setup.weights[0] @ met_by_each(setup.board, setup.weights)[0])
        reach = np.vstack([np.zeros(shape), self._weights])
        self._rows = Rows(
            self._mean(), -np.ones(shape), reach, np.zeros(shape), np.zeros(shape), self.average
        )
        self.hold(layout.held)

    def improve(self, iterations: int) -> None:
        for done in range(self.iterations, self.iterations + iterations):
            gains, losses = (done**power / (done**power + 1) for power in (ALPHA, BETA))
            kept = Discounts(gains, losses, (done / (done + 1)) ** GAMMA)
            for player in range(3):
                visit(self._betting, self.layout.lineup, self._rows, player, IMPROVE, kept)
        self.iterations += iterations

    def hold(self, strategies: Sequence[HeldStrategy]) -> None:
        for lock in strategies:
            rows, held = children_of(lock.node), lock.strategy[:, self.layout.lineup.combos]
            self._rows.held[rows] = held
            self._rows.strategy[rows] = np.where(held < 0, self._rows.strategy[rows], held)

    def finish(self) -> None:
        self._rows = self._rows._replace(regrets=np.zeros((0, 0)))

    def value(self, player: int, mode: int) -> float:
        """The player's share of the starting pot."""
        return float(self._values(player, mode)[0] @ self._weights[player]) / self._deals

    def node_values(self, player: int, mode: int) -> Floats:
        """By node and combo, in starting pots."""
        return self._by_combo(self._values(player, mode))

    def strategy(self, node: TreeNode) -> Floats:
        """The average, by action and combo."""
        return _shares(self._by_combo(self.average[children_of(node)]))

    def _values(self, player: int, mode: int) -> Floats:
        rows = self._rows._replace(strategy=self._mean(), values=np.zeros(self.layout.shape))
        with self._turn:
            visit(self._betting, self.layout.lineup, rows, player, mode, Discounts())
        return rows.values

    def _mean(self) -> Floats:
        return np.vstack([self.average[:1], *(_shares(self.average[rows]) for rows in self.layout.decisions)])

    def _by_combo(self, rows: Floats) -> Floats:
        spread = np.zeros((len(rows), len(COMBOS)))
        spread[:, self.layout.lineup.combos] = rows
        return spread


def children_of(node: TreeNode) -> slice:
    return slice(node.children[0].number, node.children[-1].number + 1) if node.children else slice(0, 0)


def _shares(weights: Floats) -> Floats:
    weights = np.maximum(weights, 1e-20)
    return np.asarray(weights / weights.sum(axis=0))


def _lay_out(nodes: list[TreeNode], spot: Spot) -> RiverTree:
    reach_rows, added = np.tile(len(nodes) + np.arange(3), (len(nodes), 1)), np.zeros(len(nodes))
    for node in nodes:
        for child in node.children:
            reach_rows[child.number] = reach_rows[node.number]
            reach_rows[child.number, node.player] = child.number
            added[child.number] = (sum(child.wagers) - sum(node.wagers)) / spot.pot
    return RiverTree(
        np.array([node.player if node.children else NOBODY for node in nodes]),
        np.array([(rows.start, rows.stop) for rows in map(children_of, nodes)]),
        reach_rows,
        np.array([[player not in node.out for player in range(3)] for node in nodes]),
        added,
        np.array([pot_after_rake(node, spot) / spot.pot for node in nodes]),
    )
