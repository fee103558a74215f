"""The betting tree as tables for the kernels, once for each player's visit.

A visit works in *rows* of scratch space, with a number for each hand: rows of the opponent's reach on the way down,
and rows of the visitor's values on the way back. A line that nobody folds ends its street in a *closing*: a showdown,
or the deal of the next card.

Folds cost no work of their own. A node's row is kept less its *baseline*: what the visitor would win if the opponent
folded there, times the reach that each hand meets. That changes no regret, and leaves the opponent's folds worth
nothing. The visitor's own fold meets the same reach as the call beside it, so the call's closing values both.
"""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from overfold.game.payoffs import Payoff
from overfold.game.tree import StreetTree, TreeNode
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.vectors import LANES

THEIRS = np.dtype(
    [
        ("actions", "i4"),
        ("slot", "i4"),  # Its first action's row in its player's table for a board.
        ("row", "i4"),
        ("child_row", "i4"),  # The first child's row; the others follow.
        ("folds", "i4"),  # Whether the first action is a fold, whose reach nothing reads.
    ]
)
MINE = np.dtype(
    [
        *THEIRS.descr[:4],
        ("parent_row", "i4"),  # Of the opponent's decision before it, which is worth the sum of its children.
        ("sum_row", "i4"),  # What that sum has come to so far.
        ("rebase", "f4"),  # This multiple of the fold's row takes it from its own baseline to its parent's.
    ]
)
STREET = np.dtype([(name, "i8", 2) for name in ("theirs", "mine", "starts", "closings")])
"""From and to among the opponent's decisions and the visitor's, and among the lanes for first nodes and closings."""

_ZEROS, _SINK = range(2)  # Spare lanes read a row of zeros and write to a row that nothing reads.


class Lanes(NamedTuple):
    """First nodes and closings are handled sixteen at a time, with a lane each. Payoffs are less the baseline."""

    source: Integers
    """The row to read: a first node's values, or a closing's reach."""
    target: Integers
    """The row to write: a first node's reach, or a closing's values."""
    fold_target: Integers
    """The row of the visitor's fold beside a closing."""
    folding: Floats
    """What that fold pays, in starting pots. It is 0 where there is none."""
    losing: Floats
    """What a closing pays against a better hand. For a deal, it is the next street's baseline."""
    half_swing: Floats
    """What a tie adds to that, and a win adds again."""


class Betting(NamedTuple):
    streets: Integers
    """By visitor and street."""
    theirs: Integers
    mine: Integers
    lanes: Lanes
    row_size: int


class Rows(NamedTuple):
    """Where a visit to one street leaves each node's values."""

    of_node: list[int]
    baselines: list[float]
    """In starting pots. A fold's row holds zeros and its baseline is its payoff."""
    used: int


def action_slots(street: StreetTree) -> tuple[dict[TreeNode, int], list[int]]:
    """Each decision's first row in its player's table for a board, and each player's number of rows."""
    slots, used = {}, [0, 0]
    for node in street:
        if node.kind == "decision":
            slots[node] = used[node.player]
            used[node.player] += len(node.actions)
    return slots, used


def lay_out(
    tree: list[StreetTree], payoff_at: Callable[[TreeNode], Payoff], row_size: int
) -> tuple[Betting, list[list[Rows]]]:
    """The tables, and the rows by visitor and street."""
    theirs: list[tuple[float, ...]] = []
    mine: list[tuple[float, ...]] = []
    lanes: list[tuple[float, ...]] = []
    streets, rows = [], []

    def add(table: list[tuple[float, ...]], more: list[tuple[float, ...]]) -> tuple[int, int]:
        first = len(table)
        table.extend(more)
        if table is lanes:
            table.extend([(_ZEROS, _SINK, _SINK, 0, 0, 0)] * (-len(more) % LANES))
        return first, len(table)

    for player in range(2):
        starts = tree[0][:1]
        for street in tree:
            plan = _Plan(street, starts, player, payoff_at)
            streets.append(
                (
                    add(theirs, plan.theirs),
                    add(mine, plan.mine),
                    add(lanes, plan.starts),
                    add(lanes, plan.ends),
                )
            )
            rows.append(Rows(plan.values, plan.baselines, plan.used))
            starts = [child for node in plan.closings for child in node.children]

    decisions = np.array(theirs, THEIRS), np.array(mine, MINE)
    for table in decisions:
        for field in table.dtype.names or ():
            if field.endswith("row"):
                table[field] *= row_size
    columns = np.array(lanes).T
    offsets, payoffs = (columns[:3] * row_size).astype(np.uint32, "C"), columns[3:].astype(np.float32, "C")
    betting = Betting(
        np.array(streets, STREET).reshape(2, -1), *decisions, Lanes(*offsets, *payoffs), row_size
    )
    return betting, [rows[: len(tree)], rows[len(tree) :]]


class _Plan:
    """One player's visit to one street, with rows counted from 0."""

    def __init__(
        self, street: StreetTree, starts: list[TreeNode], player: int, payoff_at: Callable[[TreeNode], Payoff]
    ) -> None:
        self.player, self.payoff_at, self.slots = player, payoff_at, action_slots(street)[0]
        self.used = _SINK + 1
        self.reach, self.values = [_ZEROS] * len(street), [_ZEROS] * len(street)
        self.baselines = [0.0] * len(street)
        self.theirs: list[tuple[float, ...]] = []
        self.mine: list[tuple[float, ...]] = []
        self.starts: list[tuple[float, ...]] = []
        self._sums: dict[TreeNode, tuple[int, int, float]] = {}
        self._folds: dict[TreeNode, tuple[int, float]] = {}
        self._winning = functools.cache(self._uncontested)

        for node in starts:
            at = node.number
            self.reach[at], self.values[at], self.baselines[at] = (
                self._new(),
                self._new(),
                self._baseline(node),
            )
            self.starts.append((self.values[at], self.reach[at], _SINK, 0, 0, 0))
        for node in self.slots:
            (self._add_mine if node.player == player else self._add_theirs)(node)
        self.mine.reverse()
        self.closings = [node for node in street if node.kind in ("showdown", "deal")]
        self.closings.sort(key=lambda node: node not in self._folds)  # So that some groups have no folds.
        self.ends = list(map(self._lane, self.closings))

    def _new(self, count: int = 1) -> int:
        self.used += count
        return self.used - count

    def _uncontested(self, matched: float) -> float:
        return self.payoff_at(TreeNode("fold", 1 - self.player, matched)).losing[self.player]

    def _baseline(self, node: TreeNode) -> float:
        return self._winning(node.before + node.wagers[1 - self.player])

    def _add_mine(self, node: TreeNode) -> None:
        """The visitor's own actions leave the opponent's reach as it is."""
        at, first = node.number, self._new(len(node.children))
        parent, so_far, rise = self._sums.get(node, (_SINK, _ZEROS, 0.0))
        rebase = 0.0
        for row, child in enumerate(node.children, first):
            if child.kind == "fold":
                payoff = self.baselines[child.number] = self.payoff_at(child).losing[self.player]
                loss = payoff - self.baselines[at]  # Not 0, as a rake is under half the pot.
                self._folds[node.children[1]], rebase = (row, loss), rise / loss
            else:
                place = child.number
                self.reach[place], self.values[place], self.baselines[place] = (
                    self.reach[at],
                    row,
                    self.baselines[at],
                )
        self.mine.append(
            (len(node.children), self.slots[node], self.values[at], first, parent, so_far, rebase)
        )

    def _add_theirs(self, node: TreeNode) -> None:
        at, folds = node.number, node.children[0].kind == "fold"
        first = self._new(len(node.children) - folds) - folds
        self.theirs.append((len(node.children), self.slots[node], self.reach[at], first, folds))
        total, so_far = self.values[at], _ZEROS
        for row, child in enumerate(node.children, first):
            place = child.number
            self.baselines[place] = self._baseline(child) if child.kind == "decision" else self.baselines[at]
            if child.kind == "fold":
                continue
            last = child is node.children[-1]  # Which is the first to be valued.
            self.reach[place], self.values[place] = (
                row,
                total if last and child.kind != "decision" else self._new(),
            )
            if child.kind == "decision":
                self._sums[child] = (
                    total,
                    so_far if last else total,
                    self.baselines[place] - self.baselines[at],
                )
            else:
                so_far = self.values[place]

    def _lane(self, node: TreeNode) -> tuple[float, ...]:
        if node.kind == "deal":
            losing, swing = self._baseline(node.children[0]), 0.0
        else:
            payoff = self.payoff_at(node)
            losing, swing = payoff.losing[self.player], payoff.swing
        at, (fold_row, folding) = node.number, self._folds.get(node, (_SINK, 0.0))
        return self.reach[at], self.values[at], fold_row, folding, losing - self.baselines[at], swing / 2
