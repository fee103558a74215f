"""One player's pass through the game: reach goes down street by street, and values come back.

All of a street's betting lines are handled together on each board. Between streets, reach and values travel as
columns with a lane for each line, so that changing to the next board's order of hands costs one transposition.
"""

from typing import Any, NamedTuple

import numpy as np

from overfold.arrays import Floats, Integers
from overfold.jit import helper, inlined, kernel
from overfold.solver.engine import decisions
from overfold.solver.engine.betting import Betting
from overfold.solver.engine.boards import Hands
from overfold.solver.engine.terminals import Ahead, Columns, Payoffs, settle
from overfold.solver.engine.vectors import LANES, columns_to_rows, load, rows_to_columns, splat, store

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


class Game(NamedTuple):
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


class Desk(NamedTuple):
    """Scratch space for one street on one board."""

    rows: Floats
    reach: Floats
    """Columns for the next street."""
    values: Floats
    """Columns from the next street. The first street's desk has a row of them for each share."""


@kernel
def traverse(
    game: Game, desks: tuple[Desk, Desk, Desk], columns: Columns, visits: Integers, first: int, last: int
) -> None:
    """Do the steps from ``first`` up to ``last`` of each visit.

    Step 0 goes down the first street, the last step comes back up it, and each between plays one share of the
    later deals. Those may run at the same time, on desks of their own for the later streets.
    """
    deals, shares, (top, middle, bottom) = game.deals, game.shares, desks
    root = deals[0].parent  # Zero, as a plain integer: a literal would compile the helpers a second time.
    for visit in visits:
        for step in range(first, last):
            if step == 0:
                _descend(game, top, top, root, visit)
            elif step == len(shares):
                _ascend(game, top, columns, root, visit)
            else:
                _clear(top.values[step - 1])
                for deal in range(shares[step - 1], shares[step]):
                    if deals[deal].street != 1 or not _in_focus(deals, deal, visit):
                        continue
                    _descend(game, top, middle, deal, visit)
                    _clear(middle.values[0])
                    for last_deal in range(deal + 1, deals[deal].end):
                        if _in_focus(deals, last_deal, visit):
                            _descend(game, middle, bottom, last_deal, visit)
                            _ascend(game, bottom, columns, last_deal, visit)
                            _hand_back(game, bottom, middle.values[0], columns, last_deal, visit)
                    _ascend(game, middle, columns, deal, visit)
                    _hand_back(game, middle, top.values[step - 1], columns, deal, visit)


@helper
def _in_focus(deals: Integers, deal: int, visit: Any) -> bool:
    return bool(deal < deals[visit.focus].end and visit.focus < deals[deal].end)


@helper
def _descend(game: Game, above: Desk, desk: Desk, number: int, visit: Any) -> None:
    """Bring the opponent's reach into this street's first nodes, and spread it down to its last."""
    betting, deal, other, rows = game.betting, game.deals[number], 1 - visit.player, desk.rows
    street, width, step = betting.streets[deal.street], deal.width[other], betting.row_size
    if number == 0:
        for hand in range(0, width, LANES):
            store(rows, betting.value_rows[0] + hand, load(game.weights[other], hand))
    else:
        order = game.hands.above[number, other]
        _to_rows(game, above.reach, order, width, rows, street.starts[0], street.starts[1])

    for index in range(street.decisions[0], street.decisions[1]):
        node = betting.decisions[index]
        if node.player == other:
            at = deal.table[other] + node.slot * width
            if visit.mode == IMPROVE:
                decisions.spread_and_average(node, rows, step, game.regrets, game.average, at, width, visit)
            else:
                decisions.spread_reach(node, rows, step, game.average, at, width)
    _to_columns(
        game, rows, betting.reach_rows[visit.player], street.deals[0], street.deals[1], width, desk.reach
    )


@helper
def _ascend(game: Game, desk: Desk, columns: Columns, number: int, visit: Any) -> None:
    """Value the deals, then the terminals, then the decisions from the last to the first."""
    betting, deal, player, rows = game.betting, game.deals[number], visit.player, desk.rows
    street, width, twin = betting.streets[deal.street], deal.width[player], game.hands.twin[number, player]
    _gather(desk.values, game.hands.twins[number, player], width, game.hands.nobody)
    _to_rows(game, desk.values[0], twin, width, rows, street.deals[0], street.deals[1])

    for lane in range(street.ends[0], street.ends[1], LANES):
        _to_columns(
            game, rows, betting.reach_rows[player], lane, lane + LANES, deal.width[1 - player], columns.reach
        )
        losing = load(betting.losing[player], lane) * splat(visit.scale)
        half_swing = load(betting.half_swing, lane) * splat(visit.scale)
        payoffs = Payoffs(losing, half_swing, betting.half_swing[lane] > 0)  # Showdowns come first.
        settle(game.hands, number, deal.levels, player, columns, payoffs, _ahead(game, number, lane, visit))
        _to_rows(game, columns.values, twin, width, rows, lane, lane + LANES)

    step = betting.row_size
    for index in range(street.decisions[1] - 1, street.decisions[0] - 1, -1):
        node = betting.decisions[index]
        at = deal.table[player] + node.slot * width
        if node.player != player:
            decisions.add_values(node, rows, step, width)
            continue
        if visit.mode == IMPROVE:
            decisions.mean_and_regrets(node, rows, step, game.regrets, at, width, visit)
        elif visit.mode == EVALUATE:
            decisions.mean_values(node, rows, step, game.average, at, width)
        else:
            decisions.best_values(node, rows, step, width)
        for lock in game.locks:
            if visit.locked and lock.deal == number and lock.decision == index:
                decisions.hold(node, rows, step, game.locked, lock.at, width)
                if visit.mode == IMPROVE:
                    decisions.pin(node, game.regrets, at, game.locked, lock.at, width)


@inlined
def _ahead(game: Game, number: int, lane: int, visit: Any) -> Ahead:
    """One sweep's part of the player's table on this board, and of the opponent's on the next."""
    player, deal, following = (
        visit.player,
        game.deals[number],
        game.deals[min(number + 1, len(game.deals) - 1)],
    )
    street = game.betting.streets[deal.street]
    sweeps, done = (street.ends[1] - street.ends[0]) // LANES, (lane - street.ends[0]) // LANES
    cells = min(-(-street.slots[player] // sweeps), LANES)
    present = game.regrets if visit.mode == IMPROVE else game.average
    theirs = following.table[1 - player] + done * cells * following.width[1 - player]
    mine = deal.table[player] + done * cells * deal.width[player]
    return Ahead(present, game.average, theirs, mine if visit.mode != RESPOND else theirs, cells)


@helper
def _hand_back(game: Game, desk: Desk, total: Floats, columns: Columns, number: int, visit: Any) -> None:
    """Add the values at the start of this street to the parent's columns, weighted by the deal's chance."""
    deal, size = game.deals[number], (game.hands.nobody + 1) * LANES
    starts = game.betting.streets[deal.street].starts
    width, above, chance = (
        deal.width[visit.player],
        game.hands.above[number, visit.player],
        splat(deal.chance),
    )
    for group, lane in enumerate(range(starts[0], starts[1], LANES)):
        _to_columns(game, desk.rows, game.betting.reach_rows[0], lane, lane + LANES, width, columns.values)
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
    game: Game, rows: Floats, lanes: Integers, first: int, last: int, width: int, out: Floats
) -> None:
    for group, lane in enumerate(range(first, last, LANES)):
        start = group * (game.hands.nobody + 1)
        for hand in range(0, width, LANES):
            rows_to_columns(rows, hand, lanes, lane, out, (start + hand) * LANES)


@helper
def _to_rows(
    game: Game, columns: Floats, order: Integers, width: int, rows: Floats, first: int, last: int
) -> None:
    for group, lane in enumerate(range(first, last, LANES)):
        start = group * (game.hands.nobody + 1) * LANES
        for hand in range(0, width, LANES):
            columns_to_rows(columns, start, order, hand, rows, hand, game.betting.value_rows, lane)


@helper
def _clear(values: Floats) -> None:
    for at in range(0, len(values), LANES):
        store(values, at, splat(0.0))
