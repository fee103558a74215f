"""The error of a class's share, on solves that were left out of the fit.

One solve says little about an unseen flop, so the error is measured in two parts, whose squares are added: how far the
shipped model is from the model of hands, averaged over flops; and how far that one is from the solves, in a way that
lasts from flop to flop. Each square is the mean product of two independent measurements, so luck drops out of it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from overfold.kernels.arrays import Flags, Floats
from overfold.preflop.classes import CLASSES
from overfold.preflop.flop_model import FlopFit
from overfold.preflop.flop_network import Duels
from scripts.flop_values.hands import HandModel, SolvedHands
from scripts.flop_values.solves import SolvedFlop

BANDS = (2.5, 8)
"""The values of SPR that part shallow pots from middling and deep ones."""


class HeldOut(NamedTuple):
    """Arrays are by solve, player and class. The shipped model was fitted to other pairs of ranges than these."""

    solves: Sequence[SolvedFlop]
    duels: Duels
    averages: tuple[Floats, Floats]
    """The model of hands, on two decks."""
    misses: Floats
    """On the solve's own flop, of such a model that was fitted without it; NaN for a class not in its sample."""

    def error(self, shares: Floats, wanted: Flags) -> float:
        """The root mean square over all classes, in the ``wanted`` solves."""
        first, second = (shares[wanted] - each[wanted] for each in self.averages)
        return float(np.sqrt(max(np.mean(first * second), 0) + self.lasting(wanted)))

    def lasting(self, wanted: Flags) -> float:
        """The mean product of a class's misses in two solves alike in their kind of pot, aggressor and depth."""
        groups = np.array(
            [
                f"{each.matchup.kind} {each.matchup.aggressor} {np.digitize(each.matchup.spr, BANDS)}"
                for each in self.solves
            ]
        )
        products = pairs = 0.0
        for group in set(groups[wanted]):
            misses = self.misses[wanted & (groups == group)]
            counts = np.isfinite(misses).sum(axis=0)
            products += np.sum(np.nansum(misses, axis=0) ** 2) - np.nansum(misses**2)
            pairs += np.sum(counts * (counts - 1))
        return max(products / max(pairs, 1), 0)


def misses_of(model: HandModel, hands: SolvedHands) -> Floats:
    """By solve, player and class."""
    numbers, solves = np.unique(hands.solve, return_inverse=True)
    shape = len(numbers), 2, CLASSES
    sums, counts = np.zeros(shape), np.zeros(shape)
    np.add.at(sums, (solves, hands.player, hands.classes), model.quick_gains(hands) - hands.gain)
    np.add.at(counts, (solves, hands.player, hands.classes), 1)
    return sums / np.where(counts, counts, np.nan)


def report(fitted: FlopFit, held_out: HeldOut) -> str:
    kinds = np.array([solved.matchup.kind for solved in held_out.solves])
    lines = ["| Pot | Solves | Model | Raw equity |", "|---|---|---|---|"]
    for kind in np.unique(kinds):
        errors = (
            held_out.error(each, kinds == kind)
            for each in (fitted.shares(held_out.duels), held_out.duels.equities)
        )
        lines.append("| {} | {} | {:.1%} | {:.1%} |".format(kind, np.sum(kinds == kind), *errors))
    return "\n".join(lines)
