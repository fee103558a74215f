"""A place in solved play, with everything about it as arrays over all combos.

A *line* is the actions and cards that lead to a place. A hand's *reach* is its starting weight times the chance that
it plays that line, and how often it is *dealt* there also allows for the cards that the opponent holds. An *EV* is the
chips that a hand takes out of the pot, less what it puts in from here on, so a fold is worth 0. With prizes, it is
the prize money beyond a fold's.

A solver does not train a hand's strategy where that hand never goes. So one hand's EV always supposes *sound play*
afterwards: its best reply, within any locks, to the opponent's solved strategy.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from typing import Protocol, Self

import numpy as np

from overfold.cards.deck import CARD_NAMES, Board, opposing, plain, read_cards, unblocked
from overfold.equity.showdown import equities_of_each
from overfold.equity.three_way import met_by_each, pots_of_each
from overfold.errors import InputError, quoted
from overfold.game.payoffs import pot_worth
from overfold.game.sizes import BetSize
from overfold.game.spot import Spot
from overfold.game.tree import TreeNode
from overfold.kernels.arrays import Flags, Floats, divide
from overfold.strategy.scale import ROUGHEST, floor_share
from overfold.text.typed import read_size

_SHORT = {"x": "check", "c": "call", "f": "fold", "b": "bet", "r": "raise"}
_STEP = re.compile(r"([a-z]+?)(?: to)? ?([\d.$].*|pot)?")
LONGEST_LINE = 2000
_TRACE = 1e-4  # A hand that arrives this much less often than the likeliest is the solver's noise.


class SolvedPlay(Protocol):
    """Where cursors get their numbers: a whole solution, or the flop that a survey kept."""

    spot: Spot
    start: TreeNode
    exploitability: float
    converged: bool
    locked: bool

    def strategy(self, cursor: "Cursor") -> Floats:
        """By action and combo."""

    def evs(self, cursor: "Cursor", player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        """By combo, for this cursor's node or for each of its children: with sound play, or else as solved."""


@dataclass(frozen=True, eq=False)
class Cursor:
    source: SolvedPlay
    node: TreeNode
    board: Board
    reach: Floats
    """By player and combo: the starting weight, times the chance of having played this way."""
    steps: tuple[str, ...] = ()
    parent: "Cursor | None" = None

    @classmethod
    def root(cls, source: SolvedPlay) -> Self:
        return cls(source, source.start, source.spot.setup.board, source.spot.setup.weights)

    @property
    def spot(self) -> Spot:
        return self.source.spot

    @property
    def positions(self) -> tuple[str, ...]:
        """By player."""
        return self.spot.setup.positions

    @property
    def is_equilibrium(self) -> bool:
        """Whether the solve had no locks, reached its target, and is accurate enough to grade by."""
        source = self.source
        return source.converged and not source.locked and source.exploitability <= ROUGHEST

    @property
    def line(self) -> str:
        return ", ".join(self.steps)

    @property
    def to_act(self) -> str | None:
        """A position, or None before a card and at the end of the hand."""
        return self.positions[self.node.player] if self.node.kind == "decision" else None

    @property
    def actions(self) -> list[str]:
        return list(map(str, self.node.actions))

    @property
    def pot(self) -> float:
        """With this street's bets in it."""
        return self.node.table.pot

    @property
    def sizes(self) -> dict[str, float]:
        """Each bet or raise as a share of the pot after calling."""
        table, bets = self.node.table, [action for action in self.node.actions if action.total]
        return {str(bet): (bet.total - table.faced) / table.pot_after_calling for bet in bets}

    @property
    def relative_actions(self) -> list[str]:
        """The actions with shares of the pot for amounts, which still fit if the pot changes."""
        shares = {name: f" {100 * size:.4g}%" for name, size in self.sizes.items()}
        return [
            "allin" if each.all_in else each.word + shares.get(str(each), "") for each in self.node.actions
        ]

    @property
    def relative_line(self) -> str:
        if (before := self.parent) is None:
            return ""
        step = before.relative_actions[self.action_taken] if before.actions else self.steps[-1]
        return f"{before.relative_line}, {step}".removeprefix(", ")

    @property
    def action_taken(self) -> int:
        """Which of the parent's actions led here."""
        assert self.parent is not None
        return self.parent.node.children.index(self.node)

    @property
    def _place(self) -> str:
        return f"after '{self.line}'" if self.steps else "at the start"

    @property
    def way(self) -> list["Cursor"]:
        """The places before this one, from the start."""
        return [*self.parent.way, self.parent] if self.parent else []

    def within(self, source: SolvedPlay) -> "Cursor":
        """The same place in other play on the same tree."""
        if self.parent is None:
            return Cursor.root(source)
        before = self.parent.within(source)
        return before.play(self.action_taken) if before.actions else before.deal(self.board[-1])

    def follow_while_valid(self, line: str) -> tuple["Cursor", str | None]:
        """As much of a line as this tree has, and why the rest is not there."""
        cursor = self
        for step in _steps(line):
            try:
                cursor = cursor.follow(step)
            except InputError as error:
                return cursor, error.reason
        return cursor, None

    def play(self, action: int) -> "Cursor":
        reach = self.reach.copy()
        reach[self.node.player] *= self.strategy[action]
        steps = (*self.steps, self.actions[action])
        return Cursor(self.source, self.node.children[action], self.board, reach, steps, self)

    def deal(self, card: int) -> "Cursor":
        reach, steps = self.reach * unblocked([card]), (*self.steps, CARD_NAMES[card])
        return Cursor(self.source, self.node.children[0], (*self.board, card), reach, steps, self)

    def follow(self, line: str) -> "Cursor":
        """Walk a line such as ``check, bet 33%, call, 7h``."""
        cursor = self
        for step in _steps(line):
            if cursor.node.kind == "decision":
                cursor = cursor.play(cursor.find_action("line", step))
            elif cursor.node.kind != "deal":
                raise InputError("line", f"the hand is over {cursor._place}, so {quoted(step)} cannot follow")
            else:
                try:
                    (card,) = read_cards("line", step)
                except ValueError:
                    raise InputError(
                        "line", f"a card comes {cursor._place}, such as 7h, not {quoted(step)}"
                    ) from None
                if card in cursor.board:
                    raise InputError("line", f"the {CARD_NAMES[card]} is already on the board")
                cursor = cursor.deal(card)
        return cursor

    def find_action(self, field: str, text: str) -> int:
        """An action by its word, with its amount or share of the pot if there are several."""
        found = _STEP.fullmatch(re.sub("all[ -]in", "allin", " ".join(text.lower().split())))
        word = _SHORT.get(found[1], found[1]) if found else ""
        actions, table = self.node.actions, self.node.table
        fitting = [
            at for at, each in enumerate(actions) if word == each.word or (word == "allin" and each.all_in)
        ]
        if found and found[2] and fitting:
            size, pot = read_size(field, found[2]), table.pot_after_calling
            total = BetSize(size.kind, size.value).total(table)
            nearest = min(fitting, key=lambda at: abs(actions[at].total - total))
            fitting = [nearest] if abs(actions[nearest].total - total) <= 0.011 * pot else []
        elif len(fitting) == 2 and actions[fitting[1]].all_in:
            del fitting[1]  # All-in has a word of its own.
        if len(fitting) != 1:
            raise InputError(
                field, f"{quoted(text)} does not name one action {self._place}: {', '.join(self.actions)}"
            )
        return fitting[0]

    @cached_property
    def met(self) -> Floats:
        """By player and combo: the weight of the opponents' hands that it can be up against."""
        return _met(self.board, self.reach)

    @cached_property
    def dealt(self) -> Floats:
        """By player and combo: how often the hand is here, given the cards that the opponent holds."""
        return np.asarray(self.reach * self.met)

    @property
    def chance(self) -> float:
        """The chance that the betting comes here from the root, given the cards that were dealt."""
        start = self.spot.setup.weights * unblocked(self.board)
        return float(divide(self.dealt[0].sum(), start[0] @ _met(self.board, start)[0]))

    @property
    def rarest_action(self) -> float:
        """The lowest frequency of any action on the line to here, each over the range that took it."""
        if (before := self.parent) is None:
            return 1.0
        frequency = float(before.frequencies[self.action_taken]) if before.to_act else 1.0
        return min(before.rarest_action, frequency)

    @property
    def path_chances(self) -> Floats:
        """By player and combo: how often the hand plays its part of this line."""
        return divide(self.reach, self.spot.setup.weights)

    @cached_property
    def present(self) -> Flags:
        """By player and combo: whether the hand comes here more often than the solver's noise explains."""
        kept = self.path_chances * (self.dealt > 0)
        return np.asarray(kept > _TRACE * kept.max(axis=1, keepdims=True))

    def weights(self, player: int) -> Floats:
        """The player's range here, without the hands that are only the solver's noise."""
        return np.asarray(self.reach[player] * self.present[player])

    @cached_property
    def strategy(self) -> Floats:
        """By action and combo."""
        return self.source.strategy(self)

    @property
    def frequencies(self) -> Floats:
        dealt = self.dealt[self.node.player]
        return divide(self.strategy @ dealt, dealt.sum())

    @cached_property
    def equity(self) -> Floats:
        """By player and combo."""
        wanted = self.spot.setup.weights > 0
        if len(wanted) == 2:
            return equities_of_each(self.board, [(wanted[0], self.reach[1]), (wanted[1], self.reach[0])])
        wanted[list(self.node.out)] = False
        shares = divide(pots_of_each(self.board, self.reach, self.node.out), self.met)
        return np.asarray(wanted * shares.clip(0, 1))

    def ev(self, player: int) -> Floats:
        """By combo. The player to act takes each action as often as the strategy says."""
        if self.to_act == self.positions[player]:
            return np.asarray((self.strategy * self.action_evs).sum(axis=0))
        return self.source.evs(self, player, [self.node]).ravel()

    @property
    def range_evs(self) -> tuple[float, ...]:
        """Each range's EV when all play as solved. Without rake or prizes, they add up to the pot."""
        return tuple(
            self.mean(player, self.source.evs(self, player, [self.node], as_solved=True).ravel())
            for player in range(len(self.reach))
        )

    @property
    def range_equities(self) -> tuple[float, ...]:
        return tuple(starmap(self.mean, enumerate(self.equity)))

    @cached_property
    def action_evs(self) -> Floats:
        """By action and combo, for the player to act."""
        evs = self.source.evs(self, self.node.player, self.node.children)
        folds = [[action.word == "fold"] for action in self.node.actions]
        return np.where(folds, 0.0, evs)  # Exactly, and not to within single precision.

    @property
    def noise(self) -> float:
        """The difference in EV within which two actions cannot be told apart, at the accuracy reached."""
        chip_worth = pot_worth(self.spot, self.node.player) / self.spot.pot
        return floor_share(self.source.exploitability, lowest=0.001) * self.pot * chip_worth

    def mean(self, player: int, values: Floats) -> float:
        """A range's average, or 0 where the ranges cannot meet."""
        return float(divide(values @ self.dealt[player], self.dealt[player].sum()))


def _met(board: Board, reach: Floats) -> Floats:
    if len(reach) == 2:
        return np.array([opposing(reach[1]), opposing(reach[0])])
    return met_by_each(board, reach)


def _steps(line: str) -> list[str]:
    if not isinstance(line, str) or len(line) > LONGEST_LINE:
        raise InputError(
            "line", f"must be text of up to {LONGEST_LINE:,} characters, such as 'check, bet 33%'"
        )
    return list(filter(None, map(str.strip, re.split(r"[;>]|,(?!\d\d?\b|\d{3}\b)", plain(line)))))
