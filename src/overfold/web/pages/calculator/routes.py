"""The Calculator: one bet, several streets, and tournaments."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse

from overfold.calculator.bet import BetQuestion, BetReport, calculate, read_bet
from overfold.calculator.icm import IcmQuestion, IcmReport, calculate_icm
from overfold.calculator.streets import StreetsQuestion, StreetsReport, calculate_streets
from overfold.charts.sizes import size_chart
from overfold.charts.style import Figure
from overfold.errors import InputError
from overfold.text.display import chips
from overfold.text.typed import read_count
from overfold.web.answering import answer, asked
from overfold.web.bet_links import prize_money_link, ranges_link, solver_link, three_way_link, train_link

pages = APIRouter()
api = APIRouter(tags=["calculator"])

_BET = BetQuestion(pot="100", bet="66")
_STREETS = StreetsQuestion(pot="100", stack="1300")
_ICM = IcmQuestion(
    stacks="3000, 2000, 2000, 1000", prizes="50, 30, 20", bettor="1", caller="2", pot="2000", bet="2000"
)


@dataclass(frozen=True)
class Convention:
    """For calculator/bet.html: which pair of fields the player typed in."""

    with_bet: bool


@dataclass(frozen=True)
class BetView:
    """For calculator/bet.html."""

    report: BetReport
    typed: dict[str, str]
    """With the other convention's pair of fields filled in."""
    slider: int
    chart: Figure
    elsewhere: dict[str, str]
    three_way: str


@dataclass(frozen=True)
class ReportView:
    """For calculator/streets.html and calculator/icm.html."""

    report: StreetsReport | IcmReport
    solver: str = ""


@pages.get("/")
async def bet_page(request: Request) -> HTMLResponse:
    question = asked(request, _BET)
    if not {"pot", "bet", "pot_with_bet", "call"} & set(request.query_params):
        question = replace(question, pot=_BET.pot, bet=_BET.bet)
    convention = Convention(with_bet=bool(question.pot_with_bet or question.call))
    return answer(request, "calculator/bet.html", question, _bet_view, convention)


def _bet_view(question: BetQuestion) -> BetView:
    report, bet = calculate(question), read_bet(question)
    other = {"pot": bet.pot, "bet": bet.size}
    if question.pot:
        other = {"pot_with_bet": bet.pot_with_bet, "call": bet.call}
    typed = asdict(question) | {name: chips(amount) for name, amount in other.items()}
    slider, chart = round(100 * bet.size / bet.pot), size_chart(bet)
    if bet.raise_to:
        return BetView(report, typed, slider, chart, elsewhere={}, three_way="")
    links = ranges_link(bet) | solver_link(bet, "river", line="check, bet") | train_link(bet)
    return BetView(report, typed, slider, chart, links, three_way_link(bet))


@pages.get("/streets")
async def streets_page(request: Request) -> HTMLResponse:
    question = asked(request, _STREETS)
    if question.sizes:  # The choice of street cannot be cleared on the page, so typed sizes win.
        question = replace(question, streets="")
    return answer(request, "calculator/streets.html", question, lambda q: ReportView(calculate_streets(q)))


@pages.get("/icm")
async def icm_page(request: Request) -> HTMLResponse:
    return answer(request, "calculator/icm.html", asked(request, _ICM), _icm_view)


def _icm_view(question: IcmQuestion) -> ReportView:
    """The example's bet is not the player's mistake, so where it does not fit their table it is left out."""
    try:
        return _with_link(question, calculate_icm(question))
    except InputError:
        if question != replace(_ICM, stacks=question.stacks, prizes=question.prizes):
            raise
    report = calculate_icm(IcmQuestion(stacks=question.stacks, prizes=question.prizes))
    report.notes.append("The example's river bet does not fit this table, so it is left out. Type your own.")
    return ReportView(report)


def _with_link(question: IcmQuestion, report: IcmReport) -> ReportView:
    if not (report.pot and report.bet):
        return ReportView(report)
    seats = read_count("bettor", question.bettor), read_count("caller", question.caller)
    return ReportView(report, prize_money_link(report, *seats, report.pot, report.bet))


@api.get("/calc")
async def calc(question: Annotated[BetQuestion, Depends()]) -> BetReport:
    """One bet. Give `pot` and `bet`, or `pot_with_bet` and `call`."""
    return calculate(question)


@api.get("/streets")
async def streets(question: Annotated[StreetsQuestion, Depends()]) -> StreetsReport:
    """Value and bluffs on each street."""
    return calculate_streets(question)


@api.get("/icm")
async def icm(question: Annotated[IcmQuestion, Depends()]) -> IcmReport:
    """Prize equities, and a river bet in prize money."""
    return calculate_icm(question)
