"""A spot with a flat fee, in files and addresses."""

import json
import zipfile
from urllib.parse import parse_qsl, urlsplit

import pytest
from pytest import approx  # noqa: PT013

from overfold import InputError, Rake, Solution, Spot
from overfold.game.question import SpotQuestion
from overfold.game.spot import read_spot
from overfold.web.links import to_solver

HANDS = {"board": "Ks9h5d2c7h", "oop_range": "AA,43s", "ip_range": "QQ"}
JACKPOT = Rake(0.05, cap=3, fee=1.5, fee_from=30)


def test_a_solution_with_a_fee_saves_and_loads(run, tmp_path):
    """Aces win the pot of 30, less 1.5 of rake and 1.5 of fee, whatever queens do."""
    flags = "--board Ks9h5d2c7h --oop AA --ip QQ --pot 30 --river-bet none"
    raked = "--rake 5% --rake-cap 3 --rake-fee 1.5 --rake-fee-from 30"
    assert run(f"solve {flags} {raked} --save", tmp_path / "a.ofs").code == 0
    loaded = Solution.load(tmp_path / "a.ofs")
    assert (loaded.spot.rake, loaded.ev) == (JACKPOT, approx((27, 0), abs=1e-4))
    with zipfile.ZipFile(tmp_path / "a.ofs") as archive:
        assert json.loads(archive.read("header.json"))["version"] == 3


def test_only_a_fee_needs_the_newer_file(tmp_path):
    plain = Spot(**HANDS, rake=Rake(0.05, cap=3)).as_dict()
    assert (plain["version"], plain["rake"]) == (1, {"rate": 0.05, "cap": 3})
    assert Spot(**HANDS, middle_range="JJ").as_dict()["version"] == 2
    document = Spot(**HANDS, middle_range="JJ", rake=JACKPOT).as_dict()
    (tmp_path / "a.json").write_text(json.dumps(document))
    assert (document["version"], Spot.load(tmp_path / "a.json").rake) == (3, JACKPOT)


@pytest.mark.parametrize("rake", [JACKPOT, Rake(0, fee=0.07, fee_from=1.5)])
def test_the_solver_page_opens_with_the_fee(client, rake):
    address = to_solver(read_spot(Spot(**HANDS, rake=rake).as_dict()))
    assert read_spot(SpotQuestion(**dict(parse_qsl(urlsplit(address).query))).document()).rake == rake
    page = client.get(address).text
    for name, amount in (("rake_fee", rake.fee), ("rake_fee_from", rake.fee_from)):
        assert f'value="{amount:g}"' in page.partition(f'name="{name}"')[2].partition(">")[0]


@pytest.mark.parametrize(
    ("keys", "field"),
    [({"fee": 1}, "rake_fee_from"), ({"fee_from": 30}, "rake_fee_from"), ({"fee": "5%"}, "rake_fee")],
)
def test_a_file_with_half_a_fee_is_refused(keys, field):
    with pytest.raises(InputError) as caught:
        read_spot({**HANDS, "rake": {"rate": "5%", **keys}})
    assert caught.value.field == field
