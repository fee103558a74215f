"""The Players page: the audit of the imported hands."""

from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from overfold.exploit.question import question_for
from overfold.players.hands import RowQuestion, list_hands, of_row
from overfold.players.imported import imported
from overfold.players.practice import leak_drill, row_drill
from overfold.players.report import Audit, audit, audit_csv
from overfold.players.rows import AuditRow, typical_bet
from overfold.players.selection import AuditQuestion
from overfold.survey.shelf import list_surveys
from overfold.text.display import percent
from overfold.web.addresses import amount, link
from overfold.web.audit_view import CHARTED, AuditView, audit_view, standalone_report
from overfold.web.pages import answer, asked, download, render
from overfold.web.pages.imports import updating

pages = APIRouter()
api = APIRouter(tags=["players"])


@pages.get("/players")
def players_page(request: Request) -> Response:
    if waiting := updating(request):
        return waiting
    known = imported()
    question = asked(request, AuditQuestion(who="hero" if known.heroes else "", by=CHARTED))
    if question.hero and not question.player:
        question = replace(question, who="hero")
    return answer(request, "players/page.html", question, _view, known, list_surveys())


def _view(question: AuditQuestion) -> AuditView:
    view = audit_view(question)
    report = view.report
    return replace(
        view,
        links=[_links(question, report, row) for row in report.rows],
        gap_links={gap.row: _gap_links(question, report, report.rows[gap.row]) for gap in report.gaps},
    )


def _links(question: AuditQuestion, report: Audit, row: AuditRow) -> dict[str, str]:
    """Where a row leads."""
    players = 3 if report.view == "multiway" else 2
    bet, folds = typical_bet(row.alpha, players), percent(row.fold).strip("<>")
    links = {
        "Hands": _hands_link(question, row),
        "Calculator": link(
            "/", pot=100, bet=amount(round(bet.size, 1)), players=players if players > 2 else "", folds=folds
        ),
    }
    if report.view != "bets":  # The trainer and the exploit have only first bets, heads-up.
        return links
    if report.subject == "hero":
        return links | ({"Drill": link("/train", **drill)} if (drill := row_drill(row)) else {})
    return links | ({"Exploit": link("/exploit", **asdict(spot))} if (spot := question_for(row)) else {})


def _gap_links(question: AuditQuestion, report: Audit, row: AuditRow) -> dict[str, str]:
    drill = leak_drill(row) if report.subject == "hero" else None
    return ({"Drill": link("/train", **drill)} if drill else {}) | {
        "Hands": _hands_link(question, row, like=True)
    }


def _hands_link(question: AuditQuestion, row: AuditRow, *, like: bool = False) -> str:
    return link("/players/hands", **asdict(of_row(question, row, like=like)))


@pages.get("/players/hands")
def hands_page(request: Request) -> Response:
    return updating(request) or render(
        request, "players/hands.html", list_hands(asked(request, RowQuestion()))
    )


@pages.get("/players.csv")
def players_csv(request: Request) -> Response:
    return download("audit.csv", audit_csv(audit(asked(request, AuditQuestion()))))


@pages.get("/players.html")
def players_report(request: Request) -> Response:
    return download("audit.html", standalone_report(asked(request, AuditQuestion())))


@api.get("/audit")
def audit_report(question: Annotated[AuditQuestion, Depends()]) -> Audit:
    """Folds, calls and raises against alpha, for `who` (everyone, hero or pool), a `player` or one `hero`."""
    return audit(question)
