"""How long a player of whole hands waits, who thinks for two seconds and leaves the solution one time in ten.

A wait is from an answer to the page that has the next decision or the hand's end, without a browser's own time.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from unittest import mock

from fastapi import FastAPI
from fastapi.testclient import TestClient

from overfold.game.spot import Spot
from overfold.solver.sampling import Running
from overfold.solver.solving import load_kernels
from overfold.store.opening import open_database
from overfold.strategy.cursor import Cursor
from overfold.trainer.hands import playing
from overfold.trainer.hands.streets import solve_street
from overfold.web.app import create_app

THOUGHT, GLANCE, SLIPS = 2.0, 1.0, 0.1


def play(app: FastAPI, client: TestClient, hands: int) -> dict[str, list[float]]:
    address = client.get(f"/train?drill=hand&count={hands}&seed=1").url
    ((run, _),) = app.state.runs.values()
    player, waits = random.Random(1), defaultdict(list)

    def step(do: str, value: str = "") -> None:
        client.post(f"/train/{run.id}", json={"step": run.step, "do": do, "value": value}).raise_for_status()
        client.get(address).raise_for_status()

    while not run.over:
        time.sleep(THOUGHT if run.waiting else GLANCE)
        start = time.perf_counter()
        if not run.waiting:
            step("next")
            waits["for the next hand"].append(time.perf_counter() - start)
            continue
        chances = run.question.frequencies
        (action,) = player.choices(range(len(chances)), None if player.random() < SLIPS else chances)
        step("answer", str(action + 1))
        waits["for the grade"].append(time.perf_counter() - start)
        step("play")
        waits["for the next decision"].append(time.perf_counter() - start)
    return waits


def main(hands: int) -> None:
    costs, app = defaultdict(list), create_app(open_database())

    def timed(spot: Spot, hero: int, holding: list[int], running: Running) -> Cursor:
        """Other work runs while a solve stands still at a checkpoint, so that time is taken off."""
        spent = -time.process_time()

        def stop() -> bool:
            nonlocal spent
            spent += time.process_time()
            running.stop()
            spent -= time.process_time()
            return False

        start = solve_street(spot, hero, holding, replace(running, stop=stop))
        costs[spot.street].append(spent + time.process_time())
        return start

    load_kernels(compact=False)
    with (
        mock.patch.object(playing, "solve_street", timed),
        TestClient(app, base_url="http://127.0.0.1") as client,
    ):
        waits = play(app, client, hands)
    for name, times in waits.items():
        median, high = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(
            f"{len(times)} waits {name}: median {median:.2f} s, 95% {high:.2f} s, longest {max(times):.2f} s"
        )
    for street, times in costs.items():
        print(f"{len(times)} {street}s solved: median {statistics.median(times):.2f} processor seconds")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["OVERFOLD_HOME"] = home
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 30)
