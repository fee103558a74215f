"""The layout and the tables of a three-way solve."""

from collections.abc import Iterator, Sequence

import numpy as np

from overfold.cards.deck import COMBOS, Board
from overfold.equity.three_way import line_up, met_by_each
from overfold.game.payoffs import pot_after_rake
from overfold.game.spot import Spot
from overfold.game.tree import TreeNode, build_tree
from overfold.kernels.arrays import Floats, Integers
from overfold.solver.engine.decisions import EVALUATE, IMPROVE, RESPOND
from overfold.solver.protocol import Engine, HeldStrategy, Layout, NodeValues, gains_in, probabilities
from overfold.solver.three_way.traversal import NOBODY, Discounts, RiverTree, Rows, visit

ALPHA, BETA, GAMMA = 1.5, 0.0, 3.0
_TABLES = 9  # Those of ``Rows``, and three while a strategy is valued.
_NODE_BYTES = 1600  # As measured: a node of the tree, and its rows of ``RiverTree``.


class ThreeWayLayout(Layout):
    players = 3

    def __init__(self, spot: Spot, held: Sequence[HeldStrategy], **_: object) -> None:
        """A river deals no cards, so the options for dealing mean nothing here."""
        self.spot, self.held, self.tree, self.relabellings = spot, held, build_tree(spot), [0]
        self.lineup = line_up(spot.setup.board, spot.setup.weights.sum(axis=0) > 0)
        self.shape = len(self.tree[0]), len(self.lineup.combos)
        self.cells = self.shape[0] * self.shape[1]
        self.decisions = [_children(node) for node in self.tree[0] if node.children]

    def memory(self, *, compact: bool, threads: int) -> int:
        return 8 * _TABLES * self.cells

    def values_memory(self) -> int:
        return 8 * self.shape[0] * (1 + int(np.count_nonzero(self.spot.setup.weights, axis=1).max()))

    def object_memory(self) -> int:
        return _NODE_BYTES * self.shape[0]

    def useful(self, threads: int) -> int:
        return 1

    def find(self, board: Board) -> tuple[int, slice]:
        return 0, slice(None)


class ThreeWayEngine(Engine):
    layout: ThreeWayLayout

    def __init__(self, layout: ThreeWayLayout, **_: object) -> None:
        """It always runs on one thread, with full tables."""
        setup, shape = layout.spot.setup, layout.shape
        self.layout, self.compact, self.iterations = layout, False, 0
        self._betting, self.average = _lay_out(layout.tree[0], layout.spot), np.zeros(shape)
        self._weights = setup.weights.take(layout.lineup.combos, axis=1)
        self._deals = float(setup.weights[0] @ met_by_each(setup.board, setup.weights)[0])
        reach = np.vstack([np.zeros(shape), self._weights])
        held, values, regrets = -np.ones(shape), np.zeros(shape), np.zeros(shape)
        self._rows = Rows(self._mean(), held, reach, values, regrets, self.average)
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
            rows, held = _children(lock.node), lock.strategy[:, self.layout.lineup.combos]
            self._rows.held[rows] = held
            self._rows.strategy[rows] = np.where(held < 0, self._rows.strategy[rows], held)

    def finish(self) -> None:
        self._rows = self._rows._replace(regrets=np.zeros((0, 0)))

    def exploitability(self) -> float:
        """The largest of the three players' gains."""
        return max(gains_in(self))

    def value(self, player: int, *, best: bool) -> float:
        return float(self._values(player, best=best)[0] @ self._weights[player]) / self._deals

    def node_values(self, deal: int, player: int, *, best: bool) -> NodeValues:
        wagers = np.array([node.wagers[player] for node in self.layout.tree[0]])
        own = np.flatnonzero(self._weights[player])
        values = self._values(player, best=best).take(own, axis=1)
        return NodeValues(-wagers / self.layout.spot.pot, values, self.layout.lineup.combos[own])

    def strategy(self, deal: int, node: TreeNode) -> Floats:
        return probabilities(self._by_combo(self.average[_children(node)]))

    def averages(self) -> Iterator[tuple[Floats, Integers, list[slice]]]:
        """The players share one table. No action leads to the first node, so its row is left out."""
        decisions = [slice(rows.start - 1, rows.stop - 1) for rows in self.layout.decisions]
        yield self.average[1:], np.argsort(self.layout.lineup.combos), decisions

    def _values(self, player: int, *, best: bool) -> Floats:
        rows = self._rows._replace(strategy=self._mean(), values=np.zeros(self.layout.shape))
        visit(self._betting, self.layout.lineup, rows, player, RESPOND if best else EVALUATE, Discounts())
        return rows.values

    def _mean(self) -> Floats:
        decisions = (probabilities(self.average[rows]) for rows in self.layout.decisions)
        return np.vstack([self.average[:1], *decisions])

    def _by_combo(self, rows: Floats) -> Floats:
        spread = np.zeros((len(rows), len(COMBOS)))
        spread[:, self.layout.lineup.combos] = rows
        return spread


def _children(node: TreeNode) -> slice:
    return slice(node.children[0].number, node.children[-1].number + 1) if node.children else slice(0, 0)


def _lay_out(nodes: list[TreeNode], spot: Spot) -> RiverTree:
    reach_rows, added = np.tile(len(nodes) + np.arange(3), (len(nodes), 1)), np.zeros(len(nodes))
    for node in nodes:
        for child in node.children:
            reach_rows[child.number] = reach_rows[node.number]
            reach_rows[child.number, node.player] = child.number
            added[child.number] = (sum(child.wagers) - sum(node.wagers)) / spot.pot
    return RiverTree(
        np.array([node.player if node.children else NOBODY for node in nodes]),
        np.array([(rows.start, rows.stop) for rows in map(_children, nodes)]),
        reach_rows,
        np.array([[player not in node.out for player in range(3)] for node in nodes]),
        added,
        np.array([pot_after_rake(node, spot) / spot.pot for node in nodes]),
    )
