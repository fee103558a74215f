"""The two parts of a choice, its action and a raise's size, each as a logistic model over some situations.

The logits are linear in features of the situation times features of the cell. A design gives the chances for any
weights, the way back for a gradient, and the ``spreads`` of the weights' normal prior.
"""

from collections.abc import Sequence

import numpy as np

from overfold.game.line import KINDS
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import (
    CALL,
    FOLD,
    NOBODY,
    OVERSIZED,
    PRICE_STEPS,
    RAISE,
    SEATS,
    SHOVE,
    Situation,
)
from overfold.players.measured.network import Network

SMOOTH_TRAITS = 10
"""The first so many of the network's traits. The rest name single ranks."""
_WHEN_CALLED = 1  # The trait that is a cell's equity against a tight range.
_NEVER = -30.0
# The prior's spread, in logits: of how often, of with which traits, of how sharply, and of a single cell.
_OFTEN, _TRAIT, _SHARP, _CELL = 0.6, 0.2, 0.3, 0.35
# The same for sizes. Players differ widely in which they use, and little in which hands they use them with.
_SIZE_OFTEN, _SIZE_TRAIT = 1.0, 0.1
_RISK, _STRONG = 0.15, 2.5


class Actions:
    """Whether each cell folds, calls or raises.

    The weights add to the network's logits of calling and of raising.
    """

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
        self.shapes = (
            (2, self.every.shape[1]),
            (2, count, SMOOTH_TRAITS),
            (2, count, 2),
            (2, len(network.traits)),
        )
        self.spreads = np.repeat([_OFTEN, _TRAIT, _SHARP, _CELL], [np.prod(shape) for shape in self.shapes])

    def log_chances(self, weights: Floats) -> Floats:
        """By situation, action and cell."""
        often, by_trait, sharp, by_cell = _split(weights, self.shapes)
        logits = self.base.copy()
        for place, action in enumerate((CALL, RAISE)):
            logits[:, action] += (self.every @ often[place])[:, None] + self.broad @ by_trait[
                place
            ] @ self.traits.T
            logits[:, action] += (
                np.einsum("sl,slc->sc", self.broad @ sharp[place], self.leanings) + by_cell[place]
            )
        return _log_softmax(logits)

    def gradient(self, by_logit: Floats) -> Floats:
        moved = by_logit[:, CALL], by_logit[:, RAISE]
        pieces = (
            [each.sum(axis=1) @ self.every for each in moved],
            [self.broad.T @ (each @ self.traits) for each in moved],
            [self.broad.T @ np.einsum("sc,slc->sl", each, self.leanings) for each in moved],
            [each.sum(axis=0) for each in moved],
        )
        return np.concatenate([np.ravel(piece) for piece in pieces])


class Sizes:
    """Which band of size each cell takes, given that it raises. A situation is its kind, seat and room.

    With no weights, the ordinary sizes say nothing of the cards. The more that a larger raise risks for the pot, the
    rarer it is, and the more it leans to hands that do well when called, up to about ace-king.
    """

    def __init__(self, network: Network, situations: Sequence[tuple[int, int, int]]) -> None:
        kind, seat, room = np.array(situations).T
        strength = np.minimum(network.traits[:, _WHEN_CALLED], _STRONG)
        self.base = np.zeros((len(kind), SHOVE + 1, len(strength)))
        self.base[:, OVERSIZED] = -4 + 2 * _RISK * strength
        self.base[:, SHOVE] = 4 + room[:, None] * (_RISK * strength - 1.8)
        self.broad = np.column_stack([np.ones(len(kind)), kind >= KINDS.index("open"), (room - 3) / 3])
        self.every = np.column_stack(
            [self.broad, np.eye(len(KINDS))[kind], np.eye(NOBODY)[seat], np.eye(7)[room]]
        )
        self.traits = network.traits[:, :SMOOTH_TRAITS]
        self.shapes = (SHOVE + 1, self.every.shape[1]), (SHOVE + 1, self.broad.shape[1], SMOOTH_TRAITS)
        self.spreads = np.repeat([_SIZE_OFTEN, _SIZE_TRAIT], [np.prod(shape) for shape in self.shapes])
        if network.sizing.size:
            self.base += self._logits(network.sizing)

    def narrow(self, factor: float) -> None:
        """Narrow the prior on which hands take the ordinary sizes."""
        _, by_trait = _split(self.spreads, self.shapes)
        by_trait[:OVERSIZED] *= factor

    def log_chances(self, weights: Floats) -> Floats:
        """By situation, band and cell."""
        return _log_softmax(self.base + self._logits(weights))

    def gradient(self, by_logit: Floats) -> Floats:
        by_trait = np.einsum("sf,sbt->bft", self.broad, by_logit @ self.traits)
        return np.concatenate([(by_logit.sum(axis=2).T @ self.every).ravel(), by_trait.ravel()])

    def _logits(self, weights: Floats) -> Floats:
        often, by_trait = _split(weights, self.shapes)
        leanings = np.einsum("sf,bft->sbt", self.broad, by_trait) @ self.traits.T
        return np.asarray((self.every @ often.T)[:, :, None] + leanings)


def _split(weights: Floats, shapes: Sequence[tuple[int, ...]]) -> list[Floats]:
    pieces = np.split(weights, np.cumsum([np.prod(shape) for shape in shapes])[:-1])
    return [piece.reshape(shape) for piece, shape in zip(pieces, shapes, strict=True)]


def _log_softmax(logits: Floats) -> Floats:
    return np.asarray(logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)))
