"""Rows of shares that sum to one, as a picture that stands by itself."""

from collections.abc import Mapping
from html import escape
from typing import Any

from overfold.charts.style import Figure
from overfold.text.display import percent

Shares = Mapping[str, Mapping[str, float]]
"""By row and then by action."""

_TEXT, _LEAST_LABELLED = "#1a2026", 0.07


def shares_picture(
    title: str, subtitle: str, panels: Mapping[str, Shares], colours: Mapping[str, str]
) -> Figure:
    """Panels side by side, on white, with the rows' names once at the left."""
    names = list(dict.fromkeys(name for rows in panels.values() for name in rows))
    layout: dict[str, Any] = {
        "title": {
            "text": escape(title),
            "subtitle": {"text": escape(subtitle).replace("\n", "<br>")},
            "x": 0.02,
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 24},
        },
        "font": {"family": "Inter, system-ui, sans-serif", "size": 14, "color": _TEXT},
        "barmode": "stack",
        "width": 700 + 160 * len(panels),
        "height": 240 + 32 * len(names),
        "margin": {"t": 150, "b": 50, "r": 24},
        "legend": {"orientation": "h", "traceorder": "normal", "y": 0, "yanchor": "top"},
        "yaxis": {"categoryarray": names[::-1], "automargin": True, "ticklabelstandoff": 8},
    }
    traces = []
    for place, (panel, rows) in enumerate(panels.items()):
        layout[f"xaxis{place + 1 if place else ''}"] = {
            "domain": [place / len(panels), (place + 0.96) / len(panels)],
            "range": [0, 1],
            "side": "top",
            "title": {"text": panel, "standoff": 4},
            "showticklabels": False,
            "showgrid": False,
            "zeroline": False,
        }
        for action, colour in colours.items():
            shares = [row.get(action, 0.0) for row in rows.values()]
            traces.append(
                {
                    "type": "bar",
                    "orientation": "h",
                    "name": action,
                    "x": shares,
                    "y": list(rows),
                    "xaxis": f"x{place + 1 if place else ''}",
                    "text": [percent(share, 0) if share >= _LEAST_LABELLED else "" for share in shares],
                    "textposition": "inside",
                    "insidetextanchor": "middle",
                    "textangle": 0,
                    "marker": {"color": colour},
                    "showlegend": not place,
                }
            )
    return {"data": traces, "layout": layout}
