"""Exact per-combo flop equity against the C++ package xiapl, which must be installed to run this."""

import statistics
import time
from collections.abc import Callable

from xiapl.card import Card
from xiapl.range import Range as PeerRange
from xiapl.simulation import SimulationOptions, calculate_range_equity

from overfold import Range, range_equity

BOARDS = ("Ks9h5d", "Td9d6h", "Ah8h3h")
RUNS = 15


def compare(board: str) -> None:
    ranges = Range("written_bb_call_vs_btn"), Range("written_btn_open")
    theirs = [PeerRange.from_string(hands.text) for hands in ranges]
    mask = sum(1 << Card.from_string(board[at : at + 2]).id for at in (0, 2, 4))
    options = SimulationOptions.exact()
    options.threads = 1
    runs: dict[str, Callable[[], float]] = {
        "overfold": lambda: range_equity(*ranges, board).equity[0],
        "xiapl": lambda: calculate_range_equity(*theirs, mask, options).hero_aggregate_equity,
    }
    answers = [run() for run in runs.values()]  # This also warms both up.
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(RUNS):
        for name, run in runs.items():
            start = time.perf_counter()
            run()
            times[name].append(1000 * (time.perf_counter() - start))
    ours, peer = map(statistics.median, times.values())
    gap = abs(answers[0] - answers[1])
    print(
        f"{board}: overfold {ours:.1f} ms, xiapl {peer:.1f} ms, {peer / ours:.1f} times; equities differ by {gap:.0e}"
    )


if __name__ == "__main__":
    for board in BOARDS:
        compare(board)
