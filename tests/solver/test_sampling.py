"""A sample of the hands and rivers, against the whole solve."""

from collections import Counter

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import Spot, solve
from overfold.cards.classes import classify
from overfold.cards.deck import read_board, read_cards, read_combo, unblocked
from overfold.solver.engine.boards import list_deals
from overfold.solver.sampling import (
    Running,
    Sample,
    choose_stand_ins,
    is_sampled,
    really_solved,
    solve_sample,
)

SIZES = {"flop": {"bet": "50%", "raise": "none", "oop": {"bet": "none"}}}


def test_few_rivers_keep_each_ranks_chance_and_favour_no_suit():
    deals, suits = list_deals(read_board("Ks9h5d"), [0], few_rivers=True), Counter()
    for number, turn in enumerate(deals):
        if len(turn.board) == 4:
            rivers = [deal for deal in deals if deal.parent == number]
            left = Counter(card // 4 for card in range(52) if card not in turn.board)
            assert {deal.board[-1] // 4: deal.equivalents for deal in rivers} == left
            for deal in rivers:
                suits[deal.board[-1] % 4] += deal.equivalents / (49 * 48)
    assert [suits[suit] for suit in range(4)] == approx([13 / 49, 12 / 49, 12 / 49, 12 / 49], abs=0.005)


@pytest.mark.parametrize("board", ["Td9d6h", "Kh7h2h"])
def test_a_sample_grades_its_own_hands_as_the_whole_solve_does(board):
    spot, held = (
        Spot(board, "written_bb_call_vs_utg", "written_utg_open", sizes=SIZES),
        read_combo("cards", "8s7s"),
    )
    whole = solve(spot).root.follow("check, bet")
    classes, errors = classify(whole.board), []
    for seed in range(3):  # One sample's error is from 0.7% to 1.6% of the pot, by the luck of its hands.
        sample = Sample(90, few_rivers=True, seed=seed)
        sampled = solve_sample(spot, sample, [0.005], Running(), holding=(held, None)).follow("check, bet")
        own = really_solved(sampled, 0) & (whole.reach[0] > 0)
        assert is_sampled(sampled)
        assert own[held]
        assert own.sum() < 0.7 * (whole.reach[0] > 0).sum()
        assert all(
            classes[each].made == classes[sampled.source.stand_ins[0, each]].made
            for each in np.flatnonzero(whole.reach[0])
        )
        calls, true_calls = (cursor.action_evs[1, own] / cursor.pot for cursor in (sampled, whole))
        errors.append(np.abs(calls - true_calls)[np.abs(true_calls) < 0.1].mean())
        assert not ((calls * true_calls < 0) & (np.abs(calls) > 0.03) & (np.abs(true_calls) > 0.02)).any()
        assert sampled.frequencies == approx(whole.frequencies, abs=0.06)
    assert np.mean(errors) < 0.013


@pytest.mark.parametrize("board", ["Ks9h5d", "Td9d6h", "Kh7h2h"])
@pytest.mark.parametrize("cards", ["AsKc", "8h8c"])
def test_a_held_hand_blocks_as_much_of_a_sample_as_of_the_range(board, cards):
    setup = Spot(board, "written_bb_call_vs_btn", "written_btn_open").setup
    stand_ins = choose_stand_ins(setup.board, setup.weights, Sample(40), (read_combo("cards", cards), None))
    sample, free = np.bincount(stand_ins[1], setup.weights[1], 1326), unblocked(read_cards("cards", cards))
    assert np.count_nonzero(sample) < np.count_nonzero(setup.weights[1]) / 3
    assert sample @ free == approx(setup.weights[1] @ free)


def test_a_small_tree_is_solved_whole():
    assert not is_sampled(
        solve_sample(
            Spot("Ks9h5d2c", "QQ", "AK", max_raises=0), Sample(2, few_rivers=True), [0.01], Running()
        )
    )
