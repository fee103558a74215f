"""One player's pass through the game: reach goes down street by street, and values come back.

All of a street's betting lines are handled together on each board. Between streets, reach and values travel as
columns with a lane for each line, so that changing to the next board's order of hands costs one transposition.
"""

from typing import Any, NamedTuple

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import helper, inlined, kernel
from overfold.kernels.vectors import LANES, columns_to_rows, load, rows_to_columns, splat, store
from overfold.solver.engine import decisions
from overfold.solver.engine.betting import Betting
from overfold.solver.engine.boards import Hands
from overfold.solver.engine.terminals import Ahead, Columns, LanePayoffs, settle

IMPROVE, EVALUATE, RESPOND = range(3)
VISIT = np.dtype(
    [
        ("player", "i4"),
        ("mode", "i4"),
        ("focus", "i4"),  # Only this deal's ancestors and descendants are visited.
        ("locked", "i4"),  # Whether locks bind the player.
        ("scale", "f4"),  # Of payoffs.
        ("keep_gains", "f4"),
        ("keep_losses", "f4"),
        ("keep_average", "f4"),
        ("add_average", "f4"),
    ]
)
LOCK = np.dtype([("deal", "i8"), ("decision", "i8"), ("at", "i8")])


class Tables(NamedTuple):
    betting: Betting
    deals: Integers
    hands: Hands
    weights: Floats
    """By player and place on the first board."""
    shares: Integers
    """Where each share of the later deals starts. Threads take whole shares, so their number changes nothing."""
    locks: Integers
    locked: Floats
    """Rows of probabilities as in a table, with -1 for a hand that is free."""
    regrets: Floats
    average: Floats


class Scratch(NamedTuple):
    """Scratch space for one street on one board."""

    rows: Floats
    reach: Floats
    """Columns for the next street."""
    values: Floats
    """Columns from the next street. The first street has a row of them for each share."""


@kernel
def traverse(
    tables: Tables,
    scratch: tuple[Scratch, Scratch, Scratch],
    columns: Columns,
    visits: Integers,
    first: int,
    last: int,
) -> None:
    """Do the steps from ``first`` up to ``last`` of each visit.

    Step 0 goes down the first street, the last step comes back up it, and each between plays one share of the
    later deals. Those may run at the same time, on scratch space of their own for the later streets.
    """
    deals, shares, (top, middle, bottom) = tables.deals, tables.shares, scratch
    root = deals[0].parent  # Zero, as a plain integer: a literal would compile the helpers a second time.
    for visit in visits:
        for step in range(first, last):
            if step == 0:
                _descend(tables, top, top, root, visit)
            elif step == len(shares):
                _ascend(tables, top, columns, root, visit)
            else:
                _clear(top.values[step - 1])
                for deal in range(shares[step - 1], shares[step]):
                    if deals[deal].street != 1 or not _in_focus(deals, deal, visit):
                        continue
                    _descend(tables, top, middle, deal, visit)
                    _clear(middle.values[0])
                    for last_deal in range(deal + 1, deals[deal].end):
                        if _in_focus(deals, last_deal, visit):
                            _descend(tables, middle, bottom, last_deal, visit)
                            _ascend(tables, bottom, columns, last_deal, visit)
                            _hand_back(tables, bottom, middle.values[0], columns, last_deal, visit)
                    _ascend(tables, middle, columns, deal, visit)
                    _hand_back(tables, middle, top.values[step - 1], columns, deal, visit)


@helper
def _in_focus(deals: Integers, deal: int, visit: Any) -> bool:
    return bool(deal < deals[visit.focus].end and visit.focus < deals[deal].end)


@helper
def _descend(tables: Tables, above: Scratch, scratch: Scratch, number: int, visit: Any) -> None:
    """Bring the opponent's reach into this street's first nodes, and spread it down to its last."""
    betting, deal, other, rows = tables.betting, tables.deals[number], 1 - visit.player, scratch.rows
    street, width, step = betting.streets[deal.street], deal.width[other], betting.row_size
    if number == 0:
        for hand in range(0, width, LANES):
            store(rows, betting.value_rows[0] + hand, load(tables.weights[other], hand))
    else:
        order = tables.hands.above[number, other]
        _to_rows(tables, above.reach, order, width, rows, street.starts[0], street.starts[1])

    for index in range(street.decisions[0], street.decisions[1]):
        node = betting.decisions[index]
        if node.player == other:
            at = deal.table[other] + node.slot * width
            if visit.mode == IMPROVE:
                decisions.spread_and_average(
                    node, rows, step, tables.regrets, tables.average, at, width, visit
                )
            else:
                decisions.spread_reach(node, rows, step, tables.average, at, width)
    _to_columns(
        tables, rows, betting.reach_rows[visit.player], street.deals[0], street.deals[1], width, scratch.reach
    )


@helper
def _ascend(tables: Tables, scratch: Scratch, columns: Columns, number: int, visit: Any) -> None:
    """Value the deals, then the terminals, then the decisions from the last to the first."""
    betting, deal, player, rows = tables.betting, tables.deals[number], visit.player, scratch.rows
    street, width, twin = betting.streets[deal.street], deal.width[player], tables.hands.twin[number, player]
    _gather(scratch.values, tables.hands.twins[number, player], width, tables.hands.nobody)
    _to_rows(tables, scratch.values[0], twin, width, rows, street.deals[0], street.deals[1])

    for lane in range(street.ends[0], street.ends[1], LANES):
        _to_columns(
            tables,
            rows,
            betting.reach_rows[player],
            lane,
            lane + LANES,
            deal.width[1 - player],
            columns.reach,
        )
        losing = load(betting.losing[player], lane) * splat(visit.scale)
        half_swing = load(betting.half_swing, lane) * splat(visit.scale)
        payoffs = LanePayoffs(losing, half_swing, betting.half_swing[lane] > 0)  # Showdowns come first.
        settle(
            tables.hands, number, deal.levels, player, columns, payoffs, _ahead(tables, number, lane, visit)
        )
        _to_rows(tables, columns.values, twin, width, rows, lane, lane + LANES)

    step = betting.row_size
    for index in range(street.decisions[1] - 1, street.decisions[0] - 1, -1):
        node = betting.decisions[index]
        at = deal.table[player] + node.slot * width
        if node.player != player:
            decisions.add_values(node, rows, step, width)
            continue
        if visit.mode == IMPROVE:
            decisions.mean_and_regrets(node, rows, step, tables.regrets, at, width, visit)
        elif visit.mode == EVALUATE:
            decisions.mean_values(node, rows, step, tables.average, at, width)
        else:
            decisions.best_values(node, rows, step, width)
        for lock in tables.locks:
            if visit.locked and lock.deal == number and lock.decision == index:
                decisions.hold(node, rows, step, tables.locked, lock.at, width)
                if visit.mode == IMPROVE:
                    decisions.pin(node, tables.regrets, at, tables.locked, lock.at, width)


@inlined
def _ahead(tables: Tables, number: int, lane: int, visit: Any) -> Ahead:
    """One sweep's part of the player's table on this board, and of the opponent's on the next."""
    player, deal, following = (
        visit.player,
        tables.deals[number],
        tables.deals[min(number + 1, len(tables.deals) - 1)],
    )
    street = tables.betting.streets[deal.street]
    sweeps, done = (street.ends[1] - street.ends[0]) // LANES, (lane - street.ends[0]) // LANES
    cells = min(-(-street.slots[player] // sweeps), LANES)
    present = tables.regrets if visit.mode == IMPROVE else tables.average
    theirs = following.table[1 - player] + done * cells * following.width[1 - player]
    mine = deal.table[player] + done * cells * deal.width[player]
    return Ahead(present, tables.average, theirs, mine if visit.mode != RESPOND else theirs, cells)


@helper
def _hand_back(
    tables: Tables, scratch: Scratch, total: Floats, columns: Columns, number: int, visit: Any
) -> None:
    """Add the values at the start of this street to the parent's columns, weighted by the deal's chance."""
    deal, size = tables.deals[number], (tables.hands.nobody + 1) * LANES
    starts = tables.betting.streets[deal.street].starts
    width, above, chance = (
        deal.width[visit.player],
        tables.hands.above[number, visit.player],
        splat(deal.chance),
    )
    for group, lane in enumerate(range(starts[0], starts[1], LANES)):
        _to_columns(
            tables, scratch.rows, tables.betting.reach_rows[0], lane, lane + LANES, width, columns.values
        )
        for hand in range(width):
            at = group * size + above[hand] * LANES
            store(total, at, load(total, at) + load(columns.values, hand * LANES) * chance)


@helper
def _gather(values: Floats, twins: Integers, width: int, nobody: int) -> None:
    """Sum the shares into the first. Twins have added their values into one column, which takes their mean."""
    for group in range(0, values.shape[1], (nobody + 1) * LANES):
        for hand in range(width):
            at = group + hand * LANES
            total = load(values[0], at)
            for share in range(1, len(values)):
                total += load(values[share], at)
            store(values[0], at, total / splat(max(twins[hand], 1.0)))
        store(values[0], group + nobody * LANES, splat(0.0))


@helper
def _to_columns(
    tables: Tables, rows: Floats, lanes: Integers, first: int, last: int, width: int, out: Floats
) -> None:
    for group, lane in enumerate(range(first, last, LANES)):
        start = group * (tables.hands.nobody + 1)
        for hand in range(0, width, LANES):
            rows_to_columns(rows, hand, lanes, lane, out, (start + hand) * LANES)


@helper
def _to_rows(
    tables: Tables, columns: Floats, order: Integers, width: int, rows: Floats, first: int, last: int
) -> None:
    for group, lane in enumerate(range(first, last, LANES)):
        start = group * (tables.hands.nobody + 1) * LANES
        for hand in range(0, width, LANES):
            columns_to_rows(columns, start, order, hand, rows, hand, tables.betting.value_rows, lane)


@helper
def _clear(values: Floats) -> None:
    for at in range(0, len(values), LANES):
        store(values, at, splat(0.0))
