"""The betting tree as tables for the kernels.

A pass gives each node of a street one row of scratch space. On the way down it holds the opponent's reach, and on
the way back the traversing player's values. The player's own actions leave the opponent's reach as it is, so
their nodes borrow the parent's row on the way down.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from overfold.game.payoffs import Payoff
from overfold.game.tree import StreetTree, TreeNode
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.vectors import LANES

DECISION = np.dtype(
    [
        ("player", "i4"),
        ("actions", "i4"),
        ("row", "i4"),
        ("reach_row", "i4"),  # Where its own player's reach is, in the opponent's pass.
        ("child_row", "i4"),  # The first child's row; the others follow.
        ("slot", "i4"),  # Its first action's row among its player's regrets on a board.
    ]
)
STREET = np.dtype([(name, "i8", 2) for name in ("decisions", "starts", "ends", "deals", "slots")])
"""From and to in ``Betting.decisions``, then in the lanes for the street's first nodes, its terminals and its
deals; and each player's number of actions."""

_ZEROS, _SINK, _FIRST_ROW = range(3)  # Spare lanes read a row of zeros and write to a row that nothing reads.


class Betting(NamedTuple):
    """Nodes that are handled sixteen at a time have a lane each, in groups that are padded to sixteen."""

    streets: Integers
    decisions: Integers
    reach_rows: Integers
    """By traversing player and lane: the row to read."""
    value_rows: Integers
    """By lane: the row to write."""
    losing: Floats
    """By traversing player and lane: a terminal's payoff against a better hand, in starting pots."""
    half_swing: Floats
    """What a tie adds to that, and a win adds again. It is 0 after a fold."""
    row_size: int


def row_of(node: TreeNode, row_size: int) -> int:
    return (_FIRST_ROW + node.number) * row_size


def scratch_rows(street: StreetTree) -> int:
    return _FIRST_ROW + len(street)


def action_slots(street: StreetTree) -> tuple[dict[TreeNode, int], list[int]]:
    """Each decision's first row in its player's table for a board, and each player's number of rows."""
    slots, used = {}, [0, 0]
    for node in street:
        if node.kind == "decision":
            slots[node] = used[node.player]
            used[node.player] += len(node.actions)
    return slots, used


def lay_out(tree: list[StreetTree], payoff_at: Callable[[TreeNode], Payoff], row_size: int) -> Betting:
    streets = []
    decisions: list[tuple[int, ...]] = []
    lanes: list[tuple[float, ...]] = []

    def add_lanes(group: list[tuple[float, ...]]) -> tuple[int, int]:
        first, spare = len(lanes), (_ZEROS, _ZEROS, _SINK * row_size, 0, 0, 0)
        lanes.extend(group + [spare] * (-len(group) % LANES))
        return first, len(lanes)

    for street in tree:
        slots, used = action_slots(street)
        first = len(decisions)
        reach: dict[TreeNode, list[int]] = {}
        starts: list[tuple[float, ...]] = []
        ends: list[tuple[float, ...]] = []
        deals: list[tuple[float, ...]] = []
        for node in street:
            row = row_of(node, row_size)
            if node not in reach:
                reach[node] = [row, row]
                starts.append((row, row, row, 0, 0, 0))
            if node.kind == "deal":
                deals.append((*reach[node], row, 0, 0, 0))
                continue
            if node.kind != "decision":
                payoff = payoff_at(node)
                ends.append((*reach[node], row, *payoff.losing, payoff.swing / 2))
                continue
            player, child_row = node.player, row_of(node.children[0], row_size)
            decisions.append(
                (player, len(node.actions), row, reach[node][1 - player], child_row, slots[node])
            )
            for child in node.children:
                reach[child] = [row_of(child, row_size)] * 2
                reach[child][player] = reach[node][player]
        ends.sort(key=lambda lane: not lane[-1])  # Showdowns first, so that some groups are all folds.
        streets.append(((first, len(decisions)), add_lanes(starts), add_lanes(ends), add_lanes(deals), used))

    columns = np.array(lanes).T
    return Betting(
        np.array(streets, STREET),
        np.array(decisions, DECISION),
        reach_rows=columns[:2].astype(np.uint32, order="C"),
        value_rows=columns[2].astype(np.uint32),
        losing=columns[3:5].astype(np.float32, order="C"),
        half_swing=columns[5].astype(np.float32),
        row_size=row_size,
    )
