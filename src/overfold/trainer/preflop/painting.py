"""Grading a painted range. A hand in it is a miss just where that hand, dealt alone, would be graded wrong."""

from dataclasses import dataclass

import numpy as np

from overfold.cards.grid import CELL_NAMES
from overfold.kernels.arrays import Flags, Floats
from overfold.strategy.scale import LOWEST_FLOOR, RIGHT, Grade, grade_of
from overfold.text.display import percent
from overfold.trainer.preflop.hands import gradable, range_at
from overfold.trainer.preflop.question import PreflopQuestion

_FEW = 0.02  # Of the range. A painting with more misses than this is not fine, however little they lose.
_NAMED = 4
_WORTH_SAYING = 0.03  # Of the range.


@dataclass(frozen=True)
class RangeVerdict:
    """Shares are of the hands that come here, and flags are by class."""

    grade: Grade
    headline: str
    summary: str
    ev_loss: float
    """Each time that the decision comes up."""
    played: float
    solver_plays: float
    painted: Flags
    missed: Flags


def judge_range(question: PreflopQuestion, painted: Flags) -> RangeVerdict:
    """A painted hand is taken to go on in its best way, and any other to fold or check."""
    decision = question.decision
    actions = np.where(painted, 1 + decision.play.evs[1:].argmax(axis=0), 0).tolist()
    wrong = np.array([decision.grade(cell, action) not in RIGHT for cell, action in enumerate(actions)])
    missed, shares = wrong & gradable(decision), range_at(decision)
    costs = shares * missed * np.array([decision.loss(cell, action) for cell, action in enumerate(actions)])
    loss, pot = float(costs.sum()), decision.moment.state.pot * decision.unit
    grade = grade_of(loss, pot * LOWEST_FLOOR / 2 if shares @ missed <= _FEW else 0.0, pot)
    played, solver_plays = float(shares @ painted), 1 - float(decision.shares[0])

    told = [
        f"{words}: {percent(float(shares @ hands))} of hands, {_costliest(costs * hands)}."
        for words, hands in (("Too loose", missed & painted), ("Too tight", missed & ~painted))
        if hands.any()
    ] or ["Every hand that can be graded is on its right side of the line."]
    rest = played - solver_plays - float(shares @ (missed & painted) - shares @ (missed & ~painted))
    if abs(rest) >= _WORTH_SAYING:
        way = "wider" if rest > 0 else "tighter"
        told.append(
            f"Close hands are not graded, and among those you are {abs(100 * rest):.0f} points {way}."
        )
    result = f"your range loses {question.amount(loss)} each time" if loss else "no range does better"
    headline = f"{grade.capitalize()}: {result}"
    return RangeVerdict(grade, headline, " ".join(told), loss, played, solver_plays, painted, missed)


def _costliest(costs: Floats) -> str:
    cells = [cell for cell in np.argsort(-costs, kind="stable").tolist() if costs[cell]]
    names = ", ".join(CELL_NAMES[cell] for cell in cells[:_NAMED])
    return f"above all {names}" if len(cells) > _NAMED else f"namely {names}"
