import json

import pytest
from pytest import approx  # noqa: PT013

from overfold import Bet, InputError, Range, plan_bluffs, plan_defence, range_equity
from tests import oracle


@pytest.mark.parametrize("board", ["Td9d6h", "QsQh3d8d", "Ad9d5d2d7h"])
def test_each_combo_against_dealing_every_run_out(board):
    theirs = Range("AA:0.3,KdQd,JTs:0.5,8h7h,AcKs")
    for row in range_equity("AsKs,AcKs,KdJd,6s6c,JhTh", theirs, board).ranges[0]:
        assert row.equity == approx(oracle.equity(row.cards, theirs.weights, board), abs=1e-12)


def test_every_reference_spot(shared):
    for name, solved in json.loads((shared / "reference/solved.json").read_text()).items():
        spot = json.loads((shared / f"reference/spots/{name}.json").read_text())
        result = range_equity(spot["oop_range"], spot["ip_range"], spot["board"])
        assert result.equity == approx((solved["equity_oop"], 1 - solved["equity_oop"]), abs=1e-6), name


def test_preflop_against_dealing_every_board():
    from itertools import combinations

    from phevaluator import evaluate_7cards

    won = 0
    mine, theirs = ([oracle.DECK.index(card) for card in oracle.split(hand)] for hand in ("Ad5d", "Kh5c"))
    for board in combinations(set(range(52)) - {*mine, *theirs}, 5):
        first, second = evaluate_7cards(*mine, *board), evaluate_7cards(*theirs, *board)
        won += (first < second) + (first <= second)
    assert range_equity("Ad5d", "Kh5c").equity[0] == approx(won / 2 / 1_712_304, abs=1e-12)


def test_preflop_ranges():
    assert range_equity("AA", "random").equity[0] == approx(0.852, abs=5e-4)  # The textbook figure.
    assert sum(range_equity("btn_open", "AhKh,22:0.3").equity) == approx(1)


@pytest.mark.parametrize(
    ("hands", "vs", "board", "message"),
    [
        ("AsKs", "AsQs", "", "block each other"),
        ("AsKs", "QQ", "As2c3d", "no hand left"),
        ("AA", "", "", "^vs: is empty"),
    ],
)
def test_impossible_matchups(hands, vs, board, message):
    with pytest.raises(InputError, match=message):
        range_equity(hands, vs, board)


@pytest.mark.parametrize("board", ["QsQh3d", "Td9d6h2c", "Ks9h5d2c7h"])
@pytest.mark.parametrize("players", [2, 4])
def test_the_defence_meets_its_share_from_the_top(board, players):
    plan = plan_defence("bb_call_vs_btn", "btn_open", board, Bet(100, 66, players=players))
    total = sum(row.weight for row in plan.combos)
    share = 1 - (66 / 166) ** (1 / (players - 1))
    assert sum(row.weight * row.defend for row in plan.combos) / total == approx(share) == plan.defended_share
    assert [row.defend for row in plan.combos] == sorted((row.defend for row in plan.combos), reverse=True)
    assert len({row.defend for row in plan.combos} - {0, 1}) <= 1
    assert sum(row.combos for row in plan.classes if not row.draw) == approx(total)
    assert Range(plan.defend_range).without(board).combos == approx(share * total, abs=0.01)


def test_equal_hands_mix_alike_and_the_price_gives_its_own_answer():
    plan = plan_defence("99,QQ,JJ", "AA,4c3c", "Ks9h5d2c7h", Bet(100, 100))
    by_rank = {rank: {round(row.defend, 9) for row in plan.combos if row.cards[0] == rank} for rank in "9QJ"}
    assert by_rank == {"9": {1}, "Q": {4.5 / 12}, "J": {4.5 / 12}}
    assert plan.priced_share == approx(3 / 15)
    assert "too strong" in plan.summary


def test_draws_count_through_their_run_outs():
    plan = plan_defence("8d7d,2c2s", "AT,KT", "Td9d3h", Bet(100, 100))
    assert [(row.cards, row.defend) for row in plan.combos] == [("8d7d", 1), ("2s2c", 0)]


def test_a_draw_to_the_nuts_defends_before_a_weak_pair_with_more_equity():
    draw, pair = plan_defence("8h7h,3c3d", "btn_open", "Ks9h5d", Bet(100, 100)).combos
    assert (draw.cards, draw.defend, pair.defend) == ("8h7h", 1, 0)
    assert draw.equity < pair.equity


def test_the_best_bluff_blocks_calls_and_leaves_folds():
    plan = plan_bluffs("99,Kc3c,Qc3c", "KQo,KJo,QQ", "As9h5d2c7h", Bet(100, 50), calls="KQo,KJo")
    assert (plan.value_combos, plan.bluffs_allowed) == approx((3, 1))
    (best,) = (row for row in plan.combos if row.role == "bluff")
    assert (best.cards, best.calls_blocked, best.folds_blocked) == ("Kc3c", approx(6 / 24), 0)
    assert best.gain == approx(6 / 24 * 100 - 18 / 24 * 50)
    assert plan.balance == "over-bluffed"


def test_earlier_streets_carry_more_bluffs_and_prefer_draws():
    plan = plan_bluffs("btn_open", "bb_call_vs_btn", "Td9d3h", Bet(100, 100), value="TT,99")
    assert plan.bluff_share == approx(19 / 27)
    weight = {
        role: sum(row.weight for row in plan.combos if row.role == role)
        for role in ("value", "bluff", "check")
    }
    assert weight["bluff"] / (weight["bluff"] + weight["value"]) == approx(19 / 27)
    assert sum(weight.values()) == approx(Range("btn_open").without("Td9d3h").combos)
    assert all(
        "flush draw" in row.hand_class or "open-ender" in row.hand_class
        for row in plan.combos
        if row.role == "bluff"
    )


def test_a_range_short_of_bluffs():
    plan = plan_bluffs("AA,4c3c", "QQ", "Ks9h5d2c7h", Bet(100, 100))
    assert (plan.balance, plan.bluff_combos, plan.bluffs_allowed) == ("under-bluffed", 1, approx(3))


def test_showdown_hands_bluff_last_and_a_balanced_range_is_called_so():
    board, bet = "Ks9h5d2c7h", Bet(100, 100)
    plan = plan_bluffs("AA,QQ,43s", "KQ,JTs,J8s,T4s,64s", board, bet, calls="KQ")
    assert {row.cards[0] for row in plan.combos if row.role == "bluff"} == {"4"}
    assert plan_bluffs("AA,43s:0.75", "QQ", board, bet).balance == "balanced"


def test_early_value_must_beat_the_hands_that_call_every_street():
    # Queens beat most flop calls (jacks and tens), but not the kings that would call three pot-sized bets.
    plan = plan_bluffs("AA,QQ,43s", "KK,JJ,TT,76o,64o", "9s8h2d", Bet(100, 100), calls="KK,JJ,TT")
    assert plan.value_range == "AA"
