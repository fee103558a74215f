"""The Survey page: how far equilibrium is from MDF, across flops."""

import hashlib
import re
import tempfile
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from overfold.charts.folds import Point, folds_chart
from overfold.display import as_json
from overfold.errors import InputError, quoted
from overfold.files import reporting
from overfold.solver.spot import read_spot
from overfold.store.database import home
from overfold.survey import results
from overfold.survey.summary import SurveyReport, rows_csv, summarise
from overfold.web.carry import to_solver
from overfold.web.pages import answer, asked, download, link, receive

pages = APIRouter()
api = APIRouter(tags=["survey"])

_LARGEST_RESULT = 2 * 10**9


@dataclass(frozen=True, kw_only=True)
class _Page:
    result: str = ""
    matchup: str = ""
    size: str = ""
    by: str = ""


def _survey(result: str) -> results.Survey:
    """The shipped survey, or one that was opened on this page."""
    if not result:
        return results.shipped()
    if not re.fullmatch("[0-9a-f]{16}", result):
        raise InputError("survey", f"{quoted(result)} is not a survey that was opened here")
    return results.read_survey(home() / "surveys" / f"{result}{results.SUFFIX}")


@pages.get("/survey")
def survey_page(request: Request) -> Response:
    return answer(request, "survey.html", asked(request, _Page()), _view)


def _view(question: _Page) -> dict[str, Any]:
    survey = _survey(question.result)
    report = summarise(survey)
    own = [row for row in report.rows if row.matchup == question.matchup] or report.rows
    chosen = next((row for row in own if str(row.size) == question.size), own[0])
    series = [(each.matchup, each.size) for each in survey.series].index((chosen.matchup, chosen.size))
    groups: dict[str, list[Point]] = defaultdict(list)
    for row in report.rows:
        groups[row.matchup].append(Point(row.size, row.fold, row.fold - row.spread, row.fold + row.spread))
    textures = [row for row in summarise(survey, "texture").rows if row.matchup == chosen.matchup]
    return {
        "report": report,
        "chosen": chosen,
        "series": series,
        "tree": survey.series[series].tree,
        "chart": folds_chart(groups),
        "textures": {(row.split, row.size): row for row in textures},
        "solves": [solve for solve in survey.solves if solve.series == series],
    }


@pages.get("/survey/flop")
def open_flop(series: int, flop: str, result: str = "") -> Response:
    """A surveyed flop on the Solver page. A spot's address is long, so the list links here."""
    known = _survey(result).series
    if not 0 <= series < len(known):
        raise InputError("series", "is not in this survey")
    return RedirectResponse(to_solver(read_spot(known[series].spot(flop)), line=known[series].line))


@pages.get("/survey.csv")
def survey_csv(request: Request) -> Response:
    question = asked(request, _Page())
    return download("survey.csv", rows_csv(summarise(_survey(question.result), question.by).rows))


@pages.post("/survey/open")
async def open_file(request: Request) -> dict[str, str]:
    folder = home() / "surveys"
    with reporting("file", folder):
        folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        path = Path(scratch, "that file")
        await receive(request, "file", path, _LARGEST_RESULT)
        key = hashlib.sha256(repr(replace(results.read_survey(path), path=Path())).encode()).hexdigest()[:16]
        path.replace(folder / f"{key}{results.SUFFIX}")
    return {"address": link("/survey", result=key)}


@api.get("/survey", response_model=SurveyReport)
def survey_report(by: str = "") -> Response:
    """The shipped survey by matchup and size, and further `by` texture, high or flop."""
    return JSONResponse(as_json(summarise(results.shipped(), by)))
