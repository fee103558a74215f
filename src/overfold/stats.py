"""All of Overfold's statistics: what counts and means can and cannot show."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev
from typing import Any

FALSE_ALARMS = 0.05
"""The chance that any of an audit's rows of folds after the flop claims a difference that is not there."""
FEWEST = 10
SMALLEST_GAP = 0.05
"""Smaller gaps are not worth a long wait, and are within what other ranges would move a survey."""
_POWER = 0.8
_PRIOR_BETS = 40
_MANY = 500  # Values, for which the normal interval is within 0.3% of Student's, and needs no scipy.


def interval(hits: float, tries: int) -> tuple[float, float]:
    """The exact (Clopper-Pearson) 95% interval.

    >>> [round(end, 3) for end in interval(5, 10)]
    [0.187, 0.813]
    """
    low = _special().betaincinv(hits, tries - hits + 1, 0.025) if hits else 0.0
    high = _special().betaincinv(hits + 1, tries - hits, 0.975) if hits < tries else 1.0
    return float(low), float(high)


def p_value(hits: int, tries: int, expected: float) -> float:
    """The two-sided binomial chance of so large a gap. Where each try has its own rate, their mean errs safe."""
    at_least = _special().bdtrc(hits - 1, tries, expected) if hits else 1.0
    return min(1.0, 2 * float(min(_special().bdtr(hits, tries, expected), at_least)))


def shows_gap(hits: int, tries: int, expected: float, level: float) -> bool:
    """Whether a gap is both large enough to matter and too large for chance."""
    large = tries >= FEWEST and abs(hits / tries - expected) >= SMALLEST_GAP
    return large and p_value(hits, tries, expected) <= level


def p_value_between(rate: float, tries: int, other_rate: float, other_tries: int) -> float:
    """The same for the gap between two samples, with the continuity correction."""
    both = (rate * tries + other_rate * other_tries) / (tries + other_tries)
    spread = 1 / tries + 1 / other_tries
    error = math.sqrt(max(both * (1 - both), 0.01) * spread)
    return float(2 * _special().ndtr(-max(abs(rate - other_rate) - spread / 2, 0) / error))


def tries_needed(gap: float, rate: float, level: float = FALSE_ALARMS) -> int:
    """About how many it takes to see a real gap, above ``rate`` or below it, four times in five.

    >>> tries_needed(0.10, 1 / 3), tries_needed(0.05, 1 / 3)
    (180, 710)
    """
    spread, true_spread = (math.sqrt(max(each * (1 - each), 0)) for each in (rate, rate + gap))
    tries = ((_special().ndtri(1 - level / 2) * spread + _special().ndtri(_POWER) * true_spread) / gap) ** 2
    return int(float(f"{max(tries, 10):.2g}"))


def shrunk(gap: float, tries: int, prior: float) -> float:
    """A gap drawn toward the pool's, as a few more bets like the pool's would draw it, but never past half its size."""
    drawn = (tries * gap + _PRIOR_BETS * prior) / (tries + _PRIOR_BETS)
    return drawn if drawn / gap > 0.5 else gap / 2


def mean_interval(count: int, total: float, squares: float) -> tuple[float, float]:
    """Student's 95% interval of a mean, from the sum of the values and the sum of their squares.

    >>> [round(end, 2) for end in mean_interval(2, 2, 4)]
    [-11.71, 13.71]
    """
    mean = total / count
    errors = float(_special().stdtrit(count - 1, 0.975)) if count < _MANY else NormalDist().inv_cdf(0.975)
    error = errors * math.sqrt(max(squares - total * mean, 0) / (count - 1) / count)
    return mean - error, mean + error


def gamma_interval(total: float, variance: float, one_more: float) -> tuple[float, float]:
    """The 95% interval of a weighted sum of rare events (Fay and Feuer, 1997), where a normal one falls short.

    The high end allows for ``one_more`` event, of that weight. With weights of 1, it is the exact Poisson interval:

    >>> [round(end, 2) for end in gamma_interval(10, 10, 1)]
    [4.8, 18.39]
    """

    def quantile(mean: float, variance: float, share: float) -> float:
        if not mean or not variance:
            return mean
        return float(_special().gammaincinv(mean**2 / variance, share)) * variance / mean

    return quantile(total, variance, 0.025), quantile(total + one_more, variance + one_more**2, 0.975)


def p_value_of_mean(values: Sequence[float]) -> float:
    """Two-sided, by Student's t, where the true mean is 0."""
    error = stdev(values) / math.sqrt(len(values))
    return float(2 * _special().stdtr(len(values) - 1, -abs(fmean(values)) / error)) if error else 0.0


def p_value_of_chi_squared(statistic: float, freedom: int) -> float:
    return float(_special().chdtrc(freedom, statistic))


def welch_margin(first: tuple[float, int], second: tuple[float, int], level: float) -> float:
    """The gap between two means that chance passes at this ``level``. Each gives its variance and its freedom."""
    variance = first[0] + second[0]
    freedom = variance**2 / (first[0] ** 2 / first[1] + second[0] ** 2 / second[1]) if variance else 1
    return math.sqrt(variance) * float(_special().stdtrit(freedom, 1 - level / 2))


def _special() -> Any:
    """It loads far faster than ``scipy.stats``, but still takes longer than the whole of ``overfold results``."""
    from scipy import special

    return special
