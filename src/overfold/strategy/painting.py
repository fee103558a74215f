"""Grading a painted defence. A hand in it is wrong just where that hand, dealt alone, would be graded wrong."""

from dataclasses import dataclass

import numpy as np

from overfold.cards.deck import COMBO_NAMES
from overfold.cards.grid import CELL_OF
from overfold.kernels.arrays import Flags, Floats
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import bet_faced
from overfold.strategy.grading import has_grade, noise_floor
from overfold.strategy.scale import Grade, grade_of
from overfold.text.display import percent

_WORTH_SAYING = 0.05
_FEW = 0.02  # Of the range. A line with more misses than this is not fine, however little they lose.


@dataclass(frozen=True)
class LineVerdict:
    """A painted defence beside the solver's. Shares are of the whole range."""

    grade: Grade
    headline: str
    ev_loss: float
    """In chips, against the best painting of whole cells."""
    defended: float
    solver_defends: float
    mdf: float
    too_loose: float
    """Kept, though it should fold."""
    too_tight: float
    only_raises: float
    """Rightly kept if it raises, though a call would be wrong."""
    unavoidable: float
    """Wrong, in cells that are painted as well as they can be."""
    missed: Flags
    worst: str
    """The miss that costs the most, in a sentence, if there is any."""

    @property
    def summary(self) -> str:
        loose, tight = percent(self.too_loose, 0), percent(self.too_tight, 0)
        misses = []
        if self.too_loose:
            misses.append(f"{loose} is kept that clearly should fold")
        if self.too_tight:
            misses.append(f"{tight} is folded that clearly should continue")
        told = [f"Of your whole range, {', and '.join(misses)}. {self.worst}"] if misses else []
        if self.unavoidable:
            share = percent(self.unavoidable, 0)
            told.append(
                f"{share} is wrong only because other suits of the same hands go the other way, and does not count."
            )
        if self.only_raises:
            told.append(
                f"{percent(self.only_raises, 0)} is right to keep only as a raise: a call with it loses."
            )
        rest = self.defended - self.solver_defends - self.too_loose + self.too_tight
        if abs(rest) >= _WORTH_SAYING:
            more = "more than the solver, which invites thin value bets"
            way = more if rest > 0 else "less than the solver, which invites bluffs"
            told.append(
                f"Close hands are not graded, but with them you defend {percent(abs(rest), 0)} {way}."
            )
        return " ".join(told) or "Every hand that can be graded is on its right side of the line."


def judge_line(cursor: Cursor, defend: Floats, accuracy: float = 0.0) -> LineVerdict:
    """``defend`` is how often each combo continues.

    One that does is taken to call or raise, whichever is better. But one that the solver mostly folds is taken to
    call: a bluff raise that works now and then is no reason to keep a hand every time.
    """
    player, bet, evs = cursor.node.player, bet_faced(cursor), cursor.action_evs
    assert bet is not None
    floor, best = noise_floor(cursor, accuracy), evs.max(axis=0)
    graded = has_grade(cursor, accuracy) & cursor.present[player]
    # By combo, what folding and calling lose where they are wrong. A call that beats a fold is no hand too many.
    folding = best * (graded & (best > floor))
    bad_call = graded & (best - evs[1] > floor) & (evs[1] < 0)
    raises = (evs[2:] >= best - floor).any(axis=0) & ((cursor.strategy[0] < 0.5) | (best > floor))
    keeping = (best - evs[1]) * (bad_call & ~raises)

    losses = defend * keeping + (1 - defend) * folding
    loose, tight = defend * (keeping > 0), (1 - defend) * (folding > 0)
    dealt = cursor.dealt[player] / cursor.dealt[player].sum()
    yours, kept, folded = (np.bincount(CELL_OF, dealt * each) for each in (losses, keeping, folding))
    avoidable = (yours - np.minimum(kept, folded)).clip(0)
    loss, missed, only_raises = float(avoidable.sum()), losses > 0, defend * (bad_call & raises)

    unavoidable = cursor.mean(player, (loose + tight) * (avoidable[CELL_OF] == 0))
    few = cursor.mean(player, loose + tight) - unavoidable <= _FEW
    grade = grade_of(loss, noise_floor(cursor) / 2 if few else 0.0, cursor.pot)
    if grade == "best" and (missed.any() or only_raises.any()):
        grade = "fine"
    result = (
        f"your defence loses {percent(loss / cursor.pot)} of the pot" if loss else "no defence does better"
    )
    worst = int((dealt * losses * (avoidable[CELL_OF] > 0 if loss else 1)).argmax())
    doing = "calling with" if loose[worst] else "folding"
    example = f"For one, {doing} {COMBO_NAMES[worst]} loses {percent(losses[worst] / cursor.pot)} of the pot."
    return LineVerdict(
        grade=grade,
        headline=f"{grade.capitalize()}: {result}",
        ev_loss=loss,
        defended=cursor.mean(player, defend),
        solver_defends=1 - float(cursor.frequencies[0]),
        mdf=bet.mdf,
        too_loose=cursor.mean(player, loose),
        too_tight=cursor.mean(player, tight),
        only_raises=cursor.mean(player, only_raises),
        unavoidable=unavoidable,
        missed=missed,
        worst=example if missed.any() else "",
    )
