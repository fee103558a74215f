"""One solved decision of a real hand, against each opponent that it may have had, and the verdict on any action there.

A review and the drill of its mistakes both come here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from overfold.game.terms import RIVER
from overfold.review.reads import AppliedRead, Opposed, opposed_by, rate_in_words, rates_at
from overfold.solver.replies import (
    as_if_made,
    faces_untrained,
    untrained,
    with_fewer_locks,
    with_trained_replies,
)
from overfold.solver.sampling import Running
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import OFTEN, NoGrade, Verdict, beside_equilibrium, has_grade, judge
from overfold.strategy.scale import headline_against
from overfold.system.caching import SolvedOnce

UNSETTLED = "The solver has not settled how to play this hand here."


@dataclass(frozen=True)
class Valuing:
    solved: Cursor
    reads: Sequence[AppliedRead]
    running: Running
    accuracy: float
    amount: Callable[[float], str]
    real: tuple[int, int] | None = None
    """The combo and the action of a real decision, if only that one's verdict needs trained replies."""
    _verdicts: dict[tuple[Cursor, int, int], Verdict | None] = field(default_factory=dict, init=False)

    @SolvedOnce
    def reached(self) -> Cursor:
        return as_if_made(self.solved, self.running) if faces_untrained(self.solved) else self.solved

    @SolvedOnce
    def _trains(self) -> bool:
        """It takes another solve, which only on the river takes no time."""
        if not self.real or self.reads or len(self.solved.board) == RIVER.cards:
            return True
        verdict = self._judge(self.reached, *self.real)
        return bool(verdict and (verdict.ev_loss or self.is_never_made(*self.real)))

    @SolvedOnce
    def equilibrium(self) -> Cursor:
        return with_trained_replies(self.reached, self.running) if self._trains else self.reached

    @SolvedOnce
    def against(self) -> Opposed | None:
        """With the reads that hold in this kind of pot."""
        if not self.reads or not (rates := rates_at(self.equilibrium, self.reads, trusted=True)):
            return None
        if self.perhaps and rates.items() < self.perhaps.rates.items():
            return Opposed(with_fewer_locks(self.perhaps.cursor, list(rates)), rates)
        return opposed_by(self.equilibrium, rates, self.running)

    @SolvedOnce
    def perhaps(self) -> Opposed | None:
        """With those too that rest on other kinds of pot."""
        rates = rates_at(self.equilibrium, self.reads, trusted=False) if self.reads else {}
        if not any(rate.doubt for rate in rates.values()):
            return None
        return opposed_by(self.equilibrium, rates, self.running)

    @property
    def cursor(self) -> Cursor:
        """What grades go by."""
        return self.against.cursor if self.against else self.equilibrium

    def is_never_made(self, combo: int, action: int) -> bool:
        return action in untrained(self.reached) and bool(self.reached.strategy[action, combo] < OFTEN)

    def is_beyond_read(self, action: int) -> bool:
        """Whether it is a bet that meets equilibrium's reply, while another size meets the read."""
        return bool(self.against and action > 0 and action not in self.against.rates)

    def verdict(self, combo: int, action: int) -> Verdict | NoGrade:
        """An action is not called wrong if what is advised in its place may do no better against this opponent."""
        is_settled = has_grade(self.reached, self.accuracy)[combo]
        if not is_settled or not (verdict := self._judge(self.cursor, combo, action)):
            return NoGrade(UNSETTLED)
        if not self._trains and self.is_never_made(combo, action):
            return NoGrade("The solver hardly ever makes this move, so its EV is rough.")
        perhaps = self.perhaps if verdict.ev_loss else None
        if perhaps and self._behind_advice(perhaps.cursor, combo, action) <= verdict.noise_floor:
            return NoGrade(f"It may be right against {perhaps.whom}: the read rests on other kinds of pot.")
        if not self.against:
            return verdict
        advised = int(self.cursor.action_evs[:, combo].argmax())
        if verdict.ev_loss and self.is_beyond_read(action) and advised in self.against.rates:
            return NoGrade(
                f"The read on {self.against.whom} favours another size, and does not cover this one."
            )
        if self.is_beyond_read(action):
            return verdict
        return replace(verdict, headline=headline_against(verdict.headline, self.against.whom))

    def losses(self, combo: int, action: int) -> list[float]:
        """What an action that is not found right loses, in chips, against each opponent who is as likely as another."""
        cursors = [self.cursor] if self.against else [self.cursor, self.reached]
        if self.perhaps:
            cursors.append(self.perhaps.cursor)
        return [self._behind_advice(each, combo, action) for each in cursors]

    def opinion(self, combo: int, action: int, verdict: Verdict | NoGrade) -> str | None:
        """What a read changes, with the rate that was used for it."""
        found = self.against
        if isinstance(verdict, NoGrade) or (verdict.ev_loss and not found):
            found = self.perhaps
        if not found or verdict == NoGrade(UNSETTLED):
            return None
        evs, actions = found.cursor.action_evs[:, combo], self.cursor.node.actions
        rate, told = found.rates[_bet_read(found, combo, action)], self.read_used(found, combo, action)
        if found is self.against:
            best = beside_equilibrium(
                self.equilibrium, found.cursor, combo, found.whom, self.accuracy, self.amount
            )
            return f"{best} {told}"
        advised = int(self.cursor.action_evs[:, combo].argmax())
        gain = evs[action] - evs[advised]
        difference = f"{self.amount(abs(gain))} {'more' if gain > 0 else 'less'}"
        taken, other = (actions[each].label(self.amount) for each in (action, advised))
        effect = f"{taken} earns {difference} than {other}"
        doubt = rate.doubt or next(each.doubt for each in found.rates.values() if each.doubt)
        return f"If the read on {found.whom} holds here, {effect}. {told} {doubt}"

    def read_used(self, found: Opposed, combo: int, action: int) -> str:
        """The rate that bears on an action, and its evidence."""
        about = _bet_read(found, combo, action)
        rate, total = found.rates[about], self.cursor.node.actions[about].total
        bet = f"a bet of {self.amount(total)}" if rate.read.habit == "folds" else "this bet"
        return f"{rate_in_words(rate.read.habit, rate.usual, rate.used, bet)} {rate.read.evidence}"

    def _behind_advice(self, cursor: Cursor, combo: int, action: int) -> float:
        advised = self.cursor.action_evs[:, combo].argmax()
        return max(float(cursor.action_evs[advised, combo] - cursor.action_evs[action, combo]), 0.0)

    def _judge(self, cursor: Cursor, combo: int, action: int) -> Verdict | None:
        if (key := (cursor, combo, action)) not in self._verdicts:
            self._verdicts[key] = judge(*key, accuracy=self.accuracy, amount=self.amount)
        return self._verdicts[key]


def _bet_read(found: Opposed, combo: int, action: int) -> int:
    """The action itself if a read covers it, or else the hand's best among those that one does."""
    evs = found.cursor.action_evs[:, combo]
    return action if action in found.rates else max(found.rates, key=lambda each: evs[each])
