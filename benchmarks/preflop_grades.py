"""Grading a whole export before the flop: the time, how much is graded, and whether the short cuts change grades.

``python -m benchmarks.preflop_grades ggpoker.zip``, or ``pluribus.zip --player Pluribus`` for the control.
``--check N`` solves N of the decisions again without rounding, on the solver's usual tree and to its usual target. Half
are ones that were marked wrong. They keep their ranges, and are those with at most ``_LARGEST`` decisions after them.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from overfold.histories.sources import Sources
from overfold.mistakes.preflop import grade_preflop
from overfold.players.importing.adding import import_hands
from overfold.players.scope import PlayerQuestion, select_player
from overfold.preflop.converging import Effort, solve_tree
from overfold.preflop.moments import Moment, PreflopMove
from overfold.preflop.offers import UsualOffer
from overfold.preflop.tree import build_tree, count_decisions
from overfold.review.preflop.judging import judged, look_up_turns
from overfold.review.preflop.kept import KeptSpots
from overfold.review.preflop.scenes import move_at
from overfold.review.preflop.turns import Turn, turns_of
from overfold.store import preflop as store
from overfold.store.database import Database
from overfold.store.opening import open_database
from overfold.store.played import Played
from overfold.store.plays import read_numbered
from overfold.store.reviews import Reviewed, text_of
from overfold.strategy.scale import COSTLY, RIGHT
from overfold.system.executors import on_cores

_LARGEST = 500


def exact_loss(database: Database, turn: Turn) -> tuple[float, float] | None:
    """By the grading, and by the longer solve. Both count also what is under the floor."""
    root, usual = turn.scene.moment, UsualOffer(turn.scene.table)
    made = move_at(root, turn.move)

    def offer(moment: Moment) -> list[PreflopMove]:
        if len(moment.moves) > len(root.moves):
            return [] if moment.moves[len(root.moves)].word == "fold" else usual(moment)
        raises = usual.raises(root) if root.state.can_bet_or_raise else []
        return list(dict.fromkeys([made, root.giving_up, *usual(root), *raises]))

    with on_cores(1, None) as workers:
        kept = KeptSpots(database, workers)
        look_up_turns([turn], kept)
    if count_decisions(root, offer) > _LARGEST or not (found := judged(turn, kept)):
        return None
    decision = found.solved.decision
    play = solve_tree(turn.scene.table, build_tree(root, offer), decision.ranges, Effort(0.01))[0][root.line]
    evs = play.evs[:, turn.cell]
    return decision.loss(turn.cell, found.action), float(evs.max() - evs[0])


def check(database: Database, verdicts: list[tuple[Reviewed, store.StoredPreflop]], count: int) -> None:
    dealer = random.Random(1)
    for name, wrong in (("Marked wrong", True), ("Marked right, with another choice near", False)):
        near = [
            (key, each)
            for key, each in verdicts
            if (
                each.grade in COSTLY
                if wrong
                else each.grade in RIGHT
                and min(abs(each.call_ev or 9), abs(each.raise_ev or 9)) < 2 * each.floor_bb
            )
        ]
        outcomes, gaps = Counter[str](), []
        for key, each in dealer.sample(near, len(near)):
            with database.reading() as connection:
                text = text_of(connection, key)
            assert text
            turn = next(
                turn
                for turn in turns_of(database, read_numbered(*text), key.player).turns
                if turn.step == each.step
            )
            if losses := exact_loss(database, turn):
                floors = losses[1] / each.floor_bb
                outcomes[
                    "under half the floor"
                    if floors < 0.5
                    else "up to it"
                    if floors <= 1
                    else "up to twice"
                    if floors <= 2
                    else "more"
                ] += 1
                gaps.append(abs(losses[0] - losses[1]) / each.floor_bb)
            if len(gaps) == count // 2:
                break
        print(
            f"{name}: the longer solve's loss is {dict(outcomes)}; median gap {sorted(gaps)[len(gaps) // 2]:.2f} floors"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--player", default="")
    parser.add_argument("--check", type=int, default=0)
    parser.add_argument("--home", help="A data folder to keep the work in.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OVERFOLD_HOME"] = arguments.home or folder
        database, question = open_database(), PlayerQuestion(player=arguments.player)
        import_hands(database, Sources([arguments.file]), name=arguments.file.name)
        start = time.perf_counter()
        run = grade_preflop(database, question)
        print(f"{run.graded:,} hands in {time.perf_counter() - start:.0f} s, {len(run.faults)} failed")
        with database.reading() as connection:
            verdicts = store.verdicts_in(Played(connection, select_player(connection, question)))
            decisions, spots = connection.execute(
                "SELECT sum(decisions), (SELECT count(*) FROM preflop_spots) FROM preflop_hands"
            ).fetchone()
        grades = Counter(
            "depends on the range" if each.depends_on_range else each.grade for _, each in verdicts
        )
        wrong = sum(each.grade in COSTLY for _, each in verdicts)
        print(f"{len(verdicts):,} of {decisions:,} decisions, on {spots:,} spots: {dict(grades)}")
        print(
            f"Mistakes and blunders, also those that depend on the range: {wrong / len(verdicts):.2%}",
            flush=True,
        )
        if arguments.check:
            check(database, verdicts, arguments.check)


if __name__ == "__main__":
    main()
