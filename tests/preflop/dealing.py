"""Real deals from ranges of classes, ranked by phevaluator."""

from collections import Counter
from itertools import combinations

import numpy as np
from phevaluator import evaluate_7cards

from overfold.cards.grid import CELL_NAMES
from tests.oracle import DECK

HANDS = np.array(list(combinations(range(52), 2)))


def class_name(low, high):
    (first, suit), (second, other) = DECK[high], DECK[low]
    return first + second + ("" if first == second else "s" if suit == other else "o")


CLASS_OF = np.array([CELL_NAMES.index(class_name(*hand)) for hand in HANDS])


def held(names):
    """A range of whole classes."""
    assert set(names.split()) <= set(CELL_NAMES)
    return np.isin(CELL_NAMES, names.split()).astype(float)


NARROW = held("AA KK AKs AKo")
TIGHT = NARROW + held("QQ JJ TT 99 AQs AQo")
LOOSE = TIGHT + held("88 77 66 55 44 33 22 AJs ATs A9s A5s A4s KQs KJs KTs QJs JTs T9s 98s AJo ATo KQo")
ANY = np.ones(169)


def finishes(ranges, deals, seed=0):
    """{places: share of the deals}. Deals in which two hands clash are thrown away."""
    random, hands = np.random.default_rng(seed), np.empty((0, 2 * len(ranges)), int)
    chances = [each[CLASS_OF] / each[CLASS_OF].sum() for each in ranges]
    while len(hands) < deals:
        drawn = np.hstack([HANDS[random.choice(len(HANDS), deals, p=each)] for each in chances])
        hands = np.vstack([hands, drawn[np.diff(np.sort(drawn)).all(axis=1)]])[:deals]
    shuffled = random.random((deals, 52))
    np.put_along_axis(shuffled, hands, 1, axis=1)
    counts = Counter()
    for board, cards in zip(
        shuffled.argsort()[:, :5].tolist(), hands.reshape(deals, -1, 2).tolist(), strict=True
    ):
        scores = [evaluate_7cards(*board, *hand) for hand in cards]
        counts[tuple(map(sorted(scores).index, scores))] += 1
    return {places: count / deals for places, count in counts.items()}


def all_in(table, folding=()):
    """The state once all but the ``folding`` players are all-in, or have called."""
    state = table.start
    while state.to_act is not None:
        if state.to_act in folding:
            state = state.fold()
        elif state.can_bet_or_raise:
            state = state.bet_or_raise_to(state.max_raise_to)
        else:
            state = state.check_or_call()
    return state
