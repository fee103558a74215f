"""What the templates in survey/ are given."""

from dataclasses import dataclass

from overfold.charts.folds import Point, folds_chart
from overfold.charts.shares import shares_picture
from overfold.charts.style import Figure
from overfold.game.spot import read_spot
from overfold.game.summary import SpotSummary, summarise_spot
from overfold.game.textures import TEXTURES
from overfold.strategy.scale import SELDOM
from overfold.survey.catalogue import SolvedFlop, catalogue
from overfold.survey.lessons import GroupAnswer, Sizing, answers_by_group, sizing_by_texture
from overfold.survey.results import PRACTICE, Solve, Survey
from overfold.survey.shelf import survey_named
from overfold.survey.summary import SurveyReport, SurveyRow, summarise
from overfold.text.display import COLOURS, action_colours, counted, pot_share

_COLUMNS = (
    "Each size is mostly bet on the flops that suit it, so the columns differ in flops. A gap is a rare hand."
)


@dataclass(frozen=True, kw_only=True)
class SurveyPage:
    result: str = ""
    """The survey's key."""
    matchup: str = ""
    size: str = ""
    texture: str = ""
    by: str = ""


@dataclass(frozen=True)
class SizingPanel:
    rows: list[Sizing]
    bars: list[dict[str, float]]
    """For each row, by action."""
    colours: dict[str, str]
    picture: Figure


@dataclass(frozen=True)
class HandsPanel:
    texture: str
    flops: int
    sizes: list[float]
    answers: dict[str, dict[float, GroupAnswer]]
    """By group and size."""
    picture: Figure


@dataclass(frozen=True)
class SurveyView:
    """All but ``survey`` and ``report`` are about the matchup of the row that is ``chosen``."""

    survey: Survey
    report: SurveyReport
    chosen: SurveyRow
    rows: list[SurveyRow]
    chart: Figure
    picture: Figure
    series: int
    spot: SpotSummary
    by_texture: dict[str, dict[float, SurveyRow]]
    """And by size."""
    solves: list[Solve]
    sizing: SizingPanel | None
    hands: HandsPanel
    seldom: float = SELDOM


def survey_view(question: SurveyPage) -> SurveyView:
    survey = survey_named(question.result or PRACTICE)
    report = summarise(survey)
    matchups = [row.matchup for row in report.rows]
    matchup = question.matchup if question.matchup in matchups else matchups[0]
    rows = [row for row in report.rows if row.matchup == matchup]
    chosen = next((row for row in rows if str(row.size) == question.size), rows[0])
    series = [(each.matchup, each.size) for each in survey.series].index((matchup, chosen.size))
    points = [Point(row.size, row.fold, row.fold - row.spread, row.fold + row.spread) for row in rows]
    split = [row for row in summarise(survey, "texture").rows if row.matchup == matchup]
    found = {texture: {row.size: row for row in split if row.split == texture} for texture in TEXTURES}
    by_texture = {texture: by_size for texture, by_size in found.items() if by_size}
    flops = catalogue(survey.key).find(matchup=matchup)
    solves = [solve for solve in survey.solves if solve.series == series]
    spot = read_spot(survey.series[series].spot(solves[0].flop))
    return SurveyView(
        survey,
        report,
        chosen,
        rows,
        folds_chart({matchup: points}, spot.rake.scaled(1 / spot.pot)),
        _folds_picture(rows, flops),
        series,
        summarise_spot(spot),
        by_texture,
        solves,
        _sizing(flops),
        _hands(flops, question.texture if question.texture in by_texture else ""),
    )


def _folds_picture(rows: list[SurveyRow], flops: list[SolvedFlop]) -> Figure:
    shares = {}
    for row in rows:
        size = f"Against {pot_share(row.size)} pot"
        shares[f"{size}: equilibrium"] = {"fold": row.fold, "defend": 1 - row.fold}
        shares[f"{size}: MDF"] = {"fold": row.alpha, "defend": 1 - row.alpha}
    series = flops[0].series
    title = f"{series.matchup}: how often {series.defender_seat} folds the flop"
    colours = {name: COLOURS[name] for name in ("fold", "defend")}
    return shares_picture(title, _credit(flops), {"": shares}, colours)


def _sizing(flops: list[SolvedFlop]) -> SizingPanel | None:
    if not (rows := sizing_by_texture(flops)):
        return None
    bars = [
        {"check": row.check} | {f"bet {pot_share(size)}": share for size, share in row.bets.items()}
        for row in rows
    ]
    colours, series = action_colours(list(bars[-1])), flops[0].series
    named = {f"{row.texture.capitalize()} ({row.flops})": bar for row, bar in zip(rows, bars, strict=True)}
    title = f"{series.matchup}: what {series.bettor_seat} bets on each kind of flop"
    return SizingPanel(rows, bars, colours, shares_picture(title, _credit(flops), {"": named}, colours))


def _hands(flops: list[SolvedFlop], texture: str) -> HandsPanel:
    flops = [each for each in flops if texture in ("", each.solve.texture)]
    answers: dict[str, dict[float, GroupAnswer]] = {}
    for answer in answers_by_group(flops):
        answers.setdefault(answer.group, {})[answer.size] = answer
    sizes = sorted({size for row in answers.values() for size in row})
    panels = {
        f"Against {pot_share(size)} pot": {
            group.capitalize(): {"fold": row[size].fold, "call": row[size].call, "raise": row[size].raised}
            if size in row
            else {}
            for group, row in answers.items()
        }
        for size in sizes
    }
    series = flops[0].series
    title = f"{series.matchup}: how {series.defender_seat} defends" + (f" {texture} flops" if texture else "")
    colours = {name: COLOURS[name] for name in ("fold", "call", "raise")}
    picture = shares_picture(title, f"{_credit(flops)}\n{_COLUMNS}", panels, colours)
    return HandsPanel(texture, len({each.solve.flop for each in flops}), sizes, answers, picture)


def _credit(flops: list[SolvedFlop]) -> str:
    survey, count = flops[0].survey, len({each.solve.flop for each in flops})
    ranges = f"; ranges {survey.ranges_are}" if survey.ranges_are else ""
    return f"Equilibrium over {counted(count, 'flop')}{ranges}. Overfold survey: {survey.name}."
