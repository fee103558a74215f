"""Finding the runs that have been answered, to go on with them or to report on them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import fmean

from overfold.errors import InputError, quoted
from overfold.exploit.leads import POOL
from overfold.mistakes import advice
from overfold.mistakes.situations import read_key
from overfold.store.attempts import Attempt, attempts_of, load_attempts
from overfold.store.database import Database
from overfold.store.runs import StoredRun, finish_run, load_run, load_runs
from overfold.strategy.scale import RIGHT
from overfold.system.progress import ShowProgress
from overfold.text.display import listed
from overfold.trainer.preflop.facing import FACINGS
from overfold.trainer.preflop.tables import DEFAULT_TABLE, listed_tables
from overfold.trainer.runs import Run, why_stuck
from overfold.trainer.saving import SETUP, RunSetup
from overfold.trainer.settings import PREFLOP_DRILLS, DrillQuestion

DRILL_NAMES = {
    "hand": "Whole hands",
    "preflop": "Before the flop",
    "range": "Paint a range",
    "defend": "Defend",
    "bet": "Bet",
    "line": "Paint a defence",
    "numbers": "Numbers",
    "mistakes": "My mistakes",
    "change": "Changes to make",
    "against": "Against a read",
}
_LATELY = 100  # Answers. A run that was left before these is not offered.
_PLACES = {"oop": "out of position", "ip": "in position"}


@dataclass(frozen=True)
class PastRun:
    """One that has only its report to show: it is finished, or else there is a ``problem``."""

    database: Database
    id: str
    drill: str
    setup: RunSetup
    step: int = 0
    problem: str = ""
    over = True

    def finish(self) -> None:
        finish_run(self.database, self.id)

    def close(self) -> None:
        """Nothing is being dealt."""


@dataclass(frozen=True)
class RunRow:
    id: str
    answers: int
    right: float
    drill: str
    title: str
    answered_at: str
    """Of its latest answer: ISO 8601, UTC."""
    finished: bool
    question: int | None
    """The one that it is at, with ``count``, unless it is finished."""
    count: int | None

    @property
    def place(self) -> str:
        """Such as ``hand 4 of 20``. It is empty for a finished run."""
        asked = "hand" if self.drill == "hand" else "question"
        return "" if self.finished else f"{asked} {self.question} of {self.count}"

    @property
    def when(self) -> str:
        """In local time."""
        return f"{datetime.fromisoformat(self.answered_at).astimezone():%Y-%m-%d %H:%M}"


def find_run(database: Database, key: str, progress: ShowProgress = lambda *_: None) -> Run | PastRun | None:
    """None if no answer was ever saved under this id. It writes nothing."""
    stored, attempts = load_run(database, key), attempts_of(database, key)
    if not stored and not attempts:
        return None
    setup = _setup_of(stored, attempts)
    drill = attempts[0].drill if attempts else setup.settings.drill_name
    if not stored:
        return PastRun(database, key, drill, setup)
    if not stored.place:
        return PastRun(database, key, drill, setup, stored.step)
    try:
        solution = setup.solution()
        return Run(
            database,
            setup.settings,
            solution,
            progress,
            origin=setup.origin,
            plays_on=setup.plays_on,
            key=key,
        )
    except InputError as error:
        if error.field == "database":
            raise
        return PastRun(database, key, drill, setup, stored.step, why_stuck(error))


def resume(database: Database, key: str, progress: ShowProgress = lambda *_: None) -> Run | PastRun:
    if run := find_run(database, key.strip(), progress):
        return run
    raise InputError("resume", f"there is no run {quoted(key)}; overfold progress lists them")


def list_runs(database: Database, attempts: Sequence[Attempt]) -> list[RunRow]:
    """Those of the ``attempts``, with the one that was answered last first."""
    stored, by_run = {run.id: run for run in load_runs(database)}, defaultdict(list)
    for attempt in reversed(attempts):
        by_run[attempt.run].append(attempt)
    return [_row(stored.get(key), own[::-1]) for key, own in by_run.items()]


def run_under_way(database: Database) -> RunRow | None:
    """The unfinished one that was answered last, if that was lately. Its figures are of those answers alone."""
    runs = list_runs(database, load_attempts(database, _LATELY))
    return next((run for run in runs if not run.finished), None)


def _row(stored: StoredRun | None, attempts: Sequence[Attempt]) -> RunRow:
    latest, unfinished = attempts[-1], stored if stored and stored.place else None
    return RunRow(
        latest.run,
        len(attempts),
        fmean(attempt.grade in RIGHT for attempt in attempts),
        latest.drill,
        title_of(latest.drill, _setup_of(stored, attempts)),
        latest.answered_at,
        finished=unfinished is None,
        question=unfinished.number if unfinished else None,
        count=unfinished.questions if unfinished else None,
    )


def title_of(drill: str, setup: RunSetup) -> str:
    """With its table, if it has one."""
    if drill not in ("hand", *PREFLOP_DRILLS):
        return drill_in_words(drill, setup)
    table = listed_tables().get(setup.settings.table or DEFAULT_TABLE)
    return f"{drill_in_words(drill, setup)} · {table.title if table else 'Your table'}"


def drill_in_words(drill: str, setup: RunSetup) -> str:
    """
    >>> drill_in_words("defend", RunSetup(DrillQuestion(street="river", facing="raise")))
    'Defend, facing a raise, river'
    """
    asked, origin = setup.settings, setup.origin
    if asked.change:
        return change_title(asked.change)
    whom = "the pool" if asked.against.lower() == POOL else asked.against
    names = DRILL_NAMES | {"against": f"Against {whom}"} | ({"hand": "A hand again"} if asked.deal else {})
    name, parts = names.get(drill, drill.capitalize()), []
    if drill == "hand" and asked.against:
        name += " against my pool"
    if drill in ("hand", *PREFLOP_DRILLS):
        parts += [asked.seat and f"as {listed(asked.seat.upper().replace(',', ' ').split(), 'or')}"]
        parts += [FACINGS.get(asked.facing, asked.facing), asked.raiser and f"from {asked.raiser.upper()}"]
    elif asked.facing.lower() == "raise":
        parts.append("facing a raise")
    if asked.close:
        parts.append("close decisions")
    if origin:
        parts.append(Path(origin.file).name or "your solution")
    parts += [asked.read, asked.street, _PLACES.get(asked.position.lower(), ""), asked.sizes]
    parts += [asked.matchup, asked.pot, asked.texture]
    return ", ".join(filter(None, (name, *parts)))


def change_title(key: str) -> str:
    with suppress(InputError):  # A run may outlast the release that knew its key.
        return advice.title_of(read_key(key))
    return "A change"


def _setup_of(stored: StoredRun | None, attempts: Sequence[Attempt]) -> RunSetup:
    """Releases 0.1 and 0.2 kept only the attempts, which tell the drill."""
    if stored:
        return SETUP.validate_json(stored.settings)
    first = attempts[0]
    if first.drill == "mistakes":
        return RunSetup(DrillQuestion(mistakes="1"))
    if first.drill == "against":
        return RunSetup(DrillQuestion(against=POOL))
    return RunSetup(DrillQuestion(drill=first.drill, facing="raise" if first.topic == "raise" else ""))
