"""Over many real spots, a grade and its sentences agree with the EVs beside them."""

import random
import re
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import Lock, Spot, solve
from overfold.cards.deck import COMBO_NAMES, COMBOS, unblocked
from overfold.solver.replies import with_locked_replies
from overfold.solver.sampling import Running
from overfold.strategy.explaining import explain
from overfold.strategy.gap import bet_faced
from overfold.strategy.grading import estimating, judge
from overfold.strategy.scale import RIGHT
from overfold.trainer.dealing import Kind
from overfold.trainer.table import Table, draw
from tests.solver.best_response import BestResponse
from tests.trainer.spots import spot

RIVER = Spot("Ks9h5d2c7h", "KQs,99,T8s,A9s,QJs,66", "AA,KJs,86s,QTs,JTs,A5s", pot=100, stack=400)


@pytest.fixture(scope="module")
def verdicts():
    """Every action of many hands, at equilibrium and against an opponent who folds too much."""
    dealer, found, tables = random.Random(12), [], []
    for street in ("flop", "flop", "flop", "turn", "river", "river"):
        for position in ("oop", "ip"):
            for faces in ("bet", "check"):
                tables.append(spot(Kind(street, position, dealer.choice((0.33, 0.75))), dealer, faces))
    start = solve(RIVER, target=1e-3).root
    locks = {at: [Lock(action, "fold", 0.8)] for at, action in enumerate(start.actions) if at}
    tables.append(Table(with_locked_replies(start, locks, Running(1)), ("OOP", "IP"), 0))
    for table in tables:
        for combo in {draw(dealer, table.gradable) for _ in range(20)}:
            for at in range(len(table.cursor.actions)):
                verdict = judge(table.cursor, combo, at, accuracy=table.accuracy)
                found.append((table.cursor, SimpleNamespace(**vars(verdict), combo=combo)))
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


def test_a_drill_gives_a_loss_to_two_digits_and_a_bet_in_full(verdicts):
    rounded = 0
    for cursor, verdict in verdicts:
        amount = estimating(cursor, blind=1)
        assert [each.label(amount).removesuffix(" bb") for each in cursor.node.actions] == list(
            verdict.labels.values()
        )
        if 1 <= verdict.ev_loss < 99:
            assert amount(verdict.ev_loss + 1e-9) == f"{float(f'{verdict.ev_loss + 1e-9:.2g}'):g} bb"
            rounded += 1
    assert rounded > 10


_BETTING = (
    "((gains|wins) too little|wastes|now wins less)|this bluff does not|[^,:]* is (too (big|small)|between)"
)
_FAULTS = {
    "fold": "folding (gives up|misses a raise)",
    "check": "checking misses a bet",
    "call": "calling (costs more|misses a raise)",
    "bet": f"betting {_BETTING}",
    "raise": f"raising {_BETTING}",
}


def number(text):
    return float(text.strip("<>").replace("−", "-").replace(",", ""))


def test_a_wrong_action_is_blamed_and_only_the_best_is_advised(verdicts):
    faults = set()
    for cursor, verdict in (each for each in verdicts if each[1].grade not in RIGHT):
        evs = {option.action: option.ev for option in verdict.options}
        best = max(evs, key=evs.get)
        word = cursor.node.actions[cursor.actions.index(verdict.action)].word
        fault, advised = re.fullmatch(r"With \S+ equity, (.*)\. The best is (.*)\.", verdict.why).groups()
        assert advised == verdict.labels[best]
        assert not re.search("close|this hand|mostly picks", fault)
        found = re.match(_FAULTS[word], fault)
        assert found, fault
        faults.add(re.sub(".* is too (big|small)", r"\1", found[0]))
        if sized := re.search("is (too big|too small|between)", fault):
            right = [
                size
                for action, size in cursor.sizes.items()
                if losses(verdict)[action] <= verdict.noise_floor
            ]
            larger = {size > cursor.sizes[verdict.action] for size in right}
            assert larger == {"too big": {False}, "too small": {True}, "between": {False, True}}[sized[1]]
        else:
            assert ("misses" in fault) == (best in cursor.sizes)
        if short := re.search(r"needs (\d+)% folds, but (\d+)% fold", fault):
            needed, folds = int(short[1]) / 100, folds_to(cursor, verdict)
            won = cursor.pot - cursor.spot.rake.taken(
                cursor.pot + (bet_faced(cursor).call if word == "raise" else 0)
            )
            when_it_fails = (evs[verdict.action] - folds * won) / (1 - folds)
            assert needed == approx((evs[best] - when_it_fails) / (won - when_it_fails), abs=0.006)
            assert int(short[1]) > int(short[2]) == approx(100 * folds, abs=0.51)
    assert len(faults) >= 12


def test_a_size_between_two_right_ones_is_neither_too_small_nor_too_big():
    """Here the middle size meets a reply of its own, which folds every hand that would have paid."""
    sizes = {"river": {"oop": {"bet": "50%, 52%, 54%"}, "ip": {"bet": "none"}}}
    start = solve(Spot("Ks9h5d2c7h", "AA,43s,J3s", "QQ", pot=100, stack=400, sizes=sizes), target=1e-4).root
    folds = {1: 0.0, 2: 1.0, 3: 0.0}
    locks = {at: [Lock(start.actions[at], "fold", rate)] for at, rate in folds.items()}
    cursor, aces = with_locked_replies(start, locks, Running(1)), COMBO_NAMES.index("AsAh")
    assert "bet 52 is between two sizes that earn more" in explain(
        cursor, aces, 2, 5, str, off_path=False
    ).replace(".0", "")


def folds_to(cursor, verdict):
    """How often the action makes the opponent fold, by a plain sum."""
    faced = cursor.play(cursor.actions.index(verdict.action))
    theirs = faced.reach[faced.node.player] * unblocked(COMBOS[verdict.combo])
    return theirs @ faced.strategy[0] / theirs.sum()


def test_a_right_action_is_never_blamed_and_no_wrong_one_is_excused(verdicts):
    kinds = set()
    for cursor, verdict in (each for each in verdicts if each[1].grade in RIGHT):
        sound = [action for action, loss in losses(verdict).items() if loss <= verdict.noise_floor]
        words = {action.word for action in cursor.node.actions if str(action) in sound}
        assert not re.search("The best is|misses|gains too little|too (big|small)", verdict.why)
        if found := re.search("close: (.*) are too near", verdict.why):
            assert re.split(", | and ", found[1]) == [verdict.labels[action] for action in sound]
            usual = [verdict.labels[each.action] for each in verdict.options if each.frequency >= 0.85]
            assert re.findall(r"mostly picks (.*)\.$", verdict.why) == usual * (not cursor.source.locked)
        else:
            found = re.search(r"this hand (\w+)s\b", verdict.why)
            assert {found[1]} == words
        kinds.add(found.re.pattern)
    assert len(kinds) == 2


def test_the_equity_and_the_price_that_are_named(verdicts):
    for cursor, verdict in verdicts:
        assert number(re.match(r"With (\S+)%", verdict.why)[1]) == approx(100 * verdict.equity, abs=1)
        if priced := re.search(r"(price is|short of the|has the|a call needs) ([\d.]+)%", verdict.why):
            pot = cursor.pot + bet_faced(cursor).call
            price = bet_faced(cursor).call / (pot - cursor.spot.rake.taken(pot))
            assert float(priced[2]) == approx(100 * price, abs=0.51)
            assert (verdict.equity >= price) == (priced[1] in ("price is", "has the"))
        else:
            assert "price" not in verdict.why


def test_only_a_hand_that_is_ahead_when_called_is_said_to_want_calls(verdicts):
    aims = set()
    for cursor, verdict in verdicts:
        called = [number(each) for each in re.findall(r"it has (\S+)% against", verdict.why)]
        found = re.search("for (thin )?value|drives out|charges worse|protection|as a block", verdict.why)
        if not found or not called or "hardly a hand" in verdict.why:
            continue
        aims.add(found[0])
        assert (called[-1] > 50) == (found[0] not in ("protection", "as a block"))
        if found[0] == "protection":
            assert len(cursor.board) < 5
        if found[0] == "as a block":
            assert (len(cursor.board), cursor.node.player, cursor.actions[0]) == (5, 0, "check")
    assert aims >= {"for value", "drives out", "protection"}


@pytest.mark.parametrize("theirs", ["KK,QQ,66", "KK,QQ"])
def test_a_hand_that_plays_the_board_never_bets_for_calls(theirs):
    sizes = {"river": {"bet": "50%, allin", "raise": "none"}}
    start = solve(Spot("2s5s4cAc3s", "7h5h,76s", theirs, pot=10, stack=100, sizes=sizes), target=1e-3).root
    locks = {1: [Lock(start.actions[1], "fold", 0.5)], 2: [Lock(start.actions[2], "fold", 0.6)]}
    cursor = with_locked_replies(start, locks, Running(1))
    told = " ".join(judge(cursor, COMBO_NAMES.index("7h5h"), at).why for at in range(3))
    assert "misses a bet for the folds" in told
    assert ("risks more than it gains" if "66" in theirs else "wins too few folds") in told
    assert not re.search("value|drives out|worse hands", told)


def test_folds_that_may_differ_from_a_given_rate_are_said_to_count_blockers(verdicts):
    told = {
        (bool(cursor.source.locked), "blockers" in each.why)
        for cursor, each in verdicts
        if "% fold" in each.why
    }
    assert told == {(True, True), (False, False)}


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
        if found := re.search(
            r"(for value|as a block|for the folds|bluff).* (\d+)% fold, and it has [<>]?(\d+)%", verdict.why
        ):
            staying = theirs - reference.arrive(f"check, {verdict.action}, fold")[1][0]
            called = (beats * apart)[at] @ staying / (apart[at] @ staying)
            assert int(found[2]) == approx(100 - 100 * (apart[at] @ staying) / (apart[at] @ theirs), abs=1)
            assert int(found[3]) == approx(100 * called, abs=1)
            assert (found[1] == "for value") == (called > 0.5)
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
