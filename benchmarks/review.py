"""How a review's grades compare with those from a far richer tree.

It takes the hero's first hands in a file that go heads-up to the river, and whose rich flop fits in ``--gigabytes``.
The reference takes minutes a hand, so ``--keep`` names a file in which its grades are kept for the next run.
"""

import argparse
import itertools
import json
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from overfold import Spot, solve
from overfold.cards.presets import WRITTEN
from overfold.game.terms import FLOP, RIVER, TURN
from overfold.histories.parsing import Parsed, parse_blocks, read_hand
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.review.following import HeadsUpHand
from overfold.review.grades import grade
from overfold.review.story import Story, tell
from overfold.review.trees import FULLER, StreetSizes, TreePlan
from overfold.solver.solving import memory_needed
from overfold.store.opening import open_database
from overfold.strategy.scale import COSTLY, RIGHT, grade_of
from overfold.theory.bet import NO_RAKE

_FLOOR = 0.02  # The review's own.
RICH: TreePlan = {
    FLOP: StreetSizes(
        (0.33, 0.75, 1.25),
        3,
        ("60%",),
        {"turn": {"bet": "66%", "raise": "60%"}, "river": {"bet": "90%", "raise": "allin"}},
    ),
    TURN: StreetSizes(
        (0.25, 0.5, 0.8, 1.25, 2.0),
        6,
        ("50%", "allin"),
        {"river": {"bet": "25%, 60%, 100%, 200%, allin", "raise": "50%, allin"}},
    ),
    RIVER: FULLER[RIVER],
}


def _story(hand: Replay) -> Story:
    """The model-written ranges are narrow enough for the reference to be solved whole."""
    story = replace(tell(open_database(), hand, presets=True), rake=NO_RAKE)
    return story.with_ranges([WRITTEN.get(f"written_{name}", name) for name in story.ranges or ()])


def _from_the_flop(hand: Replay) -> bool:
    return bool((story := _story(hand)).ranges) and story.first_street == str(FLOP)


def hands_in(path: Path, most_bytes: float) -> Iterator[Replay]:
    for block in Sources([path]):
        for each in parse_blocks([block]):
            hand = read_hand(each.reader, each.text) if isinstance(each, Parsed) else None
            if hand and hand.moves and hand.moves[-1].street == RIVER and _from_the_flop(hand):
                flop = HeadsUpHand(hand, _story(hand)).spot(FLOP, RICH, None)
                if memory_needed(flop, compact=True, threads=1) <= most_bytes:
                    yield hand


def reference(replay: Replay) -> dict[str, str]:
    """By step: the grade that the EVs give on the rich tree, with none held back."""
    hand, before, grades = HeadsUpHand(replay, _story(replay)), None, dict[str, str]()
    for street, target in ((FLOP, 0.01), (TURN, 0.002), (RIVER, 0.0002)):
        solution = solve(hand.spot(street, RICH, before), target=target, compact=street == FLOP)
        followed = hand.follow(street, solution.root)
        for each in hand.own(followed):
            evs, pot = each.cursor.action_evs[:, hand.combo], each.cursor.pot
            grades[str(each.step)] = grade_of(evs.max() - evs[each.action], _FLOOR * pot, pot)
        before = followed[-1].cursor.play(followed[-1].action)
    return grades


def compare(ours: str | None, rich: str | None) -> str:
    if ours is None or rich is None:
        return "no grade from the review" if ours is None else "no grade from the reference"
    if (ours in RIGHT and rich in RIGHT) or ours == rich:
        return "agree"
    if ours in COSTLY and rich in RIGHT:
        return "false mistake"
    return "missed mistake" if rich in COSTLY and ours in RIGHT else "one step apart"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--hands", type=int, default=25)
    parser.add_argument("--gigabytes", type=float, default=1.5)
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    kept = json.loads(arguments.keep.read_text()) if arguments.keep and arguments.keep.exists() else {}
    solve(Spot("Ks9h5d2c7h", "AA", "QQ"))  # Loads the kernels.
    times, outcomes = [], Counter[str]()
    for hand in itertools.islice(hands_in(arguments.file, arguments.gigabytes * 1e9), arguments.hands):
        start = time.perf_counter()
        grades = {str(each.step): each.grade for each in grade(hand, _story(hand), measured=False).decisions}
        times.append(time.perf_counter() - start)
        if hand.hand.id not in kept:
            kept[hand.hand.id] = reference(hand)
            if arguments.keep:
                arguments.keep.write_text(json.dumps(kept))
        outcomes.update(compare(ours, kept[hand.hand.id].get(step)) for step, ours in grades.items())
        print(f"{times[-1]:5.1f} s  {hand.hand.id}  {grades}  {kept[hand.hand.id]}", flush=True)
    print(f"median {statistics.median(times):.0f} s, slowest {max(times):.0f} s; decisions: {dict(outcomes)}")


if __name__ == "__main__":
    main()
