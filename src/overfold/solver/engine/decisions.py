"""Kernels for one decision, sixteen hands at a time.

Its part of a table starts at ``at`` and has one row of ``width`` hands for each action. Its children's scratch
rows are ``step`` apart.
"""

from typing import Any

from overfold.kernels.arrays import Floats
from overfold.kernels.jit import helper, inlined
from overfold.kernels.vectors import LANES, Vector, larger, load, prefetch, splat, store, where_above

_TINY = 1e-20
"""Added to every weight, so that a hand with none plays all actions alike and no division can overflow."""


@inlined
def _weight(table: Floats, at: int) -> Vector:
    return larger(load(table, at), splat(_TINY))


@inlined
def _scale(table: Floats, at: int, actions: int, width: int) -> Vector:
    """What turns weights into probabilities: regret matching, or the average strategy."""
    total = _weight(table, at)
    for action in range(1, actions):
        total += _weight(table, at + action * width)
    return splat(1.0) / total


@helper
def spread_reach(node: Any, rows: Floats, step: int, table: Floats, at: int, width: int) -> None:
    """Split the opponent's reach between their actions."""
    actions, reach_row, child_row = node.actions, node.reach_row, node.child_row
    for hand in range(0, width, LANES):
        share = load(rows, reach_row + hand) * _scale(table, at + hand, actions, width)
        for action in range(actions):
            store(rows, child_row + action * step + hand, share * _weight(table, at + action * width + hand))


@helper
def spread_and_average(
    node: Any, rows: Floats, step: int, regrets: Floats, average: Floats, at: int, width: int, visit: Any
) -> None:
    """The same by the present strategy, which also goes into the average while its reach is at hand."""
    actions, reach_row, child_row = node.actions, node.reach_row, node.child_row
    old, new, zero, tiny = splat(visit.keep_average), splat(visit.add_average), splat(0.0), splat(1e3 * _TINY)
    for hand in range(0, width, LANES):
        share = load(rows, reach_row + hand) * _scale(regrets, at + hand, actions, width)
        for action in range(actions):
            cell = at + action * width + hand
            prefetch(regrets, cell + actions * width)
            prefetch(average, cell + actions * width)
            reach = share * _weight(regrets, cell)
            reach = where_above(reach, tiny, reach, zero)  # Denormal floats are slow.
            store(rows, child_row + action * step + hand, reach)
            store(average, cell, load(average, cell) * old + reach * new)


@helper
def add_values(node: Any, rows: Floats, step: int, width: int) -> None:
    """The value of an opponent's decision. Their strategy is already in the reach."""
    actions, row, child_row = node.actions, node.row, node.child_row
    for hand in range(0, width, LANES):
        total = load(rows, child_row + hand)
        for action in range(1, actions):
            total += load(rows, child_row + action * step + hand)
        store(rows, row + hand, total)


@helper
def best_values(node: Any, rows: Floats, step: int, width: int) -> None:
    """The value of one's own decision to a best response."""
    actions, row, child_row = node.actions, node.row, node.child_row
    for hand in range(0, width, LANES):
        best = load(rows, child_row + hand)
        for action in range(1, actions):
            best = larger(best, load(rows, child_row + action * step + hand))
        store(rows, row + hand, best)


@inlined
def _mean(rows: Floats, child: int, step: int, table: Floats, at: int, actions: int, width: int) -> Vector:
    total = _weight(table, at) * load(rows, child)
    for action in range(1, actions):
        total += _weight(table, at + action * width) * load(rows, child + action * step)
    return total * _scale(table, at, actions, width)


@helper
def mean_values(node: Any, rows: Floats, step: int, table: Floats, at: int, width: int) -> None:
    """The value of one's own decision under the strategy in ``table``."""
    for hand in range(0, width, LANES):
        store(
            rows,
            node.row + hand,
            _mean(rows, node.child_row + hand, step, table, at + hand, node.actions, width),
        )


@helper
def mean_and_regrets(
    node: Any, rows: Floats, step: int, regrets: Floats, at: int, width: int, visit: Any
) -> None:
    """The same by the present strategy, and each action's regret after discounting the old."""
    actions, row, child_row = node.actions, node.row, node.child_row
    gains, losses, zero, tiny = splat(visit.keep_gains), splat(visit.keep_losses), splat(0.0), splat(-_TINY)
    for hand in range(0, width, LANES):
        value = _mean(rows, child_row + hand, step, regrets, at + hand, actions, width)
        store(rows, row + hand, value)
        for action in range(actions):
            cell = at + action * width + hand
            prefetch(regrets, cell - actions * width)
            old = load(regrets, cell)
            kept = old * where_above(old, zero, gains, where_above(old, tiny, zero, losses))
            store(regrets, cell, kept + (load(rows, child_row + action * step + hand) - value))


@helper
def hold(node: Any, rows: Floats, step: int, locks: Floats, at: int, width: int) -> None:
    """Locked hands are worth what their locked strategy makes, whatever they would rather do."""
    for hand in range(0, width, LANES):
        locked = _mean(rows, node.child_row + hand, step, locks, at + hand, node.actions, width)
        free = load(rows, node.row + hand)
        store(rows, node.row + hand, where_above(splat(0.0), load(locks, at + hand), free, locked))


@helper
def pin(node: Any, regrets: Floats, at: int, locks: Floats, lock_at: int, width: int) -> None:
    """Give locked hands the regrets that make regret matching play their locked strategy."""
    for cell in range(0, node.actions * width, LANES):
        locked = load(locks, lock_at + cell)
        store(regrets, at + cell, where_above(splat(0.0), locked, load(regrets, at + cell), locked))
