"""The Review page. It shows at once what needs no solve, and the rest when its job is done."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response

from overfold.errors import check_count
from overfold.histories.replay import Replay
from overfold.mistakes.keeping import kept, unchanged
from overfold.mistakes.whole_hand import BeforeFlop, review
from overfold.review.example import example_hand, example_review
from overfold.review.prizes import PrizeStanding, prizes_for, standing_of
from overfold.review.question import HandQuestion
from overfold.review.reports import MOST_EFFORT, Review
from overfold.review.story import Story, tell
from overfold.store.cache import revision
from overfold.store.database import Database
from overfold.web.answering import answer, asked, database_of, warming_up
from overfold.web.grids import Editors, editors
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.pages.review import prizes
from overfold.web.pages.review.view import Walkthrough, walkthrough

pages = APIRouter()
api = APIRouter(tags=["review"])
api.include_router(prizes.api)


@dataclass(frozen=True)
class HandView(Editors):
    """For review/hand.html. An editor that was left empty shows the assumed range."""

    report: Review | None = None
    job: JobStatus | None = None
    """The one that is grading this hand now."""
    walk: Walkthrough | None = None
    is_example: bool = False
    is_stepped: bool = False
    """Whether the address holds a step."""
    unsolved: bool = False
    """Whether some of it waits for a first solve, or for a fresh one."""
    standing: PrizeStanding | None = None
    has_bounties: bool = False


@pages.get("/review")
def review_page(request: Request) -> Response:
    question = asked(request, HandQuestion())
    typed = editors(database_of(request), oop_range=question.oop_range, ip_range=question.ip_range)
    return warming_up(request) or answer(
        request, "review/hand.html", question, partial(_view, request), typed
    )


def _view(request: Request, question: HandQuestion) -> HandView:
    database, step = database_of(request), request.query_params.get("step", "")
    if not question.text and not question.hand:
        example = example_review()
        return HandView(
            **vars(editors(database, oop_range=question.oop_range, ip_range=question.ip_range)),
            report=example,
            walk=walkthrough(example_hand(), example, example.notes, step),
            is_example=True,
            is_stepped=bool(step),
        )
    played = question.replay(database)
    story = _story(database, question, played)
    oop, ip = story.ranges or ("", "")
    shown = vars(editors(database, oop_range=question.oop_range or oop, ip_range=question.ip_range or ip))
    story = story.with_ranges(question.ranges(database))
    job, (graded, fresh) = (
        jobs_of(request).under_way(_name(database, question, played)),
        _furthest(request, question, played, story),
    )
    standing = standing_of(database, played)
    return HandView(
        **shown,
        report=graded,
        job=job,
        unsolved=not fresh,
        walk=walkthrough(played, graded, standing.other_notes(graded.notes), step),
        is_stepped=bool(step),
        standing=standing,
        has_bounties=played.hand.event.knockout,
    )


def _story(database: Database, question: HandQuestion, played: Replay) -> Story:
    """The stored review serves as one, where it is sure to assume the same."""
    is_usual = not (question.text or question.presets or any(question.ranges(database)))
    stored = unchanged(database, played, question.player) if is_usual else None
    return stored or tell(database, played, question.player, presets=question.presets)


def _name(database: Database, question: HandQuestion, played: Replay) -> str:
    """Of its jobs. Measured ranges and the rake change with each import."""
    return f"{question} {revision(database)} {prizes_for(database, played)}"


def _furthest(request: Request, question: HandQuestion, played: Replay, story: Story) -> tuple[Review, bool]:
    """And whether it is all solved, and fresh. One that was cancelled does not take the place of a finished one."""
    database = database_of(request)
    stored: Review | None
    if isinstance(story, Review):
        stored, fresh = story, True
    else:
        stored, fresh = (None, False) if any(question.ranges(database)) else kept(database, played, story)
    if stored and stored.prizes != story.prizes:  # Its amounts do not go with those before the flop.
        stored = None
    first = BeforeFlop(database, played, story.player, solve=False)
    known = first.joined_to(stored) if stored and (fresh or not question.presets) else first.alone(story)
    reviews: list[Review] = jobs_of(request).results(_name(database, question, played))[::-1]
    if not first.pending and (fresh or not story.ranges):
        reviews.append(known)
    if not reviews:
        return known, False
    return max(reviews, key=lambda each: (each.finished, each.effort, len(each.graded))), True


@pages.post("/review/start")
def start_from_page(request: Request) -> JobStatus:
    """A hand that has a fresh review already is solved further."""
    database = database_of(request)
    question = asked(request, HandQuestion())
    played = question.replay(database)
    story = tell(database, played, question.player, presets=question.presets)
    earlier, fresh = _furthest(request, question, played, story)
    return _start(request, question, (fresh and earlier.further_effort) or 0)


@api.post("/reviews", status_code=202)
def start_review(request: Request, question: Annotated[HandQuestion, Body()], effort: int = 0) -> JobStatus:
    """Start a job that reviews a hand. Its result is what `overfold review --json` prints."""
    check_count("effort", effort, 0, MOST_EFFORT)
    return _start(request, question, effort)


def _start(request: Request, question: HandQuestion, effort: int) -> JobStatus:
    database = database_of(request)
    played, ranges = question.replay(database), question.ranges(database)
    work = partial(review, database, played, question.player, ranges, effort=effort, presets=question.presets)
    return jobs_of(request).start(_name(database, question, played), _review_job, work)


def _review_job(channel: Channel, work: Callable[..., Review]) -> Review:
    return work(progress=channel.report, stop=channel.should_stop)
