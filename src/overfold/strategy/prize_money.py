"""The defence against a first bet in prize money, beside the same spot's in chips."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from overfold.cards.deck import held
from overfold.cards.ranges import result_text
from overfold.equity.lineup import by_class
from overfold.game.spot import setup_of
from overfold.kernels.arrays import Floats, Integers
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import RARE, first_bets, gap_at
from overfold.text.display import combos, percent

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
    """None of them, if that solution is not good enough to compare with."""
    found = []
    for gap in first_bets(root) if root.is_equilibrium else ():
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
    now_folds = weights * sound * ((folds - was >= _CHANGED) & (going_on < -cursor.noise))
    now_defends = weights * sound * ((was - folds >= _CHANGED) & (going_on > cursor.noise))
    summary = (
        f"The defence is {percent(1 - gap.fold)} for the prizes, and {percent(1 - chips.fold)} for chips. "
    )
    if not sound:
        why = f"This bet is hardly ever made for {' or '.join(rare)}" if rare else "The solve is too rough"
        summary += f"{why}, so the two cannot be compared."
    elif changes := [
        f"{combos(hands.sum())} that {before} for chips now {after}"
        for hands, before, after in ((now_folds, "go on", "fold"), (now_defends, "fold", "go on"))
        if hands.any()
    ]:
        summary += f"{', and '.join(changes)}."
    else:
        summary += "No hand changes by more than the solver's accuracy; any difference is in hands that may do either."
    return BesideChips(
        chips.line, gap.mdf, chips.mdf, 1 - gap.fold, 1 - chips.fold, result_text(now_folds, cursor.board),
        result_text(now_defends, cursor.board), _classes(cursor, weights, was) if sound else [], summary,
    )  # fmt: skip


def _range_of_defender(cursor: Cursor) -> Integers:
    return held(setup_of(cursor.spot).weights[cursor.node.player])


def _classes(cursor: Cursor, weights: Floats, chip_folds: Floats) -> list[ClassDefence]:
    now, was = (
        by_class(cursor.board, {"fold": weights * folds, "go on": weights * (1 - folds)}, folds)
        for folds in (cursor.strategy[0], chip_folds)
    )
    return [
        ClassDefence(row.name, row.combos, row.shares["go on"], old.shares["go on"])
        for row, old in zip(now, was, strict=True)
    ]
