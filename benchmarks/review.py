"""How long a review takes on all cores, for the hero's hands in a file that go heads-up to the river."""

import argparse
import itertools
import statistics
import time
from pathlib import Path

from overfold import Spot, solve
from overfold.game.terms import RIVER
from overfold.histories.parsing import Parsed, parse_blocks, read_hand
from overfold.histories.sources import Sources
from overfold.review.grades import review
from overfold.review.story import tell

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--hands", type=int, default=8)
    arguments = parser.parse_args()
    solve(Spot("Ks9h5d2c7h", "AA", "QQ"))  # Loads the kernels.
    parsed = (
        each
        for block in Sources([arguments.file])
        for each in parse_blocks([block])
        if isinstance(each, Parsed)
    )
    hands = (read_hand(each.reader, each.text) for each in parsed)
    times = []
    for hand in itertools.islice(
        (hand for hand in hands if hand.moves and hand.moves[-1].street == RIVER and tell(hand).ranges),
        arguments.hands,
    ):
        start = time.perf_counter()
        result = review(hand)
        times.append(time.perf_counter() - start)
        print(
            f"{times[-1]:5.1f} s  {result.board}  {result.ranges}  {[each.grade for each in result.decisions]}",
            flush=True,
        )
    print(f"median {statistics.median(times):.0f} s, slowest {max(times):.0f} s")
