"""The order in which hands are graded, and what the first so many say about all of them.

This is priority sampling (Duffield, Lund and Thorup, 2007). Each hand has a weight, which grows with its pot, and a
uniform draw; its *rank* is the draw over the weight, and the lowest ranks are graded first. The *sample* is the hands
that rank before the first one without grades. A hand's chance of that is its weight times that one's rank, or 1, so
dividing what it lost by its chance undoes the preference for large pots.

Other graded hands were picked for some reason, such as a painful result, and say nothing about the rest.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from overfold import stats
from overfold.store.ranks import rank_of_hand, weight_of_pot
from overfold.store.reviews import METHOD, Flop, Reviewed, StoredDecision

Decisions = Sequence[tuple[Reviewed, StoredDecision]]

_UNSEEN_LOSS = 0.25  # Of its pot: what an interval allows one more hand to lose, however clean the sample is.


class Estimate(NamedTuple):
    """A total over all the hands, and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class HandSample:
    chances: dict[Reviewed, float]
    """Of its hands."""
    unseen: list[tuple[float, float]]
    """The pot and the chance of each other hand that it speaks for."""
    first_left_out: int | None
    """The first import that it does not speak for. It speaks for no later one either."""
    failed_bb: float = 0.0
    """The pots of the hands that failed. They may have lost anything."""

    def firm_loss(self, decisions: Decisions) -> Estimate:
        """What such decisions lose in all the hands, by their grades."""
        return self._total(((key, each.lost_bb or 0) for key, each in decisions), self._one_more_loss)

    def loss(self, decisions: Decisions) -> Estimate:
        """The same, with an interval that takes in the range of each loss, also where the grade is withheld."""
        least = self._total(((key, each.least_bb or 0) for key, each in decisions), self._one_more_loss)
        most = self._total(((key, each.most_bb or 0) for key, each in decisions), self._one_more_loss)
        return Estimate(self.firm_loss(decisions).value, least.low, most.high + _UNSEEN_LOSS * self.failed_bb)

    @cached_property
    def _one_more_loss(self) -> float:
        return _UNSEEN_LOSS * fmean(pot / chance for pot, chance in self.unseen) if self.unseen else 0.0

    def _total(self, amounts: Iterable[tuple[Reviewed, float]], one_more: float) -> Estimate:
        """Only what the unseen hands add is in doubt, so the interval closes as they run out."""
        by_hand = defaultdict[Reviewed, float](float)
        for key, amount in amounts:
            if amount and key in self.chances:
                by_hand[key] += amount
        drawn = [(amount, self.chances[key]) for key, amount in by_hand.items()]
        seen = math.fsum(by_hand.values())
        rest = [amount * (1 - chance) / chance for amount, chance in drawn]
        variance = math.fsum((amount / chance) ** 2 * (1 - chance) for amount, chance in drawn)
        expected = math.fsum(rest)
        low, high = stats.gamma_interval(expected, variance, max([one_more, *rest]))
        if low:  # The last few hands lose in lumps, or not at all, so the low end allows for one lump fewer.
            low = max(low - fmean([amount for amount, _ in drawn], weights=rest), 0)
        return Estimate(seen + expected, seen + low, seen + high)


def rank_of(flop: Flop) -> float:
    return rank_of_hand(flop.site, flop.number, flop.key.player, flop.pot_bb)


def sample_of(flops: Iterable[Flop]) -> HandSample | None:
    """Among hands that can be graded. Grades by an earlier method do not count, and a hand that fails is passed over.

    A new import has hands that rank before nearly all the graded ones. So the sample speaks for the hands up to
    whichever import makes it largest.
    """
    imports, failed = defaultdict[int, list[Flop]](list), []
    for flop in flops:
        if flop.method == METHOD or not flop.failed:
            imports[flop.import_id].append(flop)
        else:
            failed.append(flop)
    threshold, ranked = math.inf, list[tuple[float, Reviewed]]()
    best: tuple[list[tuple[float, Reviewed]], int, float] = [], 0, threshold
    for number, own in sorted(imports.items()):
        threshold = min([threshold, *(rank_of(flop) for flop in own if flop.method != METHOD)])
        graded = [(rank_of(flop), flop.key) for flop in own if flop.method == METHOD]
        ranked = [(rank, key) for rank, key in ranked + graded if rank < threshold]
        if len(ranked) >= len(best[0]):
            best = ranked, number, threshold
    ranked, last, threshold = best
    if not (drawn := {key for _, key in ranked}):
        return None
    chances, unseen = {}, []
    for flop in (flop for number, own in imports.items() if number <= last for flop in own):
        chance = min(1.0, weight_of_pot(flop.pot_bb) * threshold)
        if flop.key in drawn:
            chances[flop.key] = chance
        else:
            unseen.append((flop.pot_bb, chance))
    left_out = min((number for number in imports if number > last), default=None)
    return HandSample(
        chances, unseen, left_out, sum(flop.pot_bb for flop in failed if flop.import_id <= last)
    )
