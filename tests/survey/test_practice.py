"""The practice survey, and what the Survey page teaches from it."""

import csv
import re
import tomllib
from collections import defaultdict

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold.cards.classes import GROUPS, classify, groups_of
from overfold.cards.deck import COMBO_NUMBERS, read_board
from overfold.cards.grid import CELL_OF
from overfold.cards.preflop import matchups
from overfold.cli.ranges import range_names
from overfold.game.spot import read_spot
from overfold.game.textures import TEXTURES, texture
from overfold.preflop.shipped import shipped_tables
from overfold.survey.catalogue import catalogue
from overfold.survey.flops import distinct_flops
from overfold.survey.plan import read_plan
from overfold.survey.results import PRACTICE, SHIPPED, shipped
from overfold.trainer.preflop.tables import DEFAULT_TABLE
from overfold.web.pages.survey.view import SurveyPage, survey_view
from scripts.choose_flops import pots_and_deals
from tests.reading import words

FILE = SHIPPED[PRACTICE].with_suffix(".toml")


def test_each_set_of_flops_has_every_kind_and_the_error_that_its_file_states():
    batches, stated = (
        read_plan(FILE, range_names().look_up).batches,
        re.findall(r"points: ([\d.]+) \(([\d.]+)\) against random", FILE.read_text()),
    )
    preflop = np.bincount(CELL_OF, matchups().sum(axis=1) / 1225) / np.bincount(CELL_OF)
    assert [len(batch.flops) for batch in batches] == [49, *[25] * 7, 16]
    for batch, errors in zip(batches, stated, strict=True):
        flops, weights = list(map(read_board, batch.flops)), np.array(list(batch.flops.values()))
        (pots,), (deals,) = pots_and_deals(flops, ["random"])
        error = 100 * np.abs(pots @ weights / (deals @ weights) - preflop)
        assert [error.mean(), error.max()] == approx(list(map(float, errors)), abs=0.006)
        assert error.mean() < {49: 0.33, 25: 0.67, 16: 0.8}[len(flops)]
        assert {flop[0] for flop in batch.flops} >= set("AKQJT98765432" if len(flops) > 25 else "AKQJT9876")
        assert any(flop[0] // 4 == 11 and texture(flop) == "rainbow" for flop in flops)
        for kind in TEXTURES:
            true = sum(count for flop, count in distinct_flops().items() if texture(flop) == kind) / 22100
            assert weights @ [texture(flop) == kind for flop in flops] == approx(true, abs=0.03)


def test_the_flops_follow_from_the_table_that_is_taught(client):
    """Each pot is found again from the table's own betting, and each range from the decisions of its line."""
    solution = shipped_tables()[DEFAULT_TABLE].solution
    solved = {series.matchup: read_spot(series.spot("2c3d4h")) for series in shipped(PRACTICE).series}
    assert shipped(PRACTICE).missing == 0
    for matchup in tomllib.loads(FILE.read_text())["matchups"]:
        steps, spot = matchup["oop_range"].partition(": ")[2].split(", "), solved[matchup["name"]]
        reach, put_in = defaultdict(lambda: np.ones(169)), {"SB": 0.5, "BB": 1}
        for at, step in enumerate(steps):
            node = solution.node(", ".join(steps[:at]))
            seat = ("UTG", "HJ", "CO", "BTN", "SB", "BB")[node.seat]
            reach[seat] = reach[seat] * node.play.frequencies[node.actions.index(step)]
            if step != "fold":
                put_in[seat] = max(put_in.values()) if step == "call" else float(step.split()[1])
        assert (spot.pot, spot.stack) == (sum(put_in.values()), 100 - max(put_in.values()))
        assert (spot.rake.rate, spot.rake.cap, spot.max_raises) == (0.05, 4, 2)
        for seat, hands in zip(matchup["seats"], (spot.oop_range, spot.ip_range), strict=True):
            assert hands.array == approx(reach[seat][CELL_OF], abs=0.03)
    page = words(client.get("/survey").text)
    assert "Rake: 5%, up to 4." in page
    assert "The ranges are solved" in page
    assert "The ranges are model-written" in words(client.get("/survey?result=one-size").text)


@pytest.mark.parametrize(
    ("hand", "group"),
    [
        ("9c9d", "set or trips"),
        ("Kh2h", "top pair"),
        ("4c4d", "underpair"),
        ("TcTd", "middle pocket pair"),
        ("Ah2h", "flush draw"),
        ("8c7c", "gutshot"),
        ("As2s", "ace high with a backdoor"),
        ("Ah2c", "ace high with a backdoor"),
        ("Ac2d", "ace high"),
        ("Qs2s", "backdoor flush draw"),
        ("Qc2d", "air"),
    ],
)
def test_groups(hand, group):
    number = COMBO_NUMBERS.get(hand, COMBO_NUMBERS.get(hand[2:] + hand[:2]))
    assert GROUPS[groups_of(read_board("Ks9h5h"))[number]] == group


def test_the_pages_tables_pictures_and_files_by_plain_sums(client):
    asked = {"matchup": "BTN vs SB 3-bet", "texture": "two-tone"}
    view, flops = survey_view(SurveyPage(**asked)), catalogue(PRACTICE).find(matchup=asked["matchup"])
    flops = [each for each in flops if each.solve.texture == asked["texture"]]
    counts, sizing = defaultdict(lambda: np.zeros(3)), np.zeros(4)
    for each in flops:
        start = each.start()
        sizing += each.solve.weight * start.frequencies
        faced = start.follow(f"bet {each.series.size:.0%}")
        for combo, hand in classify(faced.board).items():
            chance = each.solve.weight * faced.dealt[1, combo] / start.dealt[1].sum()
            counts[hand.group, each.series.size] += chance * faced.strategy[:, combo]

    rows = list(csv.DictReader(client.get("/survey/hands.csv", params=asked).text.splitlines()))
    assert len(rows) > 20
    for row in rows:
        found, size = counts[row["hand"], float(row["size"])], float(row["size"])
        assert [float(row[action]) for action in ("fold", "call", "raise")] == approx(
            found / found.sum(), abs=0.005
        )
        assert float(row["share"]) == approx(
            found.sum() / sum(each.sum() for key, each in counts.items() if key[1] == size), abs=0.002
        )
    small = {row["hand"].capitalize(): float(row["call"]) for row in rows if row["size"] == "0.33"}
    calls = view.hands.picture["data"][1]
    assert {
        name: share for name, share in zip(calls["y"], calls["x"], strict=True) if name in small
    } == approx(small, abs=1e-6)

    sizes = {
        row[1]: list(map(float, row[3:]))
        for row in list(csv.reader(client.get("/survey/sizes.csv", params=asked).text.splitlines()))[1:]
    }
    assert sizes["two-tone"] == approx(sizing / sizing.sum(), abs=0.005)
    assert [trace["x"][1] for trace in view.sizing.picture["data"]] == approx(sizes["two-tone"], abs=1e-6)

    assert view.picture["data"][0]["x"][:2] == [view.chosen.fold, view.chosen.alpha]

    page = client.get("/survey", params=asked).text
    top = counts["top pair", 0.33]
    shown = re.search(r"<th>Top pair</th>.*?<small>(\d+) · (\d+) · (\d+)", page, re.DOTALL).groups()
    assert list(map(int, shown)) == approx(100 * top / top.sum(), abs=1)
    shown = re.findall(
        r"<td>(\d+)%", re.search(r'id="sizing".*?<th>Two-tone</th>(.*?)</tr>', page, re.DOTALL)[1]
    )
    assert list(map(int, shown)) == approx(100 * sizing / sizing.sum(), abs=1)
    bet, folds, alpha, defends, mdf = map(
        int, re.findall(r"(\d+)%<", re.search(r'id="sizes".*?<th>33%</th>(.*?)</tr>', page, re.DOTALL)[1])
    )
    assert (folds + defends, alpha, mdf, bet) == (100, 26, 74, round(100 * view.chosen.bet_frequency))
    curve = view.chart["data"][0]  # A bluff wins 23 bb less 5%.
    assert curve["y"] == approx([size / (0.95 + size) for size in curve["x"]])
    assert re.search(r'href="/train\?drill=bet[^"]*position=(\w+)', page)[1] == "oop"
