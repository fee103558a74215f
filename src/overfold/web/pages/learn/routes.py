"""The Learn page. Every number on it is worked out by the library."""

from dataclasses import dataclass

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from overfold.survey.claims import CheckedClaim, against_the_table, queen_queen_three
from overfold.survey.summary import SurveyRow
from overfold.survey.three_way import Carried, who_carries
from overfold.theory.bet import Bet, Rake
from overfold.theory.streets import plan_streets
from overfold.theory.toy import ace_king_queen_folds
from overfold.web.answering import render

pages = APIRouter()


@dataclass(frozen=True)
class LearnView:
    """For learn.html: its examples, all in a pot of 100."""

    bet: Bet
    half: Bet
    full: Bet
    three_way: Bet
    raked: Bet
    toy_folds: float
    """In the ace-king-queen game, against half the pot."""
    flop_bluffs: float
    """In the first of three pot-sized bets."""
    claims: list[CheckedClaim]
    queen_queen_three: list[SurveyRow]
    carried: list[Carried]


@pages.get("/learn")
async def learn_page(request: Request) -> HTMLResponse:
    view = LearnView(
        bet=Bet(100, 66),
        half=Bet(100, 50),
        full=Bet(100, 100),
        three_way=Bet(100, 66, players=3),
        raked=Bet(100, 50, rake=Rake(0.05)),
        toy_folds=ace_king_queen_folds(Bet(100, 50)),
        flop_bluffs=plan_streets(100, 1300)[0].bluff_share,
        claims=against_the_table(),
        queen_queen_three=queen_queen_three(),
        carried=who_carries(),
    )
    return render(request, "learn/page.html", view)
