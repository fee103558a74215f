"""Files that a release wrote. They are never remade: every later release must open them as they are."""

import io
import shutil
from pathlib import Path

from fastapi.testclient import TestClient
from pytest import approx  # noqa: PT013

from overfold import Lock, PreflopSolution, PreflopTable, Solution, Spot, solve_table
from overfold.solver.solution import report_solution
from overfold.store.opening import open_database
from overfold.survey.plan import read_plan
from overfold.survey.record import open_flop
from overfold.survey.results import read_survey
from overfold.web.app import create_app
from tests.solver.best_response import BestResponse
from tests.solver.test_prize_money import ForPrizes
from tests.solver.test_three_way import Triples

RELEASE, SECOND, THIRD = (Path(__file__).with_name(name) for name in ("0.1", "0.2", "0.3"))


def test_a_solution():
    solution = Solution.load(RELEASE / "turn.ofs")
    assert solution.locks == (Lock("bet 50%", "fold", 0.4),)
    # The header's EVs come out of the strategy again only if every number went back to its place.
    assert [BestResponse(solution).value(player, best=False) for player in (0, 1)] == approx(
        solution.ev, abs=1e-4
    )


def test_a_database(run, home):
    home.mkdir()
    shutil.copy(RELEASE / "overfold.db", home)
    assert run("ranges --json").json["saved"] == {"my open": "77+,AJs+,AQo+"}
    assert run("progress --json").json["attempts"] == 5
    rows = run("audit --player hero --json").json["rows"]
    assert [(row["street"], row["faced"], row["folds"]) for row in rows] == [("flop", 6, 4), ("river", 2, 0)]
    again = run("import --again --json").json
    assert (again["duplicates"], len(again["skipped"])) == (6, 1)
    assert run("audit --player hero --json").json["rows"] == rows


def test_a_survey(run):
    (row,) = run("survey show --json", RELEASE / "small.survey").json["rows"]
    survey = read_survey(RELEASE / "small.survey")
    assert open_flop(survey, survey.solves[0]).follow("check, bet").frequencies[0] == approx(
        row["fold"], abs=0.005
    )


def test_three_players_of_0_2():
    solution = Solution.load(SECOND / "three-way.ofs")
    assert solution.spot.as_dict() == Spot.load(SECOND / "three-way.toml").as_dict()
    assert solution.locks == (Lock("bet 50%", "fold", 0.8),)
    assert [Triples(solution).value(player, best=False) for player in range(3)] == approx(
        solution.ev, abs=0.01
    )


def test_prize_money_of_0_2():
    solution = Solution.load(SECOND / "prizes.ofs")
    assert solution.spot.as_dict() == Spot.load(SECOND / "prizes.toml").as_dict()
    assert [ForPrizes(solution).value(player, best=False) for player in (0, 1)] == approx(
        solution.ev, abs=1e-3
    )
    assert [bet.chip_mdf for bet in report_solution(solution).beside_chips] == approx([2 / 3] * 2)


def test_a_database_of_0_2(run, home):
    home.mkdir()
    shutil.copy(SECOND / "overfold.db", home)
    assert run("ranges --json").json["saved"] == {"my open": "77+,AJs+,AQo+"}
    assert run("progress --json").json["attempts"] == 2
    assert [(each["name"], each["hands"]) for each in run("imports --json").json["imports"]] == [("a.txt", 5)]
    graded = run("mistakes --json").json
    assert (graded["coverage"]["graded"], len(graded["costliest"])) == (4, 3)
    assert run("review --hand 3 --json").json["decisions"][-1]["grade"] == "blunder"
    assert "Blunder" in run("review --hand 3").out
    with TestClient(create_app(open_database()), base_url="http://127.0.0.1") as client:
        assert "Blunder" in client.get("/review?hand=3").text


def test_a_survey_of_0_2(run):
    rows, survey = (
        run("survey show --json", SECOND / "small.survey").json["rows"],
        read_survey(SECOND / "small.survey"),
    )
    assert len(read_plan(SECOND / "small.toml").series) == len(rows) == 2
    flop = open_flop(survey, survey.solves[0])
    folds = [flop.follow(f"check, bet {size}").frequencies[0] for size in ("33%", "75%")]
    assert folds == approx([row["fold"] for row in rows], abs=0.005)


def test_a_fee_and_the_new_sizes_of_0_3():
    solution = Solution.load(THIRD / "fee.ofs")
    assert solution.spot.as_dict() == Spot.load(THIRD / "fee.toml").as_dict()
    assert (solution.spot.rake.taken(29), solution.spot.rake.taken(30)) == approx((1.45, 3))
    assert [BestResponse(solution).value(player, best=False) for player in (0, 1)] == approx(
        solution.ev, abs=1e-3
    )


def test_a_table_and_its_solution_of_0_3():
    saved, table = PreflopSolution.load(THIRD / "table.ofp"), PreflopTable.load(THIRD / "table.toml")
    assert (saved.table, saved.locks, table.bounties) == (table, (": allin at 60%",), [10, 10, 25])
    again = solve_table(table, locks=saved.locks)
    for line in ("", "allin", "allin, fold", "fold, allin"):
        assert saved.node(line).frequencies == approx(again.node(line).frequencies, abs=0.02)
    assert saved.beside.node("").frequencies["allin"] == approx(0.53, abs=0.01)


def test_a_database_of_0_3(run, home, monkeypatch):
    home.mkdir()
    shutil.copy(THIRD / "overfold.db", home)
    assert run("ranges --json").json["saved"] == {"my open": "77+,AJs+,AQo+"}
    assert [each["hands"] for each in run("imports --json").json["imports"]] == [5]
    assert run("mistakes --json").json["coverage"]["graded"] == 3
    assert run("leaks --json").json["streets"]["preflop"]["graded"] == 3
    assert run("review --hand 3 --json").json["decisions"][-1]["grade"] == "blunder"
    assert run("review --hand 5 --json").json["prizes"]["places"] == [50, 30, 20]

    hands, preflop = run("progress --json").json["runs"]
    assert [(each["answers"], each["finished"]) for each in (hands, preflop)] == [(2, False), (3, True)]
    monkeypatch.setattr("sys.stdin", io.StringIO("f\nq\n"))
    assert len(run("train --json --resume", hands["id"]).json["answers"]) == 3
