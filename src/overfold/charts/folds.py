"""Folds against the size of the bet, over the alpha curve."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from overfold.charts.style import INK, Figure, axis, figure
from overfold.text.display import CALL, FOLD, RAISE
from overfold.theory.bet import Bet
from overfold.theory.tables import by_size

_COLOURS = (FOLD, CALL, RAISE, "#b06ab3", "#e6a91c")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross")


class Point(NamedTuple):
    size: float
    fold: float
    low: float
    high: float


def folds_chart(groups: Mapping[str, Sequence[Point]]) -> Figure:
    """A line for each group, with a bar from ``low`` to ``high`` at each point."""
    widest = 1.1 * max([1.25, *(point.size for points in groups.values() for point in points)])
    curve = by_size(Bet(1, 1), [widest * step / 60 for step in range(1, 61)])
    alpha = {"x": [row.size for row in curve], "y": [row.alpha for row in curve]}
    traces: list[dict[str, object]] = [
        {"name": "Alpha", "mode": "lines", "line": {"color": INK, "dash": "dash", "width": 2}, **alpha}
    ]
    for index, (name, points) in enumerate(groups.items()):
        colour = _COLOURS[index % len(_COLOURS)]
        traces.append(
            {
                "name": name.replace("&", "&amp;").replace("<", "&lt;"),  # Plotly reads tags in names.
                "mode": "lines+markers",
                "x": [point.size for point in points],
                "y": [point.fold for point in points],
                "error_y": {
                    "array": [point.high - point.fold for point in points],
                    "arrayminus": [point.fold - point.low for point in points],
                    "thickness": 1,
                    "width": 4,
                },
                "line": {"color": colour, "width": 2},
                "marker": {"color": colour, "size": 8, "symbol": _SYMBOLS[index % len(_SYMBOLS)]},
            }
        )
    return figure(
        traces, xaxis=axis("Bet as a share of the pot", range=[0, widest]), yaxis=axis("Folds", range=[0, 1])
    )
