"""A supported read on the opponent, as it bears on one decision of a real hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from overfold.game.terms import BANDS, Habit, band_of
from overfold.solver.habits import locks_for, moved, rate_of
from overfold.solver.replies import after_locks, with_locked_replies, with_trained_replies
from overfold.solver.sampling import Running, in_sample
from overfold.strategy.cursor import Cursor
from overfold.text.display import percent

_HELD = {"bluffs": "be bluffs", "weak": "be worse than top pair", "unpaired": "have no pair"}


@dataclass(frozen=True)
class AppliedRead:
    step: int
    habit: Habit
    whom: str
    """``this pool``, or a name."""
    usual: float
    """Equilibrium's mean rate in the hands behind the read."""
    assumed: float
    """The opponent's, in those hands. Each board's own rate moves as far toward never or always."""
    evidence: str
    sizes: dict[str, str]
    """The bands that it is about, each with the reason why it cannot be trusted in this kind of pot, or empty text."""


class BoardRate(NamedTuple):
    """A read on this board, at one size."""

    read: AppliedRead
    usual: float
    used: float
    doubt: str


class Opposed(NamedTuple):
    """A decision against an opponent who has the habit, and plays equilibrium in all else."""

    cursor: Cursor
    rates: dict[int, BoardRate]
    """By action."""

    @property
    def whom(self) -> str:
        return next(iter(self.rates.values())).read.whom


def rates_at(cursor: Cursor, reads: Sequence[AppliedRead], *, trusted: bool) -> dict[int, BoardRate]:
    """By action. This takes no solve."""
    solved, actions = in_sample(cursor), range(len(cursor.actions))
    if cursor.actions[0] == "fold":
        rate = rate_at(solved, reads, trusted=trusted)
        return dict.fromkeys(actions, rate) if rate else {}
    reads = [read for read in reads if read.habit == "folds"]
    return {at: rate for at in actions[1:] if (rate := rate_at(solved.play(at), reads, trusted=trusted))}


def opposed_by(cursor: Cursor, rates: dict[int, BoardRate], running: Running) -> Opposed:
    solved = in_sample(cursor)
    if cursor.actions[0] == "fold":
        rate = rates[0]
        changed = after_locks(cursor, locks_for(solved, rate.read.habit, rate.used), running)
        # The range may hold too few hopeless hands for so many bluffs.
        rate = rate._replace(used=rate_of(in_sample(changed), rate.read.habit, solved))
        return Opposed(with_trained_replies(changed, running), dict.fromkeys(rates, rate))
    locks = {action: locks_for(solved.play(action), "folds", rate.used) for action, rate in rates.items()}
    return Opposed(with_locked_replies(cursor, locks, running), rates)


def rate_on_board(habit: Habit, usual: float, used: float, bet: str = "this bet") -> str:
    """
    >>> rate_on_board("folds", 0.5, 0.62)
    'Here, expect about 62% folds to this bet (the solver: 50%).'
    >>> rate_on_board("weak", 0.4, 0.1)
    'Here, expect about 10% of these bets to be worse than top pair (the solver: 40%).'
    """
    what = f"folds to {bet}" if habit == "folds" else f"of these bets to {_HELD[habit]}"
    return f"Here, expect about {percent(used, 0)} {what} (the solver: {percent(usual, 0)})."


def rate_at(facing: Cursor, reads: Sequence[AppliedRead], *, trusted: bool) -> BoardRate | None:
    """Of the first read that covers the bet that is faced."""
    band = BANDS[band_of(facing.way[-1].sizes[facing.steps[-1]])].name
    for read in reads:
        if band in read.sizes and not (trusted and read.sizes[band]):
            usual = rate_of(facing, read.habit)
            return BoardRate(read, usual, moved(usual, read.usual, read.assumed), read.sizes[band])
    return None
