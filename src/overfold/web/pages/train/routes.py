"""The Train and Progress pages."""

import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import RedirectResponse

from overfold.charts.progress import progress_chart
from overfold.errors import InputError
from overfold.exploit.reads import POOL, Lead, all_checked, is_checked
from overfold.game.terms import POSTFLOP
from overfold.players.importing.imports import imported
from overfold.solver import cache
from overfold.store.attempts import load_attempts
from overfold.store.database import Database
from overfold.survey.shelf import list_surveys
from overfold.text.typed import read_choice
from overfold.trainer.against import leads_for
from overfold.trainer.progress import TrainingReport, attempts_csv, progress_of
from overfold.trainer.reports import DrillReport, play_through
from overfold.trainer.runs import Run
from overfold.trainer.settings import DrillQuestion, whose_hands
from overfold.web.addresses import link
from overfold.web.answering import Form, answer, asked, database_of, download, render, warming_up
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.pages.train.view import ProgressView, run_view

pages = APIRouter()
api = APIRouter(tags=["trainer"])

_RUNS_KEPT = 12


@dataclass(frozen=True, kw_only=True)
class TrainPage(DrillQuestion):
    solution: str = ""
    run: str = ""
    source: str = ""
    """The form's choice of surveys, mistakes or against. It goes before those two settings."""

    def settled(self) -> Self:
        """It keeps whose hands even for a drill that has no use for them, as the next one may."""
        source = self.source or ("mistakes" if self.mistakes else "against" if self.against else "surveys")
        if source == "mistakes":
            asked = replace(self, source=source, mistakes="1", against="")
        elif source == "against":
            asked = replace(self, source=source, mistakes="", against=self.against or POOL)
        else:
            asked = replace(self, source="", mistakes="", against="")
        return replace(asked.for_run(), **self.whose)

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


def _whose(database: Database, question: DrillQuestion) -> Whose:
    with suppress(InputError):  # Starting a run reports it.
        return Whose(whose_hands(database, question), question.whose)
    return Whose("", question.whose)


def _leads(database: Database, question: DrillQuestion) -> list[Lead]:
    if not question.against:
        return []
    street = read_choice("street", question.street, POSTFLOP)
    return leads_for(database, question.audit(database), street, question.read)


def _job_name(question: TrainPage) -> str:
    return f"reads {replace(question, run='', position='', count='', seed='')}"


def _runs(request: Request) -> dict[str, tuple[Run, threading.Lock]]:
    runs: dict[str, tuple[Run, threading.Lock]] = request.app.state.runs
    return runs


@pages.get("/train")
def train_page(request: Request) -> Response:
    """The address names a run, so a reload shows the same question. Without a known one, a run starts.

    The bare address goes back to the last run, or after its end, to another like it.
    """
    question, runs = asked(request, TrainPage()), _runs(request)
    if waiting := warming_up(request):
        return waiting
    if runs and not request.query_params:
        last, _ = next(reversed(runs.values()))
        question = TrainPage(**asdict(last.settings) | {"run": "" if last.over else last.id})
        if question.run:
            return RedirectResponse(link("/train", **asdict(question)), 303)
    database = database_of(request)
    if question.run not in runs:
        question = question.settled()
    controls = list_surveys(), imported(database), _whose(database, question)
    if question.run not in runs:
        try:
            if wanted := [lead for lead in _leads(database, question) if not is_checked(database, lead)]:
                job = jobs_of(request).under_way(_job_name(question))
                return render(
                    request, "train/page.html", Form(asdict(question)), *controls, ReadsWanted(wanted, job)
                )
            run = Run(
                database, question.for_run(), cache.fetch(question.solution) if question.solution else None
            )
        except InputError as error:
            return render(request, "train/page.html", Form(asdict(question), error), *controls, status=422)
        runs[run.id] = run, threading.Lock()
        if len(runs) > _RUNS_KEPT:  # One that was only opened goes before any that is being played.
            older = list(runs)[:-1]
            idle = (key for key in older if runs[key][0].over or not runs[key][0].attempts)
            runs.pop(next(idle, older[0]))[0].finish()
        return RedirectResponse(link("/train", **asdict(question) | {"run": run.id}), 303)
    run, turn = runs[question.run] = runs.pop(question.run)  # The runs that were used last are kept.
    with turn:
        return answer(request, "train/page.html", question, lambda _: run_view(run), *controls)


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
    if key not in _runs(request):
        raise InputError(
            "run", "has ended on the server, so this answer was not saved; reload to start another"
        )
    run, turn = _runs(request)[key]
    with turn:
        if step != run.step or run.over:
            return
        if do == "answer" and run.waiting:
            run.answer(value)
        elif do == "play" and run.can_play_on:
            run.play_on()
        elif do == "next" and not run.waiting:
            run.advance()
        elif do == "finish":
            run.finish()


@pages.get("/progress")
def progress_page(request: Request) -> Response:
    report = progress_of(load_attempts(database_of(request)))
    return render(request, "train/progress.html", ProgressView(report, progress_chart(report.history)))


@pages.get("/progress.csv")
def progress_csv(request: Request) -> Response:
    return download("progress.csv", attempts_csv(load_attempts(database_of(request))))


@api.get("/progress")
def progress(request: Request) -> TrainingReport:
    """The training so far, and any leak that it shows."""
    return progress_of(load_attempts(database_of(request)))


@api.post("/train")
def train(
    request: Request, settings: Annotated[DrillQuestion, Body()], answers: Annotated[list[str], Body()]
) -> DrillReport:
    """Answer a run's questions in order, and save the answers. Give a `seed`, so that the questions are known."""
    return play_through(database_of(request), settings, answers)
