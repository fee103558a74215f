"""Winnings over the hands played."""

from overfold.charts.style import INK, Figure, axis, figure
from overfold.players.results.winnings import Curve
from overfold.text.display import CALL, FOLD, RAISE


def results_chart(curve: Curve) -> Figure:
    without = [net - shown for net, shown in zip(curve.net, curve.showdown, strict=True)]
    lines = (
        ("Net", curve.net, {"color": CALL, "width": 2.5}),
        ("All-in adjusted", curve.adjusted, {"color": INK, "width": 1.2, "dash": "dot"}),
        ("At showdowns", curve.showdown, {"color": FOLD, "width": 1.2}),
        ("Without a showdown", without, {"color": RAISE, "width": 1.2}),
    )
    whole = {"tickformat": ",d", "hoverformat": ",.0f"}
    return figure(
        [
            {
                "name": name,
                "mode": "lines",
                "x": curve.hands,
                "y": [round(each, 2) for each in values],
                "line": line,
            }
            for name, values, line in lines
        ],
        xaxis=axis("Hands", **whole),
        yaxis=axis("Big blinds", **whole, zeroline=True, zerolinecolor=INK),
        hovermode="x unified",
    )
