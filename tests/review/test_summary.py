"""What a review opens with, on its page and in the terminal."""

import re
from dataclasses import replace

import pytest

from overfold.review.example import example_review
from overfold.review.prizes import Prizes
from overfold.review.reports import Decision
from overfold.review.summary import mark_of, summary_of
from tests.review.test_review import NARROW, SHORT


def lost(step, loss, street="river", action="call", span=None, **more):
    grade = "mistake" if loss else "best"
    return Decision(street, action, step, loss, loss, grade, ev_loss_range_bb=span or (loss, loss), **more)


def withheld(step, most):
    return Decision("turn", "bet", step, ev_loss_range_bb=(0, most))


UNSOLVED = Decision("flop", "check", 9)


@pytest.mark.parametrize(
    ("decisions", "headline", "rest", "step"),
    [
        ([], "You had no decision to make", "", None),
        ([UNSOLVED], "Not graded", "", 9),
        ([lost(1, 0), lost(2, 0)], "No mistake found", "", 2),
        (
            [lost(1, 0), UNSOLVED],
            "No mistake in what can be graded",
            "2 decisions: 1 right and 1 ungraded.",
            1,
        ),
        (
            [lost(1, 31.47), lost(2, 0, "flop")],
            "Your river call cost 31 bb",
            "Your other decision was right.",
            1,
        ),
        ([lost(1, 2.04, span=(2.04, 10.46))], "Your river call cost 2 to 10 bb", "", 1),
        (
            [lost(1, 0.456), lost(2, 3.14), withheld(3, 20)],
            "Your second river call cost 3.1 bb",
            "2 other decisions: 1 wrong and 1 unclear. In all: 3.6 to 24 bb.",
            2,
        ),
        (
            [withheld(1, 2), lost(2, 9, span=(0, 9), depends_on_range=True), UNSOLVED],
            "Your river call may be right, or cost up to 9 bb",
            "2 other decisions: 1 unclear and 1 ungraded.",
            2,
        ),
    ],
)
def test_the_costliest_decision_comes_first_and_no_doubt_is_called_right(decisions, headline, rest, step):
    summary = summary_of(replace(example_review(), decisions=decisions))
    assert (summary.headline, summary.rest, summary.decision and summary.decision.step) == (
        headline,
        rest,
        step,
    )


def test_a_review_that_is_not_finished_does_not_clear_the_hand():
    reviews = [
        replace(example_review(), decisions=each, finished=False)
        for each in ([UNSOLVED], [lost(1, 0), UNSOLVED])
    ]
    assert [summary_of(each).headline for each in reviews] == ["Not graded yet", "No mistake so far"]


def test_under_prizes_the_costliest_is_the_costliest_in_money():
    decisions = [lost(1, 4, "flop", prize_per_bb=1), lost(2, 3, prize_per_bb=10.49)]
    summary = summary_of(replace(example_review(), decisions=decisions, prizes=Prizes((65, 35), unit="$")))
    assert summary.headline == "Your river call cost $31 of prize money"


def test_each_decisions_mark():
    decisions = lost(1, 0), lost(1, 2), lost(1, 2, depends_on_range=True), withheld(1, 2), UNSOLVED
    assert list(map(mark_of, decisions)) == ["Best", "Mistake", "Unclear", "Unclear", "Ungraded"]


def test_the_terminal_gives_the_answer_first_and_the_rest_when_asked(run, tmp_path):
    (tmp_path / "a.txt").write_text(SHORT)
    run("import", tmp_path / "a.txt")
    short, full = (run(f"review --hand 1 {option}", *NARROW).out for option in ("", "--details"))
    assert short.startswith("Your river call cost 11 bb.\n")
    assert "With QcJc on Ks9h5d2c7h you called 11 bb. Better: fold." in short
    assert re.search(r"BTN's range: \d+% value \(most often set or trips\)", short)
    assert ("MDF" in short, "(EV " in short, "call 0% (EV −11 bb)" in full) == (False, False, True)
    assert [line.strip() for line in full.splitlines() if "MDF" in line] == [
        "A call needs 33% equity. MDF is 50%.",
        "A call needs 25% equity. MDF is 67%.",
    ]
    assert "The best is fold" not in short.partition("pokerstars hand")[0]


@pytest.mark.parametrize("is_unclear", [False, True])
def test_the_terminal_says_a_doubt_once_and_offers_more_effort_only_where_it_may_help(
    run, tmp_path, monkeypatch, is_unclear
):
    *right, fold = (replace(each, doubt="Their range is a guess.") for each in example_review().decisions)
    decisions = [
        *right[:-1],
        Decision("river", "check", right[-1].step),
        replace(fold, grade=None, ev_loss=None) if is_unclear else fold,
    ]
    monkeypatch.setattr(
        "overfold.mistakes.whole_hand.review", lambda *_, **__: replace(example_review(), decisions=decisions)
    )
    (tmp_path / "a.txt").write_text(SHORT)
    shown = run("review --details", tmp_path / "a.txt").out
    assert (shown.count("Their range is a guess."), "--effort 1" in shown) == (1, is_unclear)


def test_an_ev_under_prizes_is_rounded_once_and_as_its_loss_is():
    review = replace(example_review(), prizes=Prizes((50, 30, 20), unit="%"))
    call = replace(review.decisions[-1], prize_per_bb=0.8, noise_floor=0.4)
    assert review.worth(call, -3.67) == "−2.9%"
    assert review.loss_in_words(0.8 * 3.67, 0.8 * 3.67) == "2.9% of the prize pool"
