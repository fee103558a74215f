"""Opponents who play as the pool was measured to before the flop, and have its supported reads after it."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from overfold.errors import InputError
from overfold.exploit.covering import leads_in
from overfold.exploit.leads import POOL, leads_on
from overfold.histories.stakes import TOURNAMENT
from overfold.kernels.arrays import Floats, divide
from overfold.players.measured import observing
from overfold.players.measured.models import model_of
from overfold.players.measured.pools import Pool, pool_of
from overfold.players.scope import PlayerQuestion, pool_sites, read_scope
from overfold.preflop.classes import CLASSES
from overfold.preflop.converging import Effort, Schedule, solve_tree
from overfold.preflop.endings import Following
from overfold.preflop.moments import Moment, PreflopMove
from overfold.preflop.node import PreflopNode
from overfold.preflop.offers import offer_at
from overfold.preflop.payouts import Payouts
from overfold.preflop.plays import Plays, PreflopPlay
from overfold.preflop.rare_lines import UnsolvedLineError
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.table import PreflopTable
from overfold.preflop.tree import build_tree
from overfold.preflop.wording import describe_table
from overfold.review.preflop.measured_play import measured_answer
from overfold.review.preflop.ranges import with_every_hand
from overfold.review.reads import AppliedRead
from overfold.review.story import Story
from overfold.store.database import Database
from overfold.strategy.grading import OFTEN
from overfold.strategy.scale import HIGHEST_FLOOR
from overfold.system.progress import ShowProgress
from overfold.text.display import counted
from overfold.trainer.hands.dealing import decision_at
from overfold.trainer.hands.histories import replay_so_far
from overfold.trainer.hands.opponents import SolvedOpponents
from overfold.trainer.hands.reads import ReadsInForce
from overfold.trainer.hands.record import HandRecord
from overfold.trainer.preflop.hands import is_held

_SCHEDULE = Schedule(60, 1.5, Following(10, 16, 2, multiway=False))
_CLEAR_GAIN = 0.2  # Big blinds, unless the noise floor is lower.
_TRAINED = 1e-4  # Of all deals, at least, come to a decision whose equilibrium is used.


def pool_for(database: Database, asked: PlayerQuestion, table: PreflopTable) -> Pool:
    """The game with the most hands: a tournament for a table with antes or prizes, or else not, if there is one."""
    hands = observing.hands_by_pool(database, observing.POOL) if database.path.exists() else {}
    if not hands:
        raise InputError(
            "against", "no hands are imported, so there is no pool to play. Import some on Players."
        )
    with database.reading() as connection:
        games = read_scope(connection, asked, "hero").fitting
    sites = pool_sites(database, asked)
    pools = {pool_of(game.site, game.stakes) for game in games if not sites or game.site in sites.split(",")}
    if not (pools := pools & hands.keys()):
        raise InputError("against", "no imported game fits these choices, so there is no pool to play.")
    is_tournament = bool(table.prizes or table.ante or table.big_blind_ante)
    return max(sorted(pools), key=lambda pool: ((pool.kind == TOURNAMENT) == is_tournament, hands[pool]))


class PoolOpponents(SolvedOpponents):
    """The player's own decisions are solved as they come, each as the best reply to all of the pool's."""

    whom = "your pool"
    reads: ReadsInForce

    def __init__(
        self,
        solution: PreflopSolution,
        progress: ShowProgress,
        stop: Callable[[], bool],
        database: Database,
        pool: Pool,
    ) -> None:
        super().__init__(solution, progress, stop)
        self._database, self._pool, self._solution, self.shows_leaks = database, pool, solution, False
        self._model, self._offer = model_of(database, observing.POOL, pool), offer_at(self.table)
        self._answers, self._solves = dict[str, tuple[Floats, bool]](), dict[str, Plays]()
        self.reads = ReadsInForce(database, leads_on(database, POOL, pool.site))
        self.basis = (
            f"{describe_table(self.table)}. Before the flop, opponents play as measured in {pool.title}, "
            f"wherever {counted(observing.FEWEST_HANDS, 'hand')} show how."
        )

    def first_node(self, hero: int, /) -> PreflopNode:
        return PreflopNode.first(self.table, partial(self._play_at, hero))

    def to_play(self, node: PreflopNode) -> PreflopNode:
        return node

    def equilibrium_at(self, node: PreflopNode, /) -> PreflopNode | None:
        with suppress(UnsolvedLineError, InputError):
            usual = self._shipped.node(node.line)
            is_alike = usual.line == node.line and {*self._own_actions(node.moment)} <= {*usual.actions}
            return usual if is_alike and not usual.is_off_path else None
        return None

    def after(self, node: PreflopNode, action: int, hero: int, /) -> PreflopNode:
        """They take the player for every hand with which the best reply or equilibrium makes the move."""
        if node.moment.player != hero:
            return node.child(action)
        assert node.play
        ranges = node.ranges.copy()
        ranges[hero] *= np.maximum(node.play.frequencies, self._usual_frequencies(node))[action]
        moment = node.moment.after(node.moves[action])
        return PreflopNode(self.table, partial(self._play_at, hero), moment, ranges, node)

    def is_guessed(self, node: PreflopNode, action: int, hero: int, /) -> bool:
        """However seldom an opponent makes a move, the hands that they make it with are known."""
        if node.moment.player != hero or not node.is_hardly_made(action):
            return False
        usual = self.equilibrium_at(node)
        return not usual or usual.is_hardly_made(usual.actions.index(node.actions[action]))

    def reads_on(self, record: HandRecord, /) -> tuple[AppliedRead, ...]:
        if not self.reads.supported:
            return ()
        replay, names = replay_so_far(record, self._pool), record.table.names
        first, second = (str(names[each]) for each in range(len(names)) if names[each] in replay.left)
        story = Story(
            "", "", "", 1, record.seat, None, [], (first, second), None, None, None, "flop", self.table.rake
        )
        leads = [each for each in leads_in(self._database, replay, story) if each.step == len(record.moves)]
        return self.reads.among(leads)

    def _play_at(self, hero: int, node: PreflopNode) -> PreflopPlay | None:
        moment = node.moment
        if not (moves := self._offer(moment)):
            return None
        if moment.player == hero:
            if moment.line not in self._solves:
                self._solves[moment.line] = self._solve_from(moment, node.ranges)
            return self._near_equilibrium(node, self._solves[moment.line][moment.line])
        own = [step.line for step in node.path[:-1] if step.moment.player == hero]
        if own and (solved := self._solves[own[-1]].get(moment.line)):
            return solved
        frequencies, is_measured = self._answer(moment, moves)
        usual = self._solution.plays.get(moment.line)
        if not is_measured and usual and usual.chance >= _TRAINED:
            return usual
        return PreflopPlay(
            tuple(move.label for move in moves), frequencies, np.zeros_like(frequencies), 0.0, 1.0
        )

    def _own_moves(self, moment: Moment) -> list[PreflopMove]:
        """The player's. A limp that nobody may limp behind would be flattered, since the pool often does."""
        moves = self._offer(moment)
        if moment.raisers or not moment.state.can_fold or (after := moment.after(moment.passive)).is_ending:
            return moves
        can_be_joined = any(move.word in ("call", "check") for move in self._offer(after))
        others = [move for move in moves if move.word != "call"]
        return moves if can_be_joined or len(others) < 2 else others

    def _own_actions(self, moment: Moment) -> list[str]:
        return [move.label for move in self._own_moves(moment)]

    def _usual_frequencies(self, node: PreflopNode) -> Floats:
        """Equilibrium's, by the player's action and class. They are 0 for a hand that it does not bring here."""
        actions, usual = self._own_actions(node.moment), self.equilibrium_at(node)
        if not usual or not usual.play:
            return np.zeros((len(actions), CLASSES), np.float32)
        rows = usual.play.frequencies[[usual.actions.index(each) for each in actions]]
        return divide(rows, rows.sum(axis=0)) * is_held(decision_at(usual))

    def _near_equilibrium(self, node: PreflopNode, play: PreflopPlay) -> PreflopPlay:
        """A hand leaves equilibrium's play only for a clear gain."""
        close = min(play.noise_floor, _CLEAR_GAIN * Payouts(self.table).unit)
        usual, is_wrong = self._usual_frequencies(node), play.evs.max(axis=0) - play.evs > close
        stays = usual.any(axis=0) & ((usual * is_wrong).sum(axis=0) < OFTEN)
        return play._replace(frequencies=np.where(stays, usual, play.frequencies).astype(np.float32))

    def _solve_from(self, root: Moment, ranges: Floats) -> Plays:
        """From a decision of the player's, with the pool's measured answers held. Its floor is a review's for those."""
        hero, depth = root.player, len(root.moves)

        def offer(moment: Moment) -> list[PreflopMove]:
            """A second newcomer multiplies the tree, and is seldom dealt."""
            is_answered = any(move.word != "fold" for move in moment.moves[depth + 1 :])
            is_over = hero in moment.state.folded and not self.table.prizes
            if is_over or (is_answered and moment.player not in moment.entered):
                return []
            return self._own_moves(moment) if moment.player == hero else self._offer(moment)

        def progress(share: float, _: str) -> None:
            self._progress(share, "Finding the best reply to your pool")

        tree, held = build_tree(root, offer), {}
        for moment, moves in zip(tree.decisions, tree.offered, strict=True):
            if moment.player != hero and (answer := self._answer(moment, moves))[1]:
                held[moment.line] = answer[0]
        ranges = with_every_hand(ranges, hero)
        plays, _ = solve_tree(
            self.table, tree, ranges, Effort(math.inf, progress, self._stop, _SCHEDULE), held
        )
        floor = HIGHEST_FLOOR * root.state.pot_after_calling * Payouts(self.table).unit
        first = plays[root.line]
        return plays | {root.line: first._replace(noise_floor=max(first.noise_floor, floor))}

    def _answer(self, moment: Moment, moves: Sequence[PreflopMove]) -> tuple[Floats, bool]:
        """By move and class, and whether enough hands show it. If not, it is the model's guess."""
        if moment.line not in self._answers:
            frequencies, hands = measured_answer(self._model, self.table, moment, moves)
            self._answers[moment.line] = frequencies, hands >= observing.FEWEST_HANDS
        return self._answers[moment.line]
