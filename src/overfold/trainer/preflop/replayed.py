"""A real decision before the flop, dealt again from the solve that its review uses."""

import random
from dataclasses import dataclass, replace

from overfold.cards.deck import COMBO_NAMES, COMBO_OF, read_cards
from overfold.errors import InputError
from overfold.mistakes.keeping import replay_of
from overfold.preflop.wording import describe_table
from overfold.review.bounties import call_plays_for_bounty
from overfold.review.preflop.judging import solved_decision
from overfold.review.prizes import prizes_for
from overfold.store.database import Database
from overfold.trainer.picking import SIDES, Side
from overfold.trainer.preflop.hands import cards_of, hands_on, wrong_at
from overfold.trainer.preflop.question import PreflopQuestion
from overfold.trainer.repeats import OTHER_CARDS, OwnMistake, present_name
from overfold.trainer.table import draw


@dataclass(frozen=True)
class ReplayedPreflop:
    question: PreflopQuestion
    hand: str
    has_bounty: bool
    """Whether a call plays for one that the solve leaves out."""

    @property
    def own_side(self) -> Side:
        wrong = wrong_at(self.question.decision)[:, self.question.cell]
        if wrong[0]:
            return "goes on"
        return "gives up" if wrong[1:].all() else "mixes"

    def own(self, _dealer: random.Random, /) -> PreflopQuestion:
        return self.question

    def other(self, dealer: random.Random, side: Side | None = None) -> PreflopQuestion | None:
        """With other cards, on that side of the line or else on either. None if there are none to grade."""
        if self.has_bounty:
            return None
        for each in [side] if side else dealer.sample(SIDES, len(SIDES)):
            hands = hands_on(self.question.decision, each, close=True)
            hands[self.question.cell] = 0
            if hands.any():
                return replace(
                    self.question,
                    cards=cards_of(draw(dealer, hands), dealer),
                    basis=f"This is the spot of your hand {self.hand}, with other cards.",
                    mistake=f"{self.question.mistake}{OTHER_CARDS}",
                )
        return None


def replay_preflop(database: Database, mistake: OwnMistake) -> ReplayedPreflop:
    with database.reading() as connection:
        if not (name := present_name(connection, mistake)):
            raise InputError("mistakes", "a hand that was to be dealt has been removed")
        real = replay_of(connection, mistake.key)
    if not (decision := solved_decision(database, real, mistake.step)):
        raise InputError("mistakes", "a decision that was to be dealt no longer has a grade")
    cards = COMBO_NAMES[COMBO_OF[read_cards("cards", real.hand.cards[mistake.key.player])]]
    basis = f"This is your hand {real.hand.id}, rounded as in its review: {describe_table(decision.table)}."
    has_bounty = not decision.table.bounties and call_plays_for_bounty(
        real, mistake.step, prizes_for(database, real)
    )
    return ReplayedPreflop(PreflopQuestion(decision, cards, basis, mistake=name), real.hand.id, has_bounty)
