"""Import against pokerkit's parser, and import and audit as the number of hands grows.

Give a PokerStars cash-game file; its hands are repeated under new numbers, dates and opponents' names.
"""

import argparse
import itertools
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import psutil
from pokerkit import HandHistory

from overfold.histories.parsing import Parsed, parse_blocks, read_hand
from overfold.histories.sources import Sources
from overfold.players.importing.adding import import_hands
from overfold.store.opening import open_database

_ANSWERS = (
    "results --by seat",
    "audit --player hero --by auto",
    "audit --player hero --by auto --since 2025-07-01",
    "audit --player pool --by auto",
    "audit --player p1x0 --by auto",
    "results --player p1x0",
)


def pokerkit_reads(text: str) -> int:
    with warnings.catch_warnings(action="ignore"):
        return sum(1 for _ in HandHistory.from_pokerstars(text))


def hands_like(path: Path) -> Iterator[str]:
    """Without end, those hands of the file that both programs read."""
    parsed = [each for each in parse_blocks(list(Sources([path]))) if isinstance(each, Parsed)]
    usable = [
        (each, list(read_hand(each.reader, each.text).hand.stacks))
        for each in parsed
        if pokerkit_reads(each.text + "\n\n\n")
    ]
    for number, (hand, names) in enumerate(itertools.cycle(usable)):
        text = hand.text.replace(hand.number, str(10**11 + number), 1)
        text = re.sub(
            r"\d{4}/\d\d/\d\d", f"2025/{number // 84_000 % 12 + 1:02}/{number // 3000 % 28 + 1:02}", text
        )
        for seat, name in enumerate(names):
            if name != hand.hero_name:
                text = text.replace(name, f"p{seat}x{number // 200 * 7919 % 5000}")
        yield text + "\n\n\n"


def write(path: Path, source: Path, count: int) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(itertools.islice(hands_like(source), count))
    return path


def against_pokerkit(source: Path, folder: Path) -> None:
    ours, theirs = write(folder / "ours.txt", source, 20_000), write(folder / "theirs.txt", source, 1000)
    rates: dict[str, list[float]] = {"overfold": [], "pokerkit": []}
    for run in range(5):
        os.environ["OVERFOLD_HOME"] = str(folder / f"home{run}")
        start = time.perf_counter()
        rates["overfold"].append(
            import_hands(open_database(), Sources([ours]), workers=1).imported / (time.perf_counter() - start)
        )
        start = time.perf_counter()
        rates["pokerkit"].append(pokerkit_reads(theirs.read_text("utf-8")) / (time.perf_counter() - start))
    fast, slow = map(statistics.median, rates.values())
    print(
        f"one core: overfold imports {fast:,.0f} hands a second, pokerkit parses {slow:,.0f}: {fast / slow:.1f} times"
    )


def timed(*arguments: str) -> tuple[float, float]:
    """Seconds, and the most megabytes in use by the command and its workers together."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "overfold", *arguments]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.02)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    source = parser.parse_args().file
    with tempfile.TemporaryDirectory() as folder:
        against_pokerkit(source, Path(folder))
        for count in (100_000, 1_000_000):
            os.environ["OVERFOLD_HOME"] = f"{folder}/{count}"
            seconds, peak = timed("import", str(write(Path(folder, "hands.txt"), source, count)))
            print(f"{count:9,} hands: import {seconds:.0f} s and {peak:.0f} MB on all cores", flush=True)
            for command in _ANSWERS:
                seconds = statistics.median(timed(*command.split())[0] for _ in range(3))
                print(f"    {seconds:.2f} s  {command}", flush=True)
            print(f"    {timed('range', 'hero_btn_open')[0]:.0f} s to measure ranges", flush=True)


if __name__ == "__main__":
    os.environ["OVERFOLD_NO_GRADE"] = "1"  # It would run beside the timings.
    main()
