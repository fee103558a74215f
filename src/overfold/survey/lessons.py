"""What a matchup's flops teach together: which size is bet on which texture, and what each kind of hand does."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from overfold.cards.classes import GROUPS, groups_of
from overfold.game.textures import TEXTURES
from overfold.kernels.arrays import Floats, divide
from overfold.strategy.scale import SELDOM
from overfold.survey.catalogue import SolvedFlop
from overfold.system.files import csv_bytes
from overfold.text.display import pot_share

ANY_TEXTURE = "all flops"
_RAREST_GROUP = 0.002


@dataclass(frozen=True)
class Sizing:
    """How often the bettor makes each bet, in a tree that offers them all."""

    texture: str
    flops: int
    check: float
    bets: dict[float, float]


@dataclass(frozen=True)
class GroupAnswer:
    """One kind of hand against one size. Flops count by how often they come with this bet and such a hand."""

    group: str
    size: float
    flops: int
    share: float
    """Of the defender's range."""
    fold: float
    call: float
    raised: float


def sizing_by_texture(flops: Sequence[SolvedFlop]) -> list[Sizing]:
    """Empty where each tree offers one size, since the bettor then has no choice."""
    if len({each.solve.tree for each in flops}) != 1 or flops[0].series.amount is None:
        return []
    rows = []
    for texture in (*TEXTURES, ANY_TEXTURE):
        own = [each for each in flops if texture in (each.solve.texture, ANY_TEXTURE)]
        chances = {each.solve.flop: each.solve.weight * _bettor_acts(each) for each in own}
        bets = dict.fromkeys(sorted({each.series.size for each in own}), 0.0)
        for each in own:
            bets[each.series.size] += each.solve.weight * each.solve.figures.reach / sum(chances.values())
        if own:
            rows.append(Sizing(texture, len(chances), max(1 - sum(bets.values()), 0.0), bets))
    return rows


def answers_by_group(flops: Sequence[SolvedFlop]) -> list[GroupAnswer]:
    """By group and then by size. A size that is hardly bet on these flops has no answer worth learning."""
    in_order = sorted(flops, key=lambda each: each.solve.flop)  # So each flop opens once for all its sizes.
    answers, found = [], {each: _answers(each) for each in in_order}
    for size in sorted({each.series.size for each in flops}):
        own = [each.solve for each in flops if each.series.size == size]
        if sum(each.weight * each.figures.reach for each in own) < SELDOM * sum(each.weight for each in own):
            continue
        by_flop = np.array([found[each] for each in flops if each.series.size == size])
        for group, counts in zip(GROUPS, by_flop.transpose(1, 0, 2), strict=True):
            if (share := float(counts.sum() / by_flop.sum())) >= _RAREST_GROUP:
                fold, call, raised = (counts.sum(axis=0) / counts.sum()).tolist()
                dealt_on = int(counts.any(axis=1).sum())
                answers.append(GroupAnswer(group, size, dealt_on, share, fold, call, raised))
    return sorted(answers, key=lambda answer: GROUPS.index(answer.group))


def sizing_csv(matchup: str, rows: Sequence[Sizing]) -> bytes:
    sizes = list(rows[-1].bets) if rows else []
    return csv_bytes(
        ["matchup", "texture", "flops", "check", *(f"bet {pot_share(size)}" for size in sizes)],
        ((matchup, row.texture, row.flops, row.check, *map(row.bets.get, sizes)) for row in rows),
    )


def answers_csv(matchup: str, texture: str, answers: Sequence[GroupAnswer]) -> bytes:
    return csv_bytes(
        ["matchup", "texture", "hand", "size", "flops", "share", "fold", "call", "raise"],
        ((matchup, texture or ANY_TEXTURE, *vars(answer).values()) for answer in answers),
    )


@functools.lru_cache(maxsize=20_000)
def _bettor_acts(flop: SolvedFlop) -> float:
    """Less than always, where the defender is out of position and may lead."""
    may_lead = flop.series.defender == "oop" and flop.series.tree["sizes"]["flop"]["oop"]["bet"]
    return flop.start().follow("check").chance if may_lead else 1.0


@functools.lru_cache(maxsize=20_000)  # A few hundred bytes each.
def _answers(flop: SolvedFlop) -> Floats:
    """By group: the chance of this flop, this bet and such a hand, with a fold, a call and a raise."""
    faced = flop.start().follow(flop.series.line)
    dealt, (fold, call, *raises) = faced.dealt[faced.node.player], faced.strategy
    chances = divide(dealt, dealt.sum()) * flop.solve.weight * flop.solve.figures.reach
    actions = (fold, call, sum(raises))
    return np.array([np.bincount(groups_of(faced.board), chances * each, len(GROUPS)) for each in actions]).T
