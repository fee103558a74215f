"""Rows by line, rows that split themselves, and both sides of a river bet."""

import re
from statistics import fmean

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold.game.terms import Matchup
from overfold.histories.bets import bets_faced
from overfold.players.audit.bluffing import find_bluffing
from overfold.players.audit.findings import find_mixed, find_reads
from overfold.players.audit.rows import make_rows
from overfold.players.lines import LINES
from overfold.review.finding import pasted_hand
from overfold.store.bets import RiverCalls
from overfold.survey.results import PRACTICE, shipped
from overfold.survey.summary import summarise
from tests.players.dealing import deal, tally, written
from tests.players.test_figures import links, listed, table_rows
from tests.players.test_results import ALL_IN, BARRELS
from tests.players.test_sentences import says

ALPHAS = (0.24, 0.33, 0.42, 0.5, 0.58)
KINDS = [
    ("flop", "", 0),
    ("flop", "", 1),
    *((("turn", "river")[len(line) - 1], line, int(line[-1] == "b")) for line in LINES),
]


def cells(dealer, each, gap=lambda *_: 0):
    return [
        tally(
            street,
            band,
            n,
            dealer.binomial(n, alpha + gap(street, line, band)),
            alpha,
            position=position,
            continuation=continuation,
        )._replace(line=line, pot_type=pot, texture="paired")
        for street, line, continuation in KINDS
        for band, alpha in enumerate(ALPHAS)
        for position, pot in (("oop", "open"), ("ip", "open"), ("oop", "3-bet"))
        if (n := dealer.poisson(each))
    ]


@pytest.mark.parametrize("each", [3, 40])
def test_a_player_at_alpha_seldom_gets_a_read_from_rows_that_split_themselves(each):
    dealer = np.random.default_rng(4)
    assert sum(bool(find_reads(make_rows(cells(dealer, each), [], ["auto"]))) for _ in range(200)) <= 10


def test_rows_split_where_the_lines_differ_and_nowhere_else():
    dealer, right = np.random.default_rng(5), 0
    for _ in range(40):
        bets = cells(dealer, 10, lambda street, line, _: 0.2 * (street == "river" and line[-1] == "x"))
        rows = make_rows(bets, [], ["auto"])
        assert sum(row.faced for row in rows) == sum(each.faced for each in bets)
        reads = [rows[read.row].label for read in find_reads(rows)]
        right += len(rows) == 4 and reads == ["river bets made after a checked turn"]

        pooled = make_rows(bets, [], ["street"])
        assert "river" not in [pooled[read.row].street for read in find_reads(pooled)]
    assert right >= 34


def test_a_pooled_row_whose_lines_disagree_gives_them_and_no_read():
    barrel, checked = (
        tally("river", 2, 200, 92, 0.4)._replace(line="bb"),
        tally("river", 2, 300, 207, 0.42)._replace(line="bx"),
    )
    rows = make_rows([barrel, checked], [], ["street"])
    ((mixed,), reads) = find_mixed(rows), find_reads(rows)
    says(mixed.text, 46, 40, 69, 42)
    assert (reads, re.search("46%.*third barrel.*69%.*checked turn", mixed.text) is not None) == ([], True)
    (read,) = find_reads(make_rows([checked], [], ["street"]))
    assert "300 bets, all after betting the flop and a checked turn" in read.text


def test_a_line_is_from_the_bettors_side():
    found = bets_faced(
        pasted_hand(ALL_IN.partition("*** FLOP")[0].replace("short ($30", "short ($90") + BARRELS)
    )
    assert [(each.street, each.line, each.seats, each.pot_type, each.texture) for each in found[-2:]] == [
        ("turn", "b", "BTN vs SB", "3-bet", "two-tone"),
        ("river", "cc", "SB vs BTN", "3-bet", "two-tone"),
    ]


def test_splits_filters_calls_and_preflop_on_made_up_hands(run, client, tmp_path):
    dealt = deal(500)
    won = [
        bet._replace(text=re.sub(r"\w+ collected", f"{bet.defender} collected", bet.text))
        if bet.answer == "call" and bet.bluff
        else bet
        for bet in dealt
    ]
    (tmp_path / "a.txt").write_text(written(won))
    run("import", tmp_path / "a.txt")
    rows = run("audit --json --by line,pot,seats,texture").json["rows"]
    assert {(row["line"], row["seats"], row["pot_type"], row["texture"]): row["faced"] for row in rows} == {
        (line, seats, "open", "rainbow"): sum(
            (bet.street, bet.position) == (street, position) for bet in dealt
        )
        for street, line in (("flop", ""), ("turn", "x"), ("river", "xx"))
        for position, seats in (("oop", "BB vs BTN"), ("ip", "BTN vs BB"))
    }
    page = client.get("/players?who=everyone&by=line,seats").text
    assert [len(listed(client, links(markup)["Hands"])) for markup in table_rows(page)] == [
        row["faced"] for row in rows
    ]
    assert (
        run("audit --json --line ?x --pot open --seats", "bb vs btn").json["rows"][0]["faced"]
        == rows[-2]["faced"]
    )
    assert [
        run(f"audit {options}").code
        for options in ("--line bbb", "--pot 5-bet", "--seats BB", "--texture wet")
    ] == [2] * 4

    calls = [bet for bet in dealt if (bet.street, bet.answer) == ("river", "call")]
    report = run("audit --json").json
    expected = {
        "calls_won": fmean(bet.bluff for bet in calls),
        "price": fmean(bet.bet / (bet.pot + 2 * bet.bet) for bet in calls),
        "call_total_bb": sum(bet.pot + bet.bet if bet.bluff else -bet.bet for bet in calls),
    }
    assert {name: report["rows"][2][name] for name in expected} == approx(expected)
    (called,) = report["river_calls"]
    assert [
        called[name] for name in ("won", "price", "call_total_bb", "no_pair", "below_top_pair")
    ] == approx([*expected.values(), *[expected["calls_won"]] * 2])
    says(
        called["text"],
        len(calls),
        100 * called["won"],
        *(100 * end for end in called["interval"]),
        100 * called["price"],
        called["call_total_bb"],
    )

    opens = [(bet.pot - 0.5) / 2 for bet in dealt]
    big, small = run("audit --json --view preflop").json["preflop"]
    assert [(row["seat"], row["faced"], row["folds"], row["verdict"]) for row in (big, small)] == [
        ("BB", 500, 0, "folds alone do not pay"),
        ("SB", 500, 500, "others must fold too"),
    ]
    assert big["break_even"] == approx(fmean(size / (size + 1.5) for size in opens))
    assert f"{big['break_even']:.0%}" in run("audit --view preflop").out
    assert [row["faced"] for row in run("audit --json --player hero").json["preflop"]] == [
        sum((bet.defender == "me") == (bet.position == "oop") for bet in dealt)
    ]


def test_the_openers_answer_to_a_three_bet(run, tmp_path):
    (tmp_path / "a.txt").write_text(
        ALL_IN.replace("deep: calls $18\nme: calls $14", "deep: folds\nme: folds").partition("*** FLOP")[0]
        + "Uncalled bet ($14) returned to short\nshort collected $14 from pot\n*** SUMMARY ***\nTotal pot $14 | Rake $0"
    )
    run("import", tmp_path / "a.txt")
    (row,) = run("audit --json --player hero --view preflop").json["preflop"]
    assert (row["facing"], row["raiser"], row["folds"], row["break_even"]) == (
        "3-bet",
        "SB",
        1,
        approx(19 / (19 + 9)),
    )


def verdicts(dealer, more_bluffs, each=12, shown=1.0):
    """A third of the calls hold a hand that also beats half of the value."""
    calls = []
    for line in LINES[3:]:
        for band, price in enumerate((0.2, 0.25, 0.3)):
            bluffs = dealer.binomial(each, price + more_bluffs)
            won = bluffs + dealer.binomial(each - bluffs, 1 / 6)
            calls.append(
                RiverCalls(
                    band,
                    line,
                    each,
                    won,
                    each * price,
                    0,
                    dealer.binomial(bluffs, shown),
                    dealer.binomial(each - bluffs, shown),
                )
            )
    return [each for each in find_bluffing(calls) if each.verdict != "cannot tell"]


@pytest.mark.parametrize("shown", [1.0, 0.6])
def test_a_balanced_bettor_is_seldom_read_though_calls_beat_the_price(shown):
    dealer = np.random.default_rng(6)
    assert sum(bool(verdicts(dealer, 0, shown=shown)) for _ in range(400)) <= 20


@pytest.mark.parametrize(
    ("more", "words"),
    [(-0.12, "Fold more rivers"), (0.12, "Call more rivers")],
)
def test_too_few_bluffs_and_too_many_are_read(more, words):
    dealer = np.random.default_rng(7)
    found = [verdicts(dealer, more) for _ in range(100)]
    assert sum(bool(reads) and all(words in each.text for each in reads) for reads in found) >= 90
    for each in (each for reads in found for each in reads):
        (shown,) = re.findall(r"(\d+)% of the time", each.detail)
        assert each.detail.endswith(f". {each.calls} calls.")
        assert int(shown) == approx(100 * (each.no_pair if more > 0 else 1 - each.below_top_pair), abs=0.51)


def test_a_row_of_one_texture_is_compared_with_that_textures_flops():
    name = "BB vs HJ open"
    (solved,) = [
        row
        for row in summarise(shipped(PRACTICE), "texture").rows
        if (row.matchup, row.size, row.split) == (name, 0.33, "paired")
    ]
    bets = tally(
        "flop", 0, 2000, round(2000 * solved.fold), 0.33 / 1.33, continuation=1, matchup=Matchup.named(name)
    )
    (row,) = make_rows([bets._replace(texture="paired")], [], ["texture"])
    assert (row.like.equilibrium, row.comparison) == (approx(solved.fold, abs=0.002), None)
    assert make_rows([bets], [], ["street"])[0].like.equilibrium < solved.fold - 0.02
