"""Is the answer right?"""

import json

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import Bet, InputError, Rake, Spot, solve
from overfold.cards.deck import COMBO_NUMBERS
from overfold.game.tree import build_tree, count_nodes
from overfold.solver.engines import engine_for, layout_of
from overfold.solver.fitting import memory_needed
from tests.oracle import split
from tests.solver.best_response import BestResponse

OOP, IP = "TT-88,AJs:0.3,KQs,JTs,87s,A9o:0.5", "QQ+,AK:0.7,T9s,76s,A5s"
ONE_SIZE = {"bet": "75%", "raise": "allin"}
SIZES = {"flop": {"bet": "allin", "raise": "none"}, "turn": ONE_SIZE, "river": ONE_SIZE}


def small(board, oop=OOP, ip=IP, **options):
    return Spot(board, oop, ip, **{"pot": 100, "stack": 300, "sizes": SIZES, **options})


def references(shared, street):
    for name, solved in json.loads((shared / "reference/solved.json").read_text()).items():
        if name.startswith(street):
            yield name, Spot.load(shared / f"reference/spots/{name}.json"), solved


def test_reference_node_counts(shared):
    for name, spot, solved in references(shared, ""):
        assert count_nodes(build_tree(spot)) == (solved["action_nodes"], solved["terminal_nodes"]), name


@pytest.mark.parametrize("street", ["river", "turn", pytest.param("flop", marks=pytest.mark.slow)])
def test_reference_values(shared, street):
    for name, spot, solved in references(shared, street):
        solution = solve(spot, target=0.001)
        # Exploitability is the mean of two gains, and either can be the whole of their sum.
        slack = 2 * spot.pot * (solution.exploitability + solved["exploitability"]) + 1e-3
        assert solution.converged, name
        assert solution.ev == approx((solved["ev_oop"], solved["ev_ip"]), abs=slack), name
        for ours, theirs in zip(solution.facing_bet, solved["facing_bet"], strict=True):
            assert (ours.line, ours.pot, ours.bet) == (theirs["line"], theirs["pot"], theirs["bet"])
        if name == "flop_qq3_btn_raise":
            assert (solution.facing_bet[1].fold, solution.facing_bet[1].alpha) == approx(
                (0.46, 0.25), abs=0.015
            )


@pytest.mark.parametrize("size", [50, 100, 200])
@pytest.mark.parametrize("rake", [Rake(0), Rake(0.05, 6), Rake(0.05, 6, fee=40, fee_from=300)])
def test_nuts_or_nothing_gives_the_calculators_figures(size, rake):
    sizes = {"river": {"oop": {"bet": "allin"}, "ip": {"bet": "none"}}}
    spot = Spot("Ks9h5d2c7h", "AA,43s,J3s,T3s", "QQ", pot=100, stack=size, sizes=sizes, rake=rake)
    (gap,), bet = solve(spot, target=2e-5).facing_bet, Bet(100, size, rake=rake)
    assert (gap.call, gap.bluff_share) == approx((bet.mdf, bet.bluff_share), abs=0.002)
    assert (gap.mdf, gap.formula_bluff_share) == approx((bet.mdf, bet.bluff_share))
    assert "the formula holds" in gap.reasons[-1]


@pytest.mark.parametrize(
    ("spot", "options"),
    [
        (small("Td9d6h2s2c"), {"target": 1e-4}),
        (small("Td9d6h2s2c", rake=Rake(0.1, 25)), {}),
        (small("Td9d6h2s2c", rake=Rake(0, fee=90, fee_from=200)), {}),
        (small("Td9d6h2h", rake=Rake(0.05, 12, fee=80, fee_from=250)), {}),
        (small("Td9d6h2h"), {"target": 0.001}),
        (small("Td9d6h2s2c", stack=2000, sizes={"river": {"bet": "30%,100%", "raise": "50%,allin"}}), {}),
        (small("Td9d6d2d"), {"compact": True}),
        (small("QsQh3d3c", rake=Rake(0.05)), {"max_iterations": 3}),
        (
            small(
                "Td9d6d", "TT,KQs", "AA,87s", sizes=SIZES | {"turn": {"bet": []}, "river": {"bet": "allin"}}
            ),
            {},
        ),
    ],
)
def test_exploitability_and_ev_agree_with_a_separate_best_response(spot, options):
    solution = solve(spot, **options)
    reference = BestResponse(solution)
    assert solution.exploitability == approx(reference.exploitability(), abs=3e-6)
    assert solution.ev == approx([reference.value(player, best=False) for player in (0, 1)], abs=3e-4)


@pytest.mark.parametrize("board", ["Td9d6d2d", "QsQh3d3c", "Td9d6h2h", "QsQh3d"])
def test_isomorphism_changes_nothing(board):
    """A few iterations, so that rounding cannot yet send the two runs apart. Their sketches would differ."""
    on, off = (engine_for(layout_of(small(board), relabellings=range(count))) for count in (24, 1))
    assert on.layout.cells < off.layout.cells
    figures = []
    for engine in (on, off):
        engine.improve(4)
        figures.append((engine.value(0, best=False), engine.value(1, best=False), engine.exploitability()))
    assert figures[0] == approx(figures[1], rel=2e-3)
    on, off = (solve(small(board), target=0.002, isomorphism=flag) for flag in (True, False))
    assert on.ev == approx(off.ev, abs=0.2)


def test_relabelled_suits_give_the_same_answer():
    first, second = (solve(small(board), target=0.0005) for board in ("Td9d6h2h", "Ts9s6c2c"))
    assert first.ev == approx(second.ev, abs=0.05)


@pytest.mark.parametrize("board", ["Td9d6h2s", "Td9d6h"])
def test_threads_change_not_one_bit(board):
    one, two = (solve(small(board), max_iterations=12, threads=threads) for threads in (1, 2))
    assert (one.ev, one.exploitability) == (two.ev, two.exploitability)
    assert one.node("check").combos() == two.node("check").combos()


def test_equivalent_suits_play_exactly_alike():
    solution = solve(small("Td9d6h2h"))
    first, second = (solution.node(f"check, check, {card}")._cursor.strategy for card in ("4s", "4c"))
    root = solution.node()._cursor.strategy
    spades, clubs = COMBO_NUMBERS["KsQs"], COMBO_NUMBERS["KcQc"]
    assert root[:, spades].tolist() == root[:, clubs].tolist()
    assert first[:, spades].tolist() == second[:, clubs].tolist()
    river = solution.node("check, check, 4d")._cursor.strategy
    assert river[:, spades].tolist() == river[:, clubs].tolist()


@pytest.mark.parametrize("compact", [False, True])
def test_the_memory_estimate_is_what_is_allocated(compact):
    layout = layout_of(small("Td9d6h2s", "bb_call_vs_btn", "btn_open"))
    engine = engine_for(layout, compact=compact)
    ((scratch, columns),) = engine._crew.workers
    arrays = [
        engine.tables.regrets,
        engine.tables.average,
        *engine.tables.hands,
        *columns,
        *(a for d in scratch for a in d),
    ]
    assert layout.memory(compact=compact, threads=1) == sum(
        a.nbytes for a in arrays if isinstance(a, np.ndarray)
    )


def test_a_large_tree_gets_16_bit_tables_unless_the_target_is_fine(monkeypatch):
    spot = small("Td9d6h2s")
    full, half = (memory_needed(spot, compact=compact) for compact in (False, True))
    monkeypatch.setattr("overfold.solver.fitting._LARGE", layout_of(spot).cells - 1)
    for target, compact, memory in ((0.001, True, half), (0.0009, False, full)):
        solution = solve(spot, target=target)
        assert (solution.converged, solution._engine.compact) == (True, compact)
        assert memory_needed(spot, target=target) == memory


def test_a_tree_that_would_not_fit_gets_16_bit_tables():
    spot = small("Td9d6h2s", "bb_call_vs_btn", "btn_open")
    full, half = (memory_needed(spot, compact=compact, threads=1) for compact in (False, True))
    roomy, tight = (solve(spot, threads=1, max_memory=room) for room in (full, full - 1))
    assert (roomy._engine.compact, tight._engine.compact) == (False, True)
    assert roomy._outcome.memory_bytes - tight._outcome.memory_bytes == full - half
    assert tight.ev == solve(spot, compact=True).ev
    with pytest.raises(InputError, match="even with 16-bit tables"):
        solve(spot, threads=1, max_memory=half - 1)


@pytest.mark.parametrize("rake", [Rake(0), Rake(0.45), Rake(0.1, 25), Rake(0.05, fee=130, fee_from=300)])
def test_both_players_values_at_every_kind_of_node(rake):
    """Each kind is kept against a baseline of its own: decisions, folds, deals and showdowns, raised or not."""
    sizes = {"turn": {"bet": "50%,100%", "raise": "50%"}, "river": ONE_SIZE}
    solution = solve(small("Td9d6h2s", stack=600, sizes=sizes, rake=rake), max_iterations=4)
    reference, kinds = BestResponse(solution), set()

    def walk(node):
        kinds.add(node._cursor.node.kind)
        visited, reach, paid = reference.arrive(node.line)
        for player, hands in enumerate(reference.hands):
            against = (reference.apart.T if player else reference.apart) @ reach[1 - player]
            here = (against > 1e-6) & [not {*split(hand)} & {*split(node.board)} for hand in hands]
            expected = (
                reference._walk(visited, player, reach[1 - player], paid, True)[here] / against[here]
                + paid[player]
            )
            (ours,) = node._cursor.source.evs(node._cursor, player, [node._cursor.node])
            assert ours[[COMBO_NUMBERS[hand] for hand in hands]][here] == approx(expected, abs=0.05), (
                node.line
            )
        for step in node.actions or ["8c"] * (node._cursor.node.kind == "deal"):
            walk(node.after(step))

    walk(solution.node("check"))
    assert kinds == {"decision", "fold", "deal", "showdown"}
