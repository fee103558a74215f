"""The Survey page: what equilibrium does across flops, and how far that is from MDF."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.survey.lessons import answers_csv, sizing_csv
from overfold.survey.results import ONE_SIZE
from overfold.survey.shelf import SurveyList, keep_survey, list_surveys, survey_named
from overfold.survey.summary import SurveyReport, rows_csv, summarise
from overfold.text.display import as_json
from overfold.web.addresses import link
from overfold.web.links import to_solver
from overfold.web.pages import answer, asked, download, open_upload, warming_up
from overfold.web.survey_view import SurveyPage, survey_view

pages = APIRouter()
api = APIRouter(tags=["survey"])

_LARGEST_RESULT = 2 * 10**9


@pages.get("/survey")
def survey_page(request: Request) -> Response:
    return warming_up(request) or answer(
        request, "survey/page.html", asked(request, SurveyPage()), survey_view, list_surveys()
    )


@pages.get("/survey/flop")
def open_flop(series: int, flop: str, result: str = ONE_SIZE) -> Response:
    """A surveyed flop on the Solver page. A spot's address is long, so the list links here."""
    known = survey_named(result).series
    if not 0 <= series < len(known):
        raise InputError("series", "is not in this survey")
    return RedirectResponse(to_solver(read_spot(known[series].spot(flop)), line=known[series].line))


@pages.get("/survey.csv")
def survey_csv(request: Request) -> Response:
    question = asked(request, SurveyPage())
    return download(
        "survey.csv", rows_csv(summarise(survey_named(question.result or ONE_SIZE), question.by).rows)
    )


@pages.get("/survey/sizes.csv")
def sizes_csv(request: Request) -> Response:
    view = survey_view(asked(request, SurveyPage()))
    return download("sizes.csv", sizing_csv(view.chosen.matchup, view.sizing.rows if view.sizing else []))


@pages.get("/survey/hands.csv")
def hands_csv(request: Request) -> Response:
    view = survey_view(asked(request, SurveyPage()))
    answers = [answer for row in view.hands.answers.values() for answer in row.values()]
    return download("hands.csv", answers_csv(view.chosen.matchup, view.hands.texture, answers))


@pages.post("/survey/open")
async def open_file(request: Request) -> dict[str, str]:
    return {"address": link("/survey", result=await open_upload(request, _LARGEST_RESULT, keep_survey))}


@api.get("/survey", response_model=SurveyReport)
def survey_report(by: str = "", survey: str = ONE_SIZE) -> Response:
    """A `survey` by matchup and size, and further `by` texture, high or flop."""
    return JSONResponse(as_json(summarise(survey_named(survey), by)))


@api.get("/survey/list")
def survey_list() -> SurveyList:
    """The shipped surveys and the user's own."""
    return list_surveys()
