"""How often to defend or bluff against a bet size, and with which hands.

>>> from overfold import Bet
>>> bet = Bet(pot=100, size=66)
>>> round(bet.mdf, 3), round(bet.price, 3)
(0.602, 0.284)

The public library is what ``__all__`` lists. Everything else may move between releases.
"""

from overfold.errors import InputError
from overfold.theory.bet import Bet, Rake
from overfold.theory.icm import icm_bet, icm_equities
from overfold.theory.streets import plan_streets

__version__ = "0.1.0"

__all__ = ["Bet", "InputError", "Rake", "icm_bet", "icm_equities", "plan_streets"]
