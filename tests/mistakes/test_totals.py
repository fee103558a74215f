"""Grading every imported hand, keeping the grades, adding them up and drilling them."""

import html
import io
import re
import subprocess
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from pytest import approx  # noqa: PT013

from overfold.cards.presets import PRESETS
from overfold.mistakes import batch, keeping
from overfold.review.finding import pasted_hand
from overfold.review.grades import grade
from overfold.review.story import tell
from overfold.store.attempts import Attempt, load_attempts
from overfold.store.opening import open_database
from overfold.trainer.repeats import next_due
from tests.histories.writing import one_hand
from tests.review.test_review import THREE_WAY_FLOP
from tests.survey.test_survey import process, wait_until, workers_on_loopback


def shoved(number, stack, cards="3c 2c", *, calls=True):
    """At stakes of 5 and 10 cents and stacks of so many big blinds, the button moves all-in on Ks9h5d."""
    bet, pot = stack - 2.5, 2 * stack + 0.5 if calls else 5.5
    text = (
        one_hand(number, folds=True)
        .replace("$100 in", f"${stack} in")
        .replace("Qc Jc", cards)
        .partition("opener: bets")[0]
    )
    text += f"opener: bets ${bet} and is all-in\n"
    if calls:
        text += f"me: calls ${bet} and is all-in\n*** TURN *** [Ks 9h 5d] [8s]\n*** RIVER *** [Ks 9h 5d 8s] [7h]\n"
        text += "*** SHOW DOWN ***\nopener: shows [Jd Td]\n"
    else:
        text += f"me: folds\nUncalled bet (${bet}) returned to opener\n"
    text += f"opener collected ${pot} from pot\n*** SUMMARY ***\nTotal pot ${pot} | Rake $0"
    return re.sub(r"\$([\d.]+)", lambda found: f"${float(found[1]) / 10:.2f}", text)


HANDS = [
    shoved(2, 6),
    shoved(3, 8),
    shoved(4, 7, "Kc Qc", calls=False),
    shoved(5, 5, "Kc Qc"),
    THREE_WAY_FLOP,
]


@pytest.fixture
def imported(run, tmp_path):
    (tmp_path / "a.txt").write_text("\n\n".join(HANDS))
    assert run("import --json", tmp_path / "a.txt").json["imported"] == len(HANDS)


def losses(run):
    return {hand["id"]: hand["ev_loss_bb"] for hand in run("hands --json --sort ev_loss").json["hands"]}


def graded_so_far():
    with open_database().writing() as database:
        return database.execute("SELECT count(basis) FROM reviews").fetchone()[0]


@pytest.mark.usefixtures("imported")
def test_the_totals_are_the_hands_own(run, client, monkeypatch):
    assert "(--limit) must be a whole number from 0" in run("review --all --limit -1").err
    first = run("review --all --limit 1 --json").json
    assert (first["reviewed"], first["left"], run("mistakes --json").json["coverage"]["sampled"]) == (1, 3, 1)
    assert (
        "Graded: 1 of the 5 hands that saw a flop (20%). 3 more can be. 1 cannot be: never heads-up (1)."
        in " ".join(run("mistakes").out.split())
    )
    assert [run("review --all --json").json[key] for key in ("reviewed", "left", "reviewed")] == [3, 0, 0]

    lost = losses(run)
    assert (list(lost.values())[:4], lost["5"], lost["1"]) == (
        sorted(list(lost.values())[:4], reverse=True),
        0,
        0,  # Never heads-up, so it has a grade only before the flop.
    )
    fresh = grade(played := pasted_hand(HANDS[1]), tell(open_database(), played), measured=True)
    assert lost["3"] == approx(fresh.decisions[-1].ev_loss / 0.1) and 0.3 * 5.5 < lost["3"] < 5.5  # noqa: PT018
    monkeypatch.setattr(keeping, "grade", None)  # Nothing is solved twice.
    assert run("review --hand 3 --json").json["decisions"][-1]["ev_loss_bb"] == approx(lost["3"])
    assert fresh.decisions[-1].headline in client.get("/review?hand=3").text

    with open_database().writing() as database:
        query = "SELECT number, total(lost_bb) FROM preflop_decisions JOIN hands ON id = hand GROUP BY 1"
        before = dict(database.execute(query).fetchall())
    lost = {name: loss - before[name] for name, loss in lost.items()}
    report, total = run("mistakes --json").json, sum(lost.values())
    assert report["preflop"]["lost_bb"] == approx(sum(before.values()))
    assert (report["lost_bb"], report["bb_per_100"], report["patterns"]) == (
        approx(total),
        approx(100 * total / 5),
        [],
    )
    rows = {row["group"]: (row["decisions"], row["mistakes"], row["lost_bb"]) for row in report["rows"]}
    assert rows == {
        "called too much": (2, 2, approx(lost["2"] + lost["3"])),
        "folded too much": (1, 1, approx(lost["4"])),
        "flop": (8, 3, approx(total)),
        "out of position": (8, 3, approx(total)),
        "facing a continuation bet or barrel": (4, 3, approx(total)),
        "free to bet, as the caller": (4, 0, 0),
    }
    assert [hand["id"] for hand in report["costliest"]] == list(lost)[:3]
    assert client.get("/api/v1/mistakes").json() == report
    page = html.unescape(client.get("/players/mistakes").text)
    assert float(re.search(r'"headline">([\d.]+)', page)[1]) == round(20 * total)
    assert f"{fresh.decisions[-1].headline} (flop)" in page


@pytest.mark.usefixtures("imported")
def test_a_changed_assumption_marks_grades_stale_and_keeps_them(run, client, tmp_path):
    def stale_after(*hands):
        (tmp_path / "b.txt").write_text("\n\n".join(hands))
        run("import", tmp_path / "b.txt")
        return run("mistakes --json").json["coverage"]["stale"]

    run("review --all")
    before = losses(run)
    assert stale_after(THREE_WAY_FLOP.replace("#1:", "#6:")) == 0
    assert (
        stale_after(*(one_hand(100 + number, folds=True).replace("Qc Jc", "7c 2d") for number in range(80)))
        == 4
    )
    assert (
        {name: losses(run)[name] for name in "234"},
        keeping.STALE in client.get("/review?hand=3").text,
    ) == ({name: before[name] for name in "234"}, True)
    run("imports --remove 3")
    assert run("review --all --json").json["reviewed"] == 0
    assert "is for one hand" in run("review --all --presets").err
    run("imports --remove 1")
    assert graded_so_far() == 0


@pytest.mark.usefixtures("imported")
def test_one_failed_hand_does_not_end_the_rest(run, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(
            batch,
            "grade",
            lambda played, *more, **options: (
                grade(played, *more, **options) if played.hand.id != "3" else 1 / 0
            ),
        )
        report = run("review --all --json").json
    assert (report["reviewed"], report["left"], [hand["id"] for hand in report["failed"]]) == (3, 1, ["3"])
    assert "1 failed last time" in " ".join(run("mistakes").out.split())
    assert run("review --all --json").json["left"] == 0


def test_a_kill_keeps_what_was_graded_and_a_cluster_gives_the_same_grades(run, home, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("\n\n".join(shoved(number, number) for number in range(4, 9)))
    run("import", tmp_path / "a.txt")
    with process("overfold", "review", "--all", "--workers", 1, stderr=subprocess.DEVNULL):
        wait_until(lambda: graded_so_far() >= 1)
    left = 5 - graded_so_far()
    assert run("review --all --json").json["reviewed"] == left > 0
    here = losses(run)
    with ExitStack() as stack:
        address, _, _ = workers_on_loopback(stack, tmp_path, monkeypatch)
        monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path / "far"))
        run("import", tmp_path / "a.txt")
        assert run("review --all --json --cluster", address).json["reviewed"] == 5
    assert losses(run) == here


def test_grading_in_the_app_blocks_no_other_job_and_can_be_paused(run, client, tmp_path):
    def state(job):
        return client.get(f"/api/v1/jobs/{job['id']}").json()

    (tmp_path / "a.txt").write_text("\n\n".join(shoved(number, 6) for number in range(200)))
    run("import", tmp_path / "a.txt")
    grading = client.post("/api/v1/reviews/all").json()
    assert client.post("/api/v1/reviews/all").json()["id"] == grading["id"]
    assert "other hands are being graded" in client.post("/api/v1/reviews/all?player=opener").text
    client.put("/api/v1/imports/more?name=b.txt", content=HANDS[0].replace("#2:", "#999:"))
    importing = client.post("/api/v1/imports/more").json()
    wait_until(
        lambda: state(importing)["state"] == "done" and " of 20" in state(grading)["text"] and graded_so_far()
    )
    assert (state(grading)["state"], "Pause" in client.get("/players/mistakes").text) == ("running", True)
    client.delete(f"/api/v1/jobs/{grading['id']}")
    wait_until(lambda: state(grading)["state"] == "done")
    assert state(grading)["result"]["reviewed"] == graded_so_far() < 200


@pytest.mark.usefixtures("imported")
def test_a_changed_preset_marks_stale_only_the_grades_that_were_tried_on_it(run, client, monkeypatch):
    def stale_with(name, hands):
        monkeypatch.setitem(PRESETS, name, hands)
        return run("mistakes --json").json["coverage"]["stale"]

    run("review --all")
    before = losses(run)
    assert (stale_with("utg_open", "AA"), stale_with("btn_open", PRESETS["btn_open"] + ",72s")) == (0, 0)
    assert stale_with("btn_open", "22+,AK") == 3  # The fourth has no mistake.
    assert (losses(run), keeping.STALE in client.get("/review?hand=3").text) == (before, True)
    assert (run("review --all --json").json["reviewed"], stale_with("btn_open", "22+,AK")) == (3, 0)


def test_a_verdict_that_flips_with_the_presets_depends_on_the_range():
    played = pasted_hand(shoved(1, 8, "9c 8c"))
    call = grade(played, tell(open_database(), played).with_ranges(["", "KK,AA"]), measured=True).decisions[
        -1
    ]
    assert (call.grade, call.depends_on_range, call.headline[:32]) == (
        "blunder",
        True,
        "Depends on the range: call loses",
    )
    played = pasted_hand(shoved(1, 8))
    assert not grade(played, tell(open_database(), played), measured=True).decisions[-1].depends_on_range


@pytest.mark.usefixtures("imported")
def test_my_mistakes_are_dealt_again_until_i_get_them_right(run, monkeypatch):
    def train(answers):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(answers)))
        return run("train --mistakes --street flop --json")

    assert "review --all" in train([]).err
    run("review --all")
    lost = losses(run)
    answers = train(["call"] * 6).json["answers"]
    spots, order = [attempt.spot for attempt in load_attempts(open_database())], list(lost)[:3]
    assert spots[:3] == [f"{'KcQc' if name == '4' else '3c2c'} on Ks9h5d" for name in order]
    assert all(other != own for other, own in zip(spots[3:], spots[:3], strict=True))
    assert [each["ev_loss"] for each in answers[:3]] == approx(
        [lost[name] * (name != "4") for name in order], abs=0.15
    )
    assert sorted(each["pot"] for each in answers[3:]) == [9, 10, 11]

    with (
        open_database().writing() as database
    ):  # A wrong answer leaves it due, whatever is answered with other cards.
        database.execute("UPDATE attempts SET grade = 'best' WHERE mistake LIKE '%other cards'")
    assert len(train(["fold"]).json["answers"]) == 1
    with open_database().writing() as database:
        database.execute("UPDATE attempts SET grade = 'best'")
    assert "none is due: the next is on" in train([]).err


def test_intervals_grow_with_right_answers_that_were_due():
    start = datetime(2030, 1, 1, tzinfo=UTC)

    def due(*answers):
        blank = Attempt("", 0, "", "mistakes", "defend", "", "", "")
        found = next_due(
            [
                replace(blank, answered_at=(start + timedelta(day)).isoformat(), grade=grade)
                for day, grade in answers
            ]
        )
        return found and (found - start).days

    right = [(day, "best") for day in (0, 1, 4, 11, 32)]
    assert [due(*right[:count]) for count in range(1, 6)] == [1, 4, 11, 32, None]
    assert due((0, "best"), (0, "best"), (0.5, "fine")) == 1
    assert (due(*right[:3], (5, "blunder")), due(*right[:3], (5, "blunder"), (6, "best"))) == (5, 7)
