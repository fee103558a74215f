"""A range lined up by equity."""

import itertools
from collections.abc import Sequence
from typing import Any

from overfold.charts.style import Figure, axis, figure, rule
from overfold.display import CALL, FOLD, RAISE, percent
from overfold.equity.defence import Defence, DefendingCombo
from overfold.equity.matchup import ComboEquity, RangeEquity


def defence_chart(plan: Defence) -> Figure:
    """The equity curve, with the line that MDF draws and the price of a call."""
    return figure(
        [_curve(plan.combos, "Your range", CALL) | {"showlegend": False}],
        xaxis=axis("Your range, best hands first", range=[0, 1]),
        yaxis=axis("Equity", range=[0, 1.02]),
        shapes=[
            {"type": "rect", "x0": plan.defended_share, "x1": 1, "y0": 0, "y1": 1, "yref": "paper"}
            | {"fillcolor": FOLD, "opacity": 0.15, "line": {"width": 0}, "layer": "below"},
            rule(x=plan.defended_share, label=" fold"),
            rule(y=plan.price, label=f"price {percent(plan.price)}"),
        ],
    )


def equity_chart(result: RangeEquity) -> Figure:
    mine, theirs = result.ranges
    return figure(
        [_curve(mine, "Your range", CALL), _curve(theirs, "Their range", RAISE)],
        xaxis=axis("Each range, best hands first", range=[0, 1]),
        yaxis=axis("Equity", range=[0, 1.02]),
    )


def _curve(combos: Sequence[ComboEquity | DefendingCombo], name: str, colour: str) -> dict[str, Any]:
    """One step for each combo, as wide as its weight."""
    edges = list(itertools.accumulate((combo.weight for combo in combos), initial=0.0))
    steps = [*combos, combos[-1]]
    return {
        "name": name,
        "mode": "lines",
        "x": [edge / edges[-1] for edge in edges],
        "y": [combo.equity for combo in steps],
        "text": [f"{combo.cards} {combo.hand_class}" for combo in steps],
        "hovertemplate": "%{text}<br>%{y} equity<extra></extra>",
        "line": {"color": colour, "width": 2, "shape": "hv"},
    }
