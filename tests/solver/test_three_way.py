import itertools
import json
import re
import zipfile

import numpy as np
import pytest
from phevaluator import evaluate_cards
from pytest import approx  # noqa: PT013

from overfold import InputError, Lock, Rake, Solution, Spot, solve
from overfold.cards.deck import COMBO_NUMBERS
from overfold.solver.solution import report_solution
from overfold.survey.three_way import FILE
from scripts.three_way_rivers import first_bets, rivers
from tests.oracle import split

POSITIONS = ("oop", "middle", "ip")
BOARD = "Ks9h5d2c7h"
MIXED = {
    "oop_range": "AKs,KQs:0.5,A9s,86s,QJs",
    "middle_range": "AKo:0.3,KQs,99,A9s,JTs",
    "ip_range": "AKs,KQ:0.7,86s,QJs,43s",
}


class Triples:
    """Every deal of three hands, played out in double precision. It reads only a solution's lines and strategies."""

    def __init__(self, solution):
        self.solution, self.spot = solution, solution.spot
        ranges = [getattr(self.spot, f"{each}_range").without(self.spot.board).weights for each in POSITIONS]
        self.hands = [list(each) for each in ranges]
        deals = [each for each in itertools.product(*self.hands) if len(set(split("".join(each)))) == 6]
        self.own = np.array(
            [[hands.index(hand) for hands, hand in zip(self.hands, deal, strict=True)] for deal in deals]
        ).T
        self.combos = np.array([[COMBO_NUMBERS[hand] for hand in deal] for deal in deals]).T
        self.ranks = np.array(
            [[evaluate_cards(*split(hand + self.spot.board)) for hand in deal] for deal in deals]
        ).T
        chances = np.array(
            [np.prod([each[hand] for each, hand in zip(ranges, deal, strict=True)]) for deal in deals]
        )
        self.chances = chances / chances.sum()

    def value(self, player, *, best):
        return self.walk(self.solution.node(), player, self.chances, np.zeros(3), {0, 1, 2}, best).sum()

    def walk(self, node, player, reach, paid, live, best):
        """By the player's hand."""
        if not node.player:
            ranks = np.where([[each in live] for each in range(3)], self.ranks, 10**6)
            winners = ranks == ranks.min(axis=0)
            matched = self.spot.pot + np.minimum(paid, np.sort(paid)[1]).sum()
            pot = (
                self.spot.pot + paid.sum() - min(self.spot.rake.rate * matched, self.spot.rake.cap or np.inf)
            )
            if matched >= self.spot.rake.fee_from:
                pot -= self.spot.rake.fee
            won = winners[player] / winners.sum(axis=0) * pot - paid[player]
            return np.bincount(self.own[player], reach * won, len(self.hands[player]))
        actor, values = POSITIONS.index(node.player), []
        for action, chances in zip(node.actions, node._cursor.strategy[:, self.combos[actor]], strict=True):
            after = paid.copy()
            after[actor] = {"fold": paid[actor], "check": 0, "call": paid.max()}.get(
                action, action.split()[-1]
            )
            going = reach if best and actor == player else reach * chances
            values.append(
                self.walk(
                    node.after(action),
                    player,
                    going,
                    after,
                    live - ({actor} if action == "fold" else set()),
                    best,
                )
            )
        return np.max(values, axis=0) if best and actor == player else sum(values)


@pytest.mark.parametrize(
    ("board", "rake", "iterations"),
    [
        (BOARD, Rake(0), 5),
        (BOARD, Rake(0.05, cap=9), 300),
        (BOARD, Rake(0, fee=80, fee_from=250), 40),
        ("AsKdQh9c9d", Rake(0), 40),
        ("AsKdQhJcTd", Rake(0.1), 40),
    ],
)
def test_values_and_gains_agree_with_every_triple_of_hands(board, rake, iterations):
    spot = Spot(board, **MIXED, pot=100, stack=300, rake=rake)
    solution = solve(spot, target=1e-6, max_iterations=iterations)
    triples = Triples(solution)
    values = [triples.value(player, best=False) for player in range(3)]
    assert solution.ev == approx(values, abs=1e-8)
    assert solution.node().ev == approx(values, abs=1e-8)
    gains = [(triples.value(player, best=True) - values[player]) / 100 for player in range(3)]
    assert (solution.gains, solution.exploitability) == (
        approx(gains, abs=1e-8),
        approx(max(gains), abs=1e-8),
    )
    assert solution.converged == (not any("Unfinished" in note for note in report_solution(solution).notes))
    winners = triples.ranks == triples.ranks.min(axis=0)
    assert solution.node().equity == approx(winners / winners.sum(axis=0) @ triples.chances)


def test_one_hands_actions_are_worth_what_the_triples_say():
    solution = solve(Spot(BOARD, **MIXED, pot=100, stack=300), target=0.002)
    triples, root = Triples(solution), solution.node()
    bet, facing = root.actions[1], root.after(root.actions[1])
    reach = triples.chances * root._cursor.strategy[1, triples.combos[0]]
    calls = triples.walk(facing.after("call"), 1, reach, np.array([50.0, 50, 0]), {0, 1, 2}, True)
    met = np.bincount(triples.own[1], reach)
    assert (bet, facing.after("call").pot) == ("bet 50", 200)
    for row in facing.combos():
        at = triples.hands[1].index(row.cards)
        assert (row.action_evs["fold"], row.action_evs["call"]) == (0, approx(calls[at] / met[at]))


def test_raises_and_the_order_of_acting():
    sizes = {"river": {"bet": "50%", "raise": ["100%", "1.1x"]}}
    node = solve(Spot(BOARD, **MIXED, pot=100, stack=1000, sizes=sizes, max_raises=2), max_iterations=1).node(
        "check, bet, call"
    )
    assert (node.player, node.actions) == ("oop", ["fold", "call", "raise 100", "raise 300"])
    again = node.after("raise 300, fold")
    assert (again.player, again.actions) == ("ip", ["fold", "call", "raise 550", "allin 1000"])
    assert again.after("call").player is None


def toy(first, last):
    """Nuts or nothing bets 100 into 100 at two bluff-catchers, with no card in common."""
    sizes = {"river": {"bet": [], "raise": [], "oop": {"bet": "100%"}}}
    return Spot(BOARD, "AA,43s,43o", last, middle_range=first, pot=100, stack=200, sizes=sizes)


def test_the_last_player_carries_it_all_with_the_better_bluff_catcher():
    solution = solve(toy("JJ", "QQ"), target=1e-5)
    (shared,) = report_solution(solution).shared_defence
    assert (shared.first.fold, shared.last.fold, shared.all_fold) == approx((1, 0.5, shared.alpha), abs=0.003)
    assert shared.defend_each == approx(1 - 0.5**0.5)
    assert solution.node("bet").equity[0] == approx(2 / 3, abs=0.003)
    assert (
        "in position closes the action and has the stronger range, and defends 50"
        in shared.reason.replace("49.9", "50")
    )
    assert [(row.line, row.defender) for row in solution.facing_bet] == [
        ("bet 100", "middle"),
        ("bet 100, fold", "ip"),
        ("bet 100, call", "ip"),
    ]


def test_equal_bluff_catchers_fold_alpha_between_them():
    (shared,) = report_solution(solve(toy("QsQh", "QdQc"), target=1e-5)).shared_defence
    assert shared.all_fold == approx(0.5, abs=0.003)


def test_with_one_player_folding_it_is_the_heads_up_game():
    sizes = {"river": {"bet": [], "raise": [], "oop": {"bet": "75%"}}}
    ranges = {"oop_range": "AA,KQ,QJs,86s,T8s", "ip_range": "KJ,A9,99,88"}
    two = solve(Spot(BOARD, **ranges, sizes=sizes), target=1e-5)
    three = solve(
        Spot(BOARD, **ranges, middle_range="4s3c", sizes=sizes), target=1e-5, locks=[Lock("bet", "fold", 1.0)]
    )
    assert (three.ev[0], three.ev[1], three.ev[2]) == approx((two.ev[0], 0, two.ev[1]), abs=0.001)


def test_the_sentences_follow_the_figures():
    told = 0
    for board in (BOARD, "Td9d6h2s2c", "Ah8h3hQc4d"):
        for shared in report_solution(
            solve(Spot(board, **MIXED, pot=100, stack=200), target=0.001)
        ).shared_defence:
            if found := re.search(r"(Though first|closes).* defends (\d+) points? more", shared.reason):
                gap = shared.first.fold - shared.last.fold
                assert (float(found[2]), found[1] == "closes") == (
                    approx(max(100 * abs(gap), 1), abs=0.51),
                    gap > 0,
                )
                told += 1
            if found := re.search(r"the first has (\d+)% equity", shared.reason):
                assert int(found[1]) == approx(100 * shared.first.equity, abs=0.51)
            if "about evenly" in shared.reason:
                assert abs(shared.first.fold - shared.last.fold) < 0.05
    assert told > 3


def test_a_locked_solution_is_saved_whole(tmp_path):
    spot = Spot(BOARD, **MIXED, pot=100, stack=300)
    solution = solve(spot, locks=[Lock("check, check, bet 50%", "fold", 0.9)])
    assert solution.node("check, check, bet 50%").frequencies["fold"] == approx(0.9, abs=0.03)
    solution.save(tmp_path / "a.ofs")
    loaded = Solution.load(tmp_path / "a.ofs")
    assert (loaded.gains, loaded.locks, loaded.node().ev) == (
        solution.gains,
        solution.locks,
        approx(solution.ev, abs=0.01),
    )
    assert json.loads(zipfile.ZipFile(tmp_path / "a.ofs").read("header.json"))["version"] == 2


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"board": "Ks9h5d2c"}, "river only"),
        ({"oop_range": "AA", "middle_range": "AA", "ip_range": "AA"}, "no three hands"),
        ({"icm": {"stacks": [90, 90], "prizes": [1]}}, "does not go with prizes"),
    ],
)
def test_refusals(given, reason):
    with pytest.raises(InputError, match=reason):
        Spot(**{"board": BOARD} | MIXED | given)


def test_the_command_and_the_pages(run, client, tmp_path):
    flags = [f"--{name.removesuffix('_range')}={text}" for name, text in MIXED.items()]
    found = run(f"solve --json --board {BOARD} --max-raises 1 --save", tmp_path / "a.ofs", *flags).json
    assert (sum(found["ev"]), max(found["gains"]) <= 0.005, len(found["facing_bet"])) == (
        approx(5.5),
        True,
        18,
    )
    assert "Who defends" in run("solve", tmp_path / "a.ofs").out
    assert "In the middle acts" in run("solve --line check", tmp_path / "a.ofs").out
    assert "three players" in run("train --solution", tmp_path / "a.ofs").err
    link = re.search(
        r'href="([^"]*)">Solve a river with three', client.get("/?pot=100&bet=66&players=3").text
    )[1]
    page = client.get(link.replace("&amp;", "&")).text
    assert "Who carries the defence" in page
    assert "The even split is 37%" in page


def test_learn_gives_the_means_of_the_solved_rivers(client):
    rows = np.array(json.loads(FILE.read_text()))
    cells = re.findall(r">(\d+)%</td>", client.get("/learn").text.partition('id="carried"')[2])
    for size, shown in zip((0.33, 0.75), np.array(cells, float).reshape(2, -1) / 100, strict=True):
        reach, first, last, calls, overcalls = rows[rows[:, 1] == size, 2:].T
        alpha, made = size / (1 + size), reach / reach.sum()
        both = made @ (first * last)
        expected = 1 - alpha**0.5, 1 - made @ first, 1 - both / (made @ first), both, alpha, made @ calls
        assert shown == approx([*expected, made @ (calls * overcalls) / (made @ calls)], abs=0.0051)
        assert shown[2] > shown[1]  # As the page says.


def test_the_first_of_those_rivers_solves_to_what_is_shipped(shared):
    solved = first_bets(0, next(rivers(shared / "histories/pluribus.zip")))
    assert np.array(solved)[:, :3] == approx(
        np.array(json.loads(FILE.read_text())[: len(solved)])[:, :3], abs=0.02
    )


def test_no_reason_is_given_where_there_is_none(client):
    def shared(spot, **options):
        return report_solution(solve(spot, **options)).shared_defence[0]

    assert "too rough to say" in shared(toy("JJ", "QQ"), target=1e-5, max_iterations=1).reason
    locked = shared(toy("JJ", "QQ"), locks=[Lock("bet", "call", 1.0)])
    assert ("With locks" in locked.reason, locked.comes_to(locked.last)) == (True, False)
    sizes = {"river": {"bet": [], "raise": [], "oop": {"bet": "100%"}}}
    unbeaten = Spot(BOARD, "8s6s", "QQ", middle_range="8h6h", sizes=sizes)
    assert "carries it all" in shared(unbeaten, target=1e-5).reason
    page = client.get(
        f"/solver?board={BOARD}&oop_range=AA,43&middle_range=JJ,KK&ip_range=QQ&line=bet+100%25,call"
    )
    assert "must now beat the caller as well" in page.text


def test_hands_that_cannot_be_dealt_are_left_out_and_counted():
    notes = report_solution(solve(Spot(BOARD, "AsAh,AdAc", "QQ", middle_range="AsJs"))).notes
    assert "Left out 1 combo that the other two ranges always block." in notes
