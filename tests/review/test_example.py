"""The worked example of the Review page."""

import re

from pytest import approx  # noqa: PT013

from overfold.review.example import example_review
from overfold.text.display import as_json
from scripts.review_example import graded_afresh
from tests.reading import says, words

REMAKE = "The example is out of date. Run: python -m scripts.review_example"


def test_it_is_what_a_review_of_its_hand_gives():
    """Another processor may round a solve otherwise, so figures are held to a tolerance, and wording exactly."""

    def wording(review):
        told = [(each.headline, each.why, each.doubt, each.solved_as) for each in review.decisions]
        return re.sub(r"[\d.]*\d", "#", str([told[-1], told[0], review.notes, review.range_labels]))

    shipped, fresh = example_review(), graded_afresh()
    assert (shipped.steps, shipped.ranges, wording(shipped)) == (fresh.steps, fresh.ranges, wording(fresh)), (
        REMAKE
    )
    assert as_json(shipped).keys() == as_json(fresh).keys()
    for then, now in zip(shipped.decisions, fresh.decisions, strict=True):
        assert (then.labels, then.is_wrong, then.is_unclear) == (now.labels, now.is_wrong, now.is_unclear), (
            REMAKE
        )
        assert [each.ev for each in then.options] == approx([each.ev for each in now.options], abs=0.15), (
            REMAKE
        )
        shares = [{part.name: part.share for part in each.opponent.parts} for each in (then, now)]
        assert shares[0] == approx(shares[1], abs=0.02), REMAKE


def test_it_has_one_clear_mistake_which_follows_from_the_equity_and_the_price():
    *right, fold = example_review().decisions
    assert {each.grade for each in right} <= {"best", "fine"}
    assert (fold.grade, fold.best, fold.doubt) == ("blunder", "call", None)
    equity = float(re.search(r"(\d+)% equity", fold.why)[1]) / 100
    assert fold.ev_loss == approx(equity * (9.5 + 7 + 7) - 7, abs=0.15)


def test_the_page_opens_on_it_without_solving_or_storing_anything(client, home, monkeypatch):
    monkeypatch.setattr("overfold.web.pages.review.routes.BeforeFlop", None)
    text = words(client.get("/review").text)
    assert "Example A made-up hand" in text
    says(text, "Your river fold cost # bb", round(example_review().decisions[-1].ev_loss, 1))
    assert ("Solve further" in text, home.exists()) == (False, False)
