"""Giving a tournament's prizes in the terminal, through the API and on the page."""

import pytest

from tests.reading import words
from tests.review.sit_and_go import bubble
from tests.review.test_prizes import HEADS_UP

QUESTION = "Is everyone left at this table?"
WALK = HEADS_UP  # The hero makes no decision, so nothing is solved.


@pytest.fixture
def file(tmp_path):
    (tmp_path / "hand.txt").write_text(WALK)
    return tmp_path / "hand.txt"


def test_the_terminal_asks_once_and_keeps_the_answer(run, file):
    assert QUESTION in run("review", file).err
    unconfirmed = run("review --prizes 50/30/20", file)
    assert (unconfirmed.code, "--whole-field" in unconfirmed.err) == (2, True)
    assert run("review --prizes 50/30/20 --whole-field", file).code == 0
    again = run("review --json", file).json
    assert (again["prizes"]["places"], again["prizes"]["unit"]) == ([50, 30], "%")
    assert [note for note in again["notes"] if "rade" in note] == ["Graded for prizes of 50% and 30%."]
    assert run("review --json --prizes none", file).json["prizes"] is None


@pytest.mark.parametrize("options", ["--all --prizes 65/35", "--whole-field"])
def test_options_out_of_place_are_refused(run, file, options):
    assert run(f"review {options}", *([] if "--all" in options else [file])).code == 2


def test_the_page_asks_until_it_is_answered(client):
    def page():
        return words(client.get("/review", params={"text": WALK}).text)

    assert QUESTION in page()
    refused = client.put("/api/v1/prizes", json={"text": WALK, "prizes": "$65, $35"})
    assert (refused.status_code, refused.json()["field"]) == (422, "whole_field")
    client.put("/api/v1/prizes", json={"text": WALK, "prizes": "$65, $35", "whole_field": True})
    assert client.get("/api/v1/prizes", params={"text": WALK}).json()["prizes"]["places"] == [65, 35]
    assert (QUESTION in page(), page().count("Graded for prizes of $65 and $35.")) == (False, 1)
    assert client.delete("/api/v1/prizes", params={"text": WALK}).json()["ask"]
    client.put("/api/v1/prizes", json={"text": WALK, "whole_field": False})
    assert (QUESTION in page(), "You said that others were still playing" in page()) == (False, True)


def test_a_knockout_hand_in_chips_says_that_its_bounties_are_left_out(client):
    def warns(text):
        page = words(client.get("/review", params={"text": text}).text)
        return "Graded in chips, without bounties" in page, "graded in chips, without its bounties" in page

    assert (warns(bubble(bounty=", $5 bounty")), warns(bubble())) == ((True, True), (False, False))
