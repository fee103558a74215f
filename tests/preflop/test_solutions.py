"""What is read from a solved table: nodes, defence, locks and files."""

import zipfile

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import InputError, Lock, Range
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.preflop.defence import defence_at
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.solving import solve_table
from overfold.preflop.table import PreflopTable
from scripts import solve_tables

CHOICES = {
    "": ["fold", "raise 2.5"],
    "raise 2.5": ["fold", "allin"],
    "raise 2.5, fold": ["fold", "call", "allin"],
    "raise 2.5, allin, fold": ["fold", "call"],
    "raise 2.5, fold, allin": ["fold", "call"],
}


@pytest.fixture(scope="module")
def solved():
    return solve_table(PreflopTable([25] * 3, choices=CHOICES))


def share(node, action):
    combos = node.ranges[node.moment.player][CELL_OF]
    return np.average(node.play.frequencies[node.actions.index(action)][CELL_OF], weights=combos)


def test_a_line_passes_over_those_who_have_no_choice(solved):
    assert (
        solved.node("Open 2.5, JAM").line
        == solved.node("raise, raise 25, folds").line
        == "raise 2.5, allin, fold"
    )
    assert (solved.node("fold").seat, solved.node("fold").line) == (None, "fold, fold")
    with pytest.raises(InputError, match="has 'call' where this table offers only fold"):
        solved.node("raise 2.5, allin, call")
    with pytest.raises(InputError, match=r"at the start, where BTN can fold or raise 2\.5"):
        solved.node("raise 3")
    with pytest.raises(InputError, match="where the betting is over"):
        solved.node("fold, fold, check")


def test_a_range_is_the_product_of_its_own_moves(solved):
    opens, calls = solved.node().play.frequencies[1], solved.node("raise 2.5, allin").play.frequencies[1]
    hands = Range(solved.node("raise 2.5, allin").range_text("call"))
    assert hands.array == approx((opens * calls)[CELL_OF], abs=0.0051)
    assert Range(solved.node("raise 2.5, fold, call").range_text(seat=0)).array == approx(
        opens[CELL_OF], abs=0.0051
    )


def test_the_defence_is_set_beside_mdf(solved):
    small, big = (1 - share(solved.node(line), "fold") for line in ("raise 2.5", "raise 2.5, fold"))
    defended = small + (1 - small) * big
    found = defence_at(solved.node("raise 2.5, fold"))
    assert found == defence_at(solved.node("raise 2.5"))
    assert (found.mdf, found.defended) == approx((1.5 / 4, defended))
    assert [(seat.name, seat.defends, seat.carries) for seat in found.seats] == [
        ("SB", approx(small), approx(small / defended)),
        ("BB", approx(big), approx((1 - small) * big / defended)),
    ]
    assert found.sentence == (
        f"The table defends {defended:.0%}, and BB carries {1 - small / defended:.0%} of that. "
        "MDF is 38%, since BTN risks 2.5 to win 1.5."
    )
    again = defence_at(solved.node("raise 2.5, fold, allin"))
    assert (again.risk, again.reward, again.mdf) == (24, 4, approx(4 / 28))
    assert again.sentence.startswith(
        f"BTN defends {share(solved.node('raise 2.5, fold, allin'), 'call'):.0%}."
    )
    assert defence_at(solved.node()) is defence_at(solved.node("raise 2.5, fold, call")) is None


@pytest.mark.parametrize("lock", ["the button opens 70%", ": raise 2.5 at 70%", Lock("", "raise", 0.7)])
def test_the_blinds_attack_a_button_that_opens_too_much(solved, lock):
    locked = solve_table(solved, locks=[lock])
    assert (locked.locks, locked.beside) == ((": raise 2.5 at 70%",), solved)
    assert share(locked.node(), "raise 2.5") == approx(0.7, abs=1e-4)
    opens = dict(zip(CELL_NAMES, locked.node().play.frequencies[1].round(3), strict=True))
    assert (opens["AA"], opens["K9o"], opens["72o"]) == (1, 1, 0)
    assert share(locked.node("raise 2.5"), "allin") > share(solved.node("raise 2.5"), "allin") + 0.05
    assert locked.results[0] < solved.results[0] - 0.01


def test_a_raiser_adapts_to_a_locked_reply_and_earlier_play_stays(solved):
    assert share(
        solve_table(solved, locks=["the big blind folds 85% to the button"]).node(), "raise 2.5"
    ) > 0.1 + share(solved.node(), "raise 2.5")
    facing = "raise 2.5, fold, allin"
    locked = solve_table(solved, locks=[f"{facing}: call with QQ+,AK"])
    assert locked.node().play is solved.node().play
    assert Range(locked.node(facing).range_text("call")) == Range("QQ+,AK")
    assert share(locked.node("raise 2.5, fold"), "allin") > 2 * share(solved.node("raise 2.5, fold"), "allin")
    assert solve_table(locked) is solved


@pytest.mark.parametrize(
    ("locks", "message"),
    [
        (["UTG opens 20%"], "not a seat that can be first in"),
        (["BB folds 70%"], "write it like 'BTN opens 60%', 'BB folds 70% to BTN'"),
        (["too tight"], "write it like 'BTN opens 60%'"),
        (["BTN opens 160%"], "must be from 0% to 100%"),
        (["BTN limps 10%"], "where BTN can fold or raise"),
        (["BTN opens 50%", ": fold 40%"], "given twice"),
        (["fold, fold: fold 40%"], "the betting is over"),
        ("BTN opens 60%", "must be a list"),
    ],
)
def test_a_bad_lock_names_its_fault(solved, locks, message):
    with pytest.raises(InputError, match=message):
        solve_table(solved, locks=locks)


def test_a_file_holds_the_solution_and_what_it_is_compared_with(tmp_path):
    table = PreflopTable([8, 12, 5], prizes=[70, 30], all_in_or_fold=True)
    saved = solve_table(table, locks=["BTN shoves 90%"])
    saved.save(tmp_path / "a.ofp")
    opened = PreflopSolution.load(tmp_path / "a.ofp")
    for _ in range(3):
        assert (opened.table.as_dict(), opened.outcome) == (saved.table.as_dict(), saved.outcome)
        assert (opened.locks, opened.plays.keys()) == (saved.locks, saved.plays.keys())
        for line, play in saved.plays.items():
            assert opened.plays[line].frequencies == approx(play.frequencies, rel=1e-6)
            assert np.array_equal(opened.plays[line].evs, play.evs)
            assert opened.plays[line][3:] == play[3:]
        opened, saved = opened.beside, saved.beside
    assert opened is saved is None


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("header.json", lambda data: data.replace(b'"version": 1', b'"version": 2', 1), "newer Overfold"),
        ("0/evs", lambda data: data[:-4], "damaged"),
        ("0/evs", lambda data: b"\xff" * len(data), "damaged"),
        ("0/frequencies", lambda data: bytes(len(data)), "damaged"),
        ("0/lines.json", lambda data: data.replace(b'"call"', b'"dance"'), "damaged"),
    ],
)
def test_a_damaged_file_is_refused(solved, tmp_path, member, change, message):
    solved.save(tmp_path / "a.ofp")
    with zipfile.ZipFile(tmp_path / "a.ofp") as whole, zipfile.ZipFile(tmp_path / "b.ofp", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, change(whole.read(name)) if name == member else whole.read(name))
    with pytest.raises(InputError, match=message):
        PreflopSolution.load(tmp_path / "b.ofp")


def test_a_line_that_a_file_leaves_out_is_solved_when_asked_for(solved, tmp_path, monkeypatch):
    monkeypatch.setattr(solve_tables, "_RAREST", 0.1)
    solve_tables.trimmed(solved).save(tmp_path / "a.ofp")
    opened, line = PreflopSolution.load(tmp_path / "a.ofp"), "raise 2.5, allin, fold"
    assert line in opened.left_out - opened.plays.keys()
    assert opened.node().play.evs == approx(solved.node().play.evs, abs=0.01)
    assert opened.node(line).play.evs == approx(solved.node(line).play.evs, abs=0.03)
    assert opened.node(line).play.chance == approx(solved.node(line).play.chance, rel=0.1)


def test_a_lock_does_not_make_its_own_mistakes_look_close():
    locked = solve_table(PreflopTable([10, 10], all_in_or_fold=True), locks=["BTN pushes 100%"])
    assert locked.node().play.noise_floor < 0.1 < -locked.node().play.evs[1].min()


def test_locks_hold_among_several_sizes_and_beside_each_other():
    solution = solve_table(PreflopTable([40, 40], limps=False, sizes={"open": [2, 2.5]}))
    assert share(solve_table(solution, locks=["BTN opens 30%"]).node(), "fold") == approx(0.7, abs=1e-3)
    both = solve_table(solution, locks=["raise: fold at 70%", "raise, raise: fold at 50%"])
    assert [share(both.node(line), "fold") for line in ("raise", "raise, raise")] == approx(
        [0.7, 0.5], abs=1e-3
    )


@pytest.mark.parametrize("key", shipped_tables())
def test_a_shipped_file_is_of_its_table_and_adds_up(key):
    table, solution = shipped_tables()[key].table, shipped_tables()[key].solution
    assert (solution.table.as_dict(), solution.outcome.converged) == (table.as_dict(), True)
    assert (
        (-0.4 < sum(solution.results) < -0.02)
        if table.rake.takes_any
        else abs(sum(solution.results)) < 0.003 * len(table.stacks)
    )
    assert solution.results[-1] == min(solution.results)
    assert all(
        play.frequencies[0, 0] < 0.01
        for play in solution.plays.values()
        if play.actions[0] == "fold" and play.chance > 1e-4
    )


def test_the_shipped_tables_are_those_of_this_flop_model():
    shipped = shipped_tables()["heads-up"]
    assert solve_table(shipped.table).node().play.evs == approx(shipped.solution.node().play.evs, abs=0.05)
