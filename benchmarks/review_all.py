"""How fast a hero's hands are graded after the flop on all cores, and how well their rate of loss is known by then."""

import argparse
import itertools
import os
import tempfile
import time
from pathlib import Path

from benchmarks.review import case_of, random_hands
from overfold.histories.sources import Sources
from overfold.mistakes.batch import BatchQuestion, review_all
from overfold.mistakes.totals import mistakes
from overfold.players.importing.adding import import_hands
from overfold.players.scope import PlayerQuestion
from overfold.review.grades import grade
from overfold.solver.solving import load_kernels
from overfold.store.database import Database
from overfold.store.opening import open_database
from overfold.system.executors import on_cores
from overfold.system.resources import cores


def time_random_hands(database: Database, count: int) -> None:
    start = time.perf_counter()
    cases = [case_of(database, replay) for replay in itertools.islice(random_hands(database), count)]
    print(f"Ranges and reads, once after an import: {time.perf_counter() - start:.0f} s on one core")
    tasks = ((at, (case.replay, case.story, True, case.reads)) for at, case in enumerate(cases))
    start = time.perf_counter()
    with on_cores(cores(), 1) as pool:
        for _, future in pool.run(grade, tasks):
            future.result()
    print(f"{count} random hands: {(time.perf_counter() - start) / count:.2f} s a hand", flush=True)


def rate_after(database: Database, seconds: float) -> None:
    end = time.monotonic() + seconds
    review_all(database, BatchQuestion(street="postflop"), stop=lambda: time.monotonic() > end)
    found = mistakes(database, PlayerQuestion())
    print(f"After {seconds:.0f} s: {found.rate} bb/100. {found.certainty}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--hands", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=300)
    arguments = parser.parse_args()
    import_hands(open_database(), Sources([arguments.file]))
    load_kernels(compact=False)
    load_kernels(compact=True)
    time_random_hands(open_database(), arguments.hands)
    rate_after(open_database(), arguments.seconds)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["OVERFOLD_HOME"]:
        main()
