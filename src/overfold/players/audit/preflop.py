"""Defence before the flop: against an open that nobody has called, and the opener's against a 3-bet."""

from collections import defaultdict
from dataclasses import dataclass

from overfold import stats
from overfold.game.terms import PotType, Seat
from overfold.store.sums import Sums
from overfold.text.display import counted, percent

LIMITS = (
    "Before the flop, break-even is how often a raise must take the pot at once to profit with any two cards. One "
    "seat's folds prove that only where nobody else can answer. Real raises also win when called."
)
ANY_TWO = "any two cards profit"
_ALONE = 0.9
_FALSE_ALARMS = 0.02


@dataclass(frozen=True)
class PreflopRow:
    facing: str
    """``open`` or ``3-bet``."""
    seat: str
    raiser: str
    faced: int
    folds: int
    raises: int
    fold: float
    interval: tuple[float, float]
    break_even: float
    """The mean of each raise's own: its risk over its risk and the pot."""
    verdict: str

    @property
    def label(self) -> str:
        return f"{self.seat} vs {self.raiser} {self.facing}"

    @property
    def title(self) -> str:
        """With the next: the advice to the raiser, where any two cards profit."""
        if self.facing == "open":
            return f"Open more from the {self.raiser}"
        return f"3-bet more from the {self.raiser} against {self.seat} opens"

    @property
    def detail(self) -> str:
        folds, needed = percent(self.fold, 0), percent(self.break_even, 0)
        return f"{self.seat} folds {folds}; you need {needed}. {counted(self.faced, 'raise')}."


def preflop_rows(defences: Sums) -> list[PreflopRow]:
    groups: dict[tuple[int, str, str], list[float]] = defaultdict(lambda: [0.0] * 5)
    for (*_, raises, raiser, seat, alone), row in defences.items():
        key = raises, seat, raiser
        groups[key] = [sum(pair) for pair in zip(groups[key], (*row, alone * row[0]), strict=True)]
    total, seats, rows = sum(each[0] for each in groups.values()), list[str](Seat), []
    for raises, seat, raiser in sorted(
        groups, key=lambda key: (key[0], -seats.index(key[1]), -seats.index(key[2]))
    ):
        sums = groups[raises, seat, raiser]
        faced, folds, raised = map(round, sums[:3])
        alpha, alone = (each / faced for each in sums[3:])
        low, high = stats.interval(folds, faced)
        furthest = max(high - alpha, alpha - low)
        verdict = "close to break-even" if furthest < stats.SMALLEST_GAP else "cannot tell"
        if stats.shows_gap(folds, faced, alpha, _FALSE_ALARMS * faced / total):
            above = ANY_TWO if alone >= _ALONE else "others must fold too"
            verdict = above if folds > alpha * faced else "folds alone do not pay"
        facing, fold = str(list(PotType)[raises - 1]), folds / faced
        rows.append(PreflopRow(facing, seat, raiser, faced, folds, raised, fold, (low, high), alpha, verdict))
    return rows
