"""Finding a spot of the wanted kind, as it really comes up."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from overfold.cards.deck import write_cards
from overfold.game.terms import POSITIONS, Street, same_size
from overfold.game.tree import is_all_in
from overfold.solver.solution import Solution, root_of
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import RARE
from overfold.strategy.grading import range_is_settled
from overfold.survey.catalogue import SolvedFlop
from overfold.survey.results import ONE_SIZE, PRACTICE
from overfold.survey.summary import SELDOM
from overfold.trainer.table import CHOICE_OF_SIZES, Table, draw

Faces = Literal["check", "bet", "raise"]
"""What the hero answers. After a check, or as the first to act, they may make the street's first bet."""

_LEAST_CHANCE = {"check": SELDOM, "bet": SELDOM, "raise": SELDOM / 4}
_TRIES, _LINES_TRIED = {"flop": 40, "turn": 12, "river": 12}, 300
_AGAIN = 0.001  # How much less likely a flop is for each time that the run has had it.


@dataclass(frozen=True)
class Kind:
    street: str
    position: str
    size: float
    """Of the street's first bet."""


@dataclass(frozen=True)
class Source:
    """What all of a run's spots have in common, and the flops that it has had."""

    flops: list[SolvedFlop]
    faces: Faces
    sizes: tuple[float, ...] = ()
    """That the player asked for."""
    had: Counter[str] = field(default_factory=Counter)

    def starts(self, kind: Kind) -> list[SolvedFlop]:
        """The flops that a spot of this kind can start from. The one-size survey only stands in where no other can."""
        fitting = self.flops
        if kind.street == "flop":
            fitting = [
                each
                for each in fitting
                if (each.series.defender == kind.position) == (self.faces == "bet")
                and same_size(each.series.size, kind.size)
            ]
        return [each for each in fitting if each.survey.key != ONE_SIZE] or fitting


def deal(kind: Kind, source: Source, dealer: random.Random, going_on: bool | None = None) -> Table | None:
    """A decision on a surveyed flop, or on a turn or river that follows one. None if none is settled.

    With ``going_on``, the hero's hand is a close one on that side of the line, if any of the spots tried has one.
    """
    hero, found = POSITIONS.index(kind.position), []
    for _ in range(_TRIES[kind.street]):
        table = _surveyed_flop(kind, source, dealer)
        while table.street != kind.street and _street_ends(table.cursor):
            last = Street.named(table.street) + 1 == Street.named(kind.street)
            offered = source.sizes or CHOICE_OF_SIZES if source.faces == "check" else (kind.size,)
            table = _end_of_street(table, dealer).after_card(dealer, offered if last else (0.75,))
        for cursor in _decisions(table.cursor, hero, source.faces) if table.street == kind.street else []:
            here, sized = (
                replace(table, cursor=cursor),
                source.faces == "check" or same_size(_first_bet(cursor), kind.size),
            )
            if (
                (sized or kind.street != "flop")
                and here.comes_up
                and range_is_settled(cursor, table.accuracy)
            ):
                common = cursor.chance >= _LEAST_CHANCE[source.faces]
                found.append(((here.has_close_hands(going_on), sized, common), cursor.chance, here))
        if any(all(each[0]) for each in found):
            break
    if not found:
        return None
    table = max(found, key=lambda each: each[:2])[2]
    source.had[write_cards(table.board[:3])] += 1
    return table.dealt(dealer, going_on)


def find_in(
    solution: Solution, kinds: list[Kind], source: Source, dealer: random.Random, going_on: bool | None = None
) -> Table | None:
    """A decision in a saved solution, of the first of ``kinds`` that it holds. The hands are not yet dealt."""

    def sized(cursor: Cursor) -> bool:
        found = cursor.sizes.values() if source.faces == "check" else [_first_bet(cursor)]
        return not source.sizes or all(
            any(same_size(size, wanted) for wanted in source.sizes) for size in found
        )

    kinds = [kind for kind in kinds if Street.named(kind.street) >= Street.named(solution.spot.street)]
    for kind in itertools.islice(itertools.cycle(kinds), _LINES_TRIED):
        table = Table(root_of(solution), ("OOP", "IP"), POSITIONS.index(kind.position), whole=True)
        while table.street != kind.street and _street_ends(table.cursor):
            table = _end_of_street(table, dealer).after_card(dealer)
        decisions = _decisions(table.cursor, table.hero, source.faces) if table.street == kind.street else []
        if fitting := [
            each
            for each in decisions
            if each.chance > _LEAST_CHANCE[source.faces] * table.cursor.chance
            and sized(each)
            and each.rarest_action >= RARE
            and range_is_settled(each)
            and replace(table, cursor=each).has_close_hands(going_on)
        ]:
            return replace(table, cursor=fitting[draw(dealer, [each.chance for each in fitting])])
    return None


def faced_size(cursor: Cursor) -> float:
    assert cursor.parent is not None
    return cursor.parent.sizes[cursor.steps[-1]]


def _first_bet(cursor: Cursor) -> float:
    return faced_size(cursor.parent if cursor.parent and cursor.node.raises else cursor)


def _surveyed_flop(kind: Kind, source: Source, dealer: random.Random) -> Table:
    """Every solved flop counts alike, but for how often it comes, and leads to such a decision, among its own."""
    flops, totals, counts = source.starts(kind), defaultdict[int, float](float), Counter[int]()
    chances = [_chance(each, source.faces if kind.street == "flop" else "check") for each in flops]
    for each, chance in zip(flops, chances, strict=True):
        totals[id(each.series)] += chance
        counts[id(each.series)] += 1
    fewest = min(source.had[each.solve.flop] for each in flops)
    weights = [
        chance
        / totals[id(each.series)]
        * counts[id(each.series)]
        * _AGAIN ** (source.had[each.solve.flop] - fewest)
        for each, chance in zip(flops, chances, strict=True)
    ]
    flop = flops[draw(dealer, weights)]
    preflop = flop.matchup.actions if flop.matchup else ()
    origin = None if flop.survey.key == PRACTICE else flop.survey.name
    return Table(
        flop.start(), flop.series.seats, POSITIONS.index(kind.position), preflop=preflop, survey=origin
    )


def _chance(flop: SolvedFlop, faces: Faces) -> float:
    figures = flop.solve.figures
    return flop.solve.weight * max(
        {"check": 1, "bet": figures.reach, "raise": figures.reach * figures.raised}[faces], 1e-9
    )


def _decisions(start: Cursor, hero: int, faces: Faces) -> list[Cursor]:
    """Where the hero may make the first bet of the street, meets it, or has made it and is raised."""
    opening = start if (hero == 1) == (faces == "bet") else start.play(0)
    bets = [opening.play(action) for action in range(1, len(opening.actions))]
    if faces == "raise":
        return [bet.play(action) for bet in bets for action in range(2, len(bet.actions))]
    return bets if faces == "bet" else [opening] * bool(bets)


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
