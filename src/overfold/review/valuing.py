"""One solved decision of a real hand, against each opponent that it may have had, and the verdict on any action there.

A review and the drill of its mistakes both come here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from overfold.review.reads import AppliedRead, Opposed, opposed, rate_in_words
from overfold.solver.replies import with_trained_replies
from overfold.solver.sampling import Running
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import NoGrade, Verdict, beside_equilibrium, judge
from overfold.strategy.scale import RIGHT

UNSETTLED = "The solver has not settled how to play this hand here."


@dataclass(frozen=True)
class Valuing:
    solved: Cursor
    reads: Sequence[AppliedRead]
    running: Running
    accuracy: float
    amount: Callable[[float], str]
    train: bool = True
    """Whether to train the replies to moves that the range never makes. It takes another solve."""

    @cached_property
    def equilibrium(self) -> Cursor:
        return with_trained_replies(self.solved, self.running) if self.train else self.solved

    @cached_property
    def against(self) -> Opposed | None:
        """With the reads that hold in this kind of pot."""
        return opposed(self.equilibrium, self.reads, self.running, trusted=True) if self.reads else None

    @cached_property
    def perhaps(self) -> Opposed | None:
        """With those too that rest on other kinds of pot."""
        if not any(doubt for read in self.reads for doubt in read.sizes.values()):
            return None
        found = opposed(self.equilibrium, self.reads, self.running, trusted=False)
        return found if found and any(rate.doubt for rate in found.rates.values()) else None

    @property
    def cursor(self) -> Cursor:
        """What grades go by."""
        return self.against.cursor if self.against else self.equilibrium

    def verdict(self, combo: int, action: int) -> Verdict | NoGrade:
        """An action that may be right against this opponent is not called wrong."""
        if not self._judge(self.solved, combo, action) or not (
            verdict := self._judge(self.cursor, combo, action)
        ):
            return NoGrade(UNSETTLED)
        if verdict.grade not in RIGHT and self.perhaps:
            other = self._judge(self.perhaps.cursor, combo, action)
            if other and other.grade in RIGHT:
                whom = next(iter(self.perhaps.rates.values())).read.whom
                return NoGrade(
                    f"It may be right against {whom}, but the read on them rests on other kinds of pot."
                )
        if not self.against:
            return verdict
        whom = next(iter(self.against.rates.values())).read.whom
        return replace(verdict, headline=verdict.headline.replace(":", f" against {whom}:", 1))

    def losses(self, combo: int, action: int) -> list[float]:
        """What an action that is not found right loses, in chips, against each opponent who is as likely as another."""
        cursors = [self.cursor] if self.against else [self.cursor, self.solved]
        if self.perhaps:
            cursors.append(self.perhaps.cursor)
        return [float(each.action_evs[:, combo].max() - each.action_evs[action, combo]) for each in cursors]

    def opinion(self, combo: int, action: int, verdict: Verdict | NoGrade) -> str | None:
        """What a read changes, with the rate that was used for it."""
        is_right = isinstance(verdict, Verdict) and verdict.grade in RIGHT
        found = self.against if is_right else self.perhaps or self.against
        if isinstance(verdict, Verdict) and self.against:
            found = self.against
        if not found or verdict == NoGrade(UNSETTLED):
            return None
        if action not in found.rates:
            action = max(found.rates, key=lambda each: found.cursor.action_evs[each, combo])
        rate, bet = found.rates[action], "this bet"
        if rate.read.habit == "folds":
            bet = (
                self.cursor.node.actions[action]
                .label(self.amount)
                .replace("bet", "a bet of")
                .replace("all", "an all")
            )
        whom, evidence = rate.read.whom, rate.read.evidence
        if found is not self.against:
            doubt = rate.doubt or next(each.doubt for each in found.rates.values() if each.doubt)
            whom, evidence = f"{whom}, if the read holds here,", f"{evidence} {doubt}"
        best = beside_equilibrium(self.equilibrium, found.cursor, combo, whom, self.accuracy, self.amount)
        return f"{best} {rate_in_words(rate.read.habit, rate.usual, rate.used, bet)} {evidence}"

    def _judge(self, cursor: Cursor, combo: int, action: int) -> Verdict | None:
        return judge(cursor, combo, action, accuracy=self.accuracy, amount=self.amount)
