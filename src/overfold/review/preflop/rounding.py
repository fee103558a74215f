"""Rounding a real scene, so that those which play alike are solved once.

A *fine* scene keeps what could change a grade. A *rough* one has usual sizes and even stacks: it gives the ranges of
earlier moves, and settles decisions that are nowhere near close.
"""

import bisect
import math
from collections.abc import Sequence
from statistics import median_high

from overfold.errors import InputError
from overfold.game.terms import times_apart
from overfold.preflop.moments import Moment
from overfold.review.preflop.scenes import ALL_IN, CALL, FOLD, House, Scene, move_at
from overfold.review.preflop.trees import like_usual
from overfold.theory.bet import Rake

SHORT = 30
"""Big blinds. Below this, each stack counts."""
_SHORT_DEPTHS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13.5, 15, 17, 20, 22, 25, 30)
_ROUGH_DEPTHS = (0.5, 1, 2, 3, 4.5, 6, 8, 10, 12, 15, 20, 25, 35, 100)
_DEPTHS = (*_SHORT_DEPTHS, 50, 100, 200)
_DEPTHS_RERAISED = (*_SHORT_DEPTHS, 40, 55, 75, 100, 140, 200, 300)
_ROUGH_SIZES = (2, 4, 6, 9, 13, 20, 30, 45, 70, 100, 150)
_SIZES = (2, 2.25, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9, 10, 11, 12.5, 14, 16, 18, 20, 22.5, 25, 28, 32, 36, 40)
_OWN_DEPTH = 1.4  # A player in the pot whose stack differs by this factor keeps it.
_SAME_PRICE = 0.025
_COMMITTED = 0.25  # Of a stack. From such a bet on, the stack sets the price of playing on.


def fine(scene: Scene, *, shoves: bool = False) -> Scene:
    """Whoever ``shoves`` risks each opponent's own stack, however deep."""
    moment = scene.moment
    if moment.deepest > SHORT and (shoves or moment.state.faced >= _COMMITTED * moment.deepest):
        depths: Sequence[float] = ()
    else:
        depths = _DEPTHS_RERAISED if len(moment.raisers) > 1 else _DEPTHS
    made = _rounded(scene, _stacks(scene, depths, own_under=math.inf if shoves else SHORT), usual_sizes=False)
    return made if abs(made.moment.price - moment.price) <= _SAME_PRICE else scene


def rough(scene: Scene) -> Scene:
    return _rounded(scene, _stacks(scene, _ROUGH_DEPTHS, own_under=0), usual_sizes=True)


def fine_size(total: float) -> float:
    """
    >>> [fine_size(total) for total in (2.2, 2.6, 8.4, 61.3)]
    [2.25, 2.5, 8, 62.0]
    """
    return _nearest(total, _SIZES if total <= _SIZES[-1] else ())


def rounded_rake(rake: Rake) -> Rake:
    """In big blinds. A fit moves a little with each import, which should not call for new solves."""
    caps = (0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15, 20)
    cap, fee = rake.cap and _nearest(rake.cap, caps), round(2 * rake.fee) / 2
    return Rake(round(200 * rake.rate) / 200, cap, fee=fee, fee_from=math.ceil(rake.fee_from) if fee else 0)


def _rounded(scene: Scene, stacks: tuple[float, ...], *, usual_sizes: bool) -> Scene:
    """Where rounding would change who is to act, or what they may do, the scene stays as it is.

    So it does under prizes.
    """
    if scene.house.prizes:
        return scene
    made = Scene(_house(scene.house), stacks)
    try:
        made.table  # noqa: B018
    except InputError:  # A blind now takes a whole stack, and nobody has a decision.
        return scene
    for real, move in scene.history():
        if not _same_turn(made.moment, real.moment):
            return scene
        if move not in (FOLD, CALL):
            move = _raise(real, move, made, usual_sizes=usual_sizes)
        made = made.after(move)
    return made if _same_turn(made.moment, scene.moment) else scene


def _same_turn(made: Moment, real: Moment) -> bool:
    return not made.is_ending and (made.player, made.state.legal_actions) == (
        real.player,
        real.state.legal_actions,
    )


def _raise(real: Scene, total: float, made: Scene, *, usual_sizes: bool) -> float:
    if total >= real.moment.deepest:
        return ALL_IN
    if not usual_sizes:
        wanted = fine_size(total)
    elif like_usual(real, total) and (
        usual := like_usual(made, total * made.moment.state.faced / real.moment.state.faced)
    ):
        wanted = usual.total
    else:
        wanted = _nearest(total, _ROUGH_SIZES)
    move = move_at(made.moment, wanted)
    return ALL_IN if move.label == "allin" else move.total


def _house(house: House) -> House:
    dead = house.dead and _nearest(house.dead, (0.25, 0.5, 1, 1.5, 2, 3))
    small = house.small_blind and _nearest(house.small_blind, (0.33, 0.4, 0.5, 0.67, 1))
    return house._replace(small_blind=small, ante=round(40 * house.ante) / 40, dead=dead)


def _stacks(scene: Scene, depths: Sequence[float], *, own_under: float) -> tuple[float, ...]:
    """Most get the one depth at which the pot is likely to be played. Those far from it keep their own."""
    moment, table = scene.moment, scene.table
    state, hero = moment.state, moment.player
    others = [player for player in state.left if player != hero]
    if not scene.house.small_blind:
        others = [player for player in others if player] or others
    entered = [player for player in others if player in moment.entered]
    most = state.all_in_at[hero]
    if len(entered) > 1:  # They play on against each other.
        most = max(most, state.faced / _COMMITTED)
    effective = {player: min(state.all_in_at[player], most) for player in others}
    with_chips = [player for player in others if state.wagers[player] < effective[player]] or others
    playing = [effective[player] for player in with_chips if player in entered]
    depth = max(playing) if playing else median_high(effective[player] for player in with_chips)

    def own(player: int) -> bool:
        stack = effective[player]
        if min(stack, depth) < own_under:
            return True
        return state.wagers[player] >= stack or (player in entered and times_apart(stack, depth) > _OWN_DEPTH)

    stacks = {player: _nearest(effective[player] if own(player) else depth, depths) for player in others}
    deepest = max(stacks.values())
    stacks[hero] = (
        deepest
        if state.all_in_at[hero] >= max(effective.values())
        else _nearest(state.all_in_at[hero], depths)
    )
    return tuple(stacks.get(table.player(seat), deepest) for seat in range(len(scene.stacks)))


def _nearest(amount: float, steps: Sequence[float]) -> float:
    """By ratio. Without ``steps``, they are about a tenth apart."""
    if not steps:
        return float(f"{1.1 ** round(math.log(max(amount, 0.5) / 100, 1.1)) * 100:.2g}")
    place = bisect.bisect(steps, amount)
    return min(steps[max(place - 1, 0) : place + 1], key=lambda step: times_apart(step, max(amount, 0.01)))
