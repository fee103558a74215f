"""The Train and Progress pages."""

import threading
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

import numpy as np
from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import RedirectResponse

from overfold.arrays import Floats, divide
from overfold.cards.classes import classify
from overfold.cards.deck import COMBO_NAMES, write_cards
from overfold.cards.grid import CELL_COMBOS, CELL_NAMES, CELL_OF, cells
from overfold.charts.progress import progress_chart
from overfold.display import COLOURS, action_colours, percent, signed
from overfold.equity.lineup import best_first
from overfold.errors import InputError, quoted
from overfold.solver.gap import bet_faced, bets_on_offer
from overfold.store import solutions
from overfold.store.attempts import load_attempts
from overfold.trainer.grading import RIGHT, LineVerdict, Verdict
from overfold.trainer.progress import Progress, attempts_csv, progress_of
from overfold.trainer.runs import DrillQuestion, Run
from overfold.trainer.table import Table
from overfold.web.carry import from_position, to_solver
from overfold.web.grids import Grid, make_grid
from overfold.web.pages import answer, asked, download, link, render, warming_up

pages = APIRouter()
api = APIRouter(tags=["trainer"])

_RUNS_KEPT = 12


@dataclass(frozen=True, kw_only=True)
class _Page(DrillQuestion):
    solution: str = ""
    run: str = ""


def _runs(request: Request) -> dict[str, tuple[Run, threading.Lock]]:
    runs: dict[str, tuple[Run, threading.Lock]] = request.app.state.runs
    return runs


@pages.get("/train")
def train_page(request: Request) -> Response:
    """The address names a run, so a reload shows the same question. Without a known one, a run starts."""
    question, runs = asked(request, _Page()), _runs(request)
    if waiting := warming_up(request):
        return waiting
    if question.run not in runs:
        try:
            run = Run(question, solutions.fetch(question.solution) if question.solution else None)
        except InputError as error:
            return render(
                request, "train/page.html", status=422, typed=asdict(question), error=error, run=None
            )
        runs[run.id] = run, threading.Lock()
        for old in list(runs)[:-_RUNS_KEPT]:
            runs.pop(old)[0].finish()
        return RedirectResponse(link("/train", **asdict(question) | {"run": run.id}), 303)
    run, turn = runs[question.run] = runs.pop(question.run)  # The runs that were used last are kept.
    with turn:
        return answer(request, "train/page.html", question, lambda _: _view(run), run=run)


def _view(run: Run) -> dict[str, Any]:
    view: dict[str, Any] = {"right": sum(each.grade in RIGHT for each in run.attempts), "right_grades": RIGHT}
    if run.over:
        return view | {"report": progress_of(run.attempts, leaks_from=load_attempts())}
    table = run.question
    if not isinstance(table, Table):
        return view
    position, weights = table.position, table.position.weights(table.hero)
    bet = bet_faced(position)
    view |= {
        "table": table,
        "board": write_cards(table.board),
        "hands": [COMBO_NAMES[combo] for combo in table.hands or ()],
        "bet": bet,
        "palette": action_colours(position.actions),
    }
    if run.verdict is None:
        shares = divide(np.bincount(CELL_OF, position.dealt[table.hero]), position.dealt[table.hero].sum())
        return view | {
            "shares": shares.tolist(),
            "fills": [
                cell.fill for cell in cells(np.array([weights / max(weights.max(), 1e-30)]), table.board)
            ],
        }
    offers = bets_on_offer(position) if bet is None else []
    return view | {
        "grid": _grid(table, opening=isinstance(run.verdict, Verdict)),
        "offers": offers,
        "elsewhere": from_position(position) | {"Solver": to_solver(position.spot, line=position.line)},
        "painted": _painted(run),
    }


def _grid(table: Table, *, opening: bool) -> Grid:
    position, classes = table.position, classify(table.board)
    weights = position.weights(table.hero)
    rows = [
        (
            COMBO_NAMES[combo],
            str(classes[combo]),
            *(
                f"{percent(round(chance, 3), 0)}\n{signed(round(ev, 2))}"
                for chance, ev in zip(position.strategy[:, combo], position.action_evs[:, combo], strict=True)
            ),
        )
        for combo in sorted(best_first(position.equity[table.hero], weights).tolist(), key=table.combo.__ne__)
    ]
    parts = dict(zip(position.actions, weights / weights.max() * position.strategy, strict=True))
    own = COMBO_NAMES[table.combo] if opening else None
    return make_grid(parts, table.board, position.actions, rows, action_colours(position.actions), own)


def _painted(run: Run) -> Grid | None:
    if not isinstance(run.verdict, LineVerdict) or run.painted is None or not isinstance(run.question, Table):
        return None
    table, missed = run.question, run.verdict.missed
    weights = table.position.weights(table.hero)
    weights = weights / weights.max()
    right = weights * ~missed
    parts = {"fold": right * (1 - run.painted), "defend": right * run.painted, "missed": weights * missed}
    return make_grid(parts, table.board, [], [], COLOURS | {"missed": COLOURS["bluff"]})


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
            if run.drill == "line":
                run.answer_line(_read_cells(value))
            else:
                run.answer(value)
        elif do == "play" and run.can_play_on:
            run.play_on()
        elif do == "next" and not run.waiting:
            run.advance()
        elif do == "finish":
            run.finish()


def _read_cells(text: str) -> Floats:
    for name in text.split():
        if name not in CELL_COMBOS:
            raise InputError("answer", f"{quoted(name)} is not a cell of the grid")
    return np.isin(CELL_OF, [CELL_NAMES.index(name) for name in text.split()]).astype(float)


@pages.get("/progress")
def progress_page(request: Request) -> Response:
    report = progress_of(load_attempts())
    return render(request, "train/progress.html", report=report, chart=progress_chart(report.history))


@pages.get("/progress.csv")
def progress_csv() -> Response:
    return download("progress.csv", attempts_csv(load_attempts()))


@api.get("/progress")
def progress() -> Progress:
    """The training so far, and any leak that it shows."""
    return progress_of(load_attempts())
