"""A link carries the whole spot, or its name says what it left behind."""

import html
import re

import pytest
from pytest import approx  # noqa: PT013

from overfold import Bet, InputError
from overfold.trainer.settings import DrillQuestion, read_drill
from overfold.web.bet_links import train_link
from tests.reading import query, says, words

HANDS = "board=Ks9h5d2c7h&range=QQ,43s&vs=KK,76s"


def links(client, address):
    carry = re.search(r"This spot in:(.*?)</p>", client.get(address).text)[1]
    return {name: html.unescape(to) for to, name in re.findall(r'href="(.*?)">(.*?)</a>', carry)}


def test_the_rake_and_the_players_go_to_ranges_and_back(client):
    each = 1 - (100 / (100 + 97)) ** 0.5
    there = links(client, "/?pot=100&bet=pot&players=3&rake=5&rake_cap=3")
    assert list(there) == ["Ranges", "Solver (without the other defenders)", "Train (the size only)"]
    says(words(client.get(f"{there['Ranges']}&{HANDS}").text), "keeps the top #", each)
    back = links(client, f"{there['Ranges']}&{HANDS}")
    says(words(client.get(back["Calculator (the bet only)"]).text), "continues with #", each)
    for each_way in (there, back):
        solver = each_way["Solver (without the other defenders)"]
        assert (
            query(solver).items()
            >= {"pot": "100", "river_bet": "100%", "rake": "5%", "rake_cap": "3"}.items()
        )


def test_a_fee_goes_from_page_to_page(client):
    fee = {"rake": "0%", "rake_fee": "20", "rake_fee_from": "100"}
    there = links(client, "/?pot=100&bet=pot&rake=0%25&rake_fee=20&rake_fee_from=100")
    says(words(client.get(f"{there['Ranges']}&{HANDS}").text), "keeps the top #", 80 / 180)
    assert query(there["Solver"]).items() >= fee.items()


def test_a_stack_caps_the_bet_that_is_carried(client):
    there = links(client, "/?pot=100&bet=66&stack=40")
    assert query(there["Ranges (without the stack)"]) == {"pot": "100", "bet": "40"}
    assert query(there["Solver"]).items() >= {"stack": "40", "river_bet": "40%"}.items()


def test_a_field_that_the_view_hides_is_not_carried(client):
    there = links(client, f"/ranges?view=bluff&{HANDS}&pot=100&bet=50&players=4&value=QQ")
    assert query(there["Calculator (the bet only)"]) == {"pot": "100", "bet": "50"}
    assert query(there["Solver (without your value)"])["ip_range"] == "QQ,43s"


@pytest.mark.parametrize("street", ["", "flop"])
@pytest.mark.parametrize("size", [9.99, 10, 33, 99.99, 300, 500, 501])
def test_train_is_offered_just_where_it_takes_the_size(size, street):
    offered = train_link(Bet(100, size), street)
    if not offered:
        with pytest.raises(InputError, match="from 10% to 500%"):
            read_drill(None, DrillQuestion(sizes=f"{size}%"), None, print)
    for name, address in offered.items():
        assert read_drill(None, DrillQuestion(**query(address)), None, print).source.sizes == approx(
            (size / 100,)
        )
        assert ("street" in name) == ("street" in query(address)) == (street == "flop" and size == 33)


def test_a_rake_that_may_be_a_hundred_times_too_high_is_pointed_out(both):
    spot = {"board": "Ks9h5d2c7h", "range": "QQ", "vs": "KK", "pot": 100, "bet": 50, "rake": "0.4"}
    for text in (
        *both("/", "calc", {"pot": 100, "bet": 50, "rake": "0.4"}),
        *both("/ranges", "defend", spot, 0),
        *both("/ranges?view=bluff", "bluff", spot, 0),
    ):
        assert "Read 0.4 as a rake of 40%. For 0.4 percent, write 0.4%." in text
    for rake in ("0.05", "40%", "40", "5"):
        assert "as a rake of" not in both("/", "calc", {"pot": 100, "bet": 50, "rake": rake})[0]


def test_only_the_examples_bet_is_left_out_where_it_does_not_fit(client):
    table = "/icm?stacks=50,30,20&prizes=50/30/20&bettor=1&caller=2&pot=2000&bet="
    says(words(client.get(table + "2000").text), "does not fit this table…1 50 50.0% 38.4% 38.39")
    assert "more than the 50 that seat 1 has" in client.get(table + "60").text
