"""The look that all figures share. Its colours read on a light page and on a dark one."""

from collections.abc import Iterable
from typing import Any

Figure = dict[str, Any]

INK, GRID, CLEAR = "#7d8792", "rgba(125,135,146,0.18)", "rgba(0,0,0,0)"


def axis(title: str, **settings: Any) -> dict[str, Any]:
    """An axis in percent, unless the settings say otherwise."""
    return {
        "title": {"text": title, "font": {"size": 12}, "standoff": 12},
        "fixedrange": True,
        "automargin": True,
        "tickformat": ".0%",
        "hoverformat": ".1%",
        "gridcolor": GRID,
        "zeroline": False,
        "ticklabelstandoff": 5,
        **settings,
    }


def curve(name: str, x: Iterable[float], y: Iterable[float | None], **settings: Any) -> dict[str, Any]:
    """A line through some points, unless the settings say otherwise."""
    return {"name": name, "mode": "lines", "x": list(x), "y": list(y), **settings}


def rule(*, x: float | None = None, y: float | None = None, label: str = "") -> dict[str, Any]:
    """A dotted line across the plot, at an x or at a y."""
    if x is not None:
        place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
        words = {"textangle": 0, "xanchor": "left", "yanchor": "top"}
    else:
        place = {"y0": y, "y1": y, "x0": 0, "x1": 1, "xref": "paper"}
        words = {"xanchor": "right", "yanchor": "bottom"}
    return {
        "type": "line",
        "line": {"color": INK, "width": 1, "dash": "dot"},
        "label": {"text": label, "textposition": "end", **words},
        **place,
    }


def figure(traces: list[dict[str, Any]], **layout: Any) -> Figure:
    return {
        "data": traces,
        "layout": {
            "dragmode": False,  # Or Plotly takes a swipe for itself, and the page does not scroll.
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            "font": {"family": "Inter, system-ui, sans-serif", "size": 12, "color": INK},
            "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
            "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
            **layout,
        },
    }
