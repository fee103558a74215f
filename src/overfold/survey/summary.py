"""A survey in a few rows: equilibrium folds beside alpha."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields

from overfold.survey.results import Solve, Survey
from overfold.system.files import csv_bytes
from overfold.text.display import JSON_NAMES, counted
from overfold.text.typed import read_choice

SPLITS = ("texture", "high", "flop")


@dataclass(frozen=True)
class SurveyRow:
    """Flops count by how often they come and how often the bet is made on them."""

    __pydantic_config__ = JSON_NAMES

    matchup: str
    defender: str
    size: float
    split: str | None
    """The texture, high card or flop, where the rows are split by one."""
    flops: int
    alpha: float
    fold: float
    call: float
    raise_: float
    bet_frequency: float
    spread: float
    """The standard deviation of the folds across flops."""
    lowest: float
    highest: float


@dataclass(frozen=True)
class SurveyReport:
    name: str
    exploitability: float
    """Of the least exact solve."""
    rows: list[SurveyRow]
    notes: list[str]


def summarise(survey: Survey, by: str = "") -> SurveyReport:
    by = read_choice("by", by, SPLITS)
    groups: dict[tuple[int, str | None], list[Solve]] = defaultdict(list)
    for solve in survey.solves:
        split = {"texture": solve.texture, "high": solve.flop[0], "flop": solve.flop}.get(by)
        groups[solve.series, split].append(solve)
    rows = [_row(survey, solves, split) for (_, split), solves in groups.items()]
    notes = [f"Left out: {counted(survey.missing, 'solve')} that failed."] if survey.missing else []
    notes += filter(None, [survey.cannot_grade])
    exploitability = max(solve.figures.exploitability for solve in survey.solves)
    return SurveyReport(survey.name, exploitability, rows, notes)


def rows_csv(rows: Sequence[SurveyRow]) -> bytes:
    names = [field.name.removesuffix("_") for field in fields(SurveyRow)]
    values = ((*astuple(row), 1 - row.fold, 1 - row.alpha) for row in rows)
    return csv_bytes([*names, "defends", "mdf"], values)


def _row(survey: Survey, solves: list[Solve], split: str | None) -> SurveyRow:
    series = survey.series[solves[0].series]
    weights = [solve.weight * max(solve.figures.reach, 1e-12) for solve in solves]

    def mean(values: Sequence[float]) -> float:
        return sum(weight * value for weight, value in zip(weights, values, strict=True)) / sum(weights)

    folds = [solve.figures.fold for solve in solves]
    fold = mean(folds)
    return SurveyRow(
        series.matchup,
        series.defender,
        series.size,
        split,
        flops=len(solves),
        alpha=solves[0].figures.alpha,
        fold=fold,
        call=mean([solve.figures.call for solve in solves]),
        raise_=mean([solve.figures.raised for solve in solves]),
        bet_frequency=sum(weights) / sum(solve.weight for solve in solves),
        spread=math.sqrt(mean([(each - fold) ** 2 for each in folds])),
        lowest=min(folds),
        highest=max(folds),
    )
