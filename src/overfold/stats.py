"""What counts of folds can and cannot show. It uses ``scipy.special``, which loads far faster than ``stats``."""

import math

from scipy import special

FALSE_ALARMS = 0.05
"""The chance that any of an audit's rows of folds after the flop claims a difference that is not there."""
FEWEST = 10
SMALLEST_GAP = 0.05
"""Smaller gaps are not worth a long wait, and are within what other ranges would move a survey."""
_POWER = 0.8
_PRIOR_BETS = 40


def interval(hits: float, tries: int) -> tuple[float, float]:
    """The exact (Clopper-Pearson) 95% interval.

    >>> [round(end, 3) for end in interval(5, 10)]
    [0.187, 0.813]
    """
    low = special.betaincinv(hits, tries - hits + 1, 0.025) if hits else 0.0
    high = special.betaincinv(hits + 1, tries - hits, 0.975) if hits < tries else 1.0
    return float(low), float(high)


def p_value(hits: int, tries: int, expected: float) -> float:
    """The two-sided binomial chance of so large a gap. Where each try has its own rate, their mean errs safe."""
    at_least = special.bdtrc(hits - 1, tries, expected) if hits else 1.0
    return min(1.0, 2 * float(min(special.bdtr(hits, tries, expected), at_least)))


def shows_gap(hits: int, tries: int, expected: float, level: float) -> bool:
    """Whether a gap is both large enough to matter and too large for chance."""
    large = tries >= FEWEST and abs(hits / tries - expected) >= SMALLEST_GAP
    return large and p_value(hits, tries, expected) <= level


def p_value_between(rate: float, tries: int, other_rate: float, other_tries: int) -> float:
    """The same for the gap between two samples, with the continuity correction."""
    both = (rate * tries + other_rate * other_tries) / (tries + other_tries)
    spread = 1 / tries + 1 / other_tries
    error = math.sqrt(max(both * (1 - both), 0.01) * spread)
    return float(2 * special.ndtr(-max(abs(rate - other_rate) - spread / 2, 0) / error))


def tries_needed(gap: float, rate: float, level: float = FALSE_ALARMS) -> int:
    """About how many it takes to see a real gap, above ``rate`` or below it, four times in five.

    >>> tries_needed(0.10, 1 / 3), tries_needed(0.05, 1 / 3)
    (180, 710)
    """
    spread, true_spread = (math.sqrt(max(each * (1 - each), 0)) for each in (rate, rate + gap))
    tries = ((special.ndtri(1 - level / 2) * spread + special.ndtri(_POWER) * true_spread) / gap) ** 2
    return int(float(f"{max(tries, 10):.2g}"))


def shrunk(gap: float, tries: int, prior: float) -> float:
    """A gap drawn toward the pool's, as a few more bets like the pool's would draw it, but never past half its size."""
    drawn = (tries * gap + _PRIOR_BETS * prior) / (tries + _PRIOR_BETS)
    return drawn if drawn / gap > 0.5 else gap / 2
