"""What a hand is on a board, in players' words. Only what the hole cards add counts."""

import functools
from dataclasses import dataclass

import numpy as np

from overfold.cards import strength
from overfold.cards.deck import COMBOS, Board, unblocked
from overfold.kernels.arrays import Flags, Integers

MADE = (
    "straight flush",
    "quads",
    "full house",
    "flush",
    "straight",
    "set",
    "trips",
    "two pair",
    "overpair",
    "top pair",
    "middle pocket pair",
    "second pair",
    "third pair",
    "weak pair",
    "underpair",
    "ace high",
    "king high",
    "no made hand",
    "board plays",
)
BELOW_TOP_PAIR, UNPAIRED = (MADE[MADE.index(best) :] for best in ("middle pocket pair", "ace high"))
DRAWS = (
    "nut flush draw",
    "flush draw",
    "open-ender",
    "gutshot",
    "overcards",
    "backdoor flush draw",
    "backdoor straight draw",
)

GROUPS = (
    "straight or better",
    "set or trips",
    *MADE[MADE.index("two pair") : MADE.index("ace high")],
    "flush draw",
    "open-ender",
    "gutshot",
    "ace high with a backdoor",
    "ace high",
    "backdoor flush draw",
    "two overcards",
    "king high",
    "board plays",
    "air",
)
"""Coarser classes, of which a hand has exactly one: the first that fits. The backdoor is to a flush."""

_BIG_HANDS = {
    strength.STRAIGHT_FLUSH: "straight flush",
    strength.QUADS: "quads",
    strength.FULL_HOUSE: "full house",
    strength.FLUSH: "flush",
    strength.STRAIGHT: "straight",
}
_STRAIGHT_TOP: list[int] = strength.STRAIGHT_TOP.tolist()
_ACE, _KING = 12, 11


@dataclass(frozen=True)
class HandClass:
    made: str
    draws: tuple[str, ...]

    @property
    def group(self) -> str:
        """
        >>> HandClass("ace high", ("overcards", "backdoor flush draw")).group
        'ace high with a backdoor'
        """
        ace, backdoor = self.made == "ace high", "backdoor flush draw" in self.draws
        fits = {
            "straight or better": MADE.index(self.made) <= MADE.index("straight"),
            "set or trips": self.made in ("set", "trips"),
            "flush draw": "nut flush draw" in self.draws,
            "ace high with a backdoor": ace and backdoor,
            "two overcards": "overcards" in self.draws,
            "air": True,
        }
        return next(name for name in GROUPS if name in (self.made, *self.draws) or fits.get(name))

    def __str__(self) -> str:
        only_draws = self.made == "no made hand" and self.draws
        return ", ".join(self.draws if only_draws else (self.made, *self.draws))


@functools.lru_cache(maxsize=64)
def classify(board: Board) -> dict[int, HandClass]:
    """The class of every combo that the board leaves."""
    mask = strength.mask_of(board)
    on_board = strength.score(mask)
    classes = {}
    for combo in np.flatnonzero(unblocked(board)).tolist():
        hand = tuple(COMBOS[combo].tolist())
        best = strength.score(mask | strength.mask_of(hand))
        made = _made(hand, board, best, on_board)
        classes[combo] = HandClass(made, _draws(hand, board, made) if len(board) < 5 else ())
    return classes


def made_by(hand: Board, board: Board) -> str:
    """One of ``MADE``."""
    best, on_board = (strength.score(strength.mask_of(cards)) for cards in (hand + board, board))
    return _made(tuple(sorted(hand, reverse=True)), board, best, on_board)


@functools.lru_cache(maxsize=64)
def members(board: Board) -> dict[str, Flags]:
    """Which combos belong to each class. Every combo has one made class, and any number of draws."""
    flags = {name: np.zeros(len(COMBOS), dtype=bool) for name in (*MADE, *DRAWS)}
    for combo, hand in classify(board).items():
        for name in (hand.made, *hand.draws):
            flags[name][combo] = True
    return flags


@functools.lru_cache(maxsize=512)
def groups_of(board: Board) -> Integers:
    """By combo, its place in ``GROUPS``. A combo that the board blocks is air."""
    places = np.full(len(COMBOS), GROUPS.index("air"), np.uint8)
    known = {hand: GROUPS.index(hand.group) for hand in set(classify(board).values())}
    places[list(classify(board))] = [known[hand] for hand in classify(board).values()]
    return places


def _made(hand: Board, board: Board, best: int, on_board: int) -> str:
    category, board_category = best >> strength.CATEGORY_SHIFT, on_board >> strength.CATEGORY_SHIFT
    high, low = hand[0] // 4, hand[1] // 4
    if best == on_board and category in _BIG_HANDS:
        return "board plays"
    if category in _BIG_HANDS and board_category != strength.QUADS:
        return _BIG_HANDS[category]
    # Above the kickers' bits, a score that equals the board's means that no pair of ours plays.
    if best >> 13 == on_board >> 13:
        return {_ACE: "ace high", _KING: "king high"}.get(high, "no made hand")
    if category == strength.TRIPS:
        return "set" if high == low else "trips"
    ranks = sorted({card // 4 for card in board}, reverse=True)
    if high == low:
        if high > ranks[0]:
            return "overpair"
        middle = high > ranks[1] and (high > ranks[0] - 5 or len(ranks) > 2)
        return "middle pocket pair" if middle else "weak pair" if high > ranks[-1] else "underpair"
    pairs = best >> 13
    if pairs >> high & 1 and pairs >> low & 1 and high in ranks and low in ranks:
        return "two pair"
    place = ranks.index(high if high in ranks else low)
    return ("top pair", "second pair", "third pair", "weak pair")[min(place, 3)]


def _draws(hand: Board, board: Board, made: str) -> tuple[str, ...]:
    found = set()
    if MADE.index(made) > MADE.index("flush"):
        suited = max(sum(card % 4 == own % 4 for card in hand + board) for own in hand)
        if suited == 4:
            found.add("nut flush draw" if _draws_to_the_nuts(hand, board) else "flush draw")
        elif suited == 3 and len(board) == 3:
            found.add("backdoor flush draw")
    if MADE.index(made) > MADE.index("straight"):
        found.add(_straight_draw(hand[0] // 4, hand[1] // 4, _rank_bits(board), on_flop=len(board) == 3))
    if MADE.index(made) >= MADE.index("ace high") and min(hand) // 4 > max(board) // 4:
        found.add("overcards")
    return tuple(draw for draw in DRAWS if draw in found)


def _draws_to_the_nuts(hand: Board, board: Board) -> bool:
    suit = max(range(4), key=[card % 4 for card in hand + board].count)
    return max(card for card in range(suit, 52, 4) if card not in board) in hand


@functools.lru_cache(maxsize=1024)
def _straight_draw(high: int, low: int, shared: int, *, on_flop: bool) -> str:
    """A double gutshot has the same eight outs as an open-ender, and counts as one. A backdoor uses both cards."""

    def completes(ranks: int, without: int = 0) -> bool:
        return _STRAIGHT_TOP[shared | ranks | 1 << high | 1 << low] > _STRAIGHT_TOP[shared | ranks | without]

    if outs := sum(completes(1 << rank) for rank in range(13)):
        return "open-ender" if outs > 1 else "gutshot"
    run_outs = (1 << turn | 1 << river for turn in range(13) for river in range(turn))
    if on_flop and any(completes(ranks, 1 << high) and completes(ranks, 1 << low) for ranks in run_outs):
        return "backdoor straight draw"
    return ""


def _rank_bits(cards: Board) -> int:
    return sum({1 << card // 4 for card in cards})
