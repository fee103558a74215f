"""A survey with several sizes in its tree, from its file to everywhere that it is used."""

import io
import sys
from pathlib import Path

import pytest
from pytest import approx  # noqa: PT013

from overfold import solve
from overfold.game.spot import read_spot
from overfold.game.terms import Matchup
from overfold.survey import results
from overfold.survey.catalogue import catalogue
from overfold.survey.lessons import sizing_by_texture
from overfold.survey.record import open_flop
from overfold.survey.shelf import keep_survey
from overfold.trainer.picking import wanted_for

SURVEY = """
name = "My <b>game</b>"
together = true
pot = 10
stack = 20
target = "0.5%"
[sizes]
flop = { raise = "allin" }
turn = { bet = "none" }
river = { bet = "allin" }
[[matchups]]
name = "SB vs HJ open"
flops = { QsQh3d = 3, Td9d6h = 1 }
oop_range = "99-77,KQs,JTs,ATs"
ip_range = "AA,AKs,A5s,QJs,76s"
defender = "oop"
defender_bets = ["50%"]
bets = ["100%", "33%"]
"""


@pytest.fixture
def own(run, tmp_path):
    (tmp_path / "own.toml").write_text(SURVEY)
    assert run("survey run --json", tmp_path / "own.toml").json["solved"] == 2
    return results.read_survey(tmp_path / "own.survey")


def test_one_solve_serves_both_sizes(own):
    assert [(own.series[each.series].size, each.weight) for each in own.solves] == [
        (0.33, 0.75),
        (0.33, 0.25),
        (1, 0.75),
        (1, 0.25),
    ]
    direct = {flop: solve(read_spot(own.series[0].spot(flop))) for flop in ("QsQh3d", "Td9d6h")}
    for each in own.solves:
        line = f"check, bet {own.series[each.series].size:.0%}"
        gap = direct[each.flop].node(line).gap
        assert (each.figures.reach, each.figures.fold, each.figures.alpha) == approx(
            (gap.reach, gap.fold, gap.alpha)
        )
        assert open_flop(own, each).follow(line).chance == approx(gap.reach, abs=0.005)

    # The defender may lead, so the sizes are shares of the times that the bettor is checked to.
    _, paired, _ = sizing_by_texture(catalogue(own.name).find())
    assert [paired.check, *paired.bets.values()] == approx(
        list(direct["QsQh3d"].node("check").frequencies.values()), abs=0.005
    )


def test_it_is_listed_shown_and_removed(own, run, client, tmp_path):
    listed = run("survey list --json").json
    assert listed == client.get("/api/v1/survey/list").json()
    assert [each["shipped"] for each in listed["surveys"]] == [True, True, False]
    mine = listed["surveys"][2]
    assert mine["matchups"] == [
        {"name": "SB vs HJ open", "defender": "oop", "flops": 2, "sizes": [0.33, 1.0]}
    ]
    assert (
        run("survey show --json", "my <b>GAME</b>").json
        == client.get(f"/api/v1/survey?survey={mine['key']}").json()
    )
    page = client.get(f"/survey?result={mine['key']}").text
    assert "Which size IP bets" in page
    assert "<b>game" not in page + client.get("/train?drill=numbers").text

    (tmp_path / "own.toml").write_text(SURVEY.replace(", Td9d6h = 1", ""))
    run("survey run", tmp_path / "own.toml")
    assert [each["matchups"][0]["flops"] for each in run("survey list --json").json["surveys"]] == [49, 14, 1]
    assert "cannot be removed" in run("survey remove practice").err
    assert run("survey remove", own.name).code == 0
    assert len(run("survey list --json").json["surveys"]) == 2
    assert "is not one of practice, one-size" in run("survey show", own.name).err
    assert (tmp_path / "own.survey").exists()


@pytest.mark.parametrize("choice", [("--matchup", "sb vs hj"), ("--survey", "My <b>game</b>")])
def test_the_trainer_deals_from_it(own, run, monkeypatch, choice):
    monkeypatch.setattr(sys, "stdin", io.StringIO("x\n" * 4))
    outcome = run("train --drill bet --street flop --count 4 --seed 10 --json", *choice)
    answers = outcome.json["answers"]
    # A flop comes again only if no other fits. Both have hands that must bet; only one has hands that must check.
    assert [wanted_for(10, number, close=False).side for number in (1, 2)] == ["goes on", "goes on"]
    assert sorted(each["board"] for each in answers[:2]) == ["QsQh3d", "Td9d6h"]
    assert {option["action"] for each in answers for option in each["options"]} == {
        "check",
        "bet 3.3",
        "bet 10",
    }
    assert "from the survey 'My <b>game</b>'" in outcome.err


def test_the_audit_goes_by_it_when_asked_or_when_it_is_deep_and_has_enough_flops(own, run, tmp_path):
    matchup, (row, *_) = Matchup.named("SB vs HJ open"), catalogue(own.name).rows
    assert catalogue(own.name).folds_over_alpha(row.size, "oop", matchup) == approx(row.fold - row.alpha)
    assert catalogue().folds_over_alpha(row.size, "oop", matchup) is None

    run("import", Path(__file__).parents[1] / "histories/samples")
    flop = "audit --json --by street,continuation,position"
    shipped, asked = run(flop).json, run(flop, "--survey", own.name).json
    assert any("from your survey 'My <b>game</b>'" in note for note in asked["notes"])
    assert not any("survey" in note for note in shipped["notes"])
    assert [row["equilibrium"] for row in asked["rows"]] != [row["equilibrium"] for row in shipped["rows"]]

    for stack, stands in ((20, False), (100, True)):
        text = SURVEY.replace("{ QsQh3d = 3, Td9d6h = 1 }", "10").replace("stack = 20", f"stack = {stack}")
        (tmp_path / "own.toml").write_text(text.replace('"0.5%"', '"2%"'))
        run("survey run", tmp_path / "own.toml")
        assert ("SB vs HJ open" in catalogue().sources) == stands
    assert "too rough to grade by" in run("train --survey", own.name).err


def test_a_survey_of_release_one_is_listed_but_never_graded_by(run, client):
    (old,) = Path(__file__).parents[1].glob("releases/0.1/*.survey")
    key = keep_survey(old)
    assert "What " in client.get(f"/survey?result={key}").text
    assert "must be run again" in run("train --survey", key).err


def test_a_damaged_copy_stops_nothing_else(own, run, home):
    (home / "surveys" / f"{'0' * 16}.survey").write_bytes(b"PK")
    assert len(run("survey list --json").json["surveys"]) == 3
    assert "not the result of a survey" in run("survey show", "0" * 16).err
