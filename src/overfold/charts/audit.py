"""An audit's folds against size."""

from overfold.charts.folds import Point, folds_chart
from overfold.charts.style import Figure
from overfold.players.audit.report import Audit
from overfold.players.audit.rows import typical_bet

_FEWEST, _WIDEST = 5, 3.0


def audit_chart(report: Audit) -> Figure | None:
    """A line for each street, with 95% intervals, from an audit of first bets by street and size.

    A row stands at the size that has its alpha, so it is above the curve just when its folds are above its alpha.
    """
    groups: dict[str, list[Point]] = {}
    for row in report.rows:
        size = typical_bet(row.alpha).pot_share
        if row.faced >= _FEWEST and size <= _WIDEST:
            groups.setdefault(str(row.street).capitalize(), []).append(Point(size, row.fold, *row.interval))
    if not groups:
        return None
    chart = folds_chart(groups)
    chart["data"][0]["name"] = "A bluff needs"
    return chart
