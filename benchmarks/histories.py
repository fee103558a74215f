"""Import against pokerkit's parser, and import and every view of a million hands.

Give a PokerStars cash-game file; its hands are repeated under new numbers, dates and opponents' names. So are their
grades before the flop, which are really worked out for the first round of them.
"""

import argparse
import itertools
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
from pokerkit import HandHistory

from benchmarks.public import ask
from overfold.histories.parsing import Parsed, parse_blocks, read_hand
from overfold.histories.sources import Sources
from overfold.mistakes.preflop import grade_preflop
from overfold.players.importing.adding import import_hands
from overfold.players.scope import PlayerQuestion
from overfold.store.database import transaction
from overfold.store.opening import open_database
from overfold.store.packing import pack
from scripts.browsing import serving

_HALF_A_YEAR = "until=2025-06-30"
_COMMANDS = (
    "results --by seat",
    "results --player p1x0",
    "hands --sort pot",
    "audit --player hero --by auto",
    "audit --player pool --by auto",
    "audit --player p1x0 --by auto",
    "leaks",
    "leaks --change preflop-open-bb-fold",
)
_PAGES = (
    "/players?",
    "/players?who=pool",
    "/players?player=p1x0",
    "/players/played?",
    "/players/hands?who=pool&street=flop",
    "/players/frequencies?",
    "/players/change?change=preflop-open-bb-fold",
)


def pokerkit_reads(text: str) -> int:
    with warnings.catch_warnings(action="ignore"):
        return sum(1 for _ in HandHistory.from_pokerstars(text))


def usable_in(path: Path) -> list[Parsed]:
    """The hands that both programs read."""
    parsed = [each for each in parse_blocks(list(Sources([path]))) if isinstance(each, Parsed)]
    return [each for each in parsed if pokerkit_reads(each.text + "\n\n\n")]


def hands_like(path: Path) -> Iterator[str]:
    """Without end."""
    usable = [(each, list(read_hand(each.reader, each.text).hand.stacks)) for each in usable_in(path)]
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


def repeat_grades(source: Path, folder: Path, home: Path) -> None:
    """Grade one round of the hands in a data folder of its own, and give every hand in ``home`` its like's grades."""
    os.environ["OVERFOLD_HOME"], count = str(folder / "graded"), len(usable_in(source))
    import_hands(graded := open_database(), Sources([write(folder / "round.txt", source, count)]))
    grade_preflop(graded, PlayerQuestion(), workers=1)
    os.environ["OVERFOLD_HOME"] = str(home)
    with open_database().writing() as connection:
        connection.execute("ATTACH ? AS graded", [str(graded.path)])
        with transaction(connection):
            for table in ("preflop_hands", "preflop_decisions"):
                _, *columns = (name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})"))
                connection.execute(
                    f"""INSERT INTO main.{table} SELECT id, {", ".join(f"own.{name}" for name in columns)}
                    FROM main.hands CROSS JOIN graded.{table} AS own ON hand = (id - 1) % {count} + 1"""
                )
        pack(connection)


def time_views(home: Path) -> None:
    """Each without dates and for half a year, as the first time that it is asked for. Medians of 3."""

    def median(view: Callable[[str], float], asked: str) -> float:
        times = []
        for _ in range(3):
            shutil.rmtree(home / "worked-out", ignore_errors=True)
            times.append(view(asked))
        return statistics.median(times)

    os.environ["OVERFOLD_HOME"] = str(home)
    for command in _COMMANDS:
        both = (command, f"{command} --{_HALF_A_YEAR}")
        print(*(f"{median(lambda words: timed(*words.split())[0], each):5.2f} s" for each in both), command)
    with serving(home) as address:
        for page in _PAGES:
            both = (page, f"{page}&{_HALF_A_YEAR}")
            print(*(f"{median(lambda path: ask(address, path, 0)[0], each):5.2f} s" for each in both), page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    source = parser.parse_args().file
    with tempfile.TemporaryDirectory() as name:
        folder, home = Path(name), Path(name, "million")
        against_pokerkit(source, folder)
        os.environ["OVERFOLD_HOME"] = str(home)
        seconds, peak = timed("import", str(write(folder / "hands.txt", source, 1_000_000)))
        print(f"A million hands: import {seconds:.0f} s and {peak:.0f} MB on all cores")
        print(f"{timed('range', 'hero_btn_open')[0]:.0f} s to measure ranges")
        repeat_grades(source, folder, home)
        time_views(home)


if __name__ == "__main__":
    os.environ["OVERFOLD_NO_GRADE"] = "1"  # It would run beside the timings.
    main()
