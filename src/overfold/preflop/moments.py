"""A place in the betting before the flop, and the moves that lead on from it.

A *line* lists every action in order, folds included: ``fold, raise 2.5, call``. ``raise N`` is to a total of N, antes
aside, and ``allin`` is a raise of all that can be matched.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from overfold.errors import InputError, quoted
from overfold.game.table import TableState
from overfold.game.terms import Word
from overfold.preflop.raises import ALL_IN
from overfold.preflop.table import PreflopTable
from overfold.text.display import chips

LONGEST_LINE = 2000
RAISING = re.compile(r"(?:raise|open|[345]-?bet)s?")
_RAISE = re.compile(RAISING.pattern + r"(?: to)? ?(\d{1,6}(?:\.\d*)?) ?(?:bb)?")
_PASSIVE = {"fold": "fold", "check": "check", "call": "call", "limp": "call"}


class PreflopMove(NamedTuple):
    label: str
    """As a line writes it."""
    word: Word
    total: float = 0.0
    """The wager that a raise makes."""

    @property
    def effect(self) -> tuple[Word, float]:
        """Moves that are written differently may do the same, as a raise of one's whole stack and ``allin`` do."""
        return self.word, self.total


FOLD, CHECK, CALL = PreflopMove("fold", "fold"), PreflopMove("check", "check"), PreflopMove("call", "call")


class Moment(NamedTuple):
    """
    >>> start = Moment(TableState.preflop([100] * 3, (0.5, 1)))
    >>> moment = start.after(start.move("open 2.50bb")).after(CALL)
    >>> moment.line, moment.raisers, moment.callers, moment.state.pot
    ('raise 2.5, call', (2,), 1, 6.0)
    """

    state: TableState
    moves: tuple[PreflopMove, ...] = ()
    raisers: tuple[int, ...] = ()
    """In order."""
    callers: int = 0
    """Since the last raise."""
    entered: frozenset[int] = frozenset()
    """Who has put in chips by choice."""

    @property
    def line(self) -> str:
        return ", ".join([move.label for move in self.moves])

    @property
    def player(self) -> int:
        """Who is to act."""
        return self.state.waiting[0]

    @property
    def is_ending(self) -> bool:
        return not self.state.waiting

    @property
    def passive(self) -> PreflopMove:
        """Staying in without a raise."""
        return CALL if self.state.can_fold else CHECK

    @property
    def giving_up(self) -> PreflopMove:
        return FOLD if self.state.can_fold else CHECK

    @property
    def deepest(self) -> float:
        """The largest wager of the player to act that anyone can match."""
        return min(self.state.max_raise_to, self.state.most_matched)

    @property
    def price(self) -> float:
        """A call's share of all that it could win."""
        state = self.state
        wager = min(state.faced, state.all_in_at[self.player])
        matched = [min(each, wager) for player, each in enumerate(state.wagers) if player != self.player]
        return (wager - state.wagers[self.player]) / (state.gathered + wager + sum(matched))

    @property
    def all_in(self) -> PreflopMove:
        return PreflopMove("allin", "raise", self.state.max_raise_to)

    def raise_to(self, total: float) -> PreflopMove:
        return self.all_in if total >= self.deepest else PreflopMove(f"raise {total:.10g}", "raise", total)

    def move(self, text: str, field: str = "line") -> PreflopMove:
        """A typed action. It keeps the meaning of its label, so ``allin`` calls if there is nothing more to match."""
        typed = " ".join(text.lower().split())
        if self.is_ending:
            raise InputError(
                field, f"goes on with {quoted(text)} after {self.place}, where the betting is over"
            )
        if label := _PASSIVE.get(typed.removesuffix("s")):
            if label == "fold" and self.state.can_fold:
                return FOLD
            if label == "call" or (label == "check" and not self.state.can_fold):
                return self.passive._replace(label=label)
            reason = "there is nothing to call" if label == "fold" else "there is a bet to call"
            raise InputError(field, f"cannot {label} at {self.place}: {reason}")
        if self.player in self.state.barred and self.deepest > self.state.faced:
            reason = "an all-in for less than a full raise does not reopen the betting"
            raise InputError(field, f"can only fold or call at {self.place}: {reason}")
        if ALL_IN.fullmatch(typed):
            return self.all_in if self.state.can_bet_or_raise else self.passive._replace(label="allin")
        if not (found := _RAISE.fullmatch(typed)):
            raise InputError(
                field, f"cannot read {quoted(text)}; write fold, check, call, raise 2.5 or allin"
            )
        total = round(float(found[1]), 6)
        if not self.state.can_bet_or_raise:
            raise InputError(field, f"cannot raise at {self.place}, where a call is the most")
        if total < (least := min(self.state.min_raise_to, self.deepest)):
            raise InputError(field, f"cannot raise to {total:g} at {self.place}: the least is {chips(least)}")
        return self.raise_to(total)._replace(label=f"raise {total:.10g}")

    def after(self, move: PreflopMove) -> Self:
        state, raisers, callers, entered = self.state, self.raisers, self.callers, self.entered
        if move.word == "fold":
            state = state.fold()
        elif move.word == "raise":
            state, raisers, callers = state.bet_or_raise_to(move.total), (*raisers, self.player), 0
        else:
            state, callers = state.check_or_call(), callers + 1
        if move.word in ("call", "raise"):
            entered |= {self.player}
        return type(self)(state, (*self.moves, move), raisers, callers, entered)

    @property
    def place(self) -> str:
        """For a message."""
        return f"'{self.line}'" if self.moves else "the start"


def moves_to(table: PreflopTable, moment: Moment) -> Iterator[tuple[Moment, PreflopMove]]:
    """Each move on the way to a moment, with the moment before it."""
    before = Moment(table.start)
    for move in moment.moves:
        yield before, move
        before = before.after(move)


def begins_with_action(text: str) -> bool:
    return text.lower().startswith(tuple(_PASSIVE)) or any(
        word.match(text.lower()) for word in (RAISING, ALL_IN)
    )


def split_line(text: str, field: str = "line") -> list[str]:
    if len(text) > LONGEST_LINE:
        raise InputError(field, f"is longer than the limit of {LONGEST_LINE:,} characters")
    return [action for action in map(str.strip, text.split(",")) if action]


def sees_flop(state: TableState) -> bool:
    """Whether two of those left still have chips to bet."""
    return sum(state.wagers[player] < state.all_in_at[player] for player in state.left) > 1
