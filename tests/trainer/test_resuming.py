"""A run outlasts its server or terminal. The reference is always the same run, seen before or never interrupted."""

import io
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import fmean

import pytest
from fastapi.testclient import TestClient
from pytest import approx  # noqa: PT013

from overfold import InputError, Spot, solve
from overfold.players.importing.imports import remove_import
from overfold.solver import cache
from overfold.solver.kept import cache_folder
from overfold.store.attempts import load_attempts
from overfold.store.opening import open_database
from overfold.trainer.decisions import DecisionDrill
from overfold.trainer.resuming import resume
from overfold.trainer.runs import Run, why_stuck
from overfold.trainer.settings import DrillQuestion
from overfold.web.app import create_app
from tests.histories.writing import one_hand
from tests.reading import words
from tests.trainer.test_against import import_pool

TOY = Spot("Ks9h5d2c7h", "AA,43s,J3s,T3s", "QQ,99,T8o", pot=100, stack=100, sizes={"river": {"bet": "100%"}})


class Tab:
    """A browser tab at a run's address."""

    def __init__(self, client, address):
        self.client, self.url = client, client.get(address).url
        self.id = self.url.params["run"]

    @property
    def html(self):
        return self.client.get(self.url).text.partition('id="stage"')[2]

    @property
    def text(self):
        return words(self.html)

    def press(self, do, value="", step=None):
        step = step or int(re.search(r'data-step="(\d+)"', self.html)[1])
        body = {"step": step, "do": do, "value": value}
        return self.client.post(f"/train/{self.id}", params=self.url.params, json=body).status_code

    def restart(self):
        self.client.app.state.runs.clear()

    def survives(self, *steps):
        """Before and after each step, a restart changes nothing on the page."""
        for step in (None, *steps):
            assert step is None or self.press(*step) == 204
            before = self.html
            self.restart()
            assert self.html == before, step


@pytest.fixture
def train(run, monkeypatch):
    def train(answers, options, *more):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in answers)))
        return run(f"train {options}", *more)

    return train


def two_answers(answer):
    return ("answer", answer), ("next",), ("answer", answer), ("next",)


def dump(home):
    with closing(sqlite3.connect(home / "overfold.db")) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize(
    ("query", "answer"),
    [("drill=numbers", "40"), ("street=flop", "f"), ("drill=line&street=flop&seed=1", "AA KK")],
)
def test_a_new_server_shows_a_run_where_it_stopped(client, query, answer):
    tab = Tab(client, f"/train?{query}&count=2")
    tab.survives(*two_answers(answer))
    with TestClient(create_app(open_database()), base_url="http://127.0.0.1") as later:
        assert "Right, of 2 answers" in Tab(later, f"/train?run={tab.id}").text
    assert [(each.run, each.step) for each in load_attempts(open_database())] == [(tab.id, 1), (tab.id, 2)]


def test_a_hand_that_is_played_on(client):
    tab = Tab(client, "/train?drill=bet&street=turn&position=ip&seed=2&count=1")
    tab.survives(("answer", "x"), ("play",))
    assert re.search(r"Turn .* checks, .* checks River", tab.text)
    tab.survives(("answer", "2"), ("play",))


def test_only_the_present_question_is_dealt_again_and_the_rest_come_as_they_would_have(monkeypatch):
    settings = DrillQuestion(street="flop", texture="monotone", seed="1", count="12")
    run, seen = Run(open_database(), settings), []
    while not run.over:
        seen.append(run.question.wording)
        run.advance()
    run = Run(open_database(), settings)
    for _ in range(9):
        run.answer("f")
        run.advance()
    run._dealer.shutdown()
    deal, dealt = DecisionDrill.deal, []
    monkeypatch.setattr(
        DecisionDrill, "deal", lambda drill, slot: dealt.append(slot.number) or deal(drill, slot)
    )
    run = resume(open_database(), run.id)
    for expected in seen[9:]:
        assert run.question.wording == expected
        run.advance()
    assert dealt == [10, 11, 12]


def test_three_questions_are_prepared_on_a_thread_and_are_those_that_would_have_come(monkeypatch):
    def questions(run):
        while not run.over:
            yield run.question.wording
            run.answer("f")
            run.advance()

    settings = DrillQuestion(street="flop", texture="monotone", seed="1", count="6")
    expected = list(questions(Run(open_database(), settings)))
    monkeypatch.setattr("overfold.trainer.runs.ThreadPoolExecutor", ThreadPoolExecutor)
    run = Run(open_database(), settings)
    assert [each.result().question.wording for each in run._prepared.values()] == expected[1:4]
    assert list(questions(run)) == expected


def test_answers_in_other_runs_change_no_question_and_showing_one_writes_nothing(client, home):
    unanswered, tab = (Tab(client, "/train?drill=numbers") for _ in range(2))
    assert not (home / "overfold.db").exists()
    for step in two_answers("40") * 3:
        tab.press(*step)
    before = unanswered.html, tab.html
    client.post("/api/v1/train", json={"settings": {"drill": "numbers"}, "answers": ["99"] * 20})
    stored = dump(home)
    for _ in range(13):
        client.get("/train?drill=numbers")
    assert (unanswered.html, tab.html) == before
    assert [each["answers"] for each in client.get("/api/v1/progress").json()["runs"]] == [20, 6]
    tab.restart()
    assert client.get("/train").url.params["run"] != tab.id  # The latest answers finished their run.
    assert dump(home) == stored
    unanswered.restart()
    assert unanswered.press("answer", "40", step=1) == 204
    assert load_attempts(open_database())[-1].spot in words(before[0])
    tab.restart()
    assert client.get("/train").url.params["run"] == unanswered.id


def test_a_run_under_way_is_offered_until_another_has_an_answer(client):
    left = Tab(client, "/train?drill=numbers&count=5")
    assert "Go on with" not in left.text
    for step in two_answers("40"):
        left.press(*step)
    fresh = Tab(client, "/train?drill=numbers")
    assert (
        f"Go on with your last run, at question {resume(open_database(), left.id).number} of 5" in fresh.text
    )
    (address,) = re.findall(r'id="left" href="(.*?)"', fresh.html)
    assert Tab(client, address).text == left.text
    fresh.press("answer", "40")
    assert "Go on with" not in fresh.text
    for tab in (left, fresh):
        tab.press("finish")
    assert "Go on with" not in Tab(client, "/train?drill=numbers").text


def test_two_windows_save_each_answer_once(client):
    tab = Tab(client, "/train?drill=numbers&seed=1")
    tab.press("answer", "10")
    tab.press("answer", "20", step=1)
    tab.press("next")
    first, second = (resume(open_database(), tab.id) for _ in range(2))
    first.answer("30")
    with pytest.raises(InputError, match="another window"):
        second.answer("40")
    tab.press("answer", "50", step=3)
    assert [re.search(r"\d+", each.answer)[0] for each in load_attempts(open_database())] == ["10", "30"]
    assert re.search(r"you said \+?30", tab.text)


def test_a_step_is_saved_whole_or_not_at_all(monkeypatch, home):
    run = Run(open_database(), DrillQuestion(drill="numbers"))
    run.answer("10")
    run.advance()
    stored = dump(home)
    with monkeypatch.context() as broken:
        broken.setattr("overfold.store.runs.insert_attempt", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            run.answer("20")
    assert (dump(home), run.waiting) == (stored, True)
    run.answer("20")
    assert resume(open_database(), run.id).answered == 2


def test_an_unknown_run_says_so(client, train):
    for key in ("0123456789abcdef", "<b>"):
        page = client.get("/train", params={"drill": "numbers", "run": key})
        assert (page.status_code, page.history) == (404, [])
        assert "There is no such run" in page.text
    assert (
        client.post("/train/0123456789abcdef", json={"step": 1, "do": "answer", "value": "f"}).status_code
        == 422
    )
    refused = train([], "--resume 0123")
    assert (refused.code, "there is no run '0123'" in refused.err) == (2, True)


def test_the_terminal_and_the_api_go_on_with_a_run(client, train, run):
    options, answers = "--street flop --seed 4 --count 4 --json", ["f", "c", "f", "c"]
    whole = train(answers, options).json
    left = train([answers[0], "q"], options)
    key = left.json["id"]
    assert f"overfold train --resume {key}" in words(left.err)
    listed = run("progress --json").json["runs"]
    assert [(each["id"], each["answers"], each["question"], each["finished"]) for each in listed] == [
        (key, 1, 2, False),
        (whole["id"], 4, None, True),
    ]
    assert listed[1]["right"] == fmean(each["grade"] in ("best", "fine") for each in whole["answers"])
    assert re.search(
        r"Defend, flop .* at question 2 of 4 1 \d+% Resume .* 4 \d+% Report",
        words(client.get("/progress").text),
    )
    assert re.search(rf"{key} .* Defend, flop: 1 answer, \d+% right; at question 2 of 4", run("progress").out)
    assert "does not go with --resume" in train([], f"--resume {key} --count 20").err
    assert client.post("/api/v1/train", json={"resume": key, "answers": answers[1:2]}).json()["attempts"] == 2
    for rest in (answers[2:], []):
        resumed = train(rest, f"--resume {key} --json").json
        assert (resumed["answers"], resumed["finished"]) == (whole["answers"], True)


def test_a_run_without_its_solution_says_so_and_shows_its_report(client, train, tmp_path):
    solution = solve(TOY, target=1e-4)
    tab = Tab(client, f"/train?solution={cache.keep(solution)}")
    tab.survives(*two_answers("f"))
    shutil.rmtree(cache_folder())
    tab.restart()
    assert re.search("cannot go on. Its solution is not kept here.* Right, of 2 answers", tab.text)
    assert tab.press("answer", "f") == 422
    tab.press("finish")
    assert "cannot go on" not in tab.text

    solution.save(tmp_path / "toy.ofs")
    key = train("f", "--json --solution", tmp_path / "toy.ofs").json["id"]
    assert train("f", f"--json --resume {key}").json["attempts"] == 2
    (tmp_path / "toy.ofs").unlink()
    stuck = train("f", f"--json --resume {key}").json
    assert (stuck["attempts"], stuck["finished"], "toy.ofs" in stuck["notes"][0]) == (2, False, True)


def test_a_run_that_would_be_dealt_otherwise_says_so(client, monkeypatch):
    tab = Tab(client, "/train?street=flop&seed=1")
    tab.press("answer", "f")
    tab.restart()
    monkeypatch.setattr("overfold.trainer.table.draw", lambda _, weights: weights.argmax())
    assert re.search("cannot go on. It would now be dealt otherwise.* Right, of 1 answer ", tab.text)


@pytest.mark.slow
def test_a_run_of_mistakes_keeps_its_hands_until_they_are_removed(client, run, tmp_path):
    hand = one_hand(1, folds=False).replace("Qc Jc", "4s 3s").replace("$100 in", "$17 in")
    (tmp_path / "a.txt").write_text(hand)
    run("import --workers 1", tmp_path / "a.txt")
    run("review --all")
    tab = Tab(client, "/train?mistakes=1&street=river&count=2")
    tab.survives(("answer", "f"), ("next",))  # After that right answer, the mistake is no longer due.
    assert "Question 2 of 2 · 1 of 1 right" in tab.text
    remove_import(open_database(), 1)
    tab.restart()
    assert re.search("cannot go on. .* has been removed.* Right, of 1 answer ", tab.text)


@pytest.mark.slow
def test_a_run_against_a_read_outlasts_a_change_in_the_hands(client, run, train, tmp_path, monkeypatch):
    monkeypatch.setattr("overfold.exploit.reads._HANDS", 4)
    import_pool(run, tmp_path, folds=95)
    key = train("1", "--json --against pool --read bluffs --count 3").json["id"]
    tab = Tab(client, f"/train?run={key}")
    tab.survives(("answer", "1"), ("next",))
    before = tab.text.partition("Question 3 of 3")[2]
    remove_import(open_database(), 1)
    tab.restart()
    assert "Graded against a read" in before
    assert tab.text.endswith(before)


@pytest.mark.parametrize(("release", "answers"), [("0.1", 5), ("0.2", 2)])
def test_the_runs_of_earlier_releases_are_listed_with_their_reports(home, run, request, release, answers):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "releases" / release / "overfold.db", home)
    runs, client = run("progress --json").json["runs"], request.getfixturevalue("client")
    assert sum(each["answers"] for each in runs) == answers
    for each in runs:
        assert f"Right, of {each['answers']} answer" in Tab(client, f"/train?run={each['id']}").text


def test_a_report_has_the_figures_of_its_drill_and_no_empty_column(client, train):
    document = train("fcc", "--facing raise --street flop --seed 1 --count 3 --json").json
    goes_on = fmean(1 - each["options"][0]["frequency"] for each in document["answers"])
    assert (document["rows"][0]["defended"], document["rows"][0]["equilibrium_defends"]) == approx(
        (2 / 3, goes_on)
    )
    assert "<td></td>" not in Tab(client, f"/train?run={document['id']}").html
    key = train(["40"], "--drill numbers --count 1 --json").json["id"]
    assert "You defend" not in Tab(client, f"/train?run={key}").text + train([], f"--resume {key}").out


def test_settings_that_no_longer_work_are_named_in_words():
    assert why_stuck(InputError("ip_range", "has no hand left")).endswith(
        "no longer work. The range in position has no hand left."
    )
