import pytest
from hypothesis import given
from hypothesis import strategies as st

from overfold import InputError
from overfold.calculator.bet import BetQuestion, calculate
from overfold.text.typed import Amounts, read_share, split_list

FORMS = {
    "66": 66, "66%": 198, "2/3": 200, "2/3 pot": 200, "1.5x": 450, "pot": 300, "$12.50": 12.5, "10bb": 10,
    "1,000": 1000, "1.5k": 1500, "0,5": 0.5, " 66 % of the pot ": 198, "half pot": 150, "½": 150, "1½": 450,
    "1 1/2 pot": 450, "2x pot": 600, "0.5 pot": 150, "12,50 €": 12.5, "1.234,5": 1234.5, "1,234.5": 1234.5,
    "1 000": 1000, "1'000": 1000, "1\u00a0000,25": 1000.25, "10 BB": 10, "1,250k": 1250, "0,125": 0.125,
    ".5": 0.5, "5.": 5, "1e3": 1000, "1.000.000": 1e6, "33,3%": 99.9, "\uff16\uff16": 66, "1.5×": 450,
}  # fmt: skip


@pytest.mark.parametrize(("text", "chips"), FORMS.items())
def test_a_bet_into_300_as_people_type_it(text, chips):
    assert Amounts().bet("bet", text, 300) == pytest.approx(chips)


@pytest.mark.parametrize(
    "text",
    [
        "1.000",
        "2.500",
        "50 pot",
        "1,000k,5",
        "1,23,4",
        "nan",
        "inf",
        "1/0",
        "%",
        "x",
        "",
        "$5bb",
        "2²",
        "9" * 99,
    ],
)
def test_unreadable_bets_name_the_field(text):
    with pytest.raises(InputError, match=r"^bet: "):
        Amounts().bet("bet", text, 300)


def test_ambiguity_is_named_with_both_readings():
    with pytest.raises(InputError, match=r"ambiguous: write 1\.5 or 1500"):
        Amounts().chips("pot", "1.500")
    with pytest.raises(InputError, match="1% or 100%"):
        read_share("equity", "1")


@pytest.mark.parametrize(
    "text", ["5,000,3,000", "12,500,8,200", "500,300, 200", "50,30, 20", "5000,3000 2000"]
)
def test_lists_that_could_be_read_two_ways(text):
    with pytest.raises(InputError, match="ambiguous"):
        split_list("stacks", text)


def test_a_list_of_sizes_has_no_thousands():
    assert split_list("sizes", "50,100, 175", thousands=False) == ["50", "100", "175"]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("500,300,200", ["500", "300", "200"]),
        ("5,000 3,000", ["5,000", "3,000"]),
        ("5000, 3,000, 2000,", ["5000", "3,000", "2000"]),
        ("1 500, 2 500", ["1 500", "2 500"]),
        ("12,5 8,5 20", ["12,5", "8,5", "20"]),
        ("$1,250", ["$1,250"]),
        ("0,5; 1,5", ["0,5", "1,5"]),
        ("1/2 pot, 75 %", ["1/2 pot", "75 %"]),
        ("$50 $30", ["$50", "$30"]),
        ("10\n20\r\n", ["10", "20"]),
    ],
)
def test_lists(text, items):
    assert split_list("stacks", text) == items


@given(st.text("0123456789.,/%xkpot$- e", max_size=8), st.sampled_from(list(vars(BetQuestion()))))
def test_any_typing_gives_an_answer_or_an_input_error(text, field):
    try:
        report = calculate(BetQuestion(**{"pot": "100", "bet": "66", field: text}))
    except InputError as error:
        known = error.field in vars(BetQuestion())
    else:
        known = 0 <= report.mdf <= 1
    assert known
