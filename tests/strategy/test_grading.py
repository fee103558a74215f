"""Over many real spots, a grade and its sentences agree with the EVs beside them."""

import random
import re

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import Spot, solve
from overfold.cards.deck import COMBO_NAMES
from overfold.strategy.gap import bet_faced
from overfold.strategy.grading import judge
from overfold.trainer.dealing import Kind
from tests.solver.best_response import BestResponse
from tests.trainer.spots import spot

RIVER = Spot("Ks9h5d2c7h", "KQs,99,T8s,A9s,QJs,66", "AA,KJs,86s,QTs,JTs,A5s", pot=100, stack=400)


@pytest.fixture(scope="module")
def verdicts():
    dealer, found = random.Random(12), []
    for street in ("flop", "flop", "turn", "river"):
        for position in ("oop", "ip"):
            for faces in ("bet", "check"):
                table = spot(Kind(street, position, dealer.choice((0.33, 0.75))), dealer, faces)
                for combo in {table.dealt(dealer).combo for _ in range(8)}:
                    found += [
                        (table.cursor, judge(table.cursor, combo, at, accuracy=table.accuracy))
                        for at in range(len(table.cursor.actions))
                    ]
    return found


def losses(verdict):
    best = max(option.ev for option in verdict.options)
    return {option.action: best - option.ev for option in verdict.options}


def test_the_grade_follows_from_the_loss_and_the_floor(verdicts):
    for cursor, verdict in verdicts:
        loss, pot, floor = losses(verdict)[verdict.action], cursor.pot, verdict.noise_floor
        steps = [
            ("best", 0),
            ("fine", floor),
            ("inaccuracy", 0.03 * pot),
            ("mistake", 0.12 * pot),
            ("blunder", np.inf),
        ]
        assert verdict.grade == next(grade for grade, most in steps if loss <= most)
        assert verdict.ev_loss == approx(loss if loss > floor else 0)
        assert floor == approx((0.005 if len(cursor.board) == 5 else 0.02) * pot)
        assert floor <= 0.03 * pot
        assert all(losses(verdict)[each.action] <= floor for each in verdict.options if each.frequency >= 0.1)
    assert len({verdict.grade for _, verdict in verdicts}) == 5


def test_the_headline_names_the_grade_the_action_and_the_loss(verdicts):
    for _, verdict in verdicts:
        assert verdict.headline.startswith(f"{verdict.grade.capitalize()}: {verdict.labels[verdict.action]}")
        shown = re.search(r"loses ([\d.]+)", verdict.headline)
        assert float(shown[1] if shown else 0) == approx(verdict.ev_loss, abs=0.0051)


def test_the_explanation_recommends_only_what_the_evs_do(verdicts):
    kinds = set()
    for cursor, verdict in verdicts:
        sound = [action for action, loss in losses(verdict).items() if loss <= verdict.noise_floor]
        words = {action.word for action in cursor.node.actions if str(action) in sound}
        assert float(re.match(r"With [<>]?([\d.]+)%", verdict.why)[1]) == approx(100 * verdict.equity, abs=1)
        if found := re.search("close: (.*) are too near", verdict.why):
            assert re.split(", | and ", found[1]) == [verdict.labels[action] for action in sound]
            usual = [verdict.labels[each.action] for each in verdict.options if each.frequency >= 0.85]
            assert re.findall(r"mostly picks (.*)\.$", verdict.why) == usual
        elif found := re.search(r"does \w+, but (bigger|smaller): (.*) earns the most", verdict.why):
            best = min(losses(verdict), key=losses(verdict).get)
            assert (found[2], verdict.ev_loss > 0) == (verdict.labels[best], True)
            assert (found[1] == "bigger") == (cursor.sizes[best] > cursor.sizes[verdict.action])
        else:
            found = re.search(r"this hand (\w+)s\b", verdict.why)
            assert {found[1]} == words
        kinds.add(found.re.pattern)
        if priced := re.search(r"(price is|short of the|has the|needs) ([\d.]+)%", verdict.why):
            price = bet_faced(cursor).call / (cursor.pot + bet_faced(cursor).call)
            assert float(priced[2]) == approx(100 * price, abs=0.51)
            assert (verdict.equity >= price) == (priced[1] in ("price is", "has the"))
    assert len(kinds) == 3


def test_what_a_bet_meets_and_where_a_hand_stands():
    solution = solve(RIVER, target=1e-4)
    reference, cursor, told = BestResponse(solution), solution.root.follow("check"), 0
    _, (theirs, mine), _ = reference.arrive("check")
    beats, apart = 1 - reference._wins(RIVER.board).T, reference.apart.T
    equities, dealt = (beats * apart) @ theirs / (apart @ theirs), mine * (apart @ theirs)
    for at, hand in enumerate(reference.hands[1]):
        combo = COMBO_NAMES.index(hand)
        action = int(cursor.action_evs[:, combo].argmax())
        verdict = judge(cursor, combo, action)
        assert verdict.equity == approx(equities[at])
        assert verdict.standing == approx(dealt @ (equities > equities[at] + 1e-9) / dealt.sum())
        if found := re.search(r"(value|thinly|bluff).* (\d+)% fold, and it has [<>]?(\d+)%", verdict.why):
            staying = theirs - reference.arrive(f"check, {verdict.action}, fold")[1][0]
            called = (beats * apart)[at] @ staying / (apart[at] @ staying)
            assert int(found[2]) == approx(100 - 100 * (apart[at] @ staying) / (apart[at] @ theirs), abs=1)
            assert int(found[3]) == approx(100 * called, abs=1)
            assert (found[1] == "value") == (called > 0.5)
            told += 1
    assert told > 3


@pytest.mark.parametrize("iterations", [2, 20])
def test_a_hand_whose_frequencies_contradict_its_evs_has_no_grade(iterations):
    solution = solve(RIVER, max_iterations=iterations, target=1e-6)
    cursor, ungraded = solution.root, 0
    for row in solution.node().combos():
        verdict, best = judge(cursor, COMBO_NAMES.index(row.cards), 0), max(row.action_evs.values())
        worst = max(best - row.action_evs[action] for action, share in row.strategy.items() if share >= 0.095)
        floor = max(0.005, 2 * solution.exploitability) * cursor.pot
        assert (verdict is None) == (solution.exploitability > 0.015 or worst > floor)
        ungraded += verdict is None
    assert ungraded
