"""Made-up hands in each of the ways that sites and converters print them, with figures worked out by hand."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pytest import approx  # noqa: PT013

from overfold.histories.hand import UNIT
from overfold.histories.parsing import Parsed, parse_blocks, read_hand
from overfold.histories.readers import ignition
from overfold.histories.sources import Block, Sources
from overfold.store.opening import open_database
from tests.players.test_results import check_chips

HERE = Path(__file__).parent
USUAL = [("flop", "BB vs BTN", 0.4 / 1.05, False), ("turn", "BB vs BTN", 1 / 2.45, True)]
FOLDS = [("flop", "BB vs BTN", 4 / 10.5, True)]


def case(name):
    (path,) = HERE.glob(f"*/{name}")
    return path


def text_of(name):
    return case(name).read_text("utf-8")


def parsed(text):
    return parse_blocks([Block("a", "\n" + text)])


@pytest.mark.parametrize(
    ("name", "site", "hero", "big_blind", "pot", "bets"),
    [
        ("coinpoker.txt", "coinpoker", "Hero", 0.1, 1.45, USUAL),
        ("coinpoker_2025_cash.txt", "coinpoker", "tansy44", 0.1, 1.45, USUAL),
        ("coinpoker_2026_tournament.txt", "coinpoker", "Hero", 100, 480, [("flop", "BB vs BTN", 600 / 1080, True)]),
        ("betclic.txt", "betclic", "tansy44", 0.1, 0.25, []),
        ("unibet.txt", "unibet", "tansy44", 50, 220, [("flop", "BB vs SB", 60 / 160, False)]),
        ("stars_spanish.txt", "pokerstars", "tansy44", 0.1, 1.45, USUAL),
        ("pokerstars_russian.txt", "pokerstars", "tansy44", 0.1, 1.45, USUAL),
        ("stars_portuguese.txt", "pokerstars", "tansy44", 200, 2900, USUAL),
        ("stars_french_header.txt", "pokerstars", "tansy44", 200, 2900, USUAL),
        ("stars_betfair_skin.txt", "betfair", "tansy44", 0.1, 1.45, USUAL),
        ("pokerbros_header.txt", "pokerbros", "tansy44", 0.1, 1.45, USUAL),
        ("pppoker_filed_as_gg.txt", "pppoker", "tansy44", 0.1, 1.45, USUAL),
        ("pokernow_converter_colons.txt", "pokerstars", "tansy44", 0.1, 1.45, USUAL),
        ("pokernow_straddle_by_blind.csv", "pokernow", None, 10, 40, [("flop", "BB vs BTN", 1 / 3, True)]),
        ("pokernow_short_big_blind.csv", "pokernow", None, 100, 230, [("flop", "SB vs BTN", (100 / 330) ** 0.5, True)]),
        ("pokernow.json", "pokernow", "tansy44 @ cccccccc_3", 10, 65, FOLDS),
        ("party_cash_out.txt", "partypoker", "Hero", 0.1, 6.05, [("flop", "BB vs BTN", 2.7 / 3.35, False)]),
        ("ohh_id_before_ohh.json", "larkspur", "tansy44", 1, 6.5, FOLDS),
        ("ignition_walk_no_small_blind.txt", "ignition", "Hero", 0.1, 0, []),
        ("ipoker_antes_then_sits_out.xml", "ipoker", "tansy44", 0.1, 0.26, [("flop", "BB vs SB", 1 / 3, True)]),
        (
            "phh_unknown_muck.phhs", "larkspur", None, 2, 68,
            [("flop", "BB vs BTN", 8 / 20, False), ("river", "BB vs BTN", 20 / 48, False)],
        ),
        (
            "short_big_blind_swaps_seats.txt", "pokerstars", "quillon", 0.1, 1.43,
            [("flop", "SB vs BTN", (0.4 / 1.03) ** 0.5, False), ("turn", "SB vs BTN", (1 / 2.43) ** 0.5, True)],
        ),
    ],
)  # fmt: skip
def test_a_hand(name, site, hero, big_blind, pot, bets):
    (found,) = parse_blocks(list(Sources([case(name)])))
    assert isinstance(found, Parsed), found.reason
    played = read_hand(found.reader, found.text)
    hand = played.hand
    assert (hand.site, hand.hero, hand.big_blind / UNIT, played.pot / UNIT) == (site, hero, big_blind, pot)
    faced = [
        (bet.street, bet.seats, approx(bet.alpha), bet.folded)
        for bet in found.bets
        if bet.street != "preflop"
    ]
    assert faced == bets
    assert hand.played_at[5:10] == "03-04" or site == "larkspur"
    check_chips(played)


def test_converters_wordings():
    hands = parsed(text_of("stars_converter_wording.txt"))
    assert [read_hand(each.reader, each.text).pot / UNIT for each in hands] == [1.46, 1.45, 1.45, 1.45]


@pytest.mark.parametrize("brand", ["PPPoker", "WePoker", "X-Poker", "Suprema Poker", "7XL"])
def test_any_brand_keeps_its_name_and_its_players(brand):
    hands = parsed("\n\n".join([text_of("pokerbros_header.txt").replace("PokerBros", brand)] * 2))
    site = "".join(filter(str.isalnum, brand.lower()))
    assert [(each.site, each.bets[-1].bettor) for each in hands] == [(site, "marlowe7")] * 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (text_of("gg_tournament_summary.txt"), "is a tournament summary"),
        (text_of("stars_spanish.txt").replace("iguala", "paga"), "PokerStars in Spanish"),
        ("PokerStars Hand Nr. 123456789: Hold'em - 04.03.2026 20:15:00\nPlatz 1: a", "PokerStars in German"),
    ],
)
def test_what_cannot_be_read_says_why(text, reason):
    (unread,) = parsed(text)
    assert reason in unread.reason


def test_a_short_big_blind_does_not_set_ignitions_stakes():
    lines = [
        "Ignition Hand #1 TBL#1 HOLDEM No Limit - 2026-03-04 20:15:00",
        "Seat 1: Dealer [ME] ($10 in chips)", "Seat 2: Small Blind ($10 in chips)",
        "Seat 3: Big Blind ($0.03 in chips)",
        "Small Blind : Small Blind $0.05", "Big Blind : Big blind $0.03", "*** HOLE CARDS ***",
        "Dealer [ME] : Calls $0.10", "Small Blind : Calls $0.05",
    ]  # fmt: skip
    assert ignition.read("\n".join([*lines, "*** SUMMARY ***", "Board [2c 3d 8h]"])).big_blind == UNIT // 10


def test_a_player_who_changes_nickname_is_one(run):
    run("import", case("pokernow_renamed_player.csv"))
    for name in ("cccccccc_3", "tansy44"):
        assert [row["faced"] for row in run("audit --json --player", name).json["rows"]] == [2]


def figures():
    with open_database().writing() as database:
        return sorted(database.execute("SELECT site, stakes, street, alpha, folded FROM bets"))


@pytest.mark.parametrize("whole_first", [True, False])
@pytest.mark.parametrize(
    ("part", "whole"),
    [
        ("pokernow_cut.csv", "pokernow.csv"),
        ("pokernow_resaved.csv", "pokernow.csv"),
        ("phh_cut.phhs", "phh.phhs"),
        ("partypoker_nbsp.txt", "partypoker.txt"),
    ],
)
def test_a_cut_or_resaved_copy_changes_nothing(run, monkeypatch, tmp_path, part, whole, whole_first):
    count = run("import --json", case(whole)).json["imported"]
    expected = figures()
    monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path / "both"))
    assert (
        sum(
            run("import --json", case(name)).json["imported"]
            for name in (part, whole)[:: -1 if whole_first else 1]
        )
        == count
    )
    assert run("import --again --json").json["duplicates"] == count
    assert figures() == expected


def test_another_hand_under_a_known_number_is_not_taken_for_a_duplicate(run):
    run("import", case("ohh.ohh"))
    report = run("import --json", case("ohh_same_number.ohh")).json
    assert (report["imported"], report["duplicates"], report["skipped"]) == (2, 0, [])


def test_hands_that_an_earlier_release_misfiled_are_mended_and_count_once(run):
    run("import", case("pppoker_filed_as_gg.txt"))
    expected = figures()
    with closing(sqlite3.connect(open_database().path)) as database, database:
        database.execute("UPDATE hands SET site = 'ggpoker', reader = 'ggpoker', text = substr(text, 3)")
    assert (
        run("import --json", case("pppoker_filed_as_gg.txt")).json["imported"] == 1
    )  # Beside the misfiled one.
    assert run("import --again --json").code == 0
    assert (figures(), run("results --json").json["total"]["hands"]) == (expected, 1)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Саша", "cp1251"), ("Иван", "cp1251"), ("José", "cp1252"), ("Søren", "cp1252"), ("小明", "gb18030")],
)
def test_a_name_in_an_old_encoding(run, tmp_path, name, encoding):
    (tmp_path / "a.txt").write_bytes(
        text_of("pokerbros_header.txt").replace("marlowe7", name).encode(encoding)
    )
    (note,) = run("import --json", tmp_path / "a.txt").json["notes"]
    assert f"{encoding} was taken" in note
    assert run("results --json --player", name).json["total"]["hands"] == 1


def test_naming_the_encoding_mends_a_wrong_guess(run, tmp_path):
    (tmp_path / "a.txt").write_bytes(
        text_of("pokerbros_header.txt").replace("marlowe7", "ääää").encode("cp1252")
    )
    run("import --encoding cp1251", tmp_path / "a.txt")
    report = run("import --json --encoding cp1252", tmp_path / "a.txt").json
    assert (report["duplicates"], report["notes"]) == (1, [])
    assert run("results --json --player ääää").json["total"]["hands"] == 1
    assert "is not an encoding" in run("import --encoding zip", tmp_path / "a.txt").err


def nets(text):
    (found,) = parsed(text)
    played = read_hand(found.reader, found.text)
    check_chips(played)
    return {player: (played.hand.won.get(player, 0) - paid) / UNIT for player, paid in played.paid.items()}


def test_a_newcomers_posts():
    unibet = text_of("unibet.txt").replace("wins 220", "wins 295").replace("pot 220", "pot 295")
    posts = "marlowe7 posts missed small blind 25\nmarlowe7 posts new player's blind 50"
    unibet = unibet.replace("marlowe7 has the button", f"marlowe7 has the button\n{posts}")
    assert nets(unibet) == {"marlowe7": -75, "quillon": 185, "tansy44": -110}
    betclic = text_of("betclic.txt").replace("€0.45", "€0.50")
    betclic = betclic.replace("20:15:00 - quillon", "20:15:00 - tansy44: Posts SB €0.05\n20:15:00 - quillon")
    assert nets(betclic)["tansy44"] == -0.15


def test_a_splash_goes_with_the_main_pot():
    start = text_of("coinpoker.txt").partition("aa11bb22: raises")[0].replace("Hero (₮10", "Hero (₮1")
    text = start.replace("cc33dd44: posts", "SPLASH dropped ₮2\ncc33dd44: posts") + "\n".join([
        "aa11bb22: raises ₮9.90 to ₮10", "cc33dd44: calls ₮9.95", "Hero: calls ₮0.90", "*** FLOP *** [Ks 9h 4c]",
        "*** TURN *** [Ks 9h 4c] [2s]", "*** RIVER *** [Ks 9h 4c 2s] [9c]", "*** SHOWDOWN ***",
        "Hero collected ₮3 from pot", "aa11bb22 collected ₮18 from pot", "*** SUMMARY ***", "Total pot ₮23 | Rake ₮0",
    ])  # fmt: skip
    assert nets(text) == {"aa11bb22": 8, "cc33dd44": -10, "Hero": 4}


def test_a_cash_out_that_is_cut_off_is_no_loss():
    (found,) = parsed(text_of("party_cash_out.txt").partition(" $5.46, bet")[0])
    assert "cut short" in found.reason


def test_a_named_encoding_does_not_put_another_copy_in_a_hands_place(run, tmp_path):
    run("import", case("pokerbros_header.txt"))
    (tmp_path / "a.txt").write_text(re.sub("Dealt to .*\n", "", text_of("pokerbros_header.txt")))
    run("import --encoding utf-8", tmp_path / "a.txt")
    assert run("results --json").json["total"]["hands"] == 1
