"""The first model: what a hand is worth on a given flop. The luck of the flop is then no noise to it.

It is fitted to the quick solves. What their short cuts cost, and what a rake does, is then fitted to the second solves.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from overfold.cards.deck import held
from overfold.kernels.arrays import Flags, Floats, Integers
from overfold.preflop.flop_network import activations, situations, swing
from scripts.flop_values.flops import FlopTable, describe, table_of
from scripts.flop_values.solves import SHORT_CUTS, SolvedFlop
from scripts.flop_values.training import back_propagate, descend, new_layers, ridge, shuffled

_HIDDEN, _BATCH, _STEPS, _RATE, _DECAY, _PENALTY = (96, 48), 512, 12_000, 0.004, 0.02, 300.0
_ODD_WEIGHT, _NUTS = 0.4, 5


class SolvedHands(NamedTuple):
    """A row for each group of combos that a player had in a solve."""

    solve: Integers
    player: Integers
    classes: Integers
    inputs: Floats
    swing: Floats
    equity: Floats
    gain: Floats
    """Its value less its equity."""
    second: Floats
    """What a second solve changed."""

    def where(self, wanted: Flags) -> "SolvedHands":
        return SolvedHands(*(column[wanted] for column in self))


class HandModel(NamedTuple):
    layers: list[Floats]
    mendings: dict[str, Floats]
    """By short cut: what doing without it adds to the last layer."""
    raking: Floats
    """Another last layer: how much of the mean rake on later bets a hand pays, beyond its equity."""

    def quick_gains(self, hands: SolvedHands) -> Floats:
        """As a quick solve would find them."""
        return np.asarray(activations(self.layers, hands.inputs)[-1][:, 0] * hands.swing)

    def outputs(self, inputs: Floats) -> Floats:
        """Along the last axis: the gain without short cuts, over the swing; and the part in the rake."""
        layers = [*self.layers[:-1], np.hstack([self.layers[-1] + sum(self.mendings.values()), self.raking])]
        return np.array([[activations(layers, pair)[-1] for pair in player] for player in inputs])


def inputs_on(table: FlopTable, weights: Floats, spr: Floats, aggressor: Integers) -> tuple[Floats, Floats]:
    """By player, pair of ranges and group: the model's inputs, and the combos that a hand meets."""
    figures, of_ranges, met = describe(table, weights)
    situation = situations(spr, aggressor).swapaxes(0, 1)
    shared = np.concatenate([situation, 6 * of_ranges - 1.5, 6 * of_ranges[::-1] - 1.5], axis=2)
    parts = [4 * figures - 2, 3 * table.traits - 1, shared[:, :, None], table.board - 0.5]
    return np.concatenate(
        [np.broadcast_to(part, (*met.shape, part.shape[-1])) for part in parts], axis=3
    ), met


def hands_of(solves: Sequence[SolvedFlop], tables: Path) -> SolvedHands:
    each = [rows for number, solved in enumerate(solves) for rows in _hands_in(solved, number, tables)]
    return SolvedHands(*map(np.concatenate, zip(*each, strict=True)))


def fit_hands(
    hands: SolvedHands, solves: Sequence[SolvedFlop], rakes: Floats, rng: np.random.Generator
) -> HandModel:
    """``rakes`` has, by solve, the rake on the pot as it is and the mean rake on later bets, both in pots."""
    layers, wanted = new_layers([hands.inputs.shape[1], *_HIDDEN, 1], rng), hands.gain / hands.swing
    odd = np.array([solved.matchup.kind == "odd" for solved in solves])[hands.solve]
    # Strong hands and odd ranges have the noisiest values.
    weights = (np.where(odd, _ODD_WEIGHT, 1) / (1 + _NUTS * hands.equity**8)).astype(np.float32)

    def gradients_of(batch: Integers) -> list[Floats]:
        found = activations(layers, hands.inputs[batch])
        return back_propagate(layers, found, (found[-1] - wanted[batch, None]) * weights[batch, None])

    descend(layers, gradients_of, shuffled(len(wanted), _BATCH, _STEPS, rng), rate=_RATE, decay=_DECAY)
    seconds = np.array([solved.second for solved in solves])[hands.solve]
    mendings = {}
    for name in SHORT_CUTS:
        twice = hands.where(seconds == name)
        mendings[name] = _last_layer(layers, twice, twice.second, twice.swing)
    raked = hands.where(seconds == "rake")
    now, later = rakes[raked.solve].T
    unexplained = -raked.second - now * (raked.equity + raked.gain) - later * raked.equity
    return HandModel(layers, mendings, _last_layer(layers, raked, unexplained, later))


def _last_layer(layers: list[Floats], hands: SolvedHands, wanted: Floats, scales: Floats) -> Floats:
    """The one whose outputs, times the ``scales``, come nearest."""
    hidden, usual = activations(layers, hands.inputs)[-2], np.sqrt(np.mean(scales**2))
    middle = hidden.mean(axis=0)
    inputs = np.column_stack([hidden - middle, np.full(len(hidden), 10)]) * scales[:, None]
    *weights, bias = ridge(inputs / usual, wanted / usual, _PENALTY)
    return np.append(weights, 10 * bias - middle @ weights).astype(np.float32)[:, None]


def _hands_in(solved: SolvedFlop, number: int, tables: Path) -> list[SolvedHands]:
    """For each player. The figures are against the sample of the other range that was really solved."""
    table, spr = table_of(solved.flop, tables), np.array([solved.matchup.spr], np.float32)

    def sums(player: int, values: Floats) -> Floats:
        combos = held(solved.weights[player])
        return np.bincount(table.group_of[combos], values[combos], len(table.sizes)).astype(np.float32)

    weights = np.array([[sums(player, own) / table.sizes] for player, own in enumerate(solved.weights)])
    inputs, _ = inputs_on(table, weights, spr, np.array([solved.matchup.aggressor]))
    second = solved.values if solved.second_values is None else solved.second_values
    columns = np.array([solved.equities, solved.values - solved.equities, second - solved.values])
    found = []
    for player, own in enumerate(solved.weights):
        counts = sums(player, np.ones_like(own))
        groups = held(counts)
        means = (sums(player, column)[groups] / counts[groups] for column in columns[:, player])
        solve, players, swings = (np.full(len(groups), each) for each in (number, player, swing(spr)[0]))
        found.append(
            SolvedHands(solve, players, table.classes[groups], inputs[player, 0, groups], swings, *means)
        )
    return found
