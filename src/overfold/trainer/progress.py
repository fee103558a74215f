"""What the saved answers add up to."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from statistics import fmean

from overfold.game.terms import POSITION_NAMES, POSITIONS, POSTFLOP, Seat
from overfold.store.attempts import COLUMNS, Attempt, load_attempts
from overfold.store.database import Database
from overfold.strategy.scale import RIGHT
from overfold.system.files import csv_bytes
from overfold.trainer.habits import LARGE, SMALL, continue_chance, continued, size_class
from overfold.trainer.leaks import Leak, find_leaks
from overfold.trainer.preflop.facing import FACINGS, RAISES
from overfold.trainer.resuming import DRILL_NAMES, RunRow, list_runs

LEAK_WINDOW = 1000
"""Leaks are looked for in this many of the latest decisions, so that one which was mended goes away."""
_GROUPS = {
    "drill": tuple(DRILL_NAMES),
    "size": (SMALL, LARGE),
    "street": ("preflop", *POSTFLOP),
    "position": POSITIONS,
    "seat": tuple(map(str, Seat)),
    "facing": tuple(FACINGS),
}
"""The rows, in their order."""


@dataclass(frozen=True)
class ProgressRow:
    by: str
    group: str
    attempts: int
    right: float
    ev_loss: float | None
    """Per decision, as a share of the pot."""
    defended: float | None
    equilibrium_defends: float | None
    """On the same hands."""

    @property
    def title(self) -> str:
        if self.by == "seat":
            return self.group
        if self.by == "facing":
            return FACINGS[self.group].capitalize()
        if self.by == "drill":
            return f"Drill: {DRILL_NAMES[self.group].lower()}"
        names = {**POSITION_NAMES, SMALL: "Bets under 60% pot", LARGE: "Larger bets"}
        return names.get(self.group, self.group.capitalize())


@dataclass(frozen=True)
class Stretch:
    """Consecutive answers, up to number ``attempts``."""

    attempts: int
    date: str
    right: float
    ev_loss: float | None


@dataclass(frozen=True)
class TrainingReport:
    attempts: int
    right: float | None
    ev_loss: float | None
    leaks: list[Leak]
    rows: list[ProgressRow]
    history: list[Stretch]


@dataclass(frozen=True)
class ProgressReport(TrainingReport):
    runs: list[RunRow]
    """The latest first."""


def report_progress(database: Database) -> ProgressReport:
    attempts = load_attempts(database)
    return ProgressReport(**vars(progress_of(attempts)), runs=list_runs(database, attempts))


def progress_of(
    attempts: Sequence[Attempt], *, leaks_from: Sequence[Attempt] | None = None
) -> TrainingReport:
    splits: dict[str, Callable[[Attempt], str | None]] = {
        "drill": lambda attempt: attempt.drill,
        "size": lambda attempt: size_class(attempt) if attempt.street else None,
        "street": lambda attempt: attempt.street,
        "position": lambda attempt: attempt.position,
        "seat": lambda attempt: attempt.position,
        "facing": lambda attempt: attempt.topic if attempt.street == "preflop" else None,
    }
    groups: dict[tuple[str, str], list[Attempt]] = defaultdict(list)
    for by, group_of in splits.items():
        for attempt in attempts:
            if group := group_of(attempt):
                groups[by, group].append(attempt)
    rows = [
        _row(by, group, groups[by, group]) for by in _GROUPS for group in _GROUPS[by] if (by, group) in groups
    ]
    length = max(10, len(attempts) // 15)
    stretches = [(end, attempts[end - length : end]) for end in range(len(attempts), length - 1, -length)][
        ::-1
    ]
    decisions = [
        each for each in (attempts if leaks_from is None else leaks_from) if each.passive_chance is not None
    ]
    return TrainingReport(
        len(attempts),
        _right(attempts) if attempts else None,
        _ev_loss(attempts),
        find_leaks(decisions[-LEAK_WINDOW:]),
        rows,
        [Stretch(end, part[-1].answered_at[:10], _right(part), _ev_loss(part)) for end, part in stretches],
    )


def attempts_csv(attempts: Sequence[Attempt]) -> bytes:
    return csv_bytes(COLUMNS, map(astuple, attempts))


def _right(attempts: Sequence[Attempt]) -> float:
    return fmean(attempt.grade in RIGHT for attempt in attempts)


def _ev_loss(attempts: Sequence[Attempt]) -> float | None:
    losses = [
        attempt.ev_loss / attempt.pot for attempt in attempts if attempt.ev_loss is not None and attempt.pot
    ]
    return fmean(losses) if losses else None


def _row(by: str, group: str, attempts: list[Attempt]) -> ProgressRow:
    facing = [
        attempt
        for attempt in attempts
        if attempt.topic in ("defend", "raise", *RAISES) and attempt.passive_chance is not None
    ]
    yours, theirs = (
        fmean(map(measure, facing)) if facing else None for measure in (continued, continue_chance)
    )
    return ProgressRow(by, group, len(attempts), _right(attempts), _ev_loss(attempts), yours, theirs)
