import json

import pytest

from overfold import Range, Spot

SPOT = {
    "board": "Ks9h5d2c7h",
    "oop_range": "My  Calls",
    "ip_range": "pluribus_btn_open",
    "middle_range": "BTN open",
}


def test_a_spot_file_takes_every_kind_of_name_through_every_door(run, client, tmp_path):
    run("range 99,KQs --save", "my calls")
    (path := tmp_path / "spot.json").write_text(json.dumps(SPOT))
    spot, opens = Spot.load(path), run("range pluribus_btn_open --json").json["text"]
    assert (spot.oop_range, spot.ip_range, spot.middle_range) == (
        Range("99,KQs"),
        Range(opens),
        Range("btn_open"),
    )
    assert run("solve --estimate", path).code == 0
    assert "99%2CKQs" in client.post("/solver/open", content=path.read_bytes()).json()["address"]


@pytest.mark.parametrize("name", ["pluribus_btn_open", "Hero SB 3-bet vs BTN", "btn_open", "QQ+"])
def test_a_saved_name_cannot_hide_another_range(run, name):
    assert "choose another" in run("range KK --save", name).err
