import json
from pathlib import Path

import pytest
from pytest import approx  # noqa: PT013

from overfold import InputError, Spot
from overfold.game.other_solvers import converted
from overfold.game.question import SpotQuestion, fields_of
from overfold.game.spot import read_spot
from overfold.game.tree import build_tree

TREES = Path(__file__).with_name("trees")


@pytest.mark.parametrize("name", ["pio_tree.txt", "texassolver_input.txt"])
def test_nuts_or_nothing_for_the_pot_wins_three_quarters(run, name):
    assert run("solve --json --target 0.01%", TREES / name).json["ev"] == approx([75, 25], abs=0.05)


def test_sizes_are_carried_over_and_the_rest_is_named(client, tmp_path, caplog):
    text = (TREES / "pio_tree.txt").read_text() + "#RiverConfigIP.RaiseSize#2.5x 60\n#AllinThreshold#67\n"
    (tmp_path / "a.txt").write_text(text)
    assert Spot.load(tmp_path / "a.txt").as_dict()["sizes"]["river"] == {
        "oop": {"bet": ["100%"], "raise": []},
        "ip": {"bet": ["100%"], "raise": ["2.5x call", "60%"]},
    }
    assert "AllinThreshold" in caplog.text
    address = client.post("/solver/open?name=a.txt", content=text).json()["address"]
    assert "Not carried over from that file: AllinThreshold" in client.get(address).text


def test_texassolver_always_offers_all_in_and_keeps_a_players_last_sizes(tmp_path):
    text = (TREES / "texassolver_input.txt").read_text().replace("oop,river,allin", "oop,river,bet,33")
    (tmp_path / "a.txt").write_text(text.replace("ip,river,allin", "oop,river,bet,50"))
    assert Spot.load(tmp_path / "a.txt").as_dict()["sizes"]["river"]["oop"]["bet"] == ["50%", "allin"]


def test_a_decimal_comma_in_a_pio_raise(tmp_path):
    (tmp_path / "a.txt").write_text(
        (TREES / "pio_tree.txt").read_text() + "#RiverConfigIP.RaiseSize#2,5x 60,3x\n"
    )
    assert Spot.load(tmp_path / "a.txt").as_dict()["sizes"]["river"]["ip"]["raise"] == [
        "2.5x call",
        "60%",
        "3x call",
    ]


def pio(*lines, stack=2000, board="Ts 3h 2h 5c 9s"):
    start = f"#Range0#AA,QQ\n#Range1#KK\n#Board#{board}\n#Pot#100\n#EffectiveStacks#{stack}"
    return converted("\n#".join([start, *lines]))


def texas(*sizes, more=""):
    start = (TREES / "texassolver_input.txt").read_text().partition("set_bet_sizes")[0]
    lines = "".join(f"set_bet_sizes {line}\n" for line in sizes)
    return converted(start.replace("stack 100", "stack 2000") + lines + more)


def offered(found, *line):
    """The wagers on offer after these, where 0 is a check or a call."""
    node = build_tree(read_spot(found.document))[0][0]
    for total in line:
        node = {action.total: child for action, child in zip(node.actions, node.children, strict=True)}[total]
        if node.kind == "deal":
            (node,) = node.children
    return [action.total for action in node.actions if action.total]


def test_a_pio_multiple_is_of_the_increase_faced():
    found = pio("RiverConfig.BetSize#50", "RiverConfig.RaiseSize#3x", "RiverConfigIP.RaiseSize#3x 2x")
    assert offered(found, 50) == [100, 150]
    assert offered(found, 50, 150) == [350]
    assert offered(found, 50, 150, 350) == [550, 750]


def test_pio_bets_whole_chips_and_names_what_is_no_bet():
    found = pio("RiverConfig.BetSize#33.3, 20c,A 3x 2e75", "MinimumBetsize#0")
    assert offered(found) == [20, 33, 2000]
    assert found.left_out == ["3x in RiverConfig.BetSize", "2e75 in RiverConfig.BetSize"]


def test_pios_geometric_size_is_all_in_on_the_river():
    """With 13 pots behind, that is three bets of the pot."""
    sizes = [f"{street}Config.BetSize#e" for street in ("Flop", "Turn", "River")]
    found = pio(*sizes, "FlopConfigIP.RaiseSize#2e", stack=1300, board="Ts 3h 2h")
    assert [offered(found), offered(found, 100, 0), offered(found, 100, 0, 300, 0)] == [[100], [300], [900]]
    assert offered(found, 100) == [400]


def test_pio_adds_all_in_beside_a_size_and_below_its_limit():
    lines = ["RiverConfig.BetSize#50", "RiverConfig.AddAllin#True", "RiverConfigIP.AddAllin#True"]
    found = pio(*lines, "RiverConfigIP.RaiseSize#50", "AddAllinOnlyIfLessThanThisTimesThePot#300", stack=500)
    assert [offered(found), offered(found, 0), offered(found, 50)] == [[50], [], [150, 500]]
    assert offered(pio(*lines, stack=500)) == [50, 500]


@pytest.mark.parametrize("size", ["3x call", "e", "2e", "allin<250%"])
def test_a_spot_with_such_a_size_is_saved_in_version_3_and_fills_the_form(tmp_path, size):
    spot = Spot(
        "Ts3h2h5c9s", "AA", "KK", sizes={"river": {"raise": f"60% {size}" if "e" not in size else size}}
    )
    document = spot.as_dict()
    assert (document["version"], document["sizes"]["river"]["ip"]["raise"][-1]) == (3, size)
    (tmp_path / "a.json").write_text(json.dumps(document))
    assert Spot.load(tmp_path / "a.json").as_dict() == document
    assert read_spot(SpotQuestion(**fields_of(spot)).document(None)).as_dict() == document


@pytest.mark.parametrize(
    ("sizes", "reason"),
    [
        ({"bet": "3x call"}, "nothing to call"),
        ({"raise": "1x call"}, "not above"),
        ({"bet": "allin<0%"}, "0"),
    ],
)
def test_such_a_size_that_means_nothing(sizes, reason):
    with pytest.raises(InputError, match=reason):
        Spot("Ts3h2h5c9s", "AA", "KK", sizes={"river": sizes})


def test_texassolvers_window_has_multiples_of_the_pot_and_all_in_only_where_asked():
    found = texas("oop,river,bet,", "oop,river,raise,2.5x", "ip,river,bet,50,,1.5x", "ip,river,allin")
    assert [offered(found), offered(found, 0), offered(found, 0, 50)] == [[], [50, 150, 2000], [550]]
    assert "as in its window" in found.left_out[-1]


def test_texassolvers_console_has_all_in_everywhere():
    found = texas("oop,river,bet,50,pot")
    assert [offered(found), offered(found, 50)] == [[50, 2000], [2000]]
    assert found.left_out[:2] == ["pot in set_bet_sizes oop,river,bet", "set_allin_threshold"]
    assert "as in TexasSolver's console" in found.left_out[-1]


def test_texassolvers_raise_limit_counts_the_bet():
    sizes = ("oop,river,bet,10", "oop,river,raise,25", "ip,river,raise,25")
    limited = texas(*sizes, more="set_raise_limit 2")
    assert [offered(limited, 10), offered(limited, 10, 40)] == [[40], []]
    assert [offered(texas(*sizes), 10, 40, 85), offered(texas(*sizes), 10, 40, 85, 153)] == [[153, 2000], []]
