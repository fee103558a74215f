"""Solving a real hand street by street, and grading the player's decisions only where the grade can be trusted.

Nothing here looks at the clock, so the same hand always gets the same grades.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from overfold.cards.ranges import range_of
from overfold.errors import InputError, check_count
from overfold.game.spot import Spot
from overfold.game.terms import FLOP, RIVER, TURN, Street
from overfold.game.tree import is_all_in
from overfold.histories.replay import Replay
from overfold.review.following import Followed, HeadsUpHand, as_if_untold
from overfold.review.story import Story, tell
from overfold.review.trees import FULLER, USUAL, TreePlan
from overfold.solver.locks import Lock
from overfold.solver.solution import Solution, root_of
from overfold.solver.solving import Progress, is_large, solve, solve_until
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import Option, Verdict, judge
from overfold.strategy.scale import COSTLY, RIGHT, Grade

MOST_EFFORT = 2
_TARGETS = {FLOP: (0.01, 0.005), TURN: (0.003, 0.001, 0.0004), RIVER: (0.001, 0.0002, 0.00005)}
"""A solve goes on to the next while one of the player's decisions is unsettled. Each step of effort halves them."""
_PROGRESS = {FLOP: (0.0, 0.85), TURN: (0.85, 0.13), RIVER: (0.98, 0.02)}
_NO_ROOM = "Too little memory is free to grade the rest. Close other programs, or narrow the ranges."
_STRAY = "The solver hardly ever comes here with this hand, so the frequencies are only its best reply."
_UNTOLD = 0.25  # How often every hand makes a rare move, when the move is taken to tell nothing.


@dataclass(frozen=True)
class Decision:
    """One of the player's decisions after the flop. Where it cannot be graded, ``doubt`` or a note says why."""

    street: str
    action: str
    step: int
    """Its place in the review's steps."""
    ev_loss: float | None = None
    """In the hand's own money, as the options and the noise floor are."""
    ev_loss_bb: float | None = None
    grade: Grade | None = None
    headline: str | None = None
    why: str | None = None
    doubt: str | None = None
    options: list[Option] | None = None
    labels: dict[str, str] | None = None
    """Each option's action in words and big blinds."""
    noise_floor: float | None = None
    spot: dict[str, Any] | None = None
    """The spot that was solved, as a spot file has it, and the line to this decision."""
    line: str | None = None


@dataclass(frozen=True)
class Review(Story):
    decisions: list[Decision]
    notes: list[str]
    effort: int
    finished: bool

    @property
    def graded(self) -> list[Decision]:
        return [decision for decision in self.decisions if decision.grade]

    @property
    def lost(self) -> float:
        return sum(decision.ev_loss or 0.0 for decision in self.decisions)

    @property
    def total(self) -> str:
        """The EV lost in the hand. A decision without a grade may have lost any amount."""
        if len(self.graded) == len(self.decisions):
            return self.in_blinds(self.lost)
        return f"at least {self.in_blinds(self.lost)}" if self.lost else "cannot tell"

    @property
    def further_effort(self) -> int | None:
        """The effort with which to solve again, if any could add to this review."""
        if not self.finished:
            return self.effort
        return self.effort + 1 if self.ranges and self.effort < MOST_EFFORT else None


def review(
    replay: Replay,
    player: str = "",
    ranges: Sequence[str] = ("", ""),
    *,
    effort: int = 0,
    presets: bool = False,
    progress: Callable[[float, str], None] = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> Review:
    """``ranges`` replace those assumed, out of position first: measured ones, or with ``presets``, those.

    A street with a costly grade is solved again on a fuller tree, whose grades stand. With any ``effort``, every
    street is solved on that tree, and more exactly.
    """
    check_count("effort", effort, 0, MOST_EFFORT)
    story = tell(replay, player, presets=presets)
    decisions = {
        at: Decision(step.street, step.action, at)
        for at, step in enumerate(story.steps)
        if step.player == story.player and step.street != "preflop"
    }
    notes, finished = [story.reason] if story.reason else [], True
    if story.ranges:
        story = story.with_ranges(ranges)
        hand = HeadsUpHand(replay, story)
        grader = _Grader(hand, [FULLER] if effort else [USUAL, FULLER], 0.5**effort, progress, stop)
        try:
            grader.grade(replay.moves[max(decisions)].street)
        except _StoppedError as stopped:
            finished = False
            grader.notes.append(
                f"Stopped before the {stopped} was solved, so there is no grade from there on."
            )
        except InputError as error:
            if error.field != "memory":
                raise
            finished = False
            grader.notes.append(_NO_ROOM)
        notes += _cautions(hand, presets=presets) + grader.notes
        decisions |= grader.decisions
    return Review(
        **vars(story), decisions=list(decisions.values()), notes=notes, effort=effort, finished=finished
    )


class _StoppedError(Exception):
    """With the street that was being solved."""


class _Grader:
    def __init__(
        self,
        hand: HeadsUpHand,
        plans: Sequence[TreePlan],
        tightness: float,
        progress: Callable[[float, str], None],
        stop: Callable[[], bool],
    ) -> None:
        self.hand, self.plans, self.tightness, self.progress, self.stop = (
            hand,
            plans,
            tightness,
            progress,
            stop,
        )
        self.decisions: dict[int, Decision] = {}
        self.notes: list[str] = []
        # What each street hands on to the next: where it ended, how exact it was, and the rare moves so far.
        self.before: Cursor | None = None
        self.accuracy = _TARGETS[FLOP][0] * tightness
        self.rare: list[Followed] = []

    def grade(self, last: Street) -> None:
        for street in list(Street)[FLOP : last + 1]:
            for plan in self.plans:
                solution = None  # Its memory is free for the fuller tree.
                solution = self._solve(street, self.hand.spot(street, plan, self.before), plan)
                if not self._costly(street, solution):
                    break
            assert solution is not None
            followed = self.hand.follow(street, root_of(solution))
            self._record(street, plan, solution, followed)
            end = followed[-1].cursor.play(followed[-1].action) if followed else root_of(solution)
            if self.hand.blocks_all(end) and end.to_act:
                self.notes.append("These cards leave the opponent's range no hand, so the rest has no grade.")
            if end.node.kind != "deal" or is_all_in(end.node, end.spot):
                return
            self.before, self.accuracy = end, max(self.accuracy, solution.exploitability)
            self.rare += [each for each in followed if each.rare]

    def _record(self, street: Street, plan: TreePlan, solution: Solution, followed: list[Followed]) -> None:
        for each in self.hand.own(followed):
            rare = self.rare + [earlier for earlier in followed if earlier.step < each.step and earlier.rare]
            verdict, doubt = self._judge(each), self._guess(rare[0]) if rare else None
            if verdict is None:
                doubt = f"The solver has not settled how to play this hand here. {doubt or ''}".strip()
            elif rare and verdict.grade not in RIGHT:
                other = self._judge_untold(street, plan, solution, each.step)
                if other is None or other.grade in RIGHT:
                    verdict, doubt = None, f"{doubt} The grade depends on that guess."
                elif other.ev_loss < verdict.ev_loss:
                    verdict, doubt = (
                        other,
                        f"{doubt} The loss shown is the smaller one, if that move says nothing.",
                    )
                else:
                    doubt = f"{doubt} The loss is no smaller if that move says nothing about the cards."
            if verdict and verdict.stray:
                doubt = f"{doubt or ''} {_STRAY}".strip()
            self.decisions[each.step] = self._decision(each, verdict, doubt)

    def _costly(self, street: Street, solution: Solution) -> bool:
        verdicts = map(self._judge, self.hand.own(self.hand.follow(street, root_of(solution))))
        return any(verdict and verdict.grade in COSTLY for verdict in verdicts)

    def _judge(self, each: Followed) -> Verdict | None:
        amount = self.hand.story.in_blinds
        return judge(each.cursor, self.hand.combo, each.action, accuracy=self.accuracy, amount=amount)

    def _judge_untold(self, street: Street, plan: TreePlan, solution: Solution, step: int) -> Verdict | None:
        """The same decision, if every hand is as likely as another to have made each rare move before it."""
        if self.before and self.rare:
            spot = self.hand.spot(street, plan, as_if_untold(self.before, self.rare))
            solution = self._solve(street, spot, plan)
        locks = [
            Lock(
                each.cursor.line,
                each.cursor.actions[each.action],
                _UNTOLD,
                range_of((each.cursor.reach[each.cursor.node.player] > 0).astype(float)),
            )
            for each in self.hand.follow(street, root_of(solution))
            if each.step < step and each.rare
        ]
        if locks:
            target = max(solution.exploitability, _TARGETS[street][0] * self.tightness)
            solution = solve(
                solution, target=target, locks=locks, **self._options(street, plan, solution.spot)
            )
            self._check(street)
        found = (each for each in self.hand.follow(street, root_of(solution)) if each.step == step)
        return next(map(self._judge, found), None)

    def _solve(self, street: Street, spot: Spot, plan: TreePlan) -> Solution:
        def settled(start: Cursor) -> bool:
            return all(map(self._judge, self.hand.own(self.hand.follow(street, start))))

        targets = [target * self.tightness for target in _TARGETS[street]]
        solution = solve_until(spot, settled, targets, **self._options(street, plan, spot))
        self._check(street)
        return solution

    def _options(self, street: Street, plan: TreePlan, spot: Spot) -> dict[str, Any]:
        (start, share), again = _PROGRESS[street], plan is not self.plans[0]

        def progress(state: Progress) -> None:
            words = f"Checking the {street} on a fuller tree" if again else f"Solving the {street}"
            self.progress(start + share * state.share_done, f"{words}. {state}")

        return {
            "compact": is_large(spot),
            "progress": progress,
            "stop": self.stop,
        }

    def _check(self, street: Street) -> None:
        if self.stop():
            raise _StoppedError(street)

    def _guess(self, rare: Followed) -> str:
        whose = "your" if rare.cursor.node.player == self.hand.hero else "their"
        move = rare.cursor.node.actions[rare.action].label(self.hand.story.in_blinds)
        return f"The solver hardly ever makes {whose} {rare.move.street} move ({move}), so {whose} range is a guess."

    def _decision(self, each: Followed, verdict: Verdict | None, doubt: str | None) -> Decision:
        story, cursor = self.hand.story, each.cursor
        step = story.steps[each.step]
        bare = Decision(
            step.street, step.action, each.step, doubt=doubt, spot=cursor.spot.as_dict(), line=cursor.line
        )
        if verdict is None:
            return bare
        return replace(
            bare,
            ev_loss=verdict.ev_loss,
            ev_loss_bb=verdict.ev_loss / story.blind,
            grade=verdict.grade,
            headline=verdict.headline,
            why=verdict.why,
            options=verdict.options,
            labels=verdict.labels,
            noise_floor=verdict.noise_floor,
        )


def _cautions(hand: HeadsUpHand, *, presets: bool) -> list[str]:
    notes, story = [], hand.story
    if len(hand.replay.hand.with_verb("blind")) > 2:
        notes.append(
            "The assumed ranges know nothing of the straddle or posted blind in this hand; check the ranges."
        )
    if hand.replay.hand.tournament:
        notes.append(f"This is a tournament hand, graded in chips{' and with cash-game ranges' * presets}.")
    if hand.outside_range:
        notes.append(
            f"{story.cards} is outside the range assumed for {story.player}. It is graded "
            "against an opponent who does not expect it."
        )
    return notes
