"""The parts of the Survey page that a public server lacks."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.survey.results import ONE_SIZE
from overfold.survey.shelf import keep_survey, survey_named
from overfold.web.addresses import link
from overfold.web.answering import open_upload
from overfold.web.links import to_solver

pages = APIRouter()

_LARGEST_RESULT = 2 * 10**9


@pages.get("/survey/flop")
def open_flop(series: int, flop: str, result: str = ONE_SIZE) -> Response:
    """A surveyed flop on the Solver page. A spot's address is long, so the list links here."""
    known = survey_named(result).series
    if not 0 <= series < len(known):
        raise InputError("series", "is not in this survey")
    return RedirectResponse(to_solver(read_spot(known[series].spot(flop)), line=known[series].line))


@pages.post("/survey/open")
async def open_file(request: Request) -> dict[str, str]:
    return {"address": link("/survey", result=await open_upload(request, _LARGEST_RESULT, keep_survey))}
