import html
import json
import re
import time
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from fastapi.testclient import TestClient

from overfold import PreflopTable, Rake, Range
from overfold.cards.grid import CELL_NAMES
from overfold.preflop import cache
from overfold.web.app import create_app
from overfold.web.pages.preflop.address import to_table
from tests.preflop.made_up import COMBOS, FLOOR, made_up, share, without
from tests.reading import agrees, says, words

CHOICES = {
    "": ["fold", "raise 2.5", "allin"],
    "fold": ["fold", "raise 3"],
    "raise 2.5": ["fold", "call"],
    "raise 2.5, call": ["fold", "call"],
    "raise 2.5, fold": ["fold", "call", "raise 10"],
    "raise 2.5, fold, raise 10": ["fold", "call"],
    "allin, fold": ["fold", "call"],
}
TABLE = PreflopTable([60, 50, 40], ante=0.25, rake=Rake(0.05, 3), choices=CHOICES)
FINAL = PreflopTable([60, 50, 40], prizes=[7000, 3000], bounties=[1, 2, 3], choices=CHOICES)
SHOVES = "players=2&stacks=10&all_in_or_fold=yes"


def page_of(client, solution, line="", more=""):
    for each in filter(None, (solution.beside if solution.locks else None, solution)):
        cache.keep(each)
    reply = client.get(f"{to_table(solution.table, solution.locks)}&line={line}{more}")
    assert reply.status_code == 200, words(reply.text)
    return reply.text


def part(page, start, end):
    return page.partition(start)[2].partition(end)[0]


def hands_of(page):
    return json.loads(re.search(r"data-hands='([^']*)'", page)[1])


def flop_of(page):
    address = html.unescape(re.search(r'href="([^"]*)">See a flop', page)[1])
    return address, dict(parse_qsl(urlsplit(address).query))


def finished(client, job):
    while job["state"] in ("waiting", "running"):
        time.sleep(0.05)
        job = client.get(f"/api/v1/jobs/{job['id']}").json()
    assert job["state"] == "done", job
    return job["result"]


def test_it_opens_on_a_shipped_table_whose_ranges_go_on_by_name(client):
    assert "UTG opens" in words(client.get("/solver/preflop").text)
    address, fields = flop_of(client.get("/solver/preflop?table=heads-up&line=raise,call").text)
    assert (fields["oop_range"], fields["pot"]) == ("heads-up BB: raise 2.5, call", "5")
    assert "Ready to solve the flop" in client.get(address).text


def test_a_raise_is_set_beside_mdf_with_who_carries_it(client):
    solution = made_up(TABLE, {"raise 2.5": [0.8, 0.2], "raise 2.5, fold": [0.5, 0.35, 0.15]})
    text = words(page_of(client, solution, "raise 2.5, fold"))
    says(text, "BB defends # BTN opens to 2.5. BB calls # and 3-bets #.", 0.5, 0.35, 0.15)
    says(text, "Fold # Call # Raise 10 #", 0.5, 0.35, 0.15)
    says(text, "The table defends #, and BB carries # of that. MDF is #,", 0.6, 2 / 3, 2.25 / 4.75)
    assert "MDF is for these seats together, and is no target" in text
    says(text, "SB BB Defends # # Carries # #", 0.2, 0.5, 1 / 3, 2 / 3)
    says(text, "Fold # combos…Call # combos…Raise 10 # combos", 663, 464, 199)
    says(text, "Seat Result Could still gain BTN # # SB # #", -1.25, 0.0001, -0.25, 0.0002)
    alone = words(page_of(client, solution, "raise 2.5, fold, raise 10"))
    assert "MDF is no target" in alone
    plays = solution.plays
    says(
        alone,
        "BTN calls # MDF #",
        share(plays["raise 2.5, fold, raise 10"], 1, plays[""].frequencies[1]),
        4.75 / 13.75,
    )


def test_the_table_and_the_strip_show_the_line(client):
    page = page_of(client, made_up(TABLE, {"": [0.6, 0.3, 0.1], "raise 2.5": [0.8, 0.2]}), "raise 2.5")
    assert words(part(page, 'aria-label="The table">', "</section>")) == (
        "Pot 4.75 SB 49.25 is to act has in 0.5 BB 38.75 has in 1 BTN 57.25 D has in 2.5"
    )
    strip = part(page, 'class="strip"', "</nav>")
    assert "BTN 59.75 Fold 60% Raise 2.5 30% All-in 10% SB 49.25 Fold 80% Call 20% BB 38.75" in words(strip)
    seats = re.findall(r'id="seat-\d" data-writes="line" value="([^"]*)"', strip)
    assert seats == ["", "raise 2.5", "raise 2.5, fold"]
    assert re.findall(r'id="(seat-\d-\d)" class="taken"', strip) == ["seat-1-2"]


def test_every_hand_has_its_frequencies_evs_and_advice(client):
    solution = made_up(TABLE)
    page, play = page_of(client, solution, "raise 2.5, fold", "&show=ev"), solution.plays["raise 2.5, fold"]
    (hands,), in_cells = hands_of(page), dict(re.findall(r"<b>(\w+)</b><small>([^<]*)", page))
    labels, ties = np.array(["fold", "call", "raise 10"]), 0
    for name, shares, evs in zip(CELL_NAMES, play.frequencies.T.tolist(), play.evs.T, strict=True):
        close, advice = evs.max() - evs <= FLOOR, hands[name]["advice"].lower()
        for (often, worth), wanted, ev, near in zip(
            hands[name]["rows"], shares, evs.tolist(), close, strict=True
        ):
            assert agrees(often, wanted)
            assert agrees(worth.removeprefix("≈"), ev)
            assert worth.startswith("≈") == (near and close.sum() > 1)
        if close.sum() > 1:
            ties += 1
            assert advice.endswith("are too close for this solve to tell apart.")
            assert [label in advice for label in labels] == close.tolist()
        else:
            says(advice, f"{labels[evs.argmax()]} is best, by # bb.", float(np.diff(np.sort(evs))[-1]))
        assert agrees(in_cells[name], float(evs[1:].max()))
    assert 10 < ties < 159
    says(words(page), "within # of the best", FLOOR)


def test_a_hand_says_how_much_of_it_comes_here(client):
    raises = np.array([{"AA": 1, "KK": 0.4}.get(name, 0) for name in CELL_NAMES])
    solution = made_up(TABLE, {"": [1 - raises, raises, 0 * raises]})
    (hands,) = hands_of(page_of(client, solution, "raise 2.5, fold, raise 10"))
    assert [hands[name]["here"] for name in ("AA", "KK", "QQ")] == [
        "",
        "It comes here 40% of the time.",
        "It does not come here.",
    ]


def test_a_best_reply_stands_beside_equilibrium(client):
    def calling(*names):
        calls = np.isin(CELL_NAMES, names)
        return {"raise 2.5": [1.0 - calls, 1.0 * calls]}

    before = made_up(TABLE, calling("AA", "72o"))
    solution = made_up(TABLE, calling("AA", "KK", "AKs"), locks=(": raise 2.5 at 60%",), beside=before)
    solution.plays["raise 2.5"].evs[1] = np.where(np.array(CELL_NAMES) == "72o", -20, 30)
    text = words(page_of(client, solution, "raise 2.5"))
    says(text, "Locked: BTN opens 60%. Remove SB calls # In equilibrium #", 16 / 1326, 18 / 1326)
    says(text, "Adjusting gains about # bb each time", (10 * 30 + 12 * 20) / 1326)
    assert "Now plays KK, AKs Now folds 72o" in text
    assert "In equilibrium" not in page_of(client, solution, "fold")


def test_the_headline_has_one_verb_for_both_figures(client):
    table = PreflopTable([20, 20], choices={"": ["fold", "call", "raise 2"], "raise 2": ["fold", "call"]})
    before = made_up(table, {"": [0.1, 0.4, 0.5]})
    solution = made_up(table, {"": [0.2, 0, 0.8]}, locks=("raise 2: fold at 70%",), beside=before)
    solution.plays[""].evs[1:] = [[1], [2]]
    text = words(page_of(client, solution))
    says(text, "BTN plays # In equilibrium #", 0.8, 0.9)
    says(text, "BTN opens #. Adjusting gains about # bb", 0.8, 0.8 * 2 - (0.4 + 0.5 * 2))


def test_only_a_table_with_flops_speaks_of_their_model(client):
    tables = TABLE, PreflopTable([10, 10], all_in_or_fold=True)
    assert ["A flop is not played out" in page_of(client, made_up(each)) for each in tables] == [True, False]


def test_prize_money_stands_beside_chips(client):
    solution = made_up(FINAL, beside=made_up(FINAL.in_chips(), seed=1))
    page = page_of(client, solution, "raise 2.5")
    text, (money, chips) = words(page), (each.plays["raise 2.5"] for each in (solution, solution.beside))
    says(text, "SB calls for prize money # In chips #", share(money, 1), share(chips, 1))
    says(text, "Call # # in chips", share(money, 1), share(chips, 1))
    says(text, "In chips, bb Could still gain BTN # # #", -1.25, -0.25, 0.0001)
    assert [hands["AA"]["rows"][1][1].strip("≈").replace("−", "-") for hands in hands_of(page)] == [
        f"{money.evs[1, 0]:.1f}",  # A big blind is worth about 67.
        f"{chips.evs[1, 0]:.2f}",
    ]
    assert "BTN 57.5 ◎ 1" in text
    assert ("Unlike in chips, folds" in text, "Now folds" in text) == (True, False)
    assert "It counts chips, not prize money" in text


def test_see_a_flop_takes_the_ranges_and_the_money(client):
    solution = made_up(TABLE)
    address, fields = flop_of(page_of(client, solution, "raise 2.5, fold, call"))
    assert [fields[key] for key in ("pot", "stack", "rake", "rake_cap")] == ["6.25", "37.25", "5%", "3"]
    for key, line in (("oop_range", "raise 2.5, fold"), ("ip_range", "")):
        assert Range(fields[key]).combos == pytest.approx(
            solution.plays[line].frequencies[1].round(2) @ COMBOS
        )
    page = page_of(client, made_up(FINAL), "raise 2.5, call, fold")
    address, fields = flop_of(page)
    assert [fields[key] for key in ("pot", "stacks", "prizes")] == ["6", "47.5/57.5/39", "7000/3000"]
    assert "leaves out bounties" in page
    assert "Ready to solve the flop" in client.get(address).text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("raise 2.5, call, call", "takes two players on a flop, and 3 are in"),
        ("allin, fold, call", "No betting is left after an all-in"),
        ("fold, fold", "Everyone else has folded"),
    ],
)
def test_it_says_why_there_is_no_flop_to_see(client, line, reason):
    text = words(page_of(client, made_up(TABLE), line))
    assert (reason in text, "See a flop" in text) == (True, False)


def test_a_line_from_another_table_is_followed_as_far_as_it_goes(client):
    text = words(page_of(client, made_up(TABLE), "fold, raise 2.2"))
    assert ("SB opens to 3." in text, "stops here" in text) == (True, False)
    text = words(page_of(client, made_up(TABLE), "fold, call"))
    assert "The line stops here: it has 'call' at 'fold', where SB can fold or raise 3." in text


def test_an_unsolved_table_shows_its_size_and_a_huge_one_is_refused(client):
    says(words(client.get("/solver/preflop?stacks=9/9/9&all_in_or_fold=yes").text), "about # decisions", 6)
    huge = "players=9&opens=2,2.5,3,4&three_bets=2x,3x,4x,5x&four_bets=2x,3x,4x"
    for reply in (client.get(f"/solver/preflop?{huge}"), client.post(f"/solver/preflop/start?{huge}")):
        assert (reply.status_code, "is too large" in reply.text) == (422, True)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("stacks=<b>", "&lt;b&gt;"),
        ("table=7max", "is not one of 6max"),
        ("choices=abcd", "is damaged in this address"),
        ("locks=LJ opens 5%25", "not a seat that can be first in"),
        ("locks=the big blind folds 70%25", "go to that decision and use “What if”"),
        ("line=" + "fold," * 500, "longer than the limit"),
    ],
)
def test_bad_input_is_told_on_the_page(client, query, reason):
    reply = client.get(f"/solver/preflop?{query}", headers={"Accept": "text/html"})
    assert (reply.status_code, reason in reply.text) == (422, True)


def test_files_go_out_and_come_back(client, tmp_path):
    made_up(TABLE).save(tmp_path / "a.ofp")
    address = client.post("/solver/preflop/open", content=(tmp_path / "a.ofp").read_bytes()).json()["address"]
    assert "7 iterations in 1.5 s" in words(client.get(address).text)
    assert "Ready to solve" in client.get(address.replace("ante=0.25", "ante=0.5")).text
    table, saved = (client.get(address.replace("?", f".{suffix}?")) for suffix in ("json", "ofp"))
    assert table.json() == TABLE.as_dict()
    for reply, shown in ((table, "Ready to solve"), (saved, "7 iterations")):
        assert (
            shown
            in client.get(client.post("/solver/preflop/open", content=reply.content).json()["address"]).text
        )
    cut = client.post("/solver/preflop/open", content=saved.content[:500] + bytes(3_000_000))
    assert cut.json()["reason"].startswith("that file is damaged")


def test_the_api_gives_what_the_command_prints_and_the_page_locks_it(client, run):
    table = {"stacks": [10, 10], "all_in_or_fold": True}
    key = finished(client, client.post("/api/v1/preflop", json={"table": table}).json())["solution"]
    command = "preflop --stacks 10/10 --all-in-or-fold --line allin --json"
    assert client.get(f"/api/v1/preflop/{key}?line=allin").json() == run(command).json
    assert client.get(f"/api/v1/preflop/{key}?line=allin&nodes=true").json() == run(command, "--nodes").json
    assert client.get("/api/v1/preflop").json() == run("preflop --json").json
    assert run("range --json", f"{key} BB: allin, call").json["combos"] == pytest.approx(0.374 * 1326, abs=7)

    def lock(typed):
        wanted = {"line": "", "action": "allin", "share": typed}
        return client.post(f"/solver/preflop/lock?{SHOVES}&locks=BTN shoves 5%25", json=wanted).json()

    assert lock("80,5 %") == {"locks": ": allin at 80.5%", "line": "allin"}
    assert "from 0% to 100%" in lock("150")["message"]
    assert client.post("/api/v1/preflop", json={"table": table, "locks": ["no"]}).status_code == 422


def test_a_rare_line_is_a_job_and_is_then_kept(client):
    table = PreflopTable([10, 10, 10], all_in_or_fold=True)
    solution = without(made_up(table), "fold")
    assert words(part(page_of(client, solution), 'class="strip"', "</nav>")).count("Fold") == 1
    assert "too rare to come solved" in page_of(client, solution, "fold")
    finished(client, client.post(to_table(table).replace("?", "/line?line=fold&")).json())
    assert re.search(r"SB shoves 5[789]\.\d%", words(page_of(client, solution, "fold")))  # Much as heads-up.


def test_the_public_server_has_none_of_it():
    client = TestClient(create_app(None))
    assert [client.get(path).status_code for path in ("/solver/preflop", "/api/v1/preflop/6max")] == [
        404,
        404,
    ]
