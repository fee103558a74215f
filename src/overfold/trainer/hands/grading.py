"""The verdict on one decision of a hand, and what is shown and saved of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from overfold.preflop.grading import SolvedDecision
from overfold.review.valuing import Valuing
from overfold.solver.replies import Grafted, faces_untrained, untrained
from overfold.solver.sampling import Running, in_sample, is_sampled, widened_like
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import bet_faced
from overfold.strategy.grading import OFTEN, UNSETTLED, NoGrade, Verdict, estimating, judge, options_for
from overfold.strategy.scale import REAL_HAND_ACCURACY, as_known, headline_against
from overfold.text.display import in_blinds, percent, signed
from overfold.trainer.decisions import graded_as
from overfold.trainer.drill import Graded
from overfold.trainer.hands.dealing import decision_at
from overfold.trainer.hands.hand import HandInPlay
from overfold.trainer.hands.opponents import SolvedOpponents
from overfold.trainer.hands.record import HandDecision, HandFigure, HandOption
from overfold.trainer.preflop.hands import gradable, is_held
from overfold.trainer.preflop.question import PreflopQuestion, grade_preflop
from overfold.trainer.preflop.reports import raise_faced
from overfold.trainer.table import Table

_BEST_REPLY = "Best reply"
_OFF_RANGE = "The solver hardly ever comes here with this hand."
_IN_CHIPS = "After the flop, play and grades are in chips, without the prizes."


@dataclass(frozen=True)
class HandVerdict:
    hand: HandInPlay
    """Just after the move. Its record ends with the decision."""

    @property
    def grade(self) -> str | None:
        return self.hand.record.decisions[-1].grade


class Valued(NamedTuple):
    """An action after the flop, by one solve."""

    verdict: Verdict | NoGrade
    cursor: Cursor
    equilibrium: Cursor | None = None
    """Where the verdict is against a read."""
    opinion: str | None = None

    @property
    def needs_checking(self) -> bool:
        """A sample's word is not enough for a loss, unless that is far beyond its error."""
        is_close = isinstance(self.verdict, Verdict) and self.verdict.grade in ("inaccuracy", "mistake")
        return is_close and is_sampled(self.cursor)

    def checked_by(self, second: "Valued") -> "Valued":
        """As in a review, the second sample's verdict stands, but of two losses the smaller."""
        assert isinstance(self.verdict, Verdict)
        is_larger = isinstance(second.verdict, Verdict) and second.verdict.ev_loss > self.verdict.ev_loss
        return self if is_larger else second


def preflop_question(hand: HandInPlay, opponents: SolvedOpponents) -> PreflopQuestion:
    record = hand.record
    return PreflopQuestion(decision_at(hand.node), record.cards, opponents.basis, record.table_name)


def grade_before_flop(
    hand: HandInPlay, action: int, opponents: SolvedOpponents, *, shows_leaks: bool
) -> Graded:
    question, after = preflop_question(hand, opponents), hand.after_preflop(action)
    decision, cell = question.decision, question.cell
    bare = _ungraded(hand, decision.play.actions[action], question.labels[action], hand.node.line)
    bare = replace(bare, unit=question.unit, figures=_preflop_figures(decision))
    if len(decision.moves) == 1:
        return _graded(
            after, action, replace(bare, why="This table offers no other move here."), Graded(None)
        )
    is_off_range = not is_held(decision)[cell]
    if hand.guess or not (is_off_range or gradable(decision)[cell]):
        return _graded(after, action, replace(bare, why=hand.guess or UNSETTLED), Graded(None))
    if is_off_range:
        decision = _with_best_reply(decision, cell)
    if opponents.whom:
        decision = replace(decision, played_by="the best reply")
    question = replace(question, decision=decision, shows_leaks=shows_leaks and not is_off_range)
    graded = grade_preflop(question, str(action + 1))
    verdict, usual, notes = graded.verdict, list[float | None]([None] * len(decision.moves)), []
    if (
        graded.answer
        and (node := opponents.equilibrium_at(hand.node))
        and is_held(beside := decision_at(node))[cell]
    ):
        there = beside.verdict(cell, beside.play.actions.index(verdict.action), question.amount)
        graded = replace(graded, answer=replace(graded.answer, equilibrium=there.options))
        usual = [each.frequency for each in there.options if each.action in decision.play.actions]
        if there.ev_loss:
            notes.append(f"Against equilibrium it would lose {question.amount(there.ev_loss)}.")
        elif verdict.ev_loss and there.options[beside.play.actions.index(verdict.action)].frequency >= OFTEN:
            notes.append("Against equilibrium it would be right.")
    told = replace(
        bare,
        grade=question.grade_of(verdict),
        headline=headline_against(verdict.headline, opponents.whom) if opponents.whom else verdict.headline,
        why=verdict.why,
        ev_loss=verdict.ev_loss,
        options=tuple(
            HandOption(each.action, verdict.labels[each.action], each.frequency, question.ev(each.ev), share)
            for each, share in zip(verdict.options, usual, strict=True)
        ),
        source=_BEST_REPLY if is_off_range or opponents.whom else bare.source,
        notes=(*notes, _OFF_RANGE) if is_off_range else tuple(notes),
    )
    return _graded(after, action, told, graded)


def valued_simply(hand: HandInPlay, cursor: Cursor, action: int) -> Valued | None:
    """None where it takes a ``Valuing``: for a read, or for replies that the solve has not trained."""
    combo, rare = hand.deal.combos[hand.hero], untrained(cursor)
    if not hand.can_be_graded:
        return Valued(NoGrade(hand.guess), cursor)
    if hand.reads or faces_untrained(cursor) or action in rare:
        return None
    verdict = judge(cursor, combo, action, accuracy=REAL_HAND_ACCURACY, amount=estimating(cursor, blind=1))
    if verdict and verdict.ev_loss and int(cursor.action_evs[:, combo].argmax()) in rare:
        return None
    return Valued(verdict or NoGrade(UNSETTLED), cursor)


def valued_fully(hand: HandInPlay, cursor: Cursor, running: Running) -> list[Valued]:
    """By action."""
    valuing, combo = (
        Valuing(cursor, hand.reads, running, REAL_HAND_ACCURACY, estimating(cursor, blind=1)),
        hand.deal.combos[hand.hero],
    )
    verdicts = [valuing.verdict(combo, action) for action in range(len(cursor.actions))]
    usual = valuing.equilibrium if valuing.whom else None
    return [
        Valued(verdict, valuing.cursor, usual, valuing.opinion(combo, action, verdict))
        for action, verdict in enumerate(verdicts)
    ]


def grade_after_flop(
    hand: HandInPlay, action: int, played: Valued, valued: Valued, *, shows_leaks: bool
) -> Graded:
    """The hand goes on in the solve that it is ``played`` in, even where another has the last word on the grade."""
    assert hand.cursor
    verdict, cursor, record = valued.verdict, valued.cursor, hand.record
    after = hand.after_postflop(action, _leads_to(hand, played.cursor, action))
    bare = _ungraded(hand, cursor.actions[action], cursor.node.actions[action].label(in_blinds), cursor.line)
    bare = replace(bare, figures=_postflop_figures(cursor, graded=isinstance(verdict, Verdict)))
    if hand.guess and isinstance(verdict, Verdict) and verdict.ev_loss:
        verdict = NoGrade(f"{hand.guess} The solver would not play so, but that depends on the guess.")
    if isinstance(verdict, NoGrade):
        notes = (valued.opinion,) if valued.opinion else ()
        return _graded(after, action, replace(bare, why=verdict.why, notes=notes), Graded(None))
    combo, (oop, ip) = hand.deal.combos[hand.hero], hand.holding
    usual = options_for(valued.equilibrium, combo) if valued.equilibrium else None
    doubts = (hand.guess, _OFF_RANGE if verdict.off_path else "", _IN_CHIPS if record.table.prizes else "")
    told = replace(
        bare,
        grade=verdict.grade,
        headline=verdict.headline,
        why=verdict.why,
        ev_loss=verdict.ev_loss,
        options=tuple(
            HandOption(
                each.action,
                verdict.labels[each.action],
                each.frequency,
                signed(as_known(each.ev, verdict.noise_floor)),
                usual[at].frequency if usual else None,
            )
            for at, each in enumerate(verdict.options)
        ),
        source=_BEST_REPLY if verdict.off_path or usual else bare.source,
        notes=tuple(filter(None, (valued.opinion, *doubts))),
    )
    first, second = (str(record.table.names[player]) for player in hand.pair)
    earlier = {
        street: [f"{record.table.names[record.moves[at].player]} {record.moves[at].words}" for at in steps]
        for street, steps in record.story.items()
        if street != bare.street
    }
    table = Table(
        cursor, (first, second), cursor.node.player, (oop, ip), told=earlier, equilibrium=valued.equilibrium
    )
    return _graded(
        after, action, told, graded_as(table, action, verdict, shows_leaks=shows_leaks and not hand.guess)
    )


def _graded(after: HandInPlay, action: int, decision: HandDecision, graded: Graded) -> Graded:
    record = replace(after.record, decisions=(*after.record.decisions, decision))
    verdict = HandVerdict(replace(after, record=record, choices=(*after.choices, action)))
    answer = graded.answer and replace(graded.answer, seat=record.seat, cards=record.cards)
    return Graded(verdict, graded.attempt, answer)


def _ungraded(hand: HandInPlay, action: str, label: str, line: str) -> HandDecision:
    return HandDecision(
        len(hand.record.moves), str(hand.state.street), action, line, None, f"No grade: {label}", ""
    )


def _leads_to(hand: HandInPlay, cursor: Cursor, action: int) -> Cursor:
    """After a move that the range hardly makes, play goes on in the solve that trained the reply to it."""
    assert hand.cursor
    checks_first = action == 0 and not cursor.steps and 0 not in untrained(hand.cursor)
    if checks_first and any(read.habit != "folds" for read in hand.reads):
        return hand.cursor.play(0)  # Their bets stay those that it was valued against.
    source = in_sample(cursor).source
    if isinstance(source, Grafted) and action in untrained(cursor):
        cursor = widened_like(cursor, source.second.source)
    return cursor.play(action)


def _with_best_reply(decision: SolvedDecision, cell: int) -> SolvedDecision:
    """The frequencies of a hand that does not come here were never trained."""
    frequencies = decision.play.frequencies.copy()
    frequencies[:, cell] = np.eye(len(frequencies))[decision.play.evs[:, cell].argmax()]
    return replace(decision, play=decision.play._replace(frequencies=frequencies))


def _preflop_figures(decision: SolvedDecision) -> tuple[HandFigure, ...]:
    if not (faced := raise_faced(decision)):
        return ()
    price = HandFigure("Price", faced.price, faced.price_note)
    return (price,) if faced.mdf is None else (price, HandFigure("MDF", faced.mdf, faced.mdf_note))


def _postflop_figures(cursor: Cursor, *, graded: bool) -> tuple[HandFigure, ...]:
    if not (bet := bet_faced(cursor)):
        return ()
    defends = (
        f"The solver defends {percent(1 - float(cursor.frequencies[0]), 0)} of your range." if graded else ""
    )
    return HandFigure("Price", bet.price, "The equity that a call needs."), HandFigure(
        "MDF", bet.mdf, defends
    )
