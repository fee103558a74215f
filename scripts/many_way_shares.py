"""Refit the corrections to pot shares among four or more, in a minute: ``.venv/bin/python -m scripts.many_way_shares``.

Run it after scripts/showdown_tables.py. It deals hands from made-up ranges, and fits each class by least squares.
"""

import numpy as np

from overfold.cards.deck import COMBOS
from overfold.cards.grid import CELL_OF
from overfold.cards.strength import CARD_BITS, score
from overfold.kernels.arrays import Floats, Integers, divide
from overfold.kernels.jit import kernel
from overfold.preflop.classes import CLASSES, COMBOS_OF, equity, share_held
from overfold.preflop.showdowns import CORRECTIONS, MANY, first_estimate
from overfold.preflop.table import MOST_SEATS
from overfold.preflop.three_way import combo_chances

TABLES = 400
DEALS = 2000
"""At each table."""
SEED = 0

_CARDS = np.array(CARD_BITS)
_HANDS = _CARDS[COMBOS].sum(axis=1)
_BY_CLASS = np.array([np.resize(_HANDS[cell == CELL_OF], 12) for cell in range(CLASSES)])


@kernel
def deal(combos: Integers, sizes: Integers, hands: Integers) -> int:
    """Fill ``hands`` with a mask from the first ``sizes`` of each player's ``combos``, and return a board's."""
    used = seated = 0
    while seated < len(hands):
        hands[seated] = _HANDS[combos[seated, int(np.random.random() * sizes[seated])]]
        if used & hands[seated]:
            used = seated = 0
        else:
            used, seated = used | hands[seated], seated + 1
    board = shown = 0
    while shown < 5:
        card = _CARDS[int(np.random.random() * 52)]
        if not card & (used | board):
            board, shown = board | card, shown + 1
    return int(board)


def listed(ranges: Floats) -> tuple[Integers, Integers]:
    """Ranges of whole classes, as ``deal`` takes them."""
    held = ranges[:, CELL_OF] > 0
    return np.argsort(~held, kind="stable"), held.sum(axis=1)


@kernel
def _play(combos: Integers, sizes: Integers, seed: int) -> Floats:
    """By class, the pots that one more hand would win, and how many it could be dealt into."""
    np.random.seed(seed)
    hands, tally = np.empty(len(sizes), np.int64), np.zeros((2, CLASSES))
    for turn in range(DEALS):
        board = deal(combos, sizes, hands)
        scores = np.array([score(int(hand) | board) for hand in hands])
        best, used = scores.max(), board | hands.sum()
        split = 1 / (1 + (scores == best).sum())
        for cell in range(CLASSES):
            if not _BY_CLASS[cell, turn % 12] & used:
                mine = score(_BY_CLASS[cell, turn % 12] | board)
                tally[0, cell] += (mine > best) + (mine == best) * split
                tally[1, cell] += 1
    return tally


def made_up_range(width: float, random: np.random.Generator) -> Floats:
    """About so wide, with a random liking for pairs and suited hands. Some lack the best hands, like a caller's."""
    merit = equity(np.ones(CLASSES)) + random.normal(0, 0.015, CLASSES)
    merit += random.uniform(0, 0.08) * (COMBOS_OF == 4) + random.uniform(-0.03, 0.08) * (COMBOS_OF == 6)
    better = share_held(merit > merit[:, None])
    top = random.uniform(0, 0.05) if random.random() < 0.25 else 0
    return np.asarray((better >= top) & (better < top + width), float)


def fit(players: int, random: np.random.Generator) -> Floats:
    narrowest = 0.03 * (players / MANY) ** 2.5  # More players cannot all be dealt from narrower ones.
    rows = []
    for table in range(TABLES):
        widths = narrowest ** (random.random() + random.normal(0, 0.2, players)).clip(0, 1)
        ranges = np.array([made_up_range(width, random) for width in widths])
        shares, signs = first_estimate(combo_chances(ranges[None]))
        won, played = _play(*listed(ranges[1:]), table)
        rows.append(np.sqrt(played) * [*signs[:, 0, 0] * shares[0, 0], divide(won, played) - shares[0, 0]])
    by_class = np.transpose(rows, (2, 0, 1))
    return np.transpose([np.linalg.lstsq(each[:, :-1], each[:, -1], rcond=1e-3)[0] for each in by_class])


def main() -> None:
    random = np.random.default_rng(SEED)
    np.save(
        CORRECTIONS, np.array([fit(players, random) for players in range(MANY, MOST_SEATS + 1)], np.float32)
    )


if __name__ == "__main__":
    main()
