"""What a bet or raise is for, and what it meets. Every sentence and every kind of error takes these words from here.

A bet is for *value* if the hand has half the equity or more against the hands that continue. It is *thin* if the hand
is behind those, but has showdown value. Any other bet is a *bluff*. So is a river bet that has next to no chance
when called, since only folds can pay for it. A thin bet is not what players call thin value: it gains by the folds, by
protection or as a block.
"""

from typing import NamedTuple

import numpy as np

from overfold.cards.classes import GROUPS, groups_of
from overfold.cards.deck import COMBOS, Board, opposing
from overfold.cards.strength import mask_of, rank_hands
from overfold.equity.showdown import equities
from overfold.game.terms import RIVER
from overfold.kernels.arrays import Flags, Floats, Integers, divide
from overfold.strategy.cursor import Cursor

VALUE, THIN, BLUFF = range(3)
HARDLY = 0.02
"""Where less of a range than this continues, the equity against it means nothing."""
_REAL_CHANCES, _MORE_THAN_A_CHOP = 0.15, 0.505  # Equities when called.
# Of the other range, what a hand has to beat as the cards lie. With cards to come, high cards seldom stay ahead.
_PAIR_BEATS, _HIGH_CARD_BEATS, _EARLY_HIGH_CARD_BEATS = 0.1, 0.25, 0.5


class Reception(NamedTuple):
    """What a bet or raise meets, from one hand's side."""

    folds: float
    raises: float
    called: float
    """The hand's equity against all that does not fold."""
    purpose: int
    wants_calls: bool
    """Whether it is for value and does better than chop. With any other hand, every fold is a gain."""


def reception(cursor: Cursor, combo: int, action: int) -> Reception:
    faced = cursor.play(action)
    theirs = faced.reach[faced.node.player]
    continuing, raising = (theirs * faced.strategy[first:].sum(axis=0) for first in (1, 2))
    stays, raises = (float(divide(opposing(part), opposing(theirs))[combo]) for part in (continuing, raising))
    called = equities(cursor.board, np.arange(len(COMBOS)) == combo, continuing)
    equity = called if stays >= HARDLY else cursor.equity[cursor.node.player]
    purpose, wants_calls = int(purposes(cursor, equity)[combo]), bool(equity[combo] >= _MORE_THAN_A_CHOP)
    return Reception(1 - stays, raises, float(called[combo]), purpose, wants_calls)


def equity_when_called(faced: Cursor) -> Floats:
    """By combo, for the player whose bet or raise is faced: against the hands that continue."""
    defender = faced.node.player
    going_on = faced.reach[defender] * faced.strategy[1:].sum(axis=0)
    return equities(faced.board, faced.dealt[1 - defender] > 0, going_on)


def is_ahead(equity: Floats) -> Flags:
    return np.asarray(equity >= 0.5 - 1e-9)


def purposes(cursor: Cursor, called: Floats) -> Integers:
    """By combo, for a bet or raise of the player to act that has this equity when called."""
    thin = has_showdown_value(cursor)
    if len(cursor.board) == RIVER.cards:
        thin &= called >= _REAL_CHANCES
    return np.select([is_ahead(called), thin], [VALUE, THIN], BLUFF)


def purposes_faced(faced: Cursor) -> Integers:
    """The same for the bet or raise that is faced here."""
    return purposes(faced.way[-1], equity_when_called(faced))


def has_showdown_value(cursor: Cursor) -> Flags:
    """By combo, for the player to act: whether it beats enough of the other range as the cards lie, blockers aside."""
    _, level = np.unique(levels_on(cursor.board), return_inverse=True)
    theirs = np.bincount(level, cursor.reach[1 - cursor.node.player])
    beaten = divide(theirs.cumsum() - theirs / 2, theirs.sum())[level]
    paired = groups_of(cursor.board) <= GROUPS.index("underpair")
    unpaired = _HIGH_CARD_BEATS if len(cursor.board) == RIVER.cards else _EARLY_HIGH_CARD_BEATS
    return np.asarray(beaten >= np.where(paired, _PAIR_BEATS, unpaired))


def levels_on(board: Board) -> Integers:
    """By combo, as the cards lie: the better made hand has the higher level."""
    levels = np.empty(len(COMBOS), np.int16)
    rank_hands(mask_of(board), COMBOS.astype(np.uint8), levels)
    return levels
