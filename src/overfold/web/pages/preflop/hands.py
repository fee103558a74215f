"""The grid of a decision, and what it tells of the hand under the pointer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from overfold.cards.grid import CELL_NAMES, Cell
from overfold.kernels.arrays import Floats
from overfold.preflop.node import PreflopNode
from overfold.preflop.wording import ev_places
from overfold.text.display import COLOURS, frequency, listed, rounded
from overfold.web.pages.preflop.seats import offered_moves

_ABSENT = 0.005  # Of the likeliest hand's weight.


@dataclass(frozen=True)
class HandGrid:
    """For the ``cells`` of cards.html."""

    cells: list[Cell]
    colours: dict[str, str]
    figures: list[str]
    """By cell, to go under its name."""


def play_grid(node: PreflopNode, *, evs: bool) -> HandGrid:
    """With ``evs``, each hand has that of its best way to stay in, so that a fold shows how far it is from playing."""
    assert node.play is not None
    fills = _fills(node.ranges[node.moment.player])
    figures = [""] * len(fills)
    if evs:
        staying = [move.word != "fold" for move in node.moves]
        best = (node.play.evs[staying] if any(staying) else node.play.evs).max(axis=0).tolist()
        places = ev_places(node.table)
        figures = [_short(ev, places) if fill else "" for ev, fill in zip(best, fills, strict=True)]
    cells = list(map(Cell, CELL_NAMES, fills, node.play.frequencies.T.tolist()))
    return HandGrid(cells, {move.action: move.colour for move in offered_moves(node)}, figures)


def range_grid(weights: Floats) -> HandGrid:
    cells = [Cell(name, fill, [1.0]) for name, fill in zip(CELL_NAMES, _fills(weights), strict=True)]
    return HandGrid(cells, {"range": COLOURS["range"]}, [""] * len(cells))


def hand_details(node: PreflopNode) -> dict[str, dict[str, Any]]:
    """By hand: its ``advice``, how much of it comes ``here``, and in ``rows`` each action's frequency and EV."""
    assert node.play is not None
    labels, places = [move.label for move in offered_moves(node)], ev_places(node.table)
    weights = node.ranges[node.moment.player]
    details = {}
    for hand, fill in enumerate(_fills(weights)):
        evs, shares = node.play.evs[:, hand], node.play.frequencies[:, hand].tolist()
        best = np.flatnonzero(evs >= evs.max() - node.play.noise_floor).tolist()
        marks = ["≈" if action in best and len(best) > 1 else "" for action in range(len(labels))]
        details[CELL_NAMES[hand]] = {
            "advice": _advice(labels, evs, best, places, "" if node.table.prizes else " bb"),
            "here": _presence(float(weights[hand]), fill),
            "rows": [
                [frequency(share), mark + rounded(ev, places)]
                for share, mark, ev in zip(shares, marks, evs.tolist(), strict=True)
            ],
        }
    return details


def closest_hand(node: PreflopNode) -> str:
    """The most mixed of those that come here, which is the one to look at first."""
    assert node.play is not None
    mixed = node.ranges[node.moment.player] * (1 - node.play.frequencies.max(axis=0))
    return CELL_NAMES[int(mixed.argmax())]


def _advice(labels: list[str], evs: Floats, best: list[int], places: int, unit: str) -> str:
    if len(best) > 1:
        close = listed([labels[action].lower() for action in best])
        return f"{close.capitalize()} are too close for this solve to tell apart."
    if len(labels) == 1:
        return f"{labels[0]} is the only action."
    second, first = np.sort(evs)[-2:].tolist()
    if round(first - second, places) == 0:
        return f"{labels[best[0]]} is best, by a hair."
    return f"{labels[best[0]]} is best, by {rounded(first - second, places)}{unit}."


def _presence(weight: float, fill: float) -> str:
    if not fill:
        return "It does not come here."
    return "" if frequency(weight) == "100%" else f"It comes here {frequency(weight)} of the time."


def _fills(weights: Floats) -> list[float]:
    """Against the likeliest hand, so that the range of a rare line can be seen."""
    fills = weights / weights.max()
    return list(np.where(fills < _ABSENT, 0, fills).tolist())


def _short(ev: float, places: int) -> str:
    """A cell has room for three digits."""
    return rounded(ev, max(0, min(places, 3 - len(str(int(abs(ev))))) if abs(ev) >= 1 else places))
