"""Running the engine from some moment on, until no seat could gain much by playing otherwise."""

import math
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from overfold.errors import InputError
from overfold.kernels.arrays import Floats
from overfold.preflop.endings import CLOSELY, Endings, Following
from overfold.preflop.engine import Evaluation, PreflopEngine
from overfold.preflop.floors import noise_floors
from overfold.preflop.moments import FOLD, Moment
from overfold.preflop.offers import offer_at
from overfold.preflop.plays import Plays, PreflopPlay, TableOutcome
from overfold.preflop.size import check_size
from overfold.preflop.table import PreflopTable
from overfold.preflop.tree import PreflopTree, build_tree
from overfold.system.progress import ShowProgress

DEFAULT_TARGET = 0.001
"""In big blinds a deal, which is 0.1 bb/100."""
_MOST_ITERATIONS = 1500
_NEAR = 1.5


class Schedule(NamedTuple):
    fewest: int
    """Iterations. Rare lines weigh nothing in a seat's gain, and need their time all the same."""
    growth: float
    """Of the iterations, from one evaluation to the next."""
    following: Following = CLOSELY


_WITH_FLOPS, _WITHOUT_FLOPS = Schedule(290, 1.15), Schedule(150, 1.5)


class Effort(NamedTuple):
    target: float = DEFAULT_TARGET
    progress: ShowProgress = lambda share, words: None
    stop: Callable[[], bool] = lambda: False
    schedule: Schedule | None = None
    """A shorter one will do where only the first decision matters."""


def solve_from(
    table: PreflopTable,
    moment: Moment,
    ranges: Floats,
    effort: Effort,
    held: Mapping[str, Floats] | None = None,
) -> tuple[Plays, TableOutcome]:
    """``ranges`` are by player. The lines in ``held`` keep those frequencies."""
    check_size(table, moment)
    return solve_tree(table, build_tree(moment, offer_at(table)), ranges, effort, held)


def solve_tree(
    table: PreflopTable,
    tree: PreflopTree,
    ranges: Floats,
    effort: Effort,
    held: Mapping[str, Floats] | None = None,
) -> tuple[Plays, TableOutcome]:
    start = time.perf_counter()
    if not tree.offered[0]:
        raise InputError("choices", "gives nobody a decision")
    lines = [each.line for each in tree.decisions]
    endings = Endings(table, tree, (effort.schedule or _WITH_FLOPS).following)
    kept = {decision: held[line] for decision, line in enumerate(lines) if held and line in held}
    engine = PreflopEngine(tree, endings, ranges / ranges.max(axis=1, keepdims=True), kept)
    found, converged = _converge(engine, effort, endings)
    plays = dict(zip(lines, _plays(table, tree, engine, endings, found), strict=True))
    by_seat = [table.player(seat) for seat in range(len(table.stacks))]
    results, gains = (tuple(figures[by_seat].tolist()) for figures in (found.results, found.gains))
    seconds, stopped = time.perf_counter() - start, not converged and engine.iterations < _MOST_ITERATIONS
    return plays, TableOutcome(results, gains, engine.iterations, converged, seconds, stopped)


def _converge(engine: PreflopEngine, effort: Effort, endings: Endings) -> tuple[Evaluation, bool]:
    fewest, growth, _ = effort.schedule or (_WITH_FLOPS if endings.has_flops else _WITHOUT_FLOPS)
    while True:
        found = engine.evaluate()
        gain, done = found.gains.max() / endings.unit, engine.iterations
        if gain <= effort.target and done >= fewest:
            return found, True
        if done >= _MOST_ITERATIONS or effort.stop():
            return found, False
        # Gains fall about as the iterations to the power of 1.5.
        needed = min(max(done * (gain / effort.target) ** (2 / 3), 1.2 * fewest), _MOST_ITERATIONS)
        until = math.ceil(growth * done + 2)
        if effort.schedule and done < fewest < _NEAR * until:  # It need not go beyond.
            until = fewest
        while engine.iterations < until and not effort.stop():
            effort.progress(
                min(engine.iterations / needed, 0.99), f"A seat could still gain {gain:.4f} bb a hand"
            )
            engine.iterate()


def _plays(
    table: PreflopTable, tree: PreflopTree, engine: PreflopEngine, endings: Endings, found: Evaluation
) -> list[PreflopPlay]:
    floors = noise_floors(table, tree, engine, endings.unit, found).tolist()
    no_fold = {
        decision: tree.decisions[decision].state
        for decision, moves in enumerate(tree.offered)
        if FOLD not in moves
    }
    nothing = dict(zip(no_fold, endings.with_nothing(list(no_fold.values())).tolist(), strict=True))
    plays = []
    for decision, moves in enumerate(tree.offered):
        rows = slice(*tree.links.first_row[decision : decision + 2])
        values = found.values[rows]
        evs = values - (values[moves.index(FOLD)] if FOLD in moves else nothing[decision])
        actions = tuple(move.label for move in moves)
        plays.append(
            PreflopPlay(actions, found.strategy[rows], evs, floors[decision], float(found.chances[decision]))
        )
    return plays
