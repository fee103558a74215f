import pytest

from overfold import InputError, PreflopTable, Rake
from overfold.preflop.question import TableQuestion, table_fields

UNEVEN = {"stacks": [10, 20, 30]}


@pytest.mark.parametrize(
    "table",
    [
        PreflopTable([100] * 9, straddle=2, rake=Rake(0.045, 3, fee=1, fee_from=30), rake_without_flop=True),
        PreflopTable([12.5, 1000], blinds=(0.4, 1), ante=0.125, limps=False, cold_calls=False),
        PreflopTable([9, 8, 7], big_blind_ante=1, prizes=[5000, 300], bounties=[1, 0, 2], bounty_paid=1),
        PreflopTable([40] * 4, sizes={"open": [2, "allin"], "4bet": "2.3x"}),
        PreflopTable([5] * 3, all_in_or_fold=True),
    ],
)
def test_a_tables_fields_read_back(table):
    assert TableQuestion(**table_fields(table)).table().as_dict() == table.as_dict()


@pytest.mark.parametrize(
    ("fields", "base", "stacks"),
    [
        ({"ante": "0.1"}, None, [100] * 6),
        ({"stacks": "40"}, None, [40] * 6),
        ({"stacks": "40"}, UNEVEN, [40] * 3),
        ({"players": "2"}, {"stacks": [15] * 8}, [15, 15]),
        ({"players": "3"}, UNEVEN, [10, 20, 30]),
        ({"stacks": "5, 6bb"}, UNEVEN, [5, 6]),
    ],
)
def test_seats_and_stacks_fill_each_other_in(fields, base, stacks):
    assert list(TableQuestion(**fields).table(base).stacks) == stacks


def test_fields_change_only_their_own_keys():
    base = UNEVEN | {"sizes": {"open": [2], "3bet": ["3x"]}, "limps": False, "prizes": [7, 3]}
    table = TableQuestion(opens="3", bounties="5").table(base).as_dict()
    assert table["sizes"] == {"open": ["3"], "3bet": ["3x"]}
    assert (table["limps"], table["bounties"]) == (False, [5, 5, 5])


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"players": "10"}, "players"),
        ({"players": "4"}, "stacks"),
        ({"players": "4", "stacks": "9/9/9"}, "stacks"),
        ({"limps": "maybe"}, "limps"),
        ({"three_bets": "50%"}, "three_bets"),
        ({"rake_cap": "3"}, "rake_cap"),
    ],
)
def test_an_error_names_the_field(fields, field):
    with pytest.raises(InputError) as refusal:
        TableQuestion(**fields).table(UNEVEN)
    assert refusal.value.field == field
