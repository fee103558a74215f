"""Training over time."""

from overfold.charts.style import Figure, axis, figure
from overfold.text.display import CALL, RAISE
from overfold.trainer.progress import Stretch


def progress_chart(history: list[Stretch]) -> Figure:
    shared = {
        "mode": "lines+markers",
        "x": [part.attempts for part in history],
        "text": [part.date for part in history],
    }
    return figure(
        [
            {
                "name": "Answers right",
                "y": [part.right for part in history],
                "line": {"color": CALL},
                **shared,
            },
            {
                "name": "EV lost, of the pot (right)",
                "y": [part.ev_loss for part in history],
                "yaxis": "y2",
                "line": {"color": RAISE, "dash": "dot"},
                **shared,
            },
        ],
        xaxis=axis("Answers given", tickformat="d", hoverformat="d"),
        yaxis=axis("", range=[0, 1.02]),
        yaxis2=axis(
            "",
            overlaying="y",
            side="right",
            rangemode="tozero",
            showgrid=False,
            tickformat=".1%",
            tickmode="auto",
        ),
    )
