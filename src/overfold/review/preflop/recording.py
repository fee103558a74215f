"""Writing the record of a decision before the flop, as a review shows it and as it is stored."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from overfold.cards.deck import read_combo
from overfold.cards.grid import CELL_NAMES
from overfold.histories.description import describe
from overfold.histories.hand import UNIT
from overfold.kernels.arrays import Floats
from overfold.preflop.grading import SolvedDecision, label_of
from overfold.preflop.wording import describe_table, story_of, verb_for
from overfold.review.bounties import UNCOUNTED, bounty_doubt
from overfold.review.facing import range_before_flop
from overfold.review.preflop.judging import Judged
from overfold.review.preflop.scenes import move_at
from overfold.review.reports import Decision, GradedOption
from overfold.store.preflop import StoredPreflop
from overfold.strategy.scale import RIGHT, Grade
from overfold.text.display import counted, frequency, listed, rough_bb, upper_first

_GONE = 0.5  # Of the noise floor: a loss against the pool that counts as none.


class _Weighed(NamedTuple):
    """A verdict, once the pool has had its say. These fields are in the order of ``StoredPreflop``."""

    grade: Grade | None
    error: str | None
    lost_bb: float | None
    depends_on_range: bool
    headline: str
    least_bb: float
    most_bb: float


def record(judged: Judged, in_chips: Judged | None = None) -> Decision:
    """``in_chips`` is the same turn without its prizes."""
    turn, decision = judged.turn, judged.solved.decision
    real, cell, labels = turn.replay.moves[turn.step], turn.cell, _labels(judged)
    to_chips = turn.replay.hand.big_blind / UNIT / decision.unit
    verdicts = [decision.verdict(cell, action, _amount(judged), labels) for action in range(len(labels))]
    verdicts = [
        replace(each, why=f"{_with_this_hand(judged)} {each.why}") if each.ev_loss else each
        for each in verdicts
    ]
    verdict, for_bounty = verdicts[judged.action], bool(_bounty_doubt(judged))
    options = [
        GradedOption(
            option.action,
            option.frequency,
            option.ev * to_chips,
            own.grade,
            own.ev_loss * to_chips,
            own.headline,
            own.why,
        )
        for option, own in zip(verdict.options, verdicts, strict=True)
    ]
    for action in range(len(options)):
        if decision.is_in_doubt(cell, action):
            options[action] = replace(options[action], grade=None, ev_loss=None)
    own, weighed = options[judged.action], _weighed(judged, labels)
    if for_bounty:
        own = replace(own, grade=None, ev_loss=None, headline=weighed.headline, why=UNCOUNTED)
        options[judged.action] = own
    return Decision(
        "preflop",
        real.word,
        turn.step,
        ev_loss=own.ev_loss,
        ev_loss_bb=weighed.lost_bb,
        grade=weighed.grade,
        headline=weighed.headline,
        why=None if for_bounty else verdict.why,
        doubt=UNCOUNTED if for_bounty else _doubt(judged),
        options=options,
        labels=verdict.labels,
        noise_floor=verdict.noise_floor * to_chips,
        table=decision.table.as_dict(),
        line=decision.moment.line,
        solved_as=_solved_as(decision),
        error=weighed.error,
        depends_on_range=weighed.depends_on_range,
        second_opinion=None if for_bounty else _in_chips(judged, in_chips) or _against_pool(judged, labels),
        ev_loss_range_bb=(weighed.least_bb, weighed.most_bb),
        range_is_a_guess=bool(judged.solved.guessed),
        prize_per_bb=decision.unit if turn.prizes else None,
        opponent=range_before_flop(decision, read_combo("cards", turn.replay.hand.cards[real.player])),
    )


def _with_this_hand(judged: Judged) -> str:
    """How often the solver makes the best kind of move."""
    decision, cell = judged.solved.decision, judged.turn.cell
    verbs = [verb_for(decision.moment, move) for move in decision.moves]
    alike = [verb == verbs[judged.best] for verb in verbs]
    share = frequency(float(decision.play.frequencies[alike, cell].sum()))
    return f"The solver {verbs[judged.best]} {CELL_NAMES[cell]} {share} of the time."


def stored(judged: Judged) -> StoredPreflop:
    turn, decision, action = judged.turn, judged.solved.decision, judged.action
    line, cell = describe(turn.replay).line, turn.cell
    facing = list(line.facings())[turn.step]
    evs, frequencies = judged.evs.copy(), decision.play.frequencies[:, cell]
    if _bounty_doubt(judged):  # Habits are found from these, so the solver is taken to agree with the player.
        evs[action], frequencies = evs.max(), np.eye(len(evs))[action]
    return StoredPreflop(
        turn.step,
        line.steps[turn.step].seat,
        facing.kind,
        "" if facing.last_raise is None else line.steps[facing.last_raise].seat,
        CELL_NAMES[cell],
        "raise" if line.steps[turn.step].size else line.steps[turn.step].action,
        *_weighed(judged, _labels(judged)),
        decision.play.noise_floor / decision.unit,
        *_by_word(decision, frequencies),
        *_by_word(decision, decision.shares),
        *_evs(decision, evs, action),
        None if judged.pool_loss is None else judged.pool_loss / decision.unit,
    )


def _by_word(decision: SolvedDecision, shares: Floats) -> tuple[float, float, float]:
    sums = dict.fromkeys(("fold", "call", "check", "raise"), 0.0)
    for move, share in zip(decision.moves, shares.tolist(), strict=True):
        sums[move.word] += share
    return sums["fold"], sums["call"] + sums["check"], sums["raise"]


def _evs(
    decision: SolvedDecision, by_action: Floats, action: int
) -> tuple[float, float | None, float | None]:
    """Of that action, a call and the best raise."""
    evs = (by_action / decision.unit).tolist()
    calls, raises = (
        [ev for ev, move in zip(evs, decision.moves, strict=True) if move.word in words]
        for words in (("call", "check"), ("raise",))
    )
    return evs[action], max(calls, default=None), max(raises, default=None)


def _weighed(judged: Judged, labels: list[str]) -> _Weighed:
    decision, cell, action, pool_loss = (
        judged.solved.decision,
        judged.turn.cell,
        judged.action,
        judged.pool_loss,
    )
    grade, loss = decision.grade(cell, action), decision.loss(cell, action)
    headline, lost = decision.headline(cell, action, labels[action], _amount(judged)), loss / decision.unit
    if most := _bounty_doubt(judged):
        up_to = _amount(judged)(most * decision.unit)
        headline = f"Cannot tell: {labels[action]} loses up to {up_to}, depending on the bounty"
        return _Weighed(None, None, None, False, headline, 0.0, most)
    if decision.is_in_doubt(cell, action):
        return _Weighed(None, None, None, False, headline, 0.0, lost)
    if grade in RIGHT:
        return _Weighed(grade, None, 0.0, False, headline, 0.0, 0.0)
    error = decision.error(cell, action)
    if pool_loss is None or pool_loss > _GONE * decision.play.noise_floor:
        return _Weighed(
            grade, error, lost, False, headline, min(loss, pool_loss or loss) / decision.unit, lost
        )
    loses = f"{labels[action]} loses {_amount(judged)(loss)}"
    headline = f"Depends on the range: {loses}, but next to nothing {_whom(judged)}"
    return _Weighed(grade, error, lost, True, headline, 0.0, lost)


def _bounty_doubt(judged: Judged) -> float:
    """The most that the move may lose, in big blinds, where its grade depends on a bounty that is not counted."""
    turn, decision = judged.turn, judged.solved.decision
    if decision.table.bounties:
        return 0.0
    evs, floor = judged.evs / decision.unit, decision.play.noise_floor / decision.unit
    return bounty_doubt(turn.replay, turn.step, turn.prizes, evs, judged.action, floor)


def _whom(judged: Judged) -> str:
    if judged.solved.guessed:
        return f"if they are {'tighter' if judged.action < judged.best else 'looser'}"
    return f"against {judged.turn.opponents.whom}"


def _against_pool(judged: Judged, labels: list[str]) -> str | None:
    decision, cell, loss = judged.solved.decision, judged.turn.cell, judged.pool_loss
    if (
        loss is None
        or decision.grade(cell, judged.action) in RIGHT
        or loss <= _GONE * decision.play.noise_floor
    ):
        return None
    if judged.solved.guessed and loss >= decision.loss(
        cell, judged.action
    ):  # That lean did not help after all.
        return None
    return f"{upper_first(_whom(judged))}, {labels[judged.best]} gains {_amount(judged)(loss)}."


def _in_chips(judged: Judged, in_chips: Judged | None) -> str | None:
    """Where the prizes change whether the move is right."""
    if not in_chips:
        return None
    right, right_in_chips = (
        each.solved.decision.grade(each.turn.cell, each.action) in RIGHT for each in (judged, in_chips)
    )
    if right == right_in_chips:
        return None
    labels = _labels(in_chips)
    if right:
        return f"In chips the best would be {labels[in_chips.best]}."
    return f"In chips, {labels[in_chips.action]} would be right."


def _doubt(judged: Judged) -> str | None:
    solved, names = judged.solved, judged.solved.decision.table.names
    others = [each for each in solved.measured if each.player != solved.decision.moment.player]
    if not others:
        return None
    whose = listed([f"{names[each.player]}'s" for each in others])
    fewest = min(each.hands for each in others)
    basis = "a guess" if solved.guessed else f"measured from {counted(fewest, 'real hand')}"
    return f"{whose} {'ranges are' if others[1:] else 'range is'} {basis}: the solver does not play this way."


def _solved_as(decision: SolvedDecision) -> str:
    return f"{describe_table(decision.table)}. {story_of(decision.table, decision.moment) or 'First in'}"


def _amount(judged: Judged) -> Callable[[float], str]:
    return judged.turn.prizes.words if judged.turn.prizes else rough_bb


def _labels(judged: Judged) -> list[str]:
    """With the real sizes: the player's own, and the others as they would have been at the real table."""
    real, decision = judged.turn.scene.moment, judged.solved.decision
    labels = []
    for action, move in enumerate(decision.moves):
        if action == judged.action:
            shown = move_at(real, judged.turn.move)
        elif move.word != "raise":
            shown = move
        elif move == decision.moment.all_in:
            shown = real.all_in
        else:
            shown = move_at(real, round(move.total * real.state.faced / decision.moment.state.faced, 1))
        labels.append(label_of(real, shown))
    return labels
