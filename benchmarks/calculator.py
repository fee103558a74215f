"""How long ``overfold calc`` takes as a process, and how long the page takes to answer a keystroke."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scripts.browsing import browsing, serving

RUNS = 40
# From the key going down to the frame that shows the new answer.
_STOPWATCH = """() => {
    window.times = [];
    let pressed;
    document.addEventListener("keydown", (event) => (pressed = event.timeStamp));
    const stop = () => times.push(performance.now() - pressed);
    document.addEventListener("answered", () => requestAnimationFrame(stop));
}"""


def time_processes() -> dict[str, list[float]]:
    commands = {
        "overfold calc 100 66": [str(Path(sys.executable).with_name("overfold")), "calc", "100", "66"],
        "python -c pass": [sys.executable, "-c", "pass"],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(RUNS):
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            times[name].append(1000 * (time.perf_counter() - start))
    return times


def time_keystrokes() -> list[float]:
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as address, browsing() as browser:
        page = browser.new_page()
        page.goto(address)
        page.wait_for_selector("#size-chart svg")
        page.evaluate(_STOPWATCH)
        page.focus("#bet")
        page.keyboard.press("End")
        for run in range(RUNS):
            page.keyboard.press("5" if run % 2 else "Backspace")
            page.wait_for_timeout(150)
        return list(page.evaluate("times"))


if __name__ == "__main__":
    for name, times in {**time_processes(), "keystroke to answer": time_keystrokes()}.items():
        print(f"{name:24} median {statistics.median(times):4.0f} ms, slowest {max(times):4.0f} ms")
