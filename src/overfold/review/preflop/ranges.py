"""The ranges with which the players come to a spot: equilibrium's, or measured ones for moves that it does not make."""

import functools
from collections.abc import Callable, Iterator, Mapping

import numpy as np

from overfold.kernels.arrays import Floats
from overfold.players.measured.models import Model
from overfold.players.measured.observing import FEWEST_HANDS
from overfold.preflop.classes import CLASSES
from overfold.preflop.moments import FOLD as FOLDING
from overfold.preflop.shipped import shipped_tables
from overfold.review.preflop.measured_play import choices_of, measured_answer
from overfold.review.preflop.rounding import SHORT
from overfold.review.preflop.scenes import ALL_IN, CALL, FOLD, Scene
from overfold.review.preflop.spots import EarlierMove, MeasuredPlayer, PreflopSpot, SolvedSpot, SpotStart
from overfold.review.preflop.trees import DecisionOffer, like_usual

_MADE = 0.01  # Of a range. Equilibrium does not make a move that is rarer.
_TRACE = 1e-4  # Every hand is solved for, since a player may hold it.


def start_of(
    spot: PreflopSpot, solved: Mapping[PreflopSpot, SolvedSpot], model: Callable[[], Model]
) -> SpotStart:
    """The spots of its sources must be ``solved``. ``model`` gives the pool's, if it is needed."""
    scene, sources = spot.scene, iter(spot.sources)
    hero, ranges, off_path = scene.moment.player, np.ones((len(scene.stacks), CLASSES)), set[int]()
    for before, move in scene.history():
        player = before.moment.player
        if move == FOLD:
            ranges[player] = ranges[player] if player in before.moment.entered else _folding()
        elif (taking := _taking(next(sources), solved)) is None:
            off_path.add(player)
        else:
            ranges[player] *= taking
    measured = []
    for player in scene.moment.state.left:
        if player in off_path or (spot.pool and player != hero and player in scene.moment.entered):
            line = choices_of(scene.table, scene.moment, player)
            hands = model().hands_with(line)
            if player in off_path or _is_known(scene, hands):
                lean = spot.lean if hands < FEWEST_HANDS and player != hero else 1
                ranges[player] = model().chances(line) ** lean
                measured.append(MeasuredPlayer(player, hands))
    ranges = with_every_hand(ranges, hero)
    held = dict(_first_answers(spot, model())) if spot.pool else {}
    return SpotStart(ranges.astype(np.float32), tuple(measured), held)


def with_every_hand(ranges: Floats, hero: int) -> Floats:
    """By player and class, each scaled so that its likeliest hand is always there."""
    ranges = np.maximum(ranges / ranges.max(axis=1, keepdims=True), 1e-9)
    ranges[hero] = np.maximum(ranges[hero], _TRACE)
    return np.asarray(ranges)


def _is_known(scene: Scene, hands: int) -> bool:
    """Deep and without antes, the model knows a line from those like it. Otherwise it needs hands of that very one."""
    return hands >= FEWEST_HANDS or (
        min(scene.stacks) >= SHORT and not (scene.house.ante or scene.house.dead)
    )


def _taking(source: EarlierMove | None, solved: Mapping[PreflopSpot, SolvedSpot]) -> Floats | None:
    """By class, how often equilibrium makes the move. None if it does not."""
    if source is None:
        return None
    decision = solved[source.spot].decision
    moves = decision.moves
    raises = [action for action, move in enumerate(moves) if move.word == "raise"]
    if source.move == CALL or not raises:
        if decision.moment.passive not in moves:
            return None
        action = moves.index(decision.moment.passive)
    else:
        action = raises[-1] if source.move == ALL_IN else raises[0]
    return decision.play.frequencies[action] if decision.shares[action] >= _MADE else None


@functools.cache
def _folding() -> Floats:
    """Those who folded bear on the others only by the cards that they held, so one range serves for all."""
    play = shipped_tables()["6max"].solution.node("fold").play
    assert play is not None
    return np.asarray(play.frequencies[play.actions.index("fold")])


def _first_answers(spot: PreflopSpot, model: Model) -> Iterator[tuple[str, Floats]]:
    """How the pool answers each of the player's moves, for as long as nobody else has."""
    offer = DecisionOffer(spot.scene, spot.tried)
    for own in offer(spot.scene.moment):
        scene = spot.scene.after(own.total)
        # The model has no sense of a rare size, and would have the pool pay off any shove.
        is_usual = own.word != "raise" or like_usual(spot.scene, own.total)
        while own != FOLDING and is_usual and not (moment := scene.moment).is_ending:
            if moves := offer(moment):
                answer = measured_answer(model, scene.table, moment, moves)
                if _is_known(scene, answer.hands):
                    yield moment.line, answer.frequencies
            scene = scene.after(FOLD)
