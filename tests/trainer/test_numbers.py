"""The numbers drill, with each answer worked out again from the words of its question."""

import random
import re

import pytest
from pytest import approx  # noqa: PT013

from overfold import InputError
from overfold.trainer.numbers import TOPICS, make_question
from tests.calculator.surveyed import survey_alpha, survey_folds
from tests.reading import NUMBER, number, says

PLACES = {("flop", "oop"), ("flop", "ip")}


def worked_out(prompt):
    """The answer, the miss that is still fine, and the working with its figures."""
    if found := re.match(r"(.*), (out of|in) position, facing .* of (\d+)% pot", prompt):
        assert (found[2] == "out of") == (found[1] == "BB vs BTN open")
        size = int(found[3]) / 100
        fold, least, most = survey_folds(found[1], size)
        return (
            fold,
            0.06,
            "it folds #, from # to # by flop. A pure bluff breaks even at #",
            (fold, least, most, survey_alpha(found[1], size)),
        )
    bet, pot, *more = map(number, re.findall(NUMBER, prompt))
    alpha, price = bet / (pot + bet), bet / (pot + 2 * bet)
    if "pure bluff win" in prompt:
        ev = more[0] * pot - (1 - more[0]) * bet
        return ev, 0.03 * (pot + bet), "# × # − # × # = #", (more[0], pot, 1 - more[0], bet, ev)
    if "must each defend" in prompt:
        folds = alpha ** (1 / more[0])
        working = "The # may all fold # of the time, so each folds # to the power 1/#. 1 − # = #"
        return 1 - folds, 0.03, working, (more[0], alpha, alpha, more[0], folds, 1 - folds)
    if "(MDF)" in prompt:
        return 1 - alpha, 0.02, "pot ÷ (pot + bet) = # ÷ (# + #) = #", (pot, pot, bet, 1 - alpha)
    if "(alpha)" in prompt:
        return alpha, 0.02, "bet ÷ (pot + bet) = # ÷ (# + #) = #", (bet, pot, bet, alpha)
    assert re.search("equity does a call need|can be bluffs", prompt)
    return price, 0.02, "bet ÷ (pot + 2 × bet) = # ÷ (# + 2 × #) = #", (bet, pot, bet, price)


@pytest.mark.parametrize("topic", TOPICS)
def test_answers_workings_and_grades(topic):
    for seed in range(40):
        question = make_question(topic, random.Random(seed), (), PLACES)
        value, fine, working, figures = worked_out(question.prompt)
        assert (question.topic, question.value) == (topic, approx(value))
        says(question.working, working, *figures)
        assert question.grade(question.read(question.show(value))) == "best"
        for misses, grade in (
            (0.5, "best"),
            (0.6, "fine"),
            (1, "fine"),
            (1.1, "inaccuracy"),
            (2.6, "mistake"),
        ):
            assert question.grade(value + misses * fine) == question.grade(value - misses * fine) == grade


@pytest.mark.parametrize("size", [0.33, 0.6, 1.0])
def test_only_the_sizes_asked_for_are_dealt(size):
    for topic in TOPICS:
        assert make_question(topic, random.Random(1), (size,), PLACES).bet.pot_share == approx(size, abs=1e-3)


@pytest.mark.parametrize("text", ["150%", "-5"])
def test_an_impossible_share_is_no_answer(text):
    with pytest.raises(InputError, match="from 0% to 100%"):
        make_question("mdf", random.Random(1), (), PLACES).read(text)
