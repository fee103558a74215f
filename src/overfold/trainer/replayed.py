"""A real decision after the flop, dealt again. The player's own hand is graded by its review's record alone."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.game.terms import FLOP, Street
from overfold.histories.description import describe, told
from overfold.mistakes.keeping import opened, replay_of
from overfold.review.bounties import call_plays_for_bounty
from overfold.review.following import HeadsUpHand, in_big_blinds, spot_in_big_blinds
from overfold.review.reports import Decision, Review
from overfold.review.trees import CHECK
from overfold.review.valuing import Valuing
from overfold.solver.replies import with_hand
from overfold.solver.sampling import Running, solve_sample
from overfold.store import reviews as store
from overfold.store.database import Database
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import NoGrade, Option, Verdict, estimating, judge, verdict_at
from overfold.strategy.scale import RIGHT
from overfold.text.display import in_blinds
from overfold.trainer.picking import Side, Wanted
from overfold.trainer.repeats import OTHER_CARDS, OwnMistake, present_name
from overfold.trainer.table import Table, draw

_ONLY_BETTER = "No play is surely right here, and this one is surely better than yours was."


@dataclass(frozen=True)
class ReplayedPostflop:
    """A reviewed decision, solved again in big blinds for the ranges and for other hands."""

    table: Table
    valuing: Valuing
    review: Review
    decision: Decision
    combo: int
    has_bounty: bool
    """Whether a call plays for one, which the solve leaves out."""

    @property
    def hand(self) -> str:
        return self.review.hand

    @property
    def own_side(self) -> Side:
        assert self.decision.options
        gives_up, *goes_on = (option.grade in RIGHT for option in self.decision.options)
        if gives_up and any(goes_on):
            return "mixes"
        return "gives up" if gives_up else "goes on"

    def own(self, dealer: random.Random) -> Table:
        return self._as_reviewed().holding(self.combo, dealer)

    def other(self, dealer: random.Random, side: Side | None = None) -> Table | None:
        """With other cards, on that side of the line if one is given. None if there are none to grade."""
        picked = None if self.has_bounty else self.table.picked(Wanted(side) if side else None)
        # The review tried a guessed range both ways for the real cards alone.
        if not picked or picked.shortfall or self.decision.range_is_a_guess or self.decision.prize_per_bb:
            return None
        others = picked.hands * self.valuing.clear
        others[self.combo] = 0
        if not others.any():
            return None
        combo = draw(dealer, others)
        return self._with_cards(combo).holding(combo, dealer)

    def _as_reviewed(self) -> Table:
        decision, blind, valuing = self.decision, self.review.blind, self.valuing
        assert decision.options
        assert decision.noise_floor is not None

        def recorded(cursor: Cursor, options: Sequence[Option]) -> Cursor:
            evs = [each.ev / blind for each in options]
            return with_hand(cursor, self.combo, [each.frequency for each in options], evs)

        cursor, verdicts = recorded(valuing.cursor, decision.options), list[Verdict | NoGrade]()
        better = max(decision.options, key=lambda option: option.ev)
        for action, option in enumerate(decision.options):
            verdict = verdict_at(cursor, self.combo, action, decision.noise_floor / blind, in_blinds)
            if option.grade:
                verdict = replace(verdict, grade=option.grade, ev_loss=(option.ev_loss or 0.0) / blind)
                verdicts.append(replace(verdict, headline=option.headline, why=option.why))
            elif option is better and not any(each.grade in RIGHT for each in decision.options):
                verdicts.append(replace(verdict, why=f"{_ONLY_BETTER} {option.why}"))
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

    def _with_cards(self, combo: int) -> Table:
        valuing = self.valuing
        verdicts = [valuing.verdict(combo, action) for action in range(len(valuing.cursor.actions))]
        best = int(valuing.cursor.action_evs[:, combo].argmax())
        return replace(
            self.table,
            basis=f"This is the spot of your hand {self.review.hand}, with other cards.",
            mistake=f"{self.table.mistake}{OTHER_CARDS}",
            equilibrium=valuing.equilibrium if valuing.whom else None,
            verdicts=verdicts,
            opinion=valuing.opinion(combo, best, verdicts[best]),
        )


def replay_postflop(database: Database, mistake: OwnMistake) -> ReplayedPostflop:
    with database.reading() as connection:
        stored = store.load(connection, mistake.key)
        if not (name := present_name(connection, mistake)) or not stored:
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
    cursor = there(start)
    valuing = Valuing(cursor, decision.reads, Running(), accuracy, estimating(cursor, blind=1))
    oop, ip = (str(describe(played).seats[player]) for player in hand.pair)
    table = Table(valuing.cursor, (oop, ip), hand.hero, told=told(played, until=street), mistake=name)
    has_bounty = call_plays_for_bounty(real, mistake.step, review.prizes)
    return ReplayedPostflop(table, valuing, review, decision, hand.combo, has_bounty)
