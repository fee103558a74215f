"""Two claims that guides print without their ranges, set beside the one-size survey."""

from dataclasses import dataclass

from overfold.survey.results import ONE_SIZE, shipped
from overfold.survey.summary import SurveyRow, summarise

PUBLISHED = {0.33: (0.30, 0.35), 0.5: (0.35, 0.40), 0.75: (0.45, 0.50), 1.25: (0.55, 0.60)}
"""What solvers are said to fold against each size."""


@dataclass(frozen=True)
class CheckedClaim:
    row: SurveyRow
    low: float
    high: float

    @property
    def verdict(self) -> str:
        fold = round(self.row.fold, 2)
        return "below" if fold < self.low else "above" if fold > self.high else "within"


def against_the_table() -> list[CheckedClaim]:
    return [CheckedClaim(row, *PUBLISHED[row.size]) for row in summarise(shipped(ONE_SIZE)).rows]


def queen_queen_three() -> list[SurveyRow]:
    """Against a third-pot bet on Q-Q-3 rainbow, solvers are said to fold about half."""
    rows = summarise(shipped(ONE_SIZE), "flop").rows
    return [row for row in rows if (row.split, row.size) == ("QsQh3d", 0.33)]
