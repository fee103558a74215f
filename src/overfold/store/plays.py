"""Whether two texts with one id tell of the same hand, and the ids that part them if they do not.

Sites and converters use an id twice, and print one hand in many ways. So what happened in them decides.
"""

import functools
import hashlib
from collections.abc import Container
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple

from overfold.histories.hand import HandError
from overfold.histories.parsing import read_hand
from overfold.histories.replay import Replay

TAG_MARK = "~"
_ZONES_APART, _ZONE_STEP = timedelta(hours=26), timedelta(minutes=15)


class Player(NamedTuple):
    """None stands for what a text does not tell."""

    name: str | None
    stack: int | None
    cards: frozenset[str] | None


class Play(NamedTuple):
    course: str
    """A digest of the board and the betting, which every copy of a hand has in full."""
    has_board: bool
    played_at: str | None
    players: list[Player]
    """In the order in which they act."""

    def is_same(self, other: "Play") -> bool:
        """The board, the betting and all known cards must agree.

        Many hands are bet alike, so the stacks must agree too, or both texts must show some of the same cards. Where
        the players differ, or cannot be compared, it is a copy only if the times fit as well.
        """
        if self.course != other.course:
            return False
        names = stacks = True
        seen, compared = self.has_board, False
        for mine, theirs in zip(self.players, other.players, strict=False):
            if mine.cards and theirs.cards:
                if mine.cards != theirs.cards:
                    return False
                seen = True
            names &= _agree(mine.name, theirs.name)
            stacks &= _agree(mine.stack, theirs.stack)
            compared |= bool(mine.name and theirs.name)
        if names and (compared or seen):
            return stacks or seen
        if not self.played_at or not other.played_at:
            return seen or (names and stacks)
        apart = abs(datetime.fromisoformat(self.played_at) - datetime.fromisoformat(other.played_at))
        return apart <= _ZONES_APART and (seen or (stacks and not apart % _ZONE_STEP))


def play_of(played: Replay) -> Play:
    hand = played.hand
    acting = [move.player for move in played.moves] + [action.player for action in hand.actions]
    order = list(dict.fromkeys(acting))
    board = _cards(hand.board)
    moves = [(int(move.street), order.index(move.player), move.word, move.total) for move in played.moves]
    course = hashlib.sha256(repr((sorted(board[:3]), board[3:], moves)).encode()).hexdigest()
    players = []
    for name in order:
        # Each copy may call its own player Hero, and a name outside ASCII depends on how it was decoded.
        is_telling = name.isascii() and name != hand.hero and not hand.anonymous
        cards = frozenset(_cards(hand.cards.get(name, "")))
        players.append(Player(name if is_telling else None, hand.stacks[name], cards or None))
    return Play(course, bool(board), hand.played_at, players)


@functools.lru_cache(maxsize=256)
def play_in(reader: str, text: str) -> Play | None:
    """None if the text cannot be read."""
    try:
        return play_of(read_hand(reader, text))
    except HandError:
        return None


def tagged(number: str, play: Play | None, taken: Container[str] = ()) -> str:
    """The id of a hand that shares its number, such as ``7~3fa9c1``. Hands that are bet alike add ``-2`` and so on."""
    first = f"{number}{TAG_MARK}{play.course[:6] if play else 'unread'}"
    ids = (first if place == 1 else f"{first}-{place}" for place in count(1))
    return next(each for each in ids if each not in taken)


def read_numbered(number: str, reader: str, text: str) -> Replay:
    """A stored hand, with the id that it is listed under."""
    played = read_hand(reader, text)
    played.hand.id = number
    return played


def _agree(mine: object, theirs: object) -> bool:
    return mine is None or theirs is None or mine == theirs


def _cards(text: str) -> list[str]:
    return [text[at : at + 2] for at in range(0, len(text), 2)]
