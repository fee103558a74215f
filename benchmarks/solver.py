"""Time to the same exploitability, in alternation with another solver that you supply.

The peer is run as ``PEER SPOT_FILE TARGET``, with the target as a fraction of the pot. It must solve on one
thread and print JSON with ``solve_seconds`` (set-up and convergence checks included), ``iterations`` and
``memory_bytes``.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from overfold import Spot, solve
from overfold.solver.solution import report_solution

Timed = Callable[[], dict[str, Any]]


def ours(path: Path, target: float, **options: Any) -> Timed:
    return lambda: vars(report_solution(solve(Spot.load(path), target=target, **options)))


def theirs(peer: str, path: Path, target: float) -> Timed:
    return lambda: dict(json.loads(subprocess.check_output([*shlex.split(peer), str(path), str(target)])))


def compare(title: str, runs: dict[str, Timed], repeats: int) -> None:
    rounds = [{name: run() for name, run in runs.items()} for _ in range(repeats)]
    seconds = {name: statistics.median(each[name]["solve_seconds"] for each in rounds) for name in runs}
    print(title)
    for name, result in rounds[-1].items():
        print(
            f"  {name:10} {seconds[name]:8.4f} s  {seconds[name] / seconds['overfold']:5.2f} times ours  "
            f"{result['iterations']:4} iterations  {result['memory_bytes'] / 1e6:7.2f} MB",
            flush=True,
        )


def first_compile() -> float:
    """The whole of a first-ever ``overfold solve`` on a river."""
    spot = ["--board", "Ks9h5d2c7h", "--oop", "written_bb_call_vs_btn", "--ip", "written_btn_open"]
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        command = [sys.executable, "-m", "overfold", "solve", *spot]
        subprocess.run(command, env={**os.environ, "NUMBA_CACHE_DIR": cache}, check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spots", nargs="+", type=Path)
    parser.add_argument("--peer", help="the command that runs the other solver")
    parser.add_argument(
        "--repeats", type=int, default=3, help="for turns and flops; rivers get ten times as many"
    )
    parser.add_argument("--targets", type=float, nargs="+", default=[0.005, 0.001])
    arguments = parser.parse_args()
    for path in arguments.spots:
        street = Spot.load(path).street
        for target in arguments.targets:
            runs = {"overfold": ours(path, target, threads=1)}
            if arguments.peer:
                runs["peer"] = theirs(arguments.peer, path, target)
            if target == 0.005:
                runs["compact"] = ours(path, target, threads=1, compact=True)
                runs["2 threads"] = ours(path, target, threads=2)
            compare(
                f"{path.stem} to {target:.1%}", runs, arguments.repeats * (10 if street == "river" else 1)
            )
    print(f"first use, with compiling: {first_compile():.1f} s")


if __name__ == "__main__":
    main()
