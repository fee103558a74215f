"""The values of heads-up flops."""

import functools
import itertools

import numpy as np
import pytest

from overfold.cards.deck import opposing, write_cards
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.preflop import matchups
from overfold.cards.ranges import Range
from overfold.game.spot import Spot
from overfold.preflop.flop_model import error, further, shares
from overfold.solver.solving import solve_until
from overfold.survey.flops import sample

USUAL = ("bb_call_vs_btn", "btn_open")
ODD = ("AA", "random", "72o,32o,83o", "AKs", "22+", "KK+,A5s:0.01")
PAIRS = [USUAL, *itertools.product(ODD, repeat=2)]
DEPTHS = np.array([0, 0.01, 0.3, 1, 1.7, 4, 9, 17, 50, 100, 1000])


@functools.cache
def held(text):
    return np.bincount(CELL_OF, Range(text).array) / np.bincount(CELL_OF)


def valued(pairs, spr, aggressor=1, rake=0.0):
    ranges = np.array([list(map(held, pair)) for pair in pairs], np.float32)
    return shares(ranges, *(np.broadcast_to(each, len(pairs)) for each in (spr, aggressor, rake)))


def mean(values, own, other):
    """Over a range, combo by combo."""
    dealt = Range(own).array * opposing(Range(other).array)
    return values[CELL_OF] @ dealt / dealt.sum()


@functools.cache
def equity_against(text):
    weights = Range(text).array
    return np.bincount(CELL_OF, matchups() @ weights / opposing(weights)) / np.bincount(CELL_OF)


@pytest.mark.parametrize("aggressor", [-1, 0, 1])
def test_all_in_a_share_is_the_equity(aggressor):
    expected = [[equity_against(ip), equity_against(oop)] for oop, ip in PAIRS]
    assert valued(PAIRS, 0.0, aggressor) == pytest.approx(np.array(expected), abs=1e-5)


@pytest.mark.parametrize("rake", [0.0, 0.1])
@pytest.mark.parametrize("spr", DEPTHS[1::2])
def test_the_two_ranges_share_one_pot(spr, rake):
    for (oop, ip), (first, second) in zip(PAIRS, valued(PAIRS, spr, rake=rake), strict=True):
        assert mean(first, oop, ip) + mean(second, ip, oop) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("aggressor", [-1, 0, 1])
@pytest.mark.parametrize("spr", DEPTHS)
def test_a_share_lies_between_folding_and_winning_every_chip(spr, aggressor):
    found = valued(PAIRS, spr, aggressor)
    assert found.min() >= 0
    assert found.max() <= np.float32(min(1 + spr, 12))


def test_shares_move_little_with_the_stack():
    depths = np.expm1(np.linspace(0, 6, 1201))
    assert np.abs(np.diff(valued([USUAL] * len(depths), depths), axis=0)).max() < 0.01


def test_a_ranges_scale_does_not_matter_and_an_empty_one_is_any_hand():
    ranges = np.array([[held("random"), held("btn_open")]] * 4, np.float32)
    ranges[:, 0] *= np.array([[1], [1e-38], [1e30], [0]], np.float32)
    first, *others = shares(ranges, np.full(4, 17.0), np.ones(4, int))
    assert np.array(others) == pytest.approx(np.array([first] * 3), abs=1e-5)


def test_a_large_batch_is_valued_as_its_members_are():
    rng = np.random.default_rng(0)
    given = rng.random((900, 2, 169)) ** 4, rng.uniform(0, 30, 900), rng.integers(-1, 2, 900)
    found = shares(*given)
    assert found.dtype == np.float32
    for at in (0, 450, 899):
        assert found[at] == pytest.approx(shares(*(each[[at]] for each in given))[0], abs=1e-5)
    assert shares(*(each[:0] for each in given)).shape == (0, 2, 169)


def test_position_suits_and_sets_are_worth_more_when_deep():
    ((oop, ip),) = valued([("btn_open", "btn_open")], 17.0, -1)
    assert (ip > oop).all()
    realised = dict(zip(CELL_NAMES, valued([USUAL], 17.0)[0, 0] / equity_against(USUAL[1]), strict=True))
    assert realised["AA"] > 1.5 > realised["76s"] > realised["76o"] > realised["K2o"]
    assert realised["22"] > realised["A2o"]


def test_rake_on_later_bets_moves_a_little_to_the_player_in_position():
    moved = valued(PAIRS, 17.0, rake=0.06) - valued(PAIRS, 17.0)
    assert -0.02 < mean(moved[0, 0], *USUAL) < 0
    assert np.abs(moved).max() < 0.1


def test_further_bets_are_a_distribution_that_ends_all_in():
    amounts, chances = further(DEPTHS)
    assert (chances >= 0).all()
    assert chances.sum(axis=1) == pytest.approx(1)
    assert (np.diff(amounts) >= 0).all()
    assert amounts[:, 0] == pytest.approx(0)
    assert amounts[:, -1] == pytest.approx(DEPTHS)
    assert chances[DEPTHS == 1.7, -1] > chances[DEPTHS == 17, -1]


def test_the_error_is_none_when_all_in_and_small_otherwise():
    first, *others = error(DEPTHS)
    assert first == 0
    assert all(0 < each < 0.03 for each in others)


def test_it_agrees_with_solves_of_whole_ranges():
    """No hand is sampled, and the tree is not one that was fitted.

    To take out the luck of so few flops, a class's EV is read off its line against equity, at its exact equity.
    """
    ranges = "TT+,AQs+,A5s,KJs,AKo", "QQ-77,AJs+,KQs,JTs,T9s,76s,AQo"
    sizes = {street: {"bet": "50%", "raise": "allin"} for street in ("flop", "turn", "river")}
    flops = []
    for flop, weight in sample(24).items():
        spot = Spot(write_cards(flop), *ranges, pot=40, stack=80, sizes=sizes)
        root = solve_until(spot, lambda _: True, [0.02], few_rivers=True, threads=1).root
        flops.append([root.equity, [root.ev(0) / 40, root.ev(1) / 40], weight * root.dealt])
    modelled, misses = valued([ranges], 2.0, 0)[0], []
    for player, exact in enumerate(map(equity_against, ranges[::-1])):
        for cell in np.flatnonzero(held(ranges[player])):
            equity, ev, dealt = np.array(flops)[:, :, player, cell == CELL_OF].swapaxes(0, 1).reshape(3, -1)
            solved = np.polyval(np.polyfit(equity, ev, 1, w=np.sqrt(dealt)), exact[cell])
            misses.append([modelled[player, cell] - solved, exact[cell] - solved])
    of_model, of_equity = np.linalg.norm(misses, axis=0)
    assert of_model < of_equity / 2
