"""What the first hands in the grading order say about all of them, on made-up sets whose every grade is known."""

import math
import random
from statistics import fmean

from pytest import approx  # noqa: PT013
from scipy.stats import chi2

from benchmarks.sampling import samples
from overfold.mistakes.sampling import rank_of, sample_of
from overfold.stats import gamma_interval
from overfold.store.reviews import METHOD, Flop, Reviewed, StoredDecision


def flop(number, pot, import_id=1, method=METHOD):
    key = Reviewed(number, "me")
    return Flop(key, "site", str(number), import_id, "no-limit", 0, pot, False, None, None, method)


def decision(street, error=None, lost=0.0, line="facing a raise", position="ip"):
    grade = "mistake" if error else "best"
    return StoredDecision(0, street, position, line, grade, error, lost, False, "", lost, lost)


def graded_set(seed, hands=1000, bluffs=0.04, missed=0.04):
    """Half the pots are under 10 bb and a few are over 200. A bad bluff builds the pot; a missed one keeps it small."""
    dealer, flops, decisions = random.Random(seed), [], []
    for number in range(hands):
        pot, draw, error = 2 + dealer.lognormvariate(1.9, 1.2), dealer.random(), None
        if draw < bluffs:
            pot, error = 20 + 4 * pot, "bluffed too much"
        elif draw < bluffs + missed:
            pot, error = min(pot, 8), "missed a bluff"
        elif draw < bluffs + missed + 0.06:
            error = dealer.choice(["called too much", "folded too much"])
        flops.append(flop(number, min(pot, 300)))
        lost = flops[-1].pot_bb * (0.02 + dealer.lognormvariate(-3, 1)) if error else 0.0
        streets = dealer.sample(["flop", "turn", "river"], 2)
        decisions += [
            (flops[-1].key, decision(streets[0], error, lost)),
            (flops[-1].key, decision(streets[1])),
        ]
    return flops, decisions


def test_the_gamma_interval_of_plain_counts_is_the_exact_poisson_one():
    for count in (1, 4, 50):
        exact = chi2.ppf(0.025, 2 * count) / 2, chi2.ppf(0.975, 2 * count + 2) / 2
        assert gamma_interval(3 * count, 9 * count, 3) == approx([3 * end for end in exact])
    assert gamma_interval(0, 0, 1) == approx((0, -math.log(0.025)))
    assert gamma_interval(0, 0, 0) == (0, 0)


def test_a_hand_is_in_the_sample_as_often_as_its_chance_says():
    flops = [flop(number, pot) for number, pot in enumerate([2, 5, 20, 80] * 10)]
    drawn = [next(samples(flops, [15], seed)) for seed in range(600)]
    often = [
        fmean(each.key in sample.chances for sample in drawn for each in flops[at::4]) for at in range(4)
    ]
    assert often == sorted(often)
    for at in range(4):
        stood_for = (1 / sample.chances.get(each.key, math.inf) for sample in drawn for each in flops[at::4])
        assert fmean(stood_for) == approx(1, abs=0.1)


def test_stopped_anywhere_the_interval_covers_the_total():
    stops, orders = (5, 30, 130, 400, 800, 980), 40
    covered, shares, widths = ({stop: [] for stop in stops} for _ in range(3))
    for seed in range(5):
        flops, decisions = graded_set(seed)
        total = sum(each.lost_bb for _, each in decisions)
        assert sample_of(flops).loss(decisions) == approx((total, total, total))
        losing = [(key, each) for key, each in decisions if each.error]
        for order in range(orders):
            for stop, sample in zip(stops, samples(flops, stops, order), strict=True):
                value, low, high = sample.loss(losing)
                covered[stop].append(low <= total <= high)
                shares[stop].append(value / total)
                widths[stop].append((high - low) / total)
    assert min(map(fmean, covered.values())) >= 0.94
    assert fmean(shares[130]) == approx(1, abs=0.05)
    assert (fmean(widths[130]) < 1.5, fmean(widths[800]) < 0.2) == (True, True)


def test_the_largest_pots_alone_are_not_taken_for_a_sample():
    flops, _ = graded_set(0)
    largest = sorted(flops, key=lambda each: -each.pot_bb)
    waiting = [each._replace(method=None) for each in largest[130:]]
    picked = sample_of(largest[:130] + waiting)
    assert not picked or len(picked.chances) < 10
    assert sample_of([each._replace(method=METHOD - 1) for each in flops]) is None


def test_a_withheld_grade_widens_the_interval_and_leaves_the_estimate():
    flops = [flop(1, 10), flop(2, 20)]
    unsure = decision("turn", "called too much", 4.0)._replace(least_bb=3.0, most_bb=6.0)
    withheld = decision("river")._replace(grade=None, lost_bb=None, least_bb=0.0, most_bb=9.0)
    multiway = withheld._replace(least_bb=None, most_bb=None)
    decisions = [(flops[0].key, unsure), (flops[1].key, withheld), (flops[1].key, multiway)]
    assert sample_of(flops).loss(decisions) == (4, 3, 15)


def test_picked_failed_and_newer_hands_neither_join_the_sample_nor_end_it():
    flops = sorted(graded_set(0, 300)[0], key=rank_of)
    begun = flops[:100] + [each._replace(method=None) for each in flops[100:]]
    sample = sample_of(begun)
    assert (set(sample.chances), len(sample.unseen)) == ({each.key for each in flops[:100]}, 200)
    assert sample_of(begun[:200] + flops[200:]) == sample
    failed = sample_of([flops[0]._replace(method=None, failed=True), *begun[1:]])
    assert set(sample.chances) - set(failed.chances) == {flops[0].key}

    newer = [flop(number, 30, import_id=4, method=None) for number in range(1000, 1200)]
    later = sample_of(begun + newer)
    assert (later.chances, later.unseen, later.first_left_out) == (sample.chances, sample.unseen, 4)
    caught_up = [
        each._replace(method=METHOD) if rank_of(each) < rank_of(flops[100]) else each for each in newer
    ]
    assert sample_of(begun + caught_up).first_left_out is None
    assert set(sample_of(begun + caught_up).chances) > set(sample.chances)
