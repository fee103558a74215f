"""The Review and Exploit pages. Each shows at once what needs no solve, and the rest when its job is done."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response

from overfold.cards.classes import classify
from overfold.cards.deck import COMBO_NAMES, held, read_board
from overfold.cards.ranges import Range, as_range, weights_on
from overfold.display import CALL, COLOURS, FOLD, RAISE, percent
from overfold.equity.lineup import by_class
from overfold.equity.showdown import equities
from overfold.histories.replay import Replay
from overfold.review import finding
from overfold.review.exploit import Exploit, ReadQuestion, exploit, read_question
from overfold.review.grades import Review, review
from overfold.review.story import tell
from overfold.solver.spot import read_spot
from overfold.store.ranges import look_up
from overfold.trainer.grading import RIGHT
from overfold.web.carry import to_solver
from overfold.web.grids import editor_context, make_grid
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.pages import answer, asked, warming_up

pages = APIRouter()
api = APIRouter(tags=["review"])

_READ = ReadQuestion(street="river", position="oop", size="75%", folds="65%", low="58%", high="72%")
_CHANGES = {
    "bets as before": RAISE,
    "now bets": COLOURS["bluff"],
    "now checks": FOLD,
    "checks as before": CALL,
}


@dataclass(frozen=True, kw_only=True)
class HandQuestion:
    """A pasted hand history, or the id of an imported hand."""

    text: str = ""
    hand: str = ""
    site: str = ""
    player: str = ""
    oop_range: str = ""
    ip_range: str = ""

    def replay(self) -> Replay:
        return (
            finding.pasted_hand(self.text, self.player)
            if self.text
            else finding.imported_hand(self.hand, self.site)
        )

    def ranges(self) -> list[str]:
        texts = {"oop_range": self.oop_range, "ip_range": self.ip_range}
        return [text and as_range(field, look_up(field, text)).text for field, text in texts.items()]


@pages.get("/review")
def review_page(request: Request) -> Response:
    question = asked(request, HandQuestion())
    editors = editor_context(question, "oop_range", "ip_range")
    return warming_up(request) or answer(
        request, "review/hand.html", question, partial(_hand_view, request), **editors
    )


def _hand_view(request: Request, question: HandQuestion) -> dict[str, Any]:
    if not question.text and not question.hand:
        return {"report": None}
    story, _ = tell(question.replay(), question.player), question.ranges()
    job = jobs_of(request).latest(repr(question))
    graded: Review | None = job.result if job else None
    view = {
        "report": story,
        "graded": graded,
        "job": job if job and job.under_way else None,
        "right_grades": RIGHT,
    }
    if story.ranges:
        shown = replace(
            question,
            oop_range=question.oop_range or story.ranges[0],
            ip_range=question.ip_range or story.ranges[1],
        )
        view |= editor_context(shown, "oop_range", "ip_range")
    decisions = [each for each in graded.decisions if each.spot] if graded else []
    return view | {
        "decisions": {each.step: each for each in decisions},
        "solver_links": {
            each.step: to_solver(read_spot(each.spot or {}), line=each.line or "") for each in decisions
        },
    }


@pages.post("/review/start")
def start_from_page(request: Request) -> JobStatus:
    return start_review(request, asked(request, HandQuestion()))


@api.post("/reviews", status_code=202)
def start_review(request: Request, question: Annotated[HandQuestion, Body()]) -> JobStatus:
    """Start a job that reviews a hand. Its result is what `overfold review --json` prints."""
    return jobs_of(request).start(
        repr(question), _review_job, question.replay(), question.player, question.ranges()
    )


def _review_job(channel: Channel, replay: Replay, player: str, ranges: list[str]) -> Review:
    return review(replay, player, ranges, progress=channel.report, stop=channel.should_stop)


@pages.get("/exploit")
def exploit_page(request: Request) -> Response:
    return warming_up(request) or answer(
        request, "review/exploit.html", asked(request, _READ), partial(_exploit_view, request)
    )


def _exploit_view(request: Request, question: ReadQuestion) -> dict[str, Any]:
    read_question(question)
    job = jobs_of(request).latest(repr(question))
    result: Exploit | None = job.result if job else None
    if result is None:
        return {"report": None, "job": job if job and job.under_way else None}
    spot, board = read_spot(result.spot), read_board(result.spot["board"])
    parts = {name: weights_on("range", Range(text), board) for name, text in result.ranges.items() if text}
    weights = sum(parts.values(), 0 * spot._weights[0])
    rows = [
        (
            COMBO_NAMES[combo],
            str(classify(board)[combo]),
            *(percent(part[combo] / weights[combo], 0) for part in parts.values()),
        )
        for combo in held(weights).tolist()
    ]
    return {
        "report": result,
        "grid": make_grid(parts, board, list(parts), rows, _CHANGES),
        "classes": by_class(
            board, parts, equities(board, weights > 0, spot._weights[int(question.position == "ip")])
        ),
        "palette": _CHANGES,
        "solver_link": to_solver(spot, result.locks, result.line),
    }


@pages.post("/exploit/start")
def start_exploit(request: Request) -> JobStatus:
    question = asked(request, _READ)
    read_question(question)
    return jobs_of(request).start(repr(question), _exploit_job, question)


def _exploit_job(channel: Channel, question: ReadQuestion) -> Exploit:
    return exploit(question, progress=channel.report, stop=channel.should_stop)
