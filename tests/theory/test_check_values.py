"""Figures worked out apart from this code, from the formulas in docs/formulas.md."""

from functools import partial

import pytest

from overfold import Bet, Rake, icm_bet, icm_equities, plan_streets
from overfold.text.display import percent, points
from overfold.theory.tables import USUAL_SIZES, by_players, by_size
from overfold.theory.toy import ace_king_queen_folds

close = partial(pytest.approx, abs=6e-7)


@pytest.mark.parametrize(
    ("pot", "size", "mdf", "alpha", "price", "odds"),
    [
        (100, 66, "60.2%", "39.8%", "28.4%", 2.52),
        (1000, 660, "60.2%", "39.8%", "28.4%", 2.52),
        (100, 50, "66.7%", "33.3%", "25.0%", 3),
        (100, 100, "50.0%", "50.0%", "33.3%", 2),
        (100, 200, "33.3%", "66.7%", "40.0%", 1.5),
    ],
)
def test_one_bet(pot, size, mdf, alpha, price, odds):
    bet = Bet(pot, size)
    assert [percent(x) for x in (bet.mdf, bet.alpha, bet.price, bet.bluff_share)] == [
        mdf,
        alpha,
        price,
        price,
    ]
    assert round(bet.value_to_bluff, 2) == odds


def test_usual_sizes():
    mdf = {round(row.size, 2): percent(row.mdf) for row in by_size(Bet(100, 66), USUAL_SIZES)}
    assert (mdf[0.33], mdf[0.67], mdf[0.75]) == ("75.0%", "60.0%", "57.1%")
    assert (min(mdf), max(mdf)) == (0.25, 2)


def test_pot_conventions():
    assert (Bet(100, 66).pot_with_bet, Bet(100, 66).call) == (166, 66)
    assert Bet.from_odds(166, 66) == Bet(100, 66)


def test_multiway():
    table = by_players(Bet(100, 66))
    shares = " ".join(percent(row.defend_each) for row in table.rows)
    assert shares == "60.2% 36.9% 26.5% 20.6% 16.8% 14.2% 12.3% 10.9%"
    assert (points(table.third_player), points(table.last_two_players)) == ("23.3", "3.4")
    assert [row.drop for row in table.rows[:2]] == [None, table.third_player]


@pytest.mark.parametrize(("size", "two", "nine"), [(10, 91, 26), (1, 99, 44)])
def test_small_bets_multiway(size, two, nine):
    assert [round(100 * Bet(100, size, players=n).defend_each) for n in (2, 9)] == [two, nine]


def test_semibluff():
    bluff = Bet(100, 66).semibluff(0.4, 0.3)
    assert [round(x, 1) for x in (bluff.ev, bluff.pure_bluff_ev, bluff.equity_ev)] == [42.2, 0.4, 41.8]
    assert (bluff.alternative, bluff.alternative_ev, bluff.break_even_folds) == ("check", close(30), 0)
    assert bluff.folds_to_beat_alternative == close((30 - 3.6) / (100 - 3.6))


def test_a_semibluff_raise_is_set_beside_calling():
    bluff = Bet(100, 50, raise_to=175).semibluff(0.5, 0.3)
    assert bluff.ev == close(0.5 * 150 + 0.5 * (0.3 * 450 - 175))
    assert (bluff.alternative, bluff.alternative_ev) == ("call", close(0.3 * 200 - 50))
    assert Bet(100, 50, raise_to=175).corrected_mdf(0.3) == close(1 - bluff.folds_to_beat_alternative)


def test_reads():
    read = Bet(300, 100).against_folds(0.8)
    assert (read.response, read.ev, read.gap) == ("bluff", close(220), close(0.55))
    assert Bet(300, 100).against_folds(0.2).response == "no_bluff"
    assert Bet(100, 66).against_folds(0.398).response == "indifferent"
    read = Bet(100, 50).against_bluffs(0.4)
    assert (read.response, read.ev) == ("call", close(0.4 * 150 - 0.6 * 50))
    assert Bet(100, 50).against_bluffs(0.1).response == "fold"


@pytest.mark.parametrize(
    ("equity", "check", "defence"), [(0.15, 0, 0.833333), (0.15, 0.15, 0.708333), (0, 0.15, 0.566667)]
)
def test_corrected_mdf(equity, check, defence):
    assert Bet(100, 50).corrected_mdf(equity, check) == close(defence)


@pytest.mark.parametrize("equity", [0.3, 0.75, 1])
def test_a_bet_that_no_defence_deters(equity):
    assert Bet(100, 50).corrected_mdf(equity) is None


def test_facing_a_raise():
    bet = Bet(100, 50, raise_to=175)
    assert (bet.mdf, bet.price) == close((0.461538, 0.277778))
    misread = Bet(200, 125)
    assert misread.price == close(bet.price)
    assert misread.mdf != close(bet.mdf)
    assert Bet(100, 175, raise_to=500, raiser_in=50).alpha == close(450 / 775)


@pytest.mark.parametrize(("cap", "mdf", "price"), [(None, 0.487179, 0.350877), (3, 0.492386, 0.336700)])
def test_rake(cap, mdf, price):
    bet = Bet(100, 100, rake=Rake(0.05, cap))
    assert (bet.mdf, bet.price) == close((mdf, price))


def test_a_folded_raise_rakes_only_the_matched_pot():
    assert Bet(100, 50, raise_to=175, rake=Rake(0.05)).alpha == close(175 / (175 + 150 - 0.05 * 200))


def test_a_short_stack_caps_bet_and_raise():
    assert Bet(100, 300, stack=50).mdf == close(2 / 3)
    assert Bet(100, 50, raise_to=900, stack=175).mdf == close(0.461538)


@pytest.mark.parametrize(
    ("sizes", "values"),
    [
        (None, [8 / 27, 4 / 9, 2 / 3]),
        ([0.75] * 3, [0.343, 0.49, 0.70]),
        ([0.5, 1, 1.75], [0.305556, 0.407407, 0.611111]),
    ],
)
def test_several_streets(sizes, values):
    plan = plan_streets(100, 1300, sizes=sizes)
    assert [bet.value_share for bet in plan] == close(values)
    assert [bet.size for bet in plan] == close(sizes or [1, 1, 1])


def test_a_plan_ends_when_the_stack_does():
    assert [(bet.street, bet.bet) for bet in plan_streets(100, 250, sizes=[1, 1, 1])] == [
        ("flop", 100),
        ("turn", 150),
    ]


def test_icm_equities():
    assert icm_equities([5000, 3000, 2000], [50, 30, 20]) == close([38.392857, 32.75, 28.857143])
    assert icm_equities([7000, 0, 3000], [50, 30, 20]) == close([44, 20, 36])


@pytest.mark.parametrize(
    ("bettor", "caller", "price", "mdf"), [(1, 2, 0.601334, 0.374976), (2, 1, 0.477400, 0.276098)]
)
def test_icm_bet(bettor, caller, price, mdf):
    table = partial(icm_bet, [3000, 2000, 2000, 1000], bettor=bettor, caller=caller, pot=2000, bet=2000)
    paid, winner_takes_all = table([50, 30, 20]), table([100])
    assert (paid.price, paid.mdf) == close((price, mdf))
    assert (winner_takes_all.price, winner_takes_all.mdf) == close((1 / 3, 1 / 2))


def test_a_player_who_busts_now_finishes_above_one_already_out():
    spot = {"bettor": 1, "caller": 2, "pot": 1000, "bet": 2000}
    assert icm_bet([3000, 2000, 2000, 0], [50, 30, 15, 5], **spot) == icm_bet(
        [3000, 2000, 2000], [50, 30, 15], **spot
    )


def test_ace_king_queen():
    assert ace_king_queen_folds(Bet(100, 50)) == close(17 / 24)
