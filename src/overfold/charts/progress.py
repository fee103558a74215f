"""Training over time."""

from overfold.charts.style import Figure, axis, curve, figure
from overfold.text.display import CALL, RAISE
from overfold.trainer.progress import Stretch


def progress_chart(history: list[Stretch]) -> Figure:
    answers = [part.attempts for part in history]
    right, lost = [part.right for part in history], [part.ev_loss for part in history]
    dated = {"mode": "lines+markers", "text": [part.date for part in history]}
    dotted = {"color": RAISE, "dash": "dot"}
    at_right = {"overlaying": "y", "side": "right", "showgrid": False, "tickmode": "auto"}
    return figure(
        [
            curve("Answers right", answers, right, line={"color": CALL}, **dated),
            curve("EV lost, of the pot (right)", answers, lost, line=dotted, yaxis="y2", **dated),
        ],
        xaxis=axis("Answers given", tickformat="d", hoverformat="d"),
        yaxis=axis("", range=[0, 1.02]),
        yaxis2=axis("", rangemode="tozero", tickformat=".1%", **at_right),
    )
