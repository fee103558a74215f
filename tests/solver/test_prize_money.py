import functools
import itertools
import re

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import InputError, Lock, Rake, Range, Solution, Spot, solve
from overfold.solver.solution import report_solution
from tests.solver.best_response import BestResponse

TABLE = {"stacks": [3000, 2000, 2000, 1000], "prizes": [50, 30, 20]}
RANGES = {"oop_range": "AK,KQ,K9s,A9s,99,QJs,86s,T8s", "ip_range": "AK,KQ,KJ,A9,QQ,JTs,55"}


@functools.cache
def harville(stacks, prizes):
    """Over every order of finishing."""
    money = np.zeros(len(stacks))
    for order in itertools.permutations(range(len(stacks))):
        left = [sum(stacks[seat] for seat in order[place:]) for place in range(len(order))]
        chance = np.prod([stacks[seat] / total for seat, total in zip(order, left, strict=True) if total])
        money[list(order[: len(prizes)])] += chance * np.array(prizes)
    return money


class ForPrizes(BestResponse):
    def money(self, player, matched, share):
        stacks = list(TABLE["stacks"])
        for seat, part in ((player, share), (1 - player, 1 - share)):
            stacks[seat] += part * (self.spot.pot + 2 * matched) - matched
        return harville(tuple(stacks), tuple(TABLE["prizes"]))[player]

    def takes(self, player, matched, share):
        outcomes = [self.money(player, matched, each) - self.money(player, 0, 0) for each in (0, 0.5, 1)]
        return np.array(outcomes)[np.round(2 * np.asarray(share)).astype(int)]


@pytest.mark.parametrize(("board", "iterations"), [("Ks9h5d2c7h", 8), ("Ks9h5d2c7h", 200), ("Ks9h5d2c", 30)])
def test_values_and_exploitability_agree_with_a_separate_best_response(board, iterations):
    sizes = {street: {"bet": "50%", "raise": "allin"} for street in ("turn", "river")}
    solution = solve(
        Spot(board, **RANGES, pot=1000, icm=TABLE, sizes=sizes), target=1e-6, max_iterations=iterations
    )
    other = ForPrizes(solution)
    values = [other.value(player, best=False) for player in (0, 1)]
    gains = [
        (other.value(player, best=True) - values[player]) / other.takes(player, 0, 1) for player in (0, 1)
    ]
    assert (solution.ev, solution.node().ev) == (approx(values, abs=1e-4), approx(values, abs=1e-4))
    assert solution.exploitability == approx(sum(gains) / 2, abs=2e-5)


def test_a_call_is_worth_its_prize_money_over_a_fold():
    solution = solve(
        Spot("Ks9h5d2c7h", **RANGES, pot=1000, icm=TABLE, sizes={"river": {"bet": "50%", "raise": "allin"}})
    )
    other, line = ForPrizes(solution), "bet 50%, allin"
    node, reach, paid = other.arrive(line)
    calls = other._walk(node.after("call"), 0, reach[1], [2000, 2000], True) / (other.apart @ reach[1])
    expected = dict(zip(other.hands[0], calls - other.takes(0, paid[0], 0), strict=True))
    assert all(
        row.action_evs == {"fold": 0, "call": approx(expected[row.cards], abs=1e-3)} for row in node.combos()
    )


@pytest.mark.parametrize(
    ("stacks", "price", "mdf"),
    [([3000, 2000, 2000, 1000], 0.601334, 0.374976), ([2000, 3000, 2000, 1000], 0.4774, 0.276098)],
)
def test_nuts_or_nothing_gives_the_closed_forms(stacks, price, mdf):
    sizes = {"river": {"bet": [], "raise": [], "oop": {"bet": "100%"}}}
    spot = Spot("Ks9h5d2c7h", "AA,43,J3", "QQ", pot=2000, icm=TABLE | {"stacks": stacks}, sizes=sizes)
    report = report_solution(solve(spot, target=1e-4))
    (gap,), (both,) = report.facing_bet, report.beside_chips
    assert (gap.mdf, gap.formula_bluff_share, gap.causes.corrected_mdf) == approx((mdf, price, mdf), abs=1e-5)
    assert (gap.call, gap.bluff_share, both.chip_defence, both.chip_mdf) == approx(
        (mdf, price, 0.5, 0.5), abs=0.003
    )
    assert (both.now_folds, "No hand switches" in both.summary) == ("", True)


@pytest.mark.parametrize("board", ["Ks9h5d2c7h", "Ks9h5d2c", "Ks9h5d"])
def test_winner_take_all_is_the_chip_solution(board):
    ranges = {"oop_range": "AK,99,QJs", "ip_range": "KQ,A9s"}
    in_chips = solve(Spot(board, **ranges, pot=1000, stack=2000), max_iterations=15)
    for_prize = solve(Spot(board, **ranges, pot=1000, icm=TABLE | {"prizes": [90]}), max_iterations=15)
    assert for_prize.ev == approx([ev * 90 / 9000 for ev in in_chips.ev], abs=1e-3)
    assert for_prize.node().frequencies == approx(in_chips.node().frequencies, abs=1e-3)


def test_the_hands_that_change_are_those_of_the_two_solutions(tmp_path):
    sizes = {"river": {"bet": [], "raise": [], "oop": {"bet": "allin"}}}
    arguments = {"board": "Ks9h5d2c7h", **RANGES, "pot": 2000, "sizes": sizes}
    solution, in_chips = (
        solve(Spot(**arguments, **more), target=1e-4) for more in ({"icm": TABLE}, {"stack": 2000})
    )
    solution.save(tmp_path / "a.ofs")
    (both,) = report_solution(Solution.load(tmp_path / "a.ofs")).beside_chips
    now, was = ({row.cards: row for row in each.node("allin").combos()} for each in (solution, in_chips))
    changed = {
        cards
        for cards, row in now.items()
        if row.best == ["fold"] and row.strategy["fold"] >= was[cards].strategy["fold"] + 0.5
    }
    assert set(Range(both.now_folds).without("Ks9h5d2c7h")) == changed != set()
    assert f"The prizes turn {len(changed)} combos to a clear fold" in both.summary
    most = max(both.classes, key=lambda row: row.combos * (row.chip_defence - row.defence))
    assert f"The extra folds come most from {most.name}" in both.summary
    assert both.chip_defence == approx(in_chips.node("allin").frequencies["call"], abs=1e-4)
    top = next(row for row in both.classes if "top pair" in row.name.lower())
    assert 0 <= top.defence <= top.chip_defence <= 1


def test_locks():
    equilibrium = solve(Spot("Ks9h5d2c7h", **RANGES, pot=1000, icm=TABLE), target=0.001)
    locked = solve(equilibrium, locks=[Lock("bet 75%", "fold", 0.95)], target=0.001)
    assert (locked.ev[0] > equilibrium.ev[0], report_solution(locked).beside_chips) == (True, [])
    assert locked.ev == approx([ForPrizes(locked).value(player, best=False) for player in (0, 1)], abs=1e-4)


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"stack": 2500}, "stack"),
        ({"rake": Rake(0.05)}, "rake"),
        ({"rake": Rake(0, fee=1, fee_from=30)}, "rake"),
        ({"icm": TABLE | {"prizes": [1, 1, 1, 1]}}, "prizes"),
        ({"icm": TABLE | {"stacks": [3000, 0, 10]}}, "stacks"),
        ({"icm": TABLE | {"stacks": "many"}}, "stacks"),
    ],
)
def test_refusals(given, field):
    with pytest.raises(InputError) as refused:
        Spot("Ks9h5d2c7h", **RANGES, **{"pot": 1000, "icm": TABLE} | given)
    assert refused.value.field == field


def test_from_the_tournament_calculator_and_the_command(client, run):
    link = re.search(r'href="([^"]*)">Solve it with whole ranges', client.get("/icm").text)[1]
    page = client.get(link.replace("&amp;", "&")).text
    assert ('id="figure-mdf">37.5%' in page, "What the prizes change" in page) == (True, True)
    flags = "--board Ks9h5d2c7h --oop AA,43 --ip QQ --pot 2000 --stacks 3000/2000/2000/1000 --prizes 50,30,20"
    assert "What the prizes change" in run(f"solve {flags}").out


def test_what_cannot_be_compared_or_was_not_meant_is_said():
    def report(iterations=500, **given):
        spot = Spot("Ks9h5d2c7h", **RANGES, **{"pot": 1000, "icm": TABLE} | given)
        return report_solution(solve(spot, max_iterations=iterations))

    assert all("cannot be compared" in bet.summary and not bet.classes for bet in report(2).beside_chips)
    assert "Bets stop at the stack of 500, though both have 2,000 or more." in report(stack=500).notes
    assert any("small beside those stacks" in note for note in report(1, pot=5.5, max_raises=0).notes)


def test_a_saved_spots_prizes_can_be_changed_alone(run, tmp_path):
    solve(Spot("Ks9h5d2c7h", **RANGES, pot=1000, icm=TABLE)).save(tmp_path / "a.ofs")
    assert sum(run("solve --json --prizes 90", tmp_path / "a.ofs").json["ev"]) == approx(
        90 * 1000 / 9000, abs=1e-3
    )
