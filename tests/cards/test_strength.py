import itertools
import random

import numba
import numpy as np
import pytest
from phevaluator import evaluate_cards

from overfold.cards.classes import classify
from overfold.cards.deck import CARD_NAMES, COMBOS, read_board, read_combo
from overfold.cards.strength import CATEGORY_SHIFT, card_bit, mask_of, rank_hands, score


@numba.njit
def count_categories():
    counts = np.zeros(9, np.int64)
    for a in range(52):
        for b in range(a):
            for c in range(b):
                for d in range(c):
                    four = card_bit(a) | card_bit(b) | card_bit(c) | card_bit(d)
                    for e in range(d):
                        for f in range(e):
                            for g in range(f):
                                counts[
                                    score(four | card_bit(e) | card_bit(f) | card_bit(g)) >> CATEGORY_SHIFT
                                ] += 1
    return counts


def test_all_seven_card_hands_fall_into_the_textbook_counts():
    counts = count_categories().tolist()
    assert counts == [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]
    assert sum(counts) == 133_784_560


@pytest.mark.parametrize("deck", [range(52), range(28, 52), [*range(0, 52, 4), *range(1, 52, 4)]])
def test_the_order_of_hands_is_phevaluators(deck):
    dealer = random.Random(1)
    hands = [dealer.sample(list(deck), dealer.choice([5, 6, 7])) for _ in range(20_000)]
    pairs = sorted(
        {(score(mask_of(hand)), evaluate_cards(*(CARD_NAMES[card] for card in hand))) for hand in hands}
    )
    assert all(a[0] < b[0] and a[1] > b[1] for a, b in itertools.pairwise(pairs))


@pytest.mark.parametrize("text", ["Ks9h5d2c7h", "Ah9h5h2c7d", "Ah9h8h2c7h", "Th9h8h2h7h", "QsQhQd3c3d"])
def test_levels_follow_scores(text):
    board = read_board(text)
    levels = np.empty(len(COMBOS), np.int16)
    count = rank_hands(mask_of(board), COMBOS, levels)
    scores = [score(mask_of(board + tuple(hand))) for hand in COMBOS[levels >= 0].tolist()]
    assert len(scores) == 1081
    assert levels[levels >= 0].tolist() == np.unique(scores, return_inverse=True)[1].tolist()
    assert count == len(set(scores))


@pytest.mark.parametrize(
    ("board", "hand", "words"),
    [
        ("Ks9h5d", "9s9c", "set"),
        ("Ks9h5d", "Kc9c", "two pair"),
        ("Ks9h5d", "AcAh", "overpair"),
        ("Ks9h5d", "Kc2d", "top pair"),
        ("Ks9h5d", "QcQd", "middle pocket pair"),
        ("Ks9h5d", "Ac9c", "second pair"),
        ("Ks9h5d", "7c7d", "weak pair"),
        ("Ks9h5d", "3c3d", "underpair"),
        ("Ks9h5d", "As2s", "ace high, backdoor flush draw, backdoor straight draw"),
        ("Ks9h5d", "QcJd", "gutshot"),
        ("Td9d6h", "QdJd", "flush draw, open-ender, overcards"),
        ("Ad9d6h", "Kd2d", "king high, nut flush draw"),
        ("QsQh3d", "4c4h", "weak pair"),
        ("Js9h5d", "8c7d", "open-ender"),
        ("QsQh3d", "Qc2d", "trips"),
        ("QsQh3d", "AcKd", "ace high, overcards, backdoor straight draw"),
        ("QsQh3d", "3c3h", "full house"),
        ("QsQh8d7c", "8c7d", "second pair"),
        ("AsAhKdKc2s", "3c3d", "no made hand"),
        ("9s8h7d6c", "2c2d", "underpair"),
        ("9s8h7d6c5s", "AcAd", "board plays"),
        ("9s8h7d6c5s", "Tc2d", "straight"),
        ("9s9h9d9c5s", "Ac2d", "ace high"),
    ],
)
def test_hand_classes(board, hand, words):
    assert str(classify(read_board(board))[read_combo("hand", hand)]) == words
