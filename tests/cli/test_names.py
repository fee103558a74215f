"""Names from other people's files are shown in a terminal, and never obeyed by it."""

import io
import unicodedata

import pytest

from overfold.cli import output
from tests.histories.writing import one_hand

STEERING = "\x1b[2J\x9b1m\u202e"
SHOWN = r"\x1b[2J\x9b1m\u202e"
HERO, OPPONENT = f"me{STEERING}", f"you{STEERING}"
NARROW = ["--oop", "QJs", "--ip", "KK"]


def steers(text):
    return [each for each in text if each != "\n" and unicodedata.category(each) in ("Cc", "Cf", "Zl", "Zp")]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(output.console, "_width", 200)
    hands = [one_hand(number, folds=True, blind=HERO, hero=HERO, button=OPPONENT) for number in range(1, 4)]
    path = tmp_path / "hands\u202e.txt"
    path.write_text("\n\n".join([*hands, hands[0].replace("#1:", "#9:")[:-150]]), "utf-8")
    return path


def test_no_command_passes_a_name_on_to_the_terminal(run, file):
    commands = [
        ("import", file),
        ("import", f"missing{STEERING}\n.txt"),
        ("imports",),
        ("results",),
        ("results --player", OPPONENT),
        ("results --player you",),
        ("hands",),
        ("audit --player", OPPONENT),
        ("audit --view preflop --player", HERO),
        ("assume", file),
        ("review --hand 1 --player nobody",),
        ("review --all --limit 0",),
        ("mistakes",),
        ("train --mistakes --player", HERO),
        ("train --against", OPPONENT),
        ("range KK --save", HERO),
        ("ranges",),
        ("ranges --delete", HERO),
        ("ranges", HERO),
        ("range", f"@{HERO}.txt"),
        ("solve", f"{HERO}.toml"),
        ("survey run", f"{HERO}.toml"),
        ("progress --csv", file.with_suffix(".csv")),
    ]
    printed = {}
    for command in commands:
        outcome = run(*command)
        assert outcome.code in (0, 2), outcome.err
        printed[command] = outcome.out + outcome.err
    assert {command: text for command, text in printed.items() if steers(text)} == {}
    assert f"you{SHOWN}" in printed["results --player", OPPONENT]
    assert rf"missing{SHOWN}\n.txt" in printed[commands[1]]


def test_a_review_shows_names_and_its_json_keeps_them(run, file):
    file.write_text(file.read_text("utf-8").split("\n\n")[0].replace("$100 in", "$5.25 in"), "utf-8")
    shown, exact = run("review", file, *NARROW), run("review --json", file, *NARROW)
    assert (shown.code, steers(shown.out + shown.err + exact.out + exact.err)) == (0, [])
    assert SHOWN in shown.out
    assert exact.json["player"] == HERO


def test_every_way_of_printing_shows_a_name_on_one_line(monkeypatch):
    screen, name = io.StringIO(), "a\x1b]0;b\x07\nc"
    for console in (output.console, output.messages):
        monkeypatch.setattr(console, "_file", screen)
        monkeypatch.setattr(console, "_force_terminal", True)
        monkeypatch.setattr(console, "is_interactive", True)
        monkeypatch.setattr(console, "_width", 200)
    monkeypatch.setenv("TERM", "xterm")
    output.heading(name)
    output.note(name)
    output.figures([(name, "1", "")])
    output.table(["Name"], [[name]])
    assert screen.getvalue().count(r"a\x1b]0;b\x07\nc") == 4
    with output.progress_bar() as show:
        show(0.5, name)
    assert screen.getvalue().count(r"a\x1b]0;b\x07\nc") > 4
    assert "\x1b]" not in screen.getvalue()


def test_a_name_can_be_typed_as_it_was_shown(run, file):
    run("import", file)
    shown, real = (run("results --json --player", name) for name in (f"you{SHOWN}", OPPONENT))
    assert (shown.code, shown.json) == (0, real.json)
