"""Drills deal choices that matter, grade them against trained replies, and still name only real leaks."""

import random
from collections import Counter

import numpy as np
import pytest

from overfold import InputError
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.store.opening import open_database
from overfold.strategy.grading import judge
from overfold.strategy.painting import judge_line
from overfold.strategy.scale import COSTLY, RIGHT, SELDOM
from overfold.survey.catalogue import catalogue
from overfold.trainer.decisions import grade_decision
from overfold.trainer.drill import Slot
from overfold.trainer.leaks import find_leaks
from overfold.trainer.runs import Run
from overfold.trainer.settings import DrillQuestion, read_drill
from overfold.trainer.table import draw


def dealt(database, count, seed=1, **settings):
    drill = read_drill(database, DrillQuestion(**settings), None, lambda *_: None)
    slots = (Slot(seed, number, random.Random(f"{seed} {number}"), []) for number in range(1, count + 1))
    return list(map(drill.deal, slots))


def grades(table):
    """Of each action, or None where it has none."""
    actions = range(len(table.cursor.actions))
    return [getattr(grade_decision(table, str(at + 1)).verdict, "grade", None) for at in actions]


def passes(table):
    """The numbers of the actions that are graded right."""
    return [at for at, grade in enumerate(grades(table)) if grade in RIGHT]


@pytest.fixture(scope="module")
def flops():
    """The surveys that are shipped need no database. Only one bet question in ten has an optional bluff."""
    return {
        drill: dealt(None, count, drill=drill, street="flop", survey="practice")
        for drill, count in (("bet", 150), ("defend", 60))
    }


@pytest.mark.parametrize("drill", ["bet", "defend"])
def test_every_question_has_a_wrong_answer_and_no_fixed_one_does_well(flops, drill):
    for tables in (flops[drill][:30], dealt(open_database(), 10, drill=drill, street="river")):
        right = list(map(passes, tables))
        assert all(own[0] and set(own) - {None, *RIGHT} for own in map(grades, tables))
        assert max(Counter(at for own in right for at in own).values()) <= 0.6 * len(tables)


@pytest.mark.parametrize(("matchup", "most"), [("BB vs HJ open", 8), ("BTN vs UTG open", 5)])
def test_close_bets_have_several_answers_where_one_side_of_the_line_is_empty(matchup, most):
    tables = dealt(open_database(), 10, drill="bet", street="flop", close="1", matchup=matchup)
    assert max(Counter(at for table in tables for at in passes(table)).values()) <= most


def test_the_only_flop_with_a_hand_that_must_bet_is_not_dealt_over_and_over():
    tables = dealt(
        None, 20, drill="bet", street="flop", survey="practice", matchup="BB vs SB open", position="oop"
    )
    assert max(Counter(table.board for table in tables).values()) <= 3


def test_a_close_drill_with_only_one_answer_is_refused():
    settings = DrillQuestion(
        drill="bet", street="flop", close="1", matchup="BTN vs UTG", texture="monotone", position="oop"
    )
    with pytest.raises(InputError, match="no close hand clearly goes on"):
        Run(open_database(), settings)


@pytest.fixture(scope="module")
def graded(flops):
    """By drill, for each question: the solver's frequencies, and the attempt that each answer would be saved as."""
    return {
        drill: [
            (
                table.cursor.strategy[:, table.combo],
                [
                    grade_decision(table, str(at), shows_leaks=True).attempt
                    for at in (1, 2, 3)[: len(table.cursor.actions)]
                ],
            )
            for table in tables
        ]
        for drill, tables in flops.items()
    }


def leaks_of(questions, habit):
    """Of 100 players of 300 questions, how many are told of each leak. ``habit`` changes equilibrium's answer."""
    told = Counter()
    for seed in range(100):
        player, attempts = random.Random(seed), []
        for strategy, by_answer in player.choices(questions, k=300):
            answer = min(draw(player, strategy), len(by_answer) - 1)
            if attempt := by_answer[habit(answer, by_answer[0], player)]:
                attempts.append(attempt)
        patterns = {leak.pattern for leak in find_leaks(attempts)}
        told.update(patterns)
        told["any"] += bool(patterns)
    return told


@pytest.mark.parametrize("drill", ["bet", "defend"])
@pytest.mark.parametrize("slips", [0, 0.2])
def test_no_leak_is_made_by_the_choice_of_hands(graded, drill, slips):
    def habit(answer, _, player):
        return int(not answer) if player.random() < slips else answer

    told = leaks_of(graded[drill], habit)
    assert sum(count for name, count in told.items() if name != "any" and "raise" not in name) <= 5


@pytest.mark.parametrize(
    ("drill", "habit", "pattern"),
    [
        ("bet", lambda answer, hand, _: 0 if hand.equity < 0.5 else answer, "You bluff too little"),
        (
            "bet",
            lambda answer, hand, own: answer or int(hand.equity < 0.5 and own.random() < 0.5),
            "You bluff too much",
        ),
        (
            "bet",
            lambda answer, hand, _: 0 if hand.equity < 0.5 and hand.grade in RIGHT else answer,
            "You bluff too little",
        ),
        ("defend", lambda answer, hand, _: 0 if hand.grade in RIGHT else answer, "You fold too much"),
        ("defend", lambda answer, _, own: 0 if own.random() < 0.3 else answer, "You fold too much"),
        ("defend", lambda answer, _, own: answer or int(own.random() < 0.3), "You call too much"),
    ],
)
def test_a_planted_leak_is_still_named(graded, drill, habit, pattern):
    told = leaks_of(graded[drill], habit)
    assert sum(count for name, count in told.items() if name.startswith(pattern)) >= 90


def test_the_loss_of_a_flop_bet_that_is_hardly_made_has_no_grade_short_of_a_blunder(flops):
    seen = Counter()
    for table in flops["bet"][:20]:
        for at in range(1, len(table.cursor.actions)):
            verdict = grade_decision(table, str(at + 1)).verdict
            grade = getattr(verdict, "grade", None)
            rough = grade not in RIGHT and table.cursor.frequencies[at] < SELDOM
            assert ("The solver hardly ever" in verdict.why) == rough
            best = table.cursor.actions[table.cursor.action_evs[:, table.combo].argmax()]
            assert grade or verdict.why.startswith(f"The best is {best.split()[0]}")
            assert grade in (None, "blunder") if rough else grade
            seen[bool(rough)] += 1
    assert len(seen) == 2


def test_a_river_bet_that_is_hardly_made_meets_a_trained_reply():
    changed = 0
    for table in dealt(open_database(), 6, drill="bet", street="river"):
        for at in np.flatnonzero(table.cursor.frequencies < SELDOM):
            first = table.cursor.source.first
            changed += (
                first.mean(table.hero, np.abs(first.action_evs[at] - table.cursor.action_evs[at]))
                > first.noise
            )
            assert "rough" not in grade_decision(table, str(at + 1)).verdict.why
    assert changed


def test_a_painted_line_owns_up_to_each_mistake_of_a_single_hand():
    dealer, costly = random.Random(1), 0
    for table in dealt(open_database(), 9, seed=11, drill="line", street="flop")[6:]:
        cursor = table.cursor
        hands = np.flatnonzero(table.gradable)[::4].tolist()
        for painted in (np.ones(169), np.zeros(169), np.array([dealer.random() < 0.5 for _ in CELL_NAMES])):
            line = judge_line(cursor, painted[CELL_OF].astype(float), table.accuracy)
            for combo in hands:
                action = int(painted[CELL_OF[combo]])
                alone = judge(cursor, combo, action, accuracy=table.accuracy)
                assert not line.missed[combo] or alone.grade not in RIGHT
                if alone.grade in COSTLY and (not action or alone.options[1].ev < 0):
                    assert line.grade != "best"
                    assert line.missed[combo] or (action and "only as a raise" in line.summary)
                    assert not line.missed[combo] or ("is kept", "is folded")[not action] in line.summary
                    costly += 1
    assert costly > 50


def test_keeping_everything_against_a_large_bet_is_not_fine():
    cursor = catalogue("practice").find(defender="oop", size=0.75)[0].start().follow("check, bet 75%")
    line = judge_line(cursor, np.ones(1326))
    assert line.grade not in RIGHT
    assert line.headline.endswith(f"loses {line.ev_loss / cursor.pot:.1%} of the pot")
