"""Finding a spot of the wanted kind, as it really comes up."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from overfold.errors import InputError
from overfold.game.terms import POSITIONS, Street, same_size
from overfold.game.tree import is_all_in
from overfold.solver.solution import Solution, root_of
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import RARE
from overfold.strategy.grading import range_is_settled
from overfold.survey.catalogue import SolvedFlop, catalogue
from overfold.trainer.table import CHOICE_OF_SIZES, Table, draw

SELDOM = 0.02
"""A bet that is made less often than this has only a rough answer."""
_TRIES, _LINES_TRIED = 12, 300


@dataclass(frozen=True)
class Kind:
    street: str
    position: str
    size: float


def deal(kind: Kind, dealer: random.Random, *, facing: bool, sizes: tuple[float, ...] = ()) -> Table:
    """A decision from the catalogue, or from a turn or river that follows one of its flops.

    The hero faces a bet of the kind's size, or else chooses between a check and ``sizes``.
    """
    hero, found = POSITIONS.index(kind.position), []
    for _ in range(_TRIES):
        table = _surveyed_flop(kind, dealer, facing=facing)
        while table.street != kind.street:
            last = Street.named(table.street) + 1 == Street.named(kind.street)
            offered = ((kind.size,) if facing else sizes or CHOICE_OF_SIZES) if last else (0.75,)
            table = _end_of_street(table, dealer).after_card(dealer, offered)
        found += [
            (cursor.chance, replace(table, cursor=cursor))
            for cursor in _decisions(table.cursor, hero, facing=facing)
            if replace(table, cursor=cursor).comes_up and range_is_settled(cursor, table.accuracy)
        ]
        if (
            found
            and found[-1][0] >= SELDOM
            and (not facing or same_size(faced_size(found[-1][1].cursor), kind.size))
        ):
            return found[-1][1].dealt(dealer)
    if not found:
        raise InputError("sizes", "give no decision that the solver can settle; try others")
    return max(found, key=lambda pair: pair[0])[1].dealt(dealer)


def find_in(
    solution: Solution, kinds: list[Kind], dealer: random.Random, *, facing: bool, sizes: tuple[float, ...]
) -> Table | None:
    """A decision in a saved solution, of the first of ``kinds`` that it holds. The hands are not yet dealt."""

    def sized(cursor: Cursor) -> bool:
        found = [faced_size(cursor)] if facing else cursor.sizes.values()
        return not sizes or all(any(same_size(size, wanted) for wanted in sizes) for size in found)

    kinds = [kind for kind in kinds if Street.named(kind.street) >= Street.named(solution.spot.street)]
    for kind in itertools.islice(itertools.cycle(kinds), _LINES_TRIED):
        table = Table(root_of(solution), ("OOP", "IP"), POSITIONS.index(kind.position), whole=True)
        while table.street != kind.street and _street_ends(table.cursor):
            table = _end_of_street(table, dealer).after_card(dealer)
        decisions = _decisions(table.cursor, table.hero, facing=facing) if table.street == kind.street else []
        if fitting := [
            each
            for each in decisions
            if each.chance > SELDOM * table.cursor.chance
            and sized(each)
            and each.rarest_action >= RARE
            and range_is_settled(each)
        ]:
            return replace(table, cursor=fitting[draw(dealer, [each.chance for each in fitting])])
    return None


def faced_size(cursor: Cursor) -> float:
    assert cursor.parent is not None
    return cursor.parent.sizes[cursor.steps[-1]]


def surveyed(kind: Kind, *, facing: bool) -> list[SolvedFlop]:
    """The solved flops that a spot of this kind can start from."""
    defender = kind.position if facing else POSITIONS[1 - POSITIONS.index(kind.position)]
    return catalogue().find(defender=defender, size=kind.size if kind.street == "flop" else None)


def _surveyed_flop(kind: Kind, dealer: random.Random, *, facing: bool) -> Table:
    flops = surveyed(kind, facing=facing)
    by_bets = facing and kind.street == "flop"
    weights = [each.solve.weight * (each.solve.figures.reach if by_bets else 1) for each in flops]
    flop = flops[draw(dealer, weights)]
    preflop = flop.matchup.actions if flop.matchup else ()
    return Table(flop.start(), flop.series.seats, POSITIONS.index(kind.position), preflop=preflop)


def _decisions(start: Cursor, hero: int, *, facing: bool) -> list[Cursor]:
    """Where the hero meets the first bet of the street, or may make it."""
    opening = start if (hero == 1) == facing else start.play(0)
    if facing:
        return [opening.play(action) for action in range(1, len(opening.actions))]
    return [opening] if len(opening.actions) > 1 else []


def _street_ends(cursor: Cursor) -> list[Cursor]:
    def ends(cursor: Cursor) -> Iterator[Cursor]:
        if cursor.node.kind == "deal" and not is_all_in(cursor.node, cursor.spot):
            yield cursor
        for action in range(len(cursor.actions)):
            yield from ends(cursor.play(action))

    return [end for end in ends(cursor) if end.chance > 0]


def _end_of_street(table: Table, dealer: random.Random) -> Table:
    ends = _street_ends(table.cursor)
    return replace(table, cursor=ends[draw(dealer, [end.chance for end in ends])])
