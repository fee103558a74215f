"""A hand's review, as it is shown and stored."""

from dataclasses import dataclass, field
from typing import Any

from overfold.review.reads import AppliedRead
from overfold.review.story import Story
from overfold.review.trees import PASSES
from overfold.strategy.grading import Option
from overfold.strategy.scale import Grade
from overfold.text.display import span_bb

MOST_EFFORT = len(PASSES) - 1
_TRACE_BB = 0.01  # An EV of less is the solver's noise.


@dataclass(frozen=True)
class GradedOption(Option):
    """With the verdict that a player gets for taking it. Without a grade, ``why`` says why it has none."""

    grade: Grade | None = None
    ev_loss: float | None = None
    headline: str = ""
    why: str = ""
    beyond_read: bool = False
    """Whether it is a size that the decision's read does not cover, so that its EV is equilibrium's."""


@dataclass(frozen=True)
class Decision:
    """The one record of a decision. Every grade, sentence, drill and total is read from it.

    Where it cannot be graded, ``doubt`` or a note says why.
    """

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
    options: list[GradedOption] | None = None
    labels: dict[str, str] | None = None
    """Each option's action in words and big blinds."""
    noise_floor: float | None = None
    spot: dict[str, Any] | None = None
    """The spot that was solved, as a spot file has it, and the line to this decision. Any prizes are scaled."""
    line: str | None = None
    exploitability: float | None = None
    sampled: bool = False
    """Whether that spot was solved on a sample of its hands and rivers."""
    error: str | None = None
    """Where EV was lost: one of ``ERRORS``."""
    depends_on_range: bool = False
    """Whether that loss is gone with the presets for ranges."""
    second_opinion: str | None = None
    """What a read on these opponents changes, or under prizes what is best in chips."""
    ev_loss_range_bb: tuple[float, float] | None = None
    """The least and the most that it may have lost, also without a grade. None while more than two are in."""
    equilibrium: list[Option] | None = None
    """Where the grade is against a read, or is held back for one."""
    reads: list[AppliedRead] = field(default_factory=list)
    table: dict[str, Any] | None = None
    """Before the flop it takes the place of ``spot``, as a table file has it."""
    solved_as: str | None = None
    """That table and the line, in words."""
    range_is_a_guess: bool = False
    """Whether it follows a move that the solver hardly ever makes."""
    prize_per_bb: float | None = None
    """Under prizes, every amount here is the chips that are worth as much, and this turns them into prize money."""


def ungraded_after_flop(story: Story) -> dict[int, Decision]:
    """The player's decisions there, by step."""
    return {
        at: Decision(step.street, step.action, at)
        for at, step in enumerate(story.steps)
        if step.player == story.player and step.street != "preflop"
    }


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
        """The EV lost in the hand. A decision that was not solved may have lost any amount."""
        ranges = [
            [end * (each.prize_per_bb or 1) for end in each.ev_loss_range_bb]
            for each in self.decisions
            if each.ev_loss_range_bb
        ]
        least, most = (sum(each[end] for each in ranges) for end in range(2))
        between = self.prizes.between if self.prizes else span_bb
        if len(ranges) == len(self.decisions):
            return between(least, most)
        return f"at least {between(least, least)}" if least else "cannot tell"

    def worth(self, decision: Decision, amount: float) -> str:
        """One of its EVs, or its noise floor: in big blinds, or under prizes in their money."""
        if self.prizes and decision.prize_per_bb:
            blinds = amount / self.blind
            return self.prizes.short(blinds * decision.prize_per_bb if abs(blinds) >= _TRACE_BB else 0.0)
        return self.in_blinds(amount)

    @property
    def further_effort(self) -> int | None:
        """The effort with which to solve again, if any could add to this review."""
        if not self.finished:
            return self.effort
        return self.effort + 1 if self.ranges and self.effort < MOST_EFFORT else None
