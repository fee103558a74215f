"""The calculator through its commands and its API."""

import socket
import subprocess
import sys

import pytest
from pytest import approx  # noqa: PT013

from overfold.text.problems import LABELS

REFUSED = [
    ({"pot": "0", "bet": "5"}, "pot"),
    ({"pot": "-100", "bet": "5"}, "pot"),
    ({"pot": "50%", "bet": "5"}, "pot"),
    ({"bet": "-5"}, "bet"),
    ({"bet": "nan"}, "bet"),
    ({"bet": "1e999"}, "bet"),
    ({"pot": "$10", "bet": "5bb"}, "bet"),
    ({"players": "10"}, "players"),
    ({"players": "2.5"}, "players"),
    ({"raise_to": "66"}, "raise_to"),
    ({"raise_to": "200", "players": "3"}, "raise_to"),
    ({"raise_to": "200", "stack": "60"}, "stack"),
    ({"raise_to": "200", "check_value": "10%"}, "check_value"),
    ({"raiser_in": "10"}, "raiser_in"),
    ({"rake_cap": "3"}, "rake_cap"),
    ({"rake": "100%"}, "rake"),
    ({"rake_fee": "1", "rake_fee_from": "30"}, "rake_fee"),
    ({"rake": "5%", "rake_fee": "1"}, "rake_fee_from"),
    ({"rake": "5%", "rake_fee_from": "30"}, "rake_fee_from"),
    ({"rake": "5%", "rake_fee": "20", "rake_fee_from": "30"}, "rake_fee"),
    ({"equity": "130%"}, "equity"),
    ({"folds": "-1%"}, "folds"),
    ({"sizes": "50%,0"}, "sizes"),
]


@pytest.mark.parametrize(("fields", "field"), REFUSED)
def test_every_face_names_the_field(run, client, fields, field):
    fields = {"pot": "100", "bet": "66", **fields}
    reply = client.get("/api/v1/calc", params=fields)
    assert (reply.status_code, reply.json()["field"]) == (422, field)

    page = client.get("/", params=fields)
    assert page.status_code == 422
    assert f'data-error-of="{field}">{reply.json()["reason"][:1].upper()}'.replace("'", "&#39;") in page.text

    pot, bet, *options = fields.items()
    outcome = run("calc", pot[1], bet[1], *(w for k, v in options for w in (f"--{k.replace('_', '-')}", v)))
    assert (outcome.code, outcome.out) == (2, "")
    flag = "" if field in ("pot", "bet") else f" (--{field.replace('_', '-')})"
    assert outcome.err.lower().startswith(f"error: {LABELS[field]}{flag}")


def test_command_and_api_give_the_same_document(run, client):
    document = run("calc 100 66 --players 3 --fold-equity 40% --equity 20% --folds 70% --json").json
    query = "pot=100&bet=66&players=3&fold_equity=40&equity=0.2&folds=70"
    assert client.get(f"/api/v1/calc?{query}").json() == document
    assert document["mdf"] == approx(100 / 166)
    assert document["defend_each"] == approx(1 - (66 / 166) ** 0.5)
    assert document["semibluff_ev"] == approx(40 + 0.6 * (0.2 * 232 - 66))
    assert document["fold_read"]["ev"] == approx(0.49 * 100 - 0.51 * 66)


def test_odds_is_calc_in_the_other_convention(run):
    assert run("odds 166 66 --json").json == run("calc 100 66 --json").json
    assert "The amount to call must be less than the pot" in run("odds 66 66").err


@pytest.mark.parametrize(("text", "total"), [("175", 175), ("3x", 150), ("pot", 250), ("50%", 150)])
def test_raise_sizes(run, text, total):
    assert run(f"calc 100 50 --raise-to {text} --json").json["raise_to"] == total


def test_readable_output(run):
    assert "60.0%" in run("calc 100 2/3 pot").out
    text = run("calc 100 50 --equity 30% --fold-equity 40% --bluffs 10% --players 3 --tables").out
    for part in ("no defence deters", "Fold every bluff-catcher", "The third player", "By bet size"):
        assert part in text
    assert "caps it at 40" in run("calc 100 66 --stack 40").err
    assert run("calc 100 50 --raise-to 500 --stack 300 --json").json["raise_to"] == 300
    assert "write 50%" in run("calc 100 0.5").err


def test_streets(run, client):
    document = run("streets 100 1300 --sizes 50%,100%,175% --json").json
    assert [row["value_share"] for row in document["streets"]] == approx([11 / 36, 11 / 27, 11 / 18])
    assert client.get("/api/v1/streets?pot=100&stack=1300&sizes=50,100,175").json() == document
    assert "29.6%" in run("streets 100 1300").out
    assert run("streets 100 1300 --streets 2 --sizes 50%").code == 2


def test_icm(run, client):
    table = "icm --stacks 3000,2000,2000,1000 --prizes 50,30,20"
    document = run(f"{table} --bettor 1 --caller 2 --pot 2000 --bet pot --json").json
    assert (document["price"], document["mdf"]) == approx((0.601334, 0.374976), abs=1e-6)
    assert client.get("/api/v1/icm?stacks=1,1&prizes=60,40").json()["equity"] == [50, 50]
    assert "(--caller) is needed too" in run(f"{table} --bettor 1").err
    assert (
        "nothing at stake" in run("icm --stacks 5,5 --prizes 1,1 --bettor 1 --caller 2 --pot 1 --bet 1").err
    )
    assert "(--stacks) needs from 2 to 10" in run("icm --prizes 1 --stacks", "1," * 11).err


def test_the_calculator_loads_no_heavy_package():
    command = [sys.executable, "-X", "importtime", "-m", "overfold", "calc", "100", "66"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "fastapi", "plotly", "pydantic"}


def test_a_port_in_use(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = run("serve --no-browser --port", taken.getsockname()[1])
    assert outcome.code == 2
    assert "already in use" in outcome.err


def test_all_in_is_a_size_of_a_street(run):
    bets = [
        street["bet"] for street in run("streets 100 1000 --json --sizes", "50/100/all in").json["streets"]
    ]
    assert bets == [50, 200, 750]
