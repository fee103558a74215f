"""Winnings, habits and lists of hands, against made-up hands whose every chip is known."""

import csv
import html
import io
import itertools
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import fmean, stdev

import pytest
from phevaluator import evaluate_cards
from pytest import approx  # noqa: PT013
from scipy.stats import t as student

from overfold.cards.deck import read_cards
from overfold.equity.all_in import pot_shares
from overfold.histories.description import describe
from overfold.histories.hand import UNIT
from overfold.histories.outcomes import outcomes, rake_of
from overfold.histories.parsing import hands_in
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.review.finding import pasted_hand
from tests.oracle import DECK, split
from tests.players.dealing import deal, written

DEALT = deal(600)


def check_chips(played):
    """The results and the rake come to what the site added. A cashed-out share goes to the site."""
    hand, found = played.hand, outcomes(played, describe(played))
    kept = played.pot - sum(played.won.values()) - rake_of(played) if hand.cashed_out else 0
    kept += sum(played.won.get(player, 0) for player in hand.cash_outs) * hand.cashed_out
    slack = hand.rounding + UNIT * hand.tournament
    assert sum(each.net for each in found) + rake_of(played) == approx(
        hand.dropped + sum(hand.cash_outs.values()) + sum(hand.bonuses.values()) - kept, abs=slack
    ), hand.id
    if not hand.cash_outs:
        assert sum(each.adjusted for each in found) == approx(
            sum(each.net for each in found), abs=slack + 9
        ), hand.id
    assert sum(each.rake for each in found) == approx(rake_of(played), abs=9), hand.id
    for each in found:
        net = each.net - hand.bonuses.get(each.player, 0)
        assert each.player in hand.cash_outs or net >= -(hand.stacks[each.player] or 1e18), hand.id
        assert each.player in played.left or net == -played.paid[each.player] <= 0, hand.id


def test_every_sample_adds_up():
    hands = [
        each
        for each in hands_in(Sources([Path(__file__).parents[1] / "histories/samples"]))
        if isinstance(each, Replay)
    ]
    assert len(hands) > 15
    for played in hands:
        check_chips(played)


def net_of(bet, player="me"):
    """The bettor takes the pot unless they are raised. Each has put in half of it, but for the small blind."""
    put_in = (bet.pot - 0.5) / 2 + bet.bet * (bet.answer != "fold")
    wins = (bet.defender == player) == (bet.answer == "raise")
    return put_in + 0.5 if wins else -put_in


def on_the_button(bet):
    return (bet.defender == "me") == (bet.position == "ip")


@pytest.fixture
def imported(run, tmp_path):
    (tmp_path / "a.txt").write_text(written(DEALT))
    run("import", tmp_path / "a.txt")


@pytest.mark.usefixtures("imported")
def test_the_figures_in_every_face(run, client, tmp_path):
    report = run("results --json --by seat --csv", tmp_path / "a.csv").json
    assert report == client.get("/api/v1/results?by=seat").json()
    assert report["total"] == run("results --json --player me").json["total"]
    groups = [DEALT, *([bet for bet in DEALT if on_the_button(bet) == button] for button in (True, False))]
    for row, bets in zip([report["total"], *report["rows"]], groups, strict=True):
        nets, opened = list(map(net_of, bets)), list(filter(on_the_button, bets))
        error, shown = (
            (student.ppf(0.975, len(nets) - 1) if len(nets) < 500 else 1.96) * stdev(nets) / len(nets) ** 0.5,
            sum(net_of(bet) for bet in bets if bet.answer == "call"),
        )
        could_bet = [bet for bet in opened if (bet.street, bet.position) != ("flop", "ip")]
        expected = {
            "hands": len(bets), "net_bb": sum(nets), "bb_per_100": 100 * fmean(nets), "all_in_adjusted_bb": sum(nets),
            "showdown_bb": shown, "non_showdown_bb": sum(nets) - shown, "vpip": 1, "pfr": len(opened) / len(bets),
            "continuation_bet": fmean(bet.continuation for bet in could_bet) if opened else None,
        }  # fmt: skip
        assert {name: row[name] for name in expected} == approx(expected)
        assert row["interval"] == approx([100 * (fmean(nets) - error), 100 * (fmean(nets) + error)], abs=0.01)
    total, (low, high) = report["total"], report["total"]["interval"]
    assert ("Too close to tell" in report["verdict"]) == (low < 0 < high)
    assert report["verdict"].replace("−", "-").endswith(f"likely {low:+.0f} to {high:+.0f}.")
    assert run("results --json --player rival").json["total"]["net_bb"] == approx(
        len(DEALT) / 2 - total["net_bb"]
    )
    saved = list(csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text())))
    assert [(each["seat"], float(each["net_bb"])) for each in saved] == [
        (row["seat"], approx(row["net_bb"])) for row in report["rows"]
    ]

    page = client.get("/players").text.replace("−", "-")
    assert float(re.search(r'id="rate">(.*?)<', page)[1].replace(",", "")) == approx(
        total["bb_per_100"], abs=0.501
    )
    assert f"{total['pfr']:.0%}" in re.search(r'id="habits".*?</p>', page)[0]
    net, adjusted, shown, without = (
        each["y"] for each in json.loads(html.unescape(re.search(r"data-figure='(.*?)'", page)[1]))["data"]
    )
    ends = [total[name] for name in ("net_bb", "all_in_adjusted_bb", "showdown_bb", "non_showdown_bb")]
    assert [each[-1] for each in (net, adjusted, shown, without)] == approx(ends, abs=0.01)
    first_day = [bet for bet in DEALT if bet.number % 28 == 0]
    assert net[5] == approx(sum(map(net_of, first_day[:10])), abs=0.01)
    assert run("results --json --until 2025-01-01").json["total"]["net_bb"] == approx(
        sum(map(net_of, first_day))
    )
    assert f" {total['net_bb']:+,.0f} " in run("results").out.replace("−", "-")


@pytest.mark.usefixtures("imported")
def test_the_list_of_hands(run, client):
    by_id = {str(bet.number): bet for bet in DEALT}
    for order, key in (
        ("net", net_of),
        ("loss", lambda bet: -net_of(bet)),
        ("pot", lambda bet: bet.pot + 2 * bet.bet * (bet.answer != "fold")),
    ):
        hands = run("hands --json --limit 7 --seat btn --sort", order).json["hands"]
        assert [key(by_id[each["id"]]) for each in hands] == approx(
            sorted(map(key, filter(on_the_button, DEALT)), reverse=True)[:7]
        )
        assert [each["net_bb"] for each in hands] == approx([net_of(by_id[each["id"]]) for each in hands])
    assert hands == client.get("/api/v1/hands?sort=pot&limit=7&seat=BTN").json()["hands"]
    shown = run("hands --json --limit 900 --reached showdown --player rival").json["hands"]
    assert {each["id"] for each in shown} == {str(bet.number) for bet in DEALT if bet.answer == "call"}
    assert (
        shown[0]["action"]["preflop"] == f"BTN raises to {(by_id[shown[0]['id']].pot - 0.5) / 2:g}, BB calls"
    )
    assert hands[0]["id"] in client.get("/players/played?sort=pot&seat=BTN").text
    assert run("hands --json --pot 3-bet").json["hands"] == []
    assert [
        run(words).code for words in ("hands --sort size", "results --player nobody", "results --by suit")
    ] == [2, 2, 2]


ALL_IN = """PokerStars Hand #9:  Hold'em No Limit ($1/$2 USD) - 2025/03/15 20:00:00 ET
Table 'Made up' 6-max Seat #1 is the button
Seat 1: me ($200 in chips)
Seat 2: short ($30 in chips)
Seat 3: deep ($300 in chips)
short: posts small blind $1
deep: posts big blind $2
*** HOLE CARDS ***
Dealt to me [Ah Qh]
me: raises $4 to $6
short: raises $14 to $20
deep: calls $18
me: calls $14
*** FLOP *** [Kh 9h 5d]
short: bets $10 and is all-in
deep: raises $270 to $280 and is all-in
me: calls $180 and is all-in
Uncalled bet ($100) returned to deep
*** TURN *** [Kh 9h 5d] [2h]
*** RIVER *** [Kh 9h 5d 2h] [7c]
*** SHOW DOWN ***
short: shows [5s 5c]
deep: shows [Ks Jd]
me collected $337 from side pot
me collected $90 from main pot
*** SUMMARY ***
Total pot $430 Main pot $90. Side pot $337. | Rake $3"""


def test_an_all_in_with_a_side_pot_is_paid_by_dealing_every_run_out():
    hands, expected = (
        {"me": "AhQh", "short": "5s5c", "deep": "KsJd"},
        dict.fromkeys(("me", "short", "deep"), 0.0),
    )
    run_outs = list(itertools.combinations(set(DECK) - {*split("Kh9h5d" + "".join(hands.values()))}, 2))
    for cards in run_outs:
        ranks = {name: evaluate_cards(*split(hand + "Kh9h5d"), *cards) for name, hand in hands.items()}
        for pot, names in ((90, hands), (340, ("me", "deep"))):
            winners = [name for name in names if ranks[name] == min(map(ranks.get, names))]
            for name in winners:
                expected[name] += pot / len(winners) / len(run_outs) * 427 / 430
    played = pasted_hand(ALL_IN)
    me, short, deep = outcomes(played, describe(played))
    assert [each.adjusted / UNIT for each in (me, short, deep)] == approx(
        [expected["me"] - 200, expected["short"] - 30, expected["deep"] - 200], abs=1e-3
    )
    assert [(each.net / UNIT, each.rake / UNIT) for each in (me, short, deep)] == [
        (227, 3),
        (-30, 0),
        (-200, 0),
    ]


def test_the_preflop_table_agrees_with_dealing():
    hands = tuple(read_cards("hand", each) for each in ("AhKh", "QsQd"))
    assert pot_shares(hands, ()) == approx([0.4621, 0.5379], abs=1e-4)  # As calculators print it.
    assert pot_shares(hands, (), read_cards("hand", "2c")) == approx(pot_shares(hands, ()), abs=0.015)


@pytest.mark.parametrize(
    ("old", "new", "net"),
    [
        ("*** SHOW DOWN ***", "me: Pays Cashout Risk ($150)\n*** SHOW DOWN ***", 77),
        (
            "me collected $337 from side pot\nme collected $90 from main pot",
            "me cashed out the hand for $140.50 | Cash Out Fee $1.42",
            -59.5,
        ),
        (
            "*** SUMMARY ***",
            "me cashed out the hand for $140.50 | Cash Out Fee $1.42\n*** SUMMARY ***",
            -59.5,
        ),
    ],
)
def test_a_cash_out_is_what_was_won_and_has_no_luck_in_it(old, new, net):
    played = pasted_hand(ALL_IN.replace(old, new))
    me, *_ = outcomes(played, describe(played))
    assert (me.net, me.adjusted) == (net * UNIT, net * UNIT)
    check_chips(played)


BARRELS = """*** FLOP *** [Kh 9h 5d]
short: bets $4
deep: folds
me: calls $4
*** TURN *** [Kh 9h 5d] [2h]
short: bets $2
me: calls $2
*** RIVER *** [Kh 9h 5d 2h] [7c]
short: checks
me: bets $4
short: folds
Uncalled bet ($4) returned to me
me collected $72 from pot
*** SUMMARY ***
Total pot $72 | Rake $0"""


def test_habits_splits_tournaments_and_removal(run, tmp_path, home):
    barrels = ALL_IN.partition("*** FLOP")[0].replace("#9", "#10").replace("/03/", "/04/") + BARRELS
    chips = re.sub(
        r"#9:.*? - ",
        "#11: Tournament #5, $1+$0 USD Hold'em No Limit - Level I (1/2) - ",
        ALL_IN.replace("$", ""),
    )
    (tmp_path / "a.txt").write_text(f"{ALL_IN}\n\n{barrels}\n\n{chips}")
    assert run("import --json", tmp_path / "a.txt").json["imported"] == 3
    habits = ("vpip", "pfr", "three_bet", "continuation_bet", "turn_barrel", "river_barrel")
    found = {name: run("results --json --player", name).json["total"] for name in ("short", "deep", "hero")}
    assert [[each[habit] for habit in habits] for each in found.values()] == [
        [1, 1, 1, 1, 1, 0],
        [1, 0, None, None, None, None],
        [1, 1, None, None, None, None],
    ]

    report = run("results --json --by month,players,pot,stakes").json
    assert [
        (row["month"], row["players"], row["pot_type"], row["net_bb"], row["rake_bb"])
        for row in report["rows"]
    ] == [("2025-03", 3, "3-bet", 113.5, 1.5), ("2025-04", 3, "3-bet", 23, 0)]
    assert (report["total"]["net_bb"], report["tournament"], "Too few" in report["verdict"]) == (
        136.5,
        False,
        True,
    )
    assert "1 tournament hand" in report["notes"][0]
    mixed, alone = (
        " ".join(run(f"audit --json {each}").json["notes"]) for each in ("", "--stakes tournament")
    )
    assert ("counts cash and tournament play together" in mixed, "together" in alone) == (True, False)
    assert run("results --json --stakes tournament").json["total"]["net_bb"] == 113.5

    run("imports --remove 1")
    with closing(sqlite3.connect(home / "overfold.db")) as database:
        assert [
            database.execute(f"SELECT * FROM {table}").fetchall()
            for table in ("totals", "defences", "tallies")
        ] == [[], [], []]


def test_play_money_is_not_added_to_cash(run, tmp_path):
    (tmp_path / "a.txt").write_text(
        f"{ALL_IN}\n\n{ALL_IN.replace('#9', '#10').replace('$', '').replace(' USD', '')}"
    )
    run("import", tmp_path / "a.txt")
    report = run("results --json").json
    assert (report["total"]["hands"], report["notes"][0]) == (
        1,
        "1 chip-game hand is left out, since chips are not money. Choose its stakes to see it.",
    )


def test_a_bomb_pot_has_seats_and_side_pots():
    antes = "me: posts the ante $40\nshort: posts the ante $30 and is all-in\ndeep: posts the ante $40\n"
    antes += "*** HOLE CARDS ***\nDealt to me [Ah Qh]\n"
    flop = "deep: bets $160\nme: calls $160 and is all-in\n"
    text = re.sub(
        r"(?s)short: posts small.*?(\*\*\* FLOP.*?\n).*?(?=\*\*\* TURN)",
        lambda found: antes + found[1] + flop,
        ALL_IN,
    )
    played, usual = pasted_hand(text), pasted_hand(ALL_IN)
    assert describe(played).line.pot_type == "bomb"
    assert describe(played).seats == {"short": "SB", "deep": "BB", "me": "BTN"}
    assert [each.adjusted for each in outcomes(played, describe(played))] == [
        each.adjusted for each in outcomes(usual, describe(usual))
    ]


def test_preflop_rows_keep_to_their_filters(run, tmp_path):
    (tmp_path / "a.txt").write_text(written(DEALT[:20]))
    run("import", tmp_path / "a.txt")
    rows = run("audit --json --view preflop --csv", tmp_path / "a.csv", "--seats", "BB vs BTN").json[
        "preflop"
    ]
    (saved,) = csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text("utf-8-sig")))
    assert ([(row["seat"], row["faced"]) for row in rows], saved["faced"]) == ([("BB", 20)], "20")
    assert "after the flop" in run("audit --view preflop --texture paired").err
    assert run("audit --json --texture rainbow").json["preflop"] == []
