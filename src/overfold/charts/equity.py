"""A range lined up by equity."""

import itertools
from collections.abc import Sequence
from typing import Any

from overfold.charts.style import Figure, axis, curve, figure, rule
from overfold.equity.defence import Defence, DefendingCombo
from overfold.equity.pairing import ComboEquity, RangeEquity
from overfold.text.display import CALL, FOLD, percent


def defence_chart(plan: Defence) -> Figure:
    """The equity curve, filled by what each hand does, with MDF and the price of a call marked."""
    combos = sorted(plan.combos, key=lambda combo: -combo.equity)
    folded = _steps(combos, "Fold", FOLD)
    kept = [combo.equity * combo.defend for combo in [*combos, combos[-1]]]
    area = {"fill": "tozeroy", "line": {"width": 0, "shape": "hv"}}
    return figure(
        [
            folded | area | {"fillcolor": FOLD},
            curve("Defend", folded["x"], kept, fillcolor=CALL, hoverinfo="skip", **area),
        ],
        xaxis=axis("Your range, by equity", range=[0, 1]),
        yaxis=axis("Equity", range=[0, 1.02]),
        shapes=[
            rule(x=plan.defended_share, label=f" {plan.line}"),
            rule(y=plan.price, label=f"price {percent(plan.price)}"),
        ],
    )


def equity_chart(result: RangeEquity) -> Figure:
    mine, theirs = result.ranges
    return figure(
        [_steps(mine, "Your range", CALL), _steps(theirs, "Their range", FOLD)],
        xaxis=axis("Each range, best hands first", range=[0, 1]),
        yaxis=axis("Equity", range=[0, 1.02]),
    )


def _steps(combos: Sequence[ComboEquity | DefendingCombo], name: str, colour: str) -> dict[str, Any]:
    """One step for each combo, as wide as its weight."""
    edges = list(itertools.accumulate((combo.weight for combo in combos), initial=0.0))
    steps = [*combos, combos[-1]]
    return curve(
        name,
        [edge / edges[-1] for edge in edges],
        [combo.equity for combo in steps],
        text=[f"{combo.cards} {combo.hand_class}" for combo in steps],
        hovertemplate="%{text}<br>%{y} equity<extra></extra>",
        line={"color": colour, "width": 2, "shape": "hv"},
    )
