"""An audit's folds against size."""

from overfold.charts.folds import Point, folds_chart
from overfold.charts.style import Figure
from overfold.players.report import Audit

_FEWEST, _WIDEST = 5, 3.0


def audit_chart(report: Audit) -> Figure | None:
    """A line for each street, with 95% intervals, from an audit of first bets by street and size."""
    groups: dict[str, list[Point]] = {}
    for row in report.rows:
        if row.faced >= _FEWEST and row.pot_share <= _WIDEST:
            groups.setdefault(str(row.street).capitalize(), []).append(
                Point(row.pot_share, row.fold, *row.interval)
            )
    return folds_chart(groups) if groups else None
