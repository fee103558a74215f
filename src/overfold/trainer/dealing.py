"""Finding a spot of the wanted kind, as it really comes up."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Literal, NamedTuple

from overfold.cards.deck import write_cards
from overfold.errors import quoted
from overfold.game.terms import POSITIONS, Street, same_size
from overfold.game.tree import is_all_in
from overfold.solver.solution import Solution
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import RARE
from overfold.strategy.grading import range_is_settled
from overfold.strategy.scale import SELDOM
from overfold.survey.catalogue import SolvedFlop, preferred
from overfold.survey.results import PRACTICE
from overfold.trainer.picking import Wanted
from overfold.trainer.table import CHOICE_OF_SIZES, Table, draw

Faces = Literal["check", "bet", "raise"]
"""What the hero answers. After a check, or as the first to act, they may make the street's first bet."""

_LEAST_CHANCE = {"check": SELDOM, "bet": SELDOM, "raise": SELDOM / 4}
_TRIES, _LINES_TRIED = {"flop": 60, "turn": 12, "river": 12}, 300
_HURRIED_TRIES, _LINES_COMPARED = 2, 20  # After so many, the next best hands will do.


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
        """The flops that a spot of this kind can start from."""
        if kind.street != "flop":
            return preferred(self.flops)
        defends = self.faces == "bet"
        sized = [each for each in self.flops if same_size(each.series.size, kind.size)]
        seated = preferred([each for each in sized if (each.series.defender == kind.position) == defends])
        if not seated and self.faces == "check" and kind.position == "ip" and not self.sizes:
            return preferred(sized)  # The one who is surveyed as the defender may bet after a check.
        return seated


class Found(NamedTuple):
    """A decision whose hands are not yet dealt."""

    table: Table
    usual: bool
    """Whether its bet is of the kind's size, and is often made."""
    shortfall: int
    """Of its hands from those that are wanted."""

    @property
    def merit(self) -> tuple[bool, int, float]:
        return self.usual, -self.shortfall, self.table.cursor.chance


def find(kind: Kind, source: Source, dealer: random.Random, wanted: Wanted | None = None) -> Found | None:
    """A decision on a surveyed flop, or on a turn or river that follows one. None if none is found that is settled."""
    best: Found | None = None
    hurried = kind.street != "flop" and not (wanted and wanted.close)  # Each try takes a solve.
    starts = itertools.islice(_surveyed_flops(kind, source, dealer), _TRIES[kind.street])
    least = min((source.had[each.solve.flop] for each in source.starts(kind)), default=0)
    for tries, table in enumerate(starts, 1):
        # Where a single flop has the wanted hands, the next best are better than one question over and over.
        worn = 0 if wanted and wanted.close else (source.had[write_cards(table.board)] - least) // 2
        for hoped in _candidates(kind, source, _played_to(kind, source, table, dealer)):
            if best and best.merit >= hoped.merit:
                continue
            spot = hoped.table.trained()
            if picked := spot.picked(wanted):
                found = Found(spot, hoped.usual, picked.shortfall + worn)
                best = max(best or found, found, key=lambda each: each.merit)
        if best and best.usual and (not best.shortfall or (hurried and tries >= _HURRIED_TRIES)):
            break
    return best


def _candidates(kind: Kind, source: Source, start: Table) -> Iterator[Found]:
    """The street's settled decisions, as if each had the hands that are wanted."""
    for cursor in _decisions(start.cursor, start.hero, source.faces) if start.street == kind.street else []:
        spot = replace(start, cursor=cursor)
        sized = source.faces == "check" or same_size(_first_bet(cursor), kind.size)
        may_differ = kind.street != "flop"  # Later, the stacks may cap the bet.
        if (sized or may_differ) and spot.comes_up and range_is_settled(cursor, spot.accuracy):
            yield Found(spot, sized and cursor.chance >= _LEAST_CHANCE[source.faces], 0)


def find_in(
    solution: Solution, kinds: list[Kind], source: Source, dealer: random.Random, wanted: Wanted | None = None
) -> Table | None:
    """A decision in a saved solution, of the first of ``kinds`` that it holds. The hands are not yet dealt."""

    def sized(cursor: Cursor) -> bool:
        found = cursor.sizes.values() if source.faces == "check" else [_first_bet(cursor)]
        return not source.sizes or all(
            any(same_size(size, asked) for asked in source.sizes) for size in found
        )

    best: Found | None = None
    kinds = [kind for kind in kinds if Street.named(kind.street) >= Street.named(solution.spot.street)]
    for tries, kind in enumerate(itertools.islice(itertools.cycle(kinds), _LINES_TRIED), 1):
        table = table_in(solution.root, POSITIONS.index(kind.position))
        while table.street != kind.street and _street_ends(table.cursor):
            table = _end_of_street(table, dealer).after_card(dealer)
        decisions = _decisions(table.cursor, table.hero, source.faces) if table.street == kind.street else []
        if fitting := [
            Found(replace(table, cursor=each), usual=True, shortfall=picked.shortfall)
            for each in decisions
            if each.chance > _LEAST_CHANCE[source.faces] * table.cursor.chance
            and sized(each)
            and each.rarest_action >= RARE
            and range_is_settled(each)
            and (picked := replace(table, cursor=each).picked(wanted))
        ]:
            found = fitting[draw(dealer, [each.table.cursor.chance for each in fitting])]
            best = min(best or found, found, key=lambda each: each.shortfall)
        if best and (not best.shortfall or tries >= _LINES_COMPARED):
            break
    return best.table if best else None


def table_in(cursor: Cursor, hero: int) -> Table:
    """At a place in a saved solution."""
    return Table(cursor, ("OOP", "IP"), hero, whole=True)


def faced_size(cursor: Cursor) -> float:
    assert cursor.parent is not None
    return cursor.parent.sizes[cursor.steps[-1]]


def _first_bet(cursor: Cursor) -> float:
    return faced_size(cursor.parent if cursor.parent and cursor.node.raises else cursor)


def _surveyed_flops(kind: Kind, source: Source, dealer: random.Random) -> Iterator[Table]:
    """In a random order, with those first that the run has had least. A turn or river may try them again.

    Each matchup counts by its number of flops. Among its own, a flop counts by how often it leads to such a decision.
    """
    flops, by_series = source.starts(kind), defaultdict(list)
    chances = {each: _chance(each, source.faces if kind.street == "flop" else "check") for each in flops}
    for each, chance in chances.items():
        by_series[id(each.series)].append(chance)
    means = {series: fmean(own) for series, own in by_series.items()}
    waits = {each: dealer.expovariate(chances[each] / means[id(each.series)]) for each in flops}
    order = sorted(flops, key=lambda each: (source.had[each.solve.flop], waits[each]))
    for flop in order if kind.street == "flop" else itertools.cycle(order):
        told = {"preflop": flop.matchup.actions} if flop.matchup else {}
        is_practice = flop.survey.key == PRACTICE
        basis = None if is_practice else f"This flop is from the survey {quoted(flop.survey.name)}."
        yield Table(flop.start(), flop.series.seats, POSITIONS.index(kind.position), told=told, basis=basis)


def _played_to(kind: Kind, source: Source, table: Table, dealer: random.Random) -> Table:
    """The start of the kind's street, unless every line before it is all-in."""
    offered = source.sizes or CHOICE_OF_SIZES if source.faces == "check" else (kind.size,)
    while table.street != kind.street and _street_ends(table.cursor):
        last = Street.named(table.street) + 1 == Street.named(kind.street)
        table = _end_of_street(table, dealer).after_card(dealer, offered if last else (0.75,))
    return table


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
    if faces == "check" and bets:
        return [opening]
    return bets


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
