"""Solving one decision of two players again, with all that led to it held, for other replies to its actions.

A solver stops learning the reply to a move once nobody makes the move. The reply is then whatever happened to scare
the move off, and the move's EV is arbitrary. To *train* it, the player is made to take the move with a few percent of
their range, and is free to choose which hands. The reply learns to meet the hands that the move suits best. This is
Ganzfried's observable perfect equilibrium (arXiv:2210.16506), with the tremble kept at a fixed size.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from overfold.game.tree import TreeNode
from overfold.kernels.arrays import Floats
from overfold.solver.engine.cfr import ROUND_WORTH, HeadsUpEngine
from overfold.solver.engine.layout import HeadsUpLayout
from overfold.solver.engines import EnginePlay
from overfold.solver.fitting import make_fit
from overfold.solver.locks import Lock, hold_strategies
from overfold.solver.protocol import HeldStrategy, probabilities
from overfold.solver.sampling import Running, in_sample, widened_like
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import OFTEN
from overfold.strategy.scale import SELDOM
from overfold.system.resources import cores

_TREMBLE = 0.03  # Of the range, for each move.
_TRACE = 1e-6  # Of each hand takes every earlier move, since a hand that never comes learns no strategy.
_ITERATIONS = {3: (35, 70), 4: (75, 150), 5: (250, 250)}
"""By cards on the board: the least and the most. Between those, a second solve goes as far as the first did."""
_BONUSES = np.append(0, np.geomspace(1e-6, 2, 30))  # Those that are tried, as shares of the largest regret.


def untrained(cursor: Cursor) -> list[int]:
    """The actions that the range hardly takes, and after which there is more to play."""
    return [
        action
        for action, child in enumerate(cursor.node.children)
        if cursor.frequencies[action] < SELDOM and child.kind in ("decision", "deal")
    ]


def with_trained_replies(cursor: Cursor, running: Running) -> Cursor:
    """A hand that really takes an ``untrained`` action keeps its EV. For no other is that the best action."""
    if not (actions := untrained(cursor)):
        return cursor
    first = in_sample(cursor)
    second = _solve_again(first, [], running, insisting=actions)
    kept = (first.strategy >= OFTEN) & first.present[first.node.player]
    kept[[action for action in range(len(kept)) if action not in actions]] = True
    best = np.where(kept, first.action_evs, -np.inf).max(axis=0)
    evs = np.where(kept, first.action_evs, np.minimum(second.action_evs, best - 1e-6 * cursor.pot))
    return widened_like(cursor, Grafted(first, first.strategy, evs, second, actions))


def faces_untrained(cursor: Cursor) -> bool:
    """Whether this decision answers a bet or raise that the opponent's range hardly makes."""
    return cursor.actions[0] == "fold" and cursor.action_taken in untrained(cursor.way[-1])


def as_if_made(cursor: Cursor, running: Running) -> Cursor:
    """Such a decision, where the opponent makes that bet with the hands that it suits best."""
    second = _solve_again(in_sample(cursor.way[-1]), [], running, insisting=[cursor.action_taken])
    return widened_like(cursor, second.source)


def with_locked_replies(cursor: Cursor, locks: dict[int, list[Lock]], running: Running) -> Cursor:
    """Where the opponent's replies to these actions are locked, and they do not adapt to anything else.

    A hand whose usual play then loses EV takes its best action.
    """
    first, actions = in_sample(cursor), list(locks)
    trembling = first.source.second if isinstance(first.source, Grafted) else first
    held = hold_strategies(Cursor.root(first.source), [lock for own in locks.values() for lock in own])
    second = _solve_again(first, [HeldStrategy(first.board, first.node, trembling.strategy), *held], running)
    return widened_like(cursor, _with_replies_of(first, second, actions))


def with_fewer_locks(locked: Cursor, actions: list[int]) -> Cursor:
    """Of what ``with_locked_replies`` gave, only the replies to these actions. None depends on another."""
    both = in_sample(locked).source
    assert isinstance(both, Grafted)
    return widened_like(locked, _with_replies_of(both.first, both.second, actions))


def with_evs(locked: Cursor, actions: list[int], evs: Floats) -> Cursor:
    """What ``with_locked_replies`` gave for these actions, where the decision goes by other EVs."""
    both = in_sample(locked).source
    assert isinstance(both, Grafted)
    return widened_like(locked, _with_replies_of(both.first, both.second, actions, evs))


def _with_replies_of(
    first: Cursor, second: Cursor, actions: list[int], evs: Floats | None = None
) -> "Grafted":
    if evs is None:
        evs = first.action_evs.copy()
        evs[actions] = second.action_evs[actions]
    return Grafted(first, sound_strategy(first, evs), evs, second, actions, locked=True)


def sound_strategy(cursor: Cursor, evs: Floats) -> Floats:
    """Its strategy, except that a hand whose usual play loses by these ``evs`` takes its best action."""
    loses = (cursor.strategy * (evs.max(axis=0) - evs > cursor.noise)).max(axis=0) >= OFTEN
    return np.where(loses, np.eye(len(evs))[evs.argmax(axis=0)].T, cursor.strategy)


def after_locks(cursor: Cursor, locks: Sequence[Lock], running: Running) -> Cursor:
    """Where an earlier decision on the way here is locked."""
    first = in_sample(cursor)
    second = _solve_again(first, hold_strategies(Cursor.root(first.source), locks), running)
    return widened_like(cursor, second.source)


def with_hand(cursor: Cursor, combo: int, strategy: Sequence[float], evs: Sequence[float]) -> Cursor:
    """Where one hand has figures that were worked out before."""
    first = in_sample(cursor)
    strategies, values = first.strategy.copy(), first.action_evs.copy()
    strategies[:, combo], values[:, combo] = strategy, evs
    return widened_like(cursor, Grafted(first, strategies, values, first, []))


class Grafted:
    """A solution in which one decision has other figures, and some of its actions lead into a ``second`` one."""

    def __init__(
        self,
        first: Cursor,
        strategy: Floats,
        evs: Floats,
        second: Cursor,
        actions: list[int],
        *,
        locked: bool = False,
    ) -> None:
        source = first.source
        self.spot, self.start, self.locked = source.spot, source.start, source.locked or locked
        self.exploitability, self.converged = source.exploitability, source.converged
        self.first, self.second, self._strategy, self._evs = first, second, strategy, evs
        self._grafts = {(*first.steps, first.actions[action]) for action in actions}

    def strategy(self, cursor: Cursor) -> Floats:
        return self._strategy if cursor.steps == self.first.steps else self._solved(cursor).strategy

    def evs(self, cursor: Cursor, player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        of_actions = nodes is cursor.node.children
        if of_actions and cursor.steps == self.first.steps:
            return self._evs
        there = self._solved(cursor)
        return there.source.evs(
            there, player, there.node.children if of_actions else [there.node], as_solved=as_solved
        )

    def _solved(self, cursor: Cursor) -> Cursor:
        grafted = cursor.steps[: len(self.first.steps) + 1] in self._grafts
        return cursor.within((self.second if grafted else self.first).source)


def _solve_again(
    cursor: Cursor, held: Sequence[HeldStrategy], running: Running, insisting: Sequence[int] = ()
) -> Cursor:
    """Every decision on the way here is held as it was, but for those that are ``held`` otherwise."""
    source = cursor.source
    while isinstance(source, Grafted):
        source = source.first.source
    assert isinstance(source, EnginePlay)
    solved = source.engine
    assert isinstance(solved, HeadsUpEngine)
    holds = {
        each.node: HeldStrategy(each.board, each.node, probabilities(each.strategy + _TRACE))
        for each in cursor.way
        if each.actions
    }
    for each in held:  # A hand that a lock leaves free plays as it did.
        before = holds.get(each.node, each).strategy
        holds[each.node] = each._replace(strategy=np.where(each.strategy < 0, before, each.strategy))
    layout = HeadsUpLayout(
        source.spot,
        list(holds.values()),
        relabellings=solved.layout.relabellings,
        few_rivers=solved.layout.few_rivers,
    )
    fit = make_fit(layout, compact=solved.compact, threads=running.threads or cores())
    engine = HeadsUpEngine(layout, compact=fit.compact, threads=fit.threads)
    node = layout.tree[len(cursor.board) - len(source.spot.setup.board)][cursor.node.number]
    _, combos = engine.regrets_at(cursor.board, node)
    met, dealt = cursor.met[node.player, combos], cursor.dealt[node.player, combos]
    met, dealt = met / met.max(), dealt / dealt.sum()
    head_start = ROUND_WORTH * solved.rounds
    worth = np.clip(solved.iterations + head_start, *_ITERATIONS[len(cursor.board)])
    for player in engine.in_turn(solved.rounds, math.ceil(worth - head_start)):
        for action in insisting if player == node.player else ():
            regrets, _ = engine.regrets_at(cursor.board, node)
            regrets[:] = _insisting(regrets.astype(float), action, met, dealt)
        if player and engine.iterations and running.stop():
            break
    engine.finish()
    return cursor.within(EnginePlay(engine, source.exploitability, converged=source.converged, locked=True))


def _insisting(regrets: Floats, action: int, met: Floats, dealt: Floats) -> Floats:
    """The regrets by action and hand, with just the bonus on the action at which ``_TREMBLE`` takes it."""
    gains = met * (np.eye(len(regrets))[action, :, None] - probabilities(regrets)[action])
    bonuses = _BONUSES * np.abs(regrets).max()

    def share(bonus: float) -> float:
        weights = np.maximum(regrets + bonus * gains, 1e-20)
        return float(weights[action] / weights.sum(axis=0) @ dealt)

    enough = bisect_left(bonuses, _TREMBLE, key=share)
    around = bonuses[max(enough - 1, 0) : enough + 1]
    return np.asarray(regrets + np.interp(_TREMBLE, list(map(share, around)), around) * gains)
