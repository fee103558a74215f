"""An audit as the Players page shows it, and the same as one file that needs no server."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

import plotly.offline

from overfold.charts.audit import audit_chart
from overfold.charts.style import Figure
from overfold.players.report import BLUFF_DEFINITION, CAUTION, Audit, audit
from overfold.players.selection import AuditQuestion
from overfold.web.templating import fill

CHARTED = "street,size"


@dataclass(frozen=True)
class AuditView:
    """For players/audit.html."""

    report: Audit
    chart: Figure | None
    links: list[dict[str, str]] | None = None
    """For each row, the addresses that it leads to, by name."""
    caution: str = CAUTION
    bluff_definition: str = BLUFF_DEFINITION


@dataclass(frozen=True)
class StandaloneView:
    """For players/standalone.html."""

    typed: dict[str, str]
    styles: str
    script: str


def audit_view(question: AuditQuestion) -> AuditView:
    report = audit(question)
    if report.view != "bets":  # Raises and multiway pots have other thresholds than the chart's curve.
        return AuditView(report, None)
    return AuditView(
        report, audit_chart(report if question.by == CHARTED else audit(replace(question, by=CHARTED)))
    )


def standalone_report(question: AuditQuestion) -> bytes:
    """The styles and the chart's script are inside it."""
    view = audit_view(question)
    styles = (Path(__file__).with_name("static") / "base.css").read_text("utf-8")
    script = plotly.offline.get_plotlyjs() if view.chart else ""
    return fill("players/standalone.html", view, StandaloneView(asdict(question), styles, script)).encode()
