"""What the Winamax, WPN and Ignition readers must all do with each of their sample hands."""

from pathlib import Path

import pytest

from overfold.histories.hand import HandError
from overfold.histories.readers import ignition, winamax, wpn
from overfold.histories.replay import replay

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
