"""The smallest game in which a perfect defender is seen to fold more than alpha."""

from overfold.theory.bet import Bet


def ace_king_queen_folds(bet: Bet) -> float:
    """How often equilibrium is seen folding, in a three-card game with one bet of at most the pot.

    Each player holds one of ace, king and queen. The bettor bets every ace and some queens. The defender
    calls with the ace, folds the queen, and calls with enough kings that a bluffing queen, which can only
    be up against an ace or a king, meets MDF.

    >>> round(ace_king_queen_folds(Bet(100, 50)) * 24)
    17
    """
    king_calls = 2 * bet.mdf - 1
    folds_to_value = (1 + (1 - king_calls)) / 2  # An ace is up against the queen or the king.
    return (1 - bet.bluff_share) * folds_to_value + bet.bluff_share * bet.alpha
