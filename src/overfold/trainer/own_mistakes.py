"""Dealing a player's own decisions again, on any street."""

import functools
from collections.abc import Sequence

from overfold.store.database import Database
from overfold.system.caching import MB, cached_within
from overfold.trainer.decisions import grade_decision
from overfold.trainer.drill import Drill, Graded, Slot
from overfold.trainer.preflop.question import PreflopQuestion, grade_preflop
from overfold.trainer.preflop.replayed import ReplayedPreflop, replay_preflop
from overfold.trainer.repeats import MISTAKES, OwnMistake
from overfold.trainer.replayed import ReplayedPostflop, replay_postflop
from overfold.trainer.table import Table

_AT_ONCE = 3  # So many of the player's own hands come, and then another hand in each of those spots.


class OwnSpotsDrill(Drill[Table | PreflopQuestion]):
    """What the drills of real decisions share."""

    def __init__(self, database: Database) -> None:
        self.replayed = cached_within(200 * MB)(functools.partial(_replay, database))

    def grade(self, question: Table | PreflopQuestion, text: str) -> Graded:
        if isinstance(question, PreflopQuestion):
            return grade_preflop(question, text)
        return grade_decision(question, text)


class MistakeDrill(OwnSpotsDrill):
    name = "mistakes"

    def __init__(self, database: Database, count: int, due: Sequence[OwnMistake]) -> None:
        super().__init__(database)
        self.plan = MISTAKES.dump_json(list(due[: count + _AT_ONCE])).decode()
        rounds = (due[start : start + _AT_ONCE] for start in range(0, len(due), _AT_ONCE))
        self._questions = [(each, own) for some in rounds for own in (True, False) for each in some]
        self.count = min(count, len(self._questions))

    def deal(self, slot: Slot) -> Table | PreflopQuestion:
        mistake, own = self._questions[slot.number - 1]
        replayed = self.replayed(mistake)
        other = None if own else replayed.other(slot.dealer)
        return other or replayed.own(slot.dealer)


def _replay(database: Database, mistake: OwnMistake) -> ReplayedPostflop | ReplayedPreflop:
    return replay_preflop(database, mistake) if mistake.preflop else replay_postflop(database, mistake)
