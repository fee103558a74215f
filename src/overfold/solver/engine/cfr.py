"""A spot laid out in memory, and the passes that are run over it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np

from overfold.cards.deck import COMBOS, Board, opposing
from overfold.game.tree import TreeNode
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.vectors import LANES, aligned_zeros
from overfold.solver.engine import boards
from overfold.solver.engine.betting import lay_out
from overfold.solver.engine.crew import Crew
from overfold.solver.engine.decisions import EVALUATE, IMPROVE, RESPOND
from overfold.solver.engine.layout import HeadsUpLayout
from overfold.solver.engine.sketch import Sketch
from overfold.solver.engine.terminals import CARD_SUMS, TILE, Columns
from overfold.solver.engine.traversal import LOCK, VISIT, Scratch, Tables, traverse
from overfold.solver.protocol import Engine, HeldStrategy, NodeValues, probabilities

# The exponents that discount gains, losses and the average, tuned on rivers, turns and flops, shallow and deep.
ALPHA, BETA, GAMMA = 1.3, 0.2, 4.0
FORESIGHT = 0.6
"""A decision reports a value this far from its present strategy's to its next one's, so earlier decisions lag less."""
ROUND_WORTH = 0.6
"""The iterations that a round of the sketch counts for, when regrets are discounted."""
_UNIT = 1024.0  # A pot in the regrets, and certainty in the average: the middle of half precision's range.
_Worker = tuple[tuple[Scratch, Scratch, Scratch], Columns]


class HeadsUpEngine(Engine):
    layout: HeadsUpLayout

    def __init__(self, layout: HeadsUpLayout, *, compact: bool, threads: int) -> None:
        self.layout, self.compact, self.iterations, self.rounds = layout, compact, 0, 0
        top, (middle, bottom) = _scratch(*layout.scratch_sizes[0]), layout.scratch_sizes[1:]
        self._crew = Crew(
            [
                ((top, _scratch(*middle), _scratch(*bottom)), _columns(layout.row_size))
                for _ in range(layout.useful(threads))
            ]
        )
        sorter = boards.Sorter(layout.deals, layout.weights, layout.row_size)
        self._crew.share_out(lambda run, _: sorter.sort(*run), pairwise(layout.shares))
        weights = np.zeros((2, len(COMBOS) + 1), np.float32)  # Padding has none.
        weights[:, :-1] = layout.weights
        self.tables = Tables(
            lay_out(layout.visits, layout.row_size),
            layout.deals,
            sorter.hands,
            np.take_along_axis(weights, sorter.hands.combo[0], axis=1),
            layout.shares,
            locks=np.zeros(0, LOCK),
            locked=np.zeros(0, np.float32),
            # Untouched pages cost no memory, so an engine that is only read does not pay for its regrets.
            regrets=aligned_zeros(layout.cells, np.uint16 if compact else np.float32),
            average=aligned_zeros(layout.cells, np.uint16 if compact else np.float32),
        )
        self._sketch: Sketch | None = None
        self.hold(layout.held)
        self._scales = _UNIT / layout.weights.sum(axis=1)[::-1]

    def sketch(self, rounds: int) -> None:
        for _ in range(rounds):
            self._run(*self._next_round())

    def improve(self, iterations: int) -> None:
        self._run(self.tables, self._next_visits(iterations))

    def in_turn(self, rounds: int, iterations: int) -> Iterator[int]:
        """Sketch and then improve, with a pause for each player once their regrets are updated."""
        for done in range(rounds + iterations):
            tables, visits = self._next_round() if done < rounds else (self.tables, self._next_visits(1))
            for player in range(2):
                self._run(tables, visits[player : player + 1])
                yield player

    def _next_round(self) -> tuple[Tables, Integers]:
        self._sketch, done = self._sketch or Sketch(self.layout, self.tables), self.rounds
        self.rounds += 1
        return self._sketch.tables_for(done), self._visits(np.array([done]))

    def _next_visits(self, iterations: int) -> Integers:
        if sketch := self._sketch:
            self._crew.share_out(lambda run, _: sketch.hand_over(*run), pairwise([0, *self.tables.shares]))
            self._sketch = None
        head_start = self.rounds * ROUND_WORTH
        done = head_start + np.arange(self.iterations, self.iterations + iterations)
        # The average starts with the true iterations, but weighs them as if those of the head start had gone before.
        before, after = (each**GAMMA - head_start**GAMMA for each in (done, done + 1))
        visits = self._visits(done)
        visits["keep_average"] = (before / after).repeat(2)
        visits["add_average"] = _UNIT * (1 - visits["keep_average"])
        self.iterations += iterations
        return visits

    def _visits(self, done: Floats) -> Integers:
        """Both players', for the iterations that follow each number ``done``. They leave the average alone."""
        visits = np.zeros(2 * len(done), VISIT)
        visits["player"][1::2], visits["mode"] = 1, IMPROVE
        visits["scale"] = self._scales[visits["player"]]
        for kept, power in (("keep_gains", ALPHA), ("keep_losses", BETA)):
            visits[kept] = (done**power / (done**power + 1)).repeat(2)
        visits["foresight"] = FORESIGHT
        return visits

    def hold(self, strategies: Sequence[HeldStrategy]) -> None:
        records = []
        held: list[Floats] = []
        for lock in strategies:
            deal, _ = self.layout.find(lock.board)
            street = self.tables.deals["street"][deal]
            node = self.layout.tree[street][lock.node.number]
            order = self._combos(deal, node.player)
            table = np.pad(lock.strategy, ((0, 0), (0, 1)), constant_values=-1)[:, order]
            if len(self.tables.regrets):  # A finished engine has none.
                self._rows(self.tables.deals[deal], node, self.tables.regrets)[:] = table.clip(0)
            records.append((deal, node.player, self.layout.slots[street][0][node], sum(map(len, held))))
            held.append(table.ravel())
        if records:
            locks, locked = np.array(records, LOCK), np.concatenate(held, dtype=np.float32)
            self.tables = self.tables._replace(locks=locks, locked=locked)

    def regrets_at(self, board: Board, node: TreeNode) -> tuple[Floats, Integers]:
        """A view of a decision's present regrets, by action and place, and each place's combo. Padding is left out."""
        deal, relabelled = self.layout.find(board)
        combos, tables = self._combos(deal, node.player), self._sketch.tables if self._sketch else self.tables
        live = np.count_nonzero(combos < len(COMBOS))
        regrets = self._rows(tables.deals[deal], node, tables.regrets)
        return regrets[:, :live], np.argsort(relabelled)[combos[:live]]

    def finish(self) -> None:
        self.tables = self.tables._replace(regrets=self.tables.average[:0])

    def exploitability(self) -> float:
        """The mean of the two players' gains."""
        spot, both = self.layout.spot, 1.0
        if spot.rake.takes_any or self.layout.few_rivers or spot.setup.tournament:
            # Their values are not one pot.
            both = self.value(0, best=False) + self.value(1, best=False)
        return max(0.0, (self.value(0, best=True) + self.value(1, best=True) - both) / 2)

    def value(self, player: int, *, best: bool) -> float:
        rows = self._visit(0, player, best=best)
        visit, width = self.layout.visits[player][0], self.tables.deals["width"][0, player]
        total = rows[visit.value_rows[0], :width].astype(float) @ self.tables.weights[player, :width]
        return visit.baselines[0] + float(total / self._scales[player] / self._pairs)

    def node_values(self, deal: int, player: int, *, best: bool) -> NodeValues:
        rows = self._visit(deal, player, best=best)
        visit = self.layout.visits[player][self.tables.deals["street"][deal]]
        combos = self._combos(deal, player)
        combos = combos[combos < len(COMBOS)]
        # The layout scaled each range so that its largest weight is 1.
        unit = float(self.layout.spot.setup.weights[1 - player].max() / self._scales[player])
        return NodeValues(np.array(visit.baselines), rows[visit.value_rows, : len(combos)], combos, unit)

    def strategy(self, deal: int, node: TreeNode) -> Floats:
        rows = self._rows(self.tables.deals[deal], node, self.tables.average)
        return probabilities(self._by_combo(rows, deal, node.player))

    def averages(self) -> Iterator[tuple[Floats, Integers, list[slice]]]:
        """One for each deal and player."""
        decisions = defaultdict(list)
        for street, (slots, _) in enumerate(self.layout.slots):
            for node, slot in slots.items():
                decisions[street, node.player].append(slice(slot, slot + len(node.actions)))
        for deal, street in enumerate(self.tables.deals["street"]):
            for player in range(2):
                combos = self._combos(deal, player)
                order = np.argsort(combos, kind="stable")[: np.count_nonzero(combos < len(COMBOS))]
                yield (
                    self._table(self.tables.deals[deal], player, self.tables.average),
                    order,
                    decisions[street, player],
                )

    @cached_property
    def _pairs(self) -> float:
        return float(self.layout.weights[0] @ opposing(self.layout.weights[1]))

    def _combos(self, deal: int, player: int) -> Integers:
        """By place. Padding has the number after the last combo's."""
        return self.tables.hands.combo[deal, player, : self.tables.deals["width"][deal, player]]

    def _table(self, deal: Any, player: int, cells: Floats) -> Floats:
        """A view of the player's regrets or average on a ``DEAL``: a row for each action, a column for each place."""
        shape = self.layout.slots[deal["street"]][1][player], deal["width"][player]
        cells = cells[deal["table"][player] :][: shape[0] * shape[1]].reshape(shape)
        return cells.view(np.float16) if cells.dtype == np.uint16 else cells

    def _rows(self, deal: Any, node: TreeNode, cells: Floats) -> Floats:
        slot = self.layout.slots[deal["street"]][0][node]
        return self._table(deal, node.player, cells)[slot : slot + len(node.actions)]

    def _by_combo(self, rows: Floats, deal: int, player: int) -> Floats:
        combos, spread = self._combos(deal, player), np.zeros((len(rows), len(COMBOS) + 1))
        spread[:, combos] = rows[:, : len(combos)]
        return spread[:, :-1]

    def _visit(self, deal: int, player: int, *, best: bool) -> Floats:
        """Value a deal, and return the scratch rows of its street."""
        visits, mode = np.zeros(1, VISIT), RESPOND if best else EVALUATE
        visits[["player", "mode", "focus", "scale"]] = player, mode, deal, self._scales[player]
        self._run(self.tables, visits)
        scratch, _ = self._crew.workers[0]
        return scratch[self.tables.deals["street"][deal]].rows.reshape(-1, self.layout.row_size)

    def _run(self, tables: Tables, visits: Integers) -> None:
        last, (first_worker, *others) = len(tables.shares), self._crew.workers
        if not others or visits["focus"][0]:
            traverse(tables, *first_worker, visits, 0, last + 1)
            return

        def play(visit: Integers, step: int, worker: _Worker) -> None:
            traverse(tables, *worker, visit, step, step + 1)

        for visit in visits.reshape(-1, 1):
            play(visit, 0, first_worker)
            self._crew.share_out(partial(play, visit), range(1, last))
            play(visit, last, first_worker)


def _scratch(rows: int, columns: int, copies: int) -> Scratch:
    values = aligned_zeros(copies * columns).reshape(copies, columns)
    return Scratch(aligned_zeros(rows), aligned_zeros(columns), values)


def _columns(row_size: int) -> Columns:
    return Columns(*map(aligned_zeros, (row_size * LANES, row_size * LANES, CARD_SUMS, 2 * TILE)))
