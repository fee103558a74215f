"""The lines that a shipped table leaves out. One can take a while to solve, so each face decides how to get it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from overfold.kernels.arrays import Floats
from overfold.preflop.moments import Moment
from overfold.preflop.node import PreflopNode
from overfold.preflop.plays import Plays, PreflopPlay
from overfold.preflop.solution import PreflopSolution, within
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


@dataclass(frozen=True, repr=False, eq=False)
class _Supplied(PreflopSolution):
    get: GetPlays = field(kw_only=True)

    def _play_at(self, node: PreflopNode) -> PreflopPlay | None:
        if node.line in self.left_out and node.line not in self._added:
            self._added.update(within(node, self.get(RareLine(self.table, node.moment, node.ranges))))
        return super()._play_at(node)


def with_rare_lines(solution: PreflopSolution, get: GetPlays) -> PreflopSolution:
    """The same solution, which asks ``get`` for what it leaves out."""
    beside = solution.beside and with_rare_lines(solution.beside, get)
    return _Supplied(
        solution.table, solution.plays, solution.outcome, solution.locks, beside, solution.left_out, get=get
    )
