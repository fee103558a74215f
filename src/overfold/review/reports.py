"""A hand's review, as it is shown and stored."""

from dataclasses import dataclass
from typing import Any

from overfold.review.story import Story
from overfold.review.trees import PASSES
from overfold.strategy.grading import Option
from overfold.strategy.scale import Grade

MOST_EFFORT = len(PASSES) - 1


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
    exploitability: float | None = None
    sampled: bool = False
    """Whether that spot was solved on a sample of its hands and rivers."""
    error: str | None = None
    """Where EV was lost: one of ``ERRORS``."""
    depends_on_range: bool = False
    """Whether that loss is gone with the presets for ranges."""
    second_opinion: str | None = None
    """What is best against a read on these opponents, once that has been asked."""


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
