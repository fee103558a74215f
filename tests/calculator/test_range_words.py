"""The Ranges page and its commands, over seeded spots, against dealing every hand out."""

import functools
import html
import json
import random
import re
from collections import Counter

import pytest
from pytest import approx  # noqa: PT013

from overfold import Bet, Range, plan_bluffs, plan_defence
from overfold.cards.grid import CELL_NAMES
from tests import oracle
from tests.reading import agrees, says, says_if, words


def deal(seed, cards, cells):
    """A board, two ranges of a few cells, and a bet into 100."""
    dealer = random.Random(seed)
    board = "".join(dealer.sample(oracle.DECK, cards))
    mine, theirs = (
        ",".join(f"{cell}:{dealer.choice([1, 1, 0.5])}" for cell in dealer.sample(CELL_NAMES, cells))
        for _ in range(2)
    )
    return {"board": board, "range": mine, "vs": theirs, "pot": 100, "bet": dealer.choice([25, 66, 100, 250])}


def live(spot):
    return (Range(spot[side]).without(spot["board"]).weights for side in ("range", "vs"))


def left_by(cards, hands):
    return sum(
        weight for other, weight in hands.items() if not {*oracle.split(cards)} & {*oracle.split(other)}
    )


def mean(rows, key, weight=lambda row: row["weight"]):
    return sum(weight(row) * key(row) for row in rows) / sum(map(weight, rows))


def attribute(page, name):
    return json.loads(html.unescape(re.search(rf"{name}='(.*?)'", page)[1]))


def test_what_defend_says_follows_from_its_rows():
    seen = Counter()
    for seed in range(90):
        spot = deal(seed, 3 + seed % 3, 7)
        players, all_in = 3 if seed % 5 == 0 else 2, seed % 7 == 0
        bet = Bet(100, spot["bet"], players=players, stack=spot["bet"] if all_in else None)
        plan = plan_defence(spot["range"], spot["vs"], spot["board"], bet)
        rows, text = list(map(vars, plan.combos)), plan.summary
        price, last_bet = spot["bet"] / (100 + 2 * spot["bet"]), all_in or len(spot["board"]) == 10
        assert all(row["has_price"] == (row["equity"] >= price - 1e-12) for row in rows)
        kept, priced = mean(rows, lambda row: row["defend"]), mean(rows, lambda row: row["has_price"])
        short = mean(rows, lambda row: row["defend"] * (not row["has_price"]))
        spare = mean(rows, lambda row: (1 - row["defend"]) * row["has_price"])
        says(text, "MDF keeps # of the range; # has the price…It is not equilibrium", kept, priced)
        assert text.startswith("MDF") == (players == 2)
        mdf = 100 / (100 + spot["bet"])
        says_if(players > 2, " ".join(plan.notes), "The 2 defenders share an MDF of #", mdf)
        seen["same"] += (same := says_if(short + spare < 0.03, text, "the same hands"))
        tight = says_if(not same and spare >= 0.015, text, "# is folded although it has the price", spare)
        loose = says_if(not same and short >= 0.015, text, "# is kept without the price", short)
        seen["fold"] += says_if(loose and last_bet, text, "Those calls lose chips:")
        seen["draws"] += says_if(loose and not last_bet, text, "unless later bets")
        seen["call"] += says_if(tight and last_bet and players == 2, text, "call with those hands too")
        seen["to come"] += says_if(tight and not last_bet and players == 2, text, "with bets to come")
        seen["field"] += says_if(tight and players > 2, text, "only if the others fold")
        if last_bet:
            equities = [round(row["equity"], 9) for row in rows]
            assert equities == sorted(equities, reverse=True)
    assert all(seen.values()), seen


def test_what_bluff_says_follows_from_its_rows():
    seen = Counter()
    for seed in range(90):
        spot = deal(seed, 3 + seed % 3, 2 + seed % 8)
        size, all_in = spot["bet"], seed % 7 == 0
        value = spot["range"].partition(",")[0] if seed % 4 == 0 else None
        bet = Bet(100, size, stack=size if all_in else None)
        plan = plan_bluffs(spot["range"], spot["vs"], spot["board"], bet, value=value)
        rows, text = list(map(vars, plan.combos)), " ".join([plan.mix, plan.summary, *plan.notes])
        streets = 1 if all_in else 6 - len(spot["board"]) // 2
        share = 1 - ((100 + size) / (100 + 2 * size)) ** streets
        values, held, checks = (
            sum(row["weight"] for row in rows if row["role"] == role) for role in ("value", "bluff", "check")
        )
        allowed, whole = values * share / (1 - share), (held + checks) / (values + held + checks)
        assert (plan.value_combos, plan.bluffs_allowed) == approx((values, allowed))
        assert plan.bluff_combos == approx(held) == min(allowed, held + checks)
        balance = (
            "balanced" if abs(whole - share) < 0.02 else "over-bluffed" if whole > share else "under-bluffed"
        )
        says(text, f"would be {balance}: # of it is not value, and the size allows #", whole, share)
        thin = mean(rows, lambda row: row["role"] != "value" and row["showdown"] > 0.5)
        says_if(thin, text, "the # that is not value, yet beats most", thin)
        seen["no value"] += says_if(not values, text, "checks every hand…no value bets")
        if not values:
            says_if(streets > 1, text, "call every street")
            continue
        says(text, "bluffs with # combo…: # of its bets", held, held / (held + values))
        seen["few"] += (few := says_if(held < allowed - 1e-6, text, "where the size allows #", share))
        seen["full"] += says_if(not few, text, "all that the size allows")
        says_if(few and held, text, "has only # combo", held)
        says_if(not held, text, "has nothing to bluff with")
        says_if(streets > 1, text, "Take it as a ceiling")
        bluffs = [row for row in rows if row["role"] == "bluff"]
        strong = sum(
            row["weight"]
            for row in bluffs
            if row["showdown"] > 0.5
            and not re.search("(?<!backdoor )flush draw|open-ender", row["hand_class"])
        )
        seen["strong"] += says_if(strong, text, "include # combo…with showdown value", strong)
        gains = [row["gain"] for row in bluffs] or [0]
        losing = sum(row["weight"] for row in bluffs if row["gain"] < -1e-4)
        sentence = "come to # combo…(down to #); the others earn up to #"
        seen["some lose"] += says_if(
            losing and max(gains) >= -1e-4, text, sentence, losing, min(gains), max(gains)
        )
        seen["all lose"] += says_if(
            max(gains) < -1e-4, text, "every bluff earns less…(down to #)", min(gains)
        )
        seen["none lose"] += not says_if(losing, text, "check those")
    assert all(seen.values()), seen


def test_a_plan_short_of_bluffs_gives_its_own_share(both):
    spot = {"board": "Ks9h5d", "range": "KK,99,55,AK,QhJh", "vs": "bb_call_vs_btn", "pot": 100, "bet": 66}
    page, terminal = both("/ranges?view=bluff", "bluff", spot, 0)
    says(page, "Value # Bluff # Check #", 21 / 22, 1 / 22, 0)
    for text in (page, terminal):
        assert "This plan bluffs with 1 combo: 4.5% of its bets, where the size allows 63.4%." in text


def test_a_hand_that_blocks_every_call_can_still_be_value():
    plan = plan_bluffs("AsKs,4c3c", "AsQd,7d6d", "Qs9s2s8hJd", Bet(100, 100), calls="AsQd")
    assert plan.value_range == "AsKs"


def test_combos_that_are_left_out_are_counted():
    board, bet = "Qs9s2s8hJd", Bet(100, 100)
    assert "Left out 3 combos that every hand" in plan_defence("AA", "AhKd", board, bet).notes[0]
    assert "Left out 6 combos given as value" in plan_bluffs("AA,43s", "77", board, bet, value="KK+").notes[0]


@pytest.mark.parametrize("seed", range(4))
def test_the_figures_of_facing_a_bet(both, client, seed):
    spot = deal(seed, 4 + seed % 2, 3) | {"players": 2 + seed // 2}
    (mine, theirs), size = live(spot), spot["bet"]
    equity = {cards: oracle.equity(cards, theirs, spot["board"]) for cards in mine}
    price, kept = size / (100 + 2 * size), 1 - (size / (100 + size)) ** (1 / (spot["players"] - 1))
    report = client.get("/api/v1/defend", params=spot).json()
    rows = report["combos"]
    assert {row["cards"]: row["equity"] for row in rows} == approx(equity)
    assert report["mdf"] == approx(100 / (100 + size))
    assert report["equity"] == approx(
        mean(rows, lambda row: row["equity"], lambda row: row["weight"] * left_by(row["cards"], theirs))
    )
    for key, share in (
        ("defend_range", lambda row: row["defend"]),
        ("fold_range", lambda row: 1 - row["defend"]),
    ):
        assert Range(report[key]).without(spot["board"]).weights == approx(
            {row["cards"]: row["weight"] * share(row) for row in rows if share(row)}, abs=1e-4
        )
    page, terminal = both("/ranges", "defend", spot, 0)
    last = [row for row in rows if row["defend"]][-1]
    priced = mean(rows, lambda row: row["equity"] >= price)
    opening = "Your share of MDF" if spot["players"] > 2 else "MDF"
    says(page, f"{opening} keeps the top # Has the price (# equity) #", kept, price, priced)
    says(page, f"{last['hand_class']} , with # equity", last["equity"])
    says(page, "Call or raise # Fold #", kept, 1 - kept)
    sentence = f"{opening} keeps the top #, down to {last['cards']} (…; # equity). A call needs #"
    says(terminal, sentence, kept, last["equity"], price)
    for each in (each for each in report["classes"] if not each["draw"] and each["name"] != "no made hand"):
        within = [row for row in rows if row["hand_class"].partition(",")[0] == each["name"]]
        combos, defends = sum(row["weight"] for row in within), mean(within, lambda row: row["defend"])
        figures = combos, mean(within, lambda row: row["equity"]), *filter(None, (defends, 1 - defends))
        says(page, each["name"].capitalize() + " #" * len(figures), *figures)
        says(terminal, each["name"] + " #" * len(figures), *figures)

    source = client.get("/ranges", params=spot).text
    shown = {row[0]: row[2:] for cell in attribute(source, "data-details")["rows"].values() for row in cell}
    for row in rows:
        assert all(map(agrees, shown[row["cards"]], (row["weight"], row["equity"], row["defend"])))
    assert drawn(source, "#12966f") == approx(kept * sum(mine.values()), abs=0.2)
    chart = attribute(source, "data-figure")
    assert chart["data"][0]["y"][:-1] == approx(sorted(equity.values(), reverse=True))
    assert sum(chart["data"][1]["y"][:-1]) == approx(sum(row["equity"] * row["defend"] for row in rows))
    upright, level = chart["layout"]["shapes"]
    assert (upright["x0"], level["y0"]) == approx((kept, price))


def drawn(page, colour):
    """The combos that a result's grid shows in one colour: each cell's weight, times the width of that colour."""
    weights = attribute(page, "data-details")
    column = 2 + weights["columns"].index("Weight")
    return sum(
        sum(float(row[column]) for row in weights["rows"][name]) * float(width) / 100
        for name, inside in re.findall(r'tabindex="-1" value="(\w+)" ><span(.*?)</span>', page)
        for width in re.findall(rf"flex: ([\d.]+); background: {colour}", inside)
    )


@pytest.mark.parametrize("seed", [1, 2, 7])
def test_the_figures_of_betting(both, client, seed):
    spot = deal(seed, 4 + seed % 2, 4)
    (mine, theirs), size, board = live(spot), spot["bet"], spot["board"]
    report = client.get("/api/v1/bluff", params=spot).json()
    calls = Range(report["call_range"]).without(board).weights
    folds = {cards: weight - calls.get(cards, 0) for cards, weight in theirs.items()}
    assert sum(calls.values()) / sum(theirs.values()) == approx(100 / (100 + size), abs=1e-3)
    strength = functools.cache(lambda cards: oracle.equity(cards, mine, board))
    assert min(map(strength, calls)) >= max(strength(cards) for cards in folds if folds[cards] > 1e-3) - 1e-9
    page, terminal = both("/ranges?view=bluff", "bluff", spot, 0)
    best = [row for row in report["combos"] if row["role"] == "bluff"][:3]
    assert best
    for row in best + report["combos"][:1]:
        cards = row["cards"]
        now = sum(
            weight * oracle.showdown(cards, other, board) * bool(left_by(cards, {other: 1}))
            for other, weight in theirs.items()
        ) / left_by(cards, theirs)
        called, folded = oracle.equity(cards, calls, board), left_by(cards, folds) / left_by(cards, theirs)
        gain = folded * 100 + (1 - folded) * (called * (100 + 2 * size) - size)
        gain -= 100 * oracle.equity(cards, theirs, board)
        blocks = [1 - left_by(cards, part) / sum(part.values()) for part in (calls, folds)]
        keys = "showdown", "equity_called", "calls_blocked", "folds_blocked", "folds"
        assert [row[key] for key in keys] == approx([now, called, *blocks, folded], abs=1e-3)
        assert row["gain"] == approx(gain, abs=0.05)
        if row in best:
            says(page, f"{row['hand_class']} bluff # # # # # #", *(row[key] for key in (*keys, "gain")))
            says(
                terminal, f"{cards} {row['hand_class']} # # # # #", *(row[key] for key in (*keys[:4], "gain"))
            )
        elif len(board) == 10:
            assert called > 0.5
    values, bluffs, total = report["value_combos"], report["bluff_combos"], sum(mine.values())
    for key, count in (("value_range", values), ("bluff_range", bluffs)):
        assert Range(report[key]).without(board).combos == approx(count, abs=0.01)
    says(page, "the size allows # Value combos #", report["bluffs_allowed"], values)
    says(page, "Value # Bluff # Check #", values / total, bluffs / total, 1 - (values + bluffs) / total)
    says(terminal, "Value: # combo…Bluffs allowed: # combo", values, report["bluffs_allowed"])
    source = client.get("/ranges", params=spot | {"view": "bluff"}).text
    assert (drawn(source, "#d55e00"), drawn(source, "#e6a91c")) == approx((values, bluffs), abs=0.2)
    shown = {
        (row[0], row[2]): row[3:]
        for cell in attribute(source, "data-details")["rows"].values()
        for row in cell
    }
    for row in report["combos"]:
        assert all(map(agrees, shown[row["cards"], row["role"]], (row["weight"], row["gain"])))


def test_the_figures_of_equity(client, run):
    spot = {"board": "Ks9h5d2c", "range": "AKs,QQ:0.5", "vs": "KQs,76s,99:0.25"}
    mine, theirs = live(spot)
    equity = {cards: oracle.equity(cards, theirs, spot["board"]) for cards in mine}
    overall = mean(list(mine), equity.get, lambda cards: mine[cards] * left_by(cards, theirs))
    source = client.get("/ranges", params=spot | {"view": "equity"}).text
    says(words(source), "Your equity #…Your range # Their range #", overall, overall, 1 - overall)
    says(words(source), "Your range…# combos…Their range…# combos", 7, 9.5)
    terminal = words(run("equity", spot["range"], spot["vs"], "--board", spot["board"]).out)
    says(terminal, "# against #, on Ks9h5d2c", overall, 1 - overall)
    for cell in attribute(source, "data-details")["rows"].values():
        for cards, hand, weight, shown in cell:
            assert (agrees(weight, mine[cards]), agrees(shown, equity[cards])) == (True, True)
            says(terminal, f"{cards} {hand} #", equity[cards])
    assert drawn(source, "#12966f") == approx(sum(mine[cards] * equity[cards] for cards in mine), abs=0.05)
    curve = attribute(source, "data-figure")["data"][0]
    assert (curve["name"], curve["x"][:2]) == ("Your range", approx([0, 1 / 6]))
    assert curve["y"][:-1] == approx(sorted(equity.values(), reverse=True))


def test_a_cell_is_as_full_as_the_range_holds_it(client):
    page = client.get("/ranges?board=Ks9h5d2c7h&range=AA,QQ:0.25,JhJd&vs=TT&pot=100&bet=50").text
    heights = dict(re.findall(r'value="(\w+)" ><span style="height: ([\d.]+)%', page))
    assert heights == {"AA": "100.0", "QQ": "25.0", "JJ": "16.7"}


def test_the_terminals_curve(run):
    # A third of the range wins always, a third half the time and a third never. MDF keeps two thirds.
    out = run("defend --board Ks9h5d2c7h --range AA,JJ,33 --vs QQ,TT --pot 100 --bet 50").out
    lines = {int(level): marks for level, marks in re.findall(r"(?m)^ *(\d+)% (.*?) *$", out)}
    assert (lines[100], lines[60], lines[50]) == ("█" * 20, "█" * 20, "█" * 40)
    assert lines[30] == "█" * 40 + "·" * 20 + " price 25.0%"


def test_the_figures_of_one_range(run):
    text = words(run("range KK+,AKs:0.5 --board Ks9h5d").out)
    says(text, "# combos…set # # overpair # # top pair # #", 10.5, 3, 3 / 10.5, 6, 6 / 10.5, 1.5, 1.5 / 10.5)
    run("range KK+,AKs:0.5 --save mine")
    says(words(run("ranges").out), "mine #", 14)
