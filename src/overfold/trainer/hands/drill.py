"""The hand drill. While the player thinks, it works out where each of their options leads, and the next hands."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from overfold.errors import InputError, quoted
from overfold.solver.converging import Progress
from overfold.solver.sampling import Running
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import OFTEN
from overfold.system.progress import ShowProgress
from overfold.trainer.decisions import read_action
from overfold.trainer.drill import Drill, Graded, Slot
from overfold.trainer.hands import grading
from overfold.trainer.hands.ahead import LookAhead, UnwantedError, Urgency
from overfold.trainer.hands.dealing import deal_hand, decision_at
from overfold.trainer.hands.grading import HandVerdict, Valued
from overfold.trainer.hands.hand import HandInPlay
from overfold.trainer.hands.opponents import SolvedOpponents
from overfold.trainer.hands.playing import play_on
from overfold.trainer.hands.record import RECORD
from overfold.trainer.hands.streets import solve_street
from overfold.trainer.preflop.question import read_move

_HANDS_AHEAD = 5
_FLOPS_AHEAD = 2  # Each keeps its solve in memory.
_CHECK = 0  # In place of a hand's number, for the check of a read, which outlasts any hand.
_DEAL = re.compile(r"(\w{1,40})-([1-9]\d{0,5})")


class HandStep(NamedTuple):
    """A piece of work on the hand with this number, after these choices of the player's."""

    number: int
    choices: tuple[int, ...]
    what: str


def read_deal(text: str) -> tuple[str, int]:
    """A run's seed, and a hand's number in it.

    >>> read_deal("7-12")
    ('7', 12)
    """
    if not (found := _DEAL.fullmatch(text.strip())):
        raise InputError("deal", f"must be as a run's report gives it, such as 7-12, not {quoted(text)}")
    return found[1], int(found[2])


class HandDrill(Drill[HandInPlay]):
    name = "hand"
    deals_ahead = 0

    def __init__(
        self,
        count: int,
        table_name: str,
        opponents: SolvedOpponents,
        ahead: LookAhead[HandStep],
        seats: Sequence[int],
        *,
        skips_folds: bool,
        first: tuple[str, int] | None = None,
    ) -> None:
        """``seats`` are the players whom the hero is in turn. With a ``first`` deal, hands are played again."""
        self.count, self.opponents, self._table_name, self._ahead = count, opponents, table_name, ahead
        self._seats, self._skips_folds, self._first = seats, skips_folds, first
        self._shows_leaks, self._seed = opponents.shows_leaks and not first, ""
        self.basis = opponents.basis

    def reads(self) -> list[str]:
        reads = self.opponents.reads
        return [reads.summary, *(each.evidence for each in reads.supported)] if reads else []

    def catch_up(self) -> None:
        if self.opponents.reads and self.opponents.reads.take_in():
            self._ahead.plan(lambda step: step.number == _CHECK or step.what == "deal")

    def memory(self) -> list[str] | None:
        return self.opponents.reads.names if self.opponents.reads else None

    def recall(self, memory: list[str], /) -> None:
        if self.opponents.reads:
            self.opponents.reads.keep_only(memory)

    def deal(self, slot: Slot) -> HandInPlay:
        self._seed = str(slot.seed)
        return self._dealt(slot.number, Urgency())

    def grade(self, hand: HandInPlay, text: str) -> Graded:
        graded = self._graded(hand, read_answer(hand, text), Urgency())
        return replace(graded, play_on=lambda _: self._played_on(graded.verdict.hand, Urgency()))

    def record(self, hand: HandInPlay, verdict: HandVerdict | None) -> str:
        return RECORD.dump_json((verdict.hand if verdict else hand).record).decode()

    def watch(self, show: ShowProgress) -> None:
        self._ahead.show = show

    def look_ahead(self, hand: HandInPlay, verdict: HandVerdict | None) -> None:
        hand = verdict.hand if verdict else hand
        number, choices = hand.record.number, hand.choices

        def can_come(step: HandStep) -> bool:
            if step.number != number:
                return step.number > number or step.number == _CHECK
            is_on_the_way = all(a == b for a, b in zip(step.choices, choices, strict=False))
            is_past = len(step.choices) < len(choices) and step.what != f"second {hand.state.street}"
            return is_on_the_way and not is_past

        if verdict:
            self._ahead.plan(can_come, partial(self._played_on, hand))
            return
        self._ahead.plan(
            can_come,
            partial(self._prepare_options, hand, likely=True),
            partial(self._prepare_hands, number, 1),
            partial(self._prepare_options, hand, likely=False),
            partial(self._prepare_hands, number, _FLOPS_AHEAD),
            self._check_reads,
        )

    def rest(self) -> None:
        self._ahead.close()

    def _prepare_options(self, hand: HandInPlay, urgency: Urgency, *, likely: bool) -> None:
        """Before the flop, a move that no hand makes is left until it is made: its line may be slow to solve."""
        if not hand.hero_acts:
            return
        chances = self._ahead.get(_step(hand, "chances"), lambda: hand.frequencies, urgency)
        for action in sorted(range(len(chances)), key=lambda each: -chances[each]):
            if (chances[action] >= OFTEN) == likely:
                after = self._graded(hand, action, urgency).verdict.hand
                if hand.cursor or not self.opponents.is_guessed(hand.node, action, hand.hero):
                    self._played_on(after, urgency)

    def _prepare_hands(self, number: int, flops: int, urgency: Urgency) -> None:
        """The hands after this one, each as it is most likely played, until so many flops are solved."""
        for later in range(number + 1, min(number + _HANDS_AHEAD, self.count) + 1):
            hand = self._dealt(later, urgency)
            while hand.hero_acts and not hand.cursor:
                action = hand.frequencies.index(max(hand.frequencies))
                hand = self._played_on(self._graded(hand, action, urgency).verdict.hand, urgency)
            if (flops := flops - bool(hand.cursor)) == 0:
                return

    def _check_reads(self, urgency: Urgency) -> None:
        if reads := self.opponents.reads:
            running = Running(stop=self._ahead.checkpoint)
            for lead in reads.unchecked:
                step = HandStep(_CHECK, (), lead.name)
                try:
                    self._ahead.get(step, partial(reads.check, lead, running), urgency)
                except UnwantedError:
                    raise
                except Exception:  # Nobody waits for it, and the later reads must have their turn.
                    reads.give_up(lead)

    def _dealt(self, number: int, urgency: Urgency) -> HandInPlay:
        return self._ahead.get(HandStep(number, (), "deal"), partial(self._deal, number), urgency)

    def _deal(self, number: int) -> HandInPlay:
        """A seat that has no decision at this table passes its turn on."""
        seed, first = self._first or (self._seed, 1)
        place, seats = first + number - 1, self._seats
        for turn in range(place - 1, place - 1 + len(seats)):
            hero, name = seats[turn % len(seats)], f"{seed}-{place}"
            if hand := deal_hand(
                self.opponents, self._table_name, name, number, hero, skips_folds=self._skips_folds
            ):
                return hand
        raise InputError("seat", "hardly ever has a decision at this table; choose another")

    def _played_on(self, hand: HandInPlay, urgency: Urgency) -> HandInPlay:
        return self._ahead.get(
            _step(hand, "play"), partial(play_on, hand, self.opponents, self._running), urgency
        )

    def _graded(self, hand: HandInPlay, action: int, urgency: Urgency) -> Graded:
        step = HandStep(hand.record.number, (*hand.choices, action), "grade")
        if not hand.cursor:
            work = partial(grading.grade_before_flop, hand, action, self.opponents)
        else:
            played = valued = self._valued(hand, hand.cursor, action, "first", urgency)
            if played.needs_checking and not hand.rare:
                second = self._valued(hand, self._second_sample(hand, urgency), action, "second", urgency)
                valued = played.checked_by(second)
            work = partial(grading.grade_after_flop, hand, action, played, valued)
        return self._ahead.get(step, partial(work, shows_leaks=self._shows_leaks), urgency)

    def _valued(self, hand: HandInPlay, cursor: Cursor, action: int, solve: str, urgency: Urgency) -> Valued:
        simply = partial(grading.valued_simply, hand, cursor, action)
        fully = partial(grading.valued_fully, hand, cursor, self._running("Solving the replies to your move"))
        found = self._ahead.get(_step(hand, f"{solve} value of {action}"), simply, urgency)
        return found or self._ahead.get(_step(hand, f"{solve} values"), fully, urgency)[action]

    def _second_sample(self, hand: HandInPlay, urgency: Urgency) -> Cursor:
        """The same decision in another solve of its street."""
        assert hand.cursor
        cursor, street = hand.cursor, str(hand.state.street)
        running = self._running(f"Checking the {street} with a second solve")
        solve = partial(solve_street, cursor.spot, cursor.node.player, hand.holding, running, second=True)
        earlier = sum(each.street != street for each in hand.record.decisions)
        step = HandStep(hand.record.number, hand.choices[:earlier], f"second {street}")
        start = self._ahead.get(step, solve, urgency)
        return self._ahead.get(_step(hand, "second place"), lambda: cursor.within(start.source), urgency)

    def _running(self, words: str) -> Running:
        def progress(state: Progress) -> None:
            self._ahead.report(state.share_done, words)

        return Running(progress=progress, stop=self._ahead.checkpoint)


def read_answer(hand: HandInPlay, text: str) -> int:
    """``f``, ``c`` and ``r`` always answer, as they do before the flop, and ``a`` is all-in where that is offered."""
    if not hand.cursor:
        return read_move(decision_at(hand.node), text)
    typed, actions = text.strip().lower(), hand.cursor.node.actions
    if typed in ("f", "fold"):
        return 0
    if typed in ("c", "call"):
        return 1 if hand.state.faced else 0
    if typed in ("r", "raise", "b", "bet"):
        return read_action(hand.cursor, "raise" if hand.state.faced else "bet")
    if typed == "a" and (actions[-1].all_in or not actions[-1].total):
        return len(actions) - 1
    return read_action(hand.cursor, text)


def _step(hand: HandInPlay, what: str) -> HandStep:
    return HandStep(hand.record.number, hand.choices, what)
