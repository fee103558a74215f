"""Mistakes on the Players page: grading every hand in the background, and what the grades add up to."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from overfold.errors import InputError
from overfold.mistakes import after_import
from overfold.mistakes.batch import BatchQuestion, BatchReport, review_all
from overfold.mistakes.totals import CAUTION, Mistakes, mistakes
from overfold.players.scope import PlayerQuestion, unusual_scope
from overfold.store.database import Database
from overfold.store.scope import ALL_HEROES
from overfold.web.answering import answer, asked, database_of
from overfold.web.jobs import Channel, Jobs, JobStatus, jobs_of

pages = APIRouter()
api = APIRouter(tags=["review"])

REVIEW_ALL, GRADE_PREFLOP = "review all", "grade preflop"


@dataclass(frozen=True)
class MistakesView:
    """For players/mistakes.html."""

    report: Mistakes
    job: JobStatus | None
    scope: str
    caution: str = CAUTION


@api.post("/reviews/all", status_code=202)
def start_review_all(request: Request, question: Annotated[BatchQuestion, Depends()]) -> JobStatus:
    """Start a job that grades a player's imported hands. Its result is what `overfold review --all --json` prints."""
    jobs = jobs_of(request)
    if jobs.under_way(REVIEW_ALL) and request.app.state.grading != question:
        raise InputError("job", "other hands are being graded; pause that first")
    request.app.state.grading = question
    return jobs.start(REVIEW_ALL, _review_all_job, database_of(request), question, background=True)


def grade_new_hands(jobs: Jobs, database: Database) -> None:
    """Before the flop, for every hero: when the app starts, and whenever the hands change."""
    if not after_import.is_wanted(database):
        return
    if running := jobs.under_way(GRADE_PREFLOP):  # It may have listed its hands before these came.
        jobs.afterwards(running.id, lambda: grade_new_hands(jobs, database))
    else:
        start_preflop(jobs, database, BatchQuestion(hero=ALL_HEROES, street="preflop"))


def start_preflop(jobs: Jobs, database: Database, question: BatchQuestion) -> JobStatus:
    return jobs.start(GRADE_PREFLOP, _review_all_job, database, question, background=True)


def _review_all_job(channel: Channel, database: Database, question: BatchQuestion) -> BatchReport:
    return review_all(database, question, progress=channel.report, stop=channel.should_stop)


@pages.post("/players/grade")
def start_all_from_page(request: Request) -> JobStatus:
    return start_review_all(request, asked(request, BatchQuestion()))


@api.get("/mistakes")
def mistakes_report(request: Request, question: Annotated[PlayerQuestion, Depends()]) -> Mistakes:
    """What the stored grades add up to."""
    return mistakes(database_of(request), question)


@pages.get("/players/mistakes")
def mistakes_page(request: Request) -> Response:
    question, job = asked(request, PlayerQuestion()), jobs_of(request).under_way(REVIEW_ALL)

    def view(asked: PlayerQuestion) -> MistakesView:
        found = mistakes(database_of(request), asked)
        return MistakesView(found, job, unusual_scope(found.scope))

    return answer(request, "players/mistakes.html", question, view)
