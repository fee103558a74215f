"""The Train and Progress pages."""

import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import RedirectResponse

from overfold.charts.progress import progress_chart
from overfold.errors import InputError, quoted
from overfold.exploit.leads import POOL, Lead
from overfold.exploit.reads import all_checked, is_checked
from overfold.game.terms import POSTFLOP
from overfold.players.importing.imports import imported
from overfold.players.lines import any_lines_in_words, read_lines
from overfold.store.attempts import load_attempts
from overfold.store.database import Database
from overfold.store.runs import load_run
from overfold.survey.shelf import list_surveys
from overfold.text.typed import read_choice
from overfold.trainer import resuming
from overfold.trainer.against import leads_for
from overfold.trainer.hands.reports import records_of
from overfold.trainer.progress import ProgressReport, attempts_csv, report_progress
from overfold.trainer.reports import DrillReport, go_on_with, play_through
from overfold.trainer.resuming import PastRun
from overfold.trainer.runs import OvertakenError, Run
from overfold.trainer.saving import SETUP, SolutionSource
from overfold.trainer.settings import PREFLOP_DRILLS, DrillQuestion, whose_hands
from overfold.web.addresses import link
from overfold.web.answering import Form, answer, asked, database_of, download, render, warming_up
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.pages.train.hand_view import replay_view
from overfold.web.pages.train.preflop_view import preflop_menus
from overfold.web.pages.train.view import ProgressView, run_view

pages = APIRouter()
api = APIRouter(tags=["trainer"])

_RUNS_KEPT = 3  # In memory, each with its solves. Any other is taken up again when it is asked for.
_RUNS_LISTED = 12

_Held = tuple[Run | PastRun, threading.Lock]


@dataclass(frozen=True, kw_only=True)
class TrainPage(DrillQuestion):
    solution: str = ""
    run: str = ""
    source: str = ""
    """The form's choice: hand, preflop, surveys, mistakes, change or against. It goes before the other settings."""

    def settled(self) -> Self:
        """It keeps whose hands even for a drill that has no use for them, as the next one may."""
        source, asked = self.source or self._implied_source, self
        if source == "hand":
            against = POOL if self.against and self.source else self.against  # The form offers only the pool.
            asked = replace(asked, source=source, drill="hand", against=against, solution="")
            return replace(asked.for_run(), skip_folds=self.skip_folds or "1", **self.whose)
        if self.plays_hands or (source == "preflop") != (
            self.drill.lower() in PREFLOP_DRILLS
        ):  # Their choices differ.
            asked = replace(asked, drill="", facing="")
        if self.source in ("surveys", "against") and self.street == "preflop":
            asked = replace(asked, street="")
        asked = replace(asked, source=source, mistakes="", change="", against="")
        if source == "mistakes":
            asked = replace(asked, mistakes="1", position="" if asked.street == "preflop" else asked.position)
        elif source == "change" and self.change:
            asked = replace(asked, change=self.change)
        elif source == "against":
            asked = replace(asked, against=self.against or POOL)
        elif source == "preflop":
            asked = replace(asked, drill=asked.drill or "preflop", solution="")
        else:
            asked = replace(asked, source="")
        return replace(asked.for_run(), **self.whose)

    @property
    def _implied_source(self) -> str:
        if self.plays_hands:
            return "hand"
        if self.change:
            return "change"
        if self.mistakes:
            return "mistakes"
        if self.against:
            return "against"
        return "preflop" if self.drill.lower() in PREFLOP_DRILLS else "surveys"

    def for_run(self) -> Self:
        return self.without_idle(from_solution=bool(self.solution))


@dataclass(frozen=True)
class ReadsWanted:
    """For train/page.html, while reads have yet to be compared with equilibrium."""

    reads_wanted: list[Lead]
    job: JobStatus | None


@dataclass(frozen=True)
class Whose:
    """For train/page.html."""

    scope: str
    """Whose real hands are dealt, in words."""
    whose: dict[str, str]
    change_title: str
    lines: str
    """Those that the reads are narrowed to, in words."""


def _whose(database: Database, question: DrillQuestion) -> Whose:
    title = resuming.change_title(question.change) if question.change else ""
    scope = lines = ""
    with suppress(InputError):  # Starting a run reports it.
        lines = any_lines_in_words(read_lines(question.line)) if question.line else ""
        scope = whose_hands(database, question)
    return Whose(scope, question.whose, title, lines)


def _leads(database: Database, question: DrillQuestion) -> list[Lead]:
    """Those that a run has to wait for. Whole hands are played while theirs are checked."""
    if not question.against or question.plays_hands:
        return []
    street = read_choice("street", question.street, POSTFLOP)
    return leads_for(database, question.audit(database), street, question.read)


def _job_name(question: TrainPage) -> str:
    return f"reads {replace(question, run='', position='', count='', seed='')}"


def _runs(request: Request) -> dict[str, tuple[Run, threading.Lock]]:
    """The one that was used last comes last."""
    runs: dict[str, tuple[Run, threading.Lock]] = request.app.state.runs
    return runs


def _keep(request: Request, run: Run, turn: threading.Lock) -> None:
    runs = _runs(request)
    runs.pop(run.id, None)
    for other, _ in list(runs.values()):
        other.rest()
    runs[run.id] = run, turn
    for key in list(runs)[:-_RUNS_KEPT]:
        runs.pop(key, None)


def _start(database: Database, question: TrainPage, key: str = "") -> Run:
    origin = SolutionSource(key=question.solution)
    return Run(database, question.for_run(), origin.load(), origin=origin, key=key)


def _unchecked(database: Database, question: TrainPage) -> list[Lead]:
    return [lead for lead in _leads(database, question) if not is_checked(database, lead)]


def _find(request: Request, question: TrainPage) -> _Held | None:
    """The address's run: from memory unless it has gone on elsewhere, from the database, or else, if it was never
    answered, from the address alone.
    """
    database, key = database_of(request), question.run
    if held := _runs(request).get(key):
        with held[1]:
            stored = load_run(database, key)
            if not stored or stored.step == held[0].step:
                _keep(request, *held)
                return held
        _runs(request).pop(key, None)
    run, turn = resuming.find_run(database, key), threading.Lock()
    with suppress(InputError):
        if not run and not _unchecked(database, question.settled()):
            run = _start(database, question.settled(), key)
    if isinstance(run, Run):
        _keep(request, run, turn)
    return (run, turn) if run else None


def _page_of(run: Run | PastRun) -> TrainPage:
    solution = run.setup.origin.key if run.setup.origin else ""
    settings = replace(run.setup.settings, skip_folds=run.setup.settings.skip_folds or "0")
    return TrainPage(**asdict(settings), solution=solution, run=run.id).settled()


def _last_page(request: Request) -> TrainPage:
    """Of the run that was left, or after its end, of another like it."""
    database = database_of(request)
    if held := list(_runs(request).values()):
        last = held[-1][0]
        return (
            replace(_page_of(last), run=last.id)
            if not last.over
            else replace(_page_of(last), run="", deal="")
        )
    for attempt in load_attempts(database, 1):
        if (stored := load_run(database, attempt.run)) and stored.place:
            return TrainPage(run=stored.id)
    return TrainPage(source="hand")


@pages.get("/train")
def train_page(request: Request) -> Response:
    """The address names a run, so it always shows where that is. Without one, a run starts."""
    if waiting := warming_up(request):
        return waiting
    question = asked(request, TrainPage()) if request.query_params else _last_page(request)
    if question.run and not request.query_params:
        return RedirectResponse(link("/train", **asdict(question)), 303)
    if question.run:
        return _show_run(request, question)
    database, question = database_of(request), question.settled()
    controls = _controls(database, question)
    try:
        if wanted := _unchecked(database, question):
            job = jobs_of(request).under_way(_job_name(question))
            return render(
                request, "train/page.html", Form(asdict(question)), *controls, ReadsWanted(wanted, job)
            )
        run = _start(database, question)
    except InputError as error:
        return render(request, "train/page.html", Form(asdict(question), error), *controls, status=422)
    _keep(request, run, threading.Lock())
    return RedirectResponse(link("/train", **asdict(question) | {"run": run.id}), 303)


def _show_run(request: Request, question: TrainPage) -> Response:
    database = database_of(request)
    if not (held := _find(request, question)):
        form = Form(asdict(question.settled()), _unknown(question.run))
        return render(request, "train/page.html", form, *_controls(database, question), status=404)
    run, turn = held
    page = _page_of(run)
    # The drill may have no use for whose hands, but the next one may.
    if not page.source or (page.plays_hands and not page.against):
        page = replace(page, **question.whose)
    with turn:
        return answer(request, "train/page.html", page, lambda _: run_view(run), *_controls(database, page))


def _controls(database: Database, question: TrainPage) -> tuple[Any, ...]:
    return list_surveys(), imported(database), _whose(database, question), preflop_menus(question)


def _unknown(key: str) -> InputError:
    return InputError("run", f"no answer was ever saved in a run {quoted(key)}")


@pages.post("/train/reads")
def start_reads(request: Request) -> JobStatus:
    question, database = asked(request, TrainPage()).settled(), database_of(request)
    return jobs_of(request).start(_job_name(question), _reads_job, database, _leads(database, question))


def _reads_job(channel: Channel, database: Database, leads: list[Lead]) -> None:
    all_checked(database, leads, channel.report, channel.should_stop)


@pages.post("/train/{key}", status_code=204)
def act(
    request: Request,
    key: str,
    step: Annotated[int, Body()],
    do: Annotated[Literal["answer", "play", "next", "finish"], Body()],
    value: Annotated[str, Body()] = "",
) -> None:
    """A request for a step that is past, such as the second of a double click, does nothing."""
    if not (held := _find(request, replace(asked(request, TrainPage()), run=key))):
        raise _unknown(key)
    run, turn = held
    with turn, suppress(OvertakenError):
        if step != run.step:
            return
        if do == "finish":
            run.finish()
        elif run.problem:
            raise InputError("run", run.problem)
        elif isinstance(run, Run) and not run.over:
            _move(run, do, value)


@pages.get("/train/{key}/progress")
def solving(request: Request, key: str) -> tuple[float, str]:
    """How far the work has got that a step waits for, and what it is."""
    held = _runs(request).get(key)
    return held[0].progress if held else (0.0, "")


@pages.get("/train/hand")
def hand_page(request: Request, run: str = "", hand: int = 1, at: int = 1) -> Response:
    """A hand that was played, at one of the player's decisions."""
    database = database_of(request)
    record = next((each for each in records_of(database, run) if each.number == hand), None)
    if not record or not (stored := load_run(database, run)):
        raise InputError("run", f"has no hand {hand} that was played")
    view = replay_view(run, record, SETUP.validate_json(stored.settings).settings, at)
    return render(request, "train/replay.html", view)


def _move(run: Run, do: str, value: str) -> None:
    if do == "answer" and run.waiting:
        run.answer(value)
    elif do == "play" and run.can_play_on:
        run.play_on()
    elif do == "next" and not run.waiting:
        try:
            run.advance()
        except InputError:
            if not run.problem:  # The page says that, above the report.
                raise


@pages.get("/progress")
def progress_page(request: Request, runs: str = "") -> Response:
    report = report_progress(database_of(request))
    listed = report.runs if runs == "all" else report.runs[:_RUNS_LISTED]
    return render(
        request, "train/progress.html", ProgressView(report, progress_chart(report.history), listed)
    )


@pages.get("/progress.csv")
def progress_csv(request: Request) -> Response:
    return download("progress.csv", attempts_csv(load_attempts(database_of(request))))


@api.get("/progress")
def progress(request: Request) -> ProgressReport:
    """The training so far, any leak that it shows, and the runs, the latest first."""
    return report_progress(database_of(request))


@api.post("/train")
def train(
    request: Request,
    answers: Annotated[list[str], Body()],
    settings: Annotated[DrillQuestion | None, Body()] = None,
    resume: Annotated[str, Body()] = "",
) -> DrillReport:
    """Answer a run's questions in order, and save the answers. Give a `seed`, so that the questions are known.

    In place of `settings`, `resume` is the id of a run to go on with. With no answers, that gives its report.
    """
    if resume and settings:
        raise InputError("settings", "do not go with resume: a run keeps those that it started with")
    if resume:
        return go_on_with(resuming.resume(database_of(request), resume), answers)
    if not settings:
        raise InputError("settings", "are needed, unless resume names a run")
    return play_through(database_of(request), settings, answers)
