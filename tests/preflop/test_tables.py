"""Table files, lines and trees."""

import json
import random

import pytest

from overfold import InputError, Rake
from overfold.preflop.moments import Moment
from overfold.preflop.offers import offer_at
from overfold.preflop.size import check_size
from overfold.preflop.table import PreflopTable
from overfold.preflop.tree import build_tree, count_decisions

SHORT_ALL_IN = {
    "": ["raise 2"],
    "raise 2": ["allin"],
    "raise 2, allin": ["call"],
    "raise 2, allin, call": ["allin"],
}


def offered(table, line=""):
    moment = Moment(table.start)
    for action in filter(None, line.split(", ")):
        moment = moment.after(moment.move(action))
    return [move.label for move in offer_at(table)(moment)]


def test_a_file_as_typed_is_the_table_as_written(tmp_path):
    (tmp_path / "t.toml").write_text(
        'stacks = "40bb, 25, 12.5"\nbig_blind_ante = "1 bb"\nprizes = "$50, $30, $20"\nbounties = [5, "10", 5]\n'
        'bounty_paid = "100%"\n[sizes]\nopen = "2.2, all-in"\n3bet = ["3x"]\n'
    )
    table = PreflopTable.load(tmp_path / "t.toml")
    assert table.as_dict() == {
        "version": 1,
        "stacks": [40, 25, 12.5],
        "big_blind_ante": 1,
        "prizes": [50, 30, 20],
        "bounties": [5, 10, 5],
        "bounty_paid": 1,
        "sizes": {"open": ["2.2", "allin"], "3bet": ["3x"]},
    }
    for each in (
        table,
        PreflopTable([9, 9], rake=Rake(0.05, 3, fee=1, fee_from=30), choices={"": ["allin"]}),
    ):
        assert PreflopTable.read(json.loads(json.dumps(each.as_dict()))).as_dict() == each.as_dict()


def test_seats_post_and_act_in_the_order_of_the_file():
    table = PreflopTable([10, 20, 30, 40], straddle=2, ante=0.25, big_blind_ante=1)
    behind = [table.start.stacks[table.player(seat)] for seat in range(4)]
    assert (table.seats, behind) == (("CO", "BTN", "SB", "BB"), [7.75, 19.75, 29.25, 37.75])
    assert [table.seat(player) for player in table.start.waiting] == [1, 2, 3, 0]
    heads_up = PreflopTable([10, 20])
    assert (heads_up.seats, heads_up.start.stacks[heads_up.start.to_act]) == (("BTN", "BB"), 9.5)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stacks": [100]}, "stacks: needs from 2 to 9 players"),
        ({"stacks": [30000, 20000]}, "stacks: are in big blinds"),
        ({"stacks": "$100, $100"}, "stacks: is in \\$"),
        ({"stacks": [0.4, 0.5]}, "nobody has a decision"),
        ({"stacks": [100, float("nan"), 3]}, "stacks: must be a finite number"),
        ({"blinds": [1, 2]}, "blinds: are in big blinds"),
        ({"straddle": 1.5}, "straddle: must be at least 2"),
        ({"prizes": [30, 50]}, "prizes: go from first place down"),
        ({"prizes": [5, 4, 3, 2]}, "prizes: needs from 0 to 3"),
        ({"prizes": [5, 5, 5]}, "nothing at stake"),
        ({"prizes": [5], "rake": {"rate": "5%"}}, "rake: does not go with prizes"),
        ({"bounties": [1, 1, 1]}, "bounties: need the prizes"),
        ({"prizes": [5], "bounties": [1]}, "one for each of the 3"),
        ({"limps": "maybe"}, "limps: must be true or false"),
        ({"sizes": {"open": "75%"}}, "sizes.open: needs big blinds"),
        ({"stack": 100}, "did you mean stacks"),
        ({"version": 2}, "needs a newer Overfold"),
        ({"choices": {"": "fold"}}, "needs a list"),
        ({"choices": {"": ["fold", "raise 1.5"]}}, "cannot raise to 1.5 at the start: the least is 2"),
        ({"choices": {"": ["check"]}}, "there is a bet to call"),
        ({"stacks": [30, 2.8, 30], "choices": SHORT_ALL_IN}, "does not reopen the betting"),
        ({"choices": {"": ["raise 2"], "raise 2.5": ["call"]}}, "which nothing leads to"),
        ({"choices": {"": ["raise 2"], "raise 2": ["call"], "Raise 2.0": ["fold"]}}, "twice"),
        ({"choices": {"": ["fold"], "fold, fold": ["call"]}}, "the betting is over"),
    ],
)
def test_a_bad_table_names_its_fault(keys, message):
    with pytest.raises(InputError, match=message):
        check_size(PreflopTable.read({"stacks": [100] * 3} | keys))


@pytest.mark.parametrize(
    ("keys", "line", "actions"),
    [
        ({}, "", "fold, call, raise 2.5"),
        ({}, "fold, fold, fold, fold", "fold, call, raise 3"),
        ({}, "raise 2.5", "fold, call, raise 7.5"),
        ({}, "raise 2.5, call", "fold, call, raise 10"),
        ({}, "fold, fold, fold, raise 2.5, fold", "fold, call, raise 11"),
        ({}, "fold, fold, fold, fold, call", "check, raise 3.5"),
        ({}, "raise 2.5, raise 7.5", "fold, raise 16.5, allin"),
        ({"limps": False, "cold_calls": False}, "raise 2.5", "fold, raise 7.5"),
        ({"cold_calls": False}, "raise 2.5, fold, fold, fold, fold", "fold, call, raise 11"),
        ({"straddle": 2}, "call, fold, fold, fold", "fold, call, raise 9"),
        ({"stacks": [6, 9], "choices": {"": ["fold", "raise 8.0", "allin"]}}, "", "fold, raise 8"),
        ({"choices": {"": ["raise 2.3333333"], "raise 2.3333333": ["call"]}}, "raise 2.333333", "call"),
        ({"straddle": 2}, "", "fold, call, raise 4.4"),
        ({"stacks": [15] * 6}, "", "fold, call, raise 2, allin"),
        ({"stacks": [5, 50, 50], "all_in_or_fold": True}, "allin", "fold, allin"),
        ({"stacks": [50, 5, 50], "all_in_or_fold": True}, "allin", "fold, call"),
        ({"sizes": {"open": "2, 3x, 200"}}, "call", "fold, raise 3, raise 4, allin"),
    ],
)
def test_the_usual_actions(keys, line, actions):
    assert ", ".join(offered(PreflopTable.read({"stacks": [100] * 6} | keys), line)) == actions


def test_a_player_whose_line_is_not_listed_folds_or_checks():
    table = PreflopTable(
        [20] * 3, choices={"fold": ["fold", "call", "allin"], "fold, allin": ["fold", "call"]}
    )
    tree = build_tree(Moment(table.start), offer_at(table))
    assert [moment.line for moment in tree.reached if moment.is_ending] == [
        "fold, fold",
        "fold, call, check",
        "fold, allin, fold",
        "fold, allin, call",
    ]


@pytest.mark.parametrize("seed", range(25))
def test_any_stacks_make_a_tree_whose_lines_read_back(seed):
    dice = random.Random(seed)
    seats = dice.randint(2, 4)
    stacks = dice.sample([0.6, 1.3, 2.2, 4, 11, 19.5, 70], seats - 2) + dice.sample([3.5, 9, 33, 50], 2)
    table = PreflopTable(
        dice.sample(stacks, seats),
        ante=dice.choice([0, 0.125]),
        big_blind_ante=dice.choice([0, 1]),
        straddle=dice.choice([0, 0, 2]) if seats > 2 else 0,
    )
    tree = build_tree(Moment(table.start), offer_at(table))
    assert count_decisions(Moment(table.start), offer_at(table)) == pytest.approx(
        len(tree.decisions), rel=0.2
    )
    for moment, moves in zip(tree.decisions, tree.offered, strict=True):
        assert [moment.move(move.label) for move in moves] == moves
        assert len({move.effect for move in moves}) == len(moves) > 1


def test_a_table_too_large_is_refused_with_its_size():
    sizes = {"open": "2, 2.5, 3", "3bet": "3x, 4x, 5x", "4bet": "2.2x, 3x, allin"}
    with pytest.raises(InputError, match=r"too large: about [\d,]{9,} decisions, which need [\d,.]+ GB"):
        check_size(PreflopTable([200] * 9, sizes=sizes))
