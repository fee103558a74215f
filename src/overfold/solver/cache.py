"""Solutions that the app has made or opened, kept so that an address shows the same one again.

This is a cache: the oldest go when it outgrows its limit. What the user downloads or saves is theirs to keep.
"""

import contextlib
import functools
import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from overfold.cards.deck import read_board, write_cards
from overfold.errors import InputError, quoted
from overfold.game.spot import Spot
from overfold.solver.archive import SUFFIX
from overfold.solver.locks import Lock
from overfold.solver.solution import Solution
from overfold.strategy.scale import ROUGHEST
from overfold.system.caching import MB, cached_within
from overfold.system.files import LARGEST_TEXT_FILE, opening_archive, reporting
from overfold.system.home import home

LARGEST_CACHE = 4 * 10**9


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


def solution_id(spot: Spot, locks: Sequence[Lock] = ()) -> str:
    return hashlib.sha256(json.dumps([spot.as_dict(), list(map(str, locks))]).encode()).hexdigest()[:20]


def cache_folder() -> Path:
    folder = home() / "solutions"
    with reporting("solution", folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def path_of(key: str) -> Path:
    """The latest copy, if there is any."""
    if not re.fullmatch("[0-9a-f]{20}", key):
        raise InputError("solution", f"{quoted(key)} is not the id of a solution")
    return max(cache_folder().glob(f"{key}*{SUFFIX}"), default=cache_folder() / f"{key}{SUFFIX}")


def keep(solution: Solution) -> str:
    """A better solution of the same spot stays: a cancelled solve must not cost the player a good one."""
    key = solution_id(solution.spot, solution.locks)
    if _improves(solution, path_of(key)):
        # Each copy has a name of its own, because Windows cannot replace one that a download holds open.
        copies = path_of(key).stem.partition("_")[2] or 0
        solution.save(cache_folder() / f"{key}_{int(copies) + 1:06}{SUFFIX}")
    room = LARGEST_CACHE
    for path in sorted(cache_folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime):
        room -= path.stat().st_size
        if (path != path_of(key)) if path.stem.startswith(key) else room < 0:
            with contextlib.suppress(OSError):  # If it is open, it goes next time.
                path.unlink()
    return key


def find(key: str) -> Solution | None:
    path = path_of(key)
    try:
        return _load(path, path.stat().st_mtime_ns)
    except (FileNotFoundError, InputError):  # A damaged copy is simply solved again.
        return None


def fetch(key: str) -> Solution:
    if solution := find(key):
        return solution
    raise InputError("solution", "is not kept here; solve the spot, or open its file, on the Solver page")


def kept_solutions() -> list[KeptSolution]:
    """The latest first, without any that is damaged. No strategy is loaded."""
    found = {}
    for path in sorted(cache_folder().glob(f"*{SUFFIX}")):  # So a later copy takes an earlier one's place.
        with contextlib.suppress(FileNotFoundError, InputError):
            kept = _describe(path, path.stat().st_mtime)
            found[kept.key] = kept
    return sorted(found.values(), key=lambda kept: kept.saved, reverse=True)


@functools.lru_cache(maxsize=5000)  # A few hundred bytes each.
def _describe(path: Path, modified: float) -> KeptSolution:
    with opening_archive("solution", path, "an Overfold solution") as file:
        header = json.loads(file.open("header.json").read(LARGEST_TEXT_FILE))
        spot, outcome = header["spot"], header["outcome"]
        return KeptSolution(
            key=path.stem.partition("_")[0],
            saved=datetime.fromtimestamp(modified).astimezone(),
            board=write_cards(read_board(spot["board"])),
            pot=float(spot["pot"]),
            stack=float(spot["stack"]),
            players=len(outcome["ev"]),
            in_prizes="icm" in spot,
            locks=len(header["locks"]),
            exploitability=float(outcome["exploitability"]),
        )


def forget() -> None:
    """Free the memory of the solutions that were loaded."""
    _load.clear()


def _improves(solution: Solution, path: Path) -> bool:
    def roughness(each: Solution) -> tuple[bool, float]:
        return not each.converged or each.exploitability > ROUGHEST, each.exploitability

    try:
        return roughness(solution) < roughness(Solution.load(path))
    except InputError:
        return True


@cached_within(200 * MB)
def _load(path: Path, modified: int) -> Solution:
    return Solution.load(path)
