"""The Learn page. Its template works every number out from the library."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from overfold.survey import claims
from overfold.theory.bet import Bet, Rake
from overfold.theory.streets import plan_streets
from overfold.theory.toy import ace_king_queen_folds
from overfold.web.pages import render

pages = APIRouter()


@pages.get("/learn")
async def learn_page(request: Request) -> HTMLResponse:
    return render(
        request,
        "learn.html",
        claims=claims,
        Bet=Bet,
        Rake=Rake,
        plan_streets=plan_streets,
        akq_folds=ace_king_queen_folds,
    )
