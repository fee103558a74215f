"""The memory that a solve needs, and the tables and threads with which it fits."""

import itertools
from typing import NamedTuple

from overfold.errors import InputError
from overfold.game.spot import Spot
from overfold.solver.converging import DEFAULT_TARGET
from overfold.solver.engines import layout_of, whole_memory
from overfold.solver.protocol import Layout
from overfold.system.resources import cores, free_memory
from overfold.text.display import size_in_bytes

_LARGE = 40_000_000  # Cells. From about here, 16-bit tables are the faster.
_FINEST_IN_HALVES = 0.001  # The least target that they reach as soon as full ones do.
_SURELY_FREE = 12e6  # Bytes. Asking the system would take a tenth of such a solve's time.


def memory_needed(
    spot: Spot,
    *,
    target: float = DEFAULT_TARGET,
    compact: bool = False,
    threads: int | None = None,
    locked: bool = False,
) -> int:
    """The bytes that it takes to ``solve`` with these arguments and to read the result, where memory is plentiful.

    A ``locked`` solve runs beside the equilibrium, and its locks may tell suits apart.
    """
    layouts = [layout_of(spot)]
    if locked:
        layouts.append(layout_of(spot, relabellings=[0]))
    return sum(
        whole_memory(each, compact=uses_halves(each, target, asked=compact), threads=threads or cores())
        for each in layouts
    )


def uses_halves(layout: Layout, target: float, *, asked: bool) -> bool:
    """Whether to use 16-bit tables: if ``asked``, or if they are the faster.

    It does not depend on the machine, so neither does the result.
    """
    return asked or (layout.cells > _LARGE and target >= _FINEST_IN_HALVES)


def check_memory(
    spot: Spot, *, target: float, compact: bool = False, threads: int | None = None, isomorphism: bool = True
) -> int:
    """The memory needed, with 16-bit tables if need be. If even that much is not free, an error says what to cut."""
    layout = layout_of(spot, relabellings=range(24 if isomorphism else 1))
    return make_fit(
        layout, compact=uses_halves(layout, target, asked=compact), threads=threads or cores()
    ).memory


class Fit(NamedTuple):
    compact: bool
    threads: int
    memory: int


def make_fit(layout: Layout, *, compact: bool, threads: int, limit: float | None = None) -> Fit:
    """Give up threads, which changes no result, and then precision. If that is not enough, refuse the tree."""
    if limit is None and (needed := whole_memory(layout, compact=compact, threads=threads)) < _SURELY_FREE:
        return Fit(compact, threads, needed)
    room = free_memory() if limit is None else limit
    for halved, fewer in itertools.product((compact, True), range(layout.useful(threads), 0, -1)):
        if (needed := whole_memory(layout, compact=halved, threads=fewer)) <= room:
            return Fit(halved, fewer, needed)
    cuts = []
    for street, both in reversed(layout.spot.setup.choices.items()):
        if any(len(choices.bets) > 1 for choices in both):
            cuts.append(f"keep one {street} bet size")
        if any(choices.raises for choices in both):
            cuts.append(f"drop the {street} raises")
    if layout.spot.max_raises is None and any("raises" in cut for cut in cuts):
        cuts.append("set max_raises to 1")
    advice = "; ".join([*cuts, "narrow the ranges", "or start on a later street"])
    even = " even with 16-bit tables" if needed < whole_memory(layout, compact=False, threads=1) else ""
    raise InputError(
        "memory",
        f"this tree needs {size_in_bytes(needed)}{even}, and {size_in_bytes(room)} is free. "
        f"To cut it: {advice}.",
    )
