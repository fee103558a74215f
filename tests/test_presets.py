"""The presets as they are shipped. Every other test holds them still, so these say only what any sound solve gives."""

import json
import re
import tomllib
from dataclasses import replace

from benchmarks.memory import raising_war
from overfold import Range
from overfold.cards.presets import PRESET_LINES, PRESETS, SOLVED_FILE, WRITTEN
from overfold.game.line import Line
from overfold.players.measured.names import SPOTS
from overfold.preflop.shipped import shipped_tables
from overfold.review.finding import pasted_hand
from overfold.review.story import tell
from overfold.store.opening import open_database
from overfold.survey.results import SHIPPED
from scripts import write_presets
from tests.histories.writing import one_hand
from tests.reading import words
from tests.test_solved_names import SOLUTION, play


def test_the_presets_are_those_of_their_table():
    solved = write_presets.solved_presets(shipped_tables()[write_presets.TABLE].solution.root)
    stored = {name: (line, PRESETS[name]) for name, line in PRESET_LINES.items()}
    assert stored == solved, "Run python -m scripts.write_presets"
    assert tomllib.loads(SOLVED_FILE.read_text("utf-8")).keys() == solved.keys()


def test_the_opens_and_the_big_blinds_calls_are_solved_and_widen_by_seat():
    seats = ("utg", "hj", "co", "btn")
    assert PRESET_LINES.keys() >= {name for seat in seats for name in (f"{seat}_open", f"bb_call_vs_{seat}")}
    opens = [Range(f"{seat}_open") for seat in seats]
    assert [each.combos for each in opens] == sorted(each.combos for each in opens)
    assert {(each["AhAd"] > 0.5, each["7h2d"] < 0.05) for each in opens} == {(True, True)}


def test_each_solved_preset_is_what_its_line_loads(run):
    for name, line in PRESET_LINES.items():
        outcome = run("range --json", line)
        assert Range(outcome.json["text"]) == Range(name)
        assert f"that {SPOTS[name].entered[-1].seat} holds" in " ".join(outcome.err.split())
        assert ("guess" in outcome.err, Range(name).notes) == (False, ())
        assert Range(name).combos > write_presets.FEWEST_COMBOS - 2  # Weights are rounded.


def test_a_preset_that_is_not_solved_says_so(run, client):
    unsolved = PRESETS.keys() - PRESET_LINES.keys()
    assert unsolved >= {"open_limp", "raise_vs_limp"}
    listing = dict(re.findall(r"(\w+) +(solved|model-written) +[\d,.]+", run("ranges").out))
    assert listing == {name: "model-written" if name in unsolved else "solved" for name in PRESETS}
    assert client.get("/api/v1/ranges").json()["lines"] == PRESET_LINES
    assert {name: PRESETS[name] for name in unsolved} == {
        name: WRITTEN[f"written_{name}"] for name in unsolved
    }
    assert ("model-written" in run("range open_limp").err, run("range btn_open").err) == (True, "")
    page = client.get("/ranges?range=open_limp&vs=written_btn_open").text
    assert words(page).count("Model-written, since equilibrium hardly plays its line") == 1
    assert "written BTN open" in words(page)
    groups = dict(re.findall(r'<optgroup label="Presets, ([\w-]+)">(.*?)</optgroup>', page, re.DOTALL))
    assert (">open limp<" in groups["model-written"], ">BTN open<" in groups["solved"]) == (True, True)


def test_a_review_says_which_of_its_ranges_are_solved():
    def labels(text):
        return tell(open_database(), pasted_hand(text), presets=True).range_labels

    assert labels(one_hand(1, folds=True)) == ("the preset BB call vs BTN", "the preset BTN open")
    assert labels(raising_war("river", [2])) == (
        "the model-written range BB check vs limp",
        "the model-written range open limp",
    )


def test_a_line_that_is_thin_or_follows_a_thin_one_is_not_taken():
    cells = ["AA", "KK", "QQ", "JJ"]

    def followed(opens, calls, line):
        plays = {
            "": play(
                call={"72o": 0.001}, raise_2=dict.fromkeys(cells[:opens], 1), allin={"AKo": 1, "AQo": 1}
            ),
            "raise 2, fold": play(call=dict.fromkeys(cells[:calls], 1), allin={"AKo": 1, "AQo": 1}),
            "call, fold": play(call=dict.fromkeys(cells, 1)),
        }
        root = replace(SOLUTION, plays=SOLUTION.plays | plays).root
        found = write_presets.follow(root, Line(Line.read(line).steps[3:]))
        return found and found[1]

    assert followed(4, 4, "BTN 2.5") == "raise 2"
    assert followed(4, 4, "BTN 2.5, BB") == "raise 2, fold, call"
    assert followed(4, 3, "BTN 2.5, BB") is None  # 18 combos.
    assert followed(3, 4, "BTN 2.5, BB") is None
    assert followed(4, 4, "BTN 2.5, BB 11") is None  # Only all-in.
    assert followed(4, 4, "BTN") is None


def test_the_one_size_survey_names_no_range_that_may_change():
    matchups = tomllib.loads(SHIPPED["one-size"].with_suffix(".toml").read_text("utf-8"))["matchups"]
    assert {each[side] for each in matchups for side in ("oop_range", "ip_range")} <= WRITTEN.keys()


def test_a_survey_whose_preset_has_changed_neither_mixes_nor_loses_solves(run, tmp_path, home, monkeypatch):
    def run_with(opens, name="btn_open"):
        monkeypatch.setitem(PRESETS, "btn_open", opens)
        matchup = {"name": "a", "oop_range": "99,KQs", "ip_range": name, "defender": "oop"}
        sizes = {"flop": {"raise": []}, "turn": {"bet": []}, "river": {"bet": []}}
        plan = {"flops": ["8c5c2c"], "bets": ["50%"], "sizes": sizes, "matchups": [matchup]}
        (tmp_path / "a.json").write_text(json.dumps(plan))
        outcome = run("survey run --json", tmp_path / "a.json")
        return outcome.json["resumed"], "written_btn_open" in outcome.err

    assert run_with("AA,A5s") == (0, True)
    assert run_with("KK,A4s") == (0, True)
    assert run_with("KK,A4s", "AA,A5s") == (1, False)
    assert len(list((home / "survey-solves").iterdir())) == 2
