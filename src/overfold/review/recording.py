"""Writing the record of a decision from its solves."""

from dataclasses import dataclass, replace

from overfold.review.bounties import UNCOUNTED, bounty_doubt
from overfold.review.facing import range_after_flop
from overfold.review.following import Followed, HeadsUpHand
from overfold.review.misplays import error_in
from overfold.review.money import prize_per_bb, worded_in_money
from overfold.review.reports import Decision, GradedOption, are_apart
from overfold.review.story import Story
from overfold.review.valuing import Valuing
from overfold.solver.sampling import is_sampled
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import OFTEN, UNSETTLED, NoGrade, Verdict, options_for
from overfold.strategy.scale import COSTLY, RIGHT, grade_of, parts_of

_OFF_PATH = "The solver would hardly ever get here with this hand, so it gives one best play and no mix."
_TRAINED = "The solver hardly ever makes this move, so it is valued against an opponent who is ready for it."


@dataclass(frozen=True)
class Opinion:
    """What one solve makes of a real decision."""

    move: Followed
    valuing: Valuing
    verdict: Verdict | NoGrade
    losses: list[float]
    """In chips: all that it may have lost, by this solve and by any other that was weighed against it."""
    doubt: str = ""
    """Why a range is a guess, if one is."""

    @property
    def is_right(self) -> bool:
        return isinstance(self.verdict, Verdict) and self.verdict.grade in RIGHT

    @property
    def is_clear(self) -> bool:
        """Whether it is right, or loses far more than a sample's error."""
        return isinstance(self.verdict, Verdict) and self.verdict.grade in (*RIGHT, "blunder")

    @property
    def loss(self) -> float | None:
        return self.verdict.ev_loss if isinstance(self.verdict, Verdict) else None


def opinion_of(move: Followed, valuing: Valuing, combo: int) -> Opinion:
    verdict, action = valuing.verdict(combo, move.action), move.action
    if verdict == NoGrade(UNSETTLED):
        most = max(_most_lost(each, combo, action) for each in (valuing.reached, valuing.cursor))
        return Opinion(move, valuing, verdict, [0.0, most])
    if isinstance(verdict, NoGrade):
        return Opinion(move, valuing, verdict, [0.0, *valuing.losses(combo, action)])
    return Opinion(move, valuing, verdict, valuing.losses(combo, action) if verdict.ev_loss else [0.0])


def weighed(first: Opinion, second: Opinion) -> Opinion:
    """Of two samples, the second of which finds a loss. The smaller stands, unless they disagree outright."""
    assert isinstance(second.verdict, Verdict)
    losses = first.losses + second.losses
    if not first.is_right:
        smaller = first if (first.loss or 0) < second.verdict.ev_loss else second
        return replace(smaller, losses=losses, doubt=second.doubt)
    if second.verdict.grade in COSTLY:
        return replace(
            second, verdict=NoGrade("One solve finds a mistake here, and another finds none."), losses=losses
        )
    return first


def on_both_readings(guessed: Opinion, untold: Opinion | None) -> Opinion:
    """With the range that the solver guesses after a rare move, and with one of which that move tells nothing."""
    losses = guessed.losses + (untold.losses if untold else [0.0])
    both = replace(guessed, losses=losses)
    if isinstance(guessed.verdict, NoGrade):
        return both
    if guessed.loss and untold and untold.loss:
        doubt = f"{guessed.doubt} Your play loses even if that move is made with any hand."
        return replace(untold if untold.loss < guessed.loss else guessed, losses=losses, doubt=doubt)
    worst = grade_of(max(losses), guessed.verdict.noise_floor, guessed.move.cursor.pot)
    if guessed.is_right and worst not in COSTLY:
        return both
    return replace(both, verdict=NoGrade("The grade depends on that guess."), losses=[0.0, *losses])


def allowing_for_bounty(hand: HeadsUpHand, opinion: Opinion) -> Opinion:
    if isinstance(opinion.verdict, NoGrade):
        return opinion
    story, move = hand.story, opinion.move
    evs, floor = opinion.valuing.cursor.action_evs[:, hand.combo], opinion.verdict.noise_floor
    most = bounty_doubt(
        hand.replay, move.step, story.prizes, evs / story.blind, move.action, floor / story.blind
    )
    return replace(opinion, verdict=NoGrade(UNCOUNTED), losses=[0.0, most * story.blind]) if most else opinion


def _most_lost(cursor: Cursor, combo: int, action: int) -> float:
    """The EVs of a hand that is not settled may be off by as much as they disagree with its frequencies."""
    evs, usual = cursor.action_evs[:, combo], cursor.strategy[:, combo] >= OFTEN
    return float(2 * evs.max() - evs[action] - evs[usual].min())


def record(hand: HeadsUpHand, opinion: Opinion) -> Decision:
    story, move, valuing, verdict = hand.story, opinion.move, opinion.valuing, opinion.verdict
    step, cursor = story.steps[move.step], move.cursor
    rate = prize_per_bb(story, cursor.spot)
    span = min(opinion.losses) / story.blind, max(opinion.losses) / story.blind
    labels = {str(action): action.label(story.in_blinds) for action in cursor.node.actions}
    second_opinion = (
        None if verdict == NoGrade(UNCOUNTED) else valuing.opinion(hand.combo, move.action, verdict)
    )
    other = next(each.seat for each in story.steps if each.player == hand.pair[1 - hand.hero])
    bare = Decision(
        step.street,
        step.action,
        move.step,
        labels=labels,
        spot=cursor.spot.as_dict(),
        line=cursor.line,
        exploitability=cursor.source.exploitability,
        sampled=is_sampled(cursor),
        ev_loss_range_bb=span,
        second_opinion=second_opinion,
        reads=list(valuing.reads),
        range_is_a_guess=bool(opinion.doubt),
        prize_per_bb=rate,
        opponent=range_after_flop(other, valuing.cursor, hand.combo, valuing.equilibrium),
    )
    if second_opinion and (isinstance(verdict, NoGrade) or valuing.whom):
        bare = replace(bare, equilibrium=options_for(valuing.equilibrium, hand.combo))
    if isinstance(verdict, NoGrade):
        headline = f"Cannot tell: {labels[cursor.actions[move.action]]} loses {_lost(story, rate, span)}"
        return replace(bare, headline=headline, doubt=f"{opinion.doubt} {verdict.why}".strip())
    verdict, doubts = worded_in_money(story, valuing.cursor, hand.combo, verdict), [opinion.doubt]
    if valuing.is_never_made(hand.combo, move.action):
        doubts.append(_TRAINED)
    if verdict.off_path:
        doubts.append(_OFF_PATH)
    if are_apart(*span):
        doubts.append(_may_lose(story, rate, span))
    options = []
    for action, option in enumerate(verdict.options):
        own = valuing.verdict(hand.combo, action)
        if isinstance(own, Verdict):
            own = worded_in_money(story, valuing.cursor, hand.combo, own)
        graded = GradedOption(**vars(option), why=own.why, beyond_read=valuing.is_beyond_read(action))
        if isinstance(own, Verdict):
            graded = replace(graded, grade=own.grade, ev_loss=own.ev_loss, headline=own.headline)
        options.append(graded)
    return replace(
        bare,
        ev_loss=verdict.ev_loss,
        ev_loss_bb=verdict.ev_loss / story.blind,
        grade=verdict.grade,
        headline=verdict.headline,
        why=verdict.why,
        doubt=" ".join(filter(None, doubts)) or None,
        options=options,
        noise_floor=verdict.noise_floor,
        error=error_in(valuing.cursor, hand.combo, move.action) if verdict.ev_loss else None,
    )


def depending_on_range(story: Story, decision: Decision) -> Decision:
    """Of a mistake that is none on the presets."""
    assert decision.ev_loss_range_bb
    _, loss = parts_of(str(decision.headline))
    headline = f"Depends on the range: {loss} with ranges from real play, and nothing with the presets"
    span = 0.0, decision.ev_loss_range_bb[1]
    was, now = (_may_lose(story, decision.prize_per_bb, each) for each in (decision.ev_loss_range_bb, span))
    doubt = decision.doubt and decision.doubt.replace(was, now)
    return replace(decision, depends_on_range=True, headline=headline, ev_loss_range_bb=span, doubt=doubt)


def _may_lose(story: Story, rate: float | None, span: tuple[float, float]) -> str:
    return f"It may lose {_lost(story, rate, span)}."


def _lost(story: Story, rate: float | None, span: tuple[float, float]) -> str:
    """``span`` is in big blinds, each of which is worth ``rate`` under prizes."""
    return story.loss_in_words(span[0] * (rate or 1), span[1] * (rate or 1))
