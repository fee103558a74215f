"""Compiling the kernels while the player looks at the first page."""

import multiprocessing
from multiprocessing.process import BaseProcess

from overfold.system.processes import exit_with_parent, give_way


def compile_in_background() -> BaseProcess:
    """Fill the kernels' cache from another process, which ends with this one. If it is full, that takes a moment."""
    process = multiprocessing.get_context("spawn").Process(target=_compile, daemon=True)
    process.start()
    return process


def _compile() -> None:
    """In the order in which a player is likely to need them."""
    exit_with_parent()
    give_way()
    from overfold.equity.pairing import range_equity
    from overfold.solver.solving import load_kernels

    range_equity("AA", "KK", "2c3d4h")
    load_kernels(compact=False)
    load_kernels(compact=True)
