"""The Players page: import hand histories, and audit them."""

import re
import shutil
import tempfile
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from overfold.errors import InputError
from overfold.exploit.question import question_for
from overfold.histories.sources import LARGEST_ARCHIVE, Sources
from overfold.players.hands import RowQuestion, imported, list_hands, of_row
from overfold.players.importing import import_hands
from overfold.players.practice import leak_drill, row_drill
from overfold.players.report import Audit, audit, audit_csv
from overfold.players.rows import AuditRow, typical_bet
from overfold.players.selection import AuditQuestion
from overfold.text.display import as_json, percent
from overfold.web.addresses import amount, link
from overfold.web.audit_view import CHARTED, AuditView, audit_view, standalone_report
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.pages import answer, asked, download, receive, render

pages = APIRouter()
api = APIRouter(tags=["players"])


@pages.get("/players")
def players_page(request: Request) -> Response:
    known = imported()
    who = "hero" if known.has_hero and not request.query_params else ""
    return answer(
        request, "players/page.html", asked(request, AuditQuestion(who=who, by=CHARTED)), _view, known
    )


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
    return render(request, "players/hands.html", list_hands(asked(request, RowQuestion())))


@pages.get("/players.csv")
def players_csv(request: Request) -> Response:
    return download("audit.csv", audit_csv(audit(asked(request, AuditQuestion()))))


@pages.get("/players.html")
def players_report(request: Request) -> Response:
    return download("audit.html", standalone_report(asked(request, AuditQuestion())))


def _inbox(request: Request, batch: str) -> Path:
    if not re.fullmatch(r"[\w-]{1,40}", batch, re.ASCII):
        raise InputError("batch", "must be up to 40 letters and digits")
    return Path(request.app.state.scratch, batch)


@api.put("/imports/{batch}", status_code=204)
async def add_file(request: Request, batch: str, name: str) -> None:
    """Add the request's body, a hand history or a zip archive, to a batch that you name."""
    folder = _inbox(request, batch)
    folder.mkdir(exist_ok=True)
    safe = re.sub(r"[^\w .-]", "_", name)[-60:].strip(". ") or "file"
    await receive(request, "file", Path(tempfile.mkdtemp(dir=folder), safe), LARGEST_ARCHIVE)


@api.post("/imports/{batch}", status_code=202)
def start_import(request: Request, batch: str) -> JobStatus:
    """Start a job that imports the batch. Its result is what `overfold import --json` prints."""
    if not (folder := _inbox(request, batch)).is_dir():
        raise InputError("batch", "has no files")
    return jobs_of(request).start(f"import {batch}", _import_job, folder)


def _import_job(channel: Channel, folder: Path) -> Any:
    try:
        report = import_hands(
            Sources([folder], root=folder), progress=channel.report, stop=channel.should_stop
        )
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    result = as_json(report)
    for skipped in result["skipped"]:
        skipped["file"] = "/".join(Path(skipped["file"]).parts[1:])
    return result


@api.get("/audit")
def audit_report(question: Annotated[AuditQuestion, Depends()]) -> Audit:
    """Folds, calls and raises against alpha, for `who` (everyone, hero or pool) or a `player`."""
    return audit(question)
