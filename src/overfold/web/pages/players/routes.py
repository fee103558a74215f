"""The Players page: results, the audit, hands and measured ranges."""

from dataclasses import fields, replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request, Response

from overfold.histories.sources import Block
from overfold.leaks.report import Leaks, leaks
from overfold.leaks.spots import RowDetail, row_detail
from overfold.mistakes.batch import BatchQuestion
from overfold.players.audit.hands import ListQuestion, list_hands
from overfold.players.audit.report import Audit, audit, audit_csv
from overfold.players.audit.selection import AUTO, AuditQuestion
from overfold.players.importing.imports import imported, list_imports
from overfold.players.measured.assuming import Assumed, assume
from overfold.players.results.hands import HandList, HandsQuestion, own_hands
from overfold.players.results.winnings import Results, ResultsQuestion, results, results_csv
from overfold.players.scope import PlayerQuestion
from overfold.survey.shelf import list_surveys
from overfold.system.files import tidy
from overfold.web.answering import answer, asked, database_of, download, render, warming_up
from overfold.web.jobs import JobStatus, jobs_of
from overfold.web.pages.players.example import ExampleView, stored_example
from overfold.web.pages.players.leaks_view import ChangeQuestion, change_view, frequencies_view
from overfold.web.pages.players.measured_view import MeasuredPage, measured_view, spot_menu
from overfold.web.pages.players.mistakes import GRADE_PREFLOP, start_preflop
from overfold.web.pages.players.view import (
    HabitMenu,
    PlayedView,
    PlayersPage,
    downloaded_report,
    players_view,
)

pages = APIRouter()
api = APIRouter(tags=["players"])


def _own_fields(question: PlayerQuestion) -> set[str]:
    """A tab gives none of these, only whose hands, and so opens the page's usual view of those."""
    return {field.name for field in fields(question)} - question.whose.keys()


@pages.get("/players")
def players_page(request: Request) -> Response:
    database = database_of(request)
    known = imported(database)
    if not known.games:
        view = ExampleView(stored_example(), bool(list_imports(database).imports))
        return render(request, "players/example.html", view)
    usual = PlayersPage(who="hero" if known.heroes else "", by=AUTO)
    question = asked(request, usual, _own_fields(usual))
    question = replace(question, by=question.by or AUTO)
    if question.hero and not question.player and question.who != "pool":
        question = replace(question, who="hero")
    work = partial(players_view, database, grading=jobs_of(request).under_way(GRADE_PREFLOP))
    return answer(request, "players/page.html", question, work, known, list_surveys())


@pages.post("/players/grade/preflop")
def grade_before_flop(request: Request) -> JobStatus:
    question = BatchQuestion(**asked(request, PlayerQuestion()).whose, street="preflop")
    return start_preflop(jobs_of(request), database_of(request), question)


@pages.get("/players/frequencies")
def frequencies_page(request: Request) -> Response:
    view = partial(frequencies_view, database_of(request))
    return answer(request, "players/frequencies.html", asked(request, PlayerQuestion()), view)


@pages.get("/players/change")
def change_page(request: Request) -> Response:
    """The hands behind a change or a row of frequencies."""
    view = partial(change_view, database_of(request))
    return answer(request, "players/change.html", asked(request, ChangeQuestion()), view)


@pages.get("/players/hands")
def hands_page(request: Request) -> Response:
    """The hands behind a row of the audit."""
    return render(
        request, "players/hands.html", list_hands(database_of(request), asked(request, ListQuestion()))
    )


@pages.get("/players/played")
def played_page(request: Request) -> Response:
    usual = HandsQuestion(sort="pot", reached="flop")
    question = asked(request, usual, _own_fields(usual))
    return answer(
        request,
        "players/played.html",
        question,
        lambda asked: PlayedView(own_hands(database_of(request), asked)),
        HabitMenu(),
    )


@pages.get("/players/ranges")
def ranges_page(request: Request) -> Response:
    database = database_of(request)
    return warming_up(request) or answer(
        request,
        "players/ranges.html",
        asked(request, MeasuredPage()),
        partial(measured_view, database),
        spot_menu(database),
    )


@pages.get("/players/results.csv")
def results_file(request: Request) -> Response:
    return download(
        "results.csv", results_csv(results(database_of(request), asked(request, ResultsQuestion())))
    )


@pages.get("/players.csv")
def players_csv(request: Request) -> Response:
    return download("audit.csv", audit_csv(audit(database_of(request), asked(request, AuditQuestion()))))


@pages.get("/players.html")
def players_report(request: Request) -> Response:
    return download("audit.html", downloaded_report(database_of(request), asked(request, PlayersPage())))


@api.get("/audit")
def audit_report(request: Request, question: Annotated[AuditQuestion, Depends()]) -> Audit:
    """Folds, calls and raises against alpha, for `who` (everyone, hero or pool), a `player` or one `hero`."""
    return audit(database_of(request), question)


@api.get("/leaks")
def leaks_report(request: Request, question: Annotated[PlayerQuestion, Depends()]) -> Leaks:
    """The changes that would gain a hero or a `player` most, and their frequencies beside equilibrium's."""
    return leaks(database_of(request), question)


@api.get("/leaks/hands")
def change_report(request: Request, question: Annotated[ChangeQuestion, Depends()]) -> RowDetail:
    """The grid and the hands behind the change or the row whose key is `change`."""
    return row_detail(database_of(request), question, question.change)


@api.get("/results")
def results_report(request: Request, question: Annotated[ResultsQuestion, Depends()]) -> Results:
    """A hero's or a `player`'s winnings and habits, `by` any of seat, pot, players, stakes and month.

    The `player` may be `pool` or `everyone`, who have only `seats`.
    """
    return results(database_of(request), question)


@api.get("/hands")
def hands_report(request: Request, question: Annotated[HandsQuestion, Depends()]) -> HandList:
    """A hero's or a `player`'s hands, the largest first by `sort`: date, pot, net, loss or ev_loss.

    `cards` takes range text, and `line` what the player did, such as `open, fold to 3-bet`.
    """
    return own_hands(database_of(request), question)


@api.post("/assume")
def assume_report(request: Request, text: Annotated[str, Body(embed=True)]) -> Assumed:
    """The measured range of each player who saw a flop in these hand histories. Nothing is imported."""
    return assume(database_of(request), [Block("the text", "\n" + tidy(text))])
