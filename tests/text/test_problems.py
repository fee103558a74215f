"""No field's name reaches a player."""

import re
from pathlib import Path

import pytest

import overfold
from overfold.errors import InputError
from overfold.game.question import SIZE_FIELDS
from overfold.system.faults import explain_fault
from overfold.text.problems import in_words


def fields_in_the_source():
    """Every text given to a parameter called ``field``, and every name that ``renaming`` gives."""
    source = "".join(path.read_text("utf-8") for path in Path(overfold.__file__).parent.rglob("*.py"))
    takers = {"InputError", *re.findall(r"def ([a-z_]+)\(\s*(?:self, )?field: str", source)}
    given = {field for name, field in re.findall(r'\b(\w+)\(\s*"([a-z_.]+)",', source) if name in takers}
    given.discard("raise")  # A docstring has it.
    return given | set(re.findall(r'"(\w+)"', "".join(re.findall(r"renaming\(.*", source))))


def test_every_field_has_a_label():
    fields = fields_in_the_source() | {*SIZE_FIELDS, *SIZE_FIELDS.values()}
    assert {"ip_range", "player", "max_raises", "remove", "sizes.flop.bet"} < fields
    sentences = {field: explain_fault(InputError(field, "is wrong")) for field in fields}
    fit = re.compile(r"(?!The setting)[A-Z][A-Za-z' ]+ is wrong\.")
    assert {field: text for field, text in sentences.items() if not fit.fullmatch(text)} == {}


@pytest.mark.parametrize(
    ("field", "reason", "sentence"),
    [
        ("stacks", "needs from 2 to 10 players", "The list of stacks needs from 2 to 10 players."),
        ("prizes", "cannot all be zero", "The prizes cannot all be zero."),
        ("pot", "cannot read 'x_y' as a number", "The pot: cannot read 'x_y' as a number."),
        (
            "sizes",
            "make a large tree; set max_raises",
            "The sizes make a large tree; set the limit on raises.",
        ),
        ("file", "ip_range.txt is empty", "The file: ip_range.txt is empty."),
        ("matchups.2.oop_range", "is empty", "In matchup 2, the range out of position is empty."),
        ("sizes.'flip'", "is not a known key", "The setting sizes.'flip' is not a known key."),
        (
            "player",
            "'An' is unknown. Did you mean 'Ann'?",
            "The player: 'An' is unknown. Did you mean 'Ann'?",
        ),
    ],
)
def test_a_reason_reads_as_a_sentence(field, reason, sentence):
    assert in_words(InputError(field, reason)) == sentence


@pytest.mark.parametrize(
    ("command", "start"),
    [
        ("solve --board Ks9h5d --oop AA --ip KsKh", "The range in position (--ip) has no hand left"),
        ("solve --board Ks9h5d --oop AA --ip QQ --river-bet x", "The list of river bets (--river-bet)"),
        ("results", "The player (--player) has no hands"),
        ("calc 0 50", "The pot must be more than zero"),
        ("survey show --csv .", "The CSV file (--csv): cannot write"),
    ],
)
def test_a_command_names_the_flag(run, command, start):
    outcome = run(command)
    assert outcome.code == 2
    assert outcome.err.startswith(f"Error: {start}")


def test_a_page_has_the_sentence_and_the_api_the_field_too(client):
    address = "/solver.json?board=Ks9h5d&oop_range=AA&ip_range=KsKh"
    page, reply = client.get(address, headers={"Accept": "text/html"}), client.get(address).json()
    assert "ip_range" not in page.text
    assert reply["message"] in page.text
    assert (reply["field"], reply["message"]) == ("ip_range", f"The range in position {reply['reason']}.")
