"""An audit's folds against size."""

from dataclasses import replace

from overfold.audit.report import audit
from overfold.audit.selection import AuditQuestion
from overfold.charts.folds import Point, folds_chart
from overfold.charts.style import Figure

_FEWEST, _WIDEST = 5, 3.0


def audit_chart(question: AuditQuestion) -> Figure | None:
    """A line for each street, with 95% intervals. Raises and multiway pots have other thresholds, and no chart."""
    report = audit(replace(question, by="street,size"))
    groups: dict[str, list[Point]] = {}
    for row in report.rows:
        if row.faced >= _FEWEST and row.pot_share <= _WIDEST:
            groups.setdefault(str(row.street).capitalize(), []).append(
                Point(row.pot_share, row.fold, *row.interval)
            )
    return folds_chart(groups) if groups and report.view == "bets" else None
