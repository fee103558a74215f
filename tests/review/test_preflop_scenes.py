"""Real hands as the solver's tables, and their rounding."""

import random

import pytest
from pytest import approx  # noqa: PT013

from overfold.game.terms import PREFLOP
from overfold.histories.parsing import hands_in
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.review.finding import pasted_hand
from overfold.review.preflop.rounding import fine, rough
from overfold.review.preflop.scenes import ALL_IN, CALL, FOLD, House, Scene, scene_at
from overfold.review.preflop.spots import PreflopSpot, fine_spot, rough_spot
from overfold.review.preflop.trees import DecisionOffer
from tests.review.before_flop import played, written


def price(scene):
    state, player = scene.moment.state, scene.moment.player
    called = state.check_or_call()
    stake = called.paid[player] + called.wagers[player]
    pot = called.dead + sum(
        min(paid + wager, stake) for paid, wager in zip(called.paid, called.wagers, strict=True)
    )
    return (called.wagers[player] - state.wagers[player]) / pot


def seeded_turns(count):
    dealer = random.Random(1)
    while count:
        stacks = [round(dealer.lognormvariate(3.8, 1) + 0.3, 2) for _ in range(dealer.randint(2, 9))]
        scene = Scene(House(ante=dealer.choice([0, 0.125]), dead=dealer.choice([0, 0, 1])), tuple(stacks))
        while count and not scene.moment.is_ending:
            state = scene.moment.state
            raises = [ALL_IN, *[round(state.faced * dealer.uniform(2, 5), 2)] * 4] * state.can_bet_or_raise
            move = dealer.choice([FOLD] * 9 * state.can_fold + [CALL] * 3 + raises)
            yield scene, move
            scene, count = scene.after(move), count - 1


def test_rounding_keeps_the_turn_and_about_the_price():
    misses = []
    for scene, move in seeded_turns(1500):
        for rounded in (fine(scene), rough(scene)):
            assert rounded.moment.player == scene.moment.player
            assert rounded.moment.state.folded == scene.moment.state.folded
        misses.append(abs(price(fine(scene)) - price(scene)))
        for spot in (fine_spot(scene, move), rough_spot(scene)):
            assert len(DecisionOffer(spot.scene, spot.tried)(spot.scene.moment)) >= 2
    misses.sort()
    assert misses[len(misses) // 2] < 0.005
    assert misses[-1] < 0.026


def test_a_short_stack_behind_is_kept_and_deep_ones_are_not():
    scene, _ = scene_at(played("", "CO", "AhKd", (12.2, 131, 104, 96)), 0, House(), {})
    assert scene.stacks == (104, 96, 12.2, 131)
    assert fine(scene).stacks == (100, 100, 12, 100)


def test_ten_seats_lose_one_that_does_not_matter():
    scene, move = scene_at(played("fold 3", "UTG+1", "AhKd", (100,) * 10), 1, House(), {})
    assert (len(scene.stacks), scene.moves, move) == (9, (), 3)


def test_a_missing_small_blind_is_an_empty_seat():
    text = written("3", "CO", "AhKd", (100,) * 4)
    text = "\n".join(line for line in text.splitlines() if "SB" not in line).replace("$2.50", "$2.00")
    scene, _ = scene_at(pasted_hand(text), 0, House(), {})
    assert (scene.house.small_blind, scene.moment.state.pot, len(scene.stacks)) == (0, 1, 4)
    assert scene_at(pasted_hand(text), 0, House(prizes=(2, 1)), {}) is None


@pytest.mark.slow
def test_nearly_all_real_decisions_have_a_scene_with_their_own_price(shared):
    found = missing = 0
    for hand in hands_in(Sources([shared / "histories" / "sites.zip"])):
        if isinstance(hand, Replay) and hand.hand.limit == "no-limit":
            for step, move in enumerate(hand.moves):
                if (move.street, move.player) != (PREFLOP, hand.hand.hero):
                    continue
                if not (both := scene_at(hand, step, House(), {})):
                    missing += 1
                    continue
                found, state = found + 1, both[0].moment.state
                owed = max(move.faced, hand.hand.big_blind) - move.wager
                assert state.faced - state.wagers[state.to_act] == approx(
                    owed / hand.hand.big_blind, abs=1e-3
                )
    assert missing < 0.05 * found


def test_equal_spots_have_one_key():
    whole, fractional = (PreflopSpot(Scene(House(), (stack, stack)), ()) for stack in (10, 10.0))
    assert whole.key("") == fractional.key("") != whole._replace(pool=True).key("")
