"""The Survey page: how far equilibrium is from MDF, across flops."""

from collections import defaultdict
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from overfold.charts.folds import Point, folds_chart
from overfold.charts.style import Figure
from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.game.summary import SpotSummary, summarise_spot
from overfold.survey.results import Solve
from overfold.survey.shelf import keep_survey, survey_at
from overfold.survey.summary import SurveyReport, SurveyRow, rows_csv, summarise
from overfold.text.display import as_json
from overfold.web.addresses import link
from overfold.web.links import to_solver
from overfold.web.pages import answer, asked, download, open_upload

pages = APIRouter()
api = APIRouter(tags=["survey"])

_LARGEST_RESULT = 2 * 10**9


@dataclass(frozen=True, kw_only=True)
class SurveyPage:
    result: str = ""
    matchup: str = ""
    size: str = ""
    by: str = ""


@dataclass(frozen=True)
class SurveyView:
    """For survey.html. All but ``report`` and ``chart`` are about the row that is ``chosen``."""

    report: SurveyReport
    chart: Figure
    chosen: SurveyRow
    series: int
    spot: SpotSummary
    textures: dict[tuple[str | None, float], SurveyRow]
    """Its matchup's rows, by texture and size."""
    solves: list[Solve]


@pages.get("/survey")
def survey_page(request: Request) -> Response:
    return answer(request, "survey.html", asked(request, SurveyPage()), _view)


def _view(question: SurveyPage) -> SurveyView:
    survey = survey_at(question.result)
    report = summarise(survey)
    own = [row for row in report.rows if row.matchup == question.matchup] or report.rows
    chosen = next((row for row in own if str(row.size) == question.size), own[0])
    series = [(each.matchup, each.size) for each in survey.series].index((chosen.matchup, chosen.size))
    groups: dict[str, list[Point]] = defaultdict(list)
    for row in report.rows:
        groups[row.matchup].append(Point(row.size, row.fold, row.fold - row.spread, row.fold + row.spread))
    textures = [row for row in summarise(survey, "texture").rows if row.matchup == chosen.matchup]
    solves = [solve for solve in survey.solves if solve.series == series]
    return SurveyView(
        report,
        folds_chart(groups),
        chosen,
        series,
        summarise_spot(read_spot(survey.series[series].spot(solves[0].flop))),
        {(row.split, row.size): row for row in textures},
        solves,
    )


@pages.get("/survey/flop")
def open_flop(series: int, flop: str, result: str = "") -> Response:
    """A surveyed flop on the Solver page. A spot's address is long, so the list links here."""
    known = survey_at(result).series
    if not 0 <= series < len(known):
        raise InputError("series", "is not in this survey")
    return RedirectResponse(to_solver(read_spot(known[series].spot(flop)), line=known[series].line))


@pages.get("/survey.csv")
def survey_csv(request: Request) -> Response:
    question = asked(request, SurveyPage())
    return download("survey.csv", rows_csv(summarise(survey_at(question.result), question.by).rows))


@pages.post("/survey/open")
async def open_file(request: Request) -> dict[str, str]:
    return {"address": link("/survey", result=await open_upload(request, _LARGEST_RESULT, keep_survey))}


@api.get("/survey", response_model=SurveyReport)
def survey_report(by: str = "") -> Response:
    """The shipped survey by matchup and size, and further `by` texture, high or flop."""
    return JSONResponse(as_json(summarise(survey_at(), by)))
