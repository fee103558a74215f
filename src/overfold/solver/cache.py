"""Postflop solutions that the app has made or opened, kept so that an address shows the same one again."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from overfold.cards.deck import read_board, write_cards
from overfold.errors import InputError
from overfold.game.spot import Spot
from overfold.solver.archive import SUFFIX
from overfold.solver.kept import KeptFiles, key_for, key_of
from overfold.solver.locks import Lock
from overfold.solver.solution import Solution
from overfold.strategy.scale import ROUGHEST
from overfold.system.files import LARGEST_TEXT_FILE, opening_archive


@dataclass(frozen=True)
class KeptSolution:
    """Enough to tell a kept solution from the others."""

    key: str
    saved: datetime
    board: str
    pot: float
    stack: float
    players: int
    in_prizes: bool
    locks: int
    exploitability: float


def _roughness(solution: Solution) -> tuple[bool, float]:
    return not solution.converged or solution.exploitability > ROUGHEST, solution.exploitability


_FILES = KeptFiles(SUFFIX, Solution.load, _roughness)
path_of, find, forget = _FILES.path_of, _FILES.find, _FILES.forget


def solution_id(spot: Spot, locks: Sequence[Lock] = ()) -> str:
    return key_for(spot.as_dict(), list(map(str, locks)))


def keep(solution: Solution) -> str:
    return _FILES.keep(solution_id(solution.spot, solution.locks), solution)


def fetch(key: str) -> Solution:
    if solution := find(key):
        return solution
    raise InputError("solution", "is not kept here; solve the spot, or open its file, on the Solver page")


def kept_solutions() -> list[KeptSolution]:
    """No strategy is loaded."""
    return _FILES.described(_describe)


@functools.lru_cache(maxsize=5000)  # A few hundred bytes each.
def _describe(path: Path, modified: float) -> KeptSolution:
    with opening_archive("solution", path, "an Overfold solution") as file:
        header = json.loads(file.open("header.json").read(LARGEST_TEXT_FILE))
        spot, outcome = header["spot"], header["outcome"]
        return KeptSolution(
            key=key_of(path),
            saved=datetime.fromtimestamp(modified).astimezone(),
            board=write_cards(read_board(spot["board"])),
            pot=float(spot["pot"]),
            stack=float(spot["stack"]),
            players=len(outcome["ev"]),
            in_prizes="icm" in spot,
            locks=len(header["locks"]),
            exploitability=float(outcome["exploitability"]),
        )
