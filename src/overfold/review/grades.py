"""Solving a real hand street by street, and grading the player's decisions only where the grade can be trusted.

Nothing here looks at the clock, so the same hand always gets the same grades.
"""

import functools
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from overfold.cards.ranges import range_of
from overfold.errors import InputError
from overfold.game.spot import Spot
from overfold.game.terms import FLOP, RIVER, TURN, Street
from overfold.game.tree import is_all_in
from overfold.histories.replay import Replay
from overfold.review.following import Followed, HeadsUpHand, as_if_untold, end_of, is_last_raise
from overfold.review.money import best_in_chips, in_chips
from overfold.review.prizes import in_chips_note
from overfold.review.reads import AppliedRead
from overfold.review.recording import (
    Opinion,
    allowing_for_bounty,
    depending_on_range,
    on_both_readings,
    opinion_of,
    record,
    weighed,
)
from overfold.review.reports import Decision, Review, ungraded_after_flop
from overfold.review.story import Story, presets_for
from overfold.review.trees import LEAN_CHECK, PASSES, QUICK, Pass
from overfold.review.valuing import Valuing
from overfold.solver.converging import Progress
from overfold.solver.locks import HeldStrategy, Lock, hold_strategies
from overfold.solver.replies import faces_untrained
from overfold.solver.sampling import Running, is_sampled, solve_sample
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import estimating, has_grade
from overfold.strategy.scale import COSTLY, RIGHT, ROUGHEST
from overfold.system.caching import MB, ByteCache
from overfold.system.progress import ShowProgress

_PROGRESS = {FLOP: (0.0, 0.8), TURN: (0.8, 0.18), RIVER: (0.98, 0.02)}
_OUT_OF_REACH = {
    "memory": "Too little memory is free to grade the rest. Close other programs, or narrow the ranges.",
    "prizes": "This pot does not change what one of its players is paid, so it has no grade.",
}
"""By the field of the error that a street's spot or its solve raises."""
_OPINIONS_BYTES = 200 * MB
_UNTOLD = 0.25  # How often every hand makes a rare move, when the move is taken to tell nothing.


def grade(
    replay: Replay,
    story: Story,
    measured: bool,
    reads: Sequence[AppliedRead] = (),
    effort: int = 0,
    *,
    threads: int | None = None,
    progress: ShowProgress = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> Review:
    """It reads nothing stored, so it can run anywhere. A mistake on ``measured`` ranges is tried on the presets."""
    decisions = ungraded_after_flop(story)
    notes, finished = [story.reason] if story.reason else [], True
    if story.ranges:
        hand = HeadsUpHand(replay, story)
        grader = _Grader(hand, () if story.prizes else reads, PASSES[effort], threads, progress, stop)
        try:
            grader.grade(replay.moves[max(decisions)].street)
            if measured:
                grader.try_presets()
        except _StoppedError as stopped:
            finished = False
            grader.notes.append(
                f"Stopped before the {stopped} was solved, so there is no grade from there on."
            )
        except InputError as error:
            if error.field not in _OUT_OF_REACH:
                raise
            finished = error.field != "memory"
            grader.notes.append(_OUT_OF_REACH[error.field])
        notes += grader.notes + _cautions(hand, measured=measured)
        decisions |= grader.decisions
    if replay.hand.tournament:
        notes.append(story.prizes.summary if story.prizes else in_chips_note(replay.hand))
    return Review(
        **vars(story), decisions=list(decisions.values()), notes=notes, effort=effort, finished=finished
    )


class _StoppedError(Exception):
    """With the street that was being solved."""


@dataclass
class _Grader:
    hand: HeadsUpHand
    reads: Sequence[AppliedRead]
    passes: Sequence[Pass]
    threads: int | None
    progress: ShowProgress
    stop: Callable[[], bool]
    only: Collection[int] | None = None
    """The steps to grade, where all that is wanted is whether they are right."""
    decisions: dict[int, Decision] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # What each street hands on to the next: where it ended, how exact it was, and the rare moves so far.
    before: Cursor | None = None
    accuracy: float = 0.0
    rare: list[Followed] = field(default_factory=list)

    def grade(self, last: Street) -> None:
        hand = self.hand
        self.accuracy = self.passes[0].targets(FLOP)[0] if hand.first == FLOP else ROUGHEST
        for street in list(Street)[hand.first : last + 1]:
            start, followed = self._grade_street(street)
            end = end_of(start, followed)
            if hand.blocks_all(end) and end.to_act:
                self.notes.append(
                    "Your cards block every hand in the opponent's range, so the rest has no grade."
                )
            elif end.to_act and is_last_raise(end):
                self.notes.append(
                    f"The {street} has too many raises to solve, so grades stop after raise {end.node.raises}."
                )
            if end.node.kind != "deal" or is_all_in(end.node, end.spot):
                return
            self.before, self.accuracy = end, max(self.accuracy, start.source.exploitability)
            self.rare += [each for each in followed if each.rare]

    def try_presets(self) -> None:
        """Mark the mistakes that are none with the presets for ranges."""
        costly = [each for each in self.decisions.values() if each.grade in COSTLY]
        if not costly:
            return
        replay = self.hand.replay
        names = [name for name, _ in presets_for(replay, self.hand.pair)]
        hand = HeadsUpHand(replay, self.hand.story.with_ranges(names))
        other = _Grader(
            hand,
            self.reads,
            [QUICK],
            self.threads,
            lambda *_: self.progress(0.99, "Trying other ranges"),
            self.stop,
            only={each.step for each in costly},
        )
        other.grade(replay.moves[costly[-1].step].street)
        for each in costly:
            if each.step in other.decisions and other.decisions[each.step].grade in RIGHT:
                self.decisions[each.step] = depending_on_range(self.hand.story, each)

    def _grade_street(self, street: Street) -> tuple[Cursor, list[Followed]]:
        """The next pass checks a loss or a doubt, and its grades stand. Of two samples' losses, the smaller does."""
        # An opinion may hold solves of its own, so those that do not fit are worked out again if they are needed.
        opinion_on = ByteCache(self._opinion, _OPINIONS_BYTES)
        earlier: dict[int, Followed] = {}
        usual: tuple[Pass, Cursor] | None = None
        passes = self._passes_for(street)
        for way in passes:
            start = self._solve(street, self.hand.spot(street, way.plan, self.before), way)
            followed = self.hand.follow(street, start)
            own = self._wanted(followed)
            if way is passes[-1] or all(opinion_on(move).is_right for move in own):
                break
            if way is LEAN_CHECK:
                if all(opinion_on(move).is_clear for move in own):
                    break
                usual = way, start
            if is_sampled(start):
                earlier = {move.step: move for move in own}

        def decide(move: Followed) -> Decision:
            opinion = opinion_on(move)
            if rare := self.rare + [each for each in followed if each.step < move.step and each.rare]:
                opinion = self._allowing_for(rare, opinion, solve_untold)
            if opinion.loss and is_sampled(start) and move.step in earlier:
                first = opinion_on(earlier[move.step])
                if first.loss is not None:
                    opinion = weighed(first, opinion)
            opinion = allowing_for_bounty(self.hand, opinion)
            decision = record(self.hand, opinion)
            if self._compares_with_chips(opinion):
                return replace(decision, second_opinion=self._in_chips(opinion, solve_in_chips()))
            return decision

        @functools.cache
        def solve_untold() -> tuple[Pass, Cursor]:
            if not self.before or not self.rare:
                return usual or (way, start)
            before = as_if_untold(self.before, self.rare)
            return way, self._solve(street, self.hand.spot(street, way.plan, before), way)

        @functools.cache
        def solve_in_chips() -> Cursor:
            return self._solve(street, in_chips(start.spot), way)

        for move in own:
            decision = decide(move)
            self._check_stop(street)
            self.decisions[move.step] = decision
        return start, followed

    def _passes_for(self, street: Street) -> Sequence[Pass]:
        """The fuller tree of a flop is slow, so it is kept for what the usual one leaves unclear."""
        first, *later = self.passes
        if later and self.hand.is_lean(street):
            return first, LEAN_CHECK
        return (first, LEAN_CHECK, *later) if later and street == FLOP else (first, *later)

    def _wanted(self, followed: Sequence[Followed]) -> list[Followed]:
        return [each for each in self.hand.own(followed) if self.only is None or each.step in self.only]

    def _compares_with_chips(self, opinion: Opinion) -> bool:
        """One prize, or two players, are the same as chips. A flop is slow, and is solved again only for a loss."""
        places = self.hand.places
        if len(places) < 2 or len(self.hand.replay.paid) == 2 or opinion.loss is None:
            return False
        return self.only is None and (opinion.move.move.street != FLOP or opinion.loss > 0)

    def _in_chips(self, opinion: Opinion, start: Cursor) -> str | None:
        """``start`` is of the same street and ranges, solved for chips."""
        followed = self.hand.follow(opinion.move.move.street, start)
        same = next((each for each in followed if each.step == opinion.move.step), None)
        return best_in_chips(opinion.verdict, self._opinion(same).verdict) if same else None

    def _opinion(self, move: Followed) -> Opinion:
        reads = [each for each in self.reads if each.step == move.step]
        running, amount = (
            Running(self.threads, stop=self.stop),
            estimating(move.cursor, self.hand.story.blind),
        )
        valuing = Valuing(move.cursor, reads, running, self.accuracy, amount, (self.hand.combo, move.action))
        return opinion_of(move, valuing, self.hand.combo)

    def _allowing_for(
        self, rare: list[Followed], opinion: Opinion, solve_untold: Callable[[], tuple[Pass, Cursor]]
    ) -> Opinion:
        """After ``rare`` moves, a verdict must also hold if they say nothing about the cards."""
        theirs = [each for each in rare if each.cursor.node.player != self.hand.hero]
        opinion = replace(opinion, doubt=self._guess((theirs or rare)[0]))
        if not opinion.loss and not theirs:
            return opinion
        move = self._untold(opinion.move, {each.step for each in rare}, *solve_untold())
        return on_both_readings(opinion, self._opinion(move) if move else None)

    def _untold(self, decision: Followed, rare: Collection[int], way: Pass, start: Cursor) -> Followed | None:
        """The same decision, if every hand is as likely as another to have made each rare move before it.

        ``start`` allows for those of earlier streets. It may be another solve than found the ``rare`` steps.
        """
        street = decision.move.street
        locks = [
            Lock(
                each.cursor.line,
                each.cursor.actions[each.action],
                _UNTOLD,
                range_of((each.cursor.reach[each.cursor.node.player] > 0).astype(float)),
            )
            for each in self.hand.follow(street, start)
            if each.step < decision.step and (each.rare or each.step in rare)
        ]
        if locks:
            start = self._solve(street, start.spot, way, hold_strategies(start, locks))
        return next((each for each in self.hand.follow(street, start) if each.step == decision.step), None)

    def _solve(self, street: Street, spot: Spot, way: Pass, locked: Sequence[HeldStrategy] = ()) -> Cursor:
        (begun, share), again = _PROGRESS[street], way is not self.passes[0]

        def progress(state: Progress) -> None:
            words = f"Checking the {street} with a second solve" if again else f"Solving the {street}"
            self.progress(begun + share * state.share_done, f"{words}. {state}")

        def settled(start: Cursor) -> bool:
            own = self._wanted(self.hand.follow(street, start))
            return all(
                faces_untrained(each.cursor) or has_grade(each.cursor, self.accuracy)[self.hand.combo]
                for each in own
            )

        start = solve_sample(
            spot,
            way.sample(street),
            way.targets(street),
            Running(self.threads, progress, self.stop),
            enough=settled,
            holding=self.hand.holding,
            locked=locked,
        )
        self._check_stop(street)
        return start

    def _check_stop(self, street: Street) -> None:
        if self.stop():
            raise _StoppedError(street)

    def _guess(self, rare: Followed) -> str:
        whose = "your" if rare.cursor.node.player == self.hand.hero else "their"
        move = rare.cursor.node.actions[rare.action].label(self.hand.story.in_blinds).replace("bet", "bet of")
        return f"{whose.capitalize()} range is a guess: the solver hardly ever plays {whose} {rare.move.street} {move}."


def _cautions(hand: HeadsUpHand, *, measured: bool) -> list[str]:
    notes, story = [], hand.story
    if hand.first != FLOP:
        notes.append(f"The flop was multiway, so grades start on the {hand.first}, from rough ranges.")
    if len(hand.replay.hand.with_verb("blind")) > 2:
        notes.append("Check the ranges: they do not allow for the straddle or posted blind.")
    if hand.replay.hand.tournament and not measured:
        notes.append("The presets are for cash games.")
    if hand.outside_range:
        notes.append(
            f"{story.cards} is outside the range assumed for you, so the opponent does not expect it."
        )
    return notes
