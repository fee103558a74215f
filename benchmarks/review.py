"""How a review's grades compare with those of a reference that has fuller trees, larger samples and finer targets.

It takes random hands of a file's hero that are heads-up from the flop and have two or more decisions after it. Both
sides have the same ranges, rake and reads. The reference is slow, so ``--keep`` names a file that holds its losses
for the next run.
"""

import argparse
import itertools
import json
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from overfold.exploit.covering import leads_in, reads_in
from overfold.game.terms import FLOP, RIVER, TURN, Street
from overfold.game.tree import is_all_in
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.mistakes.keeping import replay_of
from overfold.players.importing.adding import import_hands
from overfold.players.scope import PlayerQuestion, select_player
from overfold.review.following import HeadsUpHand, end_of
from overfold.review.grades import grade
from overfold.review.reads import AppliedRead
from overfold.review.reports import ungraded_after_flop
from overfold.review.story import Story, obstacle, tell
from overfold.review.trees import FULLER
from overfold.review.valuing import Valuing
from overfold.solver.sampling import Running, Sample, solve_sample
from overfold.store import reviews as store
from overfold.store.database import Database
from overfold.store.opening import open_database
from overfold.store.played import Played
from overfold.strategy.scale import COSTLY, REAL_HAND_ACCURACY, RIGHT, floor_share, grade_of

_SAMPLES = {FLOP: Sample(160, few_rivers=True, seed=2), TURN: Sample(250, seed=2), RIVER: Sample()}
_TARGETS = {FLOP: 0.008, TURN: 0.003, RIVER: 0.0003}
_ONE_THREAD = Running(threads=1)


class Case(NamedTuple):
    replay: Replay
    story: Story
    reads: Sequence[AppliedRead]

    @property
    def is_big_blind_against_button(self) -> bool:
        seats = {step.player: step.seat for step in self.story.steps}
        return [seats[player] for player in self.story.heads_up or ()] == ["BB", "BTN"]


class Loss(NamedTuple):
    grade: str
    bb: float


def random_hands(database: Database) -> Iterator[Replay]:
    """All of the hero's that can be graded after the flop, in a seeded order."""
    with database.reading() as connection:
        flops = store.flops_seen(Played(connection, select_player(connection, PlayerQuestion())))
    keys = [flop.key for flop in flops if not obstacle(flop.marks, flop.stakes.split()[0])]
    for key in random.Random(2).sample(keys, len(keys)):
        with database.reading() as connection:
            replay = replay_of(connection, key)
        yield replay


def case_of(database: Database, replay: Replay) -> Case:
    story = tell(database, replay)
    return Case(replay, story, reads_in(database, leads_in(database, replay, story), _ONE_THREAD))


def reference(case: Case) -> dict[str, Loss]:
    """By step: what the EVs say, with no grade held back."""
    hand, before, losses = HeadsUpHand(case.replay, case.story), None, dict[str, Loss]()
    last = case.replay.moves[max(ungraded_after_flop(case.story))].street
    for street in list(Street)[FLOP : last + 1]:
        spot = hand.spot(street, FULLER, before)
        start = solve_sample(spot, _SAMPLES[street], [_TARGETS[street]], _ONE_THREAD, holding=hand.holding)
        followed = hand.follow(street, start)
        for each in hand.own(followed):
            reads, real = [read for read in case.reads if read.step == each.step], (hand.combo, each.action)
            cursor = Valuing(each.cursor, reads, _ONE_THREAD, REAL_HAND_ACCURACY, str, real).cursor
            evs, floor = cursor.action_evs[:, hand.combo], floor_share(REAL_HAND_ACCURACY) * cursor.pot
            behind = float(evs.max() - evs[each.action])
            found = grade_of(behind, floor, cursor.pot)
            losses[str(each.step)] = Loss(found, 0.0 if found in RIGHT else behind / case.story.blind)
        before = end_of(start, followed)
        if before.node.kind != "deal" or is_all_in(before.node, spot):
            break
    return losses


def compare(ours: str | None, rich: str | None) -> str:
    if rich is None:
        return "no grade from the reference"
    if ours is None:
        return "withheld mistake" if rich in COSTLY else "withheld otherwise"
    if (ours in RIGHT and rich in RIGHT) or ours == rich:
        return "agree"
    if ours in COSTLY and rich in RIGHT:
        return "false mistake"
    return "missed mistake" if rich in COSTLY and ours in RIGHT else "one step apart"


def measure(database: Database, hands: int, keep: Path | None) -> None:
    kept = json.loads(keep.read_text()) if keep and keep.exists() else {}
    cases = (case_of(database, replay) for replay in random_hands(database))
    fitting = (
        case
        for case in cases
        if case.story.first_street == str(FLOP) and len(ungraded_after_flop(case.story)) > 1
    )
    counts, lost_bb, seconds = Counter[str](), [0.0, 0.0], 0.0
    for case in itertools.islice(fitting, hands):
        if (name := case.story.hand) not in kept:
            kept[name] = reference(case)
            if keep:
                keep.write_text(json.dumps(kept))
        start = time.process_time()
        decisions = grade(case.replay, case.story, False, case.reads, threads=1).decisions
        seconds += time.process_time() - start
        counts["hands of the big blind against the button"] += case.is_big_blind_against_button
        for ours in decisions:
            rich, rich_bb = kept[name].get(str(ours.step), (None, 0.0))
            counts[outcome := compare(ours.grade, rich)] += 1
            counts["mistakes shown"] += ours.grade in COSTLY
            counts["mistakes of the reference"] += rich in COSTLY
            lost_bb = [lost_bb[0] + (ours.ev_loss_bb or 0), lost_bb[1] + rich_bb]
            if outcome != "agree":
                span = " to ".join(f"{end:.2f}" for end in ours.ev_loss_range_bb or ())
                print(f"{name} {ours.street}: {ours.grade} ({span} bb), against {rich} ({rich_bb:.2f} bb)")
    for name, count in sorted(counts.items()):
        print(f"{count:4}  {name}")
    print(f"Lost: {lost_bb[0]:.1f} bb, against {lost_bb[1]:.1f}. {seconds / hands:.2f} core-seconds a hand.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--hands", type=int, default=100)
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    import_hands(open_database(), Sources([arguments.file]))
    measure(open_database(), arguments.hands, arguments.keep)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["OVERFOLD_HOME"]:
        main()
