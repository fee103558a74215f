"""The opponent's range at a decision."""

from pytest import approx  # noqa: PT013

from overfold import Spot, solve
from overfold.cards.deck import read_combo
from overfold.mistakes.whole_hand import review
from overfold.review.facing import range_after_flop
from overfold.review.finding import pasted_hand
from overfold.store.opening import open_database
from tests.review.before_flop import written


def test_a_range_that_has_not_bet_is_split_by_what_it_beats_without_the_blocked_hands():
    sizes = {"river": {"bet": "100%", "raise": "none"}}
    cursor = solve(Spot("Ks9h5d2c7h", "A9s", "KK,AA,43s,A9s", pot=10, stack=10, sizes=sizes)).root
    parts = range_after_flop("BTN", cursor, read_combo("cards", "As9s"), cursor).parts
    # Three sets and three pairs of aces, two more A9s, and four of 43s.
    assert [part.share for part in parts] == approx([6 / 12, 2 / 12, 4 / 12])
    assert [part.words for part in parts[1:]] == [
        "17% ties (most often second pair)",
        "33% worse hands (most often air)",
    ]
    assert [part.cells for part in parts] == [{"AA": 1, "KK": 1}, {"A9s": 1}, {"43s": 1}]


def test_a_bet_is_split_into_value_and_as_many_bluffs_as_its_size_allows():
    sizes = {"river": {"bet": "100%", "raise": "none"}}
    cursor = solve(Spot("Ks9h5d2c7h", "JJ", "KK,43s", pot=10, stack=10, sizes=sizes)).root.follow(
        "check, bet"
    )
    value, bluffs = range_after_flop("BTN", cursor, read_combo("cards", "JsJd"), cursor).parts
    assert (value.name, value.commonest, value.cells) == ("value", "set or trips", {"KK": 1})
    assert (bluffs.name, bluffs.share, bluffs.cells["43s"]) == (
        "bluffs",
        approx(1 / 3, abs=0.02),
        approx(1.5 / 4, abs=0.03),
    )


def test_before_the_flop_it_is_the_last_raisers_and_nobodys_when_first_in():
    played = pasted_hand(written("2 fold allin fold", "BTN", "Kh7d", (12, 12, 12)))
    opening, folding = review(open_database(), played).decisions
    pairs, suited, offsuit = folding.opponent.parts
    assert (opening.opponent, folding.opponent.seat) == (None, "BB")
    assert pairs.share + suited.share + offsuit.share == approx(1)
    assert (offsuit.cells["AKo"], offsuit.cells.get("72o", 0)) == approx((1, 0), abs=0.1)
