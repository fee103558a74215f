"""What the one-size survey can say about a bet."""

from dataclasses import dataclass

from overfold.game.terms import POSITION_NAMES
from overfold.survey.catalogue import catalogue
from overfold.survey.results import ONE_SIZE
from overfold.text.display import percent, pot_share
from overfold.theory.bet import Bet

SCOPE = "Averages over the survey's flops and ranges, at 100 bb without rake. Your spot may differ."


@dataclass(frozen=True)
class Surveyed:
    """What equilibrium folds to a flop continuation bet of the nearest size in the one-size survey."""

    matchup: str
    defender: str
    size: float
    alpha: float
    fold: float
    lowest: float
    """The least that it folds on any one flop."""
    highest: float

    @property
    def folding(self) -> tuple[str, str, str]:
        """Who folds, how much, and what to set that beside."""
        return self._figure(
            self.fold, f"a bluff breaks even at {percent(self.alpha, 0)}", self.lowest, self.highest
        )

    @property
    def keeping(self) -> tuple[str, str, str]:
        """The same for calls and raises."""
        mdf = percent(1 - self.alpha, 0)
        return self._figure(1 - self.fold, f"MDF is {mdf}", 1 - self.highest, 1 - self.lowest)

    def _figure(self, share: float, yardstick: str, least: float, most: float) -> tuple[str, str, str]:
        return (
            f"{self.matchup}, {POSITION_NAMES[self.defender].lower()}",
            percent(share, 0),
            f"Against {pot_share(self.size)} pot, where {yardstick}. "
            f"From {percent(least, 0)} to {percent(most, 0)} by flop.",
        )


def surveyed(bet: Bet) -> list[Surveyed]:
    """A row for each matchup. The survey has nothing on raises, several defenders or sizes far from its own."""
    rows = catalogue(ONE_SIZE).rows_near(bet.pot_share) if bet.players == 2 and bet.raise_to is None else []
    return [
        Surveyed(row.matchup, row.defender, row.size, row.alpha, row.fold, row.lowest, row.highest)
        for row in rows
    ]
