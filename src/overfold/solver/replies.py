"""Training the reply to a move that the whole range hardly ever makes.

A solver stops learning the reply once nobody makes the move, so the reply is whatever happened to scare the move off,
and the move's EV is arbitrary. Here the spot is solved again, with the player made to take each such move with a few
percent of their range, and free to choose which hands. The reply then learns to meet the hands that the move suits
best. This is the observable perfect equilibrium of Ganzfried (2022), with the tremble held at a fixed size.
"""

from dataclasses import replace

import numpy as np

from overfold.game.tree import TreeNode
from overfold.kernels.arrays import Flags, Floats, divide
from overfold.solver.engine.cfr import HeadsUpEngine
from overfold.solver.engine.layout import HeadsUpLayout
from overfold.solver.engines import EnginePlay
from overfold.solver.protocol import HeldStrategy, probabilities
from overfold.solver.sampling import Running, SampledPlay
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import OFTEN
from overfold.strategy.scale import SELDOM
from overfold.system.resources import cores

_TREMBLE = 0.03  # Of the range, for each move.
_FEWEST_ITERATIONS = 80
_BONUSES = np.append(0, np.geomspace(1e-6, 2, 40))  # Those that are tried, as shares of the largest regret.


def untrained(cursor: Cursor) -> list[int]:
    """The actions that the range hardly takes, and that the opponent has yet to answer on this street or a later one."""
    return [
        action
        for action, child in enumerate(cursor.node.children)
        if cursor.frequencies[action] < SELDOM and child.kind in ("decision", "deal")
    ]


def with_trained_replies(cursor: Cursor, running: Running) -> Cursor:
    """The same decision of two players, with the EVs of its ``untrained`` actions, and all after them, solved anew."""
    source = cursor.source
    if isinstance(source, SampledPlay):
        trained = with_trained_replies(source.in_sample(cursor), running)
        return replace(cursor, source=SampledPlay(source.spot, trained, source.stand_ins))
    if not isinstance(source, EnginePlay) or not (actions := untrained(cursor)):
        return cursor
    assert isinstance(solved := source.engine, HeadsUpEngine)
    way = [each for each in _way_to(cursor) if each.actions]
    held = [*(HeldStrategy(each.board, each.node, each.strategy) for each in way), *solved.layout.held]
    layout = HeadsUpLayout(
        source.spot, held, relabellings=solved.layout.relabellings, few_rivers=solved.layout.few_rivers
    )
    engine = HeadsUpEngine(layout, compact=solved.compact, threads=running.threads or cores())
    there = Cursor.root(EnginePlay(engine, source.exploitability, converged=True, locked=True))
    node = layout.tree[len(cursor.board) - len(there.board)][cursor.node.number]
    regrets, combos = engine.regrets_at(cursor.board, node)
    met, dealt = cursor.met[node.player, combos], cursor.dealt[node.player, combos]
    while engine.iterations < max(solved.iterations, _FEWEST_ITERATIONS) and not running.stop():
        for player in engine.improve_in_turn():
            for action in actions if player == node.player else ():
                regrets[:] = _insisting(regrets.astype(float), action, met / met.max(), dealt / dealt.sum())
    del regrets
    engine.finish()
    return replace(cursor, source=_TrainedPlay(cursor, there.follow(cursor.line), actions))


def _way_to(cursor: Cursor) -> list[Cursor]:
    return [*_way_to(cursor.parent), cursor.parent] if cursor.parent else []


def _insisting(regrets: Floats, action: int, met: Floats, dealt: Floats) -> Floats:
    """The regrets by action and hand, had the action paid just the bonus at which ``_TREMBLE`` of the range takes it."""
    strategy = probabilities(regrets)
    gains = met * (np.eye(len(regrets))[action, :, None] - strategy[action])
    bonuses = _BONUSES * np.abs(regrets).max()
    shares = probabilities(regrets[:, None] + bonuses[:, None] * gains[:, None])[action] @ dealt
    return np.asarray(regrets + np.interp(_TREMBLE, np.maximum.accumulate(shares), bonuses) * gains)


class _TrainedPlay:
    """The first solution at a decision and after its usual actions, and the second after the others."""

    def __init__(self, first: Cursor, second: Cursor, actions: list[int]) -> None:
        self.spot, self.start, source = first.spot, first.source.start, first.source
        self.exploitability, self.converged, self.locked = (
            source.exploitability,
            source.converged,
            source.locked,
        )
        self._first, self._second = first, second
        self._trained: Flags = np.isin(np.arange(len(first.actions)), actions)

    def strategy(self, cursor: Cursor) -> Floats:
        return self._solved(cursor).strategy

    def evs(self, cursor: Cursor, player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        if cursor.node is self._first.node and nodes is cursor.node.children:
            return self._action_evs()
        there = self._solved(cursor)
        nodes = there.node.children if nodes is cursor.node.children else [there.node]
        return there.source.evs(there, player, nodes, as_solved=as_solved)

    def _action_evs(self) -> Floats:
        """A hand that really takes the action keeps its EV. For no other is the action better than the usual ones."""
        first = self._first
        own = (first.strategy >= OFTEN) & first.present[first.node.player]
        kept = ~self._trained[:, None] | own
        best = np.where(kept, first.action_evs, -np.inf).max(axis=0)
        return np.where(kept, first.action_evs, np.minimum(self._second.action_evs, best))

    def _solved(self, cursor: Cursor) -> Cursor:
        later = cursor.steps[len(self._first.steps) :]
        trained = bool(later) and self._trained[self._first.actions.index(later[0])]
        return (self._second if trained else self._first).follow(", ".join(later))
