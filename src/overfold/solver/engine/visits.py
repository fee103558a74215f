"""Which rows of scratch space one player's visit to one street reads and writes.

A row holds the opponent's reach on the way down, or the visitor's values on the way back.

Folds cost no work of their own. A node's values are kept less its baseline, times the reach that each hand meets.
A decision's baseline is what the visitor would win by matching the opponent's wager and getting a fold, and a closing
has its parent's. That changes no regret, and leaves the opponent's folds worth nothing. The visitor's own fold meets
the same reach as the call beside it, so the call's closing values both.
"""

import functools
from collections.abc import Callable
from typing import NamedTuple

from overfold.game.payoffs import Payoff
from overfold.game.tree import StreetTree, TreeNode

ZEROS, SINK = range(2)
"""A row that holds zeros, and one that nothing reads."""


class TheirDecision(NamedTuple):
    actions: int
    slot: int
    """Its first action's row in its player's table for a board."""
    folds: int
    """1 if the first action is a fold, whose reach is not kept."""
    reach_row: int
    child_row: int
    """The first child's; the others follow."""


class MyDecision(NamedTuple):
    actions: int
    slot: int
    value_row: int
    child_row: int
    parent_row: int = SINK
    """Of the opponent's decision before it, which is worth the sum of its children."""
    sum_row: int = ZEROS
    """What that sum has come to so far."""
    rebase: float = 0.0
    """This multiple of its fold's row takes it from its own baseline to its parent's."""


class Lane(NamedTuple):
    """A first node or a closing. Payoffs are in starting pots, less the baseline."""

    source_row: int = ZEROS
    """A first node's values, or a closing's reach."""
    target_row: int = SINK
    """A first node's reach, or a closing's values."""
    fold_row: int = SINK
    """Of the visitor's fold beside a closing."""
    folding: float = 0.0
    """What that fold pays."""
    losing: float = 0.0
    """What a closing pays against a better hand. For a deal, it is the next street's baseline."""
    tying: float = 0.0
    """What a tie adds to that."""
    winning: float = 0.0
    """What a win adds to a tie."""


def action_slots(street: StreetTree) -> tuple[dict[TreeNode, int], list[int]]:
    """Each decision's first row in its player's table for a board, and each player's number of rows."""
    slots, used = {}, [0, 0]
    for node in street:
        if node.kind == "decision":
            slots[node] = used[node.player]
            used[node.player] += len(node.actions)
    return slots, used


def plan_visit(
    tree: list[StreetTree], player: int, payoff_at: Callable[[TreeNode], Payoff]
) -> list["StreetVisit"]:
    """Each street's first nodes take the lanes of the closings that lead to them."""
    visits, starts = [], tree[0][:1]
    for street in tree:
        visits.append(StreetVisit(street, starts, player, payoff_at))
        starts = [child for node in visits[-1].closings for child in node.children]
    return visits


class StreetVisit:
    """A node is worth its row of ``value_rows``, over the reach that a hand meets, plus its ``baselines``.

    Both are by the node's number. For a fold they give the row of zeros and the payoff.
    """

    def __init__(
        self, street: StreetTree, starts: list[TreeNode], player: int, payoff_at: Callable[[TreeNode], Payoff]
    ) -> None:
        # Many nodes have the same amount matched, and nothing else about them changes a payoff.
        self._player = player
        self._folded = functools.cache(lambda who, matched: payoff_at(TreeNode("fold", who, matched)).losing)
        self._shown = functools.cache(lambda matched: payoff_at(TreeNode("showdown", 0, matched)))
        self._reach_rows = [ZEROS] * len(street)
        # By the visitor's decision: its parent's row, the row of the sum so far, and the parent's baseline.
        self._sums: dict[TreeNode, tuple[int, int, float]] = {}
        # By call: the row of the visitor's fold beside it, and what that pays.
        self._folds: dict[TreeNode, tuple[int, float]] = {}
        self.rows = SINK + 1
        self.value_rows, self.baselines = [ZEROS] * len(street), [0.0] * len(street)

        self.start_lanes = list(map(self._start, starts))
        slots = action_slots(street)[0]
        decisions = [
            (self._mine if node.player == player else self._theirs)(node, slot)
            for node, slot in slots.items()
        ]
        self.theirs = [each for each in decisions if isinstance(each, TheirDecision)]
        self.mine = [each for each in reversed(decisions) if isinstance(each, MyDecision)]
        self.closings = [node for node in street if node.kind in ("showdown", "deal")]
        self.closings.sort(key=lambda node: node not in self._folds)  # Later groups then have no folds.
        self.closing_lanes = list(map(self._closing, self.closings))

    def _new(self, count: int = 1) -> int:
        self.rows += count
        return self.rows - count

    def _baseline(self, node: TreeNode) -> float:
        return self._folded(1 - self._player, node.before + node.wagers[1 - self._player])

    def _give(self, node: TreeNode, reach_row: int, value_row: int, baseline: float) -> None:
        self._reach_rows[node.number] = reach_row
        self.value_rows[node.number] = value_row
        self.baselines[node.number] = baseline

    def _start(self, node: TreeNode) -> Lane:
        lane = Lane(self._new(), self._new())
        self._give(node, lane.target_row, lane.source_row, self._baseline(node))
        return lane

    def _mine(self, node: TreeNode, slot: int) -> MyDecision:
        """The visitor's own actions leave the opponent's reach and the baseline as they are."""
        first, baseline = self._new(len(node.children)), self.baselines[node.number]
        parent_row, sum_row, parents_baseline = self._sums.get(node, (SINK, ZEROS, baseline))
        rebase = 0.0
        for row, child in enumerate(node.children, first):
            if child.kind != "fold":
                self._give(child, self._reach_rows[node.number], row, baseline)
                continue
            payoff = self._folded(self._player, child.matched)
            self._give(child, ZEROS, ZEROS, payoff)
            self._folds[node.children[1]] = row, payoff - baseline
            # The pot is always worth something, so this never divides by 0.
            rebase = (baseline - parents_baseline) / (payoff - baseline)
        value_row = self.value_rows[node.number]
        return MyDecision(len(node.children), slot, value_row, first, parent_row, sum_row, rebase)

    def _theirs(self, node: TreeNode, slot: int) -> TheirDecision:
        """The last child is valued first. It starts the sum from the call or check, and the others add to it."""
        total, baseline = self.value_rows[node.number], self.baselines[node.number]
        folds = int(node.children[0].kind == "fold")
        first = self._new(len(node.children) - folds) - folds  # A fold has no row, so count from one early.
        closed = ZEROS
        for row, child in enumerate(node.children, first):
            last = child is node.children[-1]
            if child.kind == "fold":
                self._give(child, ZEROS, ZEROS, baseline)
            elif child.kind == "decision":
                self._give(child, row, self._new(), self._baseline(child))
                self._sums[child] = total, closed if last else total, baseline
            else:
                closed = total if last else self._new()
                self._give(child, row, closed, baseline)
        return TheirDecision(len(node.children), slot, folds, self._reach_rows[node.number], first)

    def _closing(self, node: TreeNode) -> Lane:
        if node.kind == "deal":
            losing = tying = winning = self._baseline(node.children[0])
        else:
            losing, tying, winning = self._shown(node.matched)
        fold_row, folding = self._folds.get(node, (SINK, 0.0))
        reach_row, value_row = self._reach_rows[node.number], self.value_rows[node.number]
        payoffs = losing - self.baselines[node.number], tying - losing, winning - tying
        return Lane(reach_row, value_row, fold_row, folding, *payoffs)
