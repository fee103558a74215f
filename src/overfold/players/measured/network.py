"""The shipped model: a small network that gives each cell's leaning to fold, call and raise in a situation.

``scripts/preflop_model.py`` fits it to the hands of Pluribus and its opponents (Brown and Sandholm, 2019).
"""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from overfold.game.line import KINDS
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import NOBODY, PRICE_STEPS, Situation

FILE = Path(__file__).with_name("pluribus.npz")


@dataclass(frozen=True, eq=False)
class Network:
    traits: Floats
    """By cell: ranks, suitedness, equities and the like, each with a mean of 0 and a spread of 1."""
    from_situation: Floats
    from_traits: Floats
    to_actions: Floats
    shown: Floats
    """By cell, how readily it reaches a showdown once it has seen the flop."""
    sizing: Floats
    """The weights of the model of sizes, as they were fitted to the same hands."""
    outlines: dict[str, int]
    """How many of its hands had each outline."""

    def hidden(self, inputs: Floats, cells: Floats | slice = slice(None)) -> Floats:
        return np.asarray(np.tanh(inputs @ self.from_situation + self.traits[cells] @ self.from_traits))

    def logits(self, situations: Sequence[Situation]) -> Floats:
        """By situation, action and cell. Many situations differ only in what its hands never had, such as antes."""
        distinct, places = np.unique(inputs_of(situations), axis=0, return_inverse=True)
        return np.asarray(
            (self.hidden(distinct[:, None]) @ self.to_actions).transpose(0, 2, 1)[places.ravel()]
        )

    def save(self, path: Path = FILE) -> None:
        arrays = {name: value.astype(np.float32) for name, value in vars(self).items() if name != "outlines"}
        np.savez_compressed(path, outlines=json.dumps(self.outlines), **arrays)


def inputs_of(situations: Sequence[Situation]) -> Floats:
    seat, kind, raiser, callers, in_position, price, *_ = np.array(situations).T
    raised = raiser != NOBODY
    return np.column_stack(
        [
            np.eye(NOBODY)[seat],
            np.eye(len(KINDS))[kind],
            np.eye(NOBODY + 1)[raiser],
            callers,
            in_position,
            price == 0,
            raised
            * (np.clip(price / PRICE_STEPS, 0.15, 0.45) - 0.33)
            * 10,  # Within the prices that it has seen.
        ]
    )


@functools.cache
def load_network(path: Path = FILE) -> Network:
    with np.load(path) as file:
        arrays = {name: file[name].astype(float) for name in file if name != "outlines"}
        return Network(**arrays, outlines=json.loads(str(file["outlines"])))
