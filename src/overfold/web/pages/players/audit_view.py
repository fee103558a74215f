"""An audit as the Players page shows it, and the same as one file that needs no server."""

from dataclasses import dataclass, replace

import plotly.offline

from overfold.charts.audit import audit_chart
from overfold.charts.style import Figure
from overfold.players.audit import bluffing, preflop
from overfold.players.audit.naming import row_name
from overfold.players.audit.report import BLUFF_DEFINITION, CAUTION, POOL_CAUTION, Audit, audit
from overfold.players.audit.selection import COUNTED, AuditQuestion
from overfold.store.database import Database
from overfold.web.pages.players.tips import Links, Tips, tips_in
from overfold.web.templating import PAGES, fill

CHARTED = "street,size"


@dataclass(frozen=True)
class AuditView:
    """For players/answer.html."""

    report: Audit
    chart: Figure | None
    row_names: list[str]
    tips: Tips
    surveyed: bool
    """Whether it is set beside the surveys. A player whose own hands are graded has better."""
    counted: str
    links: list[Links] | None = None
    """For each row."""
    gap_links: dict[int, Links] | None = None
    """The same for the part of a row that has a gap from equilibrium."""
    in_app: bool = True
    caution: str = CAUTION
    pool_caution: str = POOL_CAUTION
    bluff_definition: str = BLUFF_DEFINITION
    call_limits: str = bluffing.LIMITS
    preflop_limits: str = preflop.LIMITS


@dataclass(frozen=True)
class StandaloneView:
    """For players/standalone.html."""

    scope: str
    styles: str
    script: str
    typed: dict[str, str]
    """The fields that the page's own templates read."""
    in_app: bool = False
    """So nothing is folded away, and no finding leads anywhere."""


def audit_view(database: Database, question: AuditQuestion) -> AuditView:
    report, chart = audit(database, question), None
    if report.view == "bets":  # Raises and multiway pots have other thresholds than the chart's curve.
        chart = audit_chart(
            report if question.by == CHARTED else audit(database, replace(question, by=CHARTED))
        )
    names = [row_name(row.group, report.view) for row in report.rows]
    counted = COUNTED[report.view]
    if sum(row.faced for row in report.rows) == 1:
        counted = counted.replace("s faced", " faced")
    return AuditView(report, chart, names, tips_in(report), report.subject != "hero", counted)


def standalone_report(database: Database, question: AuditQuestion) -> bytes:
    return standalone_page(audit_view(database, question))


def standalone_page(view: AuditView, money: str = "") -> bytes:
    """The styles and the charts' script are inside it. ``money`` is what any results are split by."""
    styles = (PAGES.with_name("static") / "base.css").read_text("utf-8")
    script = plotly.offline.get_plotlyjs() if view.chart or getattr(view, "winnings", None) else ""
    page = StandaloneView(view.report.scope, styles, script, {"money": money})
    return fill("players/standalone.html", view, page).encode()
