"""Solving a table, or solving part of one again under locks."""

from collections.abc import Callable, Sequence

import numpy as np

from overfold.errors import InputError, check_amount
from overfold.preflop.classes import CLASSES
from overfold.preflop.converging import DEFAULT_TARGET, Effort, solve_from
from overfold.preflop.locks import first_to_adapt, held_frequencies, read_table_lock
from overfold.preflop.moments import Moment
from overfold.preflop.solution import PreflopSolution, within
from overfold.preflop.table import PreflopTable
from overfold.solver.locks import Lock
from overfold.system.progress import ShowProgress


def solve_table(
    table: PreflopTable | PreflopSolution,
    *,
    locks: Sequence[Lock | str] = (),
    target: float = DEFAULT_TARGET,
    progress: ShowProgress = lambda share, words: None,
    stop: Callable[[], bool] = lambda: False,
) -> PreflopSolution:
    """Solve until no seat could gain more than ``target`` big blinds a hand by changing its strategy.

    ``table``: what to solve, or its solution, on which to set the ``locks``. With prizes it is solved in chips too.
    ``locks``: such as ``"BTN opens 60%"``. Play adapts from the raise that a lock answers, or else from the lock.
    ``progress``: called with the share that is done, and a few words.
    ``stop``: when it returns true, the result so far comes back, as not converged.

    >>> solution = solve_table(PreflopTable([10, 10], all_in_or_fold=True))
    >>> round(solution.node().frequencies["allin"], 2), round(solution.node("allin").frequencies["call"], 2)
    (0.58, 0.37)
    """
    check_amount("target", target)
    effort = Effort(target, progress, stop)
    if isinstance(table, PreflopTable):
        solution = _equilibrium(table, effort)
    elif isinstance(table, PreflopSolution):
        solution = table.beside if table.locks and table.beside else table
    else:
        raise InputError("table", "must be a PreflopTable, such as PreflopTable([100] * 6)")
    return _under_locks(solution, locks, effort) if locks else solution


def _equilibrium(table: PreflopTable, effort: Effort) -> PreflopSolution:
    def half(first: float) -> Effort:
        return effort._replace(progress=lambda share, words: effort.progress(first + share / 2, words))

    ranges = np.ones((len(table.stacks), CLASSES), np.float32)
    in_chips = _equilibrium(table.in_chips(), half(0)) if table.prizes else None
    plays, outcome = solve_from(table, Moment(table.start), ranges, half(0.5) if in_chips else effort)
    if in_chips:
        outcome = outcome._replace(seconds=outcome.seconds + in_chips.outcome.seconds)
    return PreflopSolution(table, plays, outcome, beside=in_chips)


def _under_locks(solution: PreflopSolution, locks: Sequence[Lock | str], effort: Effort) -> PreflopSolution:
    if isinstance(locks, str) or not all(isinstance(lock, Lock | str) for lock in locks):
        raise InputError("locks", "must be a list of Lock, or of texts such as 'BTN opens 60%'")
    root = solution.root
    read = [read_table_lock(root, lock) if isinstance(lock, str) else lock for lock in locks]
    written, held = held_frequencies(root, read)
    paths = [first_to_adapt(root.after(lock.line)).path for lock in written]
    start = [steps[0] for steps in zip(*paths, strict=False) if len({step.line for step in steps}) == 1][-1]
    plays, outcome = solve_from(solution.table, start.moment, start.ranges, effort, held)
    before = {step.line: step.play for step in start.path if step.play}
    left_out = solution.left_out - plays.keys() - before.keys()
    if not solution.outcome.converged:
        outcome = outcome._replace(converged=False, stopped=outcome.stopped or solution.outcome.stopped)
    merged = solution.plays | solution.added | before | within(start, plays)
    return PreflopSolution(solution.table, merged, outcome, tuple(map(str, written)), solution, left_out)
