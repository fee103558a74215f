"""How often to defend or bluff against a bet size, and with which hands.

>>> from overfold import Bet
>>> bet = Bet(pot=100, size=66)
>>> round(bet.mdf, 3), round(bet.price, 3)
(0.602, 0.284)

The public library is what ``__all__`` lists. Everything else may move between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from overfold.errors import InputError
from overfold.theory.bet import Bet, Rake
from overfold.theory.icm import icm_bet, icm_equities
from overfold.theory.streets import plan_streets
from overfold.version import __version__ as __version__

if TYPE_CHECKING:
    from overfold.cards.ranges import Range
    from overfold.equity.bluffs import plan_bluffs
    from overfold.equity.defence import plan_defence
    from overfold.equity.pairing import range_equity
    from overfold.game.spot import Spot
    from overfold.preflop.solution import PreflopSolution
    from overfold.preflop.solving import solve_table
    from overfold.preflop.table import PreflopTable
    from overfold.solver.locks import Lock
    from overfold.solver.solution import Solution
    from overfold.solver.solving import solve

__all__ = [
    "Bet",
    "InputError",
    "Lock",
    "PreflopSolution",
    "PreflopTable",
    "Rake",
    "Range",
    "Solution",
    "Spot",
    "icm_bet",
    "icm_equities",
    "plan_bluffs",
    "plan_defence",
    "plan_streets",
    "range_equity",
    "solve",
    "solve_table",
]

# These need numpy or numba, so they are imported on first use.
_HEAVY = {
    "Lock": "solver.locks",
    "PreflopSolution": "preflop.solution",
    "PreflopTable": "preflop.table",
    "Range": "cards.ranges",
    "Solution": "solver.solution",
    "Spot": "game.spot",
    "plan_bluffs": "equity.bluffs",
    "plan_defence": "equity.defence",
    "range_equity": "equity.pairing",
    "solve": "solver.solving",
    "solve_table": "preflop.solving",
}


def __getattr__(name: str) -> object:
    if name not in _HEAVY:
        raise AttributeError(f"module 'overfold' has no attribute {name!r}")
    return getattr(import_module(f"overfold.{_HEAVY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
