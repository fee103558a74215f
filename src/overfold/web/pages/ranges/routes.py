"""The Ranges page: which hands defend, which bluff, and equity."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response

from overfold.calculator import ranges as questions
from overfold.calculator.bet import read_bet
from overfold.calculator.ranges import DefenceReport, RangeReport, RangesQuestion
from overfold.cards.deck import read_board
from overfold.cards.ranges import as_range
from overfold.charts.equity import defence_chart, equity_chart
from overfold.charts.style import Figure
from overfold.equity.bluffs import Bluffs
from overfold.equity.defence import Defence
from overfold.equity.pairing import RangeEquity
from overfold.game.terms import street_of
from overfold.range_names import NamedRanges, RangeNames
from overfold.store import ranges as store
from overfold.text.display import chips, percent, signed
from overfold.web.addresses import link
from overfold.web.answering import answer, asked, database_of, download, warming_up
from overfold.web.bet_links import bet_fields, solver_link, train_link
from overfold.web.grids import Grid, editors, look_up_for, make_grid
from overfold.web.remembered import Fields, only, over_kept

pages = APIRouter()
api = APIRouter(tags=["ranges"])

Report = RangeEquity | Defence | Bluffs


@dataclass(frozen=True, kw_only=True)
class RangesPage(RangesQuestion):
    view: str = ""


@dataclass(frozen=True)
class RangesView:
    """For ranges/page.html, and the template in that folder that ``kind`` names."""

    kind: str
    report: Report
    grid: Grid
    chart: Figure | None
    elsewhere: dict[str, str]


_EXAMPLE = RangesPage(board="Ks9h5d", range="bb_call_vs_btn", vs="btn_open", pot="100", bet="66")
_VIEWS: dict[str, Callable[[RangesQuestion, questions.LookUp], Report]] = {
    "bluff": questions.bluff,
    "equity": questions.compare,
}


@pages.get("/ranges")
def ranges_page(request: Request) -> Response:
    question = asked(request, _EXAMPLE, unless_given=("range", "vs"))
    if instead := over_kept(request, _combine) or warming_up(request):
        return instead
    controls = editors(database_of(request), question.board, range=question.range, vs=question.vs)
    return answer(request, "ranges/page.html", question, partial(_view, request), controls)


def _combine(given: Fields, kept: Fields) -> Fields:
    """A bet meets the player's ranges and board. A range alone takes the place of theirs."""
    if "bet" not in given:
        return kept | given
    hands = only(kept, "board", "range", "vs", "value", "calls")
    if kept.get("view") == "bluff" and "players" not in given:
        hands["view"] = "bluff"
    return hands | given


@pages.get("/ranges.csv")
def ranges_csv(request: Request) -> Response:
    question = asked(request, _EXAMPLE, unless_given=("range", "vs"))
    return download("combos.csv", questions.combos_csv(_report(request, question)))


def _report(request: Request, question: RangesPage) -> Report:
    return _VIEWS.get(question.view, questions.defend)(question, look_up_for(request))


def _view(request: Request, question: RangesPage) -> RangesView:
    report = _report(request, question)
    rows: list[tuple[str, ...]]
    opening = chart = None
    if isinstance(report, Defence):
        columns = ["Weight", "Equity", "Defend"]
        rows = [
            (r.cards, r.hand_class, chips(r.weight), percent(r.equity), percent(r.defend, 0))
            for r in report.combos
        ]
        opening = report.last_defender.cards
        kind, chart = "defend", defence_chart(report)
    elif isinstance(report, Bluffs):
        columns = ["Role", "Weight", "Gain"]
        rows = [(r.cards, r.hand_class, r.role, chips(r.weight), signed(r.gain)) for r in report.combos]
        kind = "bluff"
    else:
        columns = ["Weight", "Equity"]
        rows = [(r.cards, r.hand_class, chips(r.weight), percent(r.equity)) for r in report.ranges[0]]
        kind, chart = "equity", equity_chart(report)
    board = read_board(report.board, preflop=True)
    grid = make_grid(questions.parts_of(report), board, columns, rows, opening=opening)
    return RangesView(kind, report, grid, chart, _elsewhere(question, report.board))


def _elsewhere(question: RangesPage, board: str) -> dict[str, str]:
    """In the solver the bettor is in position, and is checked to."""
    if question.view == "equity":
        solver = link("/solver", board=board, oop_range=question.range, ip_range=question.vs)
        return {"Solver": solver} if board else {}
    betting = question.view == "bluff"
    bet, street = read_bet(question.about_bet(facing=not betting)), street_of(read_board(board))
    defender, bettor = (question.vs, question.range) if betting else (question.range, question.vs)
    named = [f"your {field}" for field in ("value", "calls") if betting and getattr(question, field)]
    spot = {"board": board, "oop_range": defender, "ip_range": bettor}
    return (
        {"Calculator (the bet only)": link("/", **bet_fields(bet))}
        | solver_link(bet, street, named, **spot, line="check" if betting else "check, bet")
        | train_link(bet, street, drill="bet" if betting else "")
    )


@api.get("/range")
def one_range(request: Request, text: str, board: str = "") -> RangeReport:
    """A range's size and its compact text."""
    return questions.describe(RangesQuestion(range=text, board=board), look_up_for(request))


@api.get("/equity")
def equity(request: Request, range: str, vs: str, board: str = "") -> RangeEquity:
    """Exact equity of `range` against `vs`."""
    return questions.compare(RangesQuestion(range=range, vs=vs, board=board), look_up_for(request))


@api.get("/defend")
def defend(
    request: Request,
    board: str,
    range: str,
    vs: str,
    pot: str,
    bet: str,
    players: str = "",
    rake: str = "",
    rake_cap: str = "",
    rake_fee: str = "",
    rake_fee_from: str = "",
) -> DefenceReport:
    """Which hands of `range` defend against the betting range `vs`."""
    return questions.defend(asked(request, RangesQuestion()), look_up_for(request))


@api.get("/bluff")
def bluff(
    request: Request,
    board: str,
    range: str,
    vs: str,
    pot: str,
    bet: str,
    value: str = "",
    calls: str = "",
    rake: str = "",
    rake_cap: str = "",
    rake_fee: str = "",
    rake_fee_from: str = "",
) -> Bluffs:
    """Which hands of `range` bluff against `vs`."""
    return questions.bluff(asked(request, RangesQuestion()), look_up_for(request))


@api.get("/ranges")
def named_ranges(request: Request) -> NamedRanges:
    """The text of the `presets` and of the `saved` ranges, by name, and the `lines` of the solved presets."""
    return RangeNames(database_of(request)).listed()


@api.post("/ranges", status_code=204)
def save_range(
    request: Request,
    name: Annotated[str, Body()],
    text: Annotated[str, Body()],
    replace: Annotated[bool, Body()] = False,
) -> None:
    """Save a range by name."""
    names = RangeNames(database_of(request))
    names.save(name, as_range("text", names.look_up("text", text)), replace=replace)


@api.delete("/ranges", status_code=204)
def delete_range(request: Request, name: str) -> None:
    """Delete a saved range."""
    store.delete_range(database_of(request), name)
