import json
import signal
from pathlib import Path

import numpy as np
import pytest

from overfold import PreflopTable
from overfold.cards.grid import CELL_NAMES
from overfold.preflop.engine import PreflopEngine
from overfold.preflop.shipped import shipped_tables
from tests.preflop.made_up import FLOOR, made_up, share, without
from tests.reading import says
from tests.test_docs import blocks

SHOVES = "preflop --players 2 --stacks 10 --all-in-or-fold"
TABLE = PreflopTable([30, 25, 20])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_all_in_or_fold_has_its_known_values(run):
    result = run(SHOVES, "--json", "--line", "allin").json
    node = result["node"]
    assert result["results"] == pytest.approx([-0.04537, 0.04537], abs=0.0005)
    assert max(result["gains"]) <= 0.0002 < result["solve_seconds"]
    assert (node["seat"], node["name"], node["actions"], node["pot"]) == (1, "BB", ["fold", "call"], 11)
    assert [node["frequencies"][1], node["defence"]["defended"]] == pytest.approx([0.374] * 2, abs=0.005)
    assert node["defence"]["mdf"] == pytest.approx(1.5 / 11)


def test_every_node_is_exported_with_the_weights_of_its_line(run):
    solution = made_up(TABLE, {"": [1, 0, 0]})
    solution.save("a.ofp")
    nodes = run("preflop a.ofp --nodes --json").json["nodes"]
    assert list(nodes) == list(solution.plays)
    for line, play in solution.plays.items():
        node = nodes[line]
        assert (tuple(node["actions"]), node["noise_floor"], list(node["hands"])) == (
            play.actions,
            FLOOR,
            CELL_NAMES,
        )
        weights = np.ones(169)
        for earlier, before in solution.plays.items():
            for action, taking in zip(before.actions, before.frequencies, strict=True):
                on_the_way = f"{line},".startswith(f"{earlier}, {action},".removeprefix(", "))
                if on_the_way and nodes[earlier]["seat"] == node["seat"]:
                    weights = weights * taking
        for key, wanted in (("weight", weights), ("frequencies", play.frequencies.T), ("evs", play.evs.T)):
            np.testing.assert_allclose([hand[key] for hand in node["hands"].values()], wanted, rtol=1e-5)
    assert [nodes[line]["seat"] for line in ("", "fold", "fold, call")] == [0, 1, 2]


def test_lines_that_are_left_out_are_listed_and_not_solved(run, monkeypatch):
    (solution := without(made_up(TABLE), "call")).save("a.ofp")
    monkeypatch.delattr("overfold.preflop.converging.solve_from")
    result = run("preflop a.ofp --nodes --json").json
    assert (list(result["nodes"]), result["left_out"]) == (list(solution.plays), ["call"])


def test_the_terminal_sets_prize_money_beside_chips(run):
    table = PreflopTable([30, 25, 20], prizes=[7, 3], all_in_or_fold=True)
    solution = made_up(table, beside=made_up(table.in_chips(), seed=1))
    solution.save("a.ofp")
    text = " ".join(run("preflop a.ofp --line fold,allin --nodes").out.split())
    money, chips = (share(each.plays["fold, allin"], 1) for each in (solution, solution.beside))
    says(text, "SB shoves. BB calls #. In chips: BB calls #.", money, chips)
    says(text, "fold # # call # #", 1 - money, 1 - chips, money, chips)
    says(text, "in prize money…SB # #", -0.25, 0.75)
    says(text, "no seat gains more than about # a hand", max(solution.gains))
    says(text, "Every decision…fold SB shoves #", share(solution.plays["fold"], 1))
    result = run("preflop a.ofp --line fold,allin --json").json
    assert (result["unit"], result["beside"]["kind"]) == ("prizes", "chips")
    assert result["beside"]["node"]["frequencies"][1] == pytest.approx(chips)


def test_an_ending_gives_the_ranges_that_are_left(run):
    made_up(PreflopTable([10, 10], all_in_or_fold=True), {"allin": [0.5, 0.5]}).save("a.ofp")
    node = run("preflop a.ofp --line allin,call --json").json["node"]
    assert (node["seat"], node["hands"], node["pot"], list(node["ranges"])) == (None, {}, 20, ["BTN", "BB"])
    assert run("range --json", node["ranges"]["BB"]).json["combos"] == 663


def test_locks_are_saved_and_added_to(run):
    first = run(SHOVES, "--lock", "BTN shoves 80%", "--save", "a.ofp", "--json").json
    assert first["node"]["frequencies"][1] == pytest.approx(0.8, abs=1e-4)
    assert first["beside"]["node"]["frequencies"][1] == pytest.approx(0.583, abs=0.005)
    assert run("preflop a.ofp --json --lock", "allin: call 10%").json["locks"] == [
        ": allin at 80%",
        "allin: call at 10%",
    ]
    assert "Locked: BTN shoves 80%." in run("preflop a.ofp").out


def test_flags_go_before_a_file_and_a_shipped_table(run):
    Path("t.json").write_text('{"stacks": [9, 9, 9], "all_in_or_fold": true, "ante": 0.1}')
    table = run("preflop t.json --players 2 --ante 0 --json").json["table"]
    assert table == {"version": 1, "stacks": [9, 9], "all_in_or_fold": True}
    assert run("preflop heads-up --all-in-or-fold --estimate --json").json["decisions"] == 2
    assert run("preflop t.json --no-all-in-or-fold --estimate --json").json["decisions"] > 6


def test_the_manuals_table_file_and_list_of_tables(run):
    Path("t.toml").write_text(blocks("docs/preflop.md", "toml")[0])
    assert run("preflop t.toml --estimate").code == 0
    manual = (Path(__file__).parents[2] / "docs/preflop.md").read_text("utf-8")
    assert list(run("preflop --json").json["tables"]) == [
        key for key in shipped_tables() if f"`{key}`" in manual
    ]


def test_ctrl_c_keeps_the_result_so_far(run, monkeypatch):
    iterate = PreflopEngine.iterate

    def interrupted(engine):
        iterate(engine)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(PreflopEngine, "iterate", interrupted)
    outcome = run(SHOVES, "--json")
    assert (outcome.json["converged"], outcome.json["iterations"], "stopped early" in outcome.err) == (
        False,
        1,
        True,
    )


def test_a_mistyped_line_does_not_cost_the_saved_file(run):
    outcome = run(SHOVES, "--line", "call", "--save", "a.ofp", "--json")
    assert (outcome.code, json.loads(outcome.out)["node"]["line"], Path("a.ofp").exists()) == (2, "", True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("7max", "neither a file nor one of 6max"),
        ("none.toml", "no such file"),
        ("cut.ofp", "damaged"),
        ("--line fold", "The table is missing"),
        ("--stacks 10/-3", "(--stacks)"),
        ("--3bet 50%", "The list of 3-bets (--3bet)"),
        ("--prizes 5/3 --rake 5%", "does not go with prizes"),
        ("--players 9 --open 2,2.5,3,4 --3bet 2x,3x,4x,5x --4bet 2x,3x,4x", "is too large"),
        ("--stacks 9/9 --all-in-or-fold --lock nonsense", "The lock (--lock)"),
        ("cut.ofp --save .", "damaged"),
    ],
)
def test_bad_input(run, arguments, words):
    Path("cut.ofp").write_bytes(b"PK\3\4")
    outcome = run(f"preflop {arguments}")
    assert (outcome.code, outcome.out, words in " ".join(outcome.err.split())) == (2, "", True), outcome.err
