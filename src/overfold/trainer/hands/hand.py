"""A hand in play. Each step gives a new one, which follows from the deal and the player's choices alone."""

import random
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from overfold.cards.deck import COMBO_OF, Board
from overfold.cards.grid import CELL_OF
from overfold.game.line import Step
from overfold.game.table import TableState
from overfold.game.terms import Word
from overfold.histories.made_up import move_between
from overfold.preflop.moments import Moment, PreflopMove, moves_to
from overfold.preflop.node import PreflopNode
from overfold.preflop.wording import verb_for
from overfold.review.following import Followed
from overfold.review.reads import AppliedRead
from overfold.strategy.cursor import Cursor
from overfold.text.display import chips, in_blinds
from overfold.trainer.hands.record import HandMove, HandRecord


@dataclass(frozen=True)
class DealtCards:
    name: str
    combos: tuple[int, ...]
    """By player."""
    board: Board
    """All five cards."""

    @classmethod
    def shuffled(cls, name: str, players: int) -> Self:
        deck = random.Random(name).sample(range(52), 2 * players + 5)
        combos = (int(COMBO_OF[deck[2 * each], deck[2 * each + 1]]) for each in range(players))
        return cls(name, tuple(combos), tuple(deck[-5:]))

    def cell(self, player: int) -> int:
        return int(CELL_OF[self.combos[player]])


@dataclass(frozen=True, eq=False)
class HandInPlay:
    deal: DealtCards
    record: HandRecord
    state: TableState
    node: PreflopNode
    """After the flop, where the betting before it ended."""
    choices: tuple[int, ...] = ()
    """The player's actions so far."""
    cursor: Cursor | None = None
    """In the solve of the present street, from the flop on."""
    reads: tuple[AppliedRead, ...] = ()
    """Those about the decision that the player faces."""
    rare: tuple[Followed, ...] = ()
    """The moves on this street that the solver hardly makes with any hand."""
    guess: str = ""
    """Why a range is a guess, if one is."""
    can_be_graded: bool = True
    """Not once the opponent's is."""

    @classmethod
    def dealt(cls, deal: DealtCards, record: HandRecord, first: PreflopNode) -> Self:
        return cls(deal, record, first.table.start, first).at(first)

    @property
    def hero(self) -> int:
        return self.record.hero

    @property
    def hero_acts(self) -> bool:
        return not self.record.ending and self.state.to_act == self.hero

    @property
    def pair(self) -> tuple[int, ...]:
        """Who saw the flop, out of position first."""
        return self.node.moment.state.left

    @property
    def holding(self) -> list[int]:
        return [self.deal.combos[player] for player in self.pair]

    @property
    def wording(self) -> str:
        record = self.record
        return f"{record.cards} {record.board} {[move.words for move in record.moves]} {self.hero}"

    @property
    def frequencies(self) -> list[float]:
        """By action, for the hand that is to act."""
        player = self.state.waiting[0]
        if self.cursor:
            return list(self.cursor.strategy[:, self.deal.combos[player]].tolist())
        assert self.node.play
        return list(self.node.play.frequencies[:, self.deal.cell(player)].tolist())

    def dealer(self) -> random.Random:
        """For an opponent's choice here. It does not go by amounts, so it draws alike after any size of bet."""
        return random.Random(f"{self.deal.name} {[move.word for move in self.record.moves]}")

    def at(self, node: PreflopNode) -> Self:
        """After the moves that lead on to a later node, including those of players who had no choice."""
        hand = self
        for moment, move in islice(moves_to(node.table, node.moment), len(self.record.moves), None):
            hand = hand._after_preflop(moment, move)
        return replace(hand, node=node)

    def after_preflop(self, action: int) -> Self:
        """Just this move. The node stays, since the next may have to be solved."""
        return self._after_preflop(self.node.moment, self.node.moves[action])

    def after_postflop(self, action: int, then: Cursor | None = None) -> Self:
        """``then`` is where the action leads, if that is in another solve."""
        assert self.cursor
        state, cursor, (word, total, all_in) = self.state, self.cursor, self.cursor.node.actions[action]
        words = f"{word}s"
        if total:
            words += f" {'to ' if word == 'raise' else ''}{chips(total)}{', all-in' if all_in else ''}"
            total = min(max(state.most_matched if all_in else total, state.min_raise_to), state.max_raise_to)
        then = then or cursor.play(action)
        hand = replace(self._after(word, total, words), cursor=then, reads=())
        player = state.waiting[0]
        seat = self.record.table.names[player]
        move = move_between(state, hand.state, Step(seat, seat, word, total))
        if not (followed := Followed(len(self.record.moves), move, cursor, action)).rare or word == "fold":
            return hand
        label = cursor.node.actions[action].label(in_blinds)
        return replace(hand.guessing(player, f"{state.street} move ({label})"), rare=(*self.rare, followed))

    def guessing(self, player: int, move: str) -> Self:
        if not self.can_be_graded:
            return self
        whose = "your" if player == self.hero else "their"
        guess = f"The solver hardly ever makes {whose} {move}, so {whose} range is a guess."
        return replace(self, guess=guess, can_be_graded=player == self.hero)

    def _after_preflop(self, moment: Moment, move: PreflopMove) -> Self:
        verb = verb_for(moment, move)
        size = f" {'' if verb == 'shoves' else 'to '}{chips(min(move.total, moment.deepest))}"
        return self._after(move.word, move.total, verb + size if move.total else verb)

    def _after(self, word: Word, total: float, words: str) -> Self:
        state = self.state
        move = HandMove(str(state.street), state.waiting[0], word, total, words)
        record = replace(self.record, moves=(*self.record.moves, move))
        return replace(self, record=record, state=state.apply(word, total))
