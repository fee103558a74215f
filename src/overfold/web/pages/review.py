"""The Review page. It shows at once what needs no solve, and the rest when its job is done."""

from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response

from overfold.errors import check_count
from overfold.game.spot import read_spot
from overfold.histories.replay import Replay
from overfold.review.grades import MOST_EFFORT, Decision, Review, review
from overfold.review.question import HandQuestion
from overfold.review.story import Story, tell
from overfold.web.grids import Editors, editors
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.links import to_solver
from overfold.web.pages import answer, asked, warming_up
from overfold.web.pages.imports import updating

pages = APIRouter()
api = APIRouter(tags=["review"])


@dataclass(frozen=True)
class HandView(Editors):
    """For review/hand.html. An editor that was left empty shows the assumed range."""

    report: Story | None = None
    graded: Review | None = None
    job: JobStatus | None = None
    """The one that is grading this hand now."""
    decisions: dict[int, Decision] = field(default_factory=dict)
    """Those that were solved, by step."""
    solver_links: dict[int, str] = field(default_factory=dict)


@pages.get("/review")
def review_page(request: Request) -> Response:
    question = asked(request, HandQuestion())
    typed = editors(oop_range=question.oop_range, ip_range=question.ip_range)
    return (
        updating(request)
        or warming_up(request)
        or answer(request, "review/hand.html", question, partial(_view, request), typed)
    )


def _view(request: Request, question: HandQuestion) -> HandView:
    story = (
        tell(question.replay(), question.player, presets=question.presets)
        if question.text or question.hand
        else None
    )
    oop, ip = (story and story.ranges) or ("", "")
    shown = vars(editors(oop_range=question.oop_range or oop, ip_range=question.ip_range or ip))
    if story is None:
        return HandView(**shown)
    story = story.with_ranges(question.ranges())
    job, graded = jobs_of(request).under_way(repr(question)), _furthest(request, question)
    decisions = {each.step: each for each in graded.decisions if each.spot} if graded else {}
    return HandView(
        **shown,
        report=story,
        graded=graded,
        job=job,
        decisions=decisions,
        solver_links={
            step: to_solver(read_spot(each.spot or {}), line=each.line or "")
            for step, each in decisions.items()
        },
    )


def _furthest(request: Request, question: HandQuestion) -> Review | None:
    """A review that was cancelled does not take the place of one that was finished."""
    reviews: list[Review] = jobs_of(request).results(repr(question))
    return max(reviews, key=lambda each: (each.finished, each.effort, len(each.graded)), default=None)


@pages.post("/review/start")
def start_from_page(request: Request) -> JobStatus:
    """A hand that has a review already is solved further."""
    question = asked(request, HandQuestion())
    earlier = _furthest(request, question)
    return start_review(request, question, (earlier and earlier.further_effort) or 0)


@api.post("/reviews", status_code=202)
def start_review(request: Request, question: Annotated[HandQuestion, Body()], effort: int = 0) -> JobStatus:
    """Start a job that reviews a hand. Its result is what `overfold review --json` prints."""
    check_count("effort", effort, 0, MOST_EFFORT)
    return jobs_of(request).start(
        repr(question),
        _review_job,
        question.replay(),
        question.player,
        question.ranges(),
        effort,
        question.presets,
    )


def _review_job(
    channel: Channel, replay: Replay, player: str, ranges: list[str], effort: int, presets: bool
) -> Review:
    return review(
        replay,
        player,
        ranges,
        effort=effort,
        presets=presets,
        progress=channel.report,
        stop=channel.should_stop,
    )
