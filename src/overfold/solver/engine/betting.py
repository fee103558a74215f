"""Both players' visits as flat tables for the kernels, with rows turned into offsets."""

from typing import Any, NamedTuple

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.vectors import LANES
from overfold.solver.engine.visits import Lane, MyDecision, StreetVisit, TheirDecision

STREET = np.dtype([(name, "i8", 2) for name in ("theirs", "mine", "starts", "closings")])
"""From and to among the opponent's decisions and the visitor's, and among the lanes for first nodes and closings."""


class Lanes(NamedTuple):
    """The fields of ``Lane``, in groups that are padded to sixteen."""

    source_row: Integers
    target_row: Integers
    fold_row: Integers
    folding: Floats
    losing: Floats
    tying: Floats
    winning: Floats


class Betting(NamedTuple):
    streets: Integers
    """By visitor and street."""
    theirs: Integers
    mine: Integers
    lanes: Lanes
    row_size: int


def lay_out(visits: list[list[StreetVisit]], row_size: int) -> Betting:
    theirs, mine, lanes = list[TheirDecision](), list[MyDecision](), list[Lane]()
    streets = [
        (
            _extend(theirs, visit.theirs),
            _extend(mine, visit.mine),
            _extend(lanes, visit.start_lanes + [Lane()] * (-len(visit.start_lanes) % LANES)),
            _extend(lanes, visit.closing_lanes + [Lane()] * (-len(visit.closing_lanes) % LANES)),
        )
        for own in visits
        for visit in own
    ]
    fields = _records(Lane, lanes, row_size)
    return Betting(
        np.array(streets, STREET).reshape(2, -1),
        _records(TheirDecision, theirs, row_size),
        _records(MyDecision, mine, row_size),
        Lanes(*(fields[name].copy() for name in Lanes._fields)),
        row_size,
    )


def _extend(table: list[Any], more: list[Any]) -> tuple[int, int]:
    table.extend(more)
    return len(table) - len(more), len(table)


def _records(kind: type, items: list[Any], row_size: int) -> Integers:
    """A field whose name ends in ``_row`` becomes that row's offset."""
    records = np.array(
        items, [(name, "f4" if hint is float else "i4") for name, hint in kind.__annotations__.items()]
    )
    for name in kind.__annotations__:
        if name.endswith("_row"):
            records[name] *= row_size
    return records
