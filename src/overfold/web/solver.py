"""The Solver page: set a spot up, solve it, and walk the tree."""

import functools
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse

from overfold.cards.deck import read_cards, street_of
from overfold.display import action_colours, as_json, chips, percent
from overfold.documents import read_document
from overfold.errors import InputError, renaming
from overfold.resources import cores
from overfold.solver import archive
from overfold.solver.engine.layout import Layout
from overfold.solver.locks import Lock, read_lock
from overfold.solver.node import Node, NodeReport, SolvedCombo, parts_at, report_node
from overfold.solver.question import SIZE_FIELDS, SpotQuestion, read_target
from overfold.solver.solution import Solution, SolveReport, report_solution
from overfold.solver.solving import DEFAULT_TARGET, check_memory, check_target, solve
from overfold.solver.spot import DEFAULT_SIZES, PLAYER_NAMES, Spot, read_spot
from overfold.store import solutions
from overfold.store.ranges import look_up
from overfold.web.carry import from_position, to_solver
from overfold.web.grids import editor_context, make_grid
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.pages import answer, asked, download, link, receive, warming_up

pages = APIRouter()
api = APIRouter(tags=["solver"])

_AT_ONCE = 100_000  # Cells of a tree that is solved as the player types: most rivers.
_AT_ONCE_TARGET = 0.0005


@dataclass(frozen=True, kw_only=True)
class SolverPage(SpotQuestion):
    target: str = ""
    compact: str = ""
    locks: str = ""
    line: str = ""
    player: str = ""
    show: str = ""

    def spot(self) -> Spot:
        given = {key: getattr(self, key) for key in ("board", "oop_range", "ip_range")}
        with renaming(**SIZE_FIELDS):
            return read_spot(self.document(given), look_up)

    def lock_list(self) -> list[Lock]:
        with renaming(lock="locks"):
            return [read_lock(text) for text in self.locks.splitlines() if text.strip()]


_EXAMPLE = SolverPage(
    board="Ks9h5d2c7h",
    oop_range="bb_call_vs_btn",
    ip_range="btn_open",
    pot="20",
    stack="90",
    line="check, bet 75%",
)


def _asked(request: Request) -> SolverPage:
    return asked(request, _EXAMPLE, unless_given=("board", "oop_range", "ip_range"))


@pages.get("/solver")
def solver_page(request: Request) -> Response:
    question = _asked(request)
    context = editor_context(question, "oop_range", "ip_range")
    street = {3: "flop", 4: "turn", 5: "river"}.get(len(context["picked"]), "flop")
    return warming_up(request) or answer(
        request,
        "solver/page.html",
        question,
        functools.partial(_view, request),
        defaults=DEFAULT_SIZES[street],
        **context,
    )


def _view(request: Request, question: SolverPage) -> dict[str, Any]:
    spot, locks, target = question.spot(), question.lock_list(), read_target(question.target)
    key = solutions.solution_id(spot, locks)
    job, solution = jobs_of(request).under_way(key), _find(spot, locks, question.target)
    view = {
        "spot": spot,
        "size_table": spot.as_dict()["sizes"],
        "job": job,
        "target": target,
        "solution": solution,
        "report": None,
    }
    if job or solution is None:
        memory = check_memory(Layout(spot), compact=bool(question.compact), threads=cores())
        return view | {"solution": None, "memory": memory}
    node, notes = _walk(solution, question.line)
    report = report_node(node, question.player)
    return view | {
        "summary": report_solution(solution),
        "report": report,
        "node": node,
        "notes": notes,
        "names": PLAYER_NAMES,
        "trail": _trail(node),
        "spot_notes": spot._matchup.notes,
        "here": node._position,
        "elsewhere": from_position(node._position),
        "dealing": node._position.node.kind == "deal",
        "action_colours": action_colours,
        **_grid(node, report, question),
    }


def _find(spot: Spot, locks: list[Lock], target: str) -> Solution | None:
    if kept := solutions.find(solutions.solution_id(spot, locks)):
        return kept
    if spot.street != "river" or Layout(spot).cells > _AT_ONCE:
        return None
    with renaming(lock="locks"):
        return _solve_at_once(
            json.dumps(spot.as_dict()), tuple(locks), min(read_target(target), _AT_ONCE_TARGET)
        )


@functools.lru_cache(maxsize=16)
def _solve_at_once(spot: str, locks: tuple[Lock, ...], target: float) -> Solution:
    return solve(read_spot(json.loads(spot)), target=target, locks=locks)


def _walk(solution: Solution, line: str) -> tuple[Node, list[str]]:
    """As much of the line as this tree has; the sizes may have changed since it was chosen."""
    node = solution.node()
    for step in line.split(","):
        try:
            node = node.after(step)
        except InputError as error:
            return node, [f"The line stops here: {error.reason}."]
    return node, []


def _trail(node: Node) -> list[tuple[str, str, str]]:
    """For each step so far: who took it, the step, and the line before it."""
    trail, position = [], node._position
    while before := position.parent:
        who = Node(before).player or street_of(position.board)
        trail.append((who, position.steps[-1], before.relative_line))
        position = before
    return trail[::-1]


def _grid(node: Node, report: NodeReport, question: SolverPage) -> dict[str, Any]:
    parts = parts_at(node, question.player)
    actions = list(parts) if "range" not in parts else []

    def cells(combo: SolvedCombo) -> list[str]:
        if not actions or question.show == "equity":
            return [chips(round(combo.weight, 3)), percent(combo.equity), chips(round(combo.ev, 2))]
        mark = dict.fromkeys(combo.best if len(combo.best) > 1 else (), "≈")
        evs = (mark.get(action, "") + chips(round(ev, 2)) for action, ev in combo.action_evs.items())
        return [
            f"{percent(round(share, 3), 0)}\n{ev}"
            for share, ev in zip(combo.strategy.values(), evs, strict=True)
        ]

    palette = action_colours(list(parts))
    columns = actions if actions and question.show != "equity" else ["Weight", "Equity", "EV"]
    largest = max((combo.weight for combo in report.combos), default=1.0)
    grid = make_grid(
        {action: part / largest for action, part in parts.items()},
        read_cards("board", node.board),
        columns,
        [(combo.cards, combo.hand_class, *cells(combo)) for combo in report.combos],
        palette,
    )
    return {"grid": grid, "palette": palette, "acting": bool(actions)}


@pages.post("/solver/start")
def start(request: Request) -> JobStatus:
    question = _asked(request)
    return _start(
        request, question.spot(), question.lock_list(), read_target(question.target), bool(question.compact)
    )


@pages.get("/solver.csv")
def node_csv(request: Request) -> Response:
    question = _asked(request)
    node, _ = _walk(_solved(question), question.line)
    return download("node.csv", node.csv(question.player).encode())


@pages.get("/solver.ofs")
def solution_file(request: Request) -> Response:
    solution = _solved(_asked(request))
    return FileResponse(solutions.path_of(kept_id(solution)), filename=solution.spot.board + archive.SUFFIX)


@pages.get("/solver/drill")
def drill(request: Request) -> Response:
    return RedirectResponse(link("/train", solution=kept_id(_solved(_asked(request)))))


@pages.get("/solver.json")
def spot_file(request: Request) -> Response:
    return download("spot.json", json.dumps(_asked(request).spot().as_dict(), indent=2).encode())


@pages.post("/solver/open")
async def open_file(request: Request) -> dict[str, str]:
    """Take a spot file or a solution, and give the address that shows it."""
    with tempfile.TemporaryDirectory(dir=solutions.cache_folder()) as folder:
        path = Path(folder, "that file")
        await receive(request, "file", path, solutions.LARGEST_CACHE)
        return {"address": await run_in_threadpool(_open, path)}


def _open(path: Path) -> str:
    if not archive.is_solution(path):
        return to_solver(read_spot(read_document("file", path), look_up))
    solution = Solution.load(path)
    solutions.keep(solution)
    return to_solver(solution.spot, solution.locks)


def _solved(question: SolverPage) -> Solution:
    spot, locks = question.spot(), question.lock_list()
    return _find(spot, locks, question.target) or solutions.fetch(solutions.solution_id(spot, locks))


def kept_id(solution: Solution) -> str:
    key = solutions.solution_id(solution.spot, solution.locks)
    return key if solutions.find(key) else solutions.keep(solution)


def _start(request: Request, spot: Spot, locks: list[Lock], target: float, compact: bool) -> JobStatus:
    check_memory(Layout(spot), compact=compact, threads=cores())
    return jobs_of(request).start(
        solutions.solution_id(spot, locks), _solve_job, spot, locks, target, compact
    )


def _solve_job(
    channel: Channel, spot: Spot, locks: list[Lock], target: float, compact: bool
) -> dict[str, str]:
    known = solutions.find(solutions.solution_id(spot)) if locks else None
    solution = solve(
        known or spot, target=target, locks=locks, compact=compact, stop=channel.should_stop,
        progress=lambda state: channel.report(state.share_done, str(state)),
    )  # fmt: skip
    channel.report(1.0, "Saving")
    solutions.forget()
    return {"solution": solutions.keep(solution)}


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
    return _start(request, read_spot(spot, look_up), list(map(read_lock, locks or ())), target, compact)


@api.get("/solutions/{key}", response_model=SolveReport)
def solution_report(key: str, line: str | None = None) -> Response:
    """A solution's summary, and with `line`, that node."""
    return JSONResponse(as_json(report_solution(solutions.fetch(key), line)))
