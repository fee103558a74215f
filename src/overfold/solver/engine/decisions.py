"""The arithmetic of one decision, for sixteen hands at a time. These arguments mean the same throughout.

``node``: a ``MyDecision`` or ``TheirDecision`` record, with the offsets of its rows.
``rows``: flat scratch space of shape (rows, ``step``). The children's rows follow each other.
``table``, ``regrets``, ``average``, ``locks``: flat arrays, in which this decision's part starts at ``at`` and has
the shape (actions, ``width``). ``width`` is the deciding player's number of places.
``visit``: a ``VISIT`` record, with this iteration's discounts.
"""

from typing import Any

from overfold.kernels.arrays import Floats
from overfold.kernels.jit import helper, inlined
from overfold.kernels.vectors import LANES, Vector, larger, load, prefetch, splat, store, where_above

IMPROVE, EVALUATE, RESPOND = range(3)
"""A visit's modes: update the regrets, value the average strategy, or value a best response to it."""
_TINY = 1e-20
"""Added to every weight, so that a hand with none plays all actions alike and no division can overflow."""
_Both = tuple[Floats, Floats]  # The regrets and the average.


@inlined
def _weight(table: Floats, at: int) -> Vector:
    """One action's weight in sixteen hands' strategies: the positive part of its regret or average."""
    return larger(load(table, at), splat(_TINY))


@inlined
def _total(table: Floats, at: int, actions: int, width: int) -> Vector:
    """The sum of all actions' weights. Dividing regrets by it is regret matching (Hart and Mas-Colell, 2000)."""
    total = _weight(table, at)
    for action in range(1, actions):
        total += _weight(table, at + action * width)
    return total


@inlined
def _reach(share: Vector, table: Floats, at: int) -> Vector:
    """An action's part of the reach. What is next to nothing becomes 0, since denormal floats are slow."""
    reach = share * _weight(table, at)
    return where_above(reach, splat(1e3 * _TINY), reach, splat(0.0))


@helper
def spread_reach(node: Any, rows: Floats, step: int, table: Floats, at: int, width: int) -> None:
    """Split the opponent's reach among the children's rows by the strategy in ``table``. A fold gets no row."""
    # Most decisions have two or three actions, and a loop whose length the compiler knows is twice as fast.
    if node.actions == 2:
        _spread_reach(node, rows, step, table, at, width, 2)
    elif node.actions == 3:
        _spread_reach(node, rows, step, table, at, width, 3)
    else:
        _spread_reach(node, rows, step, table, at, width, node.actions)


@inlined
def _spread_reach(
    node: Any, rows: Floats, step: int, table: Floats, at: int, width: int, actions: int
) -> None:
    """``spread_reach`` for a given number of ``actions``."""
    row, child_row, folds = node.reach_row, node.child_row, node.folds
    for hand in range(0, width, LANES):
        share = load(rows, row + hand) / _total(table, at + hand, actions, width)
        for action in range(actions):
            if action or not folds:
                store(
                    rows, child_row + action * step + hand, _reach(share, table, at + action * width + hand)
                )


@helper
def spread_and_average(
    node: Any, rows: Floats, step: int, tables: _Both, at: int, width: int, visit: Any
) -> None:
    """``spread_reach`` by the present strategy. Each action's reach is also added to the discounted ``average``."""
    if node.actions == 2:
        _spread_and_average(node, rows, step, tables, at, width, visit, 2)
    elif node.actions == 3:
        _spread_and_average(node, rows, step, tables, at, width, visit, 3)
    else:
        _spread_and_average(node, rows, step, tables, at, width, visit, node.actions)


@inlined
def _spread_and_average(
    node: Any, rows: Floats, step: int, tables: _Both, at: int, width: int, visit: Any, actions: int
) -> None:
    """``spread_and_average`` for a given number of ``actions``."""
    regrets, average = tables
    row, child_row, folds = node.reach_row, node.child_row, node.folds
    old, new = splat(visit.keep_average), splat(visit.add_average)
    for hand in range(0, width, LANES):
        share = load(rows, row + hand) / _total(regrets, at + hand, actions, width)
        for action in range(actions):
            cell = at + action * width + hand
            prefetch(regrets, cell + actions * width)
            prefetch(average, cell + actions * width)
            reach = _reach(share, regrets, cell)
            if action or not folds:
                store(rows, child_row + action * step + hand, reach)
            store(average, cell, load(average, cell) * old + reach * new)


@helper
def add_to_parent(node: Any, rows: Floats, width: int) -> None:
    """Add the values of the visitor's decision to those of the opponent's decision before it.

    That one is worth the plain sum of its children, since the opponent's strategy is already in the reach. Facing a
    bet, the values are first brought to the parent's baseline by a multiple of the first child's row, the fold.
    """
    row, child_row, rebase = node.value_row, node.child_row, splat(node.rebase)
    parent_row, sum_row = node.parent_row, node.sum_row
    for hand in range(0, width, LANES):
        value = load(rows, row + hand) + load(rows, child_row + hand) * rebase
        store(rows, parent_row + hand, load(rows, sum_row + hand) + value)


@helper
def best_values(node: Any, rows: Floats, step: int, width: int) -> None:
    """Value the visitor's decision for a best response: each hand takes its most valuable child."""
    actions, row, child_row = node.actions, node.value_row, node.child_row
    for hand in range(0, width, LANES):
        best = load(rows, child_row + hand)
        for action in range(1, actions):
            best = larger(best, load(rows, child_row + action * step + hand))
        store(rows, row + hand, best)


@inlined
def _mean(rows: Floats, child: int, step: int, table: Floats, at: int, actions: int, width: int) -> Vector:
    """Sixteen hands' values in the children's rows, from ``child`` on, averaged by the strategy in ``table``."""
    total = _weight(table, at) * load(rows, child)
    for action in range(1, actions):
        total += _weight(table, at + action * width) * load(rows, child + action * step)
    return total / _total(table, at, actions, width)


@helper
def mean_values(node: Any, rows: Floats, step: int, table: Floats, at: int, width: int) -> None:
    """Value the visitor's decision under the strategy in ``table``."""
    for hand in range(0, width, LANES):
        value = _mean(rows, node.child_row + hand, step, table, at + hand, node.actions, width)
        store(rows, node.value_row + hand, value)


@helper
def mean_and_regrets(
    node: Any, rows: Floats, step: int, regrets: Floats, at: int, width: int, visit: Any
) -> None:
    """Value the visitor's decision, discount its ``regrets``, and add what each action would have gained.

    The value written is ``visit.foresight`` of the way from the present strategy's to the next one's.
    """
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
    """``mean_and_regrets`` for a given number of ``actions``."""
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
    """Replace locked hands' values by what their locked strategy makes. A free hand has -1 in ``locks``."""
    for hand in range(0, width, LANES):
        locked = _mean(rows, node.child_row + hand, step, locks, at + hand, node.actions, width)
        free = load(rows, node.value_row + hand)
        store(rows, node.value_row + hand, where_above(splat(0.0), load(locks, at + hand), free, locked))


@helper
def pin(node: Any, regrets: Floats, at: int, locks: Floats, lock_at: int, width: int) -> None:
    """Give locked hands the regrets that make them play their locked strategy, which starts at ``lock_at``."""
    for cell in range(0, node.actions * width, LANES):
        locked = load(locks, lock_at + cell)
        store(regrets, at + cell, where_above(splat(0.0), locked, load(regrets, at + cell), locked))
