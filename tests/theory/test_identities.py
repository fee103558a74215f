"""What must hold for every bet."""

import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from overfold import Bet, InputError, Rake, icm_equities, plan_streets

amounts = st.floats(0.01, 1e6)
shares = st.floats(0, 1)


@st.composite
def with_fees(draw):
    fee_from = draw(amounts)
    fee = fee_from * draw(st.floats(0.01, 0.29))
    return Rake(draw(st.floats(0, 0.2)), draw(st.none() | amounts), fee=fee, fee_from=fee_from)


rakes = st.builds(Rake, st.floats(0, 0.2), st.none() | amounts) | with_fees()


@given(amounts, amounts, rakes)
def test_mdf_and_alpha_sum_to_one(pot, size, rake):
    bet = Bet(pot, size, rake=rake)
    assert bet.mdf + bet.alpha == approx(1)
    assert Bet(pot, size).mdf == approx(pot / (pot + size))
    assert 0 < bet.mdf < 1


@given(amounts, amounts, st.floats(0.001, 1000))
def test_only_the_ratio_matters(pot, size, scale):
    bet, scaled = Bet(pot, size), Bet(pot * scale, size * scale)
    assert (bet.alpha, bet.price) == approx((scaled.alpha, scaled.price))


@given(amounts, amounts, st.integers(2, 9))
def test_the_folds_multiply_back_to_alpha(pot, size, players):
    bet = Bet(pot, size, players=players)
    assert (1 - bet.defend_each) ** (players - 1) == approx(bet.alpha)


@given(amounts, amounts, rakes)
def test_both_players_are_indifferent(pot, size, rake):
    bet = Bet(pot, size, rake=rake)

    def net(matched):
        fee = rake.fee if matched > rake.fee_from or math.isclose(matched, rake.fee_from) else 0
        return matched - min(rake.rate * matched, math.inf if rake.cap is None else rake.cap) - fee

    bluff = bet.alpha * net(pot) - bet.mdf * size
    call = bet.bluff_share * (net(pot + 2 * size) - size) - (1 - bet.bluff_share) * size
    assert (bluff, call) == approx((0, 0), abs=1e-9 * (pot + size))


@given(amounts, amounts, st.floats(1.01, 10), st.sampled_from([0, 0.2, 0.9]), st.floats(1.01, 20), rakes)
def test_both_players_are_indifferent_to_a_raise(pot, size, times, part, depth, rake):
    total, already = size * min(times, depth), size * part
    bet = Bet(pot, size, raise_to=size * times, raiser_in=already, stack=size * depth, rake=rake)
    bluff = bet.alpha * (pot + size + already - rake.taken(pot + 2 * size)) - bet.mdf * (total - already)
    call = bet.price * (pot + size + total - rake.taken(pot + 2 * total)) - (1 - bet.price) * (total - size)
    assert (bluff, call) == approx((0, 0), abs=1e-9 * (pot + total))


@given(st.floats(0.01, 10), shares, shares)
def test_corrected_mdf_levels_betting_and_checking(size, equity, check):
    defence = Bet(1, size).corrected_mdf(equity, check)
    called = equity * (1 + 2 * size) - size
    if defence is None:
        assert called >= check - 1e-12
    else:
        assert 0 <= defence <= 1
        assert (1 - defence) + defence * called == approx(check, abs=1e-9)


@given(amounts, amounts, st.integers(1, 3))
def test_even_bets_end_all_in(pot, stack, streets):
    plan = plan_streets(pot, stack, streets=streets)
    assert sum(bet.bet for bet in plan) == approx(stack)
    assert [bet.size for bet in plan] == approx([plan[0].size] * streets)


@st.composite
def tournaments(draw, most, least_chips):
    stacks = [
        draw(st.integers(1, 10**6)),
        *draw(st.lists(st.integers(least_chips, 10**6), min_size=1, max_size=most - 1)),
    ]
    return stacks, sorted(
        draw(st.lists(st.integers(1, 1000), min_size=1, max_size=len(stacks))), reverse=True
    )


@given(tournaments(most=10, least_chips=0))
def test_icm_equities_sum_to_the_prizes(tournament):
    assert sum(icm_equities(*tournament)) == approx(sum(tournament[1]))


@given(tournaments(most=5, least_chips=1))
def test_icm_agrees_with_listing_every_finishing_order(tournament):
    stacks, prizes = tournament
    expected = [0] * len(stacks)
    for order in itertools.permutations(range(len(stacks))):
        chance = math.prod(stacks[seat] / sum(stacks[s] for s in order[i:]) for i, seat in enumerate(order))
        for seat, prize in zip(order, prizes, strict=False):
            expected[seat] += chance * prize
    assert icm_equities(stacks, prizes) == approx(expected)


@pytest.mark.parametrize("value", [0, -1, math.nan, math.inf, "66", None, True, 10**400])
def test_the_library_raises_one_type_that_names_the_field(value):
    with pytest.raises(InputError) as caught:
        Bet(100, value)
    assert caught.value.field == "size"
    with pytest.raises(InputError, match=r"^stacks: "):
        icm_equities(value, [1])
