"""Adjusting the shipped model to other players, by the likelihood of what was seen of them.

An *adjustment* adds to the network's logits of calling and of raising. It is linear in features of the situation
times features of the cell, and a normal prior draws it toward the adjustment of the level above.

A line whose cards were not seen still says how often it is played. Cards that were seen only at a showdown are a sample
of their line's range, tilted by how readily each cell gets to one; the likelihood allows for that tilt.
"""

from collections.abc import Sequence

import numpy as np

from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.game.line import KINDS
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import (
    CALL,
    FOLD,
    NOBODY,
    PRICE_STEPS,
    RAISE,
    SEATS,
    Choices,
    Seen,
    Situation,
)
from overfold.players.measured.network import Network

DEALT = np.bincount(CELL_OF) / len(CELL_OF)
"""By cell."""
SMOOTH_TRAITS = 10
"""The first so many of the network's traits. The rest name single ranks."""
_NEVER = -30.0
_MOST_STEPS = 120
# The prior's spread, in logits: of how often, of with which traits, of how sharply, and of a single cell.
_OFTEN, _TRAIT, _SHARP, _CELL = 0.6, 0.2, 0.3, 0.35
_CELL_NUMBERS = {name: number for number, name in enumerate(CELL_NAMES)}


class _Design:
    """The logits in some situations as a function of the adjustment, and the way back for the gradient."""

    def __init__(self, network: Network, situations: Sequence[Situation]) -> None:
        seat, kind, raiser, callers, _, price, all_in, depth, early, heads_up, antes = np.array(situations).T
        base, kinds = network.logits(situations), np.eye(len(KINDS))[kind]
        self.leanings = np.clip(base[:, CALL:] - base[:, :CALL], -9, 9) / 4
        self.base = base - base[:, :CALL]
        self.base[price == 0, FOLD] = _NEVER
        self.base[all_in == 1, CALL] = np.logaddexp(
            self.base[all_in == 1, CALL], self.base[all_in == 1, RAISE]
        )
        self.base[all_in == 1, RAISE] = _NEVER
        blinds, dear = np.eye(NOBODY)[seat][:, -2:], (raiser != NOBODY) * (price / PRICE_STEPS - 0.33) * 8
        self.broad = np.column_stack(
            [np.ones(len(seat)), kinds, blinds, dear, all_in, np.maximum(3 - depth, 0) / 2, heads_up, antes]
        )
        by_seat = np.eye(len(KINDS) * len(SEATS))[kind * len(SEATS) + seat]
        fine = [
            by_seat,
            np.eye(NOBODY + 1)[raiser],
            np.eye(5)[depth],
            callers,
            early / 2,
            kinds * antes[:, None],
        ]
        self.every = np.column_stack([self.broad, *fine])
        self.traits = network.traits[:, :SMOOTH_TRAITS]
        count = self.broad.shape[1]
        self.shapes = (2, self.every.shape[1]), (2, count, SMOOTH_TRAITS), (2, count, 2), (2, len(DEALT))
        self.spreads = np.repeat([_OFTEN, _TRAIT, _SHARP, _CELL], [np.prod(shape) for shape in self.shapes])

    def log_chances(self, adjustment: Floats) -> Floats:
        """By situation, action and cell."""
        pieces = np.split(adjustment, np.cumsum([np.prod(shape) for shape in self.shapes])[:-1])
        often, by_trait, sharp, by_cell = map(np.reshape, pieces, self.shapes)
        logits = self.base.copy()
        for place, action in enumerate((CALL, RAISE)):
            logits[:, action] += (self.every @ often[place])[:, None] + self.broad @ by_trait[
                place
            ] @ self.traits.T
            logits[:, action] += (
                np.einsum("sl,slc->sc", self.broad @ sharp[place], self.leanings) + by_cell[place]
            )
        return np.asarray(logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)))

    def gradient(self, by_logit: Floats) -> Floats:
        moved = by_logit[:, CALL], by_logit[:, RAISE]
        pieces = (
            [each.sum(axis=1) @ self.every for each in moved],
            [self.broad.T @ (each @ self.traits) for each in moved],
            [self.broad.T @ np.einsum("sc,slc->sl", each, self.leanings) for each in moved],
            [each.sum(axis=0) for each in moved],
        )
        return np.concatenate([np.ravel(piece) for piece in pieces])


def chances(network: Network, adjustment: Floats | None, line: Choices) -> Floats:
    """By cell, of playing this line."""
    if not line:
        return np.ones(len(DEALT))
    design = _Design(network, [choice.situation for choice in line])
    logs = design.log_chances(0 * design.spreads if adjustment is None else adjustment)
    return np.asarray(np.exp(sum(logs[place, choice.action] for place, choice in enumerate(line))))


def adjust(network: Network, seen: Seen, above: Floats | None = None) -> Floats | None:
    """The likeliest adjustment. With nothing seen, it is the one ``above``."""
    if not seen:
        return above
    from scipy import optimize, sparse  # They take a while to load, and a fit that is kept needs neither.

    lines = {line: number for number, line in enumerate(sorted({observation.line for observation in seen}))}
    situations = {
        each: number for number, each in enumerate(sorted({each for line in lines for each, _ in line}))
    }
    design = _Design(network, list(situations))
    steps = [
        (number, 3 * situations[each] + action) for line, number in lines.items() for each, action in line
    ]
    takes = sparse.csr_array(
        (np.ones(len(steps)), np.array(steps).T), shape=(len(lines), 3 * len(situations))
    )
    cards, unseen, shown = np.zeros((len(lines), len(DEALT))), np.zeros(len(lines)), np.zeros(len(lines))
    for (line, cell, biased, _), count in seen.items():
        unseen[lines[line]] += count * (biased or not cell)  # It counts toward how often, whatever the cards.
        shown[lines[line]] += count * biased
        if cell:
            cards[lines[line], _CELL_NUMBERS[cell]] += count
    start = 0 * design.spreads if above is None else above

    def cost(moved: Floats) -> tuple[float, Floats]:
        logs = design.log_chances(start + moved * design.spreads)
        by_line = takes @ logs.reshape(-1, len(DEALT))
        played = np.exp(by_line) * DEALT
        often, often_shown = played.sum(axis=1), played @ network.shown
        likelihood = (cards * by_line).sum() + unseen @ np.log(often) - shown @ np.log(often_shown)
        # What each cell is taken to have done, given all that, less what the model expects it to do.
        counts = cards + played * ((unseen / often)[:, None] - (shown / often_shown)[:, None] * network.shown)
        taken = (takes.T @ counts).reshape(logs.shape)
        by_logit = taken - np.exp(logs) * taken.sum(axis=1, keepdims=True)
        return moved @ moved / 2 - likelihood, moved - design.gradient(by_logit) * design.spreads

    options = {"maxiter": _MOST_STEPS, "maxcor": 30, "ftol": 1e-6}
    found = optimize.minimize(cost, 0 * start, jac=True, method="L-BFGS-B", options=options)
    return np.asarray(start + found.x * design.spreads)
