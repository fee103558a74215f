"""The lines that a shipped table leaves out. One can take a while to solve, so each face decides how to get it."""

from collections.abc import Callable
from typing import NamedTuple

from overfold.kernels.arrays import Floats
from overfold.preflop.moments import Moment
from overfold.preflop.plays import Plays
from overfold.preflop.table import PreflopTable


class RareLine(NamedTuple):
    """All that it takes to solve one."""

    table: PreflopTable
    moment: Moment
    ranges: Floats


class UnsolvedLineError(Exception):
    """For a face that does not wait."""

    def __init__(self, line: RareLine) -> None:
        super().__init__(line.moment.line)
        self.line = line


GetPlays = Callable[[RareLine], Plays]


def solve_line(line: RareLine) -> Plays:
    from overfold.preflop.converging import Effort, solve_from  # Most lines open without numba.

    return solve_from(line.table, line.moment, line.ranges, Effort())[0]
