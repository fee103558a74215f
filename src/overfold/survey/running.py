"""Running a survey's solves, keeping each as it finishes."""

import hashlib
import json
import time
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.game.textures import texture_named
from overfold.solver.fitting import check_memory
from overfold.solver.solving import solve
from overfold.survey import record
from overfold.survey.plan import Batch, Plan
from overfold.survey.results import VERSION, Figures, Solve, Survey
from overfold.survey.summary import SurveyReport
from overfold.system.executors import Workers, on_cluster, on_cores
from overfold.system.faults import explain_fault
from overfold.system.files import replacing, reporting
from overfold.system.resources import cores, free_memory
from overfold.text.display import counted
from overfold.version import __version__


@dataclass(frozen=True)
class Failure:
    matchup: str
    size: float
    flop: str
    reason: str


@dataclass
class RunStatus:
    """How a run stands."""

    total: int
    resumed: int = 0
    solved: int = 0
    failed: list[Failure] = field(default_factory=list)
    seconds_left: float | None = None

    @property
    def done(self) -> int:
        return self.resumed + self.solved + len(self.failed)


@dataclass(frozen=True)
class RunReport(SurveyReport):
    solved: int
    resumed: int
    failed: list[Failure]
    result: str
    """The file that was written."""


@dataclass(frozen=True, eq=False)
class _Task:
    batch: Batch
    flop: str
    target: float

    @property
    def spot(self) -> dict[str, Any]:
        return self.batch.series[0].spot(self.flop)

    @property
    def lines(self) -> list[str]:
        return [series.line for series in self.batch.series]

    @property
    def name(self) -> str:
        """It covers all that decides the solve, the release included, so a changed survey cannot find a stale one."""
        facts = json.dumps([VERSION, __version__, self.spot, self.lines, self.target])
        return hashlib.sha256(facts.encode()).hexdigest()[:32]


def run_survey(
    plan: Plan,
    out: Path,
    kept: Path,
    *,
    cluster: str | None = None,
    workers: int | None = None,
    progress: Callable[[RunStatus], None] = lambda _: None,
) -> RunStatus:
    """Solve whatever the folder ``kept`` lacks, and write the result to ``out``."""
    with reporting("survey", kept):
        kept.mkdir(parents=True, exist_ok=True)
    # Flop by flop, so that the time left is judged on a fair mix of trees.
    tasks = [_Task(batch, flop, plan.target) for batch in plan.batches for flop in batch.flops]
    tasks.sort(key=lambda task: list(task.batch.flops).index(task.flop) / len(task.batch.flops))
    paths = {task: kept / task.name for task in tasks}
    wanted = [task for task, path in paths.items() if _read_kept(path) is None]
    run = RunStatus(len(paths), resumed=len(paths) - len(wanted))
    progress(run)
    if wanted:
        start = time.monotonic()
        with on_cluster(cluster) if cluster else _on_cores(wanted, workers) as pool:
            calls = ((task, (task.spot, task.lines, task.target)) for task in wanted)
            for task, future in pool.run(solve_flop, calls):
                if error := future.exception():
                    series, reason = task.batch.series[0], explain_fault(error)
                    run.failed.append(Failure(series.matchup, series.size, task.flop, reason))
                else:
                    with replacing("survey", paths[task]) as file:
                        file.write(future.result())
                    run.solved += 1
                run.seconds_left = (time.monotonic() - start) / max(run.solved, 1) * (run.total - run.done)
                progress(run)

    _write(plan, out, paths)
    return run


def _write(plan: Plan, out: Path, paths: dict[_Task, Path]) -> None:
    """A result of the solves that are there, if any are."""
    numbers = {id(series): number for number, series in enumerate(plan.series)}
    solves, sources, missing = [], {}, 0
    for task, path in paths.items():
        found, first = _read_kept(path), numbers[id(task.batch.series[0])]
        missing += not found
        sources[first, task.flop] = path
        texture, weight = texture_named(task.flop), task.batch.flops[task.flop]
        solves += [
            Solve(number, task.flop, texture, weight, figures, first if number > first else None)
            for number, figures in enumerate(found[0] if found else [], first)
        ]
    if solves:
        solves.sort(key=lambda solve: solve.series)
        survey = Survey(out, plan.name, plan.target, plan.series, solves, missing)
        survey.write(lambda solve: _unpack(sources[solve.series, solve.flop].read_bytes())[1])


def solve_flop(
    spot: dict[str, Any],
    lines: list[str],
    target: float,
    threads: int = 1,
    stop: Callable[[], bool] = lambda: False,
) -> bytes:
    """One solve, as it is kept."""
    read = read_spot(spot)
    solution = solve(read, target=target, threads=threads, stop=stop)
    if not solution.converged:
        raise InputError("target", f"was not reached in {counted(solution.iterations, 'iteration')}")
    figures = []
    for line in lines:
        gap = solution.node(line).gap
        assert gap is not None  # Every series offers its bet.
        equity, exploitability = gap.causes.defender_equity, solution.exploitability
        figures.append(Figures(gap.reach, gap.alpha, gap.fold, gap.call, gap.raise_, equity, exploitability))
    return zlib.compress(json.dumps(figures, default=asdict).encode() + b"\n" + record.encode(solution.root))


def _unpack(packed: bytes) -> tuple[list[Figures], bytes]:
    figures, _, flop = zlib.decompress(packed).partition(b"\n")
    return [Figures(**each) for each in json.loads(figures)], flop


def _read_kept(path: Path) -> tuple[list[Figures], bytes] | None:
    try:
        return _unpack(path.read_bytes())
    except (OSError, zlib.error):  # Missing or damaged: it is solved again.
        return None


def _on_cores(wanted: list[_Task], workers: int | None) -> AbstractContextManager[Workers]:
    """As many solves at once as fit in memory."""
    allowed = workers or cores()
    largest = max(map(_memory, {id(task.batch): task for task in wanted}.values()))
    at_once = max(1, min(allowed, len(wanted), int(0.8 * free_memory() / largest)))
    return on_cores(at_once, allowed // at_once)


def _memory(task: _Task) -> int:
    """About the most that any flop needs: no suits are alike. A solve that cannot run will say why itself."""
    try:
        return check_memory(read_spot(task.spot), target=task.target, threads=1, isomorphism=False)
    except InputError as error:
        return free_memory() if error.field == "memory" else 1
