"""What the Winamax, WPN and Ignition readers must all do with each of their sample hands."""

import re
from pathlib import Path

import pytest

from overfold.histories.hand import HandError
from overfold.histories.parsing import Parsed, parse_blocks
from overfold.histories.readers import ignition, winamax, wpn
from overfold.histories.replay import replay
from overfold.histories.sources import Block

pytestmark = pytest.mark.parametrize(
    ("reader", "text"),
    [
        pytest.param(reader, text, id=f"{name} {number}")
        for name, reader in (("winamax", winamax), ("wpn", wpn), ("ignition", ignition))
        for number, text in enumerate(
            (Path(__file__).parent / f"samples/{name}.txt").read_text("utf-8").split("\n\n")
        )
    ],
)


def test_stray_spaces_and_blank_lines_change_nothing(reader, text):
    assert reader.read(text.replace("\n", " \n\n  ")) == reader.read(text)


def test_a_cut_hand_is_skipped_unless_its_result_is_whole(reader, text):
    whole = replay(reader.read(text))
    for end in range(len(text)):
        reader.identify(text[:end])
        try:
            cut = replay(reader.read(text[:end]))
        except HandError:
            continue
        assert (cut.moves, cut.pot, cut.hand.won) == (whole.moves, whole.pot, whole.hand.won)


def test_a_hand_with_another_joined_on_is_skipped(reader, text):
    with pytest.raises(HandError, match="cut short"):
        reader.read(text[: len(text) // 2] + text)


@pytest.mark.parametrize("run", [" ", "1", "[", "( "])
def test_a_long_run_in_any_line_never_changes_a_hands_figures(run):
    """A pattern that is quadratic in the run, or worse, would keep this test busy for an hour."""
    for sample in Path(__file__).with_name("samples").glob("*.txt"):
        text = "\n" + sample.read_text("utf-8")
        whole = {
            each.number: each.bets for each in parse_blocks([Block("", text)]) if isinstance(each, Parsed)
        }
        for end in [found.start() for found in re.finditer(r"(?<=[^\d\s])$", text, re.MULTILINE)][::4]:
            for each in parse_blocks([Block("", f"{text[:end]}{run * 30_000}!{text[end:]}")]):
                if isinstance(each, Parsed) and each.number in whole:
                    assert [bet.size for bet in each.bets] == [bet.size for bet in whole[each.number]]
