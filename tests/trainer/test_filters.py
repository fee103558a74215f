"""Choosing what is dealt."""

import io
import random
import sys
from collections import Counter

import pytest
from pytest import approx  # noqa: PT013

from overfold import InputError, Spot, solve
from overfold.game.textures import texture
from overfold.store.attempts import load_attempts
from overfold.store.opening import open_database
from overfold.trainer.reports import play_through, report_reasons
from overfold.trainer.runs import Run
from overfold.trainer.settings import DrillQuestion
from overfold.trainer.table import Table
from tests.strategy.test_grading import RIVER


def tables(solution=None, **settings):
    run = Run(open_database(), DrillQuestion(seed="3", **settings), solution)
    while not run.over:
        yield run.question
        run.advance()


@pytest.mark.parametrize(
    ("settings", "answer"),
    [
        ({"street": "flop", "count": "60"}, "c"),
        ({"street": "flop", "count": "30", "drill": "bet"}, "x"),
        ({"count": "20"}, "c"),
        ({"count": "10", "drill": "bet"}, "x"),
        ({"street": "flop", "facing": "raise"}, "c"),
    ],
)
def test_no_one_answer_does_well_on_close_decisions(settings, answer):
    answers = play_through(
        open_database(), DrillQuestion(close=True, seed="1", **settings), [answer] * 60
    ).answers
    right = Counter()
    for each in answers:
        passive, *others = evs = [option.ev for option in each.options]
        assert each.noise_floor < abs(max(others) - passive) < 0.12 * each.pot
        right.update(place for place, ev in enumerate(evs) if max(evs) - ev <= each.noise_floor)
    assert right[0] == len(answers) / 2
    assert max(right.values()) == right[0]


def test_a_close_bet_is_no_monster():
    for table in tables(close="1", drill="bet", street="flop", count="10"):
        evs = table.cursor.action_evs[:, table.combo]
        assert evs.argmax() == 0 or table.cursor.equity[table.hero, table.combo] < 0.8


def test_close_decisions_from_a_solution():
    gains = [
        table.cursor.action_evs[1:, table.combo].max() - table.cursor.action_evs[0, table.combo]
        for table in tables(solve(RIVER, target=0.001), close="1", drill="bet", count="10")
    ]
    assert sum(gain > 0 for gain in gains) == sum(gain < 0 for gain in gains) == 5


def test_a_flop_bet_is_a_choice_of_three_sizes_and_boards_do_not_repeat():
    dealt = list(tables(drill="bet", street="flop", count="40"))
    assert all(list(table.cursor.sizes.values()) == approx([0.33, 0.75, 1.25], abs=0.005) for table in dealt)
    assert len({table.board for table in dealt}) >= 39
    assert len({tuple(table.told["preflop"]) for table in dealt}) >= 6


@pytest.mark.parametrize("street", ["flop", "turn", "river"])
def test_matchup_texture_and_a_raise(street):
    for table in tables(matchup="bb_vs_utg", texture="Paired", facing="raise", street=street, count="3"):
        me, other = table.seats[table.hero], table.seats[1 - table.hero]
        assert (tuple(table.told["preflop"]), texture(table.board[:3])) == (
            ("UTG opens", "BB calls"),
            "paired",
        )
        assert [step.split()[:2] for step in table.story[street][-2:]] == [[me, "bets"], [other, "raises"]]


def test_the_flags_reach_the_run(run, monkeypatch, client):
    monkeypatch.setattr(sys, "stdin", io.StringIO("f\nf\n"))
    flags = (
        "train --json --close --facing raise --texture monotone --street flop --seed 2 --count 2 --matchup"
    )
    answers = run(flags, "BB vs BTN open").json["answers"]
    assert {len(set(each["board"][1::2])) for each in answers} == {1}
    assert {attempt.topic for attempt in load_attempts(open_database())} == {"raise"}
    settings = {
        "close": True,
        "facing": "raise",
        "texture": "monotone",
        "street": "flop",
        "seed": "2",
        "count": "2",
        "matchup": "BB vs BTN",
    }
    assert (
        client.post("/api/v1/train", json={"settings": settings, "answers": ["f", "f"]}).json()["answers"]
        == answers
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"matchup": "BB vs"}, "does not name one of: BB vs BTN open, BB vs CO open"),
        ({"texture": "wet"}, "must be one of rainbow"),
        ({"facing": "raise", "drill": "bet"}, "defend and line"),
        ({"close": "1", "drill": "line"}, "defend and bet"),
        ({"matchup": "BB vs CO", "drill": "numbers"}, "does not apply"),
        ({"matchup": "BB vs CO", "street": "flop", "position": "ip"}, "only the other player"),
        ({"survey": "mine"}, "is not one of practice"),
    ],
)
def test_filters_that_cannot_be_met_say_why(settings, message):
    with pytest.raises(InputError, match=message):
        Run(open_database(), DrillQuestion(**settings))


def test_a_narrow_run_outlasts_its_flops():
    dealt = list(
        tables(matchup="CO vs BTN", texture="two-tone", street="flop", sizes="75%", close="1", count="40")
    )
    assert len(dealt) == 40
    assert max(Counter(table.board for table in dealt).values()) <= 12


def test_the_page_drops_the_filters_that_another_drill_has_no_use_for(client):
    page = client.get("/train?drill=numbers&close=1&facing=raise&matchup=BB+vs+CO+open")
    assert (page.status_code, set(page.url.params)) == (200, {"drill", "run"})


def test_a_forced_check_has_no_reasons():
    sizes = {"river": {"oop": {"bet": "none"}}}
    start = solve(Spot("Ks9h5d2c7h", "AA", "KK,QQ", sizes=sizes)).root
    assert report_reasons(Table(start, ("OOP", "IP"), 0).dealt(random.Random(1))) == []
