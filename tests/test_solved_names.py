"""Any line of a solved table, named wherever a range is asked for."""

import json
from dataclasses import replace

import numpy as np
import pytest

from overfold import Range, Spot
from overfold.cards.grid import CELL_NAMES
from overfold.preflop import cache
from overfold.preflop.plays import PreflopPlay, TableOutcome
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.solved_names import read_solved_name
from overfold.preflop.table import PreflopTable
from overfold.range_names import look_up_users
from overfold.store.opening import open_database
from overfold.store.ranges import save_range
from overfold.survey.plan import read_plan
from tests.reading import words

OPEN = "6max: fold, fold, fold, raise 2.5"


def play(**taken):
    """Each class folds, but for the shares given by action."""
    rows = np.array([[shares.get(cell, 0) for cell in CELL_NAMES] for shares in taken.values()], np.float32)
    frequencies = np.vstack([1 - rows.sum(axis=0), rows])
    actions = ("fold", *(action.replace("_", " ") for action in taken))
    return PreflopPlay(actions, frequencies, np.zeros_like(frequencies), 0.0, 1.0)


# The small blind has no choice but to fold to a raise or a limp.
SOLUTION = PreflopSolution(
    PreflopTable([20, 20, 20]),
    {
        "": play(call={"72o": 0.001}, raise_2={"AA": 1, "KK": 1, "A5s": 0.5}, allin={}),
        "raise 2, fold": play(call={"QQ": 1}, allin={"AKs": 1}),
        "raise 2, fold, allin": play(call={"AA": 1, "A5s": 0.5, "QQ": 1}),
    },
    TableOutcome((0.0,) * 3, (0.0,) * 3, 1, True, 0.0),
)


@pytest.fixture(autouse=True)
def saved_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SOLUTION.save("my table.ofp")


def told(run, name):
    outcome = run("range --json", name)
    return Range(outcome.json["text"]), " ".join(outcome.err.split())


@pytest.mark.parametrize(
    ("name", "hands", "label"),
    [
        (": raise 2", "KK+,A5s:0.5", "the 1.1% of hands that BTN holds"),
        (": raise, fold, call", "QQ", "the 0.5% of hands that BB holds"),
        (" btn : Open 2bb, fold, call", "KK+,A5s:0.5", "BTN holds"),
        (": raise 2, fold, allin, call", "AA,A5s:0.25", "the 0.5% of hands that BTN holds"),
        (": raise 2, fold, allin, fold", "KK,A5s:0.25", "BTN folds"),
        (": raise 2, fold", "random", "the 100.0% of hands that SB folds"),
        (" BB:", "random", "BB holds"),
    ],
)
def test_a_name_gives_the_range_of_its_seat_or_of_the_last_to_move(run, name, hands, label):
    found, said = told(run, f"my table.ofp{name}")
    assert found == Range(hands)
    assert label in said
    assert "guess" not in said


def test_the_label_gives_each_reason_for_doubt(run):
    found, said = told(run, "my table.ofp: call")
    assert found == Range("72o")
    assert "equilibrium hardly plays this line, so the range is a guess" in said
    unfinished = SOLUTION.outcome._replace(converged=False)
    replace(SOLUTION, locks=(": raise 2 at 60%",), outcome=unfinished).save("locked.ofp")
    assert "raise 2 at 60%; the solve is unfinished" in told(run, "locked.ofp: raise 2")[1]


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("my table.ofp: raise 3", "at the start, where BTN can fold, call, raise 2 or allin"),
        ("my table.ofp: rase 2", "cannot read 'rase 2'"),
        ("my table.ofp: raise 2, fold, call, call", "where the betting is over"),
        ("my table.ofp CO: raise 2", "the seats here are BTN, SB, BB"),
        ("my table.ofp:", "needs a line"),
        ("my table.ofp: allin", "BTN never plays"),
        ("7max BTN: fold, raise", "'7max', which is no solved table; those shipped are 6max, "),
        ("missing.ofp: fold", "missing.ofp"),
    ],
)
def test_a_wrong_name_says_what_is_wrong(run, name, error):
    outcome = run("solve --estimate --board Ks9h5d2c7h --ip AA --oop", name)
    said = " ".join(outcome.err.split())
    assert (outcome.code, error in said, "--oop" in said) == (2, True, True), said


@pytest.mark.parametrize(
    "text", ["AA: 0.5", "AA:half", "KK, AA:50%", '{"AA": 1}', "# 6max: raise\nAA", "AA\n# BTN: raise", "22+"]
)
def test_range_text_is_never_a_name(text):
    assert read_solved_name(text) is None


def test_a_shipped_line_loads_through_every_door(run, client, tmp_path):
    node = shipped_tables()["6max"].solution.node("fold, fold, fold")
    opens, _ = told(run, OPEN)
    assert opens.combos / 1326 == pytest.approx(node.frequencies["raise 2.5"], abs=0.005)
    (path := tmp_path / "spot.json").write_text(
        json.dumps({"board": "Ks9h5d2c7h", "oop_range": "QQ", "ip_range": OPEN})
    )
    assert Spot.load(path).ip_range == opens
    assert client.post("/solver/open", content=path.read_bytes()).status_code == 200
    assert Range(client.get("/api/v1/range", params={"text": OPEN}).json()["text"]) == opens
    page = client.get("/ranges", params={"range": OPEN, "vs": "QQ"}).text
    assert f">{OPEN}</textarea>" in page
    assert "of hands that BTN holds in this line, for 6 seats, 100 bb, no rake" in words(page)


def test_a_kept_solution_goes_by_its_id(client):
    def answer(key):
        return client.get("/api/v1/range", params={"text": f"{key} BTN: raise 2, fold, call"}).json()

    assert answer(cache.keep(SOLUTION))["text"] == "KK+,A5s:0.5"
    assert "not kept here" in answer("0" * 20)["message"]


def test_a_survey_writes_a_name_out(tmp_path):
    matchup = {"name": "a", "oop_range": "QQ", "ip_range": "my table.ofp: raise 2", "defender": "oop"}
    (path := tmp_path / "a.json").write_text(json.dumps({"flops": 1, "bets": ["50%"], "matchups": [matchup]}))
    assert read_plan(path, look_up_users()).series[0].tree["ip_range"] == "KK+,A5s:0.5"


def test_a_web_request_reads_no_file(client, tmp_path):
    def refusal(name):
        answer = client.get("/api/v1/range", params={"text": f"{tmp_path / name}: raise 2"})
        return answer.is_client_error, answer.text

    assert refusal("my table.ofp") == refusal("missing.ofp")
    assert "only commands and the library" in refusal("my table.ofp")[1]
    spot = {"board": "Ks9h5d2c7h", "oop_range": "QQ", "ip_range": "my table.ofp: raise 2"}
    assert "only commands and the library" in client.post("/solver/open", content=json.dumps(spot)).text


def test_a_range_that_was_saved_under_such_a_name_keeps_it_and_no_new_one_takes_it(run):
    assert "choose another" in run("range KK --save", OPEN).err
    save_range(open_database(), OPEN, "KK", replace=False)
    assert told(run, OPEN)[0] == Range("KK")
