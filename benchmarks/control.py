"""The control for grades: Pluribus, which beat professionals, should be graded nearly clean.

``python -m benchmarks.control pluribus.zip`` grades random hands of its own against equilibrium, with ranges that
are fitted to all the other hands.
"""

import argparse
import os
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from overfold import stats
from overfold.histories.outcomes import review_marks
from overfold.histories.parsing import hands_in
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.players.measured.choices import lines_of
from overfold.players.measured.models import Model, table_of
from overfold.review.grades import grade
from overfold.review.story import Story, obstacle, tell
from overfold.store.opening import open_database
from overfold.strategy.scale import COSTLY
from overfold.system.executors import on_cores
from overfold.system.resources import cores
from scripts.preflop_model import fit_network

PLAYER = "Pluribus"


def tasks(hands: list[Replay], model: Model) -> Iterator[tuple[str, tuple[Replay, Story, bool]]]:
    for played in hands:
        story, lines = tell(open_database(), played, PLAYER), lines_of(played)
        ranges = [model.range_for(lines[player]).text for player in story.heads_up or ()]
        yield played.hand.id, (played, story.with_ranges(ranges), True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--hands", type=int, default=100)
    arguments = parser.parse_args()
    hands = [each for each in hands_in(Sources([arguments.file])) if isinstance(each, Replay)]
    gradable = [each for each in hands if not obstacle(review_marks(each).get(PLAYER, 0), each.hand.limit)]
    chosen = random.Random(1).sample(gradable, arguments.hands)
    left_out = {each.hand.id for each in chosen}
    model = table_of(fit_network([each for each in hands if each.hand.id not in left_out]))
    decisions = []
    with on_cores(cores(), 1) as pool:
        for number, future in pool.run(grade, tasks(chosen, model)):
            decisions += (own := [each for each in future.result().decisions if each.ev_loss_range_bb])
            for each in own:
                if each.grade in (*COSTLY, None):
                    print(number, each.street, each.headline, flush=True)
    wrong = sum(each.grade in COSTLY and not each.depends_on_range for each in decisions)
    low, high = stats.interval(wrong, len(decisions))
    print(f"{len(chosen)} of {len(gradable):,} hands: {dict(Counter(each.grade for each in decisions))}")
    print(f"{wrong} firm mistakes in {len(decisions)} decisions, likely {low:.1%} to {high:.1%}")
    print(f"{sum(each.ev_loss_bb or 0 for each in decisions):.1f} bb lost by their grades")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["OVERFOLD_HOME"]:
        main()
