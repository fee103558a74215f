"""Simulated hands with planted faults, as text that the PokerStars reader takes.

Before the flop everyone plays a shipped table. After it they bet their best hands and a few of their worst, and fold
their worst just as often as a bluff needs. The faults are these:

- against an open, the hero folds too much in the big blind, and calls on the button with any ace or suited hand;
- the hero never bluffs the river;
- the others fold too often to a river bet after the turn checks through.
"""

import bisect
import functools
import random
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from overfold.cards import strength
from overfold.cards.classes import MADE, made_by
from overfold.cards.deck import CARD_NAMES, COMBO_OF
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.game.table import TableState
from overfold.game.terms import RIVER, TURN, Word
from overfold.preflop.node import PreflopNode
from overfold.preflop.shipped import shipped_tables

HANDS, HERO = 8000, "Player 1"
TIMID_FOLDS = 0.68
_TABLE = shipped_tables()["6max-low-rake"]
_BIG_BLIND, _BUTTON = 1, 5
_GIVEN_UP = 1.2  # Big blinds: the most that a hand which the hero folds was worth.
_SIZES = (0.33, 0.5, 0.66)  # Of the pot, by street.
_VALUE, _BLUFFS = 0.27, 0.11  # Of the hands that are free to bet.


def deal(count: int = HANDS) -> Iterator[str]:
    dealer, seen = random.Random(1), defaultdict[object, list[tuple[float, ...]]](list)
    for number in range(count):
        yield _SimulatedHand(number, dealer, seen).play()


@functools.cache
def _node(actions: tuple[int, ...]) -> PreflopNode:
    if actions:
        return _node(actions[:-1]).child(actions[-1])
    return PreflopNode.first(_TABLE.table, lambda node: _TABLE.solution.plays.get(node.line))


def _money(big_blinds: float) -> str:
    return f"${big_blinds:.2f}"


class _SimulatedHand:
    """Players are numbered from the small blind. The hero moves one seat on with each hand."""

    def __init__(self, number: int, dealer: random.Random, seen: dict[object, list[tuple[float, ...]]]):
        self._number, self._dealer, self._seen, self._hero = number, dealer, seen, -number % 6
        deck = dealer.sample(range(52), 17)
        self._cards, self._board = [tuple(deck[at : at + 2]) for at in range(0, 12, 2)], tuple(deck[12:])
        self._names = [f"Player {(player - self._hero) % 6 + 1}" for player in range(6)]
        self._state: TableState = _TABLE.table.start
        self._lines: list[str] = []
        self._leaders: dict[int, int] = {}
        """By street, the last to bet or raise."""
        self._raises = 0

    def play(self) -> str:
        self._open()
        self._play_preflop()
        while not self._state.is_over:
            self._state = self._state.next_street()
            board = [CARD_NAMES[card] for card in self._board[: self._state.street.cards]]
            shown = f"[{' '.join(board[:-1])}] [{board[-1]}]" if board[3:] else f"[{' '.join(board)}]"
            self._lines.append(f"*** {str(self._state.street).upper()} *** {shown}")
            while self._state.waiting:
                self._act(*self._after_flop())
        self._pay()
        return "\n".join(self._lines)

    def _open(self) -> None:
        when = datetime(2030, 1, 1) + timedelta(minutes=self._number)
        self._lines += [
            f"PokerStars Hand #{self._number + 1}:  Hold'em No Limit ($0.50/$1.00 USD) - {when:%Y/%m/%d %X} ET",
            f"Table 'Example' 6-max Seat #{self._names[-1][-1]} is the button",
            *(f"Seat {seat}: Player {seat} ($100 in chips)" for seat in range(1, 7)),
            f"{self._names[0]}: posts small blind $0.50",
            f"{self._names[1]}: posts big blind $1",
            "*** HOLE CARDS ***",
            f"Dealt to {HERO} [{self._held(self._hero)}]",
        ]

    def _held(self, player: int) -> str:
        return " ".join(CARD_NAMES[card] for card in self._cards[player])

    def _play_preflop(self) -> None:
        actions = tuple[int, ...]()
        while (node := _node(actions)).play:
            actions += (self._before_flop(node),)
        for move in node.moment.moves:
            self._act(move.word, move.total)

    def _before_flop(self, node: PreflopNode) -> int:
        assert node.play
        player, words = node.moment.player, [move.word for move in node.moves]
        cell = CELL_OF[COMBO_OF[self._cards[player]]]
        (action,) = self._dealer.choices(range(len(words)), node.play.frequencies[:, cell].tolist())
        if player != self._hero or (len(node.moment.raisers), node.moment.callers) != (1, 0):
            return action
        fold, evs, name = words.index("fold"), node.play.evs[:, cell], CELL_NAMES[cell]
        if player == _BIG_BLIND and evs[action] - evs[fold] < _GIVEN_UP:
            return fold
        is_tempting = name.endswith("s") or name.startswith("A")
        return words.index("call") if (player, action, is_tempting) == (_BUTTON, fold, True) else action

    def _after_flop(self) -> tuple[Word, float]:
        state, player = self._state, self._state.waiting[0]
        is_river, is_hero = state.street == RIVER, player == self._hero
        line = tuple((street, leader == player) for street, leader in self._leaders.items())
        rank = self._rank(
            player, (state.street, line, player == state.left[-1], len(state.left), self._raises)
        )
        if state.can_fold:
            folds = state.faced / (state.gathered + state.faced)
            if is_river and not is_hero and TURN not in self._leaders:
                folds = TIMID_FOLDS
            return "fold" if rank < folds else "call", 0
        if rank > 1 - _VALUE or (rank < _BLUFFS and not (is_hero and is_river)):
            size = max(round(state.pot * _SIZES[state.street - 1], 2), state.min_raise_to)
            return "bet", min(size, state.max_raise_to)
        return "check", 0

    def _rank(self, player: int, spot: object) -> float:
        """The share of the hands seen so far in such a spot that were weaker, spread evenly from 0 to 1."""
        cards, board = self._cards[player], self._board[: self._state.street.cards]
        own = -MADE.index(made_by(cards, board)), max(cards) // 4, self._dealer.random()
        bisect.insort(seen := self._seen[spot], own)
        return (bisect.bisect_left(seen, own) + self._dealer.random()) / len(seen)

    def _act(self, word: Word, total: float = 0.0) -> None:
        before, player = self._state, self._state.waiting[0]
        self._state = after = before.apply(word, total)
        if total:
            self._leaders[before.street], self._raises = player, self._raises + (word == "raise")
        text = {
            "call": f"calls {_money(after.wagers[player] - before.wagers[player])}",
            "bet": f"bets {_money(total)}",
            "raise": f"raises {_money(total - before.faced)} to {_money(total)}",
        }.get(word, f"{word}s")
        all_in = "" if after.stacks[player] else " and is all-in"
        self._lines.append(f"{self._names[player]}: {text}{all_in}")

    def _pay(self) -> None:
        """All stacks are alike, so there is one pot."""
        state, winners = self._state, list(self._state.left)
        if state.uncalled:
            self._lines.append(
                f"Uncalled bet ({_money(state.uncalled)}) returned to {self._names[winners[0]]}"
            )
        if winners[1:]:
            self._lines.append("*** SHOW DOWN ***")
            self._lines += [f"{self._names[player]}: shows [{self._held(player)}]" for player in winners]
            scores = {
                each: strength.score(strength.mask_of(self._cards[each] + self._board)) for each in winners
            }
            winners = [player for player in winners if scores[player] == max(scores.values())]
        pot = sum(state.stakes)
        cents = round(100 * (pot - (_TABLE.table.rake.taken(pot) if state.street else 0))) // len(winners)
        self._lines += [
            f"{self._names[player]} collected {_money(cents / 100)} from pot" for player in winners
        ]
        rake = pot - cents * len(winners) / 100
        self._lines += ["*** SUMMARY ***", f"Total pot {_money(pot)} | Rake {_money(rake)}"]
