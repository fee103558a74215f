"""Who carries the defence on real rivers with three players. ``scripts/three_way_rivers.py`` solves them."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from overfold.theory.bet import Bet

FILE = Path(__file__).with_name("three-way.json")
SIZES = (0.33, 0.75)


class SolvedFirstBet(NamedTuple):
    river: int
    size: float
    reach: float
    first_folds: float
    last_folds: float
    """After the first has folded."""
    first_calls: float
    overcalls: float


@dataclass(frozen=True)
class Carried:
    """Over all the rivers, each bet counting as often as it is made."""

    bet: Bet
    rivers: int
    first_defends: float
    last_defends: float
    all_fold: float
    first_calls: float
    overcalls: float


@functools.cache
def who_carries() -> list[Carried]:
    """By size."""
    solved = [SolvedFirstBet(*each) for each in json.loads(FILE.read_text("utf-8"))]
    rivers, rows = len({each.river for each in solved}), []
    for size in SIZES:
        bets = [each for each in solved if each.size == size]
        _, _, reach, first, last, calls, overcalls = zip(*bets, strict=True)
        first_folds, first_calls = fmean(first, reach), fmean(calls, reach)
        last_folds = fmean(last, [each.reach * each.first_folds for each in bets])
        overcall = fmean(overcalls, [each.reach * each.first_calls for each in bets])
        bet, all_fold = Bet(1, size, players=3), first_folds * last_folds
        rows.append(Carried(bet, rivers, 1 - first_folds, 1 - last_folds, all_fold, first_calls, overcall))
    return rows
