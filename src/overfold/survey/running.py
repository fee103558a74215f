"""Running a survey's solves, keeping each as it finishes."""

import hashlib
import json
import logging
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from overfold import __version__
from overfold.cards.deck import read_board
from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.solver.solution import root_of
from overfold.solver.solving import check_memory, solve
from overfold.survey import flops, record
from overfold.survey.plan import Plan
from overfold.survey.results import VERSION, Figures, Series, Solve, Survey
from overfold.survey.summary import SurveyReport
from overfold.system.files import replacing, reporting
from overfold.system.resources import cores, free_memory

Work = Callable[[dict[str, Any], str, float], bytes]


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
    paths = {
        (index, flop): kept / _name(series, flop, plan.target)
        for flop in plan.flops
        for index, series in enumerate(plan.series)
    }
    wanted = [task for task, path in paths.items() if _read_kept(path) is None]
    run = RunStatus(len(paths), resumed=len(paths) - len(wanted))
    progress(run)
    if wanted:
        start = time.monotonic()
        with _on_cluster(cluster) if cluster else _on_cores(plan, wanted, workers) as (executor, work):
            futures = {
                executor.submit(work, plan.series[index].spot(flop), plan.series[index].line, plan.target): (
                    index,
                    flop,
                )
                for index, flop in wanted
            }
            for future in as_completed(futures):
                index, flop = futures.pop(future)
                if future.cancelled():
                    raise InputError(
                        "cluster", "was lost. The finished solves are kept; run the same command to go on."
                    )
                if error := future.exception():
                    series = plan.series[index]
                    run.failed.append(
                        Failure(series.matchup, series.size, flop, str(error) or type(error).__name__)
                    )
                else:
                    with replacing("survey", paths[index, flop]) as file:
                        file.write(future.result())
                    run.solved += 1
                run.seconds_left = (time.monotonic() - start) / max(run.solved, 1) * len(futures)
                progress(run)

    solves = [
        Solve(index, flop, flops.texture(read_board(flop)), plan.flops[flop], found[0])
        for (index, flop), path in sorted(paths.items(), key=lambda item: item[0][0])
        if (found := _read_kept(path))
    ]
    if solves:
        survey = Survey(out, plan.name, plan.target, plan.series, solves, missing=len(paths) - len(solves))
        survey.write(lambda solve: _unpack(paths[solve.series, solve.flop].read_bytes())[1])
    return run


def solve_flop(
    spot: dict[str, Any],
    line: str,
    target: float,
    threads: int = 1,
    stop: Callable[[], bool] = lambda: False,
    release: str = __version__,
) -> bytes:
    """One solve. Plain data goes in and bytes come out, so a worker needs no disk in common with anyone."""
    if release != __version__:
        raise InputError("cluster", f"has a worker with Overfold {__version__}, and this is {release}")
    solution = solve(read_spot(spot), target=target, threads=threads, stop=stop)
    if not solution.converged:
        raise InputError("target", f"was not reached in {solution.iterations:,} iterations")
    gap = solution.node(line).gap
    assert gap is not None  # Every series offers its bet.
    figures = Figures(
        gap.reach,
        gap.alpha,
        gap.fold,
        gap.call,
        gap.raise_,
        gap.causes.defender_equity,
        solution.exploitability,
    )
    return zlib.compress(json.dumps(asdict(figures)).encode() + b"\n" + record.encode(root_of(solution)))


def _name(series: Series, flop: str, target: float) -> str:
    """A solve is kept under all that decides it, the release included, so a changed survey cannot find a stale one."""
    return hashlib.sha256(
        json.dumps([VERSION, __version__, series.spot(flop), series.line, target]).encode()
    ).hexdigest()[:32]


def _unpack(packed: bytes) -> tuple[Figures, bytes]:
    figures, _, flop = zlib.decompress(packed).partition(b"\n")
    return Figures(**json.loads(figures)), flop


def _read_kept(path: Path) -> tuple[Figures, bytes] | None:
    try:
        return _unpack(path.read_bytes())
    except (OSError, zlib.error):  # Missing or damaged: it is solved again.
        return None


@contextmanager
def _on_cores(
    plan: Plan, wanted: list[tuple[int, str]], workers: int | None
) -> Iterator[tuple[Executor, Work]]:
    """As many solves at once as fit in memory. The kernels release the interpreter lock, so threads will do."""
    allowed = workers or cores()
    largest = max(_memory(plan.series[index], flop) for index, flop in dict(wanted).items())
    at_once = max(1, min(allowed, len(wanted), int(0.8 * free_memory() / largest)))
    leaving, pool = threading.Event(), ThreadPoolExecutor(at_once)
    try:
        yield pool, partial(solve_flop, threads=allowed // at_once, stop=leaving.is_set)
    finally:
        leaving.set()
        pool.shutdown(cancel_futures=True)


def _memory(series: Series, flop: str) -> int:
    """About the most that any flop needs: no suits are alike. A solve that cannot run will say why itself."""
    try:
        return check_memory(read_spot(series.spot(flop)), threads=1, isomorphism=False)
    except InputError as error:
        return free_memory() if error.field == "memory" else 1


@contextmanager
def _on_cluster(address: str) -> Iterator[tuple[Executor, Work]]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "cluster", 'needs Dask: in the Overfold folder, run pip install ".[cluster]"'
        ) from None
    # It logs a lost scheduler as a traceback.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError("cluster", f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False), partial(solve_flop, release=__version__)  # type: ignore[no-untyped-call]
