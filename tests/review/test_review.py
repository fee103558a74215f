import math
import re
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from statistics import fmean

import pytest
from pytest import approx  # noqa: PT013

from overfold import Rake, Spot, solve
from overfold.cards.deck import read_board, read_combo, unblocked
from overfold.cards.grid import CELL_OF
from overfold.cards.presets import PRESETS, WRITTEN
from overfold.game.terms import FLOP, RIVER, TURN
from overfold.game.tree import build_tree
from overfold.histories.description import describe
from overfold.histories.hand import UNIT, Hand
from overfold.histories.outcomes import heads_up_from
from overfold.histories.replay import replay
from overfold.histories.sources import Sources
from overfold.mistakes.keeping import review
from overfold.players.measured.choices import lines_of
from overfold.players.measured.models import pluribus
from overfold.review import grades
from overfold.review.finding import hand_in, pasted_hand
from overfold.review.following import HeadsUpHand
from overfold.review.narrowing import narrowed
from overfold.review.presets import assumed_range
from overfold.review.reports import Decision
from overfold.review.story import tell
from overfold.review.trees import CHECK, CHECKING, FULLER, LEAN_CHECK, QUICK, USUAL, sizes_for
from overfold.store.opening import open_database
from overfold.strategy.scale import RIGHT
from scripts.multiway_habits import multiway_in
from tests.histories.writing import one_hand, printed

CALLED_DOWN = one_hand(
    1, folds=False
)  # With QcJc on Ks9h5d 2c 7h, the big blind calls a pot-sized river bet.
SHORT = CALLED_DOWN.replace("$100 in chips", "$20 in chips")  # Its trees are small.
THREE_WAY_FLOP = (
    one_hand(1, folds=True)
    .replace("small: folds", "small: calls $2")
    .replace("me: checks", "small: folds\nme: checks")
    .replace("$5.50", "$7.50")
)
NARROW = ["--oop", "99,KQs,QJs", "--ip", "KK,AA"]


def against_the_button(actions, cards, stack):
    """A heads-up hand on Ks9h5d 2c 7h with blinds of 1 and 2. Nobody is paid yet."""
    stacks = dict.fromkeys(("b", "me"), stack * UNIT)
    hand = Hand("x", "1", None, "no-limit", False, "", 2 * UNIT, stacks, printed(actions), "Ks9h5d2c7h")
    return replace(hand, cards={"me": cards}, hero="me")


def preflop(*actions):
    """A hand in which these players enter the pot, everyone else folds, and the first on the flop takes it."""
    entered = {name for name, *_ in actions}
    moves = [(0, "SB", "blind", UNIT), (0, "BB", "blind", 2 * UNIT)]
    waiting = list(actions)
    for name in ("UTG", "HJ", "CO", "BTN", "SB", "BB"):
        _, verb, amount = waiting.pop(0) if name in entered else (name, "fold", None)
        moves.append((0, name, verb, amount and amount * UNIT))
    moves += [(0, name, verb, amount and amount * UNIT) for name, verb, amount in waiting]
    first, second = sorted(entered, key=("SB", "BB", "UTG", "HJ", "CO", "BTN").index)
    moves += [(1, first, "raise", 2 * UNIT), (1, second, "fold", None)]
    stacks = dict.fromkeys(("SB", "BB", "UTG", "HJ", "CO", "BTN"), 200 * UNIT)
    played = replay(
        Hand(
            "x", "1", None, "no-limit", False, "", 2 * UNIT, stacks, printed(moves), "Ks9h5d", cashed_out=True
        )
    )
    return assumed_range(describe(played).line, first), assumed_range(describe(played).line, second)


@pytest.mark.parametrize(
    ("actions", "ranges"),
    [
        ([("CO", "raise to", 5), ("BB", "call", None)], ("bb_call_vs_co", "co_open")),
        ([("UTG", "raise to", 5), ("BTN", "call", None)], ("utg_open", "written_btn_call_vs_utg")),
        (
            [("BTN", "raise to", 5), ("SB", "raise to", 22), ("BTN", "call", None)],
            ("sb_3bet_vs_btn", "btn_call_vs_sb_3bet"),
        ),
        (
            [("HJ", "raise to", 5), ("BB", "raise to", 22), ("HJ", "raise to", 50), ("BB", "call", None)],
            ("written_call_vs_4bet", "any_4bet"),
        ),
        ([("SB", "call", None), ("BB", "check", None)], ("written_sb_limp", "written_bb_check_vs_limp")),
        (
            [("HJ", "call", None), ("BTN", "raise to", 9), ("HJ", "call", None)],
            ("open_limp", "raise_vs_limp"),
        ),
    ],
)
def test_presets_follow_the_preflop_action(actions, ranges):
    assert preflop(*actions) == ranges
    assert set(ranges) <= {*PRESETS, *WRITTEN}


def test_the_price_and_mdf_at_every_bet():
    faced = [
        (step.street, step.price, step.mdf)
        for step in tell(open_database(), pasted_hand(CALLED_DOWN)).steps
        if step.action == "call"
    ]
    assert faced == [
        ("preflop", approx(1.5 / 5.5), approx(1.5 / 4)),
        ("flop", approx(1 / 4), approx(2 / 3)),
        ("river", approx(1 / 3), approx(1 / 2)),
    ]


def test_a_call_before_the_flop_pays_rake_and_a_steal_does_not():
    played = pasted_hand(CALLED_DOWN)
    raked = replace(played, hand=replace(played.hand, rake_rule=Rake(0.05)))
    call = next(step for step in tell(open_database(), raked).steps if step.action == "call")
    assert (call.price, call.mdf) == approx((1.5 / (0.95 * 5.5), 1.5 / 4))


def test_a_raise_between_the_blinds_with_no_dead_money():
    actions = [
        (0, "s", "blind", UNIT),
        (0, "b", "blind", 2 * UNIT),
        (0, "s", "raise to", 6 * UNIT),
        (0, "b", "fold", None),
    ]
    hand = Hand(
        "x",
        "1",
        None,
        "no-limit",
        False,
        "",
        2 * UNIT,
        {"s": None, "b": None},
        printed(actions),
        won={"s": 4 * UNIT},
    )
    fold = tell(open_database(), replay(hand)).steps[-1]
    assert (fold.price, fold.mdf) == approx((4 / 12, 3 / 8))


def test_cards_that_block_the_whole_range_get_no_grade():
    result = review(open_database(), pasted_hand(CALLED_DOWN), ranges=["99,QJs", "QcQd"])
    assert {decision.grade for decision in result.decisions} == {None}


def test_grades_use_the_real_sizes(run, tmp_path):
    (tmp_path / "a.txt").write_text(SHORT)
    document = run("review --json", tmp_path / "a.txt", *NARROW).json
    made = [f"{each['street']} {each['action']}" for each in document["decisions"]]
    assert made == ["preflop call", "flop check", "flop call", "turn check", "river check", "river call"]
    river = document["decisions"][-1]  # Queen high calls 11 against a range that always wins.
    assert (river["line"], river["ev_loss"], river["grade"]) == (
        "check, bet 11",
        approx(11, abs=0.01),
        "blunder",
    )
    run("import", tmp_path / "a.txt")
    assert "Blunder: call loses 11" in run("review --hand 1", *NARROW).out
    assert run("review --hand 2").code == 2
    assert "its players are" in run("review --hand 1 --player nobody").err


def test_a_hand_outside_the_range_is_still_graded():
    result = review(open_database(), pasted_hand(SHORT), ranges=["99,KQs", "KK,AA"])
    assert any("QcJc is outside the range" in note for note in result.notes)
    assert result.decisions[-1].ev_loss == approx(11, abs=0.01)


@pytest.mark.parametrize(
    ("text", "player", "reason"),
    [
        (CALLED_DOWN.replace("No Limit", "Limit"), "", "limit hold'em"),
        (one_hand(1, folds=True), "opener", "does not show the cards"),
        (CALLED_DOWN, "small", "does not show the cards of small"),
        (THREE_WAY_FLOP, "", "no street here begins with just two players"),
    ],
)
def test_hands_that_cannot_be_solved_get_the_figures_and_the_reason(text, player, reason):
    result = review(open_database(), pasted_hand(text), player)
    assert reason in result.notes[0]
    assert any(step.price for step in result.steps)
    assert {decision.grade for decision in result.decisions} <= {None}


def test_the_review_page_needs_no_solve_for_the_figures(client):
    sample = Path(__file__).parents[1] / "histories/samples/pokerstars.txt"
    # A call of 4 for a pot of 18.25, less the rake of 0.91.
    page = client.get("/review", params={"text": sample.read_text("utf-8")}).text
    assert "A call needs 23% equity." in page
    assert "holds no hand history" in client.get("/review", params={"text": "I had aces"}).text


def test_a_stopped_review_grades_nothing_and_offers_a_way_on():
    result = review(open_database(), pasted_hand(SHORT), ranges=NARROW[1::2], stop=lambda: True)
    assert (result.graded, result.finished, result.further_effort) == ([], False, 0)
    assert result.total == "cannot tell"
    assert "Stopped before the flop" in result.notes[-1]


def test_the_floor_of_the_flop_holds_on_later_streets_and_effort_narrows_it():
    for effort, share in ((0, 0.02), (1, 0.01)):
        result = review(open_database(), pasted_hand(SHORT), ranges=NARROW[1::2], effort=effort)
        floors = [each.noise_floor / result.steps[each.step].pot for each in result.graded]
        assert floors == approx([share] * len(floors))
        assert (result.graded[-1].street, result.further_effort) == ("river", effort + 1)


def test_a_costly_grade_comes_from_the_fuller_tree_and_is_in_big_blinds():
    doubled = re.sub(r"\$([\d.]+)", lambda found: f"${2 * float(found[1]):.2f}", SHORT)
    result = review(open_database(), pasted_hand(doubled), ranges=NARROW[1::2])
    river = result.decisions[-1]
    assert (river.ev_loss, river.ev_loss_bb) == approx((22, 11), abs=0.01)
    assert (river.headline, river.labels["call"]) == ("Blunder: call loses 11 bb", "call")
    assert len(river.spot["sizes"]["river"]["oop"]["bet"]) == len(FULLER[RIVER].bets)
    assert result.lost == approx(sum(each.ev_loss for each in result.graded))
    assert replace(result, decisions=[river]).total == "11 bb"
    assert replace(result, decisions=[river, Decision("turn", "check", 0)]).total == "at least 11 bb"


@pytest.mark.parametrize("plan", [USUAL, CHECKING, FULLER])
def test_the_stacks_can_go_in_on_every_tree_that_may_show_a_loss(plan):
    played = pasted_hand(CALLED_DOWN)
    hand = HeadsUpHand(played, tell(open_database(), played, presets=True))
    for street in (FLOP, TURN, RIVER):
        sizes = sizes_for(plan, [move for move in played.moves if move.street == street], hand.pair)
        tree = build_tree(Spot(played.hand.board[: 2 * street.cards], "QQ", "JJ", sizes=sizes, max_raises=1))
        # Even after every earlier street was checked through.
        assert any(node.before == 0 and node.matched == 97.5 for node in tree[-1])


@pytest.mark.parametrize(("cards", "shove", "holds"), [("4c3c", 54, True), ("Ac9c", 200, False)])
def test_after_a_move_that_the_solver_never_makes_a_verdict_must_hold_on_any_reading(cards, shove, holds):
    """The hero calls a shove of many pots. Four high loses whatever shoved; second pair beats most of the range."""
    actions = [
        (0, "b", "blind", UNIT),
        (0, "me", "blind", 2 * UNIT),
        (0, "b", "raise to", 6 * UNIT),
        (0, "me", "call"),
    ]
    actions += [(1, "me", "check"), (1, "b", "raise", shove * UNIT), (1, "me", "call")]
    hand = against_the_button(actions, cards, stack=shove + 6)
    hand.pay("b", 2 * (shove + 6) * UNIT)
    call = review(open_database(), replay(hand), ranges=["99,55,A9s,43s", "KK,88,77"]).decisions[-1]
    assert (
        f"Their range is a guess: the solver hardly ever plays their flop all-in for {shove // 2} bb."
        in call.doubt
    )
    assert ("with any hand" in call.doubt, "depends on that guess" in call.doubt) == (holds, not holds)
    assert call.grade == ("blunder" if holds else None)


@pytest.mark.parametrize(("cards", "holds"), [("4c3c", True), ("Ac9c", False)])
def test_a_fold_to_a_move_that_the_solver_never_makes_is_right_only_on_any_reading(cards, holds):
    actions = [(0, "b", "blind", UNIT), (0, "me", "blind", 2 * UNIT), (0, "b", "raise to", 6 * UNIT)]
    actions += [(0, "me", "call"), (1, "me", "check"), (1, "b", "raise", 200 * UNIT), (1, "me", "fold")]
    hand = against_the_button(actions, cards, stack=206)
    hand.pay("b", 12 * UNIT)
    fold = review(open_database(), replay(hand), ranges=["99,55,A9s,43s", "KK,88,77"]).decisions[-1]
    assert (fold.grade, fold.ev_loss_range_bb[0]) == ("best" if holds else None, 0)
    # Against the whole range, second pair has about three quarters of a pot of 206 bb, for a call of 100.
    assert fold.ev_loss_range_bb[1] == 0 if holds else 40 < fold.ev_loss_range_bb[1] < 80


@pytest.mark.slow
def test_checking_back_a_full_house_is_no_blunder(shared):
    played = hand_in(Sources([shared / "histories/sites.zip"]), "41888200000", "", field="file")
    assert [
        each.grade in RIGHT
        for each in review(open_database(), played, presets=True).decisions
        if each.street == "turn"
    ] == [True]


def test_a_move_that_the_whole_range_never_makes_says_what_it_is_valued_against():
    actions = [(0, "b", "blind", UNIT), (0, "me", "blind", 2 * UNIT), (0, "b", "call"), (0, "me", "check")]
    hand = against_the_button([*actions, (1, "me", "raise", 8 * UNIT), (1, "b", "call")], "4c3c", stack=10)
    hand.pay("b", 20 * UNIT)
    (shove,) = review(open_database(), replay(hand), ranges=["43s,QQ", "KK,99"]).decisions
    assert (shove.grade, "an opponent who is ready for it" in shove.doubt) == ("blunder", True)
    # It is always called by a set, and wins only with A2, 62 or 76 to come: 48 of 990 run-outs.
    assert shove.ev_loss == approx(8 - 20 * 48 / 990, abs=0.2)


def test_too_little_memory_is_a_note_and_not_a_grade(monkeypatch):
    monkeypatch.setattr("overfold.solver.fitting.free_memory", lambda: 1000)
    result = review(open_database(), pasted_hand(CALLED_DOWN), ranges=NARROW[1::2])
    assert (result.graded, "Too little memory" in result.notes[-1]) == ([], True)


def test_whoever_is_raised_may_raise_again():
    actions = [(0, "b", "blind", UNIT), (0, "me", "blind", 2 * UNIT), (0, "b", "call"), (0, "me", "check")]
    actions += [(street, name, "check") for street in (1, 2) for name in ("me", "b")]
    actions += [(3, "me", "raise", 2 * UNIT), (3, "b", "raise to", 4 * UNIT), (3, "me", "call")]
    hand = against_the_button(actions, "8c6c", stack=40)
    hand.pay("me", 12 * UNIT)
    heads_up = HeadsUpHand(replay(hand), tell(open_database(), replay(hand), presets=True))
    before = solve(Spot("Ks9h5d2c", "86s", "KK", pot=4, stack=38), max_iterations=1).root.follow("x, x")
    *_, raised = heads_up.follow(RIVER, solve(heads_up.spot(RIVER, USUAL, before), max_iterations=1).root)
    assert raised.cursor.actions[-1] == "allin 38"


def test_each_steps_amount_and_pot():
    steps = [
        (step.amount, step.pot)
        for step in tell(open_database(), pasted_hand(CALLED_DOWN)).steps
        if step.amount
    ]
    assert steps == [(2.5, 1.5), (1.5, 4), (2.75, 5.5), (2.75, 8.25), (11, 11), (11, 22)]


def test_a_pot_that_starts_multiway_is_graded_from_the_turn():
    text = SHORT.replace("small: folds", "small: calls $2").replace(
        "5d]\nme: checks", "5d]\nsmall: folds\nme: checks"
    )
    played = pasted_hand(text.replace("$33", "$35"))
    result = review(open_database(), played, ranges=NARROW[1::2])
    assert [each.street for each in result.graded] == ["turn", "river", "river"]
    assert ("grades start on the turn" in result.notes[0], "rough" in result.notes[0]) == (True, True)
    assert (result.graded[0].spot["pot"], result.graded[0].spot["stack"]) == (13, 14.75)
    assert (result.graded[-1].ev_loss, result.graded[-1].noise_floor) == approx((11, 0.03 * 24), abs=0.01)
    # The caller's range keeps its pairs, and loses most of its air.
    called = (
        HeadsUpHand(played, tell(open_database(), played, presets=True))
        .spot(TURN, USUAL, None)
        .oop_range.weights
    )
    assert called["Kc7c"] > 4 * called["Jc3c"] > 0


def test_narrowing_foretells_the_cards_in_real_multiway_pots(shared):
    gains = []
    for played in islice(
        (each for each in multiway_in(shared / "histories/pluribus.zip") if heads_up_from(each)[1]), 40
    ):
        (street, pair), board = heads_up_from(played), read_board(played.hand.board)
        for player in pair:
            before = pluribus().chances(lines_of(played)[player])[CELL_OF]
            after, before = (
                narrowed(played, player, before, board, street),
                before * unblocked(board[: street.cards]),
            )
            combo = read_combo("cards", played.hand.cards[player])
            gains.append(math.log2(after[combo] / after.sum() / (before[combo] / before.sum())))
    assert fmean(gains) > 0.1


def test_cash_hands_are_solved_with_their_rake(run, tmp_path):
    def raked(number, rake):
        return (
            SHORT.replace("#1:", f"#{number}:")
            .replace("collected $33", f"collected ${33 - rake}")
            .replace("Rake $0", f"Rake ${rake}")
        )

    alone = review(open_database(), pasted_hand(raked(1, 1.65)), ranges=["KK", "QQ"])
    assert (alone.rake, alone.decisions[0].spot["rake"]) == (Rake(0.05), {"rate": 0.05, "cap": None})
    small = one_hand(2, folds=True)
    flop_call = SHORT.partition("opener: bets $11")[0].replace("#1:", "#3:") + (
        "opener: checks\n*** SHOW DOWN ***\nopener: shows [Kd Kh]\n"
        "opener collected $10.45 from pot\n*** SUMMARY ***\nTotal pot $11 | Rake $0.55"
    )
    (tmp_path / "a.txt").write_text("\n\n".join([raked(1, 1), small, flop_call]))
    assert run("import --json", tmp_path / "a.txt").json["imported"] == 3
    assert tell(open_database(), pasted_hand(raked(9, 1))).rake == Rake(0.05, cap=1)


def test_a_loss_is_never_shown_on_the_word_of_the_first_pass(monkeypatch):
    """A blunder on the flop is found again on the usual tree. Any other loss takes the fuller one."""
    ways, solve_street = [], grades._Grader._solve
    monkeypatch.setattr(
        grades._Grader, "_solve", lambda *given: ways.append(given[3]) or solve_street(*given)
    )
    actions = [(0, "b", "blind", UNIT), (0, "me", "blind", 2 * UNIT), (0, "b", "call"), (0, "me", "check")]
    actions += [(1, "me", "check"), (1, "b", "raise", UNIT), (1, "me", "fold")]

    def fold(cards):
        ways.clear()
        hand = against_the_button(actions, cards, stack=3)
        hand.pay("b", 4 * UNIT)
        result = review(open_database(), replay(hand), ranges=["AcAd,A5s,43s,87s,T8s,66", "QQ"])
        return result.decisions[-1].grade, [way for way, _ in groupby(ways)]

    assert fold("4c3c") == ("best", [QUICK])
    assert fold("AcAd") == ("blunder", [QUICK, LEAN_CHECK])
    # An ace, a five or two hearts win 22% of the time, where the price is 17%.
    assert fold("Ah5h") == ("mistake", [QUICK, LEAN_CHECK, CHECK])
