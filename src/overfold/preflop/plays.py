"""What a solve leaves: the play at each decision, by its line."""

from typing import NamedTuple

from overfold.kernels.arrays import Floats


class PreflopPlay(NamedTuple):
    actions: tuple[str, ...]
    frequencies: Floats
    """By action and class."""
    evs: Floats
    """By action and class, against giving up the pot: in big blinds, or in the prizes' money."""
    noise_floor: float
    """A difference in EV that the solve cannot tell from none."""
    chance: float
    """How often a deal comes here."""


Plays = dict[str, PreflopPlay]


class TableOutcome(NamedTuple):
    """How a solve ended. Figures are by seat, for one deal, in the unit of the EVs."""

    results: tuple[float, ...]
    """What each wins or loses."""
    gains: tuple[float, ...]
    """What a best response would add to that."""
    iterations: int
    converged: bool
    seconds: float
    stopped: bool = False
    """By its user, so that solving again would get further."""
