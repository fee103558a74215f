"""Fitting the rake to what pots paid. Made-up amounts are in cents."""

import random
from collections import defaultdict
from statistics import fmean

import pytest
from pytest import approx  # noqa: PT013

from overfold import Rake
from overfold.histories.bets import stakes_of
from overfold.histories.hand import UNIT
from overfold.histories.outcomes import rake_of, saw_flop
from overfold.histories.parsing import Parsed, parse_blocks, read_hand
from overfold.histories.sources import Sources
from overfold.review.finding import pasted_hand
from overfold.review.rake import fit_rake, rake_for
from overfold.store.opening import open_database
from tests.histories.test_wordings import HAND
from tests.store.test_copies import bring

CENT = UNIT // 100


def dealt(pays, blind, count, seed=0):
    """Pots of 8 to 300 big blinds, most of them small, each with what it pays."""
    chance = random.Random(seed)
    pots = [round(blind * 8 * 37.5 ** chance.random() ** 1.5) for _ in range(count)]
    return [(pot * CENT, pays(pot, chance) * CENT) for pot in pots]


def in_blinds(pots, blind):
    return fit_rake(pots, blind * CENT).scaled(100 / blind)


@pytest.mark.parametrize(("cap", "fee", "fee_from"), [(300, 150, 3000), (100, 100, 4000), (800, 100, 1500)])
def test_a_fee_is_found_before_or_after_the_cap(cap, fee, fee_from):
    pots = dealt(lambda pot, _: min(round(pot / 20), cap) + (fee if pot >= fee_from else 0), 100, 400)
    rake = in_blinds(pots, 100)
    assert (rake.rate, rake.fee_from) == (0.05, fee_from / 100)
    assert (rake.cap, rake.fee) == approx((cap / 100, fee / 100), abs=0.02)


def test_odd_pots_move_nothing():
    pots = dealt(lambda pot, _: min(round(pot / 20), 300) + (150 if pot >= 3000 else 0), 100, 300)
    dropped, unprinted, side_game = (35 * UNIT, UNIT), (200 * UNIT, 0), (400 * UNIT, 9 * UNIT)
    rake = in_blinds([*pots, *[dropped, unprinted, side_game] * 3], 100)
    assert (rake.rate, rake.fee_from) == (0.05, 30)
    assert (rake.cap, rake.fee) == approx((3, 1.5), abs=0.02)


WITHOUT_A_FEE = {
    "rounded down to cents": (2, lambda pot, _: min(pot // 20, 30)),
    "a cent in forty": (2, lambda pot, _: pot // 40),
    "five cents in each dollar": (2, lambda pot, _: pot // 100 * 5),
    "a dollar in twenty": (100, lambda pot, _: min(pot // 2000, 3) * 100),
    "a cap by players": (100, lambda pot, chance: min(pot // 20, chance.choice([100, 200, 300]))),
    "some tables unraked": (25, lambda pot, chance: chance.choice([0, pot // 20])),
}


@pytest.mark.parametrize("kind", WITHOUT_A_FEE)
@pytest.mark.parametrize("count", [1, 3, 12, 30, 300])
def test_no_step_is_found_where_there_is_no_fee(kind, count):
    blind, pays = WITHOUT_A_FEE[kind]
    assert not any(in_blinds(dealt(pays, blind, count, seed), blind).fee for seed in range(10))


def test_one_pot_gives_its_own_rate():
    assert fit_rake([(40 * UNIT, 34 * UNIT // 10)], UNIT) == Rake(0.085)


def test_a_pot_larger_than_any_imported_is_not_raked_past_its_own_cap():
    database = open_database()
    bring(database, HAND.replace("$99 from", "$97 from").replace("Rake $3", "Rake $5"))
    large = HAND.replace("$200 in", "$900 in").replace("$100 in", "$900 in").replace(" and is all-in", "")
    large = large.replace("$20 to $30", "$190 to $200").replace("$50 to $80", "$200 to $400")
    large = large.replace("($50)", "($200)").replace("$99 from", "$437 from")
    played = pasted_hand(large.replace("$102 | Rake $3", "$442 | Rake $5"))
    assert rake_for(database, played).taken(442) == approx(5, abs=0.1)


def fitted(archive):
    """By site and stakes, in big blinds: the rake, and the pots with what they paid."""
    games, found = defaultdict(list), {}
    for block in Sources([archive]):
        for each in parse_blocks([block]):
            played = read_hand(each.reader, each.text) if isinstance(each, Parsed) else None
            if played and saw_flop(played) and not played.hand.tournament:
                game = played.hand.site, stakes_of(played.hand), played.hand.big_blind or UNIT
                games[game].append((played.pot, rake_of(played)))
    for (site, stakes, blind), pots in games.items():
        rake = fit_rake(pots[-2000:], blind).scaled(UNIT / blind)
        found[site, stakes] = rake, [(pot / blind, paid / blind) for pot, paid in pots]
    return found


@pytest.mark.slow
def test_ggpokers_real_means(shared):
    """The three means come with the reference data."""
    rake, pots = fitted(shared / "histories/ggpoker.zip")["ggpoker", "no-limit 0.05 USD"]
    assert rake.fee_from == approx(30)
    for low, high, real in ((8, 15, 0.47), (15, 30, 0.97), (30, 45, 3.07)):
        assert fmean(rake.taken(pot) for pot, _ in pots if low <= pot < high) == approx(real, abs=0.04)
    assert fmean(rake.taken(pot) - paid for pot, paid in pots if pot >= 45) == approx(0, abs=0.1)
    assert fmean(abs(rake.taken(pot) - paid) for pot, paid in pots) < 0.08


@pytest.mark.slow
def test_no_other_site_shows_a_step(shared):
    found = fitted(shared / "histories/sites.zip")
    assert {(site, round(rake.fee_from)) for (site, _), (rake, _) in found.items() if rake.fee} == {
        ("ggpoker", 30)
    }
