"""How fast imported hands are graded on all cores, and how many of the mistakes found hold up with more effort.

Give hand histories with a hero, and a spot to take as the yardstick.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.review import compare
from overfold import Spot, solve
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.mistakes.batch import BatchQuestion, review_all
from overfold.mistakes.keeping import replay_of
from overfold.players.importing.adding import import_hands
from overfold.players.scope import PlayerQuestion, select_player
from overfold.review.grades import grade
from overfold.review.reports import Review
from overfold.review.story import obstacle, tell
from overfold.solver.solving import load_kernels
from overfold.store import reviews as store
from overfold.store.opening import open_database
from overfold.store.played import Played
from overfold.strategy.scale import COSTLY
from overfold.system.executors import on_cores
from overfold.system.resources import cores


def graded(hands: Sequence[Replay], effort: int) -> dict[int, Review]:
    tasks = (
        (at, (hand, tell(open_database(), hand), not effort, (), effort)) for at, hand in enumerate(hands)
    )
    with on_cores(cores(), 1) as pool:
        return {at: future.result() for at, future in pool.run(grade, tasks)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("spot", type=Path)
    arguments = parser.parse_args()
    import_hands(open_database(), Sources([arguments.file]))
    with open_database().reading() as connection:
        flops = store.flops_seen(Played(connection, select_player(connection, PlayerQuestion())))
        keys = [flop.key for flop in flops if not obstacle(flop.marks, flop.stakes.split()[0])]
        hands = [replay_of(connection, key) for key in random.Random(1).sample(keys, 100)]
    tell(open_database(), hands[0])  # Measures the ranges.
    load_kernels(compact=False)
    load_kernels(compact=True)

    yardsticks, largest = [], 0.0
    for _ in range(2):
        yardsticks.append(solve(Spot.load(arguments.spot)).solve_seconds)
        largest += review_all(open_database(), BatchQuestion(limit="20")).seconds / 40
    print(
        f"The first 40 in the order: {largest:.2f} s a hand; the yardstick: {min(yardsticks):.2f} s",
        flush=True,
    )
    start = time.perf_counter()
    reviews = graded(hands, 0)
    print(f"A random 100 of {len(keys):,}: {(time.perf_counter() - start) / 100:.2f} s a hand")
    print(dict(Counter(each.grade for result in reviews.values() for each in result.decisions)), flush=True)

    wrong = [at for at, result in reviews.items() if any(each.grade in COSTLY for each in result.decisions)]
    outcomes = Counter(
        compare(ours.grade, closer.grade)
        for place, result in graded([hands[at] for at in wrong], 1).items()
        for ours, closer in zip(reviews[wrong[place]].decisions, result.decisions, strict=True)
        if ours.grade in COSTLY
    )
    print(f"Their mistakes and blunders, with an effort of 1: {dict(outcomes)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["OVERFOLD_HOME"]:
        main()
