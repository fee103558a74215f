"""The gap report's figures by plain sums over pairs of hands, and its sentences against them."""

import re

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import Lock, Spot, icm_equities, solve
from tests.reading import agrees
from tests.solver.best_response import BestResponse

RANGES = "KQs,99,T8s,A9s,QJs,66,A2s,75s", "AA,KJs,86s,QTs,JTs,A5s,43s,88"
SPOTS = [
    Spot(board, *RANGES, pot=100, stack=400)
    for board in ("Ks9h5d2c7h", "Ah8h3c3d9h", "QcJd4s5s2h", "Td9d6h2s2c")
]


@pytest.fixture(scope="module")
def solutions():
    return [solve(spot, target=1e-4) for spot in SPOTS]


def test_the_figures(solutions):
    for solution in solutions:
        gap = max((gap for gap in solution.facing_bet if gap.defender == "oop"), key=lambda gap: gap.reach)
        reference = BestResponse(solution)
        node, (mine, bets), _ = reference.arrive(gap.line)
        wins, apart = reference._wins(solution.spot.board), reference.apart
        pairs, folding = mine[:, None] * apart * bets, reference.arrive(f"{gap.line}, fold")[1][0]
        calling = reference.arrive(f"{gap.line}, call")[1][0]
        assert (
            gap.reach
            == node.reach
            == approx(pairs.sum() / (reference.weights[0] @ apart @ reference.weights[1]))
        )
        assert (gap.fold, gap.call) == approx(
            [each @ apart @ bets / pairs.sum() for each in (folding, calling)]
        )
        assert gap.raise_ == approx(1 - gap.fold - gap.call)
        assert (gap.alpha, gap.formula_bluff_share) == approx(
            (gap.bet / (100 + gap.bet), gap.bet / (100 + 2 * gap.bet))
        )
        assert gap.causes.defender_equity == node.equity[0] == approx((pairs * wins).sum() / pairs.sum())

        def equity(against, wins=wins, apart=apart):
            return against @ (apart * (1 - wins)) / (against @ apart)

        dealt, called = pairs.sum(axis=0) / pairs.sum(), equity(mine - folding)
        assert gap.bluff_share == approx(dealt @ (called < 0.5 - 1e-9))
        assert gap.causes.bettor_nuts == approx(dealt @ (equity(mine) >= 0.9))
        defending = (apart * wins) @ bets / (apart @ bets)
        assert gap.causes.defender_nuts == approx(pairs.sum(axis=1) @ (defending >= 0.9) / pairs.sum())

        weakest = np.zeros(len(dealt))
        for level in sorted(set(called.round(9))):
            tier = dealt * (called.round(9) == level)
            weakest += tier * np.clip((1 - weakest.sum()), 0, 10 * tier.sum()) / max(tier.sum(), 1e-300)
        evs = reference.action_evs("check")
        idle, betting = (
            weakest @ [evs[hand][action] / 100 for hand in reference.hands[1]]
            for action in gap.line.split(", ")
        )
        causes = gap.causes
        assert (causes.weakest_equity, causes.weakest_folds) == approx(
            (weakest @ called, weakest @ (folding @ apart / (mine @ apart))), abs=1e-6
        )
        after_call = causes.weakest_equity * (100 + 2 * gap.bet) - gap.bet
        if causes.corrected_mdf is not None:  # At that defence, the weakest bets earn what a check would.
            earns = (1 - causes.corrected_mdf) * 100 + causes.corrected_mdf * after_call
            assert earns == approx(100 * idle, abs=0.01)
        for row in node.combos():
            assert row.equity == approx(defending[reference.hands[0].index(row.cards)])
        assert (causes.weakest_check_value, causes.weakest_gain) == approx((idle, betting - idle), abs=1e-4)


def test_the_sentences(solutions):
    for gap in (gap for solution in solutions for gap in solution.facing_bet):
        causes, text = gap.causes, " ".join(gap.reasons)
        for pattern, figures in {
            r"folds (\S+)%, where a pure bluff breaks even at (\S+)%": (gap.fold, gap.alpha),
            r"defender has (\S+)%.* are (\S+)% of that range and (\S+)%": (
                causes.defender_equity,
                causes.defender_nuts,
                causes.bettor_nuts,
            ),
            r"gain (\S+)%": (causes.weakest_gain,),
            r"could make (\S+)%": (causes.weakest_check_value,),
            r"still have (\S+)%": (causes.weakest_equity,),
            r"meet (\S+)% folds, where the range as a whole meets (\S+)%": (causes.weakest_folds, gap.fold),
            r"Bluffs and thin bets are (\S+)%.*formula's (\S+)%": (gap.bluff_share, gap.formula_bluff_share),
        }.items():
            if found := re.search(pattern, text):
                assert all(map(agrees, [f"{each}%" for each in found.groups()], figures)), found[0]
        assert "breaks even at" in gap.reasons[0]
        assert "behind when called" not in text or gap.bluff_share > gap.formula_bluff_share
        assert "never loses" not in text or gap.bluff_share < gap.formula_bluff_share
        assert "draw" not in text


def test_locked_and_rough_play_is_not_explained_as_equilibrium(client, solutions):
    locked = solve(solutions[0], locks=[Lock("check, bet 75%", "fold", 0.1)])
    rough = solve(SPOTS[0], max_iterations=2)
    assert all(re.search("locks|hardly ever", gap.reasons[-1]) for gap in locked.facing_bet)
    assert all("too rough" in gap.reasons[-1] for gap in rough.facing_bet)
    assert "Equilibrium against" in client.get("/solver").text
    page = client.get("/solver", params={"locks": "check, bet 75%: fold 10%"}).text
    assert ("This solution against" in page, "earlier decisions on its line" in page) == (True, True)


def test_before_the_river_the_formula_repeats_the_size():
    turn = Spot(
        "Ks9h5d2c", *RANGES, pot=100, stack=900, sizes={"turn": {"bet": "100%"}, "river": {"bet": "100%"}}
    )
    assert solve(turn, max_iterations=2).facing_bet[0].formula_bluff_share == approx(1 - (2 / 3) ** 2)


@pytest.mark.parametrize("prizes", [[50, 30, 20], [100]])
def test_the_reasons_name_the_prizes_and_what_they_change(prizes):
    table = {"stacks": [400, 300, 100, 50], "prizes": prizes}
    spot = Spot("Ks9h5d2c7h", *RANGES, pot=100, stack=300, sizes={"river": {"bet": "100%"}}, icm=table)
    reason = solve(spot, target=0.01).node("check, bet 100%").gap.reasons[1]
    if len(prizes) == 1:
        assert re.match(r"With one prize of 100, .* those for chips", reason)
        return
    folds, wins, loses = (icm_equities([400 + won, 400 - won, 100, 50], prizes) for won in (0, 200, -100))
    gives_up = icm_equities([500, 300, 100, 50], prizes)
    price = (folds[0] - loses[0]) / (wins[0] - loses[0])
    mdf = (folds[1] - gives_up[1]) / (folds[1] - wins[1])
    assert (price > 1 / 3, mdf < 1 / 2) == (True, True)
    assert reason == (
        f"With prizes of 50, 30 and 20, a call risks more for what it wins: it needs {price:.1%} equity, "
        f"where for chips it needs 33.3%. A bluff risks more too, so MDF is {mdf:.1%}, where for chips it is 50.0%."
    )
