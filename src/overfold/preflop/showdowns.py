"""Each class's share of one pot at showdown: exact heads-up, from tables for three, and estimated for more."""

import functools
from pathlib import Path

import numpy as np

from overfold.kernels.arrays import Floats
from overfold.preflop.classes import CLASSES, COMBOS_OF, equity, meetings, opposing
from overfold.preflop.three_way import TABLES, Expectations, combo_chances, first_share

MANY = 4
"""The fewest players whose shares are estimated."""
CORRECTIONS = Path(__file__).with_name("many_way.npy")
"""[players from ``MANY`` up, signs, 169], as scripts/many_way_shares.py fits them."""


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
        return _share(np.roll(chances, -1, axis=1), np.roll(chances, -2, axis=1))
    return _against_many(chances)


def side_pot_shares(ranges: Floats, contenders: int) -> Floats:
    """As ``pot_shares``, of a pot among the first ``contenders`` alone. The cards of the rest are out of the deck.

    An estimate: each of the rest moves a class's equity against an average contender as an average one of them does,
    and its share stays the same power of that equity.
    """
    shares, rest = pot_shares(ranges[:, :contenders]), ranges.shape[1] - contenders
    chances = combo_chances(ranges)
    rival = _mean_of_others(chances[:, :contenders])
    dead = np.broadcast_to(chances[:, contenders:].mean(axis=1, keepdims=True), rival.shape)
    alone = equity(rival / COMBOS_OF)
    beside = np.clip(alone + rest * (_share(rival, dead, among=(1,)) - alone), 1e-3, 1)
    return np.asarray(shares ** (np.log(beside) / np.log(alone)))


def tie_chances(ranges: Floats) -> Floats:
    """By class, the exact chance that it splits the pot with one hand of a range."""
    return np.asarray((ranges.reshape(-1, CLASSES) @ _ties().T).reshape(ranges.shape) / opposing(ranges))


def dealt(ranges: Floats) -> Floats:
    """[pots, players, 169]: the chance that a player has each class, with the cards that each of the others removes."""
    chances = combo_chances(ranges)
    left = opposing(chances / COMBOS_OF)
    weights = chances * left.prod(axis=1, keepdims=True) / left
    return np.asarray(weights / weights.sum(axis=2, keepdims=True))


def first_estimate(chances: Floats) -> tuple[Floats, Floats]:
    """Rough shares among many, from their ``combo_chances``, and the signs that foretell its errors, [signs, ...].

    Once the board is out, a hand beats some part of an opponent's range, and beats n opponents with its nth power.
    The shares against one and two average opponents are that part's first two moments. Take it to have a Beta
    distribution, and allow for how the opponents differ.
    """
    opponents = chances.shape[1] - 1
    heads_up = equity(chances / COMBOS_OF)
    average, mean = _mean_of_others(chances), _mean_of_others(heads_up)
    correlation = np.clip((_share(average, average) - mean**2) / (mean - mean**2), 0, 1)
    shares = heads_up.prod(axis=1, keepdims=True) / heads_up
    for beaten in range(1, opponents):
        shares *= (1 - correlation + beaten * correlation / mean) / (1 + (beaten - 1) * correlation)
    return shares, np.array([np.ones_like(mean), mean, mean**2, correlation])


def _mean_of_others(by_player: Floats) -> Floats:
    players = by_player.shape[1]
    return np.asarray((1 - np.eye(players, dtype=np.float32)) @ by_player / (players - 1))


def _share(second: Floats, third: Floats, among: tuple[int, ...] = (1, 2)) -> Floats:
    """Of the first of three players, in a pot with those ``among`` the others."""
    _, shares = _share_of_three(among).against(second.reshape(-1, CLASSES), third.reshape(-1, CLASSES))
    return np.asarray(shares.reshape(second.shape).clip(0, 1))


def _against_many(chances: Floats) -> Floats:
    """The first estimate, corrected by class, and scaled so that all shares come to one pot."""
    shares, signs = first_estimate(chances)
    shares *= np.clip(1 + np.einsum("sbpc,sc->bpc", signs, _corrections()[chances.shape[1] - MANY]), 0.5, 2)
    total = (shares * dealt(chances / COMBOS_OF)).sum(axis=(1, 2), keepdims=True)
    return np.asarray(np.minimum(shares / total, 1))


@functools.cache
def _share_of_three(among: tuple[int, ...]) -> Expectations:
    return Expectations(first_share(*among)[None])


@functools.cache
def _ties() -> Floats:
    with np.load(TABLES) as file:
        return np.asarray(file["ties"] * meetings())


@functools.cache
def _corrections() -> Floats:
    return np.asarray(np.load(CORRECTIONS))
