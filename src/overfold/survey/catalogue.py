"""The one place where solved play is looked up: by matchup, texture and size.

Nothing here needs more than the standard library until a flop is opened, so the calculator can quote it.
"""

import functools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from overfold.game.terms import Matchup, PotType, same_size, times_apart
from overfold.strategy.scale import SELDOM
from overfold.survey.results import ONE_SIZE, SHIPPED, Series, Solve, Survey, shipped
from overfold.survey.summary import SurveyRow, summarise
from overfold.system.caching import MB, cached_within
from overfold.theory.bet import Bet

if TYPE_CHECKING:
    from overfold.strategy.cursor import Cursor

_SPEAKS_FOR = 1.6  # A surveyed size says something about bets within this factor of it.
_FEWEST_ALIKE = 3  # Flops, for a texture's average.
# For a survey's averages to stand for deep pots without being asked for: flops, and pots behind.
_FEWEST_FLOPS, _DEEP = 10, {PotType.OPEN: 9.0, PotType.THREE_BET: 2.2}


@dataclass(frozen=True, eq=False)
class SolvedFlop:
    """One flop of one matchup at one size."""

    survey: Survey
    solve: Solve
    first: "SolvedFlop | None" = None
    """The same solve at its tree's first size, so that all sizes share one opened flop."""

    @property
    def series(self) -> Series:
        return self.survey.series[self.solve.series]

    @functools.cached_property
    def matchup(self) -> Matchup | None:
        return Matchup.named(self.series.matchup)

    def start(self) -> "Cursor":
        return _start(self.first or self)


class Catalogue:
    """The flops of several surveys. A matchup's averages are those of the first survey that has it."""

    def __init__(self, surveys: Sequence[Survey]) -> None:
        self._flops: list[SolvedFlop] = []
        for survey in surveys:
            firsts = {
                solve.member: SolvedFlop(survey, solve) for solve in survey.solves if solve.kept_with is None
            }
            self._flops += [SolvedFlop(survey, solve, firsts.get(solve.member)) for solve in survey.solves]
        self.sizes = sorted({each.series.size for each in self._flops})
        self.sources: dict[str, Survey] = {}
        """By matchup, the survey that its averages are from."""
        self.rows: list[SurveyRow] = []
        """One for each matchup and size that is really used, averaged over its flops."""
        for survey in surveys:
            for row in _used_rows(survey):
                can_stand = len(surveys) == 1 or _can_stand_unasked(survey, row)
                if can_stand and self.sources.setdefault(row.matchup, survey) is survey:
                    self.rows.append(row)
        self._rows_of: dict[tuple[Matchup | None, str, str], list[SurveyRow]] = {}
        self._single_raised: dict[str, Matchup] = {}
        for row in self.rows:
            if matchup := Matchup.named(row.matchup):
                self._rows_of.setdefault((matchup, row.defender, ""), []).append(row)
                if matchup.pot_type == PotType.OPEN:
                    self._single_raised.setdefault(row.defender, matchup)

    @functools.cached_property
    def _by_texture(self) -> dict[tuple[Matchup | None, str, str], list[SurveyRow]]:
        found = defaultdict(list)
        for survey in dict.fromkeys(self.sources.values()):
            for row in _used_rows(survey, "texture"):
                if self.sources.get(row.matchup) is survey and row.flops >= _FEWEST_ALIKE:
                    found[Matchup.named(row.matchup), row.defender, str(row.split)].append(row)
        return {key: rows for key, rows in found.items() if key[0]}

    def find(
        self, *, matchup: str | None = None, defender: str | None = None, size: float | None = None
    ) -> list[SolvedFlop]:
        """Those that fit whatever is given. ``defender`` is the position that faces the bet."""
        return [
            each
            for each in self._flops
            if matchup in (None, each.series.matchup)
            and defender in (None, each.series.defender)
            and (size is None or same_size(size, each.series.size))
        ]

    def rows_near(self, size: float) -> list[SurveyRow]:
        """For each matchup, its row for the nearest size, if that is near."""
        by_matchup: dict[str, list[SurveyRow]] = defaultdict(list)
        for row in self.rows:
            by_matchup[row.matchup].append(row)
        nearest = (min(rows, key=lambda row: times_apart(row.size, size)) for rows in by_matchup.values())
        return [row for row in nearest if times_apart(row.size, size) <= _SPEAKS_FOR]

    def folds_over_alpha(
        self, size: float, defender: str, matchup: Matchup | None = None, texture: str = ""
    ) -> float | None:
        """How much more than alpha equilibrium folds, between the surveyed sizes; None far from them.

        It is the alpha without rake, as real hands are counted with.
        Without a ``matchup``, it is for a single-raised pot in which the defender has this position.
        With a ``texture`` it is for such flops alone, if enough of them were solved.
        """
        matchup = matchup or self._single_raised.get(defender)
        rows = (self._by_texture if texture else self._rows_of).get((matchup, defender, texture))
        if not rows or not rows[0].size / _SPEAKS_FOR <= size <= rows[-1].size * _SPEAKS_FOR:
            return None
        below = next((row for row in reversed(rows) if row.size <= size), rows[0])
        above = next((row for row in rows if row.size >= size), rows[-1])
        along = (size - below.size) / (above.size - below.size) if above is not below else 0.0
        less, more = (row.fold - Bet(1, row.size).alpha for row in (below, above))
        return (1 - along) * less + along * more


def _used_rows(survey: Survey, by: str = "") -> list[SurveyRow]:
    """Those of bets that are really made, the smallest first."""
    rows = [row for row in summarise(survey, by).rows if row.bet_frequency >= SELDOM]
    return sorted(rows, key=lambda row: row.size)


def _can_stand_unasked(survey: Survey, row: SurveyRow) -> bool:
    tree = next(each.tree for each in survey.series if each.matchup == row.matchup)
    if (matchup := Matchup.named(row.matchup)) is None:
        return False
    return row.flops >= _FEWEST_FLOPS and tree["stack"] >= _DEEP[matchup.pot_type] * tree["pot"]


def preferred(flops: list[SolvedFlop]) -> list[SolvedFlop]:
    """For practice, the one-size survey only stands in where no other has such a flop."""
    return [each for each in flops if each.survey.key != ONE_SIZE] or flops


def nearest_size(flops: Sequence[SolvedFlop], size: float) -> float | None:
    """Of those that these flops were solved for, if any is near."""
    near = {each.series.size for each in flops if times_apart(each.series.size, size) <= _SPEAKS_FOR}
    return min(sorted(near), key=lambda surveyed: times_apart(surveyed, size), default=None)


def catalogue(survey: str = "") -> Catalogue:
    """Of the survey with this name or key, or else of all that are at hand."""
    if survey in SHIPPED:
        return _catalogue((shipped(survey),))
    from overfold.survey import shelf  # The calculator needs no data folder, and must start at once.

    return _catalogue((shelf.survey_named(survey),) if survey else tuple(shelf.surveys()))


_catalogue = cached_within(100 * MB)(Catalogue)


@cached_within(60 * MB, weak=True)
def _start(flop: SolvedFlop) -> "Cursor":
    from overfold.survey.record import open_flop

    return open_flop(flop.survey, flop.solve)
