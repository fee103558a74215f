"""What is solved for one decision, and the solve."""

import functools
import hashlib
import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import astuple, replace
from typing import NamedTuple

import numpy as np

from overfold.game.terms import times_apart
from overfold.kernels.arrays import Floats
from overfold.players.measured.observing import FEWEST_HANDS
from overfold.preflop.classes import CLASSES
from overfold.preflop.grading import SolvedDecision
from overfold.preflop.payouts import Payouts
from overfold.preflop.plays import PreflopPlay
from overfold.review.preflop.rounding import SHORT, fine, fine_size, rough
from overfold.review.preflop.scenes import ALL_IN, CALL, FOLD, Scene, move_at
from overfold.review.preflop.trees import DecisionOffer, is_usual_call, like_usual
from overfold.strategy.scale import HIGHEST_FLOOR

METHOD = 1
"""It goes up with any change that gives a decision another grade."""
_ITERATIONS = (150, 80, 50)
"""By the calls and raises before it. The earliest are shared by the most hands, and have the lowest floors."""
_GLANCE = 20
_SAME_RERAISE = 1.3  # Within this factor of the usual size, its EV differs by far less than the floor.
_RANGE_ERROR, _SHORT_RANGE_ERROR = (
    0.02,
    0.01,
)  # Of the pot: what the ranges themselves may be worth, more or less.


class EarlierMove(NamedTuple):
    """Where an earlier call or raise was made."""

    spot: "PreflopSpot"
    move: float
    """``CALL``, ``ALL_IN``, or any total for the usual raise."""


class PreflopSpot(NamedTuple):
    scene: Scene
    sources: tuple[EarlierMove | None, ...]
    """For each call, check or raise so far. One that is not usual has none."""
    tried: float | None = None
    """The player's own move, where it is no usual one."""
    pool: bool = False
    """Whether the opponents play as the pool was measured to, where it was seen often enough."""
    lean: float = 1.0
    """The power to which a guessed range is raised. Above 1 it is tighter."""
    glance: bool = False
    """Whether a few iterations will do, since it need only show that a fold is clear."""

    def key(self, pool: str) -> str:
        """``pool`` names the measured ranges, on which a spot that nobody has entered does not depend."""
        facts = METHOD, self, pool if self.sources or self.pool else ""
        # Spots that are equal must have one key, so 10 has to read as 10.0 does.
        written = json.loads(json.dumps(facts, default=astuple), parse_int=float)
        return hashlib.sha256(repr(written).encode()).hexdigest()[:32]


class MeasuredPlayer(NamedTuple):
    player: int
    hands: int
    """That the range rests on."""


class SpotStart(NamedTuple):
    ranges: Floats
    """By player and class."""
    measured: tuple[MeasuredPlayer, ...]
    """Whose ranges are."""
    held: Mapping[str, Floats]
    """By line: the opponents' answers that are measured."""


class SolvedSpot(NamedTuple):
    decision: SolvedDecision
    measured: tuple[MeasuredPlayer, ...]
    answers_measured: bool

    @property
    def guessed(self) -> list[MeasuredPlayer]:
        """The opponents whose ranges rest on few hands."""
        hero = self.decision.moment.player
        return [each for each in self.measured if each.hands < FEWEST_HANDS and each.player != hero]

    def packed(self) -> bytes:
        play = self.decision.play
        header = json.dumps([play.actions, play.noise_floor, self.measured, self.answers_measured]).encode()
        rows = np.concatenate([play.frequencies, play.evs, self.decision.ranges]).astype("<f4")
        return zlib.compress(header + b"\n" + rows.tobytes())

    @classmethod
    def unpacked(cls, scene: Scene, packed: bytes) -> "SolvedSpot":
        header, _, numbers = zlib.decompress(packed).partition(b"\n")
        actions, floor, measured, answers = json.loads(header)
        rows = np.frombuffer(numbers, "<f4").reshape(-1, CLASSES)
        frequencies, evs, ranges = np.split(rows, [len(actions), 2 * len(actions)])
        play = PreflopPlay(tuple(actions), frequencies, evs, floor, 1.0)
        return cls(_decision(scene, ranges, play), tuple(map(MeasuredPlayer._make, measured)), answers)


def fine_spot(real: Scene, move: float) -> PreflopSpot:
    """For the decision in which this move was made."""
    scene, tried = fine(real, shoves=move >= real.moment.deepest), None
    if move == CALL:
        tried = None if is_usual_call(scene) else CALL
    elif move != FOLD and scene.moment.state.can_bet_or_raise:
        tried = ALL_IN if move >= real.moment.deepest else fine_size(move)
        usual, near = like_usual(scene, tried), _SAME_RERAISE if scene.moment.raisers else 1
        if usual and (usual.label == "allin" or times_apart(usual.total, tried) <= near):
            tried = None
    return PreflopSpot(scene, _sources(real, scene), tried)


@functools.lru_cache(maxsize=4096)
def rough_spot(real: Scene) -> PreflopSpot:
    scene = rough(real)
    return PreflopSpot(scene, _sources(real, scene))


def _sources(real: Scene, scene: Scene) -> tuple[EarlierMove | None, ...]:
    """Beside a short stack the others chose their moves at their own depth, which the rounded scene has lost."""
    told = real if scene.moment.deepest < SHORT else scene
    return tuple(_source(before, move) for before, move in told.history() if move != FOLD)


def _source(before: Scene, move: float) -> EarlierMove | None:
    if move == CALL or not before.moment.state.can_bet_or_raise:
        return EarlierMove(rough_spot(before), CALL) if is_usual_call(before) else None
    if usual := like_usual(before, move):
        return EarlierMove(rough_spot(before), ALL_IN if usual.label == "allin" else 1.0)
    return None


def solve_spot(spot: PreflopSpot, start: SpotStart) -> bytes:
    """Packed. It reads nothing stored, so it can run anywhere."""
    from overfold.preflop.converging import Effort, Schedule, solve_tree  # Kept spots open without numba.
    from overfold.preflop.endings import Following
    from overfold.preflop.tree import build_tree

    scene, moment = spot.scene, spot.scene.moment
    tree = build_tree(moment, DecisionOffer(scene, spot.tried))
    iterations = _iterations(spot)
    schedule = Schedule(
        iterations, 1.6 if iterations > _ITERATIONS[1] else 2.3, Following(8, 12, 3, multiway=False)
    )
    effort = Effort(target=math.inf, schedule=schedule)
    play = solve_tree(scene.table, tree, start.ranges, effort, start.held)[0][moment.line]
    decision = _decision(scene, start.ranges, play)
    share = (
        HIGHEST_FLOOR if start.measured else _RANGE_ERROR if moment.deepest > SHORT else _SHORT_RANGE_ERROR
    )
    floor = max(play.noise_floor, share * moment.state.pot_after_calling * decision.unit)
    decision = replace(decision, play=play._replace(evs=_levelled(spot, decision), noise_floor=floor))
    return SolvedSpot(decision, start.measured, bool(start.held)).packed()


def _levelled(spot: PreflopSpot, decision: SolvedDecision) -> Floats:
    """The EVs, with the player's own raise valued as the usual one that it is like.

    Two such sizes split the same hands at random, and with a strong hand that noise is larger than the floor.
    """
    evs, usual = decision.play.evs.copy(), spot.tried and like_usual(spot.scene, spot.tried)
    if spot.tried and usual and usual != decision.moment.all_in:
        both = usual, move_at(decision.moment, spot.tried)
        alike = [action for action, move in enumerate(decision.moves) if move in both]
        evs[alike] = evs[alike].max(axis=0)
    return evs


def _iterations(spot: PreflopSpot) -> int:
    if spot.scene.house.prizes:  # Stacks that differ settle slowly, and no other hand waits for it.
        return 2 * _ITERATIONS[0]
    if spot.glance:
        return _GLANCE
    return _ITERATIONS[-1 if spot.pool else min(len(spot.sources), len(_ITERATIONS) - 1)]


def _decision(scene: Scene, ranges: Floats, play: PreflopPlay) -> SolvedDecision:
    return SolvedDecision(scene.table, scene.moment, ranges, play, Payouts(scene.table).unit)
