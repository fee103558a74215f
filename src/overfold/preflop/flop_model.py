"""What a heads-up flop is worth: all-in equity, plus a correction that is fitted to Overfold's own flop solves.

Everything here takes a batch of B flops. ``spr`` is the effective stack over the pot.
"""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.preflop.classes import CLASSES
from overfold.preflop.flop_network import Duels, activations, corrections, duels_of, swing

FILE = Path(__file__).with_name("flop_model.npz")
LEVELS = (0, 1, 4, np.inf)
"""In pots: what ``further`` may have each player match, as far as the stack goes."""
DEPTHS = np.array([0, 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 9, 13, 18, 27, 40, 65, 100])
"""The values of ``spr`` that a fit's tables are by."""
_MOST_RAKE = 0.2  # In pots: about the most that was fitted.
_BATCH = 400  # Its arrays stay in the processor's cache.


class FlopFit(NamedTuple):
    axes: Floats
    first: Floats
    second: Floats
    last: Floats
    patterns: Floats
    reaching: Floats
    """By level after the first, and by depth: the chance of that level or a higher one."""
    errors: Floats
    """By depth."""

    def shares(self, duels: Duels, rake: Floats | None = None) -> Floats:
        outputs = activations((self.first, self.second, self.last), duels.inputs(self.axes))[-1]
        by_betting, by_rake = np.split(outputs, 2, axis=1)
        equities = duels.equities.reshape(-1, CLASSES)
        found = equities + corrections(
            by_betting * swing(duels.spr).repeat(2)[:, None], self.patterns, equities
        )
        if rake is not None:
            spared = corrections(by_rake, self.patterns, equities).clip(
                -0.5, 0.5
            )  # Odd ranges may go beyond.
            found += spared * rake.clip(0, np.minimum(duels.spr, _MOST_RAKE)).repeat(2)[:, None]
        found = found.reshape(-1, 2, CLASSES)
        found += (1 - duels.means(found).sum(axis=1))[:, None, None] / 2
        found = found.clip(0)  # Any hand can fold. That only adds to the total, so it is never 0.
        found /= duels.means(found).sum(axis=1)[:, None, None]
        return np.asarray(np.minimum(found, 1 + duels.spr[:, None, None]))


@functools.cache
def _fit() -> FlopFit:
    with np.load(FILE) as file:
        return FlopFit(**file)


def shares(ranges: Floats, spr: Floats, aggressor: Integers, rake: Floats | None = None) -> Floats:
    """Each class's EV on an unseen flop as a share of the pot. The two ranges' means add up to 1.

    ``ranges``: [B, 2, 169], out of position first. A class that is not held is valued as a deviation.
    ``aggressor``: 0 or 1 for the last raiser, or -1 for neither.
    ``rake``: the mean rake on the ``further`` bets, in pots. It falls hardest on hands that must play a large pot to
    win. Shares are then of what is left after all rake.
    """
    found = np.empty(ranges.shape, np.float32)
    for start in range(0, len(ranges), _BATCH):
        batch = slice(start, start + _BATCH)
        duels = duels_of(ranges[batch], spr[batch], aggressor[batch])
        found[batch] = _fit().shares(duels, None if rake is None else rake[batch])
    return found


def further(spr: Floats) -> tuple[Floats, Floats]:
    """What each player goes on to match after the flop: amounts in pots and their chances, each [B, 4].

    The chances give the solves' mean amount, both in all and when it is capped at any of the levels.
    """
    return levels_at(spr, _fit().reaching)


def error(spr: Floats) -> Floats:
    """The root mean square error of a class's share, on solves that were left out of the fit."""
    return _at_depth(spr, _fit().errors)


def levels_at(spr: Floats, reaching: Floats) -> tuple[Floats, Floats]:
    """``further``, for any fit."""
    chances = np.stack([_at_depth(spr, level) for level in reaching], axis=1)
    return np.minimum(spr[:, None], LEVELS), -np.diff(chances, prepend=1, append=0)


def _at_depth(spr: Floats, values: Floats) -> Floats:
    return np.asarray(np.interp(np.log1p(spr), np.log1p(DEPTHS), values))
