"""How long the Train page takes to show the next spot, for a player who answers within a second."""

import statistics
import tempfile
import time
from pathlib import Path

from scripts.browsing import browsing, serving

SPOTS = 40

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as address, browsing() as browser:
        page = browser.new_page()
        for drill in ("defend", "bet"):
            page.goto(f"{address}/train?drill={drill}&count={SPOTS + 1}&seed=1")
            times = []
            for _ in range(SPOTS):
                page.wait_for_selector(".actions")
                page.wait_for_timeout(500)
                page.keyboard.press("1")
                page.wait_for_selector("#grade")
                page.wait_for_timeout(500)
                start = time.perf_counter()
                page.keyboard.press("n")
                page.wait_for_function("() => document.querySelector('.actions')")
                times.append(1000 * (time.perf_counter() - start))
            print(f"{drill:7} median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")
