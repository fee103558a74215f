"""A player's graded decisions summed by kind of spot, and any habit's frequencies and cost from those sums."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from overfold import stats
from overfold.kernels.arrays import Flags, Floats
from overfold.mistakes.sampling import Estimate
from overfold.mistakes.situations import PREFLOP, Habit, KindOfSpot, spot_of
from overfold.store.tendencies import BETTER, SUMS, UNKNOWN, WORDS, Alike

Summed = Sequence[tuple[Alike, Sequence[float]]]

ERRORS_95 = NormalDist().inv_cdf(0.975)
_PLACE = {name: place for place, name in enumerate(SUMS)}


class Frequency(NamedTuple):
    """How often a player makes a move, beside equilibrium with the same cards in the same spots."""

    decisions: int
    effective: float
    """As many of equal weight would tell as much."""
    own: float
    equilibrium: float
    error: float
    """The standard error of their difference."""
    doubt: tuple[float, float]
    """How much less and how much more that difference is, if every withheld grade goes one way."""

    @property
    def gap(self) -> Estimate:
        gap, margin = self.own - self.equilibrium, ERRORS_95 * self.error
        return Estimate(gap, gap - self.doubt[0] - margin, gap + self.doubt[1] + margin)

    @property
    def interval(self) -> tuple[float, float]:
        """Of the player's frequency with these cards."""
        _, low, high = self.gap
        return max(self.equilibrium + low, 0.0), min(self.equilibrium + high, 1.0)

    @property
    def errors_apart(self) -> float:
        """At the least."""
        gap = self.own - self.equilibrium
        return max(gap - self.doubt[0], -gap - self.doubt[1], 0) / self.error


class Ledger:
    """``dealt`` gives by street how many hands the sums speak for."""

    def __init__(self, summed: Summed, dealt: Mapping[str, int]) -> None:
        self.summed, self.dealt = summed, dealt
        places: dict[KindOfSpot, int] = {}
        index = [
            (
                places.setdefault(spot_of(alike), len(places)),
                WORDS.index(alike.word),
                BETTER.index(alike.better),
            )
            for alike, _ in summed
        ]
        self.narrowest = list(places)
        self._sums = np.zeros((len(places), len(WORDS), len(BETTER), len(SUMS)))
        if summed:
            np.add.at(self._sums, tuple(np.array(index).T), [sums for _, sums in summed])
        self._by_spot = self._sums.sum(axis=(1, 2))
        within = defaultdict(list)
        for place, spot in enumerate(self.narrowest):
            for wider in spot.wider():
                within[wider].append(place)
        self.spots = dict(within)
        """Every kind that has a decision, with the places of the narrowest in it."""

    def cases(self, habit: Habit) -> Flags:
        """By narrowest spot, move made and better move."""
        cases = np.zeros(self._sums.shape[:-1], bool)
        cases[self.spots.get(habit.spot, [])] = _covered(habit.word, habit.cure)
        return cases

    def total(self, name: str, cases: Flags) -> float:
        """Of one of ``SUMS``."""
        return float(self._sums[..., _PLACE[name]][cases].sum())

    def by_spot(self, name: str, cases: Flags) -> Floats:
        return np.asarray((self._sums[..., _PLACE[name]] * cases).sum(axis=(1, 2)))

    def in_spot(self, name: str, spot: KindOfSpot) -> float:
        return float(self._by_spot[self.spots.get(spot, []), _PLACE[name]].sum())

    def decisions(self, spot: KindOfSpot) -> int:
        return round(self.in_spot("count", spot))

    def frequency(self, spot: KindOfSpot, word: str) -> Frequency:
        """The error is the larger of equilibrium's own mixing and what the player's misses show, with one more."""
        sums = self._sums[self.spots[spot]].sum(axis=0)
        weights, made = sums[..., _PLACE["weight"]], WORDS.index(word)
        total, whole, withheld = weights.sum(), sums.sum(axis=(0, 1)), weights[:, BETTER.index(UNKNOWN)]
        variance = max(whole[_PLACE[f"{word}_spread"]], whole[_PLACE[f"{word}_misses"]])
        typical = whole[_PLACE["weight_squared"]] / total
        return Frequency(
            round(whole[_PLACE["count"]]),
            float(total / typical),
            float(weights[made].sum() / total),
            float(whole[_PLACE[word]] / total),
            float(math.sqrt(variance + typical**2) / total),
            (float((withheld.sum() - withheld[made]) / total), float(withheld[made] / total)),
        )

    def excess(self, habit: Habit) -> Estimate:
        """The share of its spots in which it shows: the gap from equilibrium, or for other cures, the faults."""
        if habit.cure in ("less", "more"):
            gap = self.frequency(habit.spot, habit.word).gap
            return gap if habit.cure == "less" else Estimate(-gap.value, -gap.high, -gap.low)
        share = self.total("fault_weight", self.cases(habit)) / self.in_spot("weight", habit.spot)
        tries = round(self.frequency(habit.spot, habit.word).effective)
        return Estimate(share, *stats.interval(share * tries, tries))

    def cost(self, street: str, cases: Flags) -> Estimate:
        """In bb/100. The solver's error does not average out, so each end takes it for every fault."""
        sums = dict(zip(SUMS, self._sums[cases].sum(axis=0).tolist(), strict=True))
        low, high = _ends_before_flop(sums) if street == PREFLOP else self._ends_after_flop(sums, cases)
        return Estimate(*(self.per_100(street, max(amount, 0)) for amount in (sums["gain"], low, high)))

    def _ends_after_flop(self, sums: Mapping[str, float], cases: Flags) -> tuple[float, float]:
        """The noise floor is a bound here, so chance comes on top. The high end takes the withheld grades too."""
        low = stats.gamma_interval(sums["least"], sums["least_squared"], 0)[0] + sums["backfire"]
        withheld = self._sums[:, :, BETTER.index(UNKNOWN)][cases.any(axis=2)].sum(axis=0)
        most, variance = (sums[name] + float(withheld[_PLACE[name]]) for name in ("most", "most_squared"))
        return low, stats.gamma_interval(most, variance, 0)[1]

    def beats_pool(self, cases: Flags) -> bool:
        """Whether these moves gain on equilibrium's against the pool, by more than the solver's error and chance."""
        chance = ERRORS_95 * math.sqrt(self.total("gain_squared", cases))
        margin = math.hypot(self.total("allowance", cases), chance)
        return self.total("backfires", cases) >= stats.FEWEST and -self.total("gain", cases) > margin

    def per_100(self, street: str, amount: float) -> float:
        return 100 * amount / self.dealt[street]

    def costliest_answer(self, habit: Habit, cases: Flags) -> str:
        """The move that is to take the habit's place, or to give way to it."""
        gains = (self._sums[..., _PLACE["gain"]] * cases).sum(axis=0)[:, : len(WORDS)]
        return WORDS[int(gains.sum(axis=0 if habit.cure == "less" else 1).argmax())]

    def holdings(self, cases: Flags) -> Iterator[tuple[KindOfSpot, Alike, dict[str, float], bool]]:
        """The sums of every spot that has one of these cases, each with whether it is one."""
        places = {self.narrowest[place]: place for place in np.flatnonzero(cases.any(axis=(1, 2)))}
        for alike, sums in self.summed:
            if (spot := spot_of(alike)) in places:
                is_case = cases[places[spot], WORDS.index(alike.word), BETTER.index(alike.better)]
                yield spot, alike, dict(zip(SUMS, sums, strict=True)), bool(is_case)

    def by_holding(self, habit: Habit, cases: Flags, least_gap: float) -> dict[tuple[str, str], float]:
        """What these cases cost, by holding and better move. A holding with a smaller gap that way is left out."""
        costs = defaultdict[tuple[str, str], float](float)
        held, gaps = defaultdict[str, float](float), defaultdict[str, float](float)
        for _, alike, sums, is_case in self.holdings(cases):
            held[alike.holding] += sums["weight"]
            gaps[alike.holding] += (alike.word == habit.word) * sums["weight"] - sums[habit.word]
            if is_case:
                costs[alike.holding, alike.better] += sums["gain"]

        def shows(holding: str, better: str) -> bool:
            way = -1 if better == habit.word else 1
            return better not in WORDS or way * gaps[holding] >= least_gap * held[holding]

        return {key: cost for key, cost in costs.items() if cost > 0 and shows(*key)}


def _ends_before_flop(sums: Mapping[str, float]) -> tuple[float, float]:
    """The solver's error and chance are independent, so their margins add as squares."""
    gain, lost = sums["gain"], sums["gain"] - sums["backfire"]
    unlucky, lucky = stats.gamma_interval(lost, sums["gain_squared"], 0)
    return (
        gain - math.hypot(lost - sums["least"], lost - unlucky),
        gain + math.hypot(sums["most"] - lost, lucky - lost),
    )


@functools.cache
def _covered(word: str, cure: str) -> Flags:
    habit = Habit(KindOfSpot("", ""), word, cure)
    return np.array([[habit.covers(made, better) for better in BETTER] for made in WORDS])
