"""Pairs of ranges to solve: those that solved tables take to a flop, shaken a little, and some odd ones."""

from typing import NamedTuple

import numpy as np

from overfold.cards.grid import CELL_OF
from overfold.cards.preflop import top_hands
from overfold.kernels.arrays import Floats
from overfold.preflop.classes import CLASSES, COMBOS_OF
from overfold.preflop.flop_network import Duels, duels_of


class Matchup(NamedTuple):
    kind: str
    ranges: Floats
    """By player and class, out of position first."""
    pot: float
    stack: float
    aggressor: int

    @property
    def spr(self) -> float:
        return self.stack / self.pot


class MatchupPool(NamedTuple):
    matchups: list[Matchup]
    weights: Floats

    def draw(self, rng: np.random.Generator) -> Matchup:
        if rng.random() < 0.15:
            return _odd(rng)
        matchup = self._choose(self.weights, rng)
        ranges = matchup.ranges.copy()
        if rng.random() < 0.25:  # So that one range does not give the other away.
            alike = [
                (each.kind, each.aggressor) == (matchup.kind, matchup.aggressor) for each in self.matchups
            ]
            ranges[1] = self._choose(self.weights * alike, rng).ranges[1]
        ranges /= ranges.max(axis=1, keepdims=True)
        if rng.random() < 0.6:
            ranges = np.array([_shaken(each, rng) for each in ranges])
        return matchup._replace(ranges=ranges, stack=matchup.stack * rng.lognormal(0, 0.15))

    def _choose(self, weights: Floats, rng: np.random.Generator) -> Matchup:
        return self.matchups[rng.choice(len(self.matchups), p=weights / weights.sum())]


def as_duels(matchups: list[Matchup]) -> Duels:
    ranges, spr, aggressor = zip(*((each.ranges, each.spr, each.aggressor) for each in matchups), strict=True)
    return duels_of(np.array(ranges), np.array(spr), np.array(aggressor))


def _shaken(held: Floats, rng: np.random.Generator) -> Floats:
    """With more or less of each class, a few strangers, and more or less of the very best hands."""
    strangers = (rng.random(CLASSES) < 0.04) * rng.random(CLASSES) * np.sqrt(held.mean()) / 2
    best = top_classes(_between(0.01, 0.15, rng))
    held = held * rng.lognormal(0, rng.uniform(0.2, 1), CLASSES) + strangers
    change = rng.normal(0, 0.25)
    return np.asarray((held + best * change * (held if change < 0 else np.sqrt(held.mean()))).clip(0, 1))


def _odd(rng: np.random.Generator) -> Matchup:
    """What a line that is hardly ever played may hold."""

    def one() -> Floats:
        width = _between(0.03, 1, rng)
        kinds = [
            top_classes(_between(0.004, 0.1, rng)),
            1 - top_classes(rng.uniform(0, 0.8)),
            rng.random(CLASSES) < _between(0.01, 0.4, rng),
            top_classes(width),
            top_classes(width) - top_classes(width * rng.uniform(0.05, 0.4)),
        ]
        return np.asarray(kinds[rng.integers(len(kinds))] + 0.05 * (rng.permutation(CLASSES) < 3))

    return Matchup("odd", np.array([one(), one()]), 6, 6 * _between(0.1, 100, rng), int(rng.integers(-1, 2)))


def top_classes(share: float) -> Floats:
    return np.asarray(np.bincount(CELL_OF, top_hands(share)) / COMBOS_OF)


def _between(least: float, most: float, rng: np.random.Generator) -> float:
    return float(least * (most / least) ** rng.random())
