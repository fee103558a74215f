"""Remake the exact preflop table, in under a minute: ``.venv/bin/python -m scripts.preflop_table``."""

import itertools

import numpy as np

from overfold.cards.deck import COMBOS, RELABELLED_CARDS, RELABELLED_COMBOS, unblocked
from overfold.cards.grid import CELL_COMBOS
from overfold.cards.preflop import TABLE
from overfold.cards.strength import card_bit, rank_hands
from overfold.kernels.arrays import Integers
from overfold.kernels.jit import kernel


@kernel
def _tally(boards: Integers, counts: Integers, hands: Integers, for_a_win: int) -> Integers:
    points = np.zeros((len(hands), len(hands)), np.int32)
    levels = np.empty(len(hands), np.int16)
    for board, count in zip(boards, counts):  # noqa: B905 - numba's zip has no strict
        rank_hands(board, hands, levels)
        for first in range(len(hands)):
            mine, row = levels[first], points[first]
            for second in range(len(hands) if mine >= 0 else 0):
                theirs = levels[second]
                row[second] += count * (theirs >= 0) * (for_a_win * (mine > theirs) + (mine == theirs))
    return points


def all_boards() -> Integers:
    """The cards of every board, [2,598,960, 5]."""
    return np.fromiter(itertools.combinations(range(52), 5), np.dtype((np.int8, 5)))


def points_won(for_a_win: int) -> Integers:
    """Over all boards, by the first combo of each cell against every combo. A tie scores 1, and a clash 0.

    Play one board of each kind that relabelling suits makes alike, then average over the relabellings.
    """
    boards = all_boards()
    bits = np.array([card_bit(card) for card in range(52)])
    least = np.full(len(boards), np.iinfo(np.int64).max)
    for relabelled in RELABELLED_CARDS:
        least = np.minimum(least, bits[relabelled][boards].sum(axis=1))
    tally = _tally(*np.unique(least, return_counts=True), COMBOS, for_a_win).astype(np.int64)
    table = sum(tally[np.ix_(combos, combos)] for combos in RELABELLED_COMBOS) // len(RELABELLED_COMBOS)
    rows = [np.asarray(table)[combos[0]] * unblocked(COMBOS[combos[0]]) for combos in CELL_COMBOS.values()]
    return np.array(rows, np.int32)


def main() -> None:
    np.savez_compressed(TABLE, half_pots=points_won(for_a_win=2))


if __name__ == "__main__":
    main()
