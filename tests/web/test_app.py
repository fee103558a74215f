"""What holds for the app as a whole."""

import pytest


def test_a_foreign_host_is_refused(client):
    assert client.get("/", headers={"Host": "overfold.example"}).status_code == 400
    assert client.get("/", headers={"Host": "localhost:8660"}).status_code == 200


@pytest.mark.parametrize("origin", ["https://overfold.example", "null", "http://127.0.0.1:1"])
def test_a_write_from_another_origin_is_refused(client, origin):
    assert client.post("/api/v1/calc", headers={"Origin": origin}).status_code == 403


def test_typed_text_stays_text(client):
    page = client.get("/", params={"pot": '"><script>alert(1)</script>', "bet": "1"})
    assert "<script>alert" not in page.text
    assert "&lt;script&gt;alert" in page.text


def test_a_misspelt_parameter_is_refused(client):
    reply = client.get("/api/v1/calc?pot=100&bet=66&player=3")
    assert (reply.status_code, reply.json()["field"]) == (422, "player")


def test_the_api_describes_itself(client):
    assert (
        "mdf" in client.get("/api/v1/openapi.json").json()["components"]["schemas"]["BetReport"]["properties"]
    )


def test_learn_has_its_numbers_and_the_helpline(client):
    text = client.get("/learn").text
    for part in ("70.8%", "36.9%", "+42.16", "83.3%", "1-800-MY-RESET", "ncpgambling.org/chat"):
        assert part in text
