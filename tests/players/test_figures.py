"""Every figure of an audit, on every face, against sums over the bets that were dealt."""

import csv
import html
import io
import json
import re
import shlex
from statistics import fmean

import pytest
from pytest import approx  # noqa: PT013
from scipy.stats import binomtest

from overfold.histories.sources import Sources
from overfold.players.importing.adding import import_hands
from overfold.store.opening import open_database
from overfold.survey.catalogue import catalogue
from tests.players.dealing import SIZES, STREETS, deal, written
from tests.reading import query, words

DEALT = deal(700)
MINE = [bet for bet in DEALT if bet.defender == "me"]
THEIRS = [bet for bet in DEALT if bet.defender != "me"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dealt")
    (folder / "a.txt").write_text(written(DEALT))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OVERFOLD_HOME", str(folder))
        assert import_hands(open_database(), Sources([folder / "a.txt"])).imported == len(DEALT)
    return folder


@pytest.fixture(autouse=True)
def home(folder, monkeypatch):
    """No test here writes, so they share one."""
    monkeypatch.setenv("OVERFOLD_HOME", str(folder))


def within(bets, row):
    splits = [name for name in ("street", "position", "size", "continuation") if row.get(name) is not None]
    return [bet for bet in bets if all(getattr(bet, name) == row[name] for name in splits)]


def share(bets, answer):
    return fmean(bet.answer == answer for bet in bets)


def alpha(bets):
    return fmean(bet.bet / (bet.pot + bet.bet) for bet in bets)


def numbers(text):
    return [float(each) for each in re.findall(r"-?\d+\.?\d*", text.replace("−", "-").replace(",", ""))]


def links(markup):
    return {
        name: html.unescape(address) for address, name in re.findall(r'<a href="([^"]*)">(\w+)</a>', markup)
    }


def table_rows(page):
    return re.findall(r"<tr.*?</tr>", re.search(r'id="rows".*?<tbody>(.*?)</tbody>', page, re.S)[1], re.S)


@pytest.mark.parametrize("by", ["street", "street,size", "position,continuation"])
def test_the_rows(run, by):
    report = run("audit --json --player hero --by", by).json
    assert (sum(row["faced"] for row in report["rows"]), report["alpha"]) == (len(MINE), approx(alpha(MINE)))
    for row in report["rows"]:
        bets, pool = within(MINE, row), within(THEIRS, row)
        total, pots = sum(bet.gain for bet in bets), sum(bet.pot for bet in bets)
        expected = {
            **{f"{answer}s": len(bets) * share(bets, answer) for answer in ("fold", "call", "raise")},
            "fold": share(bets, "fold"),
            "alpha": alpha(bets),
            "pot_share": fmean(bet.bet / bet.pot for bet in bets),
            "in_position": fmean(bet.position == "ip" for bet in bets),
            "continuation_share": fmean(bet.continuation for bet in bets),
            "pot_bb": pots / len(bets),
            "bluff_total_bb": total,
            "bluff_ev": total / pots,
            "pool": share(pool, "fold") - alpha(pool) + alpha(bets) if len(pool) >= 30 else None,
        }
        assert {name: row[name] for name in expected} == approx(expected)
        nearest = next(row[name] for name in ("equilibrium", "pool", "alpha") if row[name] is not None)
        assert row["gap"] == approx(row["fold"] - nearest)
        if like := [bet for bet in bets if bet.continuation]:
            solved = alpha(like) + fmean(
                catalogue().folds_over_alpha(bet.bet / bet.pot, "oop") for bet in like
            )
            assert row["like"] == {
                "faced": len(like), "fold": approx(share(like, "fold")), "alpha": approx(alpha(like)),
                "equilibrium": approx(solved, abs=0.002),            }  # fmt: skip
            assert row["equilibrium"] == (approx(solved, abs=0.002) if like == bets else None)
    assert report["reads"]
    for read in report["reads"]:
        bets = within(MINE, report["rows"][read["row"]])
        assert (read["total_bb"], read["per_bluff_bb"]) == approx(
            (sum(bet.gain for bet in bets), fmean(bet.gain for bet in bets))
        )


def test_raises_are_worth_their_own_pots(run):
    """Every raise was folded to, and so won the pot and the bet."""
    raised = [bet for bet in DEALT if bet.answer == "raise"]
    rows = run("audit --view raises --json").json["rows"]
    assert [row["bluff_total_bb"] for row in rows] == approx(
        [sum(bet.pot + bet.bet for bet in within(raised, {"street": street})) for street in STREETS]
    )


def test_a_named_player_is_not_part_of_their_own_pool(run):
    assert [row["pool"] for row in run("audit --player rival --json").json["rows"]] == [None] * 3


def test_the_terminal_says_how_many_bets_are_needed(run):
    rows = run("audit --player hero --by street,size --json").json["rows"]
    printed = re.findall(r"too few hands; (.*)", run("audit --player hero --by street,size").out)
    assert printed
    assert all(numbers(line) in [[row["faced"], row["needed"]] for row in rows] for line in printed)


def test_a_list_says_when_it_has_only_the_latest_hands(client):
    assert "The latest 500 hands" in client.get("/players/hands").text
    assert f"<h1>{len(MINE)} hands" in client.get("/players/hands?who=hero").text


def test_the_page_the_terminal_and_the_csv_show_the_rows(run, client, tmp_path):
    by = "street,continuation"
    rows = run("audit --json --player hero --by", by).json["rows"]
    page = client.get(f"/players?who=hero&by={by}").text
    printed = (
        run("audit --player hero --by", by, "--csv", tmp_path / "a.csv").out.split("─\n")[1].splitlines()
    )
    saved = list(csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text())))
    headline = numbers(words(re.search(r'id="folded".*?</b>', page, re.S)[0]))
    assert headline == approx([100 * share(MINE, "fold"), 100 * alpha(MINE), len(MINE)], abs=0.501)
    for row, cells, line, record in zip(rows, table_rows(page), printed, saved, strict=False):
        bets = within(MINE, row)
        fold, call, raised = (100 * share(bets, answer) for answer in ("fold", "call", "raise"))
        low, high = (100 * end for end in binomtest(row["folds"], len(bets)).proportion_ci())
        others = [] if row["pool"] is None else [100 * row["pool"]]
        even, total = 100 * alpha(bets), sum(bet.gain for bet in bets)
        on_page = [len(bets), fold, low, high, even, *others, call, raised, total]
        if row["price"]:
            on_page += [100 * row["calls_won"], 100 * row["price"], row["call_total_bb"]]
        on_page += [row["needed"]] if row["needed"] else []
        assert numbers(words(cells.partition("</th>")[2])) == approx(on_page, abs=0.501)
        assert numbers(line) == approx(
            [len(bets), fold, call, raised, even, low, high, *others, total], abs=0.501
        )
        expected = row | dict(zip(("fold_low", "fold_high"), row["interval"], strict=True))
        figures = [name for name in record if type(expected.get(name)) in (int, float)]
        assert [float(record[name]) for name in figures] == approx(
            [expected[name] for name in figures], abs=1e-6
        )
        assert {"bluff_total_bb", "bluff_ev", "fold_low"} < set(figures)
    assert len(rows) == len(table_rows(page)) == len(saved) == 4


def test_the_chart_has_a_point_above_its_curve_where_folds_are_above_alpha(client):
    figure = json.loads(
        html.unescape(re.search(r"data-figure='(.*?)'", client.get("/players?who=everyone").text)[1])
    )
    assert len(figure["data"]) == 4
    for line in figure["data"][1:]:
        rows = [within(DEALT, {"street": line["name"].lower(), "size": size}) for size in SIZES]
        assert [size / (1 + size) for size in line["x"]] == approx(list(map(alpha, rows)))
        assert line["y"] == approx([share(bets, "fold") for bets in rows])
        tops = [
            binomtest(round(share(bets, "fold") * len(bets)), len(bets)).proportion_ci()[1] for bets in rows
        ]
        bottoms = [
            binomtest(round(share(bets, "fold") * len(bets)), len(bets)).proportion_ci()[0] for bets in rows
        ]
        assert [y - bar for y, bar in zip(line["y"], line["error_y"]["arrayminus"], strict=True)] == approx(
            bottoms
        )
        assert list(map(sum, zip(line["y"], line["error_y"]["array"], strict=True))) == approx(tops)


def test_shown_river_bets(run, client):
    called = [bet for bet in MINE if bet.street == "river" and bet.answer == "call"]
    shown = run("audit --json --player pool").json["river_bluffs"]
    printed = run("audit --player pool").out.split("─\n")[2].splitlines()
    cells = re.findall(
        r"<tr><th>.*?</tr>",
        client.get("/players?who=pool").text.partition("Their river bets")[2].partition("</table>")[0],
    )[1:]
    assert sum(each["shown"] for each in shown) == len(called) > len(shown) == len(cells)
    for each, line, markup in zip(shown, printed, cells, strict=False):
        bets = within(called, {"size": each["size"]})
        bluffs = sum(bet.bluff for bet in bets)
        shares = [bluffs / len(bets), *binomtest(bluffs, len(bets)).proportion_ci()]
        shares.append(fmean(bet.bet / (bet.pot + 2 * bet.bet) for bet in bets))
        assert (each["shown"], each["bluffs"]) == (len(bets), bluffs)
        assert [each["bluff_share"], *each["interval"], each["balanced"]] == approx(shares, abs=2e-4)
        for text in (line, words(markup)):
            assert numbers(text) == approx([len(bets), *(100 * part for part in shares)], abs=0.52)


def listed(client, address):
    """Each hand's number, with its pot, bet and answer."""
    rows = re.findall(r"<tr><td.*?</tr>", client.get(address).text, re.S)
    return {int(query(links(row)["Review"])["hand"]): words(row).split()[-4:-1] for row in rows}


def test_a_row_leads_to_its_own_hands_and_figures(run, client):
    rows = run("audit --json --player pool --by street,size").json["rows"]
    exploits = 0
    for row, markup in zip(
        rows, table_rows(client.get("/players?who=pool&by=street,size").text), strict=True
    ):
        bets, leads = within(THEIRS, row), links(markup)
        hands = listed(client, leads["Hands"])
        assert hands.keys() == {bet.number for bet in bets}
        for bet in bets:
            pot, call, answer = hands[bet.number]
            assert (float(pot), float(call), answer) == (bet.pot, approx(bet.bet, abs=0.051), bet.answer)
        size, fold = 100 * alpha(bets) / (1 - alpha(bets)), 100 * share(bets, "fold")
        assert numbers(" ".join(query(leads["Calculator"]).values())) == approx([100, size, fold], abs=0.051)
        assert ("Exploit" in leads) == (row["verdict"] not in ("too few hands", "depends on the line"))
        if "Exploit" in leads:
            exploits += 1
            asked, ends = query(leads["Exploit"]), [100 * end for end in row["interval"]]
            assert numbers(" ".join(asked[name] for name in ("folds", "low", "high"))) == approx(
                [fold, *ends], abs=0.501
            )
            assert listed(client, f"/players/hands?{asked['row']}") == hands
    assert exploits


@pytest.mark.parametrize(("asked", "bets"), [("who=hero", MINE), ("who=pool", MINE), ("player=me", THEIRS)])
def test_what_is_said_of_river_calls_leads_to_those_calls(client, asked, bets):
    page = client.get(f"/players?{asked}").text
    addresses = set(map(html.unescape, re.findall(r'href="(/players/hands[^"]*called=1)"', page)))
    assert {number for address in addresses for number in listed(client, address)} == {
        bet.number for bet in bets if (bet.street, bet.answer) == ("river", "call")
    }


def test_a_gap_from_the_survey_leads_to_just_its_hands_and_is_not_the_heros(run, client):
    like = {bet.number for bet in MINE if bet.continuation}
    page = client.get("/players?player=me&by=street").text
    assert page.index('id="results"') < page.index('id="beat"') < page.index('id="gaps"')
    leads = links(re.search(r'id="gaps".*?</section>', page, re.S)[0])
    assert listed(client, leads["Hands"]).keys() == like
    own = client.get("/players?who=hero&by=street").text
    assert own.index('id="results"') < own.index('id="changes"') < own.index('id="beat"')
    assert ('id="gaps"' in own, "off the solver" in own) == (False, False)
    assert "What to change: overfold leaks" in run("audit --player hero").out

    printed = run("audit --player me").out
    review = shlex.split(re.search("overfold review (.*)", printed)[1])
    assert (int(review[1]) in like, review[2:]) == (True, ["--site", "pokerstars", "--player", "me"])


@pytest.mark.parametrize("asked", ["view=raises&by=street,size", "by=size"])
def test_no_drill_or_exploit_for_spots_that_they_do_not_have(run, request, monkeypatch, tmp_path, asked):
    monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path))
    client = request.getfixturevalue("client")
    raised = next(bet for bet in DEALT if (bet.street, bet.answer) == ("turn", "raise"))
    for number in range(30):  # Each player faces fifteen of these bets, and fifteen of the raises.
        text = raised.text.replace(f"#{raised.number}:", f"#{number}:")
        (tmp_path / f"{number}.txt").write_text(text.replace("to me [", "to rival [") if number % 2 else text)
    run("import --hero both", *tmp_path.glob("*.txt"))
    for who in ("hero", "everyone"):
        leads = links(
            client.get(f"/players?who={who}&{asked}").text.partition(
                'id="figures"' if who == "hero" else 'id="beat"'
            )[2]
        )
        assert ("Hands" in leads, "Drill" in leads, "Exploit" in leads) == (True, False, False)


def test_exports_and_hand_lists_say_what_they_hold(client):
    asked = "who=pool&view=raises&site=PokerStars&stakes=200&since=2025/01/03&until=2025-01-20"
    first = next(csv.DictReader(io.StringIO(client.get(f"/players.csv?{asked}").text)))
    names = ("subject", "view", "site", "stakes", "since", "until")
    assert [first[name] for name in names] == [
        "pool",
        "raises",
        "pokerstars",
        "no-limit 200",
        "2025-01-03",
        "2025-01-20",
    ]
    scope = "The pool: raises faced heads-up. Site: pokerstars. Stakes: no-limit 200. "
    scope += "Since: 2025-01-03. Until: 2025-01-20."
    for path in ("/players/hands", "/players.html"):
        assert scope in client.get(f"{path}?{asked}").text
