"""A place in a solved table."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from overfold.cards.grid import CELL_OF
from overfold.cards.range_writer import write_range
from overfold.errors import InputError, quoted
from overfold.kernels.arrays import Floats
from overfold.preflop.classes import CLASSES, COMBOS_OF
from overfold.preflop.moments import RAISING, Moment, PreflopMove, split_line
from overfold.preflop.plays import PreflopPlay
from overfold.preflop.table import PreflopTable
from overfold.strategy.scale import SELDOM
from overfold.text.display import listed

FindPlay = Callable[["PreflopNode"], PreflopPlay | None]
"""None where the player has no choice."""


class PreflopNode:
    """A decision, or the end of the betting. Those who have no choice are passed over, though the line lists them."""

    def __init__(
        self,
        table: PreflopTable,
        find: FindPlay,
        moment: Moment,
        ranges: Floats,
        parent: "PreflopNode | None",
    ) -> None:
        self.table, self._find, self.parent = table, find, parent
        self.ranges = ranges
        """By player and class: the share that comes here."""
        self.moment, self.play = moment, None
        while not self.moment.is_ending and not (play := find(self)):
            self.moment = self.moment.after(self.moment.giving_up)
        if not self.moment.is_ending:
            self.play = play

    @classmethod
    def first(cls, table: PreflopTable, find: FindPlay) -> "PreflopNode":
        return cls(table, find, Moment(table.start), np.ones((len(table.stacks), CLASSES), np.float32), None)

    @property
    def line(self) -> str:
        return self.moment.line

    @property
    def seat(self) -> int | None:
        """Who acts, as a place in the table's ``stacks``. None once the betting is over."""
        return self.table.seat(self.moment.player) if self.play else None

    @property
    def actions(self) -> tuple[str, ...]:
        return self.play.actions if self.play else ()

    @cached_property
    def moves(self) -> list[PreflopMove]:
        return [self.moment.move(action) for action in self.actions]

    @property
    def frequencies(self) -> dict[str, float]:
        """How often the whole range takes each action."""
        if not self.play:
            return {}
        combos = self.ranges[self.moment.player] * COMBOS_OF.astype(float)
        return dict(zip(self.actions, (self.play.frequencies @ combos / combos.sum()).tolist(), strict=True))

    @property
    def chosen(self) -> int:
        """The action at the parent that led here, by its place."""
        assert self.parent is not None
        return self.parent.actions.index(self.moment.moves[len(self.parent.moment.moves)].label)

    @property
    def path(self) -> list["PreflopNode"]:
        """From the first decision to here."""
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def is_off_path(self) -> bool:
        """Whether the line has a move that equilibrium hardly ever makes, so that the range behind it is a guess."""
        if not self.parent:
            return False
        return self.parent.is_hardly_made(self.chosen) or self.parent.is_off_path

    def is_hardly_made(self, action: int) -> bool:
        """Whether no hand takes an action often enough to say which do."""
        assert self.play is not None
        held = self.ranges[self.moment.player]
        return bool((held * self.play.frequencies[action]).max() / held.max() < 5 * SELDOM)

    def child(self, action: int) -> "PreflopNode":
        assert self.play is not None
        ranges = self.ranges.copy()
        ranges[self.moment.player] *= self.play.frequencies[action]
        return PreflopNode(self.table, self._find, self.moment.after(self.moves[action]), ranges, self)

    def after(self, line: str, field: str = "line") -> "PreflopNode":
        """The node that these actions lead to."""
        node, done = self, len(self.moment.moves) if self.parent else 0
        for text in split_line(line, field):
            if done == len(node.moment.moves):
                node = node.child(node.find_action(text, field))
            elif text.lower().removesuffix("s") not in _passed_over(node.moment.moves[done]):
                reason = f"has {quoted(text)} where this table offers only {node.moment.moves[done].label}"
                raise InputError(field, f"{reason}; give the table's choices to solve such a line")
            done += 1
        return node

    def find_action(self, text: str, field: str = "line") -> int:
        """A raise needs no size if it means the most used one."""
        raises = [action for action, move in enumerate(self.moves) if move.word == "raise"]
        if raises and RAISING.fullmatch(text.strip().lower()):
            return max(raises, key=list(self.frequencies.values()).__getitem__)
        effects, wanted = [move.effect for move in self.moves], self.moment.move(text, field).effect
        if wanted not in effects:
            offered = f"{self.table.names[self.moment.player]} can {listed(self.actions, 'or')}"
            raise InputError(field, f"has {quoted(text)} at {self.moment.place}, where {offered}")
        return effects.index(wanted)

    def decisions(self) -> Iterator["PreflopNode"]:
        """This one and all that follow."""
        if self.play:
            yield self
            for action in range(len(self.actions)):
                yield from self.child(action).decisions()

    def range_text(self, action: str | None = None, *, seat: int | None = None) -> str:
        """The range here of ``seat``, or the part of the acting one's that takes ``action``, to the nearest 1%.

        A range that hardly ever comes is scaled up, so that its likeliest hand counts in full.
        """
        if seat is None and not self.play:
            raise InputError("line", "ends the betting, so say whose range is meant")
        if action is not None:
            return self.child(self.find_action(action, "action")).range_text(seat=self.seat)
        weights = self.ranges[self.moment.player if seat is None else self.table.player(seat)].astype(float)
        if weights.max() < 5 * SELDOM:
            weights /= weights.max()
        return write_range(weights.round(2)[CELL_OF])

    def __repr__(self) -> str:
        return f"<PreflopNode {self.line or 'start'}>"


def _passed_over(move: PreflopMove) -> tuple[str, ...]:
    """How a line may write what a player without a choice did."""
    return ("check", "call") if move.word == "check" else ("fold",)
