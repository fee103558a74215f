"""The Solver page before the flop: pick or set up a table, solve it, and walk its lines."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import FileResponse, JSONResponse, StreamingResponse

from overfold.errors import InputError, renaming
from overfold.preflop import cache
from overfold.preflop.archive import SUFFIX
from overfold.preflop.locks import first_to_adapt
from overfold.preflop.rare_lines import RareLine, UnsolvedLineError
from overfold.preflop.reports import PreflopReport, json_with_nodes, report_shipped, report_table
from overfold.preflop.size import check_size
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.table import PreflopTable
from overfold.solver.kept import LARGEST_CACHE
from overfold.solver.locks import Lock, read_lock
from overfold.text.display import as_json
from overfold.text.typed import read_share
from overfold.web.answering import answer, download, open_upload
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.pages.preflop.address import PATH, PreflopPage, page_asked, to_table
from overfold.web.pages.preflop.view import TableView, rare_line_view, solved_view, table_menu, unsolved_view

pages = APIRouter(prefix=PATH)
api = APIRouter(tags=["preflop"])


@pages.get("")
def preflop_page(request: Request) -> Response:
    question = page_asked(request)
    return answer(request, "preflop/page.html", question, partial(_view, request), table_menu(question))


def _view(request: Request, question: PreflopPage) -> TableView:
    table, locks, origin = _subject(question)
    job = jobs_of(request).under_way(cache.solution_id(table, locks, origin))
    with renaming(lock="locks"):
        solution = cache.at_hand(table, locks, origin)
    if job or solution is None:
        return unsolved_view(table, job, known=cache.at_hand(table, (), origin) is not None)
    try:
        return _solved_view(solution, origin, question)
    except UnsolvedLineError as missing:
        key = cache.line_id(missing.line)
        return rare_line_view(missing.line, key, jobs_of(request).under_way(key))


def _solved_view(solution: PreflopSolution, origin: str, question: PreflopPage) -> TableView:
    name, kept = cache.name_of(solution, origin), solution.with_rare_lines(cache.kept_line)
    return solved_view(kept, name, question.line, evs=question.show == "ev")


@pages.post("/line")
def start_line(request: Request) -> JobStatus:
    """Start on the rare line that keeps this address from being shown."""
    question = page_asked(request)
    table, locks, origin = _subject(question)
    try:
        _solved_view(_solved(table, locks, origin), origin, question)
    except UnsolvedLineError as missing:
        return jobs_of(request).start(cache.line_id(missing.line), _line_job, missing.line)
    raise InputError("line", "is solved already")


@pages.post("/start")
def start(request: Request) -> JobStatus:
    return _start(request, *_subject(page_asked(request)))


@pages.post("/lock")
def lock(
    request: Request,
    line: Annotated[str, Body()],
    action: Annotated[str, Body()],
    share: Annotated[str, Body()],
) -> dict[str, str]:
    """Start on the best reply to one more lock, and give the fields that show it. It replaces any at its line."""
    table, locks, origin = _subject(page_asked(request))
    equilibrium = _solved(table, (), origin)
    node = cache.completing(equilibrium).node(line)
    frequency = read_share("frequency", share.replace(",", ".").strip(" %") + "%")
    others = [each for each in cache.written_locks(equilibrium, locks) if read_lock(each).line != node.line]
    locks = cache.written_locks(equilibrium, [*others, str(Lock(node.line, action, frequency))])
    if not cache.at_hand(table, locks, origin):
        _start(request, table, locks, origin)
    move, before = node.moment.move(action), first_to_adapt(node)
    reply = node.moment.after(move) if move.word == "raise" or before is node else before.moment
    return {"locks": "\n".join(locks), "line": reply.line}


@pages.post("/open")
async def open_file(request: Request) -> dict[str, str]:
    """Take a table file or a solution, and give the address that shows it."""
    return {"address": to_table(*await open_upload(request, LARGEST_CACHE, cache.take_in))}


@pages.get(".json")
def table_file(request: Request) -> Response:
    return download("table.json", json.dumps(page_asked(request).whole_table().as_dict(), indent=2).encode())


@pages.get(SUFFIX)
def solution_file(request: Request) -> Response:
    table, locks, origin = _subject(page_asked(request))
    path = cache.path_of(cache.name_of(_solved(table, locks, origin), origin))
    return FileResponse(path, filename=f"table{SUFFIX}")


def _subject(question: PreflopPage) -> tuple[PreflopTable, Sequence[str], str]:
    """The table, the locks and the origin. An opened file counts only while the table is its own."""
    table, origin = question.whole_table(), question.origin
    return table, question.lock_list(), origin if origin and cache.at_hand(table, (), origin) else ""


def _solved(table: PreflopTable, locks: Sequence[str], origin: str) -> PreflopSolution:
    if solution := cache.at_hand(table, locks, origin):
        return solution
    raise InputError("table", "is not solved yet")


def _start(request: Request, table: PreflopTable, locks: Sequence[str], origin: str = "") -> JobStatus:
    cache.at_hand(table, locks, origin)  # It refuses a lock that does not fit.
    if not cache.at_hand(table, (), origin):
        check_size(table)
    return jobs_of(request).start(cache.solution_id(table, locks, origin), _solve_job, table, locks, origin)


def _solve_job(channel: Channel, table: PreflopTable, locks: Sequence[str], origin: str) -> dict[str, str]:
    solution = cache.solved(table, locks, origin, progress=channel.report, stop=channel.should_stop)
    if not cache.at_hand(table, locks, origin):  # It could not be kept, which here is a failure.
        cache.keep(solution, origin)
    cache.forget()
    return {"solution": cache.name_of(solution, origin)}


def _line_job(channel: Channel, line: RareLine) -> None:
    cache.solved_line(line, progress=channel.report, stop=channel.should_stop)


@api.get("/preflop")
def shipped() -> dict[str, Any]:
    """The tables that come solved, by key."""
    return report_shipped()


@api.post("/preflop", status_code=202)
def start_preflop_solve(
    request: Request,
    table: Annotated[dict[str, Any], Body()],
    locks: Annotated[list[str] | None, Body()] = None,
) -> JobStatus:
    """Start a job that solves `table`, which has a table file's keys. Its result names the solution."""
    return _start(request, PreflopTable.read(table), locks or [])


@api.get("/preflop/{key}", response_model=PreflopReport)
def preflop_report(key: str, line: str = "", nodes: bool = False) -> Response:
    """A shipped table or a solution at `line`, and with `nodes`, at every decision."""
    solution = cache.completing(cache.fetch(key))
    report = report_table(solution, line)
    if nodes:
        return StreamingResponse(json_with_nodes(solution, report), media_type="application/json")
    return JSONResponse(as_json(report))
