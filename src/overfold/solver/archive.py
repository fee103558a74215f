"""The solution file: a zip of a JSON header and the strategy. docs/programming.md has the format."""

import json
import math
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.kernels.vectors import LANES
from overfold.solver.engines import engine_for, layout_of
from overfold.solver.protocol import Engine
from overfold.system.files import LARGEST_TEXT_FILE, opening_archive, replacing, reporting
from overfold.system.resources import cores, free_memory
from overfold.text.display import size_in_bytes

FORMAT, VERSION = "overfold-solution", 3
SUFFIX = ".ofs"
_HEADER, _STRATEGY = "header.json", "strategy.u16"
_CERTAIN = 65535


def is_solution(path: Path) -> bool:
    """By its name or its first bytes, which a file that was cut off still has."""
    if path.suffix == SUFFIX or not path.is_file():
        return path.suffix == SUFFIX
    with reporting("spot", path), path.open("rb") as file:
        return file.read(4) == b"PK\3\4"


def write(path: Path, engine: Engine, facts: dict[str, Any]) -> None:
    spot = engine.layout.spot.as_dict()
    header = {
        "format": FORMAT,
        "version": spot["version"],
        "spot": spot,
        "relabellings": engine.layout.relabellings,
    }
    with replacing("solution", path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_HEADER, json.dumps(header | facts, indent=1))
        with archive.open(_STRATEGY, "w", force_zip64=True) as out:
            for table, order, decision_of in engine.averages():
                weights = np.maximum(table, np.float32(1e-20), dtype=np.float32)
                for rows in decision_of:
                    weights[rows] *= 1 / weights[rows].sum(axis=0)
                # Square roots keep rare actions apart from those never taken, so every line can still be walked.
                roots = np.maximum(np.sqrt(weights) * _CERTAIN + 0.5, 1).astype("<u2")
                out.write(roots.take(order, axis=1).tobytes())


@contextmanager
def reading(path: Path) -> Iterator[tuple[Engine, dict[str, Any]]]:
    """The strategy and the header. Whatever goes wrong while they are used is reported as damage."""
    with opening_archive("solution", path, "an Overfold solution") as archive:
        text = archive.open(_HEADER).read(LARGEST_TEXT_FILE)
        header = json.loads(text, parse_float=_finite, parse_constant=_finite)
        if header["format"] != FORMAT or header["version"] < 1:
            raise ValueError("unknown format")
        if header["version"] > VERSION:
            raise InputError("solution", f"{path.name} is from a newer Overfold; update Overfold to open it")
        yield _read_strategy(archive, header), header


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("not a finite number")
    return number


def _read_strategy(archive: zipfile.ZipFile, header: dict[str, Any]) -> Engine:
    layout = layout_of(read_spot(header["spot"]), relabellings=header["relabellings"])
    if archive.getinfo(_STRATEGY).file_size * LANES < layout.cells:  # Padding cannot explain that.
        raise ValueError("less strategy than the tree holds")
    if 4 * layout.cells > free_memory():
        raise InputError("solution", f"needs {size_in_bytes(4 * layout.cells)} of memory, which is not free")
    engine = engine_for(layout, threads=cores())
    engine.finish()
    with archive.open(_STRATEGY) as source:
        for table, order, _ in engine.averages():
            roots = np.frombuffer(source.read(2 * len(table) * len(order)), "<u2")
            roots = roots.reshape(len(table), len(order))
            np.square(roots.take(np.argsort(order), axis=1), out=table[:, : len(order)], dtype=np.float32)
        if source.read(1):
            raise ValueError("more strategy than the tree holds")
    return engine
