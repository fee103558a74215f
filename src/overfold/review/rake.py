"""The rake that a cash hand is solved with: a rate, a cap and any flat fee, fitted to its site and stakes."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from pydantic import TypeAdapter

from overfold.histories.bets import stakes_of
from overfold.histories.hand import UNIT
from overfold.histories.outcomes import rake_of
from overfold.histories.replay import Replay
from overfold.histories.stakes import TOURNAMENT, kind_of
from overfold.kernels.arrays import Floats
from overfold.store import cache, finding
from overfold.store.database import Database
from overfold.theory.bet import NO_RAKE, Rake

_LATEST = 2000
_SMALL_POT = 8  # Big blinds. Below this, rounding to cents hides the rate.
_HIGHEST = 0.15  # Of a pot, for the rate and for a fee.
_KNEES = 400  # Pots tried as the one at which the cap is reached.
_FEWEST_TO_TRIM = 10  # Among fewer pots, none can be called odd.
_ODD, _ODD_MISSES = 1, 5  # A pot is odd if the fit misses it by a big blind, and by five usual misses.
_MOST_ODD = 0.1  # Of the pots.
_SMALLEST_FEE = 0.25  # Big blinds.
_FEWEST_BESIDE, _NEAREST = 5, 20  # Pots on each side of a step: those needed, and those looked at.
_FITTED = TypeAdapter(tuple[list[tuple[int, int]], Rake])


def rake_for(database: Database, replay: Replay) -> Rake:
    """In the hand's own money. Its own pot joins the imported ones if it is larger: theirs may show no cap."""
    hand = replay.hand
    if hand.tournament or hand.rake_rule:
        return hand.rake_rule or NO_RAKE
    pots, rake = _imported(database, cache.revision(database), hand.site, stakes_of(hand), hand.big_blind)
    if pots and replay.pot <= max(pots)[0]:
        return rake
    return fit_rake([*pots, (replay.pot, rake_of(replay))], hand.big_blind)


def game_rake(database: Database, site: str, stakes: str) -> Rake | None:
    """In big blinds. None until a flop of that game is imported."""
    if kind_of(stakes) == TOURNAMENT:
        return NO_RAKE
    blind = round(float(stakes.split()[1]) * UNIT)
    pots, rake = _imported(database, cache.revision(database), site, stakes, blind)
    return rake.scaled(UNIT / blind) if pots and blind else None


def fit_rake(pots: Sequence[tuple[int, int]], big_blind: int) -> Rake:
    """From pots that saw a flop, each with what was taken from it.

    The rate is what pots really pay, so a site that rounds its 5% down to cents shows a little less.

    >>> fit_rake([(200_000, 10_000), (600_000, 30_000), (2_000_000, 30_000)], 10_000).in_words()
    '5%, up to 3'
    >>> usual = [(pot, min(pot // 20, 30_000)) for pot in range(100_000, 2_000_000, 20_000)]
    >>> fit_rake([(pot, rake + 15_000 if pot >= 300_000 else rake) for pot, rake in usual], 10_000).in_words()
    '5%, up to 3, and 1.5 more from a pot of 30'
    """
    pots = [each for each in pots if each[0] >= _SMALL_POT * big_blind] or pots
    if not any(paid for _, paid in pots):
        return NO_RAKE
    blind = big_blind or UNIT
    sizes, paid = np.array(sorted(each for each in pots if each[0])).T / blind
    plain, stepped = _fit_usual(sizes, paid, with_fee=False), _fit_usual(sizes, paid, with_fee=True)
    coin = math.gcd(*(amount for _, amount in pots)) / blind  # Rounding to it makes steps of its size.
    rake = stepped if stepped.fee > 1.5 * coin and _step_shows(sizes, paid, stepped, plain) else plain
    return rake.scaled(blind / UNIT) if rake.takes_any else NO_RAKE


# From here on, amounts are in big blinds and the pots are in rising order.


def _fit_usual(pots: Floats, paid: Floats, *, with_fee: bool) -> Rake:
    """Leaves out odd pots, such as those with a promotional drop or a side game's fee."""
    rake = _fit(pots, paid, with_fee=with_fee)
    if len(pots) >= _FEWEST_TO_TRIM:
        for _ in range(2):  # The oddest pots bend the first fit, and so hide others.
            misses = _misses(rake, pots, paid)
            usual = misses <= max(_ODD, _ODD_MISSES * np.median(misses), np.quantile(misses, 1 - _MOST_ODD))
            rake = _fit(pots[usual], paid[usual], with_fee=with_fee)
    return rake


def _fit(pots: Floats, paid: Floats, *, with_fee: bool) -> Rake:
    """The rate and the cap are such that the pots under the cap, and those at it, pay in all what they did."""
    knee, fee, fee_from = _best_shape(pots, paid, with_fee=with_fee)
    raked, capped = np.where(pots >= fee_from, paid - fee, paid), pots > knee
    rate = round(float(np.clip(raked[~capped].sum() / pots[~capped].sum(), 0, _HIGHEST)), 3)
    cap = round(float(raked[capped].mean()), 3) if capped.any() else None
    if cap is not None and not 0 < cap < 0.9 * rate * pots[-1]:  # No pot is clearly held to it.
        cap = None
    return Rake(rate, cap, fee=fee, fee_from=fee_from)


def _best_shape(pots: Floats, paid: Floats, *, with_fee: bool) -> tuple[float, float, float]:
    """The pot that reaches the cap, the fee, and the pot that it is taken from.

    Given those two pots, what is paid is linear in the rate and the fee. So every pair of them is tried, by least
    squares with each pot weighted by one over its size. Arrays are by knee, and then by the first pot to pay the fee.
    """
    knees = np.geomspace(pots[-1], pots[0], _KNEES).clip(min=pots[0])
    weights, rakeable = 1 / pots, np.minimum(pots, knees[:, None])
    squares, products = (rakeable**2 @ weights)[:, None], (rakeable @ (weights * paid))[:, None]
    firsts = np.flatnonzero(np.diff(pots)) + 1
    firsts = firsts[(firsts >= _FEWEST_BESIDE) & (firsts <= len(pots) - _FEWEST_BESIDE)]
    explained = products**2 / squares
    plain = float(knees[explained.argmax()]), 0.0, 0.0
    if not with_fee or not len(firsts):
        return plain

    def from_first(values: Floats) -> Floats:
        return np.cumsum((weights * values)[..., ::-1], axis=-1)[..., ::-1][..., firsts]

    # What the fee can explain that the rate cannot.
    overlap = from_first(rakeable)
    unexplained = from_first(paid) - overlap * products / squares
    fees = unexplained / (from_first(np.ones_like(pots)) - overlap**2 / squares)
    likely = (fees >= _SMALLEST_FEE) & (fees <= _HIGHEST * pots[firsts - 1])
    if not likely.any():
        return plain
    knee, step = np.unravel_index(np.where(likely, explained + fees * unexplained, 0).argmax(), fees.shape)
    fee_from = _roundest(float(pots[firsts[step] - 1]), float(pots[firsts[step]]))
    return float(knees[knee]), round(float(fees[knee, step]), 2), fee_from


def _roundest(below: float, reached: float) -> float:
    """The likeliest threshold above one pot and up to the next."""
    for unit in (10.0, 5.0, 1.0):
        if (threshold := reached // unit * unit) > below:
            return threshold
    return reached


def _step_shows(pots: Floats, paid: Floats, stepped: Rake, plain: Rake) -> bool:
    """Whether the pots on both sides keep close to the step, and a rate and a cap alone miss them by far more.

    A mix of tables can look like a step too, but there the misses are as large as the step.
    """
    first, misses = int(np.searchsorted(pots, stepped.fee_from)), _misses(stepped, pots, paid)
    start, end = max(first - _NEAREST, 0), first + _NEAREST
    close = misses < stepped.fee / 3
    if min(close[start:first].mean(), close[first:end].mean()) < 0.75:
        return False
    with_step, without = (
        each[start:end].clip(max=stepped.fee).sum() for each in (misses, _misses(plain, pots, paid))
    )
    return bool(2 * with_step < without)


def _misses(rake: Rake, pots: Floats, paid: Floats) -> Floats:
    return np.array([abs(rake.taken(pot) - real) for pot, real in zip(pots.tolist(), paid, strict=True)])


@functools.lru_cache(maxsize=32)
def _imported(
    database: Database, _revision: str, site: str, stakes: str, big_blind: int
) -> tuple[list[tuple[int, int]], Rake]:
    def fit() -> bytes:
        with database.reading() as connection:
            games = finding.latest_flops(connection, site, stakes, _LATEST)
            pots = [(game.result.pot, sum(each.rake for each in game.result.outcomes)) for game in games]
        return _FITTED.dump_json((pots, fit_rake(pots, big_blind)))

    return _FITTED.validate_json(cache.cached(database, f"rake {site} {stakes} {big_blind}", fit))
