"""Which solves a turn needs, and what they make of it.

A rough spot comes first, where it may settle the matter. The fine one follows if the decision is at all close. Where
the move then loses anything, the spot is solved once more against the pool: the rough one if it will do, and what the
pool changes there is added to the fine one's EVs.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from overfold.game.terms import times_apart
from overfold.histories.replay import Replay
from overfold.kernels.arrays import Floats
from overfold.preflop.grading import SolvedDecision
from overfold.review.preflop.kept import KeptSpots, SpotInGame
from overfold.review.preflop.scenes import CALL, FOLD, move_at
from overfold.review.preflop.spots import PreflopSpot, SolvedSpot
from overfold.review.preflop.trees import DecisionOffer, like_usual
from overfold.review.preflop.turns import Turn, turns_of
from overfold.store.database import Database
from overfold.system.executors import on_cores

_NOTICED = 0.25  # Of the noise floor: a loss that is tried against the pool.
_MARGIN, _OTHER_DEPTH, _GUESS = 0.015, 0.02, 0.08  # Of the pot, by which a rough spot's EVs may be off.
_TIGHTER, _LOOSER = 4.0, 0.4


@dataclass(frozen=True)
class Judged:
    turn: Turn
    solved: SolvedSpot
    action: int
    pool_evs: Floats | None
    """By action: against the pool's measured play, and with a guessed range leaning the player's way."""

    @property
    def evs(self) -> Floats:
        return self.solved.decision.play.evs[:, self.turn.cell]

    @property
    def best(self) -> int:
        return int(self.evs.argmax())

    @property
    def pool_loss(self) -> float | None:
        """What equilibrium's best action would have gained against the pool. It may be below 0."""
        return None if self.pool_evs is None else float(self.pool_evs[self.best] - self.pool_evs[self.action])


def solve_turns(
    turns: Sequence[Turn],
    kept: KeptSpots,
    *,
    shortcut: bool = True,
    stage: Callable[[int], None] = lambda number: None,
) -> None:
    """``stage`` is told as each of the three begins."""
    stage(0)
    kept.look_up(turn.fine for turn in turns)
    unsolved = [turn for turn in turns if not kept.get(turn.fine)]
    kept.solve(turn.rough if shortcut and _may_be_settled(turn) else turn.fine for turn in unsolved)
    stage(1)
    kept.solve(turn.fine for turn in unsolved if not (shortcut and _settled(turn, kept)))
    stage(2)
    kept.solve(spot for turn in turns for spot in _pool_spots(turn, kept))


def look_up_turns(turns: Sequence[Turn], kept: KeptSpots) -> None:
    """In place of solving them."""
    kept.look_up(spot for turn in turns for spot in (turn.fine, turn.rough))
    kept.look_up(spot for turn in turns for spot in _pool_spots(turn, kept))


def judged(turn: Turn, kept: KeptSpots) -> Judged | None:
    """None until all that it needs is solved."""
    spot = turn.fine if kept.get(turn.fine) or not _settled(turn, kept) else turn.rough
    pair = list(map(kept.get, _pool_spots(turn, kept)))
    if not (solved := kept.get(spot)) or not all(pair):
        return None
    pool_evs = _pool_evs(turn.cell, solved, *filter(None, pair)) if pair else None
    return Judged(turn, solved, _action(turn, spot, solved.decision), pool_evs)


def fault_of(turn: Turn, kept: KeptSpots) -> str | None:
    """Why a solve that it needs failed, if one did."""
    return next(filter(None, map(kept.faults.get, [turn.fine, *_pool_spots(turn, kept)])), None)


def solved_decision(database: Database, replay: Replay, step: int) -> SolvedDecision | None:
    """For every hand that the player might have held. It is solved if it is not kept."""
    turns = turns_of(database, replay, replay.moves[step].player).turns
    if not (turn := next((each for each in turns if each.step == step), None)):
        return None
    with on_cores(1, None) as workers:
        kept = KeptSpots(database, workers)
        kept.solve([turn.fine])
    return solved.decision if (solved := kept.get(turn.fine)) else None


def _has_rough(turn: Turn) -> bool:
    """Whether it is worth a solve. Late in the betting only folds are common, and prizes allow no rounding."""
    spot = turn.fine.spot
    is_usual = spot.tried is None or bool(spot.tried and like_usual(turn.scene, turn.move))
    return is_usual and not turn.prizes and (len(spot.sources) < 2 or turn.move == FOLD)


def _may_be_settled(turn: Turn) -> bool:
    """First in with even stacks, there are few fine spots, and each is needed for some close hand."""
    spot = turn.fine.spot
    return _has_rough(turn) and bool(spot.sources or len(set(spot.scene.stacks)) > 1)


def _settled(turn: Turn, kept: KeptSpots) -> bool:
    """Whether the rough spot finds the move right by more than the fine one could differ from it."""
    if not _may_be_settled(turn) or not (solved := kept.get(turn.rough)):
        return False
    decision, real = solved.decision, turn.scene.moment
    rough, moves = decision.moment, decision.moves
    if turn.move == CALL and rough.passive not in moves:
        return False
    share = _MARGIN * (1 + turn.rough.spot.glance) + _GUESS * bool(solved.guessed)
    if times_apart(turn.fine.spot.scene.moment.deepest, rough.deepest) > 1.4:
        share += _OTHER_DEPTH
    # What the real call costs more, as a share of its pot. That favours a fold.
    dearer = real.price - rough.price
    margin = (share + max(-dearer if turn.move == FOLD else dearer, 0)) * rough.state.pot_after_calling
    action, evs = _action(turn, turn.rough, decision), decision.play.evs[:, turn.cell]
    for other, move in enumerate(moves):
        # A size moves all ways of playing on alike, so between those it is enough that the move is right.
        lead = margin if "fold" in (moves[action].word, move.word) else -decision.play.noise_floor / 3
        if other != action and evs[action] - evs[other] <= lead:
            return False
    return True


def _pool_spots(turn: Turn, kept: KeptSpots) -> list[SpotInGame]:
    """After a loss: a spot at equilibrium, and the same against the pool."""
    if not (solved := kept.get(turn.fine)):
        return []
    decision, usual = solved.decision, turn.fine
    action = _action(turn, turn.fine, decision)
    if decision.loss(turn.cell, action) <= _NOTICED * decision.play.noise_floor:
        return []
    lean = 1.0
    if solved.guessed:
        lean = _TIGHTER if action < decision.play.evs[:, turn.cell].argmax() else _LOOSER
    elif (
        _has_rough(turn) and not turn.rough.spot.glance and _kinds(turn.rough.spot) == _kinds(turn.fine.spot)
    ):
        usual = turn.rough
    return [usual, usual._replace(spot=usual.spot._replace(pool=True, lean=lean))]


def _kinds(spot: PreflopSpot) -> list[str]:
    """Of its first decision's actions."""
    return [move.label.split()[0] for move in DecisionOffer(spot.scene, spot.tried)(spot.scene.moment)]


def _pool_evs(cell: int, fine: SolvedSpot, usual: SolvedSpot, pool: SolvedSpot) -> Floats | None:
    """None where too little of the pool has been seen."""
    if pool.measured == usual.measured and not pool.answers_measured and not pool.guessed:
        return None
    pots = [each.decision.moment.state.pot_after_calling for each in (fine, usual)]
    change = pool.decision.play.evs[:, cell] - usual.decision.play.evs[:, cell]
    return np.asarray(fine.decision.play.evs[:, cell] + change * pots[0] / pots[1])


def _action(turn: Turn, spot: SpotInGame, decision: SolvedDecision) -> int:
    """The spot's action for the real move."""
    moment, moves = decision.moment, decision.moves
    if turn.move in (FOLD, CALL) or not moment.state.can_bet_or_raise:
        return moves.index(move_at(moment, turn.move))
    if tried := spot.spot.tried:
        return moves.index(move_at(moment, tried))
    raises = [action for action, move in enumerate(moves) if move.word == "raise"]
    usual = like_usual(turn.scene, turn.move)
    is_all_in = turn.move >= turn.scene.moment.deepest or (usual and usual.label == "allin")
    return raises[-1] if is_all_in else raises[0]
