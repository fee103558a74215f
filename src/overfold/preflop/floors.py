"""Each decision's noise floor: the difference in EV that could be error alone.

A flop's value is out by the model's measured error, and a hand is exposed to that as far as it goes on to a contested
pot. That goes for all-ins too, unless no line has a flop, since the ranges that meet there were chosen by the model.
The floor is that of the close hands, whose best action an error could change.
"""

import numpy as np

from overfold.kernels.arrays import Floats, Integers, divide
from overfold.preflop import flop_model
from overfold.preflop.engine import Evaluation, PreflopEngine
from overfold.preflop.moments import FOLD, sees_flop
from overfold.preflop.table import PreflopTable
from overfold.preflop.tree import PreflopTree

_ERRORS = 2.5  # Beyond so many lies about one value in a hundred.
_UNCOVERED = 0.002  # Of a range.
_CLOSE = 0.02  # Of the pot.
_ROUGHER = 2  # Times the error, for a multiway flop or one that is played for prizes.
_SHOWDOWN_ERROR = 0.001  # Of the pot.


def noise_floors(
    table: PreflopTable, tree: PreflopTree, engine: PreflopEngine, unit: float, found: Evaluation
) -> Floats:
    """By decision. ``unit`` is what a big blind is worth."""
    links, rows = tree.links, tree.links.decisions_by_row()
    ranges, errors = found.ranges[rows], engine.expected(unit * _errors(table, tree))
    losses = links.by_decision(np.maximum, found.values)[rows] - found.values
    pots = np.array([moment.state.pot_after_calling for moment in tree.decisions])
    nearly_best = 1 / (1 + (losses / (_CLOSE * unit * pots[rows, None])) ** 4)
    rivalled = links.by_decision(np.add, nearly_best)[rows] - nearly_best
    going_on = np.array([move != FOLD for moves in tree.offered for move in moves])
    close = ranges * nearly_best * (rivalled + 1e-6) * going_on[:, None]
    model = divide(np.bincount(rows, np.vecdot(close, errors)), np.bincount(rows, close.sum(axis=1)))
    floors = np.maximum(_ERRORS * model, _SHOWDOWN_ERROR * unit * pots)
    return _covering(floors, rows, losses, found.strategy * ranges * engine.free[rows, None])


def _covering(floors: Floats, rows: Integers, losses: Floats, played: Floats) -> Floats:
    """Raise each floor until it covers the solution's own free play, which in a rare line may not have settled."""
    while True:
        beyond = (
            np.bincount(rows, (played * (losses > floors[rows, None])).sum(axis=1), len(floors)) > _UNCOVERED
        )
        if not beyond.any():
            return floors
        floors[beyond] *= 1.25
        rows, losses, played = (each[beyond[rows]] for each in (rows, losses, played))


def _errors(table: PreflopTable, tree: PreflopTree) -> Floats:
    """By row: that of an ending's value, in big blinds."""
    ends = [
        row for row, moment in enumerate(tree.reached) if moment.is_ending and not moment.state.is_uncontested
    ]
    states, by_row = [tree.reached[row].state for row in ends], np.zeros(len(tree.reached))
    flops = np.array(list(map(sees_flop, states)))
    pots = np.array([state.pot - state.uncalled for state in states])
    behind = np.array([sorted(map(state.stacks.__getitem__, state.left))[-2] for state in states])
    errors = flop_model.error(behind / pots)
    errors *= np.where([len(state.left) > 2 or bool(table.prizes) for state in states], _ROUGHER, 1)
    all_in = flop_model.error(np.ones(1))[0] if flops.any() else 0
    by_row[ends] = pots * np.maximum(np.where(flops, errors, all_in), _SHOWDOWN_ERROR)
    return by_row
