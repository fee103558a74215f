"""Replies that are trained or locked, against closed forms of a river on which one player has the nuts or nothing."""

import pytest
from pytest import approx  # noqa: PT013

from overfold import Spot, solve
from overfold.cards.deck import read_combo
from overfold.game.terms import BANDS, band_of
from overfold.review.reads import AppliedRead, opposed_by, rates_at
from overfold.review.valuing import Valuing
from overfold.solver import replies
from overfold.solver.replies import as_if_made, faces_untrained, untrained, with_trained_replies
from overfold.solver.sampling import Running, Sample, is_sampled, solve_sample

NUTS, AIR, CATCHER = (read_combo("cards", cards) for cards in ("AcAd", "4c3c", "QcQd"))
RUNNING = Running(threads=1)


def polarised(bets, bettor):
    ranges = ["AA,43s,J3s,T4s", "QQ"][:: -1 if bettor else 1]
    sizes = {"bet": "none", "raise": "none", ("oop", "ip")[bettor]: {"bet": bets}}
    start = solve(Spot("Ks9h5d2c7h", *ranges, pot=1, stack=1, sizes={"river": sizes}), target=1e-5).root
    return start.play(0) if bettor else start


@pytest.mark.parametrize("bettor", [0, 1])
def test_a_size_that_is_never_used_costs_its_value_and_its_bluffs_alike(bettor):
    """The nuts make 1.5 by a pot-sized bet. A size s called c of the time loses 0.5 - cs with them, and
    c(1 + s) - 1 with air. The reply that neither gains by has c = 1.5 / (1 + 2s).
    """
    cursor = polarised("30%, 60%, 100%", bettor)
    trained = with_trained_replies(cursor, RUNNING)
    assert untrained(cursor) == [1, 2]
    for action, size in ((1, 0.3), (2, 0.6)):
        calls = 1.5 / (1 + 2 * size)
        assert trained.play(action).frequencies[1] == approx(calls, abs=0.01)
        assert trained.action_evs[action, [NUTS, AIR]] == approx(
            [1 + calls * size, 1 - calls * (1 + size)], abs=0.015
        )
    assert (trained.action_evs[[0, 3]] == cursor.action_evs[[0, 3]]).all()
    assert (trained.strategy == cursor.strategy).all()


def test_a_bet_that_is_never_made_is_answered_as_if_it_were_made_in_balance():
    """The catcher mixes there, so a call is worth what a fold is."""
    facing = polarised("30%, 100%", 1).play(1)
    made = as_if_made(facing, RUNNING)
    assert (faces_untrained(facing), faces_untrained(made)) == (True, False)
    assert made.action_evs[:, CATCHER] == approx([0, 0], abs=0.02)


def read(habit, usual, assumed, doubt=""):
    return [AppliedRead(0, habit, "this pool", usual, assumed, "", {"pot-sized": doubt})]


def opposed(cursor, reads):
    return opposed_by(cursor, rates_at(cursor, reads, trusted=True), RUNNING)


def test_a_read_on_folds_moves_its_own_size_alone_and_gives_the_rate_that_it_used():
    trained = with_trained_replies(polarised("30%, 100%", 1), RUNNING)
    found = opposed(trained, read("folds", 0.4, 0.7))
    # From 40% to 70% is half the way to always. On this board, that is from 50% to 75%.
    assert (list(found.rates), found.rates[2].usual, found.rates[2].used) == (
        [2],
        approx(0.5, abs=0.01),
        approx(0.75, abs=0.01),
    )
    assert found.cursor.action_evs[2, [NUTS, AIR]] == approx([1.25, 0.75 - 0.25], abs=0.01)
    assert (found.cursor.action_evs[:2] == trained.action_evs[:2]).all()
    assert found.cursor.strategy[:, AIR].tolist() == [0, 0, 1]
    assert not rates_at(trained, read("folds", 0.4, 0.7, "Too few."), trusted=True)


def test_one_solve_serves_the_sizes_that_a_read_is_trusted_at_and_the_rest(monkeypatch):
    sizes = {"pot-sized": "", BANDS[band_of(0.3)].name: "Too few."}
    reads = [AppliedRead(0, "folds", "this pool", 0.4, 0.7, "", sizes)]
    valuing = Valuing(polarised("30%, 100%", 1), reads, RUNNING, 0.0, str)
    alone = opposed(valuing.equilibrium, reads)
    assert list(valuing.perhaps.rates) == [1, 2]
    monkeypatch.setattr(replies, "_solve_again", None)
    assert valuing.against.rates == alone.rates
    assert valuing.against.cursor.action_evs == approx(alone.cursor.action_evs, abs=1e-4)
    assert valuing.perhaps.cursor.action_evs[1, AIR] > valuing.cursor.action_evs[1, AIR] + 0.1


def test_a_read_on_bluffs_changes_the_worth_of_a_call():
    found = opposed(polarised("100%", 1).play(1), read("bluffs", 0.3, 0.09))
    assert found.rates[1].used == approx(0.1, abs=0.005)
    assert found.cursor.action_evs[:, CATCHER] == approx([0, 0.1 * 2 - 0.9], abs=0.015)


def test_a_sample_stays_a_sample_and_no_move_that_is_never_made_becomes_the_best():
    sizes = {"turn": {"bet": "50%, 400%", "raise": "none"}, "river": {"bet": "50%, 100%", "raise": "60%"}}
    spot = Spot("Ks9h5d2c", "written_bb_call_vs_btn", "written_btn_open", sizes=sizes)
    cursor = solve_sample(spot, Sample(40), [0.005], RUNNING)
    trained, rare = with_trained_replies(cursor, RUNNING), untrained(cursor)
    assert (is_sampled(trained), 2 in rare, (trained.action_evs[2] != cursor.action_evs[2]).any()) == (
        True,
        True,
        True,
    )
    never = (cursor.strategy[rare] < 0.05).all(axis=0)
    assert (trained.action_evs[rare].max(axis=0) <= cursor.action_evs.max(axis=0))[never].all()
