"""One solved decision of a real hand, against each opponent that it may have had, and the verdict on any action there.

A review, the table trainer and the drills of mistakes and of reads all come here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from overfold.game.terms import RIVER
from overfold.kernels.arrays import Flags
from overfold.review.bluffing import BesideRead, beside_bluffs
from overfold.review.readings import Readings, readings_in_words, readings_of
from overfold.review.reads import (
    AppliedRead,
    BoardRate,
    Opposed,
    opposed_by,
    rate_on_board,
    rates_at,
)
from overfold.solver.replies import (
    as_if_made,
    faces_untrained,
    untrained,
    with_evs,
    with_fewer_locks,
    with_trained_replies,
)
from overfold.solver.sampling import Running
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import (
    OFTEN,
    UNSETTLED,
    NoGrade,
    Verdict,
    actions_in_words,
    beside_equilibrium,
    has_grade,
    judge,
    noise_floor,
)
from overfold.strategy.scale import headline_against
from overfold.system.caching import SolvedOnce

_NEAR = 0.9  # Of a loss. A smaller one needs its reason.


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
    def beside(self) -> BesideRead | None:
        """With a read on their bluffs, where no bet is faced."""
        found = beside_bluffs(self.reached, self.reads, self.running)
        return found and found._replace(cursor=with_trained_replies(found.cursor, self.running))

    @SolvedOnce
    def against(self) -> Opposed | None:
        """With the reads that hold in this kind of pot."""
        if not self.reads or not (rates := rates_at(self.equilibrium, self.reads, trusted=True)):
            return None
        if self.perhaps and rates.items() < self.perhaps.rates.items():
            return Opposed(with_fewer_locks(self.perhaps.cursor, list(rates)), rates)
        return opposed_by(self._unlocked, rates, self.running)

    @SolvedOnce
    def perhaps(self) -> Opposed | None:
        """With those too that rest on other kinds of pot."""
        rates = rates_at(self.equilibrium, self.reads, trusted=False) if self.reads else {}
        if not any(rate.doubt for rate in rates.values()):
            return None
        return opposed_by(self._unlocked, rates, self.running)

    @SolvedOnce
    def readings(self) -> Readings | None:
        """Where the grades are against a read on folds."""
        return self._readings_of(self.against) if self.against else None

    def _readings_of(self, found: Opposed) -> Readings | None:
        if self.solved.actions[0] == "fold":
            return None
        folds = {action: rate.used for action, rate in found.rates.items()}
        return readings_of(found.cursor, self._unlocked, folds, noise_floor(found.cursor, self.accuracy))

    @property
    def _unlocked(self) -> Cursor:
        return self.beside.cursor if self.beside else self.equilibrium

    @SolvedOnce
    def cursor(self) -> Cursor:
        """What grades go by, and every EV that is shown with them."""
        if not self.against or not self.readings:
            return self.against.cursor if self.against else self._unlocked
        return with_evs(self.against.cursor, list(self.against.rates), self.readings.firm_evs)

    @property
    def clear(self) -> Flags:
        """By combo: whether the hand is settled, and the readings of a read on folds agree on every action."""
        is_settled = has_grade(self.reached, self.accuracy)
        return is_settled & ~self.readings.unclear.any(axis=0) if self.readings else is_settled

    @property
    def whom(self) -> str:
        """Whom the grades are against, or empty text for equilibrium."""
        found = self.against or self.beside
        return found.whom if found else ""

    @property
    def _if_they(self) -> tuple[str, str]:
        """By reading."""
        assert self.against
        rate = next(iter(self.against.rates.values()))
        return readings_in_words(folds_more=rate.used > rate.usual)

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
        if verdict.ev_loss and self._is_excused(combo, action, verdict.noise_floor):
            assert self.perhaps
            return NoGrade(f"It may be right against {self.perhaps.whom}, if the read holds in such pots.")
        advised = int(self.cursor.action_evs[:, combo].argmax())
        if verdict.ev_loss and self.is_beyond_read(action) and advised and not self.is_beyond_read(advised):
            return NoGrade(f"The read on {self.whom} favours another size, and does not cover this one.")
        if self.readings and self.readings.unclear[action, combo]:
            return NoGrade(f"Nobody sees what they fold. {self._depends(self.readings, combo, action)}")
        if not self.whom or (self.is_beyond_read(action) and not self.beside):
            return verdict
        return replace(verdict, headline=headline_against(verdict.headline, self.whom))

    def _depends(self, readings: Readings, combo: int, action: int) -> str:
        is_right = readings.behind[:, action, combo] <= readings.floor
        if not is_right.any():
            return f"What is better depends on whether they {', or '.join(self._if_they)}."
        right, wrong = self._if_they if is_right[0] else self._if_they[::-1]
        return f"This is right if they {right}, and wrong if they {wrong}."

    def losses(self, combo: int, action: int) -> list[float]:
        """What an action that is not found right loses, in chips, against each opponent who is as likely as another."""
        cursors = [self.cursor] if self.whom else [self.cursor, self.reached]
        if self.perhaps:
            cursors.append(self.perhaps.cursor)
        on_each = self.readings.behind[:, action, combo].tolist() if self.readings else []
        return [*(self._behind_advice(each, combo, action) for each in cursors), *on_each]

    def opinion(self, combo: int, action: int, verdict: Verdict | NoGrade) -> str | None:
        """What a read changes, with the rate that was used for it."""
        if verdict == NoGrade(UNSETTLED):
            return None
        loses = isinstance(verdict, NoGrade) or verdict.ev_loss > 0
        floor = noise_floor(self.cursor, self.accuracy)
        if loses and self.perhaps and (not self.whom or self._is_excused(combo, action, floor)):
            return self._if_it_holds(self.perhaps, combo, action)
        if not self.whom:
            return None
        told = self._advice(combo, action)
        if self.beside:
            told.append(self.beside.note)
        if self.against:
            told.append(self._read_in_words(self.against, combo, action)[0])
        if isinstance(verdict, Verdict) and 0 < verdict.ev_loss < _NEAR * self._most_lost(combo, action):
            told.append(
                f"They may {', or '.join(self._if_they)}. The EVs and the grade give the smaller loss."
            )
        return " ".join(told)

    def _advice(self, combo: int, action: int) -> list[str]:
        """It names as best only what is right on both readings of a read on folds, or else each reading's."""
        readings, best, doubts = self.readings, "", []

        def named(actions: Flags) -> str:
            assert readings
            return actions_in_words(self.cursor, actions & readings.covered, self.amount)

        if readings and not readings.right[readings.covered, combo].any():
            on_each = zip(readings.behind[:, :, combo] <= readings.floor, self._if_they, strict=True)
            best = ", but ".join(f"{named(right)} if they {reading}" for right, reading in on_each)
        elif readings and (
            readings.unclear[:, combo].any() or readings.right[~readings.covered, combo].any()
        ):
            best, others = named(readings.right[:, combo]), readings.unclear[:, combo] & readings.covered
            others[action] = False
            if others.any():
                most = self.amount(
                    max(self._most_lost(combo, each) for each in np.flatnonzero(others).tolist())
                )
                doubts.append(f"{named(others).capitalize()} may be right too, or lose up to {most}.")
        usual = self.equilibrium
        return [
            beside_equilibrium(usual, self.cursor, combo, self.whom, self.accuracy, self.amount, best),
            *doubts,
        ]

    def _most_lost(self, combo: int, action: int) -> float:
        """On either reading of a read on folds."""
        return float(self.readings.behind[:, action, combo].max()) if self.readings else 0.0

    def _if_it_holds(self, found: Opposed, combo: int, action: int) -> str:
        told, rate = self._read_in_words(found, combo, action)
        readings, advised = self._readings_of(found), int(self.cursor.action_evs[:, combo].argmax())
        evs = readings.evs if readings else found.cursor.action_evs[None]
        gains = (evs[:, action, combo] - evs[:, advised, combo]).tolist()
        difference = _difference(gains, noise_floor(found.cursor, self.accuracy), self.amount)
        taken, other = (self.cursor.node.actions[each].label(self.amount) for each in (action, advised))
        doubt = rate.doubt or next(each.doubt for each in found.rates.values() if each.doubt)
        return (
            f"If the read on {found.whom} holds here, {taken} earns {difference} than {other}. {told} {doubt}"
        )

    def _read_in_words(self, found: Opposed, combo: int, action: int) -> tuple[str, BoardRate]:
        """At this action's size, or else at the best one that it covers."""
        evs = found.cursor.action_evs[:, combo]
        about = action if action in found.rates else max(found.rates, key=lambda each: evs[each])
        rate, bet = found.rates[about], f"a bet of {self.amount(self.cursor.node.actions[about].total)}"
        return f"{rate_on_board(rate.read.habit, rate.usual, rate.used, bet)} {rate.read.evidence}", rate

    def _is_excused(self, combo: int, action: int, floor: float) -> bool:
        """By a read that rests on other kinds of pot."""
        return bool(self.perhaps and self._behind_advice(self.perhaps.cursor, combo, action) <= floor)

    def _behind_advice(self, cursor: Cursor, combo: int, action: int) -> float:
        advised = self.cursor.action_evs[:, combo].argmax()
        return max(float(cursor.action_evs[advised, combo] - cursor.action_evs[action, combo]), 0.0)

    def _judge(self, cursor: Cursor, combo: int, action: int) -> Verdict | None:
        if (key := (cursor, combo, action)) not in self._verdicts:
            self._verdicts[key] = judge(*key, accuracy=self.accuracy, amount=self.amount)
        return self._verdicts[key]


def _difference(gains: Sequence[float], floor: float, amount: Callable[[float], str]) -> str:
    """From a gain on each reading.

    >>> [_difference(gains, 1, str) for gains in ([-2], [3, 2], [3, 0], [3, -2])]
    ['2 less', '2 more', 'up to 3 more', 'from 2 less to 3 more']
    """
    words = {gain: f"{amount(abs(gain))} {'more' if gain > 0 else 'less'}" for gain in gains}
    smaller, larger = min(gains, key=abs), max(gains, key=abs)
    if abs(smaller) <= floor < abs(larger):
        return f"up to {words[larger]}"
    return f"from {words[min(gains)]} to {words[max(gains)]}" if smaller * larger < 0 else words[smaller]
