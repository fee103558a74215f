"""A coach's words name just the bets that they are about."""

from itertools import combinations, product

import pytest

from overfold.game.line import POTS
from overfold.game.textures import TEXTURES
from overfold.players.audit.findings import find_reads, where_seen
from overfold.players.audit.grouping import Group
from overfold.players.audit.naming import as_bettor, as_defender, row_name
from overfold.players.audit.rows import make_rows
from overfold.players.lines import LETTERS
from overfold.players.scope import whose_in_words
from tests.players.dealing import tally


def subsets(values):
    return [each for size in range(1, len(values) + 1) for each in combinations(values, size)]


@pytest.mark.parametrize("name", [as_bettor, as_defender, row_name])
def test_no_two_groups_share_a_name(name):
    lines = [tuple(map("".join, product(*letters))) for letters in product(subsets(LETTERS), repeat=2)]
    groups = [
        Group(("river",), position, line=line) for line in lines for position in ((), ("ip",), ("oop",))
    ]
    groups += [
        Group(("flop",), pot_type=pots, texture=flops)
        for pots in subsets(POTS)
        for flops in subsets(TEXTURES)
    ]
    assert len(set(map(name, groups))) == len(groups)


def test_each_side_is_told_its_own_position_and_its_own_earlier_moves():
    group = Group(("river",), ("oop",), (1, 2), line=("cb",), pot_type=("3-bet",))
    assert [name(group) for name in (as_bettor, as_defender, row_name)] == [
        "rivers with half-pot to three-quarter-pot bets, after you call the flop and you bet the turn, "
        "in 3-bet pots, in position",
        "rivers against half-pot to three-quarter-pot bets, after they call the flop and they bet the turn, "
        "in 3-bet pots, out of position",
        "River, half-pot to three-quarter-pot bets, after the bettor calls the flop and the bettor bets the turn, "
        "in 3-bet pots, defender out of position",
    ]


@pytest.mark.parametrize(
    ("folds", "by", "view", "text"),
    [
        (
            136,
            "line",
            "bets",
            "Bluff more turns after the flop checks through. They fold 68%; you need 40%. 200 bets.",
        ),
        (
            136,
            "street",
            "bets",
            "Bluff more turns. They fold 68%; you need 40%. 200 bets, all after a checked flop.",
        ),
        (
            136,
            "street",
            "raises",
            "Bluff-raise more turns. They fold 68%; you need 40%. 200 raises, all after",
        ),
        (
            40,
            "street",
            "bets",
            "Bluff fewer turns. They fold 20%; you need 40%. 200 bets, all after a checked flop. Bet",
        ),
        (40, "size", "bets", "Bluff less with three-quarter-pot bets. They fold 20%; you need 40%."),
    ],
)
def test_a_read_is_an_imperative_and_one_line(folds, by, view, text):
    rows = make_rows(
        [tally("turn", 2, 200, folds, 0.4)._replace(line="x")], [], [by, "street"][: 1 + (by == "line")]
    )
    assert find_reads(rows, view=view)[0].text.startswith(text)


def test_the_advice_leaves_out_a_line_in_which_the_read_is_not_seen():
    checked, called = (
        tally("turn", 2, faced, folds, 0.4)._replace(line=line)
        for faced, folds, line in ((400, 220, "x"), (20, 8, "c"))
    )
    (read,) = find_reads(make_rows([checked, called], [], ["street"]))
    assert read.title == "Bluff more turns after you bet or check the flop"
    assert read.detail.endswith("420 bets; not seen after calling the flop.")
    cbets, leads = (
        tally("flop", 2, faced, folds, 0.4, continuation=continuation)
        for faced, folds, continuation in ((20, 8, 1), (400, 220, 0))
    )
    (row,) = make_rows([cbets, leads], [], ["street"])
    assert (row.continuation, where_seen(row, "bets").continuation) == (None, False)


def test_a_filter_of_lines_is_in_words():
    assert whose_in_words("pool", {"line": "bb,xx"}) == (
        "The pool. Line: rivers after the bettor bets the flop and the turn, "
        "or rivers after the flop and the turn check through."
    )
