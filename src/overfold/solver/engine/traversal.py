"""One player's pass through the game: reach goes down street by street, and values come back.

All of a street's betting lines are handled together on each board. Between streets, reach and values travel as
columns with a lane for each line, so that changing to the next board's order of hands costs one transposition.
Below, ``visit`` is a ``VISIT`` record and ``number`` is a deal's index in ``Tables.deals``.
"""

from typing import Any, NamedTuple

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import helper, inlined, kernel
from overfold.kernels.vectors import LANES, columns_to_rows, load, rows_to_columns, splat, store
from overfold.solver.engine import decisions
from overfold.solver.engine.betting import Betting
from overfold.solver.engine.boards import Hands
from overfold.solver.engine.decisions import EVALUATE, IMPROVE, RESPOND
from overfold.solver.engine.terminals import Ahead, Columns, pay, sweep

VISIT = np.dtype(
    [
        ("player", "i4"),
        ("mode", "i4"),
        ("focus", "i4"),  # Only this deal's ancestors and descendants are visited.
        ("scale", "f4"),  # Of payoffs.
        ("keep_gains", "f4"),  # The share of a positive regret that is kept.
        ("keep_losses", "f4"),  # Of a negative one.
        ("keep_average", "f4"),
        ("add_average", "f4"),  # The weight of this iteration in the average.
        ("foresight", "f4"),  # How far a decision's value leans toward its next strategy's.
    ]
)
LOCK = np.dtype([("deal", "i8"), ("player", "i8"), ("slot", "i8"), ("at", "i8")])


class Tables(NamedTuple):
    betting: Betting
    deals: Integers  # ``DEAL`` records, parents first.
    hands: Hands
    weights: Floats  # (2, places): each player's range on the first board.
    shares: Integers  # The first deal of each run of later deals that one thread takes, and then the end.
    locks: Integers  # ``LOCK`` records: a held decision, and where it starts in ``locked``.
    locked: Floats  # Flat (actions, width) probabilities for each lock, with -1 for a hand that is free.
    regrets: Floats  # Flat (actions, width) for each decision of each deal and player; see ``DEAL``.
    average: Floats  # The average strategy's weights, laid out alike.


class Scratch(NamedTuple):
    """Scratch space for one street on one board. Each *group* is sixteen of the lines that go on to the next."""

    rows: Floats  # Flat (rows, row size), as ``visits.py`` assigns them.
    reach: Floats  # Flat (groups, row size, 16): the opponent's, for the next street.
    values: Floats  # The visitor's, from the next street: one such array, or on the first street one for each share.


@kernel
def traverse(
    tables: Tables,
    scratch: tuple[Scratch, Scratch, Scratch],
    columns: Columns,
    visits: Integers,
    first: int,
    last: int,
) -> None:
    """Run the steps from ``first`` up to ``last`` of each of the ``visits``, with ``scratch`` for each street.

    Step 0 goes down the first street, the last step comes back up it, and each between plays one share of the
    later deals. Those may run at the same time, on scratch space of their own for the later streets.
    The result is in the scratch rows and, when improving, in the tables.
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
                    if deals[deal].street != 1 or not _is_dealt(deals, deal, visit):
                        continue
                    _descend(tables, top, middle, deal, visit)
                    _clear(middle.values[0])
                    for last_deal in range(deal + 1, deals[deal].end):
                        if _is_dealt(deals, last_deal, visit):
                            _descend(tables, middle, bottom, last_deal, visit)
                            _ascend(tables, bottom, columns, last_deal, visit)
                            _hand_back(tables, bottom, middle.values[0], columns, last_deal, visit)
                    _ascend(tables, middle, columns, deal, visit)
                    _hand_back(tables, middle, top.values[step - 1], columns, deal, visit)


@helper
def _is_dealt(deals: Integers, deal: int, visit: Any) -> bool:
    """Whether the deal has a chance, and is the visit's focus or an ancestor or descendant of it."""
    return bool(deals[deal].chance and deal < deals[visit.focus].end and visit.focus < deals[deal].end)


@helper
def _descend(tables: Tables, above: Scratch, scratch: Scratch, number: int, visit: Any) -> None:
    """Bring the opponent's reach from the street ``above`` to this one's first nodes, and down to its closings."""
    betting, deal, other, rows = tables.betting, tables.deals[number], 1 - visit.player, scratch.rows
    street, width, step = betting.streets[visit.player, deal.street], deal.width[other], betting.row_size
    lanes, order = betting.lanes, tables.hands.above[number, other]
    for lane in range(street.starts[0], street.starts[1], LANES):
        group = (lane - street.starts[0]) * step
        for hand in range(0, width, LANES):
            if number:
                columns_to_rows(above.reach, group, order, hand, rows, lanes.target_row, lane)
            else:
                store(rows, lanes.target_row[lane] + hand, load(tables.weights[other], hand))

    present = tables.regrets if visit.mode == IMPROVE else tables.average
    for node in betting.theirs[street.theirs[0] : street.theirs[1]]:
        at = deal.table[other] + node.slot * width
        if visit.add_average:
            decisions.spread_and_average(node, rows, step, (tables.regrets, tables.average), at, width, visit)
        else:
            decisions.spread_reach(node, rows, step, present, at, width)
    if len(scratch.reach):
        for lane in range(street.closings[0], street.closings[1], LANES):
            group = (lane - street.closings[0]) * step
            _to_columns(rows, lanes.source_row, lane, width, scratch.reach[group:])


@helper
def _ascend(tables: Tables, scratch: Scratch, columns: Columns, number: int, visit: Any) -> None:
    """Value the street's closings for the visitor, and then their decisions from the last to the first."""
    betting, deal, player, rows = tables.betting, tables.deals[number], visit.player, scratch.rows
    street, width, step = betting.streets[player, deal.street], deal.width[player], betting.row_size
    mine, theirs = tables.hands.places[number, player], tables.hands.places[number, 1 - player]
    _gather(scratch.values, mine[:width], step)
    for lane in range(street.closings[0], street.closings[1], LANES):
        done = lane - street.closings[0]
        ahead = _ahead(tables, number, done, visit)
        _to_columns(rows, betting.lanes.source_row, lane, deal.width[1 - player], columns.reach)
        tying = load(betting.lanes.tying, lane) * splat(visit.scale)
        winning = load(betting.lanes.winning, lane) * splat(visit.scale)
        total = sweep(mine[:width], theirs, deal.levels, columns, (tying, winning), ahead)
        later = scratch.values[0][done * step :]
        pay(mine[:width], columns, total, later, betting.lanes, lane, visit.scale, rows, ahead)

    for node in betting.mine[street.mine[0] : street.mine[1]]:
        at = deal.table[player] + node.slot * width
        if visit.mode == IMPROVE:
            decisions.mean_and_regrets(node, rows, step, tables.regrets, at, width, visit)
        elif visit.mode == EVALUATE:
            decisions.mean_values(node, rows, step, tables.average, at, width)
        else:
            decisions.best_values(node, rows, step, width)
        for lock in tables.locks:
            if lock.deal == number and lock.player == player and lock.slot == node.slot:
                decisions.hold(node, rows, step, tables.locked, lock.at, width)
                if visit.mode == IMPROVE:
                    decisions.pin(node, tables.regrets, at, tables.locked, lock.at, width)
        decisions.add_to_parent(node, rows, width)


@inlined
def _ahead(tables: Tables, number: int, done: int, visit: Any) -> Ahead:
    """What to prefetch after ``done`` closings: the visitor's cells on this deal, and the opponent's on the next."""
    player, deal, later = visit.player, tables.deals[number], min(number + 1, len(tables.deals) - 1)
    while later + 1 < len(tables.deals) and not tables.deals[later].chance:
        later += 1
    following = tables.deals[later]
    present = tables.regrets if visit.mode == IMPROVE else tables.average
    theirs = following.table[1 - player] + done * following.width[1 - player]
    mine = deal.table[player] + done * deal.width[player]
    average = tables.average if visit.add_average else present
    return Ahead(present, average, theirs, mine if visit.mode != RESPOND else theirs)


@helper
def _hand_back(
    tables: Tables, scratch: Scratch, total: Floats, columns: Columns, number: int, visit: Any
) -> None:
    """Add the values of this street's first nodes, times the deal's chance, to the parent's columns in ``total``."""
    betting, deal, tile = tables.betting, tables.deals[number], columns.tiles
    starts = betting.streets[visit.player, deal.street].starts
    above = tables.hands.above[number, visit.player]
    chance = splat(deal.chance)
    for lane in range(starts[0], starts[1], LANES):
        group = (lane - starts[0]) * betting.row_size
        for first in range(0, deal.width[visit.player], LANES):
            rows_to_columns(scratch.rows, first, betting.lanes.source_row, lane, tile, 0)
            for step in range(LANES):
                at = group + above[np.uintp(first + step)]
                store(total, at, load(total, at) + load(tile, step * LANES) * chance)


@helper
def _gather(values: Floats, hands: Integers, row_size: int) -> None:
    """Sum the shares of ``Scratch.values`` into the first. Twins share one column, and each takes its mean."""
    for group in range(0, values.shape[1], row_size * LANES):
        for place in range(len(hands)):
            at = group + place * LANES
            total = load(values[0], group + hands[place].twin)  # The twin's place is earlier, so it is done.
            if hands[place].twins:
                for share in range(1, len(values)):
                    total += load(values[share], at)
                total /= splat(hands[place].twins * 1.0)
            store(values[0], at, total)


@helper
def _to_columns(rows: Floats, sources: Integers, lane: int, width: int, out: Floats) -> None:
    """Transpose the sixteen rows at the offsets from ``sources[lane]`` into ``out``, flat (``width``, 16)."""
    for hand in range(0, width, LANES):
        rows_to_columns(rows, hand, sources, lane, out, hand * LANES)


@helper
def _clear(values: Floats) -> None:
    """Set a flat array of whole vectors to zero."""
    for at in range(0, len(values), LANES):
        store(values, at, splat(0.0))
