"""Pages and commands speak a player's language. A new page or command joins the lists here."""

import io
import re
import shlex

import pytest
import typer

from overfold.cli import build_app
from tests.reading import words

OUR_WORDS = re.compile(
    r"\b(?:[bcx]{2},[bcx]{2}|bx|cx|xb|xc|xx|unsettled|not (?:quite )?settled?|stray|0 such|noise floors?|cells?"
    r"|converged|off.path|(?<!\()alpha(?!\)))\b",
    re.IGNORECASE,
)
"""Alpha may stand in brackets, after what it means."""

THREE_WAY = "board=Ks9h5d2c7h&oop_range=AA,43s&middle_range=QQ&ip_range=JJ&pot=10&stack=10"
PAGES = [
    "/",
    "/?pot=100&bet=66&players=3&fold_equity=40%25&equity=30%25&folds=55%25&bluffs=15%25",
    "/streets",
    "/icm",
    "/learn",
    "/players",
    "/review",
    "/ranges",
    "/ranges?view=bluff",
    "/ranges?view=equity",
    "/solver",
    "/solver?locks=check, bet 75%25: fold 70%25",
    f"/solver?{THREE_WAY}&line=allin",
    "/solver/preflop?line=fold,fold,fold,raise,fold",
    "/survey",
    "/progress",
]
DRILLS = {
    "drill=hand&table=heads-up-10": "f",
    "drill=preflop": "f",
    "drill=range": "AA",
    "street=flop": "f",
    "drill=line&street=flop": "AA",
    "drill=numbers": "40",
}
RIVER = "--board Ks9h5d2c7h --oop AA,43s --ip QQ --pot 10 --stack 10"
RANGES = "--board Ks9h5d --range AA,43s,77 --vs KK,QQ,65s --pot 10 --bet 5"
COMMANDS = [
    "calc 100 66 --tables",
    "streets 10 100",
    "icm --stacks 50,30,20 --prizes 70,30 --bettor 1 --caller 2 --pot 10 --bet 5",
    "ranges",
    "range AA,KQs --board Ks9h5d",
    "equity AA KK --board Ks9h5d",
    f"defend {RANGES}",
    f"bluff {RANGES}",
    f"solve {RIVER}",
    f"solve {RIVER} --line allin --max-iterations 2",
    f"solve {RIVER} --middle JJ",
    "preflop 6max --line raise",
    "survey list",
    "survey show",
    "train --street flop --count 2",
    "train --drill preflop --count 2",
    "train --drill hand --table heads-up-10 --count 2",
    "progress",
]


def our_words(text):
    return [text[max(found.start() - 30, 0) : found.end() + 30] for found in OUR_WORDS.finditer(text)]


def read(reply):
    """With what shows under the pointer, or is read aloud. Fields hold the player's own text."""
    assert reply.status_code == 200
    labels = re.findall(r'(?:title|aria-label|placeholder)="([^"]*)"', reply.text)
    return " ".join([words(reply.text), *labels])


@pytest.mark.parametrize(
    "text",
    ["river bb,bc", "after bx", "Unsettled", "has not settled", "0 such hands", "Alpha is 25%", "2 cells"],
)
def test_our_words_are_found(text):
    assert len(our_words(text)) == 1


def test_a_players_words_are_not():
    assert our_words("Break-even folds (alpha): 10 such hands lose 3 bb, which is excellent.") == []


@pytest.mark.parametrize("address", PAGES)
def test_pages(client, address):
    assert our_words(read(client.get(address))) == []


@pytest.mark.parametrize(("settings", "answer"), DRILLS.items())
def test_a_drill_from_its_question_to_its_report(client, settings, answer):
    page = client.get(f"/train?{settings}&seed=1")
    address, seen = page.url, [read(page)]
    for step, do in enumerate(("answer", "finish"), 1):
        body = {"step": step, "do": do, "value": answer}
        assert client.post(f"/train/{address.params['run']}", params=address.params, json=body).is_success
        seen.append(read(client.get(address)))
    assert len(set(seen)) == 3
    assert our_words(" ".join([*seen, read(client.get("/progress"))])) == []


def test_a_drill_says_which_lines_it_is_narrowed_to(client):
    text = words(client.get("/train?against=pool&line=bx,cx,xx").text)
    assert ("Only rivers after the turn checks through" in text, our_words(text)) == (True, [])


@pytest.mark.parametrize("command", COMMANDS)
def test_commands(run, command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("f\n" * 2))
    outcome = run("", *shlex.split(command))
    assert (outcome.code, our_words(words(outcome.out + outcome.err))) == (0, [])


def test_the_help_of_every_command():
    waiting, helps = [typer.main.get_command(build_app())], []
    for command in waiting:
        waiting += getattr(command, "commands", {}).values()
        helps += [command.help, *(getattr(each, "help", "") for each in command.params)]
    assert "How often to defend against a bet" in (text := " ".join(filter(None, helps)))
    assert our_words(text) == []
