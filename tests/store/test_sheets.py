"""What is packed, listed in rosters or summed ahead gives the figures that the hands themselves give."""

import hashlib
import random
from collections import Counter, defaultdict

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold.histories.outcomes import CARDS_KNOWN
from overfold.histories.sources import Sources
from overfold.leaks.evidence import Evidence
from overfold.mistakes.sampling import sample_of
from overfold.players.importing.adding import import_hands
from overfold.players.importing.imports import remove_import
from overfold.players.scope import PlayerQuestion, read_scope, select_player
from overfold.review.story import obstacle
from overfold.store import packing, preflop, sheets
from overfold.store.bets import Bets
from overfold.store.layouts import PACKED
from overfold.store.opening import open_database
from overfold.store.played import Played
from overfold.store.ranks import rank_of_hand
from overfold.store.reviews import Reviewed, flops_seen, mark_failed
from overfold.store.schema import PART
from overfold.store.tendencies import SUMS, Tendencies
from tests.histories.writing import one_hand
from tests.leaks.stored import add_import, after, before, execute

# By number. Two heroes meet three opponents, over four months.
HANDS = {
    number: {
        "hero": hero,
        "blind": blind,
        "button": button,
        "month": number % 4 + 1,
        "folds": number % 3 == 0,
    }
    for number in range(1, 201)
    for hero in ["me" if number <= 160 else "you"]
    for blind, button in [random.Random(number).sample([hero, ("ann", "bob", "me")[number // 81]], 2)]
    if blind != button
}
SPRING = {"since": "2025-02-01", "until": "2025-03-31"}


def add(tmp_path, numbers):
    path = tmp_path / "hands.txt"
    path.write_text("\n\n".join(one_hand(number, **HANDS[number]) for number in numbers))
    import_hands(open_database(), Sources([path]))


def grade(player, verdict_of):
    with open_database().writing() as connection:
        hands = connection.execute("SELECT id, number, text FROM hands").fetchall()
        graded = [
            preflop.GradedHand(Reviewed(key, player), text, "", 1, None, [verdict_of(int(number))])
            for key, number, text in hands
        ]
        preflop.save(connection, graded)


@pytest.fixture
def imported(tmp_path):
    """In three imports, and across the border of two parts."""
    execute(f"INSERT INTO hands (id, site, number, reader, text) VALUES ({PART - 50}, '', '', '', '')")
    add(tmp_path, [number for number in HANDS if number <= 100])
    execute("DELETE FROM hands WHERE site = ''")
    add(tmp_path, [number for number in HANDS if 100 < number <= 160])
    add(tmp_path, [number for number in HANDS if number > 160])


def check_packed():
    with open_database().reading() as connection:
        stored = {row[:3]: row[3:] for row in connection.execute("SELECT * FROM packed")}
        assert stored == {
            (part, layout.name, name): column
            for part in packing.parts_in(connection)
            for layout in PACKED
            for name, column in packing.columns_of_part(connection, layout, part).items()
        }


def test_what_is_packed_follows_every_change(imported, tmp_path):
    check_packed()
    for lost in (0.5, 2.0):
        grade("me", lambda _, lost=lost: before("K9o", "fold", "call", lost))
        check_packed()
    add(tmp_path, list(HANDS)[40:120])
    check_packed()
    for number in (1, 2):  # Some hands go, and others now came first with the latest import.
        remove_import(open_database(), number)
        check_packed()


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize("player", ["hero", "pool", "ann"])
def test_an_audit_between_dates_counts_the_bets_of_those_days(imported, packed, player):
    execute(f"DELETE FROM packed WHERE part = 1 AND NOT {packed}")
    expected = Counter()
    for hand in HANDS.values():
        is_pool = hand["blind"] != hand["hero"]
        if hand["month"] in (2, 3) and {"hero": hand["blind"] == "me", "pool": is_pool}.get(
            player, hand["blind"] == player
        ):
            expected.update(faced=1, folds=hand["folds"])
    with open_database().reading() as connection:
        scope = read_scope(connection, PlayerQuestion(player=player, **SPRING), "")
        own, _ = Bets(connection, scope, "bets", {}, ()).tallies()
    own = [each for each in own if each.street == "flop"]
    assert expected["folds"] > 0
    assert {"faced": sum(each.faced for each in own), "folds": sum(each.folds for each in own)} == expected


def test_all_dates_give_the_tallies_that_none_do(imported):
    found = []
    with open_database().reading() as connection:
        for since in ("", "2000-01-01"):
            scope = read_scope(connection, PlayerQuestion(since=since), "hero")
            own, pool = Bets(
                connection, scope, "bets", {"pot_type": ["open"]}, ["seats", "texture"]
            ).tallies()
            found.append(own + pool)
    assert len(found[0]) > 1
    assert found[1] == [tuple(approx(x) if isinstance(x, float) else x for x in each) for each in found[0]]


@pytest.mark.parametrize("player", ["hero", "me", "ann", "bob", "you"])
def test_a_players_hands_are_all_found(imported, player):
    name = player.replace("hero", "me")
    own = [
        hand for hand in HANDS.values() if name in (hand["blind"], hand["button"]) and hand["month"] in (2, 3)
    ]
    with open_database().reading() as connection:
        played = Played(connection, select_player(connection, PlayerQuestion(player=player, **SPRING)))
        counts = [sum(row[0] for row in sums.values()) for sums in (played.totals(), played.habits())]
        assert [*counts, len(played.winnings("cash"))] == [len(own)] * 3


def test_no_name_outlasts_its_hands(imported):
    remove_import(open_database(), 1)
    ((names,),) = execute("SELECT group_concat(names) FROM rosters")
    assert ('"ann"' in names, '"bob"' in names) == (False, True)


def test_the_sums_of_decisions_are_those_of_each(imported):
    def loss_of(number):
        return number % 5 * 0.3

    grade("me", lambda number: before("K9o", "fold", "call", loss_of(number)))
    expected = defaultdict(Counter)
    for number, hand in HANDS.items():
        if hand["month"] in (2, 3) and hand["hero"] == "me":  # The other hero's import hides the cards.
            gain, allowance = loss_of(number), 0.1 * 1.96 / 2.5
            sums = expected[int(number > 100), "call" if gain else "fold"]
            sums.update(count=1, weight=1, weight_squared=1, call=1, fold_misses=1, call_misses=1)
            if gain:
                least, most = gain - allowance, gain + allowance
                sums.update(faults=1, fault_weight=1, gain=gain, gain_squared=gain**2, allowance=allowance)
                sums.update(least=least, least_squared=least**2, most=most, most_squared=most**2)
    with open_database().reading() as connection:
        played = Played(connection, select_player(connection, PlayerQuestion(**SPRING)))
        tendencies = Tendencies(played, "cash", {})
        found = {(alike.era, alike.better): sums for alike, sums in tendencies.sums(preflop=True, cuts=[2])}
    assert found == {key: approx([sums[name] for name in SUMS]) for key, sums in expected.items()}


@pytest.mark.parametrize("graded", [(0.5, 0.0), (0.3, 0.6), (1.0, 1.0), (0.05, 0.9)])
def test_the_deciding_flops_give_the_sample_that_all_do(graded):
    dealer = random.Random(1)
    for share in graded:
        pots = [dealer.uniform(3, 200) for _ in range(120)]
        add_import([after("air", "fold", "fold")] * 120, 150, pots=pots, graded=share)
    execute(f"UPDATE hand_games SET marks = marks & ~{CARDS_KNOWN} WHERE hand % 7 = 0")
    with open_database().writing() as connection:
        for hand, player in connection.execute(
            "SELECT hand, hero_name FROM hand_games WHERE hand % 11 = 0"
        ).fetchall():
            mark_failed(connection, Reviewed(hand, player), "A fault.")
        packing.pack(connection)
        evidence = Evidence(connection, select_player(connection, PlayerQuestion()))
        flops = [flop for flop in flops_seen(evidence.played) if not obstacle(flop.marks, "no-limit")]
    expected = sample_of(flops)
    assert (evidence.sample.chances, evidence.sample.first_left_out) == (
        expected.chances,
        expected.first_left_out,
    )
    assert evidence.flops == Counter(flop.import_id for flop in flops if flop.basis or not flop.failed)


@pytest.mark.parametrize("labels", [5, 500])
def test_groups_are_the_combinations_that_occur(labels):
    codes = np.random.default_rng(1).integers(labels, size=(3, 400))
    found = sheets.grouped(*(sheets.Labelled(list(range(labels)), column) for column in codes))
    counts = Counter(map(tuple, codes.T.tolist()))
    assert found.sums([None]) == [(key, [counts[key]]) for key in sorted(counts)]


def test_what_is_packed_does_not_change_without_a_migration():
    """Users' databases hold these queries' answers. Change this digest only with a migration that packs them again."""
    facts = repr((PACKED, round(rank_of_hand("site", "1", "me", 10), 9)))
    assert hashlib.sha256(" ".join(facts.split()).encode()).hexdigest()[:16] == "f1bc14bb36cd2e39"
