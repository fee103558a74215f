"""Least squares for small networks: back-propagation and Adam (Kingma and Ba, 2015)."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from overfold.kernels.arrays import Floats, Integers


def new_layers(sizes: Sequence[int], rng: np.random.Generator) -> list[Floats]:
    """Biases start by taking off the 1 that a ramp gives at 0. The first outputs are all 0."""
    layers: list[Floats] = []
    for inputs, outputs in itertools.pairwise(sizes):
        weights = rng.normal(0, 0.7 / np.sqrt(inputs), (inputs, outputs))
        bias = -weights.sum(axis=0) if layers else np.zeros(outputs)
        layers.append(np.vstack([weights, bias - 0.5]).astype(np.float32))
    layers[-1][:] = 0
    return layers


def back_propagate(layers: Sequence[Floats], found: Sequence[Floats], slopes: Floats) -> list[Floats]:
    """The loss's gradient for each layer, from its ``slopes`` at the outputs and the activations that were found."""
    gradients = []
    for at in reversed(range(len(layers))):
        gradients.append(np.vstack([found[at].T @ slopes, slopes.sum(axis=0)]))
        if at:
            square = found[at] * found[at]
            slopes = (slopes @ layers[at][:-1].T) * (2 * square / (square + 1))
    return gradients[::-1]


def descend(
    arrays: Sequence[Floats],
    gradients_of: Callable[[Integers], Sequence[Floats]],
    batches: Sequence[Integers],
    *,
    rate: float,
    decay: float,
) -> None:
    """Change the arrays in place, at a rate that soon peaks and then falls to 0."""
    means, squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))
    for step, batch in enumerate(batches, 1):
        now = rate * min(step / 200, 1 - step / len(batches))
        for array, gradient, mean, square in zip(arrays, gradients_of(batch), means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += max(0.005, 1 / step) * (gradient * gradient - square)
            array -= now * (mean / (np.sqrt(square) + 1e-10) + decay * array)


def shuffled(rows: int, size: int, steps: int, rng: np.random.Generator) -> list[Integers]:
    """So many batches of that size, which go through all the rows again and again."""
    order = np.concatenate([rng.permutation(rows) for _ in range(size * steps // rows + 1)])
    return np.split(order[: size * steps], steps)


def ridge(inputs: Floats, wanted: Floats, penalty: float) -> Floats:
    inputs = inputs.astype(float)
    return np.linalg.solve(inputs.T @ inputs + penalty * np.eye(inputs.shape[1]), inputs.T @ wanted)
