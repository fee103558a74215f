from pathlib import Path

import pytest

FILES = Path(__file__).with_name("files")


@pytest.mark.parametrize("name", ["monker.rng", "chart.json"])
def test_other_tools_ranges(run, name):
    found = run("range --json", FILES / name).json
    assert (found["combos"], found["text"]) == (8, "AA,AKs:0.5")


def test_a_weight_just_over_one_is_rounding(run):
    found = run("range --json", FILES / "range_weight_just_over_one.txt").json
    assert (found["combos"], "rounding" in found["notes"][0]) == (2.5, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["A♠K♠", "A♠K♠: 1\n"])
def test_a_short_file_with_suit_signs(run, tmp_path, text, encoding):
    (tmp_path / "a.txt").write_text(text, encoding)
    assert run("range --json", tmp_path / "a.txt").json["text"] == "AsKs"


def test_a_chart_of_several_actions_is_not_guessed_at(run):
    assert "no one weight" in run("range", '{"AA": {"raise": 0.5, "call": 0.5}}').err


def test_codes_for_actions_are_not_taken_for_percentages(run):
    assert "largest weight is 2" in run("range", '{"AA": 2, "QQ": 1}').err


def test_monker_with_whole_weights_and_no_evs(run):
    assert run("range --json", "AA\n1;NaN\nKK\n0;NaN\nAKs\n0.5;NaN").json["text"] == "AA,AKs:0.5"
