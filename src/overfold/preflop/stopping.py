"""Why a solve ended short of its target."""

from overfold.preflop.solution import PreflopSolution


def was_stopped(solution: PreflopSolution) -> bool:
    """Whether solving again would get further. It would not where the iterations ran out."""
    if solution.outcome.converged:
        return False
    from overfold.preflop.converging import MOST_ITERATIONS  # A finished solution opens without numba.

    if solution.locks and solution.beside and not solution.beside.outcome.converged:
        return was_stopped(solution.beside)
    return solution.outcome.iterations < MOST_ITERATIONS
