"""Lining a range up, cutting it, and summing it by hand class."""

from dataclasses import dataclass

import numpy as np

from overfold.cards.classes import DRAWS, members
from overfold.cards.deck import Board, held
from overfold.kernels.arrays import Floats, Integers, divide

_SAME = 1e-9  # Scores closer than this differ only by the order in which they were summed.


def best_first(scores: Floats, weights: Floats) -> Integers:
    """The combos that a range holds, from the highest score down."""
    combos = held(weights)
    return np.asarray(combos[np.argsort(-scores[combos].round(9), kind="stable")])


def take_top(scores: Floats, weights: Floats, amount: float) -> Floats:
    """How often each combo is taken, from the highest score down, until ``amount`` of weight is.

    Combos with equal scores are taken alike, so only those at the boundary mix.

    >>> take_top(np.array([9.0, 5.0, 5.0, 1.0]), np.ones(4), 2).tolist()
    [1.0, 0.5, 0.5, 0.0]
    """
    order = best_first(scores, weights)
    tier = np.cumsum(np.diff(scores[order], prepend=scores[order][:1]) < -_SAME)
    size = np.bincount(tier, weights[order])
    taken = np.zeros(len(weights))
    taken[order] = divide(amount - (np.cumsum(size) - size), size).round(13).clip(0, 1)[tier]
    return taken + 0.0  # No negative zeros.


@dataclass(frozen=True)
class ClassRow:
    """One hand class of a range. Made classes add up to the range; draws overlap them."""

    name: str
    draw: bool
    combos: float
    equity: float
    shares: dict[str, float]
    """How the class splits between the actions."""


def by_class(board: Board, parts: dict[str, Floats], equity: Floats) -> list[ClassRow]:
    """Sum a range, split into ``parts`` by action, for each class that it holds."""
    weights = np.sum(list(parts.values()), axis=0)
    rows = []
    for name, within in members(board).items():
        if combos := float(weights @ within):
            shares = {action: float(part @ within) / combos for action, part in parts.items()}
            mean = float((weights * equity) @ within) / combos
            rows.append(ClassRow(name, name in DRAWS, combos, mean, shares))
    return rows
