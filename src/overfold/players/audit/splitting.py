"""Splitting bets into groups only where the evidence says that the parts differ."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from overfold.stats import FEWEST, SMALLEST_GAP, p_value_of_chi_squared

LINES_DIFFER = 0.02
"""The chance that lines which are alike are taken to differ."""
OTHERS_DIFFER = 0.004
_SMALLEST_PART = 30

Item = TypeVar("Item")


class Count(NamedTuple):
    tries: int
    hits: float
    expected: float
    """The hits that would just break even."""

    @property
    def gap(self) -> float:
        return (self.hits - self.expected) / self.tries


class Way(NamedTuple, Generic[Item]):
    """One way in which bets can be split."""

    value_of: Callable[[Item], Any]
    values: Sequence[Any]
    level: float = OTHERS_DIFFER
    ordered: bool = False
    """Whether a part must be a run of neighbouring values."""


Part = dict[str, tuple[Any, ...]]
"""By way, the values that are in it. A way that is missing is not split."""


def split(
    items: list[Item], count: Callable[[Item], Count], ways: Mapping[str, Way[Item]], part: Part | None = None
) -> list[tuple[Part, list[Item]]]:
    """In two, where the gap from breaking even differs most surely, and so on within each half."""
    part, cuts, own = part or {}, [], list(map(count, items))
    for name, way in ways.items():
        counts = _summed_by(map(way.value_of, items), own)
        known = [value for value in way.values if value in counts and counts[value].tries >= FEWEST]
        order = known if way.ordered else sorted(known, key=lambda value: counts[value].gap)
        for place in range(1, len(order)):
            first, second = (summed(map(counts.__getitem__, half)) for half in (order[:place], order[place:]))
            if min(first.tries, second.tries) < _SMALLEST_PART or abs(first.gap - second.gap) < SMALLEST_GAP:
                continue
            # The best of several cuts is held to the test of them all (Scheffé), so that looking costs nothing.
            chance = _p_value([first, second], len(order) - 1) / way.level
            halves = _halves(part.get(name, way.values), order, place, way, first.tries > second.tries)
            cuts.append((chance, name, halves))
    chance, name, halves = min(cuts, key=lambda cut: cut[0], default=(2.0, "", ()))
    if chance > 1:
        return [(part, items)]
    found = []
    for half in halves:
        within = [item for item in items if ways[name].value_of(item) in half]
        found += split(within, count, ways, part | {name: half})
    return found


def differ(counts: Iterable[Count], level: float) -> bool:
    """Whether their gaps from breaking even are further apart than chance explains, and far enough to matter."""
    known = [each for each in counts if each.tries >= FEWEST]
    gaps = [each.gap for each in known]
    far_apart = len(known) > 1 and max(gaps) - min(gaps) >= SMALLEST_GAP
    return far_apart and _p_value(known, len(known) - 1) <= level


def count_by(
    items: Sequence[Item], value_of: Callable[[Item], Hashable], count: Callable[[Item], Count]
) -> dict[Any, Count]:
    return _summed_by(map(value_of, items), map(count, items))


def _summed_by(values: Iterable[Hashable], counts: Iterable[Count]) -> dict[Any, Count]:
    groups = defaultdict(list)
    for value, count in zip(values, counts, strict=True):
        groups[value].append(count)
    return {value: summed(own) for value, own in groups.items()}


def summed(counts: Iterable[Count]) -> Count:
    return Count._make(map(sum, zip(*counts, strict=True)))


def _p_value(counts: list[Count], freedom: int) -> float:
    """By a chi-squared test."""
    whole = summed(counts)
    spread = max(whole.hits / whole.tries * (1 - whole.hits / whole.tries), 0.05)
    statistic = sum(each.tries * (each.gap - whole.gap) ** 2 for each in counts) / spread
    return p_value_of_chi_squared(statistic, freedom)


def _halves(
    values: Sequence[Any], order: list[Any], place: int, way: Way[Item], first_is_larger: bool
) -> tuple[tuple[Any, ...], ...]:
    """Values with too few bets to be placed go with their neighbours, or else with the larger half."""
    if way.ordered:
        first = set(values[: values.index(order[place])])
    else:
        first = {*values} - {*order[place:]} if first_is_larger else {*order[:place]}
    halves = (tuple(value for value in values if (value in first) == side) for side in (True, False))
    return tuple(sorted(halves, key=lambda half: values.index(half[0])))
