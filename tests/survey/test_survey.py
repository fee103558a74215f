import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import InputError, solve
from overfold.cards.deck import read_board
from overfold.cli.ranges import range_names
from overfold.game.spot import read_spot
from overfold.game.textures import texture
from overfold.survey import flops, results
from overfold.survey.plan import read_plan
from overfold.survey.record import open_flop
from overfold.survey.summary import summarise
from tests.killing import kill
from tests.reading import says, words

SURVEY = """
flops = ["QsQh3d", "Td9d6h", "8c5c2c"]
pot = 10
stack = 20
target = "1%"
[sizes]
flop = { raise = "allin" }
turn = { bet = "none" }
river = { bet = "allin" }
[[matchups]]
name = "=small"
oop_range = "99-77,KQs,JTs"
ip_range = "AA,AKs,A5s"
defender = "oop"
bets = ["33%", "100%"]
"""


@pytest.fixture
def survey(tmp_path):
    (tmp_path / "small.toml").write_text(SURVEY)
    return tmp_path / "small.toml"


def test_the_distinct_flops_and_a_sample_of_them():
    counts = flops.distinct_flops()
    assert (len(counts), sum(counts.values())) == (1755, 22100)
    sample = flops.sample(25, [read_board("QsQh3d")])
    assert (len(sample), sum(sample.values())) == (25, 22100)
    assert read_board("QsQh3d") in sample
    for kind in ("monotone", "paired", "connected", "two-tone", "rainbow"):
        whole, part = (
            sum(n for flop, n in each.items() if texture(flop) == kind) for each in (counts, sample)
        )
        assert part / 22100 == approx(whole / 22100, abs=0.05)


def test_a_run_its_weights_and_what_it_keeps(run, survey):
    document = run("survey run --json", survey).json
    assert (document["solved"], len(document["rows"])) == (6, 2)
    result = results.read_survey(survey.with_suffix(".survey"))
    series, solves = result.series[0], result.solves[:3]
    direct = [solve(read_spot(series.spot(each.flop)), target=0.01) for each in solves]
    gaps = [solution.node("check, bet").gap for solution in direct]
    weights = [count * gap.reach for count, gap in zip((12, 12, 4), gaps, strict=True)]
    assert document["rows"][0]["fold"] == approx(
        sum(w * gap.fold for w, gap in zip(weights, gaps, strict=True)) / sum(weights)
    )

    kept, live = open_flop(result, solves[1]).follow("check, bet"), direct[1].node("check, bet")._cursor
    here = live.present[0]
    assert kept.strategy[:, here] == approx(live.strategy[:, here], abs=0.005)
    assert kept.action_evs[:, here] == approx(live.action_evs[:, here], abs=0.006)


def test_resuming_reuses_only_what_still_holds(run, survey, home):
    run("survey run", survey)
    first = survey.with_suffix(".survey").read_bytes()
    lost, damaged, *_ = (home / "survey-solves").iterdir()
    lost.unlink()
    damaged.write_bytes(damaged.read_bytes()[:-5])
    assert run("survey run --json", survey).json["solved"] == 2
    assert survey.with_suffix(".survey").read_bytes() == first
    survey.write_text(SURVEY.replace('"100%"', '"90%"'))
    assert run("survey run --json", survey).json["solved"] == 3
    survey.write_text(SURVEY.replace("A5s", "A4s"))
    assert run("survey run --json", survey).json["resumed"] == 0


def test_one_failure_does_not_end_the_rest(run, survey):
    survey.write_text(SURVEY.replace("AA,AKs,A5s", "AsQs"))
    outcome = run("survey run --json", survey)
    document = json.loads(outcome.out)
    assert (outcome.code, document["solved"], {each["flop"] for each in document["failed"]}) == (
        1,
        4,
        {"QsQh3d"},
    )
    assert "no hand left" in outcome.err


def test_showing_and_exporting(run, client, survey, tmp_path):
    run("survey run", survey)
    result = survey.with_suffix(".survey")
    assert len(run("survey show --by texture --json --csv", tmp_path / "a.csv", result).json["rows"]) == 6
    assert (tmp_path / "a.csv").read_text().splitlines()[1].startswith("'=small,oop,0.33,paired")
    assert (
        "=small"
        in client.get(client.post("/survey/open", content=result.read_bytes()).json()["address"]).text
    )
    assert "not the result of a survey" in run("survey show", survey).err
    row = run("survey show --json", result).json["rows"][0]
    figures = (row[key] for key in ("size", "fold", "alpha", "lowest", "highest", "bet_frequency", "flops"))
    says(
        words(run("survey show", result).out),
        "Folds…Least Most Bet Flops…=small (OOP) # # # # # # #",
        *figures,
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("defender =", "defendr =", "did you mean defender"),
        ('"=small"', '" "', "name: must not be empty"),
        ('"8c5c2c"', '"QcQd3h"', "QsQh3d again"),
        ('["QsQh3d", "Td9d6h", "8c5c2c"]', "0", "from 1 to 1755"),
        ('"100%"', '"allin"', "shares of the pot"),
        ('["QsQh3d", "Td9d6h", "8c5c2c"]', "{QsQh3d = 0}", "more than zero"),
        ('["QsQh3d", "Td9d6h", "8c5c2c"]', "{QsQh3d = 1, QcQd3h = 1}", "QsQh3d again"),
        ('flops = ["QsQh3d", "Td9d6h", "8c5c2c"]', "", "is missing"),
        ("pot = 10", "pot = 10\ntogether = 1", "true or false"),
        ('"100%"]', '"34%"]\ntogether = true\nchip = 1', "round to the same"),
        ("flop = {", 'flop = { bet = "50%",', "is set by bets"),
    ],
)
def test_bad_survey_files(survey, old, new, message):
    survey.write_text(SURVEY.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_plan(survey)


def test_a_survey_with_an_empty_name_takes_its_files(survey):
    survey.write_text('name = ""' + SURVEY)
    assert read_plan(survey).name == "small"


@contextmanager
def process(*arguments, **options):
    with subprocess.Popen([sys.executable, "-m", *map(str, arguments)], text=True, **options) as child:
        try:
            yield child
        finally:
            kill(child)


def wait_until(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def kept(home):
    return len(list(home.glob("survey-solves/[!.]*")))


def test_a_killed_run_keeps_its_finished_solves(run, survey, home):
    survey.write_text(SURVEY.replace('["QsQh3d", "Td9d6h", "8c5c2c"]', "8"))
    with process("overfold", "survey", "run", survey):
        wait_until(lambda: kept(home) >= 2)
    finished = kept(home)
    document = run("survey run --json", survey).json
    assert (document["resumed"], document["solved"]) == (finished, 16 - finished)


def workers_on_loopback(stack, tmp_path, monkeypatch):
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    log = stack.enter_context((tmp_path / "log").open("w"))
    scheduler = stack.enter_context(process("dask", "scheduler", "--port", 0, *loopback, stderr=log))
    wait_until(lambda: "Scheduler at:" in (tmp_path / "log").read_text())
    address = re.search(r"tcp://127\.0\.0\.1:\d+", (tmp_path / "log").read_text())[0]
    workers = []
    for name in "ab":  # Each has its own folder, and would find no data in common with anyone.
        (tmp_path / name).mkdir()
        monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path / name))
        options = ["--nthreads", 1, "--no-nanny", "--local-directory", ".", *loopback]
        workers.append(
            stack.enter_context(process("dask", "worker", address, *options, cwd=tmp_path / name, stderr=log))
        )
    wait_until(lambda: (tmp_path / "log").read_text().count("Registered to") == 2)
    return address, scheduler, workers


@pytest.fixture
def cluster(survey, home, tmp_path, monkeypatch):
    """A scheduler, two workers, and a run of 20 solves on them that is under way."""
    survey.write_text(SURVEY.replace('["QsQh3d", "Td9d6h", "8c5c2c"]', "10"))
    with ExitStack() as stack:
        address, scheduler, workers = workers_on_loopback(stack, tmp_path, monkeypatch)
        monkeypatch.setenv("OVERFOLD_HOME", str(home))
        command = ["survey", "run", survey, "--cluster", address, "--out", tmp_path / "far"]
        client = stack.enter_context(process("overfold", *command, stderr=subprocess.PIPE))
        wait_until(lambda: kept(home) >= 2)
        yield SimpleNamespace(scheduler=scheduler, workers=workers, client=client)


def test_a_cluster_that_loses_a_worker_matches_a_local_run(run, survey, cluster, home, tmp_path, monkeypatch):
    cluster.workers[0].kill()
    assert kept(home) < 20
    assert cluster.client.wait(240) == 0
    monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path / "local"))
    assert run("survey run --json", survey).json["solved"] == 20
    assert (tmp_path / "far").read_bytes() == survey.with_suffix(".survey").read_bytes()


def test_a_lost_scheduler_ends_the_run_with_its_solves_kept(run, survey, cluster, home):
    cluster.scheduler.kill()
    _, errors = cluster.client.communicate(timeout=240)
    assert cluster.client.returncode == 2
    assert "The finished solves are kept" in errors
    assert "Traceback" not in errors
    finished = kept(home)
    document = run("survey run --json", survey).json
    assert (document["resumed"], document["solved"]) == (finished, 20 - finished)


@pytest.mark.parametrize("key", results.SHIPPED)
def test_a_shipped_survey_is_what_its_file_asks_for(key):
    survey, plan = (
        results.shipped(key),
        read_plan(results.SHIPPED[key].with_suffix(".toml"), range_names().look_up),
    )
    assert (survey.name, survey.series) == (plan.name, plan.series)
    assert {(solve.series, solve.flop): solve.weight for solve in survey.solves} == approx(
        {
            (plan.series.index(series), flop): weight
            for batch in plan.batches
            for series in batch.series
            for flop, weight in batch.flops.items()
        }
    )
    assert summarise(survey).exploitability <= 0.005
    assert survey.path.stat().st_size <= 15e6
    for solve_ in survey.solves[::13]:
        faced = open_flop(survey, solve_).follow(survey.series[solve_.series].line)
        assert len(faced.actions) == 3
        assert faced.chance == approx(solve_.figures.reach, abs=0.01)
        assert faced.frequencies[0] == approx(solve_.figures.fold, abs=0.01) or faced.chance < 0.001


def test_the_calculator_quotes_the_nearest_size(run, client):
    rows = {(row["matchup"], row["size"]): row["fold"] for row in client.get("/api/v1/survey").json()["rows"]}
    quoted = run("calc 100 70 --json").json["surveyed"]
    assert [(row["size"], row["fold"]) for row in quoted] == [
        (0.75, rows[row["matchup"], 0.75]) for row in quoted
    ]
    assert len(quoted) == 3
    assert run("calc 100 500 --json").json["surveyed"] == []


@pytest.mark.parametrize("key", results.SHIPPED)
def test_every_figure_of_the_shipped_rows_by_plain_sums(key):
    survey = results.shipped(key)
    for series, row in enumerate(summarise(survey).rows):
        solves = [each for each in survey.solves if each.series == series]
        come, made, folds, calls, raises = np.array(
            [
                (each.weight, each.figures.reach, each.figures.fold, each.figures.call, each.figures.raised)
                for each in solves
            ]
        ).T
        means = [np.average(each, weights=come * made) for each in (folds, calls, raises)]
        assert [row.fold, row.call, row.raise_] == approx(means)
        assert sum(means) == approx(1)
        assert (row.lowest, row.highest, row.flops) == (folds.min(), folds.max(), len(solves))
        assert row.spread == approx(np.sqrt(np.cov(folds, aweights=come * made, ddof=0)))
        assert row.bet_frequency == approx(np.average(made, weights=come))
        won = 0.95 if key == results.PRACTICE else 1  # After rake.
        assert row.alpha == approx(row.size / (won + row.size), abs=0.002)
