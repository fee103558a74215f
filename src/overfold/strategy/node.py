"""A node of a solution, as the library shows it."""

from overfold.cards.deck import write_cards
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import Gap, gap_at
from overfold.strategy.reports import SolvedCombo, combos_at, combos_csv, frequencies_at, range_at


class Node:
    """A place in a solved tree. Tuples hold a figure for each player, in the order of acting.

    An EV is the chips that a hand takes out of the pot, less what it puts in from here on, so a fold is worth 0.
    """

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.line, self.board, self.pot = cursor.line, write_cards(cursor.board), cursor.pot
        self.player = cursor.to_act
        """Who acts: ``oop``, ``middle``, ``ip``, or None before a card and at the end of the hand."""
        self.actions = cursor.actions

    def after(self, line: str) -> "Node":
        """The node that these actions and cards lead to."""
        return Node(self._cursor.follow(line))

    @property
    def reach(self) -> float:
        """The chance that the betting comes here, given the cards dealt."""
        return self._cursor.chance

    @property
    def frequencies(self) -> dict[str, float]:
        """How often the whole range takes each action."""
        return frequencies_at(self._cursor)

    @property
    def ev(self) -> tuple[float, ...]:
        return self._cursor.range_evs

    @property
    def equity(self) -> tuple[float, ...]:
        return self._cursor.range_equities

    @property
    def gap(self) -> Gap | None:
        """MDF beside equilibrium, where one of two players faces a bet or raise."""
        return gap_at(self._cursor)

    def combos(self, player: str | None = None) -> list[SolvedCombo]:
        """The hands here of ``player`` (``oop`` or ``ip``; by default the one to act), strongest first."""
        return combos_at(self._cursor, player)

    def range_text(self, action: str | None = None, *, player: str | None = None) -> str:
        """The range here of ``player`` (``oop`` or ``ip``), or the part of the acting one's that takes ``action``."""
        return range_at(self._cursor, action, position=player)

    def csv(self, player: str | None = None) -> str:
        """A row for each of ``combos(player)``."""
        return combos_csv(combos_at(self._cursor, player)).decode()

    def __repr__(self) -> str:
        return f"<Node {self.board}: {self.line or 'start'}>"
