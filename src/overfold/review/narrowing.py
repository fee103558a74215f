"""Rough ranges after multiway betting, which the solver cannot follow.

Each move makes a hand as much likelier as hands of its strength made such a move at the Pluribus table.
"""

from collections.abc import Iterator

import numpy as np

from overfold.cards.deck import Board, unblocked
from overfold.equity.showdown import equities
from overfold.game.terms import FLOP, Street
from overfold.histories.replay import Move, Replay
from overfold.kernels.arrays import Floats, Integers

TIERS = (0.1, 0.25, 0.5, 0.75)
"""The shares of a range, from its strongest hand down, at which one tier ends and the next begins."""
CHANCES = {
    ("before the raiser", "bet"): (0.08, 0.04, 0.04, 0.02, 0.01),
    ("before the raiser", "check"): (0.92, 0.96, 0.96, 0.98, 0.99),
    ("facing a bet", "call"): (0.59, 0.62, 0.29, 0.14, 0.04),
    ("facing a bet", "raise"): (0.36, 0.08, 0.1, 0.06, 0.01),
    ("free to bet", "bet"): (0.69, 0.49, 0.25, 0.2, 0.22),
    ("free to bet", "check"): (0.31, 0.51, 0.75, 0.8, 0.78),
}
"""By situation and word, for each tier. ``scripts.multiway_habits`` counts them."""


def narrowed(replay: Replay, player: str, weights: Floats, board: Board, until: Street) -> Floats:
    """A player's range at the start of a street, from their range at the start of the flop."""
    likely, tiers = weights * unblocked(board[: until.cards]), dict[Street, Integers]()
    for move, situation in situations(replay):
        if move.player == player and move.street < until:
            if move.street not in tiers:
                tiers[move.street] = tiers_of(weights, board[: move.street.cards])
            likely = likely * np.array(CHANCES[situation, move.word])[tiers[move.street]]
    return np.asarray(np.where(likely > 0, (likely / (likely.max() or 1)).round(3).clip(0.001), 0.0))


def tiers_of(weights: Floats, board: Board) -> Integers:
    """By combo, going by equity against any two cards."""
    weights = weights * unblocked(board)
    equity = equities(board, unblocked(board), unblocked(board).astype(float)).round(9)
    order = np.argsort(-equity)
    stronger = np.concatenate([[0], weights[order].cumsum()])[np.searchsorted(-equity[order], -equity)]
    return np.asarray(np.digitize(stronger / (weights.sum() or 1), TIERS))


def situations(replay: Replay) -> Iterator[tuple[Move, str]]:
    """Each move after the flop, with what it was made in."""
    raiser, acted = None, set[tuple[Street, str]]()
    for move in replay.moves:
        acted.add((move.street, move.player))
        if move.street >= FLOP:
            waiting = (
                raiser and (move.street, raiser.player) not in acted and raiser.street == move.street - 1
            )
            yield move, "facing a bet" if move.faced else "before the raiser" if waiting else "free to bet"
        if move.word in ("bet", "raise"):
            raiser = move
