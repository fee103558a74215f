"""Each known hand's share of a pot, over every way in which the board can run out."""

import functools

import numpy as np

from overfold.cards.deck import COMBO_OF, Board
from overfold.cards.preflop import matchups
from overfold.cards.strength import CARD_BITS, mask_of, score
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import kernel


@functools.lru_cache(maxsize=4096)
def pot_shares(hands: tuple[Board, ...], board: Board, dead: Board = ()) -> list[float]:
    """``dead`` are cards that cannot come, such as those of a player who has no part in this side pot.

    >>> [round(share, 3) for share in pot_shares(((51, 50), (47, 46)), (0, 5, 22, 27))]
    [0.955, 0.045]
    """
    if len(hands) == 2 and not board and not dead:
        first = float(matchups()[COMBO_OF[hands[0]], COMBO_OF[hands[1]]])
        return [first, 1 - first]
    seen = {*board, *dead, *(card for hand in hands for card in hand)}
    deck = np.array([CARD_BITS[card] for card in range(52) if card not in seen])
    won = _pots_won(np.array([mask_of(hand + board) for hand in hands]), deck, 5 - len(board))
    return list((won / won.sum()).tolist())


@kernel
def _pots_won(hands: Integers, deck: Integers, to_come: int) -> Floats:
    """The pots that each hand wins, splits included, over every choice of ``to_come`` cards from the deck.

    ``hands`` (players) has the mask of each one's cards with the board, and ``deck`` has a mask for each card.
    """
    won, scores, places = np.zeros(len(hands)), np.empty(len(hands), np.int64), np.arange(to_come)
    while True:
        run_out = best = winners = 0
        for place in places:
            run_out |= deck[place]
        for hand in range(len(hands)):
            scores[hand] = score(hands[hand] | run_out)
            best = max(best, scores[hand])
        for hand in range(len(hands)):
            winners += scores[hand] == best
        for hand in range(len(hands)):
            won[hand] += (scores[hand] == best) / winners
        # The next combination of places in the deck: the last that can still move on does, and the rest follow it.
        last = to_come - 1
        while last >= 0 and places[last] == len(deck) - to_come + last:
            last -= 1
        if last < 0:
            return won
        places[last] += 1
        for later in range(last + 1, to_come):
            places[later] = places[later - 1] + 1
