"""The Survey page: what equilibrium does across flops, and how far that is from MDF."""

from urllib.parse import urlencode

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse

from overfold.errors import InputError, quoted
from overfold.survey.lessons import answers_csv, sizing_csv
from overfold.survey.results import ONE_SIZE, SHIPPED
from overfold.survey.shelf import SurveyList, list_surveys, survey_named
from overfold.survey.summary import SurveyReport, rows_csv, summarise
from overfold.text.display import as_json
from overfold.web.answering import answer, asked, download, warming_up
from overfold.web.pages.survey.view import SurveyPage, survey_view
from overfold.web.remembered import over_kept

pages = APIRouter()
api = APIRouter(tags=["survey"])


def _asked(request: Request) -> SurveyPage:
    question = asked(request, SurveyPage())
    _check_offered(request, question.result)
    return question


def _check_offered(request: Request, survey: str) -> None:
    """Any other name would be looked for in the data folder."""
    if request.app.state.public and survey and survey not in SHIPPED:
        raise InputError("survey", f"{quoted(survey)} is not one of {', '.join(SHIPPED)}")


@pages.get("/survey")
def survey_page(request: Request) -> Response:
    if instead := over_kept(request, lambda given, kept: kept | given) or warming_up(request):
        return instead
    return answer(request, "survey/page.html", _asked(request), survey_view, survey_list(request))


def rehearse(app: FastAPI) -> None:
    """Make the page of every shipped matchup once. That opens each flop, and what the flops teach is remembered."""
    for survey in list_surveys(own=False).surveys:
        for matchup in survey.matchups:
            query = urlencode({"result": survey.key, "matchup": matchup.name}).encode()
            scope = {"type": "http", "app": app, "path": "/survey", "query_string": query, "headers": []}
            survey_page(Request(scope))


@pages.get("/survey.csv")
def survey_csv(request: Request) -> Response:
    question = _asked(request)
    summary = summarise(survey_named(question.result or ONE_SIZE), question.by)
    return download("survey.csv", rows_csv(summary.rows))


@pages.get("/survey/sizes.csv")
def sizes_csv(request: Request) -> Response:
    view = survey_view(_asked(request))
    return download("sizes.csv", sizing_csv(view.chosen.matchup, view.sizing.rows if view.sizing else []))


@pages.get("/survey/hands.csv")
def hands_csv(request: Request) -> Response:
    view = survey_view(_asked(request))
    answers = [answer for row in view.hands.answers.values() for answer in row.values()]
    return download("hands.csv", answers_csv(view.chosen.matchup, view.hands.texture, answers))


@api.get("/survey", response_model=SurveyReport)
def survey_report(request: Request, by: str = "", survey: str = ONE_SIZE) -> Response:
    """A `survey` by matchup and size, and further `by` texture, high or flop."""
    _check_offered(request, survey)
    return JSONResponse(as_json(summarise(survey_named(survey or ONE_SIZE), by)))


@api.get("/survey/list")
def survey_list(request: Request) -> SurveyList:
    """The shipped surveys and the user's own."""
    return list_surveys(own=not request.app.state.public)
