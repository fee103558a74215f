"""The second model, which is the one that ships: what a class is worth on an unseen flop."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.preflop.classes import CLASSES, equity
from overfold.preflop.flop_model import DEPTHS, LEVELS
from overfold.preflop.flop_network import SHAPES, SLOPES, Duels, activations, corrections, swing
from scripts.flop_values.matchups import top_classes
from scripts.flop_values.solves import SolvedFlop
from scripts.flop_values.training import back_propagate, descend, new_layers, shuffled

_HIDDEN, _BATCH, _STEPS, _RATE, _DECAY = (64, 64), 128, 20_000, 0.004, 0.04
_RAKE_WEIGHT = 0.02  # That rake is seldom a tenth of the pot.


class ClassValues(NamedTuple):
    """By pair of ranges, player and class."""

    shares: Floats
    rake_parts: Floats
    """How much of the rake on later bets it pays."""


def fit_classes(duels: Duels, values: ClassValues, weights: Floats, rng: np.random.Generator) -> list[Floats]:
    """The axes, three layers and patterns of a ``FlopFit``. ``weights`` are by pair of ranges.

    Each player has two rows of corrections: for the betting, and for the rake.
    """
    axes = axes_of(duels.mixes.reshape(-1, CLASSES))
    inputs, equities = duels.inputs(axes), duels.equities.reshape(-1, CLASSES)
    by_betting = (values.shares - duels.equities) / swing(duels.spr)[:, None, None]
    wanted = np.stack([by_betting, values.shares - values.rake_parts], axis=2, dtype=np.float32)
    wanted = wanted.reshape(-1, 2, CLASSES)
    weights = np.outer(weights.repeat(2), [1, _RAKE_WEIGHT]).astype(np.float32)[..., None]
    patterns = 3 * np.linalg.svd((wanted * weights)[:, 0], full_matrices=False)[2][:SHAPES]
    layers = new_layers([inputs.shape[1], *_HIDDEN, 2 * (SHAPES + SLOPES + 1)], rng)

    def gradients_of(batch: Integers) -> list[Floats]:
        found, own = activations(layers, inputs[batch]), equities[batch].repeat(2, axis=0)
        amounts, edges = found[-1].reshape(len(own), -1), own - 0.5
        misses = corrections(amounts, patterns, own) - wanted[batch].reshape(own.shape)
        slopes = misses * weights[batch].reshape(-1, 1)
        sloped = slopes * edges
        by_amount = [slopes @ patterns.T, sloped @ patterns[:SLOPES].T, (sloped * edges).sum(axis=1)]
        by_pattern = amounts[:, :SHAPES].T @ slopes
        by_pattern[:SLOPES] += amounts[:, SHAPES:-1].T @ sloped
        return [
            *back_propagate(layers, found, np.column_stack(by_amount).reshape(len(batch), -1)),
            by_pattern,
        ]

    batches = shuffled(len(wanted), _BATCH, _STEPS, rng)
    descend([*layers, patterns], gradients_of, batches, rate=_RATE, decay=_DECAY)
    return [axes, *layers, patterns]


def fit_reaching(solves: Sequence[SolvedFlop]) -> Floats:
    """By level and depth. The chance of reaching a level is the share of the room below it that is filled."""
    measured = [solved for solved in solves if solved.matched is not None and solved.matchup.kind != "odd"]
    spr = np.array([solved.matchup.spr for solved in measured])
    filled = np.diff([solved.matched for solved in measured], prepend=0)
    room = np.diff(np.minimum(spr[:, None], LEVELS))
    nearness = np.exp(-np.abs(np.log1p(DEPTHS)[:, None] - np.log1p(spr)) / 0.15)
    return np.minimum.accumulate((nearness @ filled / (nearness @ room)).clip(0, 1), axis=1).T


def axes_of(mixes: Floats) -> Floats:
    """Traits of the classes, shifted and scaled so that their means in these ranges spread about 1 each way."""
    row, column = np.divmod(np.arange(CLASSES), 13)
    high, low, pair = np.minimum(row, column), np.maximum(row, column), row == column  # From 0 for an ace.
    against_strong = equity(top_classes(0.1))
    columns = [
        *((high == rank) * 1 + (low == rank) for rank in range(3)),
        high + low,
        low > 8,
        pair,
        pair & (high > 5),
        row < column,
        ~pair & (low - high <= 2),
        equity(np.ones(CLASSES)),
        against_strong,
        against_strong**4,
        *map(top_classes, (0.01, 0.03, 0.08, 0.2, 0.5)),
    ]
    traits = np.column_stack(columns).astype(float)
    traits -= np.median(mixes @ traits, axis=0)
    return np.asarray(traits / np.quantile(np.abs(mixes @ traits), 0.8, axis=0), np.float32)
