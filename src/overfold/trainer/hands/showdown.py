"""What a hand is at the showdown, as a player would say it: what lies on the board is not called theirs."""

from collections.abc import Sequence

from overfold.cards import strength
from overfold.cards.deck import RANKS, Board
from overfold.cards.strength import CATEGORY_SHIFT, mask_of, score

_NAMES = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)
_SHARED = {
    strength.PAIR: "pair",
    strength.TWO_PAIR: "two pair",
    strength.TRIPS: "three of a kind",
    strength.QUADS: "four of a kind",
}


def hand_in_words(cards: Sequence[int], board: Board, rivals: Sequence[int]) -> str:
    """``rivals`` are the scores that it is up against.

    >>> from overfold.cards.deck import read_cards
    >>> hand_in_words(read_cards("cards", "Ks4d"), read_cards("board", "9c9dJh7s2c"), [])
    "only the board's pair, with a king kicker"
    """
    own, shared = score(mask_of((*board, *cards))), score(mask_of(board))
    if own == shared:
        return "only the board"
    category, made, kickers = _parts(own)
    better = [_parts(each) for each in rivals if each > own]
    if category == strength.FLUSH:
        return "a lower flush" if any(each[0] == category for each in better) else "a flush"
    if category in (strength.STRAIGHT, strength.STRAIGHT_FLUSH):
        name = "a straight" if category == strength.STRAIGHT else "a straight flush"
        return f"{name} to the {_NAMES[own % 2 ** len(RANKS)]}"
    if category == strength.FULL_HOUSE:
        return f"a full house, {_plural(made[0])} full of {_plural(kickers[0])}"
    if (category, made) != _parts(shared)[:2]:
        text = _made_in_words(category, made, _parts(shared)[1])
        return f"{text}, and a worse kicker" if (category, made) in (each[:2] for each in better) else text
    high, *low = sorted({card >> 2 for card in cards} & {*kickers}, reverse=True)
    is_tied = any(each[:2] == (category, made) and high in each[2] for each in map(_parts, rivals))
    name = f"{_NAMES[high]}-{_NAMES[low[0]]}" if is_tied and low else _NAMES[high]
    if category == strength.HIGH_CARD:
        return f"{name} high"
    article = "an" if name.startswith(("ace", "eight")) else "a"
    return f"only the board's {_SHARED[category]}, with {article} {name} kicker"


def _made_in_words(category: int, made: list[int], on_board: list[int]) -> str:
    own = [rank for rank in made if rank not in on_board]
    if category == strength.PAIR:
        return f"a pair of {_plural(made[0])}"
    if category != strength.TWO_PAIR:
        return f"{'three' if category == strength.TRIPS else 'four'} {_plural(made[0])}"
    if len(own) == 2:
        return f"two pair, {_plural(own[0])} and {_plural(own[1])}"
    (other,) = {*made} - {*own}
    return f"a pair of {_plural(own[0])}, with the board's {_plural(other)}"


def _parts(value: int) -> tuple[int, list[int], list[int]]:
    """A score's category, the ranks that make it, and its kickers, the highest first."""
    ranks = range(len(RANKS) - 1, -1, -1)
    made = [rank for rank in ranks if value >> len(RANKS) + rank & 1]
    return value >> CATEGORY_SHIFT, made, [rank for rank in ranks if value >> rank & 1]


def _plural(rank: int) -> str:
    return "sixes" if _NAMES[rank] == "six" else f"{_NAMES[rank]}s"
