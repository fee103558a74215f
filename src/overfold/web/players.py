"""The Players page: import hand histories, and audit them."""

import re
import shutil
import tempfile
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import plotly.offline
from fastapi import APIRouter, Depends, Request, Response

from overfold.audit.importing import import_hands
from overfold.audit.report import BLUFF_DEFINITION, CAUTION, Audit, audit, audit_csv
from overfold.audit.rows import AuditRow, typical_bet
from overfold.audit.selection import AuditQuestion, Selection
from overfold.charts.audit import audit_chart
from overfold.charts.style import Figure
from overfold.display import as_json, percent, pot_share
from overfold.errors import InputError
from overfold.histories.bets import BANDS
from overfold.histories.hand import UNIT, HandError
from overfold.histories.parsing import read_hand
from overfold.histories.sources import LARGEST_ARCHIVE, Sources
from overfold.store.database import connect
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.pages import amount, answer, asked, download, link, receive, render, templates

pages = APIRouter()
api = APIRouter(tags=["players"])

_HANDS_LISTED = 500
_CHARTED = "street,size"
_TEXTS = {"caution": CAUTION, "bluff_definition": BLUFF_DEFINITION}


@pages.get("/players")
def players_page(request: Request) -> Response:
    with connect() as database:
        known = Selection(database, AuditQuestion())
        names = [name for name, _ in known.players(300)]
        has_hero = any(cell.hero_defends for cell in known.cells()[0]) if not request.query_params else False
    question = asked(request, AuditQuestion(who="hero" if has_hero else "", by=_CHARTED))
    return answer(request, "players/page.html", question, _view, games=known.games, names=names)


def _view(question: AuditQuestion) -> dict[str, Any]:
    report = audit(question)
    return {
        "report": report,
        "chart": _chart(question, report),
        "links": [_links(question, report, row) for row in report.rows],
        **_TEXTS,
    }


def _chart(question: AuditQuestion, report: Audit) -> Figure | None:
    if report.view != "bets":  # Raises and multiway pots have other thresholds than the chart's curve.
        return None
    return audit_chart(report if question.by == _CHARTED else audit(replace(question, by=_CHARTED)))


def _links(question: AuditQuestion, report: Audit, row: AuditRow) -> dict[str, str]:
    """Where a row leads."""
    columns = {
        "street": row.street,
        "position": row.position,
        "size": row.size,
        "continuation": row.continuation,
    }
    links = {"Hands": link("/players/hands", **asdict(question), **columns)}
    players = 3 if report.view == "multiway" else 2
    bet, folds = typical_bet(row.alpha, players), percent(row.fold).strip("<>")
    links["Calculator"] = link(
        "/", pot=100, bet=amount(round(bet.size, 1)), players=players if players > 2 else "", folds=folds
    )
    usual = "ip" if row.in_position > 0.5 else "oop"
    if report.subject == "hero":
        links["Drill"] = link("/train", **row.drill)
    elif report.view == "bets":
        low, high = (f"{100 * end:.1f}%" for end in row.interval)
        size = pot_share(round(min(max(bet.pot_share, 0.1), 5), 2))
        spot = {"street": row.street or "river", "position": usual, "size": size}
        links["Exploit"] = link("/exploit", **spot, folds=f"{100 * row.fold:.1f}%", low=low, high=high)
    return links


@pages.get("/players/hands")
def hands_page(
    request: Request, street: str = "", position: str = "", size: str = "", continuation: str = ""
) -> Response:
    columns: dict[str, str | int] = {
        name: text for name, text in (("street", street), ("position", position)) if text
    }
    if size in BANDS:
        columns["band"] = BANDS.index(size)
    if continuation:
        columns["continuation"] = continuation == "True"
    with connect() as database:
        stored = Selection(database, asked(request, AuditQuestion())).hands(columns, _HANDS_LISTED)
    hands: list[dict[str, Any]] = []
    for reader, text, number in stored:
        try:
            played = read_hand(reader, text)
        except HandError:  # The readers have changed since; `import --again` reports it.
            continue
        hands.append({"hand": played.hand, "move": played.moves[number]})
    hands.sort(key=lambda each: each["hand"].played_at or "", reverse=True)
    kind = {"True": "continuation bets", "False": "other bets"}.get(continuation)
    words = " ".join(filter(None, (size, street, kind, position.upper())))
    return render(request, "players/hands.html", hands=hands, words=words, unit=UNIT, most=_HANDS_LISTED)


@pages.get("/players.csv")
def players_csv(request: Request) -> Response:
    return download("audit.csv", audit_csv(audit(asked(request, AuditQuestion()))))


@pages.get("/players.html")
def players_report(request: Request) -> Response:
    return download("audit.html", standalone_report(asked(request, AuditQuestion())))


def standalone_report(question: AuditQuestion) -> bytes:
    """One file that needs nothing else: the styles and the chart's script are inside it."""
    view = _view(question) | {"links": None, "typed": asdict(question), "error": None}
    styles = (Path(__file__).with_name("static") / "base.css").read_text("utf-8")
    script = plotly.offline.get_plotlyjs() if view["chart"] else ""
    return (
        templates.get_template("players/standalone.html")
        .render(**view, styles=styles, script=script)
        .encode()
    )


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
