"""The surveys at hand: those that ship, and those that the user has run or opened."""

import contextlib
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from overfold.errors import InputError, quoted
from overfold.survey.results import SHIPPED, SUFFIX, Survey, read_survey, shipped
from overfold.system.caching import MB, cached_within
from overfold.system.files import replacing, reporting
from overfold.system.home import home

_KEY = re.compile("[0-9a-f]{16}")


@dataclass(frozen=True)
class ListedMatchup:
    name: str
    defender: str
    flops: int
    sizes: list[float]


@dataclass(frozen=True)
class ListedSurvey:
    name: str
    key: str
    """Wherever a survey is asked for, this does as well as its name."""
    shipped: bool
    matchups: list[ListedMatchup]


@dataclass(frozen=True)
class SurveyList:
    surveys: list[ListedSurvey]


def surveys() -> list[Survey]:
    """In the order in which they are consulted. Of the user's with one name, only the latest counts."""
    latest: dict[str, Survey] = {}
    for survey in _own():
        latest.setdefault(survey.name, survey)
    return [*map(shipped, SHIPPED), *latest.values()]


def survey_named(name: str) -> Survey:
    """By its key or its name. A key goes first, and the user's name before a shipped one."""
    if name in SHIPPED:
        return shipped(name)
    if _KEY.fullmatch(name) and (path := _folder() / f"{name}{SUFFIX}").exists():
        return _read(path)
    known = sorted(surveys(), key=lambda survey: survey.is_shipped)
    for survey in known:
        if name.strip().casefold() in (survey.name.casefold(), survey.key):
            return survey
    names = ", ".join(survey.key if survey.is_shipped else quoted(survey.name) for survey in known)
    raise InputError("survey", f"{quoted(name)} is not one of {names}")


def list_surveys(*, own: bool = True) -> SurveyList:
    known = surveys() if own else map(shipped, SHIPPED)
    return SurveyList([ListedSurvey(each.name, each.key, each.is_shipped, _matchups(each)) for each in known])


def keep_survey(path: Path) -> str:
    """Copy a result file to the data folder, and give its key."""
    read_survey(path)
    with reporting("survey", path):
        data = path.read_bytes()
        _folder().mkdir(parents=True, exist_ok=True)
    key = hashlib.sha256(data).hexdigest()[:16]
    with replacing("survey", _folder() / f"{key}{SUFFIX}") as file:
        file.write(data)
    return key


def remove_survey(name: str) -> None:
    """Delete the copies of this survey, and of its earlier runs, from the data folder."""
    if (found := survey_named(name)).is_shipped:
        raise InputError("survey", f"{quoted(name)} ships with Overfold, and cannot be removed")
    for survey in _own():
        if survey.name == found.name:
            with reporting("survey", survey.path):
                survey.path.unlink()


def _own() -> list[Survey]:
    """The latest first. A damaged copy says so when it is asked for by its key, and stops nothing else."""
    found = []
    for path in sorted(_folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns):
        if _KEY.fullmatch(path.stem):
            with contextlib.suppress(InputError):
                found.append(_read(path))
    return found


def _matchups(survey: Survey) -> list[ListedMatchup]:
    listed = []
    for name, defender in dict.fromkeys((series.matchup, series.defender) for series in survey.series):
        solves = [solve for solve in survey.solves if survey.series[solve.series].matchup == name]
        sizes = sorted({survey.series[solve.series].size for solve in solves})
        listed.append(ListedMatchup(name, defender, len({solve.flop for solve in solves}), sizes))
    return listed


def _folder() -> Path:
    return home() / "surveys"


_read = cached_within(200 * MB)(read_survey)  # A copy is named for its contents, so never changes.
