"""Each class's share of one pot at showdown: exact heads-up, from tables for three, and estimated for more."""

import functools

import numpy as np

from overfold.kernels.arrays import Floats
from overfold.preflop.classes import CLASSES, COMBOS_OF, equity, meetings, opposing
from overfold.preflop.three_way import TABLES, Expectations, combo_chances, first_share


def pot_shares(ranges: Floats) -> Floats:
    """[pots, players, 169], for ranges of that shape: each class's share against the others' ranges.

    >>> shares = pot_shares(np.ones((1, 3, 169)))
    >>> round(float(shares[0, 0, 0]), 2)  # Aces against two random hands.
    0.73
    """
    chances = combo_chances(ranges)
    if ranges.shape[1] == 2:
        return equity(chances[:, ::-1] / COMBOS_OF)
    if ranges.shape[1] == 3:
        return _against_two(np.roll(chances, -1, axis=1), np.roll(chances, -2, axis=1))
    return _against_many(chances)


def tie_chances(ranges: Floats) -> Floats:
    """By class, the exact chance that it splits the pot with one hand of a range."""
    return (ranges.reshape(-1, CLASSES) @ _ties().T).reshape(ranges.shape) / opposing(ranges)


def dealt(ranges: Floats) -> Floats:
    """[pots, players, 169]: the chance that a player has each class, with the cards that each of the others removes."""
    chances = combo_chances(ranges)
    left = opposing(chances / COMBOS_OF)
    weights = chances * left.prod(axis=1, keepdims=True) / left
    return np.asarray(weights / weights.sum(axis=2, keepdims=True))


def _against_two(second: Floats, third: Floats) -> Floats:
    _, shares = _shares_of_three().against(second.reshape(-1, CLASSES), third.reshape(-1, CLASSES))
    return np.asarray(shares.reshape(second.shape).clip(0, 1))


def _against_many(chances: Floats) -> Floats:
    """Once the board is out, a hand beats some part of an opponent's range, and beats n opponents with its nth power.

    The shares against one and two average opponents are that part's first two moments. Take it to have a Beta
    distribution, allow for how the opponents differ, and scale all shares so that they come to one pot.
    """
    opponents = chances.shape[1] - 1
    heads_up = equity(chances / COMBOS_OF)
    average = (chances.sum(axis=1, keepdims=True) - chances) / opponents
    mean = (heads_up.sum(axis=1, keepdims=True) - heads_up) / opponents
    square = _against_two(average, average)
    correlation = np.clip((square - mean**2) / (mean - mean**2), 0, 1)
    shares = heads_up.prod(axis=1, keepdims=True) / heads_up
    for beaten in range(1, opponents):
        shares *= (1 - correlation + beaten * correlation / mean) / (1 + (beaten - 1) * correlation)
    total = (shares * dealt(chances / COMBOS_OF)).sum(axis=(1, 2), keepdims=True)
    return np.asarray(np.minimum(shares / total, 1))


@functools.cache
def _shares_of_three() -> Expectations:
    return Expectations(first_share(1, 2)[None])


@functools.cache
def _ties() -> Floats:
    with np.load(TABLES) as file:
        return np.asarray(file["ties"] * meetings())
