"""The rake that a cash hand is solved with: a rate and a cap, fitted to the hands of its site and stakes."""

import functools
import heapq
from collections.abc import Sequence

from overfold.histories.bets import stakes_of
from overfold.histories.hand import UNIT
from overfold.histories.outcomes import rake_of
from overfold.histories.replay import Replay
from overfold.store import cache, finding
from overfold.store.database import Database
from overfold.theory.bet import NO_RAKE, Rake

_LATEST = 2000
_SMALL_POT = 8  # Big blinds. Below this, rounding to cents hides the rate.
_HIGHEST = 0.15
_LARGEST = 10


def rake_for(database: Database, replay: Replay) -> Rake:
    """In the hand's own money. Where no such hands are imported, the hand's own rake gives the rate."""
    hand = replay.hand
    if hand.tournament:
        return NO_RAKE
    pots = _imported(database, cache.revision(database), hand.site, stakes_of(hand))
    return fit_rake(pots or [(replay.pot, rake_of(replay))], hand.big_blind)


def fit_rake(pots: Sequence[tuple[int, int]], big_blind: int) -> Rake:
    """From pots that saw a flop, each with what was taken from it.

    >>> fit_rake([(200_000, 10_000), (600_000, 30_000), (2_000_000, 30_000)], 10_000)
    Rake(rate=0.05, cap=3.0)
    >>> usual = [(pot, min(pot // 20, 30_000)) for pot in range(100_000, 2_000_000, 20_000)]
    >>> fit_rake([*usual, (900_000, 70_000)], 10_000)  # One odd fee.
    Rake(rate=0.05, cap=3.0)
    """
    pots = [each for each in pots if each[0] >= _SMALL_POT * big_blind] or pots
    if (
        len(pots) >= 2 * _LARGEST
    ):  # Rake rises with the pot, so more than the largest pots pay is some odd fee.
        ceiling = sorted(rake for _, rake in heapq.nlargest(_LARGEST, pots))[-2]
        pots = [each for each in pots if each[1] <= ceiling]
    if not (most := max(rake for _, rake in pots)):
        return NO_RAKE
    uncapped = [each for each in pots if each[1] < 0.95 * most]
    if not any(rake for _, rake in uncapped):
        uncapped = [min(each for each in pots if each[1])]
    rate = min(sum(rake for _, rake in uncapped) / sum(pot for pot, _ in uncapped), _HIGHEST)
    return Rake(round(rate, 3), most / UNIT if most < 0.9 * rate * max(pots)[0] else None)


@functools.lru_cache(maxsize=64)
def _imported(database: Database, _revision: str, site: str, stakes: str) -> list[tuple[int, int]]:
    with database.reading() as connection:
        games = finding.latest_flops(connection, site, stakes, _LATEST)
        return [(game.result.pot, sum(each.rake for each in game.result.outcomes)) for game in games]
