"""The decisions of a solved table that really come up, and those of them that a run asks for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from overfold.errors import InputError, quoted
from overfold.preflop.grading import SolvedDecision
from overfold.preflop.node import PreflopNode
from overfold.preflop.payouts import Payouts
from overfold.preflop.rare_lines import RareLine, UnsolvedLineError
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.table import PreflopTable
from overfold.text.display import listed
from overfold.trainer.preflop.facing import FACINGS, facing_at, read_facings

_LEAST_TAKEN = 0.01  # Of a range. A line with a rarer move is one that equilibrium hardly plays.
_LEAST_CHANCE = 1e-4  # Of all deals.


@dataclass(frozen=True, eq=False)
class PlayedLine:
    decision: SolvedDecision
    seat: str
    facing: str
    raiser: str
    """The last one's seat, or the first limper's. Empty if nobody has come in."""

    @property
    def chance(self) -> float:
        return self.decision.play.chance

    @property
    def lacks_a_call(self) -> bool:
        """Whether the tree was kept small by leaving out the cold call of a re-raise here."""
        return len(self.decision.moment.raisers) > 1 and all(
            each.word != "call" for each in self.decision.moves
        )


def played_lines(solution: PreflopSolution) -> list[PlayedLine]:
    """Nothing is solved for this: a line that the solution leaves out is passed over."""
    table, unit = solution.table, Payouts(solution.table).unit
    nodes = _played(solution.with_rare_lines(pass_over).root)
    return [
        PlayedLine(
            SolvedDecision(table, node.moment, node.ranges, node.play, unit),
            str(table.names[node.moment.player]),
            facing_at(table, node.moment),
            _raiser(node),
        )
        for node in nodes
        if node.play and len(node.actions) > 1
    ]


def lines_asked(solution: PreflopSolution, seat: str, facing: str, raiser: str) -> list[PlayedLine]:
    """Each filter may list several. If none is left, an error says what does come up."""
    table, lines = solution.table, played_lines(solution)
    if seats := read_seats("seat", seat, table):
        lines = _keeping("seat", seats, lines)
    if facings := read_facings(facing):
        lines = _keeping("facing", facings, lines)
    if raisers := read_seats("raiser", raiser, table):
        lines = _keeping("raiser", raisers, lines)
    return lines if facings else [each for each in lines if not each.lacks_a_call] or lines


def _played(node: PreflopNode) -> Iterator[PreflopNode]:
    if not node.play or node.play.chance < _LEAST_CHANCE or node.is_off_path:
        return
    yield node
    for action, share in enumerate(node.frequencies.values()):
        if share >= _LEAST_TAKEN:
            with suppress(UnsolvedLineError):
                yield from _played(node.child(action))


def pass_over(line: RareLine) -> NoReturn:
    """In place of solving it."""
    raise UnsolvedLineError(line)


def _raiser(node: PreflopNode) -> str:
    moment, table = node.moment, node.table
    if moment.raisers:
        return str(table.names[moment.raisers[-1]])
    return next((str(table.names[each]) for each in table.start.waiting if each in moment.entered), "")


def read_seats(field: str, text: str, table: PreflopTable) -> set[str]:
    seats = text.upper().replace(",", " ").split()
    for seat in seats:
        if seat not in table.seats:
            raise InputError(field, f"at this table must be {listed(table.seats, 'or')}, not {quoted(seat)}")
    return set(seats)


def _keeping(field: str, wanted: set[str], lines: Sequence[PlayedLine]) -> list[PlayedLine]:
    if kept := [each for each in lines if getattr(each, field) in wanted]:
        return kept
    there = {getattr(each, field) for each in lines}
    order = FACINGS if field == "facing" else lines[0].decision.table.seats
    others = [name for name in order if name in there]
    advice = f"try {listed(others, 'or')}" if others else "nobody has come in there"
    raise InputError(field, f"hardly ever comes up at this table with the other choices; {advice}")
