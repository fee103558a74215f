"""Errors of the values of multiway all-ins against sampled deals, in percent of what is at stake, in about a minute."""

import numpy as np

from overfold import Range
from overfold.cards.deck import COMBOS
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.ranges import weights_on
from overfold.cards.strength import CARD_BITS, score
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import kernel
from overfold.preflop.all_ins import AllIns
from overfold.preflop.classes import CLASSES, COMBOS_OF
from overfold.preflop.payouts import Payouts
from overfold.preflop.table import PreflopTable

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
_CARDS = np.array(CARD_BITS)
_HANDS = _CARDS[COMBOS].sum(axis=1)


@kernel
def _deal(combos: Integers, sizes: Integers, deals: int) -> Integers:
    """How many deals give each list of places, which is written as the digits of a number."""
    np.random.seed(0)
    players, found = len(sizes), np.zeros(deals, np.int64)
    hands, scores = np.empty(players, np.int64), np.empty(players, np.int64)
    for deal in range(deals):
        used = seated = 0
        while seated < players:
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
        for player in range(players):
            scores[player] = score(hands[player] | board)
        for player in range(players):
            beaten_by = 0
            for other in scores:
                beaten_by += other > scores[player]
            found[deal] += beaten_by * 10**player
    return found


def sample(ranges: Floats, deals: int) -> tuple[list[list[int]], Integers]:
    held = ranges[:, CELL_OF] > 0
    codes, counts = np.unique(_deal(np.argsort(~held), held.sum(axis=1), deals), return_counts=True)
    return (codes[:, None] // 10 ** np.arange(len(ranges)) % 10).tolist(), counts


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
            state = state.bet_or_raise_to(state.max_raise_to) if state.can_bet_or_raise else state.check_or_call()
    ranges = np.array([np.bincount(CELL_OF, weights_on("range", Range(text))) / COMBOS_OF for text in texts])
    tables = Payouts(table.in_chips()), Payouts(table)
    found = np.empty((len(tables), len(HANDS)))
    for column, cell in enumerate(map(CELL_NAMES.index, HANDS)):
        places, counts = sample(np.vstack([np.eye(CLASSES)[cell], ranges[1:]]), DEALS if len(texts) < 6 else DEALS // 10)
        for row, payouts in enumerate(tables):
            paid = payouts.of([state] * len(places), places)[:, state.left[0]]
            value = AllIns(payouts, [state]).values(ranges[None])[0][0, 0, cell]
            found[row, column] = (value - np.average(paid, weights=counts)) / np.ptp(paid)
    return found


if __name__ == "__main__":
    for case in CASES:
        print(" / ".join(case))
        for name, row in zip(("chips", "prizes"), errors(case), strict=True):
            print(f"  {name}: mean {np.abs(row).mean():.2%}, worst {np.abs(row).max():.2%}", (row*100).round(1))
