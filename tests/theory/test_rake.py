"""A rake with a flat fee. The figures are worked by hand."""

import pytest
from pytest import approx  # noqa: PT013

from overfold import Bet, InputError, Rake

JACKPOT = Rake(0.05, cap=3, fee=1.5, fee_from=30)


def test_the_fee_is_taken_from_its_pot_upward_and_beside_the_cap():
    assert [JACKPOT.taken(pot) for pot in (29.99, 30, 60, 500)] == approx([1.4995, 3, 4.5, 4.5])


def test_a_pot_summed_from_decimals_reaches_the_fee():
    assert 0.7 + 2 * 0.1 < 0.9
    assert Rake(0, fee=0.1, fee_from=0.9).taken(0.7 + 2 * 0.1) == 0.1


def test_a_call_that_makes_the_pot_pay_less():
    """A fold pays 29 - 1.45 = 27.55, and a showdown only 30 - 3 = 27."""
    bet = Bet(29, 0.5, rake=JACKPOT)
    assert (bet.alpha, bet.price) == approx((0.5 / 28.05, 0.5 / 27))
    assert bet.against_bluffs(0.5).ev == approx(13.5 - 0.5)
    assert bet.against_folds(0.5).ev == approx(27.55 / 2 - 0.25)
    bluff = bet.semibluff(fold_equity=0.5, equity=0.4)
    assert (bluff.ev, bluff.alternative_ev) == approx(((27.55 + 10.3) / 2, 11.02))
    assert bet.corrected_mdf(0.4, 0.4) == approx(1 - (11.02 - 10.3) / (27.55 - 10.3))


def test_a_raise_pays_the_fee_of_the_pot_that_is_matched():
    """A fold to the raise leaves 30 matched, as a call of the bet would."""
    bet = Bet(20, 5, raise_to=15, rake=JACKPOT)
    assert (bet.alpha, bet.price) == approx((15 / (15 + 25 - 3), 10 / (50 - 4)))
    assert bet.semibluff(0.5, equity=0.5).alternative_ev == approx(27 / 2 - 5)


def test_scaling_changes_every_amount():
    assert JACKPOT.scaled(2) == Rake(0.05, cap=6, fee=3, fee_from=60)
    assert Rake(0.05).scaled(2) == Rake(0.05)


@pytest.mark.parametrize(
    ("rake", "words"),
    [
        (JACKPOT, "5%, up to $3, and $1.5 more from a pot of $30"),
        (Rake(0.045, fee=1, fee_from=30), "4.5%, and $1 more from a pot of $30"),
        (Rake(0, fee=1, fee_from=30), "$1 from a pot of $30"),
        (Rake(0.05, cap=3), "5%, up to $3"),
        (Rake(0.05), "5%"),
        (Rake(0.05, cap=0), "none"),
        (Rake(0), "none"),
    ],
)
def test_in_words(rake, words):
    assert rake.in_words(lambda amount: f"${amount:g}") == words
    assert rake.takes_any == (words != "none") == (rake.taken(100) > 0)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"fee": -1, "fee_from": 30}, "rake_fee"),
        ({"fee": "1", "fee_from": 30}, "rake_fee"),
        ({"fee": 13.5, "fee_from": 30}, "rake_fee"),
        ({"fee": 1}, "rake_fee_from"),
        ({"fee": 1, "fee_from": float("nan")}, "rake_fee_from"),
    ],
)
def test_a_senseless_fee_is_refused(options, field):
    with pytest.raises(InputError) as caught:
        Rake(0.05, **options)
    assert caught.value.field == field
