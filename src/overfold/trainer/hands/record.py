"""A hand as far as it has been played, in plain data. The page, the terminal and the report all tell it from this.

Amounts are in big blinds. Players are numbered as in a ``TableState``.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from overfold.game.table import TableState
from overfold.game.terms import Street, Word
from overfold.preflop.table import PreflopTable
from overfold.strategy.scale import Grade


@dataclass(frozen=True)
class HandMove:
    street: str
    player: int
    word: Word
    total: float
    """The wager that a bet or raise makes."""
    words: str
    """Such as ``opens to 2.5``."""


@dataclass(frozen=True)
class HandOption:
    action: str
    label: str
    frequency: float
    ev: str
    """As shown."""
    equilibrium: float | None = None
    """Its frequency there, beside a grade that is against the pool."""


class HandFigure(NamedTuple):
    name: str
    share: float
    meaning: str


@dataclass(frozen=True)
class HandDecision:
    """One of the player's."""

    step: int
    """Its place among the moves."""
    street: str
    action: str
    line: str
    """In its street's solution."""
    grade: Grade | None
    headline: str
    why: str
    ev_loss: float = 0.0
    unit: str = "bb"
    """Of the EVs and the loss."""
    options: tuple[HandOption, ...] = ()
    source: str = "Solver"
    """Whose frequencies the options have."""
    figures: tuple[HandFigure, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class HandEnding:
    headline: str
    detail: str
    stacks: tuple[float, ...]
    rake: float
    unplayed: float
    """A pot that is left in the middle, as the others' play or a flop without a solution is not dealt."""
    result: float | None
    """The player's, unless they are still in that pot."""
    shown: dict[int, str]
    """The opponents' cards."""


@dataclass(frozen=True)
class HandRecord:
    number: int
    deal: str
    """What ``--deal`` takes to deal it again."""
    table_name: str
    table_keys: dict[str, Any]
    hero: int
    cards: str
    board: str = ""
    moves: tuple[HandMove, ...] = ()
    decisions: tuple[HandDecision, ...] = ()
    spots: tuple[dict[str, Any], ...] = ()
    """Of the streets after the flop, as they were solved."""
    ending: HandEnding | None = None

    @cached_property
    def table(self) -> PreflopTable:
        return PreflopTable.read(self.table_keys)

    @property
    def seat(self) -> str:
        return str(self.table.names[self.hero])

    def steps(self) -> Iterator[tuple[TableState, HandMove, TableState]]:
        """Each move, between the states before and after it."""
        state = self.table.start
        for move in self.moves:
            before = state if state.waiting else state.next_street()
            state = before.apply(move.word, move.total)
            yield before, move, state

    def to_call(self, state: TableState) -> float:
        """0 unless the player is to act there."""
        if state.to_act != self.hero:
            return 0.0
        return state.check_or_call().wagers[self.hero] - state.wagers[self.hero]

    def board_on(self, street: str) -> str:
        return self.board[: 2 * Street.named(street).cards]

    def told(self, move: HandMove) -> str:
        """Such as ``BTN opens to 2.5``, or ``You call``."""
        if move.player != self.hero:
            return f"{self.table.names[move.player]} {move.words}"
        verb, space, rest = move.words.partition(" ")
        return f"You {verb.removesuffix('s')}{space}{rest}"

    @property
    def story(self) -> dict[str, list[int]]:
        """By street, the steps worth telling: all but the folds of opponents who never came in."""
        entered, steps = {self.hero}, []
        for step, move in enumerate(self.moves):
            if move.word != "fold" or move.player in entered:
                entered.add(move.player)
                steps.append(step)
        told = {street: list(own) for street, own in groupby(steps, lambda step: self.moves[step].street)}
        return {str(each): told.get(str(each), []) for each in Street if 2 * each.cards <= len(self.board)}


RECORD = TypeAdapter(HandRecord)
