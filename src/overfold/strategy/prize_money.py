"""The defence against a first bet in prize money, beside the same spot's in chips."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from overfold.cards.classes import MADE
from overfold.cards.deck import held
from overfold.cards.ranges import result_text
from overfold.equity.lineup import by_class
from overfold.kernels.arrays import Floats, Integers
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import RARE, first_bets, gap_at, prizes_in_words
from overfold.text.display import combos, listed, percent

_VISIBLE = 0.01
_CHANGED = 0.5  # Of a hand's chance to fold.


class ChipDefence(NamedTuple):
    """What is kept of the solution in chips."""

    line: str
    reach: float
    mdf: float
    fold: float
    folds: list[float]
    """For each combo of the defender's range."""


@dataclass(frozen=True)
class ClassDefence:
    name: str
    combos: float
    defence: float
    chip_defence: float
    """Of the same hands."""


@dataclass(frozen=True)
class BesideChips:
    line: str
    mdf: float
    chip_mdf: float
    defence: float
    chip_defence: float
    now_folds: str
    """The hands that mostly go on for chips, and clearly do best to fold for the prizes."""
    now_defends: str
    classes: list[ClassDefence]
    summary: str


def chip_defences(root: Cursor) -> list[ChipDefence]:
    """The defence against each first bet. It is empty if the solution is too rough to compare with."""
    if not root.is_equilibrium:
        return []
    found = []
    for gap in first_bets(root):
        folds = (cursor := root.follow(gap.line)).strategy[0, _range_of_defender(cursor)]
        found.append(ChipDefence(gap.line, gap.reach, gap.mdf, gap.fold, folds.round(3).tolist()))
    return found


def beside_chips(root: Cursor, chips: ChipDefence) -> BesideChips:
    cursor = root.follow(chips.line)
    gap, weights, folds = gap_at(cursor), cursor.weights(cursor.node.player), cursor.strategy[0]
    assert gap is not None
    was = np.zeros(len(folds))
    was[_range_of_defender(cursor)] = chips.folds
    going_on = cursor.action_evs[1:].max(axis=0)
    rare = [name for name, reach in (("the prizes", gap.reach), ("chips", chips.reach)) if reach < RARE]
    sound = cursor.is_equilibrium and not rare
    compared = weights if sound else np.zeros(len(weights))
    now_folds = compared * ((folds - was >= _CHANGED) & (going_on < -cursor.noise))
    now_defends = compared * ((was - folds >= _CHANGED) & (going_on > cursor.noise))
    classes = _classes(cursor, weights, was) if sound else []
    defence, chip_defence = 1 - gap.fold, 1 - chips.fold
    prizes = prizes_in_words(cursor)
    summary = f"The defence is {percent(defence, 0)} for {prizes}, and {percent(chip_defence, 0)} for chips. "
    if sound:
        summary += _what_changes(gap.fold - chips.fold, classes, now_folds.sum(), now_defends.sum())
    else:
        why = f"This bet is hardly ever made for {' or '.join(rare)}" if rare else "The solve is too rough"
        summary += f"{why}, so the two cannot be compared."
    folding, defending = [result_text(hands.round(2), cursor.board) for hands in (now_folds, now_defends)]
    return BesideChips(
        chips.line, gap.mdf, chips.mdf, defence, chip_defence, folding, defending, classes, summary
    )


def _what_changes(more_folds: float, classes: list[ClassDefence], now_fold: float, now_defend: float) -> str:
    way, text = math.copysign(1, more_folds), ""
    moved = {
        each.name: way * each.combos * (each.chip_defence - each.defence)
        for each in classes
        if each.name in MADE
    }
    if abs(more_folds) >= _VISIBLE and (most := max(moved.values())) > 0:
        names = [name for name in sorted(moved, key=lambda name: -moved[name])[:3] if moved[name] >= most / 3]
        text = f"The extra {'folds come' if way > 0 else 'defence comes'} most from {listed(names)}. "
    switches = [
        f"{combos(round(count, 1))} to {after}"
        for count, after in ((now_fold, "a clear fold"), (now_defend, "clearly going on"))
        if round(count, 1)
    ]
    if switches:
        return f"{text}The prizes turn {' and '.join(switches)}; any other change is in hands that are close or mix."
    return f"{text}No hand switches outright; any change is in hands that are close or mix."


def _range_of_defender(cursor: Cursor) -> Integers:
    return held(cursor.spot.setup.weights[cursor.node.player])


def _classes(cursor: Cursor, weights: Floats, chip_folds: Floats) -> list[ClassDefence]:
    now, was = (
        by_class(cursor.board, {"fold": weights * folds, "go on": weights * (1 - folds)}, folds)
        for folds in (cursor.strategy[0], chip_folds)
    )
    return [
        ClassDefence(row.name, row.combos, row.shares["go on"], old.shares["go on"])
        for row, old in zip(now, was, strict=True)
    ]
