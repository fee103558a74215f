import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from overfold import InputError, Range
from overfold.cards import range_reader
from overfold.cards.deck import COMBO_NAMES, read_board, write_cards
from overfold.cards.grid import CELL_NAMES
from overfold.cards.presets import PRESETS


def test_every_reference_row(shared):
    for row in json.loads((shared / "reference/range_text.json").read_bytes()):
        if row["combos"] is None:
            with pytest.raises(InputError):
                Range(row["text"])
        else:
            hands = Range(row["text"])
            assert hands.combos == pytest.approx(row["combos"]), row
            assert Range(hands.text) == hands
            assert hands.notes or "print a note" not in row["note"]


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("JJ+", "JJ,QQ,KK,AA"),
        ("KTo+", "KTo,KJo,KQo"),
        ("QJs+", "QJs,KQs,AKs"),
        ("99 - 77, AQ +", "77,88,99,AQs,AQo,AKs,AKo"),
        ("[25]AA, KK[/25] QQ@10 50%(JJ)", "AA:0.25,KK:0.25,QQ:0.1,JJ:0.5"),
        ("k♥a♥: 50 %;1010", "AhKh:0.5,TT"),
        ('# my range\r\n"AA,\r\nKK"', "KK+"),
        ("4xs", "43s,42s"),
        ("66:0,55:0.5", "55:0.5"),
        ("BTN open", "btn_open"),
    ],
)
def test_dialects(text, same):
    assert Range(text) == Range(same)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AA, KQz, 22", r"'KQz' \(at character 5\) is not a hand"),
        ("AA:0,75", "decimal comma"),
        ("AA:50", "write 50% or 0.5"),
        ("AA,AKs 50%", "ambiguous"),
        ("50% AA, KK", "ambiguous"),
        ("AA ]", "belongs to no hand"),
        ("[50]AA", "never closed"),
        ("AA)", "closes nothing"),
        ("btn_opne", "did you mean btn_open"),
        ("top 0%", "above 0%"),
        ("AA:0", "is empty"),
        ("AA," * 30_000, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_errors_point_at_the_token(text, message):
    with pytest.raises(InputError, match=message):
        Range(text)


def test_notes():
    assert "connectors up to AKs" in Range("76s+").notes[0]
    assert "AKs:0.5" in Range("AK,AKs:0.5").notes[0]
    assert Range("AK,AKs,AKs+").notes == ()


def test_top_percent():
    assert Range("AKs:33.3%").text == "AKs:0.333"
    assert Range("top 1.4%").text == "QQ+"
    assert Range("top 15%").combos == pytest.approx(0.15 * 1326, abs=6)
    assert Range("100%").combos == 1326


@given(
    st.dictionaries(
        st.sampled_from(CELL_NAMES + COMBO_NAMES),
        st.sampled_from([1, 1, 0.5, 1e-7, 1 / 3]),
        min_size=1,
        max_size=90,
    )
)
def test_exported_text_reads_back_the_same_and_needs_no_note(weights):
    hands = Range(
        ",".join(f"{name}:{np.format_float_positional(weight)}" for name, weight in weights.items())
    )
    again = Range(hands.text)
    assert (again, again.notes) == (hands, ())


@given(st.text("AKT952shdox+-:,.%[]()/@ 01", max_size=14))
def test_any_text_gives_a_range_or_an_input_error(text):
    try:
        combos = Range(text).combos
    except InputError:
        combos = 1
    assert 0 < combos <= 1326


@given(
    st.dictionaries(st.sampled_from(CELL_NAMES), st.integers(1, 100), min_size=1, max_size=20),
    st.sampled_from(["{0}:{2}", "{0}: {1}%", "{0}@{1}", "[{1}]{0}[/{1}]", "{2}({0})", '"{0}:{1} %"']),
    st.sampled_from([",", ", ", " ", ";", "\r\n", "\t", "\n# note\n"]),
    st.sampled_from([str, str.lower, str.upper]),
)
def test_every_dialect_gives_the_weights_that_were_written(cells, form, separator, case):
    text = case(separator.join(form.format(cell, share, share / 100) for cell, share in cells.items()))
    written = {
        combo: cells[cell] / 100
        for combo in COMBO_NAMES
        if (cell := combo[::2] + ("" if combo[0] == combo[2] else "s" if combo[1] == combo[3] else "o"))
        in cells
    }
    assert Range(text).weights == written


def test_no_pattern_can_scan_a_run_twice():
    patterns = [each for each in vars(range_reader).values() if isinstance(each, re.Pattern)]
    assert len(patterns) == 7
    for each in patterns:
        parsed = str(re._parser.parse(each.pattern, each.flags))
        assert not re.search(r"(MAX|MIN)_REPEAT, \(\d+, MAXREPEAT", parsed), each.pattern


@pytest.mark.parametrize("start", ["", "AA:", "[", "top ", "AA:0,", "5%,", "AA -"])
def test_long_runs_are_refused(start):
    """A pattern that backtracked would take minutes over each of these."""
    for run in ("1", " ", ".", "1.", "-", "\u0301\u0316"):
        with pytest.raises(InputError):
            Range(start + run * (59_000 // len(run)) + "z")


def test_the_longest_text_and_the_wildest_exponent():
    assert Range("2x+,top 5%," * 5000) == Range("2x+,top 5%")
    with pytest.raises(InputError, match="needs a weight"):
        Range("AA:1e-99999999999999999999%")


def test_presets_read_cleanly():
    assert [name for name in PRESETS if Range(name).notes] == []


@pytest.mark.parametrize("text", ["QsTh3d", "Qs 10h 3d", "q♠, 10♥\ufe0f, 3♦", "[QS TH 3D]"])
def test_boards(text):
    assert write_cards(read_board(text)) == "QsTh3d"


@pytest.mark.parametrize(
    ("text", "message"), [("QsQs3d", "Qs twice"), ("QsQh", "not 2"), ("QsQh3", "'3' is not a card")]
)
def test_bad_boards(text, message):
    with pytest.raises(InputError, match=message):
        read_board(text)
