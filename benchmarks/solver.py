"""Time to the same exploitability, in alternation with another solver that you supply. Each solve is a new process.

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
from pathlib import Path

from overfold import Spot


def compare(title: str, commands: dict[str, list[str]], repeats: int) -> None:
    def run(command: list[str]) -> dict[str, float]:
        return dict(json.loads(subprocess.run(command, check=True, capture_output=True).stdout))

    rounds = [{name: run(command) for name, command in commands.items()} for _ in range(repeats)]
    seconds = {name: sorted(each[name]["solve_seconds"] for each in rounds) for name in commands}
    print(title)
    for name, result in rounds[-1].items():
        median, ours = statistics.median(seconds[name]), statistics.median(seconds["overfold"])
        print(
            f"  {name:10} {median:8.4f} s ({seconds[name][0]:.4f} to {seconds[name][-1]:.4f})  "
            f"{median / ours:5.2f} times ours  {result['memory_bytes'] / 1e6:7.2f} MB",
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
    parser.add_argument("--repeats", type=int, default=3, help="rivers get five times as many")
    parser.add_argument("--target", default="0.005")
    parser.add_argument("--compile", action="store_true", help="also time the first use, with compiling")
    arguments = parser.parse_args()
    for path in arguments.spots:
        ours = [sys.executable, "-m", "overfold", "solve", str(path), "--target", arguments.target, "--json"]
        commands = {"overfold": [*ours, "--threads", "1"], "2 threads": [*ours, "--threads", "2"]}
        if arguments.peer:
            commands["peer"] = [*shlex.split(arguments.peer), str(path), arguments.target]
        repeats = arguments.repeats * (5 if Spot.load(path).street == "river" else 1)
        compare(f"{path.stem} to {float(arguments.target):.1%}", commands, repeats)
    if arguments.compile:
        print(f"first use, with compiling: {first_compile():.1f} s")


if __name__ == "__main__":
    main()
