import random
from itertools import product

import numpy as np
import pytest

from overfold import Lock, Spot, solve
from overfold.cards.classes import MADE, classify
from overfold.cards.deck import COMBO_NAMES, read_combo
from overfold.review.misplays import OPPOSITES, error_in
from overfold.solver.replies import with_locked_replies
from overfold.solver.sampling import Running
from overfold.strategy.purpose import equity_when_called
from overfold.trainer.dealing import Kind
from tests.trainer.spots import spot


@pytest.mark.parametrize(
    ("line", "cards", "action", "error"),
    [
        ("check, bet 50%", "KdKc", "fold", "folded too much"),
        ("check, bet 50%", "4d3d", "call", "called too much"),
        ("check, bet 50%", "KdKc", "call", "missed value"),
        ("check, bet 50%", "4d3d", "raise", "bluffed too much"),
        ("check", "9d9c", "check", "missed value"),
    ],
)
def test_kinds_of_error(line, cards, action, error):
    sizes = {"river": {"bet": "50%", "raise": "allin", "oop": {"bet": "none"}}}
    cursor = solve(
        Spot("Ks9h5d2c7h", "KdKc:0.05,AK,43s", "99,QJs", pot=10, stack=20, sizes=sizes), target=1e-4
    ).root.follow(line)
    assert error_in(cursor, read_combo("cards", cards), cursor.find_action("action", action)) == error


@pytest.mark.parametrize(
    ("folds", "action", "error"),
    [
        ((0.45, 0.45), 1, "bluffed too much"),
        ((0.8, 0.8), 0, "missed a bluff"),
        ((0.8, 0.8), 2, "bet too big"),
        ((0.601, 0.7), 2, "bluffed too much"),
    ],
)
def test_a_pair_that_only_better_hands_call_is_bet_as_a_bluff(folds, action, error):
    """The tens beat 40% of the range, so a check is worth 4. A bet of 5 is worth as much at 60% folds."""
    sizes = {"river": {"bet": "50%, allin", "raise": "none", "oop": {"bet": "none"}}}
    ranges = "AhKh,AdKd,AcKc,3h3d:0.4,3h3c:0.4,3d3c:0.4,3s3d:0.4,3s3c:0.4", "ThTd"
    start = solve(Spot("Qs5h7d8cAs", *ranges, pot=10, stack=100, sizes=sizes)).root.follow("check")
    locks = {at: [Lock(f"check, {start.actions[at]}", "fold", share)] for at, share in enumerate(folds, 1)}
    cursor = with_locked_replies(start, locks, Running(1))
    assert error_in(cursor, read_combo("cards", "ThTd"), action) == error


@pytest.fixture(scope="module")
def filed():
    """Each hand's class, its equity, whether the bet is hopeless when called, and the error, for actions that lose."""
    dealer, found = random.Random(3), []
    for street in ("flop", "flop", "flop", "river"):
        for position, faces in product(("oop", "ip"), ("bet", "check")):
            table = spot(Kind(street, position, 0.75), dealer, faces)
            cursor, classes = table.cursor, classify(table.board)
            hands = np.flatnonzero(table.gradable).tolist()
            sets = [combo for combo in hands if classes[combo].made == "set"]
            pairs = [combo for combo in hands if COMBO_NAMES[combo][0] == COMBO_NAMES[combo][2]]
            for combo in {*sets[::3], *pairs[::5], *hands[::40]}:
                evs, equity = cursor.action_evs[:, combo], cursor.equity[table.hero, combo]
                for action in np.flatnonzero(evs.max() - evs > 0.005 * cursor.pot).tolist():
                    bet = action if cursor.node.actions[action].total else int(evs.argmax())
                    hopeless = (
                        street == "river"
                        and cursor.node.actions[bet].total
                        and equity_when_called(cursor.play(bet))[combo] < 0.15
                    )
                    found.append(
                        (street, classes[combo].made, equity, hopeless, error_in(cursor, combo, action))
                    )
    return found


def test_a_hand_with_showdown_value_and_a_chance_when_called_is_not_filed_as_a_bluff(filed):
    paired = MADE[: MADE.index("ace high")]
    fair = {
        error
        for street, made, equity, hopeless, error in filed
        if not hopeless
        if equity >= (0.3 if street == "river" else 0.6) or (made in paired and equity >= 0.25)
    }
    assert "overplayed a fair hand" in fair
    assert not fair & {"bluffed too much", "missed a bluff"}
    assert {"bluffed too much"} <= {error for *_, error in filed} <= {*OPPOSITES, *OPPOSITES.values()}


def test_a_strong_hand_is_never_a_fair_one(filed):
    strong = {error for _, made, equity, _, error in filed if made == "set" or equity >= 0.8}
    assert {"fast-played a strong hand", "missed value"} <= strong
    assert not strong & {"overplayed a fair hand", "underplayed a fair hand", "bluffed too much"}
