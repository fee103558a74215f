from pathlib import Path

import pytest
from pytest import approx  # noqa: PT013

from overfold import Spot

TREES = Path(__file__).with_name("trees")


@pytest.mark.parametrize("name", ["pio_tree.txt", "texassolver_input.txt"])
def test_nuts_or_nothing_for_the_pot_wins_three_quarters(run, name):
    assert run("solve --json --target 0.01%", TREES / name).json["ev"] == approx([75, 25], abs=0.05)


def test_sizes_are_carried_over_and_the_rest_is_named(client, tmp_path, caplog):
    text = (TREES / "pio_tree.txt").read_text() + "#RiverConfigIP.RaiseSize#2.5x 60\n#AllinThreshold#67\n"
    (tmp_path / "a.txt").write_text(text)
    assert Spot.load(tmp_path / "a.txt").as_dict()["sizes"]["river"] == {
        "oop": {"bet": ["100%"], "raise": []},
        "ip": {"bet": ["100%"], "raise": ["2.5x", "60%"]},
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
    assert Spot.load(tmp_path / "a.txt").as_dict()["sizes"]["river"]["ip"]["raise"] == ["2.5x", "60%", "3x"]
