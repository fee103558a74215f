"""The Solver page: set a spot up, solve it, and walk the tree."""

import json
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse

from overfold.cards.deck import read_board
from overfold.errors import InputError, renaming
from overfold.game.question import SIZE_FIELDS, SpotQuestion
from overfold.game.spot import Spot, read_spot
from overfold.game.terms import street_of
from overfold.solver import archive, cache
from overfold.solver.converging import DEFAULT_TARGET
from overfold.solver.fitting import check_memory
from overfold.solver.kept import LARGEST_CACHE
from overfold.solver.locks import Lock, check_locks, read_lock
from overfold.solver.policy import kept_id, solution_at_hand, solve_and_keep, solved, take_in
from overfold.solver.solution import Solution, SolveReport, report_solution
from overfold.solver.solving import check_target, read_target
from overfold.strategy.gap import SHARP
from overfold.strategy.reports import combos_at, combos_csv
from overfold.text.display import as_json
from overfold.web.addresses import link
from overfold.web.answering import answer, asked, database_of, download, open_upload, warming_up
from overfold.web.grids import editors, look_up_for
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.links import to_solver
from overfold.web.pages.solver.view import SpotView, kept_view, node_view, unsolved_view
from overfold.web.remembered import Fields, only, over_kept

pages = APIRouter()
api = APIRouter(tags=["solver"])


@dataclass(frozen=True, kw_only=True)
class SolverPage(SpotQuestion):
    target: str = ""
    compact: str = ""
    locks: str = ""
    line: str = ""
    player: str = ""
    show: str = ""
    left_out: str = ""
    """Of another solver's tree that was just opened."""

    def spot(self, request: Request) -> Spot:
        given = {key: getattr(self, key) for key in ("board", "oop_range", "ip_range")}
        fields = self if self.middle_range else replace(self, middle_river_bet="", middle_river_raise="")
        with renaming(**SIZE_FIELDS):
            return read_spot(fields.document(given), look_up_for(request))

    def lock_list(self) -> list[Lock]:
        with renaming(lock="locks"):
            return [read_lock(text) for text in self.locks.splitlines() if text.strip()]


# Model-written ranges for the big blind who check-called the flop and turn, and the button who bet them.
_EXAMPLE = SolverPage(
    board="Ks9h5d2c7h",
    oop_range="55:0.25,22,KJs-KTs:0.5,K9s:0.5,K8s-K2s,KQo:0.5,KJo-KTo,K9o:0.5,K8o,K7o:0.5,A9s,A9o,Q9s,Q9o:0.5,97s,"
    "95s:0.5,A5s:0.25,A4s-A3s:0.25,QJs:0.25,86s:0.5,76s:0.25,64s:0.5,43s:0.5",
    ip_range="AA,KK:0.5,99,55,22,AK,KQ,KJ,KTs,KTo:0.5,K9,K5s,K2s,A4s-A3s:0.5,A4o:0.25,QJ:0.75,QT:0.75,JT:0.75,"
    "J8s:0.5,T8s:0.5,87s,86s,76s,64s:0.5",
    pot="20",
    stack="90",
    line="check, bet 75%",
)


def _asked(request: Request) -> SolverPage:
    """The example's line is for two players. What was set for a third counts only while there is one."""
    example = replace(_EXAMPLE, line="") if request.query_params.get("middle_range") else _EXAMPLE
    question = asked(request, example, unless_given=("board", "oop_range", "ip_range"))
    if question.player.lower() == "middle" and not question.middle_range:
        return replace(question, player="")
    return question


def _combine(given: Fields, kept: Fields) -> Fields:
    """A calculator's river bet meets the player's ranges, and is made on the street that their board is on."""
    try:
        street = street_of(read_board(kept.get("board", "")))
    except InputError:
        kept, street = kept | {"board": _EXAMPLE.board}, "river"
    if "middle_range" in given and street != "river":  # Three players need a river.
        return {"board": _EXAMPLE.board} | only(kept, "oop_range", "ip_range") | given
    sizes = [field for field in SIZE_FIELDS.values() if not field.endswith(f"{street}_bet")]
    own = only(kept, "board", "oop_range", "ip_range", "max_raises", "target", "compact", *sizes)
    if kept.get("middle_range") and street == "river" and "prizes" not in given:
        given = given | only(kept, "middle_range")
    return own | {f"{street}_bet" if name == "river_bet" else name: text for name, text in given.items()}


@pages.get("/solver")
def solver_page(request: Request) -> Response:
    if instead := over_kept(request, _combine) or warming_up(request):
        return instead
    question = _asked(request)
    ranges = {key: getattr(question, key) for key in ("oop_range", "middle_range", "ip_range")}
    controls = editors(database_of(request), question.board, **ranges)
    return answer(request, "solver/page.html", question, partial(_view, request), controls, kept_view())


def _view(request: Request, question: SolverPage) -> SpotView:
    spot, target, locks = question.spot(request), read_target(question.target), question.lock_list()
    job = jobs_of(request).latest(cache.solution_id(spot, locks))
    solution = _at_hand(spot, locks, target)
    if (job and job.under_way) or solution is None:
        return unsolved_view(spot, target, job, locked=bool(locks), compact=bool(question.compact))
    return node_view(solution, target, question.line, question.player, show_equity=question.show == "equity")


@pages.post("/solver/locks", status_code=204)
def try_locks(request: Request) -> None:
    """Refuse a lock before it joins the spot."""
    question = _asked(request)
    _at_hand(question.spot(request), question.lock_list(), read_target(question.target))


def _at_hand(spot: Spot, locks: list[Lock], target: float) -> Solution | None:
    with renaming(lock="locks"):
        check_locks(spot, locks)
        return solution_at_hand(spot, locks, target)


@pages.get("/solver/kept")
def open_kept(solution: str) -> Response:
    """A spot's address is long, so the list of kept solutions links here."""
    found = cache.fetch(solution)
    kept_id(found)  # An earlier release may have kept it under another id than the page will look for.
    return RedirectResponse(to_solver(found.spot, found.locks))


@pages.post("/solver/start")
def start(request: Request) -> JobStatus:
    question = _asked(request)
    spot, locks = question.spot(request), question.lock_list()
    return _start(request, spot, locks, read_target(question.target), bool(question.compact))


@pages.post("/solver/sharpen")
def sharpen(request: Request) -> JobStatus:
    question = _asked(request)
    return _start(request, question.spot(request), question.lock_list(), SHARP, bool(question.compact))


@pages.get("/solver.csv")
def node_csv(request: Request) -> Response:
    question = _asked(request)
    cursor = _solved(request).root.follow(question.line)
    return download("node.csv", combos_csv(combos_at(cursor, question.player)))


@pages.get("/solver.ofs")
def solution_file(request: Request) -> Response:
    solution = _solved(request)
    return FileResponse(cache.path_of(kept_id(solution)), filename=solution.spot.board + archive.SUFFIX)


@pages.get("/solver/drill")
def drill(request: Request) -> Response:
    return RedirectResponse(link("/train", solution=kept_id(_solved(request))))


@pages.get("/solver.json")
def spot_file(request: Request) -> Response:
    return download("spot.json", json.dumps(_asked(request).spot(request).as_dict(), indent=2).encode())


@pages.post("/solver/open")
async def open_file(request: Request) -> dict[str, str]:
    """Take a spot file or a solution, and give the address that shows it."""
    read = partial(take_in, look_up=look_up_for(request))
    spot, locks, left_out = await open_upload(request, LARGEST_CACHE, read)
    return {"address": to_solver(spot, locks, left_out="; ".join(left_out)[:2000])}


def _solved(request: Request) -> Solution:
    question = _asked(request)
    with renaming(lock="locks"):
        return solved(question.spot(request), question.lock_list(), read_target(question.target))


def _start(request: Request, spot: Spot, locks: list[Lock], target: float, compact: bool) -> JobStatus:
    check_locks(spot, locks)
    check_memory(spot, target=target, compact=compact)
    return jobs_of(request).start(cache.solution_id(spot, locks), _solve_job, spot, locks, target, compact)


def _solve_job(
    channel: Channel, spot: Spot, locks: list[Lock], target: float, compact: bool
) -> dict[str, str]:
    key = solve_and_keep(spot, locks, target, compact, progress=channel.report, stop=channel.should_stop)
    return {"solution": key}


@api.post("/solutions", status_code=202)
def start_solve(
    request: Request,
    spot: Annotated[dict[str, Any], Body()],
    locks: Annotated[list[str] | None, Body()] = None,
    target: Annotated[float, Body()] = DEFAULT_TARGET,
    compact: Annotated[bool, Body()] = False,
) -> JobStatus:
    """Start a job that solves `spot`, which has a spot file's keys. Its result names the solution."""
    check_target(target)
    read = read_spot(spot, look_up_for(request))
    return _start(request, read, list(map(read_lock, locks or ())), target, compact)


@api.get("/solutions/{key}", response_model=SolveReport)
def solution_report(key: str, line: str | None = None) -> Response:
    """A solution's summary, and with `line`, that node."""
    return JSONResponse(as_json(report_solution(cache.fetch(key), line)))
