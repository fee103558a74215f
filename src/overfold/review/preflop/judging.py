"""Which solves a turn needs, and what they make of it.

A rough spot comes first, unless the fine one is common. The fine one follows where the decision is at all close. Where
the move then loses anything, it is solved once more against the pool.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from overfold.game.terms import times_apart
from overfold.histories.replay import Replay
from overfold.preflop.grading import SolvedDecision
from overfold.review.preflop.kept import KeptSpots, SpotInGame
from overfold.review.preflop.scenes import CALL, FOLD, move_at
from overfold.review.preflop.spots import SolvedSpot
from overfold.review.preflop.trees import like_usual
from overfold.review.preflop.turns import Turn, turns_of
from overfold.store.database import Database
from overfold.system.executors import on_cores

_NOTICED = 0.25  # Of the noise floor: a loss that is tried against the pool.
_MARGIN, _OTHER_DEPTH = 0.015, 0.02  # Of the pot, by which a rough spot's EVs may be off.
_TIGHTER, _LOOSER = 2.0, 0.5


@dataclass(frozen=True)
class Judged:
    turn: Turn
    spot: SpotInGame
    solved: SolvedSpot
    action: int
    against_pool: SolvedSpot | None
    """With a guessed range leaning the player's way."""

    @property
    def best(self) -> int:
        return int(self.solved.decision.play.evs[:, self.turn.cell].argmax())

    @property
    def pool_loss(self) -> float | None:
        """What equilibrium's best action would have gained against the pool. It may be below 0."""
        if not self.against_pool:
            return None
        evs = self.against_pool.decision.play.evs[:, self.turn.cell]
        return float(evs[self.best] - evs[self.action])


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
    if shortcut:
        kept.solve(turn.fine if _is_common(turn) else turn.rough for turn in unsolved)
    stage(1)
    kept.solve(turn.fine for turn in unsolved if not (shortcut and _settled(turn, kept)))
    stage(2)
    kept.solve(filter(None, (_pool_spot(turn, kept) for turn in turns)))


def look_up_turns(turns: Sequence[Turn], kept: KeptSpots) -> None:
    """In place of solving them."""
    kept.look_up(spot for turn in turns for spot in (turn.fine, turn.rough))
    kept.look_up(filter(None, (_pool_spot(turn, kept) for turn in turns)))


def judged(turn: Turn, kept: KeptSpots) -> Judged | None:
    """None until all that it needs is solved."""
    spot = turn.fine if kept.get(turn.fine) or not _settled(turn, kept) else turn.rough
    if not (solved := kept.get(spot)):
        return None
    second = _pool_spot(turn, kept)
    if not (against_pool := second and kept.get(second)) and second:
        return None
    if against_pool and not (against_pool.measured or against_pool.answers_measured):
        against_pool = None
    return Judged(turn, spot, solved, _action(turn, spot, solved.decision), against_pool or None)


def solved_decision(database: Database, replay: Replay, step: int) -> SolvedDecision | None:
    """For every hand that the player might have held. It is solved if it is not kept."""
    turns = turns_of(database, replay, replay.moves[step].player).turns
    if not (turn := next((each for each in turns if each.step == step), None)):
        return None
    with on_cores(1, None) as workers:
        kept = KeptSpots(database, workers)
        kept.solve([turn.fine])
    return solved.decision if (solved := kept.get(turn.fine)) else None


def _is_common(turn: Turn) -> bool:
    """With prizes nothing is rounded, so there is nothing to gain by a rough spot."""
    scene = turn.fine.spot.scene
    return bool(turn.prizes) or (not turn.fine.spot.sources and len(set(scene.stacks)) == 1)


def _settled(turn: Turn, kept: KeptSpots) -> bool:
    """Whether the rough spot finds the move right by more than the fine one could differ from it."""
    if not (solved := kept.get(turn.rough)) or solved.guessed:
        return False
    decision, real = solved.decision, turn.scene.moment
    rough, moves = decision.moment, decision.moves
    if turn.move == CALL and rough.passive not in moves:
        return False
    if turn.move not in (FOLD, CALL) and not like_usual(turn.scene, turn.move):
        return False
    pot = rough.state.pot_after_calling
    margin = (
        _MARGIN * pot + abs(min(real.state.faced, real.deepest) - min(rough.state.faced, rough.deepest)) / 2
    )
    if times_apart(turn.fine.spot.scene.moment.deepest, rough.deepest) > 1.4:
        margin += _OTHER_DEPTH * pot
    action, evs = _action(turn, turn.rough, decision), decision.play.evs[:, turn.cell]
    ahead = [
        (evs[action] - ev, "fold" in (moves[action].word, move.word))
        for ev, move in zip(evs, moves, strict=True)
    ]
    del ahead[action]
    # A size moves all ways of playing on alike, so between those it is enough that the move is right.
    return all(lead > (margin if by_fold else -decision.play.noise_floor / 3) for lead, by_fold in ahead)


def _pool_spot(turn: Turn, kept: KeptSpots) -> SpotInGame | None:
    if not (solved := kept.get(turn.fine)):
        return None
    decision = solved.decision
    action = _action(turn, turn.fine, decision)
    if decision.loss(turn.cell, action) <= _NOTICED * decision.play.noise_floor:
        return None
    lean = 1.0
    if solved.guessed:
        lean = _TIGHTER if action < decision.play.evs[:, turn.cell].argmax() else _LOOSER
    return turn.fine._replace(spot=turn.fine.spot._replace(pool=True, lean=lean))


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
