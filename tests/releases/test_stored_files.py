"""Files that a release wrote. They are never remade: every later release must open them as they are."""

import shutil
from pathlib import Path

from pytest import approx  # noqa: PT013

from overfold import Lock, Solution
from overfold.survey.record import open_flop
from overfold.survey.results import read_survey
from tests.solver.best_response import BestResponse

RELEASE = Path(__file__).with_name("0.1")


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
