"""Errors of the values of multiway all-ins against sampled deals, in percent of what is at stake, in about a minute."""

import numpy as np

from overfold import Range
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.ranges import weights_on
from overfold.cards.strength import score
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import kernel
from overfold.preflop.all_ins import AllIns
from overfold.preflop.classes import CLASSES, COMBOS_OF
from overfold.preflop.payouts import Payouts
from overfold.preflop.table import PreflopTable
from scripts.many_way_shares import deal, listed

DEALS = 400_000
HANDS = ("AA", "QQ", "88", "22", "AKs", "AKo", "AJo", "A5s", "KQs", "T9s", "65s", "K8o")
NARROW = "KK+,AK"
CASES = (
    ("top 35%", "top 18%", "top 13%"),
    (NARROW,) * 3,
    ("top 35%", "top 18%", "top 13%", "top 8%"),
    ("top 10%", "top 5%", "QQ+,AK", NARROW),
    ("top 50%", "top 35%", "top 25%", "top 18%", "top 18%", "top 10%"),
    ("top 50%",) * 9,
)
STACKS = (12, 7, 20, 9, 15, 5, 30, 11, 8)


@kernel
def _finishes(combos: Integers, sizes: Integers, deals: int) -> Integers:
    """By deal and player, how many have a better hand."""
    np.random.seed(0)
    hands, places = np.empty(len(sizes), np.int64), np.zeros((deals, len(sizes)), np.int64)
    for turn in range(deals):
        board = deal(combos, sizes, hands)
        scores = [score(int(hand) | board) for hand in hands]
        for player, mine in enumerate(scores):
            for other in scores:
                places[turn, player] += other > mine
    return places


def sample(ranges: Floats) -> tuple[list[list[int]], Integers]:
    """Each way that the deals finished, and how often."""
    places = _finishes(*listed(ranges), DEALS if len(ranges) < 6 else DEALS // 10)
    _, firsts, counts = np.unique(
        places @ 10 ** np.arange(len(ranges)), return_index=True, return_counts=True
    )
    return places[firsts].tolist(), counts


def errors(texts: tuple[str, ...]) -> Floats:
    """By table, in chips and then with prizes and bounties, and by hand of the first player."""
    stacks = STACKS[: len(texts) + 2]
    prizes = (40, 25, 15, 10, 6, 4)[: len(stacks) - 1]
    table = PreflopTable(stacks, ante=0.1, prizes=prizes, bounties=[3] * len(stacks))
    state = table.start
    while state.waiting:
        if len(state.left) > len(texts):
            state = state.fold()
        else:
            state = (
                state.bet_or_raise_to(state.max_raise_to) if state.can_bet_or_raise else state.check_or_call()
            )
    ranges = np.array([np.bincount(CELL_OF, weights_on("range", Range(text))) / COMBOS_OF for text in texts])
    tables = Payouts(table.in_chips()), Payouts(table)
    found = np.empty((len(tables), len(HANDS)))
    for column, cell in enumerate(map(CELL_NAMES.index, HANDS)):
        places, counts = sample(np.vstack([np.eye(CLASSES)[cell], ranges[1:]]))
        for row, payouts in enumerate(tables):
            paid = payouts.of([state] * len(places), places)[:, state.left[0]]
            value = AllIns(payouts, [state]).values(ranges[None])[0][0, 0, cell]
            found[row, column] = (value - np.average(paid, weights=counts)) / np.ptp(paid)
    return found


if __name__ == "__main__":
    for case in CASES:
        print(" / ".join(case))
        for name, row in zip(("chips", "prizes"), errors(case), strict=True):
            print(f"  {name}: mean {np.abs(row).mean():.2%}, worst {np.abs(row).max():.2%}")
