"""From hands on a given flop to classes on an unseen one.

All flops are dealt into *decks* that are alike in texture and rank, and each pair of ranges is valued on one deck.
"""

from pathlib import Path

import numpy as np

from overfold.cards.deck import Board
from overfold.kernels.arrays import Floats, Integers
from overfold.preflop.classes import CLASSES, COMBOS_OF
from overfold.preflop.flop_network import Duels, situations, swing
from overfold.survey.flops import distinct_flops
from scripts.flop_values.classes import ClassValues, axes_of
from scripts.flop_values.flops import table_of
from scripts.flop_values.hands import HandModel, inputs_on
from scripts.flop_values.training import ridge

DECKS = 60


def average(model: HandModel, duels: Duels, decks: Integers, tables: Path) -> ClassValues:
    """Only the gain over each flop's equity is averaged, since the mean of that equity is known exactly."""
    sums, totals = np.zeros((*duels.mixes.shape, 2)), np.zeros(duels.mixes.shape)
    for number, deck in enumerate(_decks()):
        pairs = np.flatnonzero(decks == number)
        held = (duels.mixes[pairs] / COMBOS_OF).swapaxes(0, 1)
        for flop in deck:
            table = table_of(flop, tables)
            inputs, met = inputs_on(table, held[..., table.classes], duels.spr[pairs], duels.aggressor[pairs])
            chances, by_class = met * table.sizes * distinct_flops()[flop], np.eye(CLASSES)[table.classes].T
            sums[pairs] += (by_class @ (chances[..., None] * model.outputs(inputs))).swapaxes(0, 1)
            totals[pairs] += (chances @ by_class.T).swapaxes(0, 1)
    gains, rake_parts = (_without_luck(each / totals, duels, decks) for each in np.moveaxis(sums, -1, 0))
    shares = duels.equities + swing(duels.spr)[:, None, None] * gains
    both = shares, duels.equities + rake_parts
    return ClassValues(*(each / duels.means(each).sum(axis=1)[:, None, None] for each in both))


def _decks() -> list[list[Board]]:
    flops = sorted(distinct_flops(), key=lambda flop: (distinct_flops()[flop], [card // 4 for card in flop]))
    rng = np.random.default_rng(0)
    places = np.concatenate([rng.permutation(DECKS) for _ in range(0, len(flops), DECKS)])
    return [[flop for flop, at in zip(flops, places, strict=False) if at == deck] for deck in range(DECKS)]


def _without_luck(values: Floats, duels: Duels, decks: Integers) -> Floats:
    """A deck that suits a class does so in all pairs of ranges. Over all the decks, that luck adds up to nothing."""
    inputs = duels.inputs(axes_of(duels.mixes.reshape(-1, CLASSES)))
    basis = np.column_stack(
        [np.ones(len(inputs)), inputs, inputs**2, inputs * inputs[:, 2:3], inputs * inputs[:, :1]]
    )
    rows = values.reshape(-1, CLASSES)
    residuals = rows - basis @ ridge(basis, rows, 10)
    depths = situations(duels.spr, duels.aggressor).reshape(len(rows), -1)[:, 2]
    few = np.column_stack([np.full(len(rows), 3), depths, inputs[:, 4] / 2])
    decks = decks.repeat(2)
    luck = np.array([ridge(few[decks == deck], residuals[decks == deck], 20) for deck in range(DECKS)])
    return np.asarray(
        values - np.einsum("rk,rkc->rc", few, (luck - luck.mean(axis=0))[decks]).reshape(values.shape)
    )
