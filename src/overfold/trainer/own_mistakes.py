"""Dealing a player's own mistakes again. Their own hand is graded by its review's record, and by nothing else."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.game.terms import FLOP, Street
from overfold.histories.description import describe, told
from overfold.mistakes.keeping import opened, replay_of
from overfold.review.following import HeadsUpHand, in_big_blinds, spot_in_big_blinds
from overfold.review.reports import Decision, Review
from overfold.review.trees import CHECK
from overfold.review.valuing import Valuing
from overfold.solver.replies import with_hand
from overfold.solver.sampling import Running, solve_sample
from overfold.store import reviews as store
from overfold.store.database import Database
from overfold.store.plays import TAG_MARK
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import NoGrade, Option, Verdict, judge, verdict_at
from overfold.system.caching import MB, cached_within
from overfold.text.display import in_blinds
from overfold.trainer.decisions import grade_decision
from overfold.trainer.drill import Drill, Graded, Slot
from overfold.trainer.repeats import MISTAKES, OTHER_CARDS, OwnMistake, name_of
from overfold.trainer.table import Table, draw

_AT_ONCE = 3  # So many of the player's own hands come, and then another hand in each of those spots.


@dataclass(frozen=True)
class _Replayed:
    """A reviewed decision, solved again in big blinds for the ranges and for other hands."""

    table: Table
    valuing: Valuing
    review: Review
    decision: Decision
    combo: int

    def as_reviewed(self) -> Table:
        decision, blind, valuing = self.decision, self.review.blind, self.valuing
        assert decision.options
        assert decision.noise_floor is not None

        def recorded(cursor: Cursor, options: Sequence[Option]) -> Cursor:
            evs = [each.ev / blind for each in options]
            return with_hand(cursor, self.combo, [each.frequency for each in options], evs)

        cursor, verdicts = recorded(valuing.cursor, decision.options), list[Verdict | NoGrade]()
        for action, option in enumerate(decision.options):
            verdict = verdict_at(cursor, self.combo, action, decision.noise_floor / blind, in_blinds)
            if option.grade:
                verdicts.append(
                    replace(verdict, grade=option.grade, headline=option.headline, why=option.why)
                )
            else:
                verdicts.append(NoGrade(option.why))
        return replace(
            self.table,
            cursor=cursor,
            basis=f"This is your hand {self.review.hand}, in big blinds, with the grades of its review.",
            equilibrium=recorded(valuing.equilibrium, decision.equilibrium) if decision.equilibrium else None,
            verdicts=verdicts,
            opinion=decision.second_opinion,
            doubt=decision.doubt,
        )

    def with_cards(self, combo: int) -> Table:
        valuing = self.valuing
        verdicts = [valuing.verdict(combo, action) for action in range(len(valuing.cursor.actions))]
        best = int(valuing.cursor.action_evs[:, combo].argmax())
        return replace(
            self.table,
            basis=f"This is the spot of your hand {self.review.hand}, with other cards.",
            mistake=f"{self.table.mistake}{OTHER_CARDS}",
            equilibrium=valuing.equilibrium if valuing.against else None,
            verdicts=verdicts,
            opinion=valuing.opinion(combo, best, verdicts[best]),
        )


class MistakeDrill(Drill[Table]):
    name = "mistakes"

    def __init__(self, database: Database, count: int, due: Sequence[OwnMistake]) -> None:
        self.plan = MISTAKES.dump_json(list(due[: count + _AT_ONCE])).decode()
        rounds = (due[start : start + _AT_ONCE] for start in range(0, len(due), _AT_ONCE))
        self._questions = [(each, own) for some in rounds for own in (True, False) for each in some]
        self._replayed = cached_within(200 * MB)(functools.partial(_replay, database))
        self.count = min(count, len(self._questions))

    def deal(self, slot: Slot) -> Table:
        mistake, own = self._questions[slot.number - 1]
        replayed = self._replayed(mistake)
        others = replayed.table.gradable
        others[replayed.combo] = 0
        # The review tried a guessed range both ways for the real cards alone.
        if own or not others.any() or replayed.decision.range_is_a_guess:
            return replayed.as_reviewed().holding(replayed.combo, slot.dealer)
        combo = draw(slot.dealer, others)
        return replayed.with_cards(combo).holding(combo, slot.dealer)

    def grade(self, table: Table, text: str) -> Graded:
        return grade_decision(table, text)


def _replay(database: Database, mistake: OwnMistake) -> _Replayed:
    with database.reading() as connection:
        stored = store.load(connection, mistake.key)
        name = name_of(connection, mistake.key, mistake.step)
        # A removed hand's key may since have gone to another.
        if not stored or _untagged(name) != _untagged(mistake.name):
            raise InputError("mistakes", "a hand that was to be dealt, or its review, has been removed")
        real = replay_of(connection, mistake.key)
    review = opened(stored)
    decision = next((each for each in review.decisions if each.step == mistake.step), None)
    if not decision or not decision.spot or not decision.options:
        raise InputError("mistakes", "a decision that was to be dealt no longer has a grade")
    street, (played, _) = Street.named(decision.street), in_big_blinds(real, review.rake)
    hand, accuracy = HeadsUpHand(played, review), CHECK.targets(FLOP)[0]

    def there(start: Cursor) -> Cursor:
        return next(each.cursor for each in hand.follow(street, start) if each.step == mistake.step)

    def settled(start: Cursor) -> bool:
        return bool(judge(there(start), hand.combo, 0, accuracy=accuracy))

    spot, sample, targets = (
        spot_in_big_blinds(read_spot(decision.spot), review.blind),
        CHECK.sample(street),
        CHECK.targets(street),
    )
    start = solve_sample(spot, sample, targets, Running(), holding=hand.holding, enough=settled)
    valuing = Valuing(there(start), decision.reads, Running(), accuracy, in_blinds)
    oop, ip = (str(describe(played).seats[player]) for player in hand.pair)
    table = Table(valuing.cursor, (oop, ip), hand.hero, told=told(played, until=street), mistake=name)
    return _Replayed(table, valuing, review, decision, hand.combo)


def _untagged(name: str) -> str:
    """The site and the number. A tag comes and goes as other hands with that number do.

    >>> _untagged("winamax 7~3fa9c1 12"), _untagged("winamax 7 12")
    ('winamax 7', 'winamax 7')
    """
    return name.rpartition(" ")[0].partition(TAG_MARK)[0]
