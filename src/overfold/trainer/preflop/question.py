"""One decision before the flop as it is put to the player, and the grade of their answer."""

import math
from dataclasses import dataclass, replace

from overfold.cards.deck import COMBO_NUMBERS
from overfold.cards.grid import CELL_OF
from overfold.errors import InputError, quoted
from overfold.preflop.grading import PreflopVerdict, SolvedDecision, label_of
from overfold.preflop.wording import story_of
from overfold.store.attempts import Attempt
from overfold.strategy.scale import Grade
from overfold.text.display import chips, rough, signed
from overfold.trainer.drill import Answer, Graded, new_attempt
from overfold.trainer.preflop.facing import facing_at

_ALL_IN = ("a", "allin", "all-in", "all in", "shove")


@dataclass(frozen=True)
class PreflopQuestion:
    decision: SolvedDecision
    cards: str
    """Such as ``AsKd``. Empty where the whole range is asked for."""
    basis: str
    """Where the spot is from, in a sentence."""
    table_name: str = ""
    """Empty for the spot of a real hand."""
    shows_leaks: bool = False
    """Whether it is equilibrium, and the hand was not picked for being missed."""
    mistake: str | None = None
    """The real decision that it repeats."""
    hero_acts = True

    @property
    def cell(self) -> int:
        return int(CELL_OF[COMBO_NUMBERS[self.cards]])

    @property
    def seat(self) -> str:
        return str(self.decision.table.names[self.decision.moment.player])

    @property
    def labels(self) -> list[str]:
        """Each action in a player's words."""
        return [label_of(self.decision.moment, move) for move in self.decision.moves]

    @property
    def story(self) -> list[str]:
        """The action so far, without the folds of those who never came in."""
        told = story_of(self.decision.table, self.decision.moment)
        return told.split(", ") if told else []

    @property
    def wording(self) -> str:
        return f"{self.basis} {self.decision.moment.line} {self.cards} {self.decision.play.actions}"

    @property
    def unit(self) -> str:
        """Of its EVs."""
        return "prize money" if self.decision.table.prizes else "bb"

    def amount(self, loss: float) -> str:
        """A small one keeps its first digits."""
        figure = chips((self._rounded(loss) if self.decision.table.prizes else rough(loss)) or loss)
        return f"{figure} in prize money" if self.decision.table.prizes else f"{figure} bb"

    def ev(self, value: float) -> str:
        return signed(self._rounded(value))

    def _rounded(self, value: float) -> float:
        """To about a hundredth of a big blind."""
        return round(value, 2 - math.floor(math.log10(self.decision.unit)))

    def grade_of(self, verdict: PreflopVerdict) -> Grade | None:
        """None where the solver cannot tell. Such an answer is neither right nor wrong."""
        action = self.decision.play.actions.index(verdict.action)
        return None if self.decision.is_in_doubt(self.cell, action) else verdict.grade

    def attempt(self, answer: str, grade: Grade, ev_loss: float) -> Attempt:
        """Its pot is in the unit of its loss."""
        decision = self.decision
        spot = f"{self.cards or 'range'} at {self.table_name}" if self.table_name else self.cards
        return new_attempt(
            facing_at(decision.table, decision.moment),
            spot,
            answer,
            grade,
            street="preflop",
            position=self.seat,
            story=f"preflop: {', '.join(self.story) or 'first in'}",
            pot=decision.moment.state.pot * decision.unit,
            ev_loss=ev_loss,
            mistake=self.mistake,
        )


def table_of(attempt: Attempt) -> str:
    """The name of the table that a question was dealt at."""
    return attempt.spot.partition(" at ")[2]


def grade_preflop(question: PreflopQuestion, text: str) -> Graded:
    decision, cell = question.decision, question.cell
    action = read_move(decision, text)
    verdict = decision.verdict(cell, action, question.amount)
    if not question.grade_of(verdict):
        return Graded(verdict)
    attempt = question.attempt(decision.moves[action].word, verdict.grade, verdict.ev_loss)
    if question.shows_leaks:
        chances = [option.frequency for option in verdict.options]
        raises = sum(each for each, move in zip(chances, decision.moves, strict=True) if move.word == "raise")
        attempt = replace(attempt, passive_chance=chances[0], raise_chance=raises)
    answer = Answer(
        "",
        decision.moment.state.pot,
        verdict.action,
        verdict.grade,
        verdict.ev_loss,
        verdict.noise_floor,
        verdict.options,
        seat=question.seat,
        cards=question.cards,
        line=decision.moment.line,
        unit="prizes" if decision.table.prizes else "bb",
    )
    return Graded(verdict, attempt, answer)


def read_move(decision: SolvedDecision, text: str) -> int:
    """An action's number, word or first letter, or a raise with its size.

    ``f``, ``c`` and ``r`` always answer: they give up, stay in for the least, and raise by the least or else call.
    """
    text, moves = " ".join(text.lower().split()), decision.moves
    first = {move.word: action for action, move in reversed(list(enumerate(moves)))}
    passive, raising = first.get("call", first.get("check")), first.get("raise")
    labels = [label_of(decision.moment, move) for move in moves]
    shoves = [action for action, move in enumerate(moves) if move.total >= decision.moment.deepest]
    meanings = {
        "c": raising if passive is None else passive,
        **dict.fromkeys(("f", "fold"), 0),
        **dict.fromkeys(("call", "limp", "l"), passive),
        **dict.fromkeys(("x", "check"), first.get("check")),
        **dict.fromkeys(("r", "raise", "open"), passive if raising is None else raising),
        **dict.fromkeys(_ALL_IN, shoves[0] if shoves else passive if raising is None else None),
    }
    for action, (move, label) in enumerate(zip(moves, labels, strict=True)):
        meanings |= dict.fromkeys((str(action + 1), move.label, label, label.removesuffix(" bb")), action)
    if (meant := meanings.get(text)) is None:
        raise InputError("answer", f"{quoted(text)} is not one of {', '.join(decision.play.actions)}")
    return meant
