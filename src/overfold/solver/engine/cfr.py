"""A spot laid out in memory, and the passes that are run over it."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cached_property

import numpy as np

from overfold.cards.deck import COMBOS, opposing
from overfold.game.tree import TreeNode
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.vectors import LANES, aligned_zeros
from overfold.solver.engine import boards
from overfold.solver.engine.betting import lay_out
from overfold.solver.engine.layout import HeldStrategy, Layout
from overfold.solver.engine.terminals import CARD_SUMS, TILE, Columns
from overfold.solver.engine.traversal import IMPROVE, LOCK, VISIT, Scratch, Tables, traverse

# Discounted CFR (Brown and Sandholm, 2019), with exponents tuned on rivers, turns and flops, shallow and deep.
ALPHA, BETA, GAMMA = 1.3, 0.2, 4.0
FORESIGHT = 0.6
"""A decision reports a value this far from its present strategy's to its next one's, so earlier decisions lag less."""
_UNIT = 1024.0  # A pot in the regrets, and certainty in the average: the middle of half precision's range.


class Engine:
    """The tables of one solve. Only one caller may use it at a time."""

    def __init__(self, layout: Layout, *, compact: bool = False, threads: int = 1) -> None:
        self.layout, self.compact, self.iterations = layout, compact, 0
        hands = boards.sort_hands(layout.deals, layout.weights, layout.row_size)
        weights = np.take_along_axis(np.pad(layout.weights, ((0, 0), (0, 1))), hands.combo[0], axis=1)
        self.tables = Tables(
            lay_out(layout.visits, layout.row_size),
            layout.deals,
            hands,
            weights.astype(np.float32),
            layout.shares,
            locks=np.zeros(0, LOCK),
            locked=np.zeros(0, np.float32),
            # Untouched pages cost no memory, so an engine that is only read does not pay for its regrets.
            regrets=aligned_zeros(layout.cells, np.uint16 if compact else np.float32),
            average=aligned_zeros(layout.cells, np.uint16 if compact else np.float32),
        )
        self.hold(layout.held)
        top = _scratch(*layout.scratch_sizes[0])
        self._workers = [
            (
                (top, _scratch(*layout.scratch_sizes[1]), _scratch(*layout.scratch_sizes[2])),
                _columns(layout.row_size),
            )
            for _ in range(layout.useful(threads))
        ]
        self._scales = _UNIT / layout.weights.sum(axis=1)[::-1]
        self._pool = ThreadPoolExecutor(len(self._workers) - 1) if len(self._workers) > 1 else None

    def improve(self, iterations: int) -> None:
        """Run more iterations, in each of which both players update their regrets in turn."""
        done = np.arange(self.iterations, self.iterations + iterations, dtype=float).repeat(2)
        visits = np.zeros(len(done), VISIT)
        visits["player"][1::2], visits["mode"], visits["locked"] = 1, IMPROVE, True
        visits["scale"] = self._scales[visits["player"]]
        visits["keep_gains"], visits["keep_losses"] = (
            done**power / (done**power + 1) for power in (ALPHA, BETA)
        )
        visits["foresight"] = FORESIGHT
        visits["keep_average"] = (done / (done + 1)) ** GAMMA
        visits["add_average"] = _UNIT * (1 - visits["keep_average"])
        self._run(visits)
        self.iterations += iterations

    def hold(self, strategies: Sequence[HeldStrategy]) -> None:
        """Make these hands play as they are told, whether the engine improves, values or responds."""
        records = []
        held: list[Floats] = []
        for lock in strategies:
            deal, _ = self.layout.find(lock.board)
            street = self.tables.deals["street"][deal]
            node = self.layout.tree[street][lock.node.number]
            order = self.tables.hands.combo[
                deal, node.player, : self.tables.deals["width"][deal, node.player]
            ]
            table = np.pad(lock.strategy, ((0, 0), (0, 1)), constant_values=-1)[:, order]
            if len(self.tables.regrets):  # A finished engine has none.
                self._rows(deal, node, self.tables.regrets)[:] = table.clip(0)
            records.append((deal, node.player, self.layout.slots[street][0][node], sum(map(len, held))))
            held.append(table.ravel())
        if records:
            self.tables = self.tables._replace(
                locks=np.array(records, LOCK), locked=np.concatenate(held, dtype=np.float32)
            )

    def finish(self) -> None:
        """Give back the regrets' memory. The strategy can still be read and valued."""
        self.tables = self.tables._replace(regrets=self.tables.average[:0])

    def value(self, player: int, mode: int, *, locked: bool = True) -> float:
        """The player's share of the starting pot, by the average strategy or by a best response to the other's."""
        self._visit(player, mode, 0, locked=locked)
        visit, width = self.layout.visits[player][0], self.tables.deals["width"][0, player]
        values = (
            self._workers[0][0][0].rows[visit.value_rows[0] * self.layout.row_size :][:width].astype(float)
        )
        return visit.baselines[0] + float(
            values @ self.tables.weights[player, :width] / self._scales[player] / self._pairs
        )

    def node_values(self, deal: int, player: int, mode: int) -> tuple[Floats, Floats]:
        """For each node of a deal's street: its baseline, and each combo's pots beyond that, summed over the reach."""
        self._visit(player, mode, deal, locked=True)
        street = self.tables.deals["street"][deal]
        visit, scratch = self.layout.visits[player][street], self._workers[0][0][street].rows
        values = scratch.reshape(-1, self.layout.row_size)[visit.value_rows]
        return np.array(visit.baselines), self._by_combo(values, deal, player) / float(self._scales[player])

    def table(self, deal: int, player: int, cells: Floats | None = None) -> Floats:
        """A view of the player's average on a deal: a row for each action, a column for each place."""
        record, cells = self.tables.deals[deal], self.tables.average if cells is None else cells
        shape = self.layout.slots[record["street"]][1][player], record["width"][player]
        cells = cells[record["table"][player] :][: shape[0] * shape[1]].reshape(shape)
        return cells.view(np.float16) if cells.dtype == np.uint16 else cells

    def strategy(self, deal: int, node: TreeNode) -> Floats:
        """The average strategy: a row for each action, a column for each combo."""
        rows = self._rows(deal, node, self.tables.average)
        weights = np.maximum(self._by_combo(rows, deal, node.player), 1e-20)
        return np.asarray(weights / weights.sum(axis=0))

    @cached_property
    def _pairs(self) -> float:
        return float(self.layout.weights[0] @ opposing(self.layout.weights[1]))

    def _rows(self, deal: int, node: TreeNode, cells: Floats) -> Floats:
        slot = self.layout.slots[self.tables.deals["street"][deal]][0][node]
        return self.table(deal, node.player, cells)[slot : slot + len(node.actions)]

    def _by_combo(self, rows: Floats, deal: int, player: int) -> Floats:
        width = self.tables.deals["width"][deal, player]
        spread = np.zeros((len(rows), len(COMBOS) + 1))  # The last column takes the padding.
        spread[:, self.tables.hands.combo[deal, player, :width]] = rows[:, :width]
        return spread[:, :-1]

    def _visit(self, player: int, mode: int, focus: int, *, locked: bool) -> None:
        visits = np.zeros(1, VISIT)
        visits[["player", "mode", "focus", "locked", "scale"]] = (
            player,
            mode,
            focus,
            locked,
            self._scales[player],
        )
        self._run(visits)

    def _run(self, visits: Integers) -> None:
        last = len(self.tables.shares)
        if self._pool is None or visits["focus"][0]:
            traverse(self.tables, *self._workers[0], visits, 0, last + 1)
            return
        for index in range(len(visits)):
            visit, steps = visits[index : index + 1], iter(range(1, last))
            traverse(self.tables, *self._workers[0], visit, 0, 1)
            others = [
                self._pool.submit(self._work, worker, visit, steps) for worker in range(1, len(self._workers))
            ]
            try:
                self._work(0, visit, steps)
            finally:
                wait(others)
            for other in others:
                other.result()
            traverse(self.tables, *self._workers[0], visit, last, last + 1)

    def _work(self, worker: int, visit: Integers, steps: Iterator[int]) -> None:
        for step in steps:
            traverse(self.tables, *self._workers[worker], visit, step, step + 1)


def _scratch(rows: int, columns: int, copies: int) -> Scratch:
    return Scratch(
        aligned_zeros(rows), aligned_zeros(columns), aligned_zeros(copies * columns).reshape(copies, columns)
    )


def _columns(row_size: int) -> Columns:
    return Columns(*map(aligned_zeros, (row_size * LANES, row_size * LANES, CARD_SUMS, 2 * TILE)))
