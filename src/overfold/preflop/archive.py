"""The file of a preflop solution: a zip of a JSON header and arrays. docs/programming.md has the format."""

import json
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from overfold.errors import InputError
from overfold.kernels.arrays import Floats
from overfold.preflop.classes import CLASSES
from overfold.preflop.plays import Plays, PreflopPlay, TableOutcome
from overfold.preflop.table import PreflopTable
from overfold.system.files import opening_archive, replacing

FORMAT, VERSION = "overfold-preflop", 1
SUFFIX = ".ofp"
_LABEL = re.compile(r"fold|check|call|allin|raise \d{1,4}(\.\d{1,9})?")
_HEADER = "header.json"
_LARGEST_HEADER = 100_000_000


class SavedPart(NamedTuple):
    """A file holds a solution, and then each that the one before is compared with."""

    table: PreflopTable
    plays: Plays
    outcome: TableOutcome
    locks: tuple[str, ...]
    left_out: frozenset[str]


def write(path: Path, parts: Sequence[SavedPart]) -> None:
    described = [
        {"table": part.table.as_dict(), "outcome": part.outcome._asdict(), "locks": part.locks}
        for part in parts
    ]
    with (
        replacing("solution", path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=4) as archive,
    ):
        archive.writestr(
            _HEADER, json.dumps({"format": FORMAT, "version": VERSION, "parts": described}, indent=1)
        )
        for number, part in enumerate(parts):
            lines = {line: [play.actions, play.noise_floor, play.chance] for line, play in part.plays.items()}
            archive.writestr(
                f"{number}/lines.json", json.dumps({"lines": lines, "left_out": sorted(part.left_out)})
            )
            for name in ("frequencies", "evs"):
                table = np.concatenate([getattr(play, name) for play in part.plays.values()], dtype="<f4")
                # Like bytes of the numbers go together, which packs far smaller.
                archive.writestr(f"{number}/{name}", table.view(np.uint8).reshape(-1, 4).T.tobytes())


def read(path: Path) -> list[SavedPart]:
    with opening_archive("solution", path, "a preflop solution") as archive:
        return [_read_part(archive, number, part) for number, part in enumerate(_parts(archive, path))]


def read_outline(path: Path) -> tuple[PreflopTable, TableOutcome, tuple[str, ...]]:
    """The table, outcome and locks, without the plays."""
    with opening_archive("solution", path, "a preflop solution") as archive:
        return _outline(_parts(archive, path)[0])


def _parts(archive: zipfile.ZipFile, path: Path) -> list[dict[str, Any]]:
    header = json.loads(archive.open(_HEADER).read(_LARGEST_HEADER))
    if header["format"] != FORMAT or header["version"] < 1:
        raise ValueError("unknown format")
    if header["version"] > VERSION:
        raise InputError("solution", f"{path.name} is from a newer Overfold; update Overfold to open it")
    if not 1 <= len(header["parts"]) <= 3:
        raise ValueError("not the parts of a solution")
    return list(header["parts"])


def _outline(part: dict[str, Any]) -> tuple[PreflopTable, TableOutcome, tuple[str, ...]]:
    table, told = PreflopTable.read(part["table"]), part["outcome"]
    results, gains = np.array([told["results"], told["gains"]], float).reshape(2, len(table.stacks)).tolist()
    seconds = float(told["seconds"])
    _check_finite(np.array([*results, *gains, seconds]))
    converged, stopped = bool(told["converged"]), bool(told["stopped"])
    outcome = TableOutcome(tuple(results), tuple(gains), int(told["iterations"]), converged, seconds, stopped)
    return table, outcome, tuple(map(str, part["locks"]))


def _read_part(archive: zipfile.ZipFile, number: int, part: dict[str, Any]) -> SavedPart:
    table, outcome, locks = _outline(part)
    listed = json.loads(archive.open(f"{number}/lines.json").read(_LARGEST_HEADER))
    lines = listed["lines"]
    counts = np.array([len(actions) for actions, _, _ in lines.values()])
    firsts = np.cumsum(counts) - counts
    frequencies, evs = (
        _read_array(archive, f"{number}/{name}", counts.sum()) for name in ("frequencies", "evs")
    )
    if (
        counts.min() < 1
        or frequencies.min() < 0
        or not (totals := np.add.reduceat(frequencies, firsts)).all()
    ):
        raise ValueError("not a strategy")
    frequencies /= np.repeat(totals, counts, axis=0)
    _check_finite(np.array([figures for _, *figures in lines.values()], float))
    if not all(map(_LABEL.fullmatch, {action for actions, _, _ in lines.values() for action in actions})):
        raise ValueError("not an action")
    if any(len(set(actions)) < len(actions) for actions, _, _ in lines.values()):
        raise ValueError("an action twice")
    plays = {}
    for first, (line, (actions, floor, chance)) in zip(firsts.tolist(), lines.items(), strict=True):
        rows = slice(first, first + len(actions))
        plays[line] = PreflopPlay(
            tuple(map(str, actions)), frequencies[rows], evs[rows], float(floor), float(chance)
        )
    return SavedPart(table, plays, outcome, locks, frozenset(listed["left_out"]))


def _read_array(archive: zipfile.ZipFile, name: str, rows: int) -> Floats:
    if archive.getinfo(name).file_size != 4 * rows * CLASSES:
        raise ValueError("not the size of the tree")
    table = (
        np.frombuffer(archive.read(name), np.uint8).reshape(4, -1).T.copy().view("<f4").reshape(rows, CLASSES)
    )
    _check_finite(table)
    return table


def _check_finite(numbers: Floats) -> None:
    if not np.isfinite(numbers).all():
        raise ValueError("not a finite number")
