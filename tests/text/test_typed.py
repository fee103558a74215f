import pytest
from hypothesis import given
from hypothesis import strategies as st

from overfold import InputError
from overfold.calculator.bet import BetQuestion, calculate
from overfold.game.sizes import read_sizes
from overfold.text.lists import split_list
from overfold.text.typed import Amounts, read_count, read_pot_shares, read_share, read_size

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


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("5000/3000/2000", [5000, 3000, 2000]),
        ("50 / 30 / 20", [50, 30, 20]),
        ("5,000/3,000/800", [5000, 3000, 800]),
        ("1 500/2 500", [1500, 2500]),
        ("12.5k/8k", [12_500, 8000]),
        ("$50/$30", [50, 30]),
        ("3/2/1", [3, 2, 1]),
        ("50\uff0c30", [50, 30]),
    ],
)
def test_amounts_with_slashes(text, amounts):
    assert [Amounts().chips("stacks", item) for item in split_list("stacks", text)] == amounts


SIZE_LISTS = {
    "33/66/100": [0.33, 0.66, 1], "75/75": [0.75, 0.75], "33%/75%": [0.33, 0.75], "0.5/0.75/1": [0.5, 0.75, 1],
    "50 / pot / 2x": [0.5, 1, 2], "3/4": [0.75], "1 / 2 pot": [0.5], "1/10": [0.1], "1/4 1/2 3/4": [0.25, 0.5, 0.75],
    "1/2,3/4": [0.5, 0.75], "½/¾": [0.5, 0.75], "½ ¾": [0.5, 0.75], "1½, 2": [1.5, 2], "1 1/2 pot, 2x": [1.5, 2],
    "pot pot pot": [1, 1, 1], "Pot/Pot": [1, 1], "50 75 pot": [0.5, 0.75, 1], "75% pot": [0.75], "0.75 pot": [0.75],
    "half pot 3/4 pot": [0.5, 0.75], "quarter half full": [0.25, 0.5, 1], "pot 2x": [1, 2], "1/10 pot": [0.1],
    "1/2 pot, 75 %": [0.5, 0.75],
}  # fmt: skip


@pytest.mark.parametrize(("text", "sizes"), SIZE_LISTS.items())
def test_sizes_as_players_list_them(text, sizes):
    assert read_pot_shares("sizes", text) == pytest.approx(sizes)


@pytest.mark.parametrize(
    "text",
    ["33/75/allin", "33%, 75%, all-in", "33 75 all in", "33,75 allin", "33; 75; allin", "33, 75 all in"],
)
def test_all_in_ends_any_list(text):
    assert list(map(str, read_sizes("bet", text, raising=False))) == ["33%", "75%", "allin"]


@pytest.mark.parametrize(
    ("text", "amounts", "cause"),
    [
        ("1/3/2/3", False, "a slash could make a fraction"),
        ("50/2", False, "a slash could make a fraction"),
        ("33% 75% pot", False, "'pot' could be a size of its own"),
        ("1 1/2 pot", False, "one size or two"),
        ("5000/3000, 2000", True, "mixes slashes"),
        ("5000/3000 2000", True, "mixes slashes"),
        ("5000/3000,2000", True, "a comma could"),
        ("1/2,1/3", True, "a comma could"),
    ],
)
def test_a_doubtful_list_is_refused_with_its_cause(text, amounts, cause):
    with pytest.raises(InputError, match=f"ambiguous: .*{cause}.*semicolon"):
        split_list("field", text, thousands=amounts)


@given(
    st.integers(1, 10**11),
    st.sampled_from(["{:.2f}", "{:,.2f}", "${:,.2f}", "{:_.2f} bb"]),
    st.sampled_from([{}, {".": ",", ",": "."}, {",": "'"}, {",": "\u00a0", ".": ","}]),
)
def test_any_amount_reads_back_from_any_countrys_writing(cents, form, marks):
    text = form.format(cents / 100).replace("_", " ").translate(str.maketrans(marks))
    assert Amounts().chips("pot", text) == cents / 100


@given(
    st.lists(st.integers(1, 10**6), min_size=2, max_size=9),
    st.sampled_from(["{}", "{:,}", "${}"]),
    st.sampled_from([",", ", ", " ", "/", " / ", ";", "\n"]),
)
def test_a_list_of_amounts_is_read_rightly_or_called_ambiguous(amounts, form, separator):
    text = separator.join(map(form.format, amounts))
    if separator == "," and form == "{:,}":
        return  # Nobody could tell 1,200,300 from the list 1, 200, 300.
    try:
        read = [Amounts().chips("stacks", item) for item in split_list("stacks", text)]
    except InputError as error:
        read = "ambiguous" in error.reason and separator not in ";\n" and amounts
    assert read == amounts


@given(
    st.lists(st.integers(10, 500), min_size=1, max_size=6),
    st.sampled_from(["{}", "{}%", "{}% pot"]),
    st.sampled_from([",", ", ", " ", "/", " / ", ";"]),
)
def test_any_list_of_percentages_reads_back(sizes, form, separator):
    assert read_pot_shares("sizes", separator.join(map(form.format, sizes))) == [size / 100 for size in sizes]


@given(st.lists(st.sampled_from([*"0159/,;. %x-½", "pot", "half", "allin", "75"]), max_size=9).map("".join))
def test_any_list_gives_sizes_or_an_input_error(text):
    try:
        known = all(size.kind == "allin" or size.value > 0 for size in read_sizes("bet", text, raising=False))
    except InputError as error:
        known = error.field == "bet"
    assert known


@pytest.mark.parametrize("run", [*"1 ,./%$e½", "1,", "1/", "pot ", "\u0301\u0316"])
def test_long_runs_are_refused_by_their_length(run):
    text = f"1{run * 1_000_000}z"
    for read in (read_size, read_share, read_count, read_pot_shares, split_list):
        with pytest.raises(InputError, match=r"too long|longer than"):
            read("field", text)
    with pytest.raises(InputError, match="longer than"):
        read_sizes("field", text, raising=False)
