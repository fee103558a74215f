"""The second model, which is the one that ships: what a class is worth on an unseen flop."""

from collections.abc import Sequence

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.preflop.classes import CLASSES
from overfold.preflop.flop_model import DEPTHS, LEVELS
from overfold.preflop.flop_network import SHAPES, SLOPES, Duels, activations, corrections, swing
from scripts.flop_values.solves import SolvedFlop
from scripts.flop_values.training import back_propagate, descend, new_layers, shuffled

_AXES, _HIDDEN, _BATCH, _STEPS, _RATE, _DECAY = 16, (64, 64), 128, 15_000, 0.004, 0.02


def fit_classes(duels: Duels, shares: Floats, weights: Floats, rng: np.random.Generator) -> list[Floats]:
    """The axes, three layers and patterns of a ``FlopFit``. ``weights`` are by pair of ranges."""
    weights = weights.repeat(2)[:, None].astype(np.float32)
    axes = _axes(duels.mixes.reshape(-1, CLASSES))
    inputs, equities = duels.inputs(axes), duels.equities.reshape(-1, CLASSES)
    wanted = (
        ((shares - duels.equities) / swing(duels.spr)[:, None, None]).reshape(-1, CLASSES).astype(np.float32)
    )
    patterns = 3 * np.linalg.svd(wanted * weights, full_matrices=False)[2][:SHAPES]
    layers = new_layers([inputs.shape[1], *_HIDDEN, SHAPES + SLOPES + 1], rng)

    def gradients_of(batch: Integers) -> list[Floats]:
        found, edges = activations(layers, inputs[batch]), equities[batch] - 0.5
        amounts = found[-1]
        slopes = (corrections(amounts, patterns, equities[batch]) - wanted[batch]) * weights[batch]
        sloped = slopes * edges
        by_amount = np.column_stack(
            [slopes @ patterns.T, sloped @ patterns[:SLOPES].T, (sloped * edges).sum(axis=1)]
        )
        by_pattern = amounts[:, :SHAPES].T @ slopes
        by_pattern[:SLOPES] += amounts[:, SHAPES:-1].T @ sloped
        return [*back_propagate(layers, found, by_amount), by_pattern]

    descend(
        [*layers, patterns],
        gradients_of,
        shuffled(len(wanted), _BATCH, _STEPS, rng),
        rate=_RATE,
        decay=_DECAY,
    )
    return [axes, *layers, patterns]


def fit_reaching(solves: Sequence[SolvedFlop]) -> Floats:
    """By level and depth. The chance of reaching a level is the share of the room below it that is filled."""
    measured = [solved for solved in solves if solved.matched is not None and solved.matchup.kind != "odd"]
    spr = np.array([solved.matchup.spr for solved in measured])
    filled = np.diff([solved.matched for solved in measured], prepend=0)
    room = np.diff(np.minimum(spr[:, None], LEVELS))
    nearness = np.exp(-np.abs(np.log1p(DEPTHS)[:, None] - np.log1p(spr)) / 0.15)
    return np.minimum.accumulate((nearness @ filled / (nearness @ room)).clip(0, 1), axis=1).T


def _axes(mixes: Floats) -> Floats:
    """The principal axes of the ranges, scaled to a spread of about 1. Narrow and wide ranges count alike."""
    lengths = np.linalg.norm(mixes, axis=1, keepdims=True)
    axes = np.linalg.svd(mixes / lengths, full_matrices=False)[2][:_AXES].T
    return np.asarray(axes / np.quantile(np.abs(mixes @ axes), 0.85, axis=0), np.float32)
