"""The memory that views and reviews really take, at their usual size and at ten times that. Linux only.

Each case runs in a process of its own, which may not take more than 4 GB of addresses. A figure is how far the
resident memory rose above that of a warm process, at its highest.
"""

import argparse
import multiprocessing
import os
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import psutil

from overfold import Spot, solve
from overfold.game.tree import build_tree
from overfold.mistakes.keeping import review
from overfold.review.finding import pasted_hand
from overfold.solver.fitting import memory_needed
from overfold.solver.policy import solution_at_hand
from overfold.solver.solution import Solution
from overfold.solver.solving import load_kernels
from overfold.store.opening import open_database
from overfold.web.pages.solver.view import node_view

CAP = 4 * 10**9
LIMPED = "written_bb_check_vs_limp", "written_open_limp"
RIVER, WIDE = "Ks9h5d2c7h", ("written_bb_call_vs_btn", "written_btn_open")
SIZES = {"river": {"bet": "25%, 50%, 100%", "raise": "50%, 100%"}}
MORE_SIZES = {"river": {"bet": "25%, 50%, 100%", "raise": "50%, 100%, 200%"}}
ONE_SIZE = {street: {"bet": "66%", "raise": "none"} for street in ("flop", "turn", "river")}


def three_hands(stack: float) -> Spot:
    return Spot(RIVER, "KhKd", "AsAc", middle_range="AdKc", pot=5.5, stack=stack, sizes=SIZES)


def three_ranges(stack: float) -> Spot:
    return Spot(RIVER, "top 27%", "top 29%", middle_range="top 25%", pot=5.5, stack=stack, sizes=SIZES)


def look_at(solution: Solution) -> None:
    """Every player's view of each node on one line, as the page makes it."""
    cursor = solution.root
    while cursor.node.children:
        for position in cursor.positions:
            node_view(solution, 0.005, cursor.line, position, show_equity=False)
        if cursor.to_act:
            cursor = cursor.play(min(1, len(cursor.actions) - 1))
        else:
            cursor = cursor.deal(min(set(range(52)) - set(cursor.board)))


def view(make: Callable[[], Spot]) -> str:
    spot = make()
    solution = solve(spot, max_iterations=3, threads=1)
    look_at(solution)
    solution.save(Path(os.environ["OVERFOLD_HOME"]) / "spot.ofs")
    del solution
    nodes = sum(map(len, build_tree(spot)))
    return f"{nodes:,} nodes, estimated at {memory_needed(spot, threads=1) / 1e6:.0f} MB"


def change_the_stack(times: int) -> str:
    for change in range(times):
        solution = solution_at_hand(three_hands(97 + change), (), 0.005)
        assert solution
        node_view(solution, 0.005, "", "", show_equity=False)
    return "solved as typed"


def raising_war(street: str, increases: Sequence[int], stack: int = 5000) -> str:
    """A limped pot that is checked down, but for one street's bet of a big blind and its raises."""
    lines = [
        "PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2024/03/09 21:04:05 ET",
        "Table 'Q' 2-max Seat #1 is the button",
        f"Seat 1: Ann (${stack} in chips)\nSeat 2: Bob (${stack} in chips)",
        "Ann: posts small blind $1\nBob: posts big blind $2",
        "*** HOLE CARDS ***\nDealt to Ann [Ah Qh]\nAnn: calls $1\nBob: checks",
    ]
    war, total = ["Bob: bets $2"], 2
    for number, increase in enumerate(increases):
        total += increase
        war.append(f"{('Ann', 'Bob')[number % 2]}: raises ${increase} to ${total}")
    war.append(f"{('Ann', 'Bob')[len(increases) % 2]}: calls ${increases[-1]}")
    for name, cards in (("flop", "[Qs 7d 2c]"), ("turn", "[Qs 7d 2c] [9h]"), ("river", "[Qs 7d 2c 9h] [3s]")):
        lines += [
            f"*** {name.upper()} *** {cards}",
            *(war if name == street else ["Bob: checks\nAnn: checks"]),
        ]
    pot = 4 + 2 * total
    lines += ["*** SHOW DOWN ***", f"Ann collected ${pot} from pot", "*** SUMMARY ***"]
    return "\n".join([*lines, f"Total pot ${pot} | Rake $0"])


def review_war(street: str, increases: Sequence[int]) -> str:
    text = raising_war(street, increases, stack=max(200, sum(increases) + 10))
    result = review(open_database(), pasted_hand(text), ranges=LIMPED)
    return f"{sum(bool(each.spot) for each in result.decisions)} of {len(result.decisions)} decisions solved"


CASES: dict[str, Callable[[], str]] = {
    "three hands": partial(view, partial(three_hands, 97)),
    "three hands, deep": partial(view, partial(three_hands, 300)),
    "three ranges": partial(view, partial(three_ranges, 10)),
    "three ranges, deep": partial(view, partial(three_ranges, 40)),
    "river": partial(view, partial(Spot, RIVER, *WIDE, sizes=MORE_SIZES)),
    "river, deep": partial(view, partial(Spot, RIVER, *WIDE, stack=970, sizes=MORE_SIZES)),
    "turn": partial(view, partial(Spot, RIVER[:8], *WIDE)),
    "flop": partial(view, partial(Spot, "Td9d6h", *WIDE, sizes=ONE_SIZE)),
    "2 stacks": partial(change_the_stack, 2),
    "20 stacks": partial(change_the_stack, 20),
    "2 raises": partial(review_war, "flop", [2, 4]),
    "6 minimum raises": partial(review_war, "flop", [2] * 6),
    "60 minimum raises": partial(review_war, "flop", [2] * 60),
    "60 growing raises": partial(review_war, "flop", range(2, 62)),
    "60 growing raises, turn": partial(review_war, "turn", range(2, 62)),
    "60 growing raises, river": partial(review_war, "river", range(2, 62)),
}


def measure(name: str) -> None:
    process = psutil.Process()
    process.rlimit(psutil.RLIMIT_AS, (CAP, CAP))
    load_kernels(compact=True)
    for middle in (None, "QQ"):
        look_at(solve(Spot(RIVER, "AA", "KK", middle_range=middle, max_raises=0)))
    Path("/proc/self/clear_refs").write_text("5")  # The highest so far is forgotten.
    before = process.memory_info().rss
    remark = CASES[name]()
    highest = 1024 * int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    print(f"{name:26} {(highest - before) / 1e6:6.0f} MB  {remark}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"by default all: {'; '.join(CASES)}")
    for name in parser.parse_args().cases or CASES:
        with tempfile.TemporaryDirectory() as os.environ["OVERFOLD_HOME"]:
            case = multiprocessing.get_context("spawn").Process(target=measure, args=(name,))
            case.start()
            case.join()
