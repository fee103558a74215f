"""Folds against the size of the bet, over the alpha curve."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from overfold.charts.style import INK, Figure, axis, curve, figure
from overfold.text.display import CALL, FOLD, RAISE
from overfold.theory.bet import NO_RAKE, Bet, Rake

_COLOURS = (FOLD, CALL, RAISE, "#b06ab3", "#e6a91c")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross")


class Point(NamedTuple):
    size: float
    fold: float
    low: float
    high: float


def folds_chart(groups: Mapping[str, Sequence[Point]], rake: Rake = NO_RAKE) -> Figure:
    """A line for each group, with a bar from ``low`` to ``high`` at each point. The ``rake`` is of a pot of 1."""
    widest = 1.1 * max([1.25, *(point.size for points in groups.values() for point in points)])
    sizes = [widest * step / 60 for step in range(1, 61)]
    alphas = [Bet(1, size, rake=rake).alpha for size in sizes]
    traces = [curve("Break-even", sizes, alphas, line={"color": INK, "dash": "dash", "width": 2})]
    for (name, points), colour, symbol in zip(groups.items(), cycle(_COLOURS), cycle(_SYMBOLS)):
        above = [point.high - point.fold for point in points]
        below = [point.fold - point.low for point in points]
        trace = curve(
            name.replace("&", "&amp;").replace("<", "&lt;"),  # Plotly reads tags in names.
            [point.size for point in points],
            [point.fold for point in points],
            mode="lines+markers",
            error_y={"array": above, "arrayminus": below, "thickness": 1, "width": 4},
            line={"color": colour, "width": 2},
            marker={"color": colour, "size": 8, "symbol": symbol},
        )
        traces.append(trace)
    return figure(
        traces, xaxis=axis("Bet as a share of the pot", range=[0, widest]), yaxis=axis("Folds", range=[0, 1])
    )
