"""The habits that a sample of graded hands supports.

With every hand graded, a habit is a test passed: one kind of error against its opposite, or one group's rate of
mistakes against the rest's. Before then, it must pass with each total at the unfavourable end of its interval.
"""

import math
from collections import defaultdict
from typing import NamedTuple

from overfold import stats
from overfold.game.terms import POSITION_NAMES, POSTFLOP
from overfold.mistakes.sampling import Decisions, HandSample
from overfold.players.audit.findings import whole_bb
from overfold.review.misplays import OPPOSITES
from overfold.strategy.scale import COSTLY
from overfold.text.display import counted, percent

SPLITS = ("error", "street", "position", "line")


class Habit(NamedTuple):
    lost_bb: float
    name: str
    """The error, or the group."""
    sentence: str


def find_habits(sample: HandSample, decisions: Decisions) -> list[Habit]:
    """The costliest first. The tests share 5%."""
    graded = [(key, each) for key, each in decisions if each.grade and key in sample.chances]
    splits = [grouped(graded, by) for by in SPLITS[1:]]
    level = stats.FALSE_ALARMS / (len(OPPOSITES) + sum(map(len, splits)))
    errors = grouped(firm(graded), "error")
    found = []
    for pair in OPPOSITES.items():
        for more, less in (pair, pair[::-1]):
            if counts := _outnumbers(sample, errors.get(more, []), errors.get(less, []), level):
                claim = f"You {more} far more often than you {less}"
                found.append(_habit(sample, more, errors[more], claim, counts))
    for groups in splits:
        for name, own in groups.items():
            rest = [each for other in groups if other != name for each in groups[other]]
            if rates := _commoner(sample, own, rest, level):
                found.append(_habit(sample, name, firm(own), f"Mistakes are commoner {_where(name)}", rates))
    return sorted(found, reverse=True)


def grouped(decisions: Decisions, by: str) -> dict[str, Decisions]:
    """By one of ``SPLITS``."""
    groups = defaultdict(list)
    for key, each in decisions:
        if name := getattr(each, by):
            groups[POSITION_NAMES.get(name, name).lower()].append((key, each))
    return dict(groups)


def firm(decisions: Decisions) -> Decisions:
    """The mistakes and blunders that do not depend on the range."""
    return [(key, each) for key, each in decisions if each.grade in COSTLY and not each.depends_on_range]


def _outnumbers(sample: HandSample, own: Decisions, opposite: Decisions, level: float) -> str | None:
    """The counts in words, if these mistakes are commoner than their opposites and cost more."""
    count, other = sample.count(own), sample.count(opposite)
    fewest, most = math.floor(count.low), math.ceil(other.high)
    if fewest < stats.FEWEST or fewest <= most or stats.p_value(fewest, fewest + most, 0.5) > level:
        return None
    if sample.firm_loss(own).low <= sample.firm_loss(opposite).high:
        return None
    return f"{counted(round(count.value), 'mistake')} to {other.value:,.0f}"


def _commoner(sample: HandSample, own: Decisions, rest: Decisions, level: float) -> str | None:
    """The rates in words, if more of these decisions are mistakes than of the rest."""
    wrong = sample.count(firm(own))
    if wrong.low < stats.FEWEST or not rest:
        return None
    other_wrong, tries, other_tries = sample.count(firm(rest)), sample.count(own), sample.count(rest)
    rate, other_rate = wrong.low / tries.high, other_wrong.high / other_tries.low
    if rate <= other_rate:
        return None
    if stats.p_value_between(rate, math.floor(tries.low), other_rate, math.floor(other_tries.low)) > level:
        return None
    here, elsewhere = percent(wrong.value / tries.value, 0), percent(other_wrong.value / other_tries.value, 0)
    return f"{here} of {counted(round(tries.value), 'decision')}, against {elsewhere} elsewhere"


def _habit(sample: HandSample, name: str, mistakes: Decisions, claim: str, figures: str) -> Habit:
    lost, about = sample.firm_loss(mistakes).value, "about " if sample.unseen else ""
    cost = whole_bb(lost).lstrip("+")
    return Habit(lost, name, f"{claim}: {about}{figures}. They cost {about}{cost} bb.")


def _where(name: str) -> str:
    if name in POSTFLOP:
        return f"on the {name}"
    return name if name.endswith("position") else f"when {name}"
