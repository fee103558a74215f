"""Finding a spot of the wanted kind, as it really comes up."""

import functools
import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from overfold.solver.position import Position
from overfold.solver.solution import Solution
from overfold.solver.spot import PLAYERS
from overfold.solver.tree import is_all_in
from overfold.survey.record import open_flop
from overfold.survey.results import Solve, shipped
from overfold.theory.streets import STREETS
from overfold.trainer.table import CHOICE_OF_SIZES, Table, draw

USUAL_SIZES = (0.33, 0.5, 0.75, 1.25)
_RARE = 0.02  # A bet that is made less often than this has only a rough answer.
_TRIES, _LINES_TRIED = 12, 300


@dataclass(frozen=True)
class Kind:
    street: str
    position: str
    size: float


def same_size(first: float, second: float) -> bool:
    return abs(math.log(first / second)) < 0.14


def deal(kind: Kind, dealer: random.Random, *, facing: bool, sizes: tuple[float, ...] = ()) -> Table:
    """A decision from the shipped survey, or from a turn or river that follows one of its flops.

    The hero faces a bet of the kind's size, or else chooses between a check and ``sizes``.
    """
    hero, found = PLAYERS.index(kind.position), []
    for _ in range(_TRIES):
        table = _surveyed_flop(kind, dealer, facing=facing)
        while table.street != kind.street:
            last = STREETS[STREETS.index(table.street) + 1] == kind.street
            offered = ((kind.size,) if facing else sizes or CHOICE_OF_SIZES) if last else (0.75,)
            table = _end_of_street(table, dealer).after_card(dealer, offered)
        found += [
            (position.chance, replace(table, position=position))
            for position in _decisions(table.position, hero, facing=facing)
        ]
        if (
            found
            and found[-1][0] >= _RARE
            and (not facing or same_size(faced_size(found[-1][1].position), kind.size))
        ):
            return found[-1][1].dealt(dealer)
    return max(found, key=lambda pair: pair[0])[1].dealt(dealer)


def find_in(
    solution: Solution, kinds: list[Kind], dealer: random.Random, *, facing: bool, sizes: tuple[float, ...]
) -> Table | None:
    """A decision in a saved solution, of the first of ``kinds`` that it holds. The hands are not yet dealt."""

    def sized(position: Position) -> bool:
        found = [faced_size(position)] if facing else position.sizes.values()
        return not sizes or all(any(same_size(size, wanted) for wanted in sizes) for size in found)

    kinds = [kind for kind in kinds if STREETS.index(kind.street) >= STREETS.index(solution.spot.street)]
    for kind in itertools.islice(itertools.cycle(kinds), _LINES_TRIED):
        table = Table(solution._root, ("OOP", "IP"), PLAYERS.index(kind.position), whole=True)
        while table.street != kind.street and _street_ends(table.position):
            table = _end_of_street(table, dealer).after_card(dealer)
        decisions = (
            _decisions(table.position, table.hero, facing=facing) if table.street == kind.street else []
        )
        if fitting := [
            each for each in decisions if each.chance > _RARE * table.position.chance and sized(each)
        ]:
            return replace(table, position=fitting[draw(dealer, [each.chance for each in fitting])])
    return None


def faced_size(position: Position) -> float:
    assert position.parent is not None
    return position.parent.sizes[position.steps[-1]]


def surveyed(kind: Kind, *, facing: bool) -> list[Solve]:
    """The survey's solves that a spot of this kind can start from."""
    survey = shipped()
    return [
        solve
        for solve in survey.solves
        if (survey.series[solve.series].defender == kind.position) == facing
        and (kind.street != "flop" or same_size(survey.series[solve.series].size, kind.size))
    ]


def _surveyed_flop(kind: Kind, dealer: random.Random, *, facing: bool) -> Table:
    solves = surveyed(kind, facing=facing)
    by_bets = facing and kind.street == "flop"
    solve = solves[draw(dealer, [solve.weight * (solve.figures.reach if by_bets else 1) for solve in solves])]
    series = shipped().series[solve.series]
    caller, _, raiser, raised = series.matchup.split()
    return Table(
        _open(solve),
        series.seats,
        PLAYERS.index(kind.position),
        preflop=(f"{raiser} {raised}s", f"{caller} calls"),
    )


@functools.lru_cache(maxsize=200)
def _open(solve: Solve) -> Position:
    return open_flop(shipped(), solve)


def _decisions(start: Position, hero: int, *, facing: bool) -> list[Position]:
    """Where the hero meets the first bet of the street, or may make it."""
    opening = start if (hero == 1) == facing else start.play(0)
    if facing:
        return [opening.play(action) for action in range(1, len(opening.actions))]
    return [opening] if len(opening.actions) > 1 else []


def _street_ends(position: Position) -> list[Position]:
    def ends(position: Position) -> Iterator[Position]:
        if position.node.kind == "deal" and not is_all_in(position.node, position.spot):
            yield position
        for action in range(len(position.actions)):
            yield from ends(position.play(action))

    return [end for end in ends(position) if end.chance > 0]


def _end_of_street(table: Table, dealer: random.Random) -> Table:
    ends = _street_ends(table.position)
    return replace(table, position=ends[draw(dealer, [end.chance for end in ends])])
