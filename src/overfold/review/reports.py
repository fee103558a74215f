"""A hand's review, as it is shown and stored."""

from dataclasses import dataclass, field
from typing import Any

from overfold.review.facing import RangeFaced
from overfold.review.reads import AppliedRead
from overfold.review.story import Story
from overfold.review.trees import PASSES
from overfold.strategy.grading import Option
from overfold.strategy.scale import Grade, as_known
from overfold.text.display import in_blinds

MOST_EFFORT = len(PASSES) - 1
_SAME = 0.1  # Losses this near, as a share of the larger, need no range beside them.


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
    """Where EV was lost: its kind, such as ``folded too much``."""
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
    opponent: RangeFaced | None = None
    """The range that it was graded against, where the stored review has it."""

    @property
    def is_wrong(self) -> bool:
        return bool(self.ev_loss) and not self.depends_on_range

    @property
    def is_unclear(self) -> bool:
        """Whether it was solved, and may as well have lost as not."""
        return self.depends_on_range or bool(
            not self.grade and self.ev_loss_range_bb and self.ev_loss_range_bb[1]
        )

    @property
    def best(self) -> str | None:
        """The option with the highest EV, in words."""
        if not self.options or not self.labels:
            return None
        return self.labels[max(self.options, key=lambda option: option.ev).action]

    @property
    def losses(self) -> tuple[float, float]:
        """The least and the most that it may have lost: in big blinds, or under prizes in their money."""
        least, most = self.ev_loss_range_bb or (0.0, 0.0)
        return least * (self.prize_per_bb or 1), most * (self.prize_per_bb or 1)

    @property
    def loss(self) -> float:
        """The one that it is graded by, in the same unit."""
        return (self.ev_loss_bb or 0.0) * (self.prize_per_bb or 1)


def are_apart(least: float, most: float) -> bool:
    """Whether a loss has to be given as a range."""
    return least < (1 - _SAME) * most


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
        ranges = [each.losses for each in self.decisions if each.ev_loss_range_bb]
        least, most = (sum(each[end] for each in ranges) for end in range(2))
        if len(ranges) == len(self.decisions):
            return self._in_words(least, most, sum(each.loss for each in self.decisions))
        return f"at least {self.loss_in_words(least, least)}" if least else "cannot tell"

    def cost(self, decision: Decision) -> str:
        return self._in_words(*decision.losses, decision.loss)

    def _in_words(self, least: float, most: float, graded: float) -> str:
        """A loss, as a range only where that is wide."""
        return (
            self.loss_in_words(least, most) if are_apart(least, most) else self.loss_in_words(graded, graded)
        )

    def worth(self, decision: Decision, amount: float) -> str:
        """One of its EVs, or its noise floor: in big blinds, or under prizes in their money.

        EVs are read against each other, so they keep the digits in which a loss would show.
        """
        blinds, floor = amount / self.blind, (decision.noise_floor or 0) / self.blind
        if self.prizes and (rate := decision.prize_per_bb):
            money = blinds * rate
            return self.prizes.short(as_known(money, floor * rate) if abs(money) >= 0.1 else money)
        return in_blinds(as_known(blinds, floor))

    @property
    def further_effort(self) -> int | None:
        """The effort with which to solve again, if any could add to this review."""
        if not self.finished:
            return self.effort
        return self.effort + 1 if self.ranges and self.effort < MOST_EFFORT else None
