"""The pool's frequencies beside equilibrium's. Their cards are not seen, so it is whole ranges that are compared.

Before the flop, equilibrium is that of the whole range in the player's own solved spots of that seat. After it, it is
the mean over the player's sampled hands in that line, whose cards are a draw from the range that comes there.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from overfold import stats
from overfold.histories.habits import COULD, DID
from overfold.histories.stakes import kind_of
from overfold.kernels.arrays import Floats
from overfold.leaks.evidence import Evidence
from overfold.leaks.rows import RowVerdict, usual_rows
from overfold.mistakes.ledger import ERRORS_95
from overfold.mistakes.situations import CALLERS, FIRST_IN, PREFLOP, KindOfSpot, spot_of
from overfold.store.bets import Bets
from overfold.store.played import Played
from overfold.store.scope import ALL_HEROES
from overfold.store.sums import Sums
from overfold.store.tendencies import WORDS

_FEWEST = 30  # Of the pool's decisions, and after the flop of the player's own.
_LEAST_GAP = 0.025  # The player's own spots stand for the pool's no better than this.
_Counted = tuple[KindOfSpot, Sequence[float]]
"""How many there are of each of ``WORDS``."""


@dataclass(frozen=True)
class PoolRow:
    street: str
    group: str
    label: str
    seat: str | None
    move: str
    decisions: int
    frequency: float
    interval: tuple[float, float]
    equilibrium: float
    solved: int
    """The player's own spots that it is taken from."""
    verdict: RowVerdict


def pool_rows(evidence: Evidence) -> list[PoolRow]:
    """At the sites and stakes that the player played. The rows share 5% of their own."""
    games = sorted({key[1:3] for key in evidence.played.totals() if kind_of(key[2]) == evidence.kind})
    counts = _widened([*_before_flop(evidence, games), *_after_flop(evidence, games)])
    ranges = _widened(
        [
            (spot, sums)
            for alike, sums in evidence.tendencies.ranges()
            if (spot := spot_of(alike)).against != CALLERS
        ]
    )
    usual = [each for each in usual_rows() if counts[each[2].spot].sum() >= _FEWEST]
    rows = []
    for group, label, (spot, word, _) in usual:
        place, error = WORDS.index(word), 0.0
        if spot.street == PREFLOP:
            if (solved := round(ranges[spot].sum())) < stats.FEWEST:
                continue
            equilibrium = float(ranges[spot][place] / ranges[spot].sum())
        else:
            if (solved := evidence.whole.decisions(spot)) < _FEWEST:
                continue
            own = evidence.whole.frequency(spot, word)
            equilibrium = own.equilibrium
            error = math.sqrt(equilibrium * (1 - equilibrium) / own.effective) + max(own.doubt) / ERRORS_95
        hits, tries = round(counts[spot][place]), round(counts[spot].sum())
        share, interval = hits / tries, stats.interval(hits, tries)
        verdict = _verdict(
            share - equilibrium, math.hypot((interval[1] - interval[0]) / 2 / ERRORS_95, error), len(usual)
        )
        rows.append(
            PoolRow(
                spot.street,
                group,
                label,
                spot.seat or None,
                word,
                tries,
                share,
                interval,
                equilibrium,
                solved,
                verdict,
            )
        )
    return rows


def _verdict(gap: float, error: float, tests: int) -> RowVerdict:
    significant = stats.p_value_of_chi_squared((gap / error) ** 2, 1) <= stats.FALSE_ALARMS / tests
    if significant and abs(gap) >= _LEAST_GAP:
        return "more often" if gap > 0 else "less often"
    return "close" if abs(gap) + ERRORS_95 * error < stats.SMALLEST_GAP else "cannot tell"


def _widened(counted: list[_Counted]) -> defaultdict[KindOfSpot, Floats]:
    sums = defaultdict[KindOfSpot, Floats](lambda: np.zeros(len(WORDS)))
    for spot, counts in counted:
        for wider in set(spot.wider()):
            sums[wider] += counts
    return sums


def _before_flop(evidence: Evidence, games: list[tuple[str, str]]) -> Iterator[_Counted]:
    own = evidence.played
    pool = Played(own.connection, replace(evidence.scope, who="pool", hero=ALL_HEROES, player=None, names=[]))
    for (*_, seat, marks), (hands,) in _others(pool.habits(), own.habits(), games):
        if marks & COULD["limp"]:
            calls, raises = (hands * bool(marks & DID[habit]) for habit in ("limp", "open"))
            yield KindOfSpot(PREFLOP, "unraised", seat, FIRST_IN), (hands - calls - raises, calls, raises)
    for (*_, count, raiser, seat, _), (faced, folds, raises, _) in _others(
        pool.defences(), own.defences(), games
    ):
        spot = KindOfSpot(PREFLOP, "open" if count == 1 else "3bet", seat, raiser)
        yield spot, (folds, faced - folds - raises, raises)


def _others(
    pool: Sums, own: Sums, games: list[tuple[str, str]]
) -> Iterator[tuple[tuple[Any, ...], list[float]]]:
    """The pool's sums, and less those of a named player who is in it."""
    for key, sums in pool.items():
        if key[1:3] in games:
            yield key, sums
    for key, sums in own.items():
        if key[1:3] in games and isinstance(key[0], tuple) and not key[0][1]:
            yield key, [-each for each in sums]


def _after_flop(evidence: Evidence, games: list[tuple[str, str]]) -> Iterator[_Counted]:
    for site, stakes in games if evidence.sample else ():
        scope = replace(evidence.scope, filters=evidence.scope.filters | {"site": site, "stakes": stakes})
        for view, family in (("bets", "bet"), ("raises", "raised")):
            for each in Bets(evidence.played.connection, scope, view, {}, ()).tallies()[1]:
                spot = KindOfSpot(
                    each.street, family, each.position, "barrel" if each.continuation else "lead"
                )
                yield spot, (each.folds, each.faced - each.folds - each.raises, each.raises)
