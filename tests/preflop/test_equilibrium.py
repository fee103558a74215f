"""The solver's answers, against published values and against slow sums over real combos."""

import itertools
import json

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from benchmarks.preflop import KINDS, score
from overfold.cards.deck import COMBOS
from overfold.cards.grid import CELL_COMBOS, CELL_NAMES, CELL_OF
from overfold.cards.preflop import matchups
from overfold.preflop.showdowns import pot_shares
from overfold.preflop.solving import solve_table
from overfold.preflop.table import PreflopTable
from overfold.theory.bet import Rake
from overfold.theory.icm import icm_equities

APART = ~(COMBOS[:, None, :, None] == COMBOS[None, :, None, :]).any(axis=(2, 3))
"""Whether two combos can be dealt together."""


def stopped_early(table, steps):
    """So that there is much to gain."""
    asked = itertools.count()
    return solve_table(table, stop=lambda: next(asked) >= steps)


def by_combo(solution, line, action):
    node = solution.node(line)
    return node.play.frequencies[node.actions.index(action)][CELL_OF].astype(float)


@pytest.mark.parametrize(
    ("stack", "value", "shoves", "calls"),
    [(5, 0.05620, 0.715, 0.621), (10, -0.04537, 0.583, 0.374), (15, -0.12723, 0.457, 0.285)],
)
def test_heads_up_all_in_or_fold_has_its_known_values(stack, value, shoves, calls):
    solution = solve_table(PreflopTable([stack, stack], all_in_or_fold=True))
    assert solution.results == approx((value, -value), abs=5e-5)
    assert solution.node().frequencies["allin"] == approx(shoves, abs=0.002)
    assert solution.node("allin").frequencies["call"] == approx(calls, abs=0.002)
    assert solution.node().play.noise_floor < 0.05


def test_three_players_shove_and_call_as_published():
    solution = solve_table(PreflopTable([10] * 3, all_in_or_fold=True))
    found = [
        1 - solution.node(line).frequencies["fold"] for line in ("", "allin", "allin, fold", "allin, call")
    ]
    assert found == approx([0.33, 0.18, 0.24, 0.13], abs=0.006)


def test_heads_up_gains_are_those_of_a_best_response_over_all_combos():
    table = PreflopTable([9, 14], ante=0.2, rake=Rake(0.05, cap=0.7), all_in_or_fold=True)
    solution = stopped_early(table, 3)
    shoves, calls = by_combo(solution, "", "allin"), by_combo(solution, "allin", "call")
    showdown = matchups() * (18 - 0.7) - 9
    shoving = (APART * (calls * showdown + (1 - calls) * 1.2)).sum(axis=1) / 1225
    calling = (APART * shoves * (showdown + 1.2)).sum(axis=1) / 1225
    small = np.maximum(shoving, -0.7).mean() - (shoves * shoving - (1 - shoves) * 0.7).mean()
    big = (np.maximum(calling, 0) - calls * calling).mean()
    assert min(small, big) > 0.005
    assert solution.gains == approx((small, big), abs=2e-5)
    assert solution.node().play.evs[1][CELL_OF] == approx(shoving + 0.7, abs=1e-4)
    assert not solution.outcome.converged


def test_three_players_evs_and_gain_are_those_of_whole_deals():
    """The button's, summed over every deal of three combos. Only the three-way showdown is taken from the product."""
    solution = stopped_early(PreflopTable([10] * 3, all_in_or_fold=True), 9)
    small, big, over = (by_combo(solution, line, "call") for line in ("allin", "allin, fold", "allin, call"))
    ranges = [np.ones(169), *(solution.node(line).play.frequencies[1] for line in ("allin", "allin, call"))]
    three_way = pot_shares(np.array([ranges], np.float32))[0, 0]
    shoving, apart = [], APART.astype(float)
    for cell, combos in enumerate(CELL_COMBOS.values()):
        left, equity = apart[combos[0]], matchups()[combos[0]]

        def summed(first, second, left=left):
            return (left * first) @ apart @ (left * second) / (1225 * 1128)

        shoving.append(
            summed(1 - small, 1 - big) * 1.5
            + summed(1 - small, big * (20.5 * equity - 10))
            + summed(small * (21 * equity - 10), 1 - over)
            + summed(small, over) * (30 * three_way[cell] - 10)
        )
    assert solution.node().play.evs[1] == approx(shoving, abs=0.006)
    evs = np.array(shoving)[CELL_OF]
    gain = (np.maximum(evs, 0) - by_combo(solution, "", "allin") * evs).mean()
    assert gain > 0.002
    assert solution.gains[0] == approx(gain, abs=2e-4)


def test_folds_leave_more_aces_to_those_behind():
    """Against the same calling range, a shove is called more often after four seats have folded their weak hands."""
    six = solve_table(PreflopTable([10] * 6, all_in_or_fold=True))
    line = ", ".join(["fold"] * 4)
    calls = by_combo(six, f"{line}, allin", "call")
    hand = CELL_COMBOS["72o"][0]
    alone = (APART[hand] * (calls * (20 * matchups()[hand] - 10) + 1 - calls)).sum() / 1225 + 0.5
    assert 0.03 < alone - six.node(line).play.evs[1][CELL_NAMES.index("72o")] < 0.4


@pytest.mark.parametrize("keys", [{"all_in_or_fold": True}, {"limps": False}])
def test_winner_takes_all_is_the_game_in_chips(keys):
    solution = stopped_early(PreflopTable([14, 22, 8], prizes=[440], big_blind_ante=1, **keys), 0)
    solved = solve_table(solution.table)
    assert np.array(solved.results) / 10 == approx(solved.beside.results, abs=5e-4)
    for node in solution.root.decisions():  # Before any learning, the two differ by rounding alone.
        assert node.play.evs / 10 == approx(solution.beside.node(node.line).play.evs, abs=2e-3)
    for line in ("", "fold", "allin"):
        assert solved.node(line).frequencies == approx(solved.beside.node(line).frequencies, abs=0.015)


def test_on_the_bubble_a_call_is_worth_what_the_icm_says():
    prizes = [65, 35]
    solution = solve_table(PreflopTable([2, 20, 12], prizes=prizes, all_in_or_fold=True))
    node, shoves = solution.node("fold, allin"), by_combo(solution, "fold", "allin")
    fold, win, lose = (icm_equities(stacks, prizes)[2] for stacks in ([2, 21, 11], [2, 8, 24], [2, 32, 0]))
    hand = CELL_COMBOS["QQ"][0]
    equity = np.average(matchups()[hand], weights=APART[hand] * shoves)
    assert node.play.evs[1][CELL_NAMES.index("QQ")] == approx(
        equity * win + (1 - equity) * lose - fold, abs=0.15
    )
    assert node.frequencies["call"] < solution.beside.node("fold, allin").frequencies["call"] / 2
    assert sum(solution.results) == approx(0, abs=0.005)


def test_a_bounty_widens_the_call_of_whoever_can_win_it():
    def calls(bounties):
        table = PreflopTable([30, 6, 30], prizes=[50, 30, 20], bounties=bounties, all_in_or_fold=True)
        return solve_table(table).node("fold, allin").frequencies["call"]

    assert calls([10, 10, 10]) > calls([]) + 0.1


def test_chips_are_conserved_and_rake_tightens_the_defence():
    free, raked = (solve_table(PreflopTable([60, 60], rake=rake)) for rake in (Rake(0), Rake(0.05, cap=4)))
    assert sum(free.results) == approx(0, abs=1e-3)
    assert -0.05 * 12 < sum(raked.results) < -0.05
    folds = [each.node("raise 2.5").frequencies["fold"] for each in (free, raked)]
    assert folds[0] + 0.02 < folds[1]


def test_a_solved_table_agrees_with_itself():
    solution = solve_table(PreflopTable([25, 18, 30], straddle=2, ante=0.1))
    assert solution.outcome.converged
    assert sum(solution.results) == approx(0, abs=0.01)
    for node in solution.root.decisions():
        play = node.play
        assert play.frequencies.sum(axis=0) == approx(1, abs=1e-5)
        if "fold" in node.actions:
            assert not play.evs[node.actions.index("fold")].any()
            assert play.frequencies[0][0] < 0.01 or play.chance < 1e-4, "aces are never folded"
        if play.chance > 1e-3:
            combos = node.ranges[node.moment.player][CELL_OF]
            beyond = (play.frequencies * (play.evs.max(axis=0) - play.evs > play.noise_floor)).sum(axis=0)
            assert np.average(beyond[CELL_OF], weights=combos) < 0.005, node.line
            after = [node.child(action) for action in range(len(node.actions))]
            for child, share in zip(after, node.frequencies.values(), strict=True):
                if child.play and share > 0.05:
                    assert child.play.chance == approx(play.chance * share, rel=0.25)


def test_the_reference_table_is_played_nearly_as_another_solver_plays_it(shared):
    solution = solve_table(PreflopTable.load(shared / "reference/preflop_6max_table.json"))
    scores = score(solution, json.loads((shared / "reference/preflop_6max_solved.json").read_text())["nodes"])
    for kind, wanted in zip(KINDS, (0.001, 0.003, 0.001, 0.015), strict=False):
        assert np.mean([each.loss for each in scores if each.kind == kind]) <= wanted, kind
    assert np.mean([each.beyond for each in scores]) <= 0.005
    assert solution.node().play.noise_floor <= 0.1


@pytest.mark.parametrize(
    "keys", [{"big_blind_ante": 1}, {"rake": Rake(0.05)}, {"big_blind_ante": 1, "prizes": [30]}]
)
def test_a_walk_moves_only_the_small_blind(keys):
    solution = solve_table(PreflopTable([10] * 3, choices={"": ["fold"]}, **keys))
    assert solution.results == approx((0, -0.5, 0.5), abs=1e-5)
