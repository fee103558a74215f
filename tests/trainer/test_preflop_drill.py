import io
import json
import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from overfold import InputError
from overfold.cards.grid import CELL_NAMES
from overfold.game.table import TableState
from overfold.game.terms import seats_for
from overfold.preflop.defence import defence_at
from overfold.preflop.grading import SolvedDecision
from overfold.preflop.shipped import shipped_tables
from overfold.store.opening import open_database
from overfold.strategy.scale import grade_of
from overfold.trainer.drill import Slot
from overfold.trainer.leaks import find_leaks
from overfold.trainer.preflop.facing import facing_at
from overfold.trainer.preflop.hands import cards_of
from overfold.trainer.preflop.lines import played_lines
from overfold.trainer.preflop.painting import judge_range
from overfold.trainer.preflop.question import PreflopQuestion, read_move
from overfold.trainer.preflop.reports import raise_faced
from overfold.trainer.resuming import resume
from overfold.trainer.runs import Run
from overfold.trainer.settings import DrillQuestion, read_drill
from overfold.web.seating import seating_of

BTN_OPENS = "fold, fold, fold, raise 2.5"
COMBOS = np.array([{"s": 4, "o": 12}.get(name[-1], 6) for name in CELL_NAMES])


def drill_for(**settings):
    return read_drill(None, DrillQuestion(**{"drill": "preflop"} | settings), None, lambda *_: None)


def dealt(drill, count, history=()):
    return [drill.deal(Slot(1, number, random.Random(number), history)) for number in range(1, count + 1)]


def decision_at(line, key="6max-high-rake"):
    node = shipped_tables()[key].solution.node(line)
    return SolvedDecision(node.table, node.moment, node.ranges, node.play)


def typed(run, monkeypatch, answers, *words):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in answers)))
    return run("train --json", *words)


@pytest.fixture(scope="module")
def usual():
    drill = drill_for()
    return drill, dealt(drill, 600)


@pytest.mark.parametrize(
    ("line", "facing"),
    [
        ("fold, fold", "first-in"),
        ("fold, fold, fold, fold, call", "limpers"),
        ("fold, fold, fold, fold, call, raise", "raised-limp"),
        (BTN_OPENS, "open"),
        (f"{BTN_OPENS}, call", "open-and-call"),
        (f"{BTN_OPENS}, raise", "cold-3-bet"),
        (f"{BTN_OPENS}, raise, fold", "3-bet"),
        (f"{BTN_OPENS}, raise, fold, raise 24", "4-bet"),
        (f"{BTN_OPENS}, raise, fold, allin", "shove"),
    ],
)
def test_what_a_seat_faces(line, facing):
    decision = decision_at(line)
    assert facing_at(decision.table, decision.moment) == facing


def test_no_one_answer_passes_and_no_hand_is_idle(usual):
    drill, questions = usual
    right = {
        answer: np.mean([not drill.grade(each, answer).verdict.ev_loss for each in questions[:200]])
        for answer in "fcr"
    }
    assert (right["f"], right["c"] < 0.5, right["r"] < 0.56) == (0.5, True, True)
    for each in questions:
        assert np.ptp(each.decision.play.evs[:, each.cell]) > each.decision.play.noise_floor
    assert not {"72o", "32o", "82o"} & {CELL_NAMES[each.cell] for each in questions}


def test_lines_come_as_often_as_they_are_played_and_missed_ones_sooner(usual):
    drill, questions = usual
    first_in = Counter(each.seat for each in questions if not each.story)
    assert first_in["SB"] / first_in["UTG"] == pytest.approx(
        decision_at("fold, fold, fold, fold").play.chance, abs=0.1
    )
    assert not any("UTG limps" in each.story for each in questions)
    missed = replace(
        PreflopQuestion(decision_at("fold, fold, fold, fold"), "AsAd", "").attempt("fold", "blunder", 1),
        drill="preflop",
    )
    again = [each for each in dealt(drill, 200, [missed]) if (each.seat, each.story) == ("SB", [])]
    assert len(again) / 200 > 2.5 * first_in["SB"] / len(questions)


def test_no_rare_line_is_solved(monkeypatch):
    monkeypatch.setattr("overfold.preflop.converging.solve_from", None)
    solution = shipped_tables()["ante-15"].solution
    assert {each.decision.moment.line for each in played_lines(solution)} <= solution.plays.keys()


def test_filters_and_close_hands():
    asked = {"seat": "bb", "facing": "open", "raiser": "CO,BTN"}
    usual, close = dealt(drill_for(**asked), 40), dealt(drill_for(**asked, close="1"), 40)
    assert {(each.seat, *each.story) for each in usual} == {
        ("BB", "CO opens to 2.5"),
        ("BB", "BTN opens to 2.5"),
    }

    def gain(questions):
        best = [each.decision.play.evs[1:, each.cell].max() for each in questions]
        return np.mean([each for each in best if each > 0.1])

    assert gain(close) < 0.8 * gain(usual)


@pytest.mark.parametrize(
    ("settings", "field", "words"),
    [
        ({"seat": "LJ"}, "seat", "UTG, HJ, CO, BTN, SB or BB"),
        ({"seat": "BB", "facing": "first in"}, "facing", "try limpers, open"),
        ({"seat": "HJ", "facing": "open", "raiser": "BTN"}, "raiser", "try UTG"),
        ({"facing": "bet"}, "facing", "must be one of first-in"),
        ({"table": "../x.ofp"}, "table", "neither a solution"),
        ({"position": "ip"}, "position", "after the flop"),
        ({"drill": "bet", "seat": "BB"}, "seat", "preflop and range"),
    ],
)
def test_choices_that_give_nothing_say_why(settings, field, words):
    with pytest.raises(InputError, match=words) as refusal:
        drill_for(**settings)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("", {"f": "fold", "c": "call", "limp": "call", "r": "raise 2.5", "Raise to 2.5": "raise 2.5"}),
        ("fold, fold, fold, fold, call", {"f": "check", "c": "check", "x": "check"}),
        (f"{BTN_OPENS}, raise", {"c": "raise 28.5", "a": "allin", "3": "allin"}),
        (f"{BTN_OPENS}, raise, fold, allin", {"r": "call", "a": "call"}),
    ],
)
def test_answers_as_typed(line, meant):
    decision = decision_at(line)
    assert {text: decision.play.actions[read_move(decision, text)] for text in meant} == meant
    with pytest.raises(InputError, match="is not one of"):
        read_move(decision, "raise 77")


def test_the_price_and_mdf():
    faced = raise_faced(decision_at(f"{BTN_OPENS}, fold"))
    assert (faced.price, faced.mdf) == pytest.approx((1.5 / (5.5 * 0.95), 1.5 / 4))
    assert faced.mdf_note == "BTN risks 2.5 to win 1.5. MDF is shared by the 2 seats that could answer."
    line = f"{BTN_OPENS}, raise 11, fold"
    node = shipped_tables()["6max-high-rake"].solution.node(line)
    assert raise_faced(decision_at(line)).mdf == pytest.approx(defence_at(node).mdf) == 4 / 14.5
    assert raise_faced(decision_at(f"{BTN_OPENS}, call")).mdf is None
    assert raise_faced(decision_at("fold")) is None


def test_a_painting_loses_what_its_misses_do():
    question = PreflopQuestion(decision_at("fold, fold, fold"), "", "")
    play, aces, trash = question.decision.play, CELL_NAMES.index("AA"), CELL_NAMES.index("72o")
    painted = play.frequencies[0] < 0.5
    assert judge_range(question, painted).headline == "Best: no range does better"
    painted[[aces, trash]] = False, True
    verdict = judge_range(question, painted)
    assert verdict.ev_loss == pytest.approx(
        (6 * play.evs[:, aces].max() - 12 * play.evs[1:, trash].max()) / 1326
    )
    assert verdict.played == pytest.approx(COMBOS @ painted / 1326)
    assert verdict.summary == "Too loose: 0.9% of hands, namely 72o. Too tight: 0.5% of hands, namely AA."
    assert np.flatnonzero(verdict.missed).tolist() == [aces, trash]
    assert verdict.grade == grade_of(verdict.ev_loss, floor=0, pot=1.5)


def simulated(drill, questions, seed, habit=lambda *_: None):
    player, attempts = random.Random(seed), []
    for each in player.sample(questions, 300):
        chances = each.decision.play.frequencies[:, each.cell].tolist()
        solved = str(1 + player.choices(range(len(chances)), chances)[0])
        attempts.append(drill.grade(each, habit(each, player) or solved).attempt)
    return find_leaks(attempts)


def test_a_planted_habit_is_named_and_equilibrium_has_none(usual):
    def limps(question, player):
        return (
            "c"
            if not question.story
            and question.decision.play.evs[-1, question.cell] > 0
            and player.random() < 0.4
            else None
        )

    def folds_the_blind(question, _):
        return "f" if question.seat == "BB" else None

    assert [simulated(*usual, seed) for seed in range(3)] == [[]] * 3
    assert [each.pattern for each in simulated(*usual, 0, limps)] == ["You limp too much"]
    (leak,) = simulated(*usual, 0, folds_the_blind)
    assert (leak.pattern, leak.yours) == ("You fold too much against raises, from BB", 0)
    assert {each.seat for each in dealt(drill_for(**leak.drill), 5)} == {"BB"}


def test_a_run_in_the_terminal_the_api_and_progress(run, client, monkeypatch):
    report = json.loads(typed(run, monkeypatch, "cccc", "--drill", "preflop", "--seed", 4, "--count", 6).out)
    solution = shipped_tables()["6max-high-rake"].solution
    for number, answer in enumerate(report["answers"], 1):
        node = solution.node(answer["line"])
        evs = node.play.evs[:, PreflopQuestion(None, answer["cards"], "").cell]
        loss = evs.max() - evs[node.actions.index(answer["action"])]
        assert (answer["street"], answer["hand"], answer["action"]) == ("preflop", number, "call")
        assert answer["ev_loss"] == pytest.approx(loss if loss > node.play.noise_floor else 0)
    rest = client.post("/api/v1/train", json={"resume": report["id"], "answers": ["c", "c"]}).json()
    settings = {"drill": "preflop", "seed": "4", "count": "6"}
    whole = client.post("/api/v1/train", json={"settings": settings, "answers": ["c"] * 6}).json()
    assert (rest["finished"], rest["answers"]) == (True, whole["answers"])
    progress = json.loads(run("progress --json").out)
    totals = Counter()
    for row in progress["rows"]:
        totals[row["by"]] += row["attempts"]
    assert totals == {"drill": 12, "street": 12, "seat": 12, "facing": 12}
    assert progress["runs"][0]["title"] == "Before the flop · 6 seats, 100 bb, high rake (5% up to 4 bb)"


def test_a_table_file_with_prizes(run, client, monkeypatch, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("stacks = [10, 10, 10]\nprizes = [650, 350]\nall_in_or_fold = true")
    outcome = typed(run, monkeypatch, "f" * 10, "--drill", "preflop", "--table", path, "--seed", 1)
    report = json.loads(outcome.out)
    assert ({each["unit"] for each in report["answers"]}, report["right"]) == ({"prizes"}, 0.5)
    assert "in prize money" in outcome.err
    assert "Question 11 of 20" in client.get(f"/train?run={report['id']}").text
    named = {"settings": {"drill": "preflop", "table": str(path)}, "answers": []}
    assert client.post("/api/v1/train", json=named).json()["field"] == "table"


def test_a_range_run_resumes_and_does_not_repeat_itself():
    database = open_database()
    run, seats = Run(database, DrillQuestion(drill="range", facing="first-in", seed="1")), []
    for _ in range(3):
        seats.append(run.question.seat)
        run.answer("AA")
        run.advance()
    assert len(set(seats)) == 3
    assert resume(database, run.id).question.wording == run.question.wording


def test_the_page_from_the_solver_to_a_verdict(client):
    link = re.search(r'href="(/train\?[^"]*)"', client.get("/solver/preflop?table=6max-high-rake").text)[1]
    page = client.get(f"{link.replace('&amp;', '&')}&seat=BB&facing=open&raiser=BTN")
    client.post(
        f"/train/{page.url.params['run']}?{page.url.query.decode()}",
        json={"step": 1, "do": "answer", "value": "c"},
    )
    text, decision = client.get(page.url).text, decision_at(f"{BTN_OPENS}, fold")
    defends = 1 - COMBOS @ decision.play.frequencies[0] / 1326
    figures = dict(re.findall(r'id="figure-(\w+)">([^<]*)', text))
    assert figures == {"price": "29%", "mdf": "38%", "plays": f"{defends:.0%}"}
    switched = client.get("/train?source=surveys&drill=preflop&facing=open&seat=BB&street=flop")
    assert (switched.status_code, "seat" in switched.url.params) == (200, False)


@pytest.mark.parametrize("count", range(2, 10))
def test_the_hero_sits_at_the_bottom_and_play_goes_clockwise(count):
    names = seats_for(count, small_blind=count > 2)
    players = seating_of(TableState.preflop([100] * count, (0.5, 1)), names, 0, {0: "AsKd"}).players
    assert [each.name for each in players] == [*names[1:], names[0]]
    assert (players[-1].across, players[-1].down, players[-1].cards) == (0, 1, "AsKd")
    assert count == 2 or players[0].across < 0
    assert [each.name for each in players if each.has_button] == ["BTN"]
    assert sum(each.behind + each.wager for each in players) == 100 * count


def test_an_answer_that_the_solver_cannot_tell_is_neither_right_nor_wrong(client, monkeypatch):
    decision = next(
        line.decision
        for line in played_lines(shipped_tables()["6max-high-rake"].solution)
        if line.decision.play.noise_floor > 0.6
        and any(line.decision.is_in_doubt(cell, 1) for cell in range(169))
    )
    cell = next(cell for cell in range(169) if decision.is_in_doubt(cell, 1))
    question = PreflopQuestion(decision, cards_of(cell, random.Random(1)), "")
    monkeypatch.setattr("overfold.trainer.preflop.drills.PreflopDrill.deal", lambda *_: question)
    run = Run(open_database(), DrillQuestion(drill="preflop"))
    run.answer("2")
    page = client.get(f"/train?run={run.id}").text
    assert re.search(r'class="grade " role="status">\s*<h2 id="grade">Cannot tell', page)
    assert re.search(r"Question 1 of 20\s*</span>", page)  # With no score.
    assert client.get("/api/v1/progress").json()["attempts"] == 0
