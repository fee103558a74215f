"""Remake the tables of ties and three-way showdowns, in 3 minutes: ``.venv/bin/python -m scripts.showdown_tables``.

Tables of three players have an axis for each, from the best hand to the worst.
"""

import itertools
import math

import numpy as np

from overfold.cards.deck import COMBOS, unblocked
from overfold.cards.grid import CELL_COMBOS, CELL_OF
from overfold.cards.preflop import top_hands
from overfold.cards.strength import CARD_BITS, rank_hands
from overfold.kernels.arrays import Floats, Integers, divide
from overfold.kernels.jit import inlined, kernel
from overfold.preflop.classes import CLASSES, equity, meetings
from overfold.preflop.three_way import PAIRS, TABLES
from scripts.preflop_table import all_boards, points_won

WORDS = 64
BOARDS_AT_ONCE = 64 * WORDS
BATCHES = 96
SEED = 0
RANK = 40

_CARDS = np.array(CARD_BITS)
_SIZES = np.bincount(CELL_OF)
_MEMBERS = np.eye(CLASSES)[CELL_OF]
"""Whether each combo is of each class."""


@kernel
def _levels(boards: Integers, hands: Integers) -> Integers:
    """As ``rank_hands`` gives them, for each board and its own hands."""
    levels = np.empty(hands.shape[:2], np.int16)
    for deal in range(len(boards)):
        rank_hands(boards[deal], hands[deal], levels[deal])
    return levels


@inlined
def _bits_set(word: np.uint64) -> np.uint64:
    """The usual count by halves, which the compiler knows."""
    word -= word >> np.uint64(1) & np.uint64(0x5555555555555555)
    word = (word & np.uint64(0x3333333333333333)) + (word >> np.uint64(2) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return word * np.uint64(0x0101010101010101) >> np.uint64(56)


@kernel
def _count(upper: Integers, lower: Integers, apart: Integers, counts: Integers) -> None:
    """Add to ``counts[a, b, c]`` the deals that are in all of ``upper[a, b]``, ``lower[b, c]`` and ``apart[a, c]``."""
    for block in range(0, CLASSES, 13):  # Thirteen rows of ``apart`` stay in the cache.
        for b in range(CLASSES):
            for a in range(block, block + 13):
                for c in range(CLASSES):
                    top, bottom, both, count = upper[a, b], lower[b, c], apart[a, c], np.uint64(0)
                    for word in range(WORDS):
                        count += _bits_set(top[word] & bottom[word] & both[word])
                    counts[a, b, c] += count


@kernel
def _compare(mine: Integers, theirs: Integers) -> Integers:
    """The deals, a bit each, on which one player's class beats, ties and can be held with another's.

    Each player comes as [level and two cards, class, bit, byte].
    """
    bits = np.zeros((3, CLASSES, CLASSES, WORDS * 8), np.uint8)
    for a in range(CLASSES):
        for b in range(CLASSES):
            beats, ties, apart = bits[0, a, b], bits[1, a, b], bits[2, a, b]
            for bit in range(8):
                level, high, low = mine[0, a, bit], mine[1, a, bit], mine[2, a, bit]
                other, third, fourth = theirs[0, b, bit], theirs[1, b, bit], theirs[2, b, bit]
                flag = np.uint8(1 << bit)
                for byte in range(WORDS * 8):
                    fits = (level[byte] >= 0) & (other[byte] >= 0)
                    fits &= (high[byte] != third[byte]) & (high[byte] != fourth[byte])
                    fits &= (low[byte] != third[byte]) & (low[byte] != fourth[byte])
                    beats[byte] |= flag * (fits & (level[byte] > other[byte]))
                    ties[byte] |= flag * (fits & (level[byte] == other[byte]))
                    apart[byte] |= flag * fits
    return bits.view(np.uint64)


def count_orderings() -> Integers:
    """How often a > b > c, a = b > c, a > b = c and a = b = c, for all classes: [4, a, b, c].

    On each board, each of three players draws one combo of every class.
    """
    random = np.random.default_rng(SEED)
    boards = all_boards()
    evenly = np.linspace(0, len(boards) - 1, BATCHES * BOARDS_AT_ONCE).astype(int)
    by_class, starts = np.argsort(CELL_OF), np.cumsum(_SIZES) - _SIZES
    counts = np.zeros((4, CLASSES, CLASSES, CLASSES), np.uint32)
    for batch in _CARDS[boards[evenly]].sum(axis=1).reshape(BATCHES, -1):
        hands = COMBOS[by_class[starts + random.integers(12, size=(len(batch), 3, CLASSES)) % _SIZES]]
        levels = _levels(batch, hands.reshape(len(batch), -1, 2)).reshape(hands.shape[:3])
        dealt = np.array([levels, hands[..., 0], hands[..., 1]], np.int8).transpose(2, 0, 3, 1)
        first, second, third = np.ascontiguousarray(dealt).reshape(3, 3, CLASSES, 8, -1)
        upper, lower, outer = _compare(first, second), _compare(second, third), _compare(first, third)
        for kind, (top_tie, bottom_tie) in enumerate(((0, 0), (1, 0), (0, 1), (1, 1))):
            _count(upper[top_tie], lower[bottom_tie], outer[2], counts[kind])
    return counts


def fitting_together() -> Floats:
    """The chance that a combo each of three classes have no card in common."""
    apart = np.array([unblocked(combo) for combo in COMBOS], float)
    members = _MEMBERS / _SIZES
    left = [members * apart[combos[0], :, None] for combos in CELL_COMBOS.values()]
    return np.array([each.T @ apart @ each for each in left])


def ordering_chances(counts: Integers) -> Floats:
    """The chance that three classes fit together, which is exact, shared out among the orderings by the counts."""
    strict, top_tie, bottom_tie, all_tie = counts.astype(float)
    top_tie = (top_tie + top_tie.swapaxes(0, 1)) / 2
    bottom_tie = (bottom_tie + bottom_tie.swapaxes(1, 2)) / 2
    all_tie = _over_turns(all_tie) / 6
    deals = _over_turns(strict + top_tie / 2 + bottom_tie / 2 + all_tie / 6)
    return np.array([strict, top_tie, bottom_tie, all_tie]) * divide(fitting_together(), deals)


def _over_turns(table: Floats) -> Floats:
    """The sum over the six ways to seat the players."""
    return np.asarray(sum(table.transpose(axes) for axes in itertools.permutations(range(3))))


def importance() -> Floats:
    """How much an error in each class counts. The narrowest ranges are made of the strongest hands."""
    best_first = np.argsort(-equity(top_hands(0.1) @ _MEMBERS / _SIZES))
    as_strong = np.cumsum(_SIZES[best_first])[np.argsort(best_first)] / len(COMBOS)
    return np.asarray(np.sqrt(_SIZES) * (as_strong + 0.01) ** -0.6)


def compress(tables: Floats) -> dict[str, Floats]:
    """Take out what depends on two players alone, and keep the rest along its main directions (a higher-order SVD)."""
    scale = importance() / np.linalg.norm(importance())
    mean = scale**2
    pairs = np.array([np.tensordot(tables, mean, (4 - a - b, 0)) for a, b in PAIRS]).swapaxes(0, 1)
    # What depends on one player, or on none, is in two or three of these, and must count once.
    rows, columns = (pairs @ mean)[..., None], (mean @ pairs)[..., None, :]
    pairs = pairs - (rows + columns) / 2 + (mean @ rows)[..., None] / 3
    rest = tables - pairs[:, 0, :, :, None] - pairs[:, 1, :, None, :] - pairs[:, 2, None, :, :]
    rest *= scale[:, None, None] * scale[:, None] * scale
    directions = _main_directions(rest)
    cores = np.einsum("tabc,ai,bj,ck->tijk", rest, directions, directions, directions, optimize=True)
    return {  # The tens keep the cores within the range where half precision has all its digits.
        "basis": (directions / scale[:, None] / 10).astype(np.float32),
        "pairs": pairs.astype(np.float16),
        "cores": (cores * 10**3).astype(np.float16),
    }


def _main_directions(tables: Floats) -> Floats:
    """Those that best keep what is asked most: the first player's share, their chance of a split, and card removal."""
    strict, top_tie, bottom_tie, all_tie = tables
    splits = top_tie + top_tie.swapaxes(1, 2)
    share = strict + strict.swapaxes(1, 2) + bottom_tie + splits / 2 + all_tie / 3
    wanted = share, (splits + all_tie) / 2, _over_turns(share) / 6
    unfolded = (np.moveaxis(table, axis, 0).reshape(CLASSES, -1) for table in wanted for axis in range(3))
    return np.linalg.eigh(sum(each @ each.T for each in unfolded)).eigenvectors[:, -RANK:]


def tie_table(tied_boards: Integers) -> Floats:
    """The exact chance that the row's class splits the pot with the column's."""
    return np.asarray(tied_boards @ _MEMBERS / meetings() / math.comb(48, 5), np.float32)


def main() -> None:
    tables = compress(ordering_chances(count_orderings()))
    np.savez_compressed(TABLES, allow_pickle=False, ties=tie_table(points_won(for_a_win=0)), **tables)


if __name__ == "__main__":
    main()
