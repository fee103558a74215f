"""Count the table in review/narrowing.py, from hand histories that show every card."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from overfold.cards.deck import read_board, read_combo
from overfold.cards.grid import CELL_OF
from overfold.histories.parsing import hands_in
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import lines_of
from overfold.players.measured.models import pluribus
from overfold.review.narrowing import TIERS, situations, tiers_of


def multiway_in(path: Path) -> Iterator[Replay]:
    for played in hands_in(Sources([path])):
        if isinstance(played, Replay) and any(move.players > 2 for move, _ in situations(played)):
            yield played


def count(hands: Iterable[Replay]) -> dict[tuple[str, str], list[float]]:
    """One more of each move is counted in each tier, so that none is impossible."""
    counts: dict[tuple[str, str], Floats] = defaultdict(lambda: np.ones(len(TIERS) + 1))
    for played in hands:
        board, lines = read_board(played.hand.board), lines_of(played)
        for move, situation in situations(played):
            if move.players > 2 and len(board[: move.street.cards]) < 5:
                tiers = tiers_of(pluribus().chances(lines[move.player])[CELL_OF], board[: move.street.cards])
                counts[situation, move.word][tiers[read_combo("cards", played.hand.cards[move.player])]] += 1
    return {
        key: (counts[key] / sum(own for other, own in counts.items() if other[0] == key[0])).round(2).tolist()
        for key in sorted(counts)
        if key[1] != "fold"
    }


if __name__ == "__main__":
    for key, chances in count(multiway_in(Path(sys.argv[1]))).items():
        print(f"    {key}: {tuple(chances)},")
