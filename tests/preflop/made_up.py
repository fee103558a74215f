"""Solutions with invented plays, so that what is said of them can be checked without the solver."""

from dataclasses import replace

import numpy as np

from overfold.cards.grid import CELL_NAMES
from overfold.preflop.moments import Moment
from overfold.preflop.offers import offer_at
from overfold.preflop.plays import PreflopPlay, TableOutcome
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.tree import build_tree

COMBOS = np.array([6 if len(name) == 2 else 4 if name[2] == "s" else 12 for name in CELL_NAMES])
FLOOR = 0.25


def made_up(table, shares=None, *, seed=0, converged=True, iterations=7, ran_out=False, **fields):
    """Every hand mixes at random, but at the lines in ``shares``, where all take each action so often."""
    tree, dice, plays = build_tree(Moment(table.start), offer_at(table)), np.random.default_rng(seed), {}
    for moment, moves in zip(tree.decisions, tree.offered, strict=True):
        frequencies = dice.dirichlet(np.ones(len(moves)), 169).T
        if moment.line in (shares or {}):
            frequencies[:] = np.maximum(shares[moment.line], 1e-9).reshape(len(moves), -1)
        evs = dice.normal(size=frequencies.shape) * [[move.word != "fold"] for move in moves]
        actions = tuple(move.label for move in moves)
        plays[moment.line] = PreflopPlay(actions, frequencies.astype("f4", "C"), evs.astype("f4"), FLOOR, 0.5)
    seats = range(len(table.stacks))
    results, gains = tuple(seed + seat - 1.25 for seat in seats), tuple((seat + 1) / 1e4 for seat in seats)
    outcome = TableOutcome(results, gains, iterations, converged, 1.5, stopped=not converged and not ran_out)
    return PreflopSolution(table, plays, outcome, **fields)


def share(play, action, weights=1.0):
    """Of a range, by counting combos."""
    return float(np.average(play.frequencies[action], weights=weights * COMBOS))


def without(solution, line):
    """As a shipped table leaves a line out."""
    plays = {each: play for each, play in solution.plays.items() if not each.startswith(line)}
    return replace(solution, plays=plays, left_out=frozenset({line}))
