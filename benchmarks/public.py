"""The rate at which ``serve --public`` answers 20 clients on loopback, each of which asks again at once."""

import http.client
import itertools
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, serving(Path(home), options=["--public"]) as address:
        for path in PATHS:
            first, start = ask(address, path, 0)[0], time.perf_counter()
            with ThreadPoolExecutor(CLIENTS) as pool:
                times = list(itertools.chain(*pool.map(ask, [address] * CLIENTS, [path] * CLIENTS)))
            rate = len(times) / (time.perf_counter() - start)
            print(
                f"{path}: {rate:,.0f} a second, median {statistics.median(times):.3f} s, the first {first:.2f} s"
            )
