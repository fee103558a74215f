import re
from pathlib import Path

import pytest

from overfold.histories.parsing import Parsed, parse_blocks
from overfold.histories.sources import Block


@pytest.mark.parametrize("run", [" ", "1", "[", "( "])
def test_a_long_run_in_any_line_never_changes_a_hands_figures(run):
    """That each pattern is linear in the run is tested in tests/patterns."""
    for sample in Path(__file__).with_name("samples").glob("*.txt"):
        text = "\n" + sample.read_text("utf-8")
        whole = {
            each.number: each.bets for each in parse_blocks([Block("", text)]) if isinstance(each, Parsed)
        }
        for end in [found.start() for found in re.finditer(r"(?<=[^\d\s])$", text, re.MULTILINE)][::4]:
            for each in parse_blocks([Block("", f"{text[:end]}{run * 30_000}!{text[end:]}")]):
                if isinstance(each, Parsed) and each.number in whole:
                    assert [bet.size for bet in each.bets] == [bet.size for bet in whole[each.number]]
