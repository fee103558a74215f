"""Where a table's solution comes from: it is shipped, it was kept, or it is solved and then kept.

A solution's *origin* is the flop model that made it, or the file that it was opened from. It is a part of the id, so
that a new model never shows an old answer, and an opened file never stands in for a solve.
"""

import functools
import hashlib
import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from overfold.errors import InputError, renaming
from overfold.preflop.archive import SUFFIX, read_outline
from overfold.preflop.locks import held_frequencies, read_table_lock
from overfold.preflop.plays import Plays
from overfold.preflop.question import table_fields
from overfold.preflop.rare_lines import RareLine, UnsolvedLineError
from overfold.preflop.shipped import shipped_as, shipped_tables
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.table import PreflopTable
from overfold.solver.archive import is_solution
from overfold.solver.kept import KeptFiles, key_for, key_of
from overfold.system.progress import ShowProgress
from overfold.version import __version__

_log = logging.getLogger(__name__)


def _roughness(solution: PreflopSolution) -> tuple[bool, float]:
    return not solution.outcome.converged, max(solution.gains)


_FILES = KeptFiles(SUFFIX, PreflopSolution.load, _roughness)
forget = _FILES.forget


@functools.cache
def model_version() -> str:
    """It changes with the flop model, and with the release, whose usual sizes may differ."""
    files = sorted(Path(__file__).parent.glob("flop_*.*"))
    return key_for(__version__, *map(_digest, files))


def solution_id(table: PreflopTable, locks: Sequence[str] = (), origin: str = "") -> str:
    return key_for(table_fields(table), table.as_dict().get("choices"), locks, origin or model_version())


def at_hand(table: PreflopTable, locks: Sequence[str] = (), origin: str = "") -> PreflopSolution | None:
    """One that is shipped or kept. A lock that does not fit the table is refused, once its equilibrium is known."""
    if locks:
        equilibrium = at_hand(table, (), origin)
        return equilibrium and _find(solution_id(table, written_locks(equilibrium, locks), origin))
    if not origin and (shipped := shipped_as(table)):
        return shipped.solution
    return _find(solution_id(table, (), origin))


def fetch(key: str) -> PreflopSolution:
    """By a name that ``name_of`` gave."""
    if key in shipped_tables():
        return shipped_tables()[key].solution
    if solution := _FILES.find(key):
        return solution
    raise InputError("solution", "is not kept here; solve the table, or open its file, on the Solver page")


def path_of(key: str) -> Path:
    return shipped_tables()[key].path if key in shipped_tables() else _FILES.path_of(key)


def keep(solution: PreflopSolution, origin: str = "") -> str:
    return _FILES.keep(solution_id(solution.table, solution.locks, origin), solution)


def name_of(solution: PreflopSolution, origin: str = "") -> str:
    """The key of the shipped table that it is, or else its id."""
    if not origin and not solution.locks and (shipped := shipped_as(solution.table)):
        return shipped.key
    return solution_id(solution.table, solution.locks, origin)


def kept_tables() -> list[PreflopTable]:
    """Those that were solved here with this flop model, the latest first."""
    return [table for key, table in _FILES.described(_describe) if key == solution_id(table)]


def solved(
    table: PreflopTable,
    locks: Sequence[str] = (),
    origin: str = "",
    *,
    progress: ShowProgress,
    stop: Callable[[], bool],
) -> PreflopSolution:
    """What is at hand, unless it was stopped early. What has to be solved is kept."""
    found = at_hand(table, locks, origin)
    if found and not found.outcome.stopped:
        return found
    from overfold.preflop.solving import solve_table  # What is at hand opens without numba.

    start: PreflopTable | PreflopSolution = table
    if locks:
        start = completing(solved(table, (), origin, progress=progress, stop=stop), progress)
    solution = solve_table(start, locks=locks, progress=progress, stop=stop)
    _try_to_keep(solution_id(table, solution.locks, origin), solution)
    return solution


def completing(
    solution: PreflopSolution, progress: ShowProgress = lambda share, words: None
) -> PreflopSolution:
    """The same solution, whose rare lines are solved once and then kept."""
    return solution.with_rare_lines(functools.partial(solved_line, progress=progress, stop=lambda: False))


def line_id(line: RareLine) -> str:
    ranges = hashlib.sha256(line.ranges.tobytes()).hexdigest()
    return key_for(solution_id(line.table), line.moment.line, ranges)


def kept_line(line: RareLine) -> Plays:
    if kept := _find(line_id(line)):
        return kept.plays
    raise UnsolvedLineError(line)


def solved_line(line: RareLine, *, progress: ShowProgress, stop: Callable[[], bool]) -> Plays:
    """One that is stopped is not kept, since nothing would tell it from the rest of its solution."""
    if kept := _find(line_id(line)):
        return kept.plays
    from overfold.preflop.converging import Effort, solve_from  # What is kept opens without numba.

    plays, outcome = solve_from(line.table, line.moment, line.ranges, Effort(progress=progress, stop=stop))
    if not stop():
        _try_to_keep(line_id(line), PreflopSolution(line.table, plays, outcome))
    return plays


def read_file(path: Path) -> PreflopTable | PreflopSolution:
    """A table file or a saved solution."""
    with renaming(spot="table"):
        saved = path.suffix == SUFFIX or is_solution(path)
    return PreflopSolution.load(path) if saved else PreflopTable.load(path)


def take_in(path: Path) -> tuple[PreflopTable, tuple[str, ...], str]:
    """A file's table, locks and origin. A solution is kept, to be found again by them."""
    found = read_file(path)
    if isinstance(found, PreflopTable):
        return found, (), ""
    origin = _digest(path)
    if found.locks and found.beside:
        keep(found.beside, origin)
    keep(found, origin)
    return found.table, found.locks, origin


def written_locks(equilibrium: PreflopSolution, locks: Sequence[str]) -> tuple[str, ...]:
    """As a solution lists them, however they were typed."""
    root = completing(equilibrium).root
    written, _ = held_frequencies(root, [read_table_lock(root, lock) for lock in locks])
    return tuple(map(str, written))


def _try_to_keep(key: str, solution: PreflopSolution) -> None:
    try:
        _FILES.keep(key, solution)
    except InputError as error:  # A full disk must not cost the result.
        _log.warning("The solution could not be kept: %s.", error.reason)


def _find(key: str) -> PreflopSolution | None:
    try:
        return _FILES.find(key)
    except InputError:  # A table is solved even where the data folder cannot be written.
        return None


@functools.lru_cache(maxsize=1000)
def _describe(path: Path, modified: float) -> tuple[str, PreflopTable]:
    return key_of(path), read_outline(path)[0]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]
