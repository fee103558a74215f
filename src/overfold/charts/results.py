"""Winnings over the hands played."""

from overfold.charts.style import INK, Figure, axis, curve, figure
from overfold.players.results.winnings import Curve
from overfold.text.display import CALL, FOLD, RAISE


def results_chart(won: Curve) -> Figure:
    without = [net - shown for net, shown in zip(won.net, won.showdown, strict=True)]
    lines = (
        ("Net", won.net, {"color": CALL, "width": 2.5}),
        ("All-in adjusted", won.adjusted, {"color": INK, "width": 1.2, "dash": "dot"}),
        ("At showdowns", won.showdown, {"color": FOLD, "width": 1.2}),
        ("Without a showdown", without, {"color": RAISE, "width": 1.2}),
    )
    whole = {"tickformat": ",d", "hoverformat": ",.0f"}
    return figure(
        [curve(name, won.hands, (round(each, 2) for each in bb), line=line) for name, bb, line in lines],
        xaxis=axis("Hands", **whole),
        yaxis=axis("Big blinds", **whole, zeroline=True, zerolinecolor=INK),
        hovermode="x unified",
    )
