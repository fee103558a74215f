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
def _total(table: Floats, at: int, actions: int, width: int) -> Vector:
    """Weights over their total are probabilities: regret matching, or the average strategy."""
    total = _weight(table, at)
    for action in range(1, actions):
        total += _weight(table, at + action * width)
    return total


@helper
def spread_reach(node: Any, rows: Floats, step: int, table: Floats, at: int, width: int) -> None:
    """Split the opponent's reach between their actions."""
    actions, row, child_row, folds = node.actions, node.reach_row, node.child_row, node.folds
    for hand in range(0, width, LANES):
        share = load(rows, row + hand) / _total(table, at + hand, actions, width)
        for action in range(folds, actions):
            store(rows, child_row + action * step + hand, share * _weight(table, at + action * width + hand))


@helper
def spread_and_average(
    node: Any, rows: Floats, step: int, regrets: Floats, average: Floats, at: int, width: int, visit: Any
) -> None:
    """The same by the present strategy, which also goes into the average while its reach is at hand."""
    # Most decisions have two or three actions, and a loop whose length the compiler knows is twice as fast.
    if node.actions == 2:
        _spread_and_average(node, rows, step, regrets, average, at, width, visit, 2)
    elif node.actions == 3:
        _spread_and_average(node, rows, step, regrets, average, at, width, visit, 3)
    else:
        _spread_and_average(node, rows, step, regrets, average, at, width, visit, node.actions)


@inlined
def _spread_and_average(
    node: Any,
    rows: Floats,
    step: int,
    regrets: Floats,
    average: Floats,
    at: int,
    width: int,
    visit: Any,
    actions: int,
) -> None:
    row, child_row, folds = node.reach_row, node.child_row, node.folds
    old, new, zero, tiny = splat(visit.keep_average), splat(visit.add_average), splat(0.0), splat(1e3 * _TINY)
    for hand in range(0, width, LANES):
        share = load(rows, row + hand) / _total(regrets, at + hand, actions, width)
        for action in range(actions):
            cell = at + action * width + hand
            prefetch(regrets, cell + actions * width)
            prefetch(average, cell + actions * width)
            reach = share * _weight(regrets, cell)
            reach = where_above(reach, tiny, reach, zero)  # Denormal floats are slow.
            if action or not folds:
                store(rows, child_row + action * step + hand, reach)
            store(average, cell, load(average, cell) * old + reach * new)


@helper
def add_to_parent(node: Any, rows: Floats, width: int) -> None:
    """The opponent's decision is worth the sum of its children, since their strategy is already in the reach.

    Facing a bet, this one is first brought to the parent's baseline by a multiple of its first child, the fold.
    """
    row, child_row, rebase = node.value_row, node.child_row, splat(node.rebase)
    parent_row, sum_row = node.parent_row, node.sum_row
    for hand in range(0, width, LANES):
        value = load(rows, row + hand) + load(rows, child_row + hand) * rebase
        store(rows, parent_row + hand, load(rows, sum_row + hand) + value)


@helper
def best_values(node: Any, rows: Floats, step: int, width: int) -> None:
    """The value of one's own decision to a best response."""
    actions, row, child_row = node.actions, node.value_row, node.child_row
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
    return total / _total(table, at, actions, width)


@helper
def mean_values(node: Any, rows: Floats, step: int, table: Floats, at: int, width: int) -> None:
    """The value of one's own decision under the strategy in ``table``."""
    for hand in range(0, width, LANES):
        store(
            rows,
            node.value_row + hand,
            _mean(rows, node.child_row + hand, step, table, at + hand, node.actions, width),
        )


@helper
def mean_and_regrets(
    node: Any, rows: Floats, step: int, regrets: Floats, at: int, width: int, visit: Any
) -> None:
    """Add to each action's discounted regret. The value handed up is between the present strategy's and the next's."""
    if node.actions == 2:
        _mean_and_regrets(node, rows, step, regrets, at, width, visit, 2)
    elif node.actions == 3:
        _mean_and_regrets(node, rows, step, regrets, at, width, visit, 3)
    else:
        _mean_and_regrets(node, rows, step, regrets, at, width, visit, node.actions)


@inlined
def _mean_and_regrets(
    node: Any, rows: Floats, step: int, regrets: Floats, at: int, width: int, visit: Any, actions: int
) -> None:
    row, child_row, foresight = node.value_row, node.child_row, splat(visit.foresight)
    losses, more_of_gains = splat(visit.keep_losses), splat(visit.keep_gains - visit.keep_losses)
    for hand in range(0, width, LANES):
        value = _mean(rows, child_row + hand, step, regrets, at + hand, actions, width)
        next_weight = next_gain = splat(0.0)
        for action in range(actions):
            cell = at + action * width + hand
            prefetch(regrets, cell - actions * width)
            gain = load(rows, child_row + action * step + hand) - value
            # A positive regret is also the weight, so it keeps more. _TINY stops the others from fading to denormals.
            regret = gain + load(regrets, cell) * losses + _weight(regrets, cell) * more_of_gains
            store(regrets, cell, regret)
            next_weight += larger(regret, splat(_TINY))
            next_gain += larger(regret, splat(_TINY)) * gain
        store(rows, row + hand, value + next_gain / next_weight * foresight)


@helper
def hold(node: Any, rows: Floats, step: int, locks: Floats, at: int, width: int) -> None:
    """Locked hands are worth what their locked strategy makes, whatever they would rather do."""
    for hand in range(0, width, LANES):
        locked = _mean(rows, node.child_row + hand, step, locks, at + hand, node.actions, width)
        free = load(rows, node.value_row + hand)
        store(rows, node.value_row + hand, where_above(splat(0.0), load(locks, at + hand), free, locked))


@helper
def pin(node: Any, regrets: Floats, at: int, locks: Floats, lock_at: int, width: int) -> None:
    """Give locked hands the regrets that make regret matching play their locked strategy."""
    for cell in range(0, node.actions * width, LANES):
        locked = load(locks, lock_at + cell)
        store(regrets, at + cell, where_above(splat(0.0), locked, load(regrets, at + cell), locked))
