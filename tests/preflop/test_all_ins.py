"""Showdowns of ranges, against real deals. Each deal is settled by ``Payouts``, which has tests of its own."""

import itertools
from collections import Counter

import numpy as np
import pytest
from phevaluator import evaluate_7cards

from overfold import Rake
from overfold.cards.grid import CELL_NAMES
from overfold.preflop.all_ins import AllIns
from overfold.preflop.payouts import Payouts
from overfold.preflop.showdowns import pot_shares, tie_chances
from overfold.preflop.table import PreflopTable
from tests.oracle import DECK, split
from tests.preflop.dealing import ANY, LOOSE, NARROW, TIGHT, all_in, finishes, held

DEALS = 20_000
STACKS = [12, 7, 20, 9, 15, 5, 30, 11, 8]
FINAL_TABLE = {"prizes": [40, 30, 20, 10], "bounties": [3, 9, 4, 6, 2]}


def valued(table, ranges, folding=()):
    values, means = AllIns(Payouts(table), [all_in(table, folding)]).values(np.array([ranges]))
    return values[0], means[0]


def sampled(table, ranges, folding=()):
    """Each player's mean payout, its standard error, and the gap between their best and worst."""
    found = finishes(ranges, DEALS)
    paid = Payouts(table).of([all_in(table, folding)] * len(found), list(found))
    mean = np.average(paid, axis=0, weights=list(found.values()))
    variance = np.average((paid - mean) ** 2, axis=0, weights=list(found.values()))
    return mean, np.sqrt(variance / DEALS), np.ptp(paid, axis=0)


@pytest.mark.parametrize(
    ("ranges", "folding", "allowed"),
    [
        ([NARROW, TIGHT], (0, 2, 4), 0),
        ([LOOSE, TIGHT, ANY], (2, 4), 0.002),
        ([NARROW, NARROW, NARROW], (0, 3), 0.005),
        ([LOOSE, TIGHT, LOOSE, TIGHT], (3,), 0.02),
        ([LOOSE, ANY, LOOSE, TIGHT, LOOSE], (), 0.015),
    ],
)
@pytest.mark.parametrize("keys", [{"rake": Rake(0.05, cap=1)}, FINAL_TABLE], ids=["chips", "prizes"])
def test_values_agree_with_real_deals(ranges, folding, allowed, keys):
    table = PreflopTable(STACKS[:5], ante=0.1, **keys)
    values, means = valued(table, ranges, folding)
    expected, error, swing = sampled(table, ranges, folding)
    assert (np.abs(means - expected) <= 3 * error + allowed * swing + 1e-9).all()
    left = all_in(table, folding).left
    for index, name in (0, "AKo"), (-1, "76s"):
        one_class = list(ranges)
        one_class[index], player = held(name), left[index]
        expected, error, swing = (each[player] for each in sampled(table, one_class, folding))
        assert values[index, CELL_NAMES.index(name)] == pytest.approx(
            expected, abs=3 * error + allowed * swing
        )


@pytest.mark.parametrize(
    "ranges", [[ANY, LOOSE], [LOOSE, TIGHT, NARROW], [LOOSE, ANY, LOOSE, TIGHT], [ANY] * 9], ids=len
)
def test_pot_shares_agree_with_real_deals(ranges):
    shares = pot_shares(np.array([ranges]))[0, 0]
    for name in "KK", "A5s":
        found = finishes([held(name), *ranges[1:]], DEALS)
        expected = sum(chance / places.count(0) for places, chance in found.items() if places[0] == 0)
        assert shares[CELL_NAMES.index(name)] == pytest.approx(
            expected, abs=0.01 if len(ranges) < 4 else 0.02
        )


@pytest.mark.parametrize("count", range(2, 10))
def test_winner_take_all_is_chips_to_scale(count):
    ranges = np.random.default_rng(count).random((count, 169)) ** 8
    for stacks in STACKS, [10] * 9:
        table, folding = PreflopTable(stacks, ante=0.1, prizes=[1000]), range(count, 9)
        for money, chips in zip(
            valued(table, ranges, folding), valued(table.in_chips(), ranges, folding), strict=True
        ):
            assert money * sum(stacks) / 1000 == pytest.approx(chips, abs=2e-5)


@pytest.mark.parametrize("count", range(2, 10))
def test_the_mean_payouts_come_to_all_the_money(count):
    table = PreflopTable(STACKS, prizes=[40, 30, 20, 10], bounties=[5] * 9)
    _, means = valued(table, [TIGHT, LOOSE, ANY, *[LOOSE] * 6][:count], range(count, 9))
    assert means.sum() == pytest.approx(145, abs=1e-3)


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_batch_gives_what_each_state_gives_alone_at_any_scale(count):
    table, random = PreflopTable([10, 10, 25, 10, 6, 10]), np.random.default_rng(0)
    foldings = list(itertools.combinations([0, 2, 3, 4, 5], 6 - count))
    ranges = random.random((len(foldings), count, 169)) ** 4
    scaled = (ranges * 10.0 ** random.integers(-30, 5, (len(foldings), count, 1))).astype(np.float32)
    values, means = AllIns(Payouts(table), [all_in(table, each) for each in foldings]).values(scaled)
    for row, folding in enumerate(foldings):
        alone = valued(table, ranges[row], folding)
        assert values[row] == pytest.approx(alone[0], abs=1e-4)
        assert means[row] == pytest.approx(alone[1], abs=1e-4)


@pytest.mark.parametrize("count", [2, 3, 4, 9])
@pytest.mark.parametrize("name", ["AA", "AKs", "72o"])
def test_classes_that_cannot_be_dealt_still_get_a_share_of_the_pot(count, name):
    shares = pot_shares(np.array([[held(name)] * count]))
    assert shares.min() >= 0
    assert shares.max() <= 1


@pytest.mark.parametrize(("name", "against"), [("AKo", NARROW), ("A2o", held("A3o A4s 22")), ("55", ANY)])
def test_ties_agree_with_real_deals(name, against):
    expected = finishes([held(name), against], DEALS)[0, 0]
    error = (expected * (1 - expected) / DEALS) ** 0.5
    assert tie_chances(against)[CELL_NAMES.index(name)] == pytest.approx(expected, abs=3 * error)


def test_the_cards_of_a_short_stack_are_missing_from_the_side_pot():
    """Ace-king against queens, where two short stacks hold the other aces and kings."""
    table, ranges = PreflopTable([2, 2, 100, 100]), [held("AKo"), held("QQ"), NARROW, NARROW]
    expected, _, _ = sampled(table, ranges)
    values, _ = valued(table, ranges)
    assert expected[0] < 60  # Heads-up it would be 86.
    assert values[0, CELL_NAMES.index("AKo")] == pytest.approx(expected[0], abs=10)


def every_board(*hands):
    cards = [[DECK.index(card) for card in split(hand)] for hand in hands]
    counts = Counter()
    for board in itertools.combinations(set(range(52)).difference(*cards), 5):
        scores = [evaluate_7cards(*board, *hand) for hand in cards]
        counts[tuple(map(sorted(scores).index, scores))] += 1
    return counts


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "hands", "allowed"),
    [
        (["AA", "AKs"], ["AcAd", "AhKh"], 1e-6),
        (["AA", "AKs", "AKs"], ["AcAd", "AhKh", "AsKs"], 0.01),
    ],
)
def test_values_agree_with_every_board(names, hands, allowed):
    """Up to suits, these classes can be dealt in only one way."""
    table, folding = PreflopTable(STACKS[:5], **FINAL_TABLE), range(len(names), 5)
    counts = every_board(*hands)
    paid = Payouts(table).of([all_in(table, folding)] * len(counts), list(counts))
    _, means = valued(table, list(map(held, names)), folding)
    expected = np.average(paid, axis=0, weights=list(counts.values()))
    assert means == pytest.approx(expected, abs=allowed * np.ptp(paid, axis=0).max())
