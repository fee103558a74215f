"""How soon ``serve --public`` answers its first visitor, and its rate for 20 clients that each ask again at once."""

import http.client
import itertools
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

from overfold.survey.shelf import list_surveys
from scripts.browsing import serving

CLIENTS, SECONDS = 20, 5
PATHS = ("/api/v1/calc?pot=100&bet={}", "/?pot=100&bet={}", "/learn", "/survey")


def ask(address: str, path: str, seconds: float = SECONDS) -> list[float]:
    connection = http.client.HTTPConnection(address.removeprefix("http://"))
    times = []
    end = time.perf_counter() + seconds
    for size in itertools.count(1):
        start = time.perf_counter()
        connection.request("GET", path.format(size))
        reply = connection.getresponse()
        if not reply.read() or reply.status != 200:
            raise RuntimeError(f"{path} answered {reply.status}")
        times.append(time.perf_counter() - start)
        if start > end:
            break
    return times


def first_visits(address: str) -> list[float]:
    """To the Survey as it opens, and then to each shipped matchup."""
    surveys = list_surveys(own=False).surveys
    queries = [{"result": survey.key, "matchup": each.name} for survey in surveys for each in survey.matchups]
    return [ask(address, f"/survey?{urlencode(query)}", 0)[0] for query in [{}, *queries]]


if __name__ == "__main__":
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as home, serving(Path(home), options=["--public"]) as address:
        print(f"Ready after {time.perf_counter() - start:.1f} s")
        first, *others = first_visits(address)
        print(f"The Survey's first visitor: {first:.3f} s, and {max(others):.3f} s for the slowest matchup")
        for path in PATHS:
            start = time.perf_counter()
            with ThreadPoolExecutor(CLIENTS) as pool:
                times = list(itertools.chain(*pool.map(ask, [address] * CLIENTS, [path] * CLIENTS)))
            rate = len(times) / (time.perf_counter() - start)
            print(f"{path}: {rate:,.0f} a second, median {statistics.median(times):.3f} s")
