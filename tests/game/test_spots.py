"""Spots, and the trees that they mean."""

import json

import pytest

from overfold import InputError, Spot, solve
from overfold.game.question import SpotQuestion, fields_of
from overfold.game.spot import read_spot
from overfold.game.tree import build_tree

BASE = {"board": "Ks9h5d2c7h", "oop_range": "AA,QQ", "ip_range": "JJ"}


def actions(path, **keys):
    node = build_tree(read_spot(BASE | keys))[0][0]
    for index in path:
        node = node.children[index]
    return [str(action) for action in node.actions]


def river(bet, raises="none", **keys):
    return {"pot": 1000, "stack": 5000, "sizes": {"river": {"bet": bet, "raise": raises}}, **keys}


def test_the_tree_rule():
    assert actions([], **river("33.35%, 33.4%, 499%, 600%, allin")) == [
        "check",
        "bet 334",
        "bet 4990",
        "allin 5000",
    ]
    assert actions([1], **river("50%", "60%, 3x, 1%")) == [
        "fold",
        "call",
        "raise 1000",
        "raise 1500",
        "raise 1700",
    ]
    assert actions([1, 2], **river("50%", "60%", max_raises=1)) == ["fold", "call"]
    assert actions([], **river("33%, 2bb", pot=5.5, stack=97.5)) == ["check", "bet 1.815", "bet 2"]
    assert actions([], **river("33%", pot=5.5, stack=97.5, chip=0.5)) == ["check", "bet 2"]


def test_sizes_by_player():
    sizes = {"river": {"bet": "100%", "oop": {"bet": []}}}
    assert actions([], sizes=sizes) == ["check"]
    assert actions([0], sizes=sizes) == ["check", "bet 5.5"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stak": 5}, "did you mean stack"),
        ({"sizes": {"rivr": {}}}, "did you mean river"),
        ({"sizes": {"river": {"bets": []}}}, "sizes.river.'bets': .* did you mean bet"),
        ({"sizes": {"river": {"raise": [3]}}}, "ambiguous"),
        ({"sizes": {"river": {"bet": ["-5%"]}}}, "sizes.river.bet: must be more than zero"),
        ({"sizes": []}, "must be a table"),
        ({"pot": 0}, "^pot"),
        ({"rake": {"cap": 3}}, "rake.rate: is missing"),
        ({"version": 4}, "newer"),
        ({"ip_range": "KsQs"}, "^ip_range: has no hand left"),
        ({"board": 5}, "must be text"),
    ],
)
def test_bad_spots(keys, message):
    with pytest.raises(InputError, match=message):
        read_spot(BASE | keys)


def test_toml_json_and_fields_say_the_same(tmp_path):
    toml = 'board = "Ks 9h 5d 2c"\r\noop_range = "QQ+"\r\nip_range = "JJ"\r\n'
    toml += 'pot = "6,5"\r\nrake = {rate = "5%", cap = 3}\r\n'
    (tmp_path / "a.toml").write_text(toml + '[sizes.turn.oop]\r\nbet = [0.33, "3/4"]\r\n', "utf-16")
    spot = Spot.load(tmp_path / "a.toml")
    assert (spot.pot, spot.rake.rate, spot.as_dict()["sizes"]["turn"]["oop"]["bet"]) == (
        6.5,
        0.05,
        ["33%", "75%"],
    )
    (tmp_path / "a.json").write_text(json.dumps(spot.as_dict()))
    assert Spot.load(tmp_path / "a.json").as_dict() == spot.as_dict()
    assert read_spot(SpotQuestion(**fields_of(spot)).document()).as_dict() == spot.as_dict()


def test_json_as_copied_from_a_post(tmp_path):
    (tmp_path / "a.json").write_text(
        f"```json\n// a river\n{json.dumps(BASE | {'max_raises': '1', 'version': 1.0})}\n```\n"
    )
    assert Spot.load(tmp_path / "a.json").max_raises == 1


def test_trees_that_are_too_large_are_refused_with_advice(monkeypatch):
    with pytest.raises(InputError, match=r"needs .* drop the flop raises"):
        solve(Spot("Ks9h5d", "bb_call_vs_btn", "btn_open"), max_memory=1e8)
    tiny = {"bet": "1%,2%,3%", "raise": "1%,2%,3%"}
    monkeypatch.setattr("overfold.game.tree.MOST_NODES", 5000)
    with pytest.raises(InputError, match="over 5,000 nodes"):
        solve(Spot("Ks9h5d", "AA", "KK", sizes={"flop": tiny, "turn": tiny}))


def test_a_rake_that_may_be_a_slip_is_named(run):
    flags = "solve --board Ks9h5d2c7h --oop AA --ip QQ --rake"
    assert "The rake is 40%" in run(flags, "0.4").err
    assert "rake" not in run(flags, "0.4%").err


def test_a_fault_in_a_file_names_the_file_and_one_in_a_flag_the_flag(run, tmp_path):
    path = tmp_path / "a.toml"
    path.write_text('board = "Ks9h5d2c7h"\noop_range = "AA"\nip_range = "KQz"\n[sizes.river]\nbet = "huge"')
    for flags, told in (
        ("", "The spot: in a.toml, the range in position"),
        ("--ip QQ", "The spot: in a.toml, the list of river bets"),
        ("--ip JTz", "The range in position (--ip)"),
        ("--ip QQ --river-bet tiny", "The list of river bets (--river-bet)"),
    ):
        assert told in " ".join(run(f"solve {flags}", path).err.split())
