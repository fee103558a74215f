"""The preflop solver's speed, and its play scored at another solver's EVs.

``python -m benchmarks.preflop speed [TABLE]`` times three tables, each in a new process.
``python -m benchmarks.preflop score TABLE SOLVED`` scores a table. SOLVED is JSON with the ``nodes`` of
``overfold preflop --nodes``, made by another solver.
"""

import json
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from overfold.cards.grid import CELL_NAMES
from overfold.preflop.classes import COMBOS_OF
from overfold.preflop.node import PreflopNode
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.solving import solve_table
from overfold.preflop.table import PreflopTable

KINDS = ("first in", "big blind against an open", "others against an open", "opener against a 3-bet", "other")
FINAL_TABLE = PreflopTable(
    [12, 7, 18, 9, 25, 5, 14, 11, 8],
    big_blind_ante=1,
    prizes=[30, 20, 14, 10, 8, 6, 5, 4, 3],
    all_in_or_fold=True,
)


class NodeScore(NamedTuple):
    line: str
    kind: str
    loss: float
    """The bb a hand that our frequencies lose at the reference's EVs, over its range."""
    beyond: float
    """The share of the reference's play that loses more than the noise floor, at our EVs."""
    floor: float
    chance: float


def kind_of(node: PreflopNode) -> str:
    raisers, player = node.moment.raisers, node.moment.player
    if not raisers:
        return KINDS[0]
    if len(raisers) == 1:
        return KINDS[1] if node.table.names[player] == "BB" else KINDS[2]
    return KINDS[3] if len(raisers) == 2 and player == raisers[0] else KINDS[4]


def score(solution: PreflopSolution, reference: dict[str, Any]) -> list[NodeScore]:
    scores = []
    for line, theirs in reference.items():
        node = solution.node(line)
        assert node.play is not None
        held = [CELL_NAMES.index(name) for name in theirs["hands"]]
        weights, frequencies, evs = (
            np.array([hand[key] for hand in theirs["hands"].values()]).T
            for key in ("weight", "frequencies", "evs")
        )
        weights = weights * COMBOS_OF[held] / (weights @ COMBOS_OF[held])
        loss = (node.play.frequencies[:, held] * (evs.max(axis=0) - evs)).sum(axis=0) @ weights
        ours, floor = node.play.evs[:, held], node.play.noise_floor
        beyond = (frequencies * (ours.max(axis=0) - ours > floor)).sum(axis=0) @ weights
        scores.append(NodeScore(line, kind_of(node), float(loss), float(beyond), floor, node.play.chance))
    return scores


def show_score(table: Path, solved: Path) -> None:
    solution = solve_table(PreflopTable.load(table))
    by_kind = defaultdict(list)
    for each in (scores := score(solution, json.loads(solved.read_text())["nodes"])):
        by_kind[each.kind].append(each)
    print(f"{'':28}nodes   loss  beyond the floor  (worst node)  floor")
    for kind, own in [*((kind, by_kind[kind]) for kind in KINDS if by_kind[kind]), ("all", scores)]:
        beyond = [each.beyond for each in own]
        print(
            f"{kind:28}{len(own):5} {fmean(each.loss for each in own):.4f} {fmean(beyond):17.2%} "
            f"{max(beyond):13.2%} {fmean(each.floor for each in own):6.3f}"
        )
    for each in by_kind[KINDS[0]] + by_kind[KINDS[1]]:
        playing = 1 - solution.node(each.line).frequencies["fold"]
        print(f"{each.line or 'start':40} plays {playing:.1%}, loses {each.loss:.4f}, floor {each.floor:.3f}")


def _timed(table: PreflopTable) -> str:
    import resource  # Windows has none, and runs the rest of this file in the tests.

    start = time.perf_counter()
    solution = solve_table(table)
    seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return (
        f"{len(solution.plays):,} decisions, {solution.outcome.iterations} iterations, {seconds:.1f} s, "
        f"{peak:.0f} MB, largest gain {max(solution.gains):.5f}"
    )


def show_speed(*files: Path) -> None:
    tables = {path.name: PreflopTable.load(path) for path in files}
    tables |= {"six seats": PreflopTable([100] * 6), "nine seats, all-in or fold, prizes": FINAL_TABLE}
    solve_table(PreflopTable([10, 10], all_in_or_fold=True))  # Compiles the kernels, if need be.
    for name, table in tables.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            print(f"{name}: {process.submit(_timed, table).result()}")


if __name__ == "__main__":
    command, *paths = sys.argv[1:]
    if command == "speed":
        show_speed(*map(Path, paths))
    else:
        show_score(*map(Path, paths))
