"""What the app does to get a spot's solution: take it from the cache, solve it on the spot, or leave it to a job."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from overfold.game.spot import Spot, read_spot, read_spot_file
from overfold.solver import cache
from overfold.solver.archive import is_solution
from overfold.solver.converging import Progress
from overfold.solver.locks import Lock
from overfold.solver.solution import Solution
from overfold.solver.solving import cells_in, solve
from overfold.system.caching import MB, cached_within
from overfold.system.progress import ShowProgress

_AT_ONCE = 100_000  # Cells of a tree that is solved as the player types: most rivers.
_AT_ONCE_TARGETS = {2: 0.0005, 3: 0.002}  # By the number of players.


def solution_at_hand(spot: Spot, locks: Sequence[Lock], target: float) -> Solution | None:
    """One that is kept, or that takes only a moment."""
    if kept := cache.find(cache.solution_id(spot, locks)):
        return kept
    if spot.street != "river" or cells_in(spot) > _AT_ONCE:
        return None
    sharp = _AT_ONCE_TARGETS[len(spot.setup.positions)]
    return _solve_at_once(json.dumps(spot.as_dict()), tuple(locks), min(target, sharp), target)


def solved(spot: Spot, locks: Sequence[Lock], target: float) -> Solution:
    """The same, where there has to be one."""
    return solution_at_hand(spot, locks, target) or cache.fetch(cache.solution_id(spot, locks))


def take_in(path: Path, look_up: Callable[[str, str], str]) -> tuple[Spot, Sequence[Lock], list[str]]:
    """What a file is about, and any settings that are left out. A solution goes into the cache, to be found again."""
    if not is_solution(path):
        document, left_out = read_spot_file("file", path)
        return read_spot(document, look_up), (), left_out
    solution = Solution.load(path)
    cache.keep(solution)
    return solution.spot, solution.locks, []


def solve_and_keep(
    spot: Spot,
    locks: Sequence[Lock],
    target: float,
    compact: bool,
    *,
    progress: ShowProgress,
    stop: Callable[[], bool],
) -> str:
    """Returns the solution's id. Locks start from the kept equilibrium, if there is one."""
    known = cache.find(cache.solution_id(spot)) if locks else None

    def show(state: Progress) -> None:
        progress(state.share_done, str(state))

    solution = solve(known or spot, target=target, locks=locks, compact=compact, stop=stop, progress=show)
    progress(1.0, "Saving")
    cache.forget()
    return cache.keep(solution)


def kept_id(solution: Solution) -> str:
    """The id under which the cache holds this solution, after putting it there if need be."""
    key = cache.solution_id(solution.spot, solution.locks)
    return key if cache.find(key) else cache.keep(solution)


@cached_within(30 * MB)
def _solve_at_once(spot: str, locks: tuple[Lock, ...], sharp: float, target: float) -> Solution:
    """To ``sharp``; or where that is out of reach, to what is, as long as it meets the player's own target."""
    found = solve(read_spot(json.loads(spot)), target=sharp, locks=locks)
    if found.converged or found.exploitability > target:
        return found
    return solve(found.spot, target=min(2 * max(found.exploitability, sharp), target), locks=locks)
