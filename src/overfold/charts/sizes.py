"""MDF, alpha and bluff share against the size of the bet."""

from overfold.charts.style import Figure, axis, curve, figure, rule
from overfold.text.display import CALL, FOLD, RAISE, pot_share
from overfold.theory.bet import Bet
from overfold.theory.tables import by_size, possible_sizes

_CURVES = (
    ("mdf", "MDF", CALL, "solid"),
    ("alpha", "Break-even folds", FOLD, "dash"),
    ("bluff_share", "Bluff share", RAISE, "solid"),
)
_STEPS = 100


def size_chart(bet: Bet) -> Figure:
    """The three curves up to two and a half pots or beyond, with ``bet`` marked unless it was raised."""
    marked = bet.raise_to is None
    widest = max(2.5, 1.15 * bet.pot_share) if marked else 2.5
    rows = by_size(bet, possible_sizes(bet.pot, [widest * step / _STEPS for step in range(1, _STEPS + 1)]))
    sizes, traces = [row.size for row in rows], []
    for key, name, colour, dash in _CURVES:
        shares = [getattr(row, key) for row in rows]
        traces.append(curve(name, sizes, shares, line={"color": colour, "width": 2, "dash": dash}))
        if marked:
            point = {"x": [bet.pot_share], "y": [getattr(bet, key)], "marker": {"color": colour, "size": 9}}
            traces.append({"mode": "markers", "showlegend": False, "hoverinfo": "skip", **point})
    return figure(
        traces,
        xaxis=axis("Bet as a share of the pot", range=[0, widest]),
        yaxis=axis("", range=[0, 1]),
        shapes=[rule(x=bet.pot_share, label=f" {pot_share(bet.pot_share)} pot")] if marked else [],
        hovermode="x unified",
    )
