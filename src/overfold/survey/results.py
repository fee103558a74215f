"""A survey's result file: a zip of a JSON header and each solve's flop. docs/programming.md has the format.

Reading the header needs only the standard library, so the calculator can quote the shipped survey.
"""

import functools
import json
import re
import zipfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from overfold.errors import InputError
from overfold.game.terms import POSITIONS
from overfold.strategy.scale import ROUGHEST
from overfold.system.files import opening_archive, replacing
from overfold.text.display import percent

FORMAT, VERSION = "overfold-survey", 2
SUFFIX = ".survey"
ONE_SIZE, PRACTICE = "one-size", "practice"
SHIPPED = {key: Path(__file__).with_name(key + SUFFIX) for key in (PRACTICE, ONE_SIZE)}
_RANGES_ARE = {PRACTICE: "solved for six seats with high rake", ONE_SIZE: "model-written"}
_HEADER = "header.json"
_LARGEST_MEMBER = 200_000_000
# Bytes, for each of up to eight sizes in a tree.
_HEADER_ROOM, _SERIES_ROOM, _SOLVE_ROOM = 1_000_000, 50_000, 1_000
_MOST_SIZES = 8
_TREE_KEYS = {"oop_range", "ip_range", "pot", "stack", "sizes"}
_FLOP = re.compile(r"([2-9TJQKA][cdhs]){3}")


@dataclass(frozen=True)
class Series:
    """One matchup at one bet size, to be solved on every flop."""

    matchup: str
    defender: str
    size: float
    seats: tuple[str, str]
    tree: dict[str, Any]
    """A spot file's keys, but for the board."""
    amount: float | None = None
    """The bet in chips, where the tree offers other sizes too."""

    def spot(self, flop: str) -> dict[str, Any]:
        return {**self.tree, "board": flop}

    @property
    def defender_seat(self) -> str:
        return self.seats[POSITIONS.index(self.defender)]

    @property
    def bettor_seat(self) -> str:
        return self.seats[1 - POSITIONS.index(self.defender)]

    @property
    def line(self) -> str:
        """To the node where the defender faces the bet."""
        bet = "bet" if self.amount is None else f"bet {self.amount:.12g}"
        return f"check, {bet}" if self.defender == "oop" else bet


@dataclass(frozen=True)
class Figures:
    """What one solve says about the bet."""

    reach: float
    """How often the bet is made."""
    alpha: float
    fold: float
    call: float
    raised: float
    defender_equity: float
    exploitability: float


@dataclass(frozen=True)
class Solve:
    series: int
    flop: str
    texture: str
    weight: float
    figures: Figures
    kept_with: int | None = None
    """An earlier series whose tree offers this size too, so that one solve serves both."""

    @property
    def tree(self) -> int:
        """The first series that has its tree."""
        return self.series if self.kept_with is None else self.kept_with

    @property
    def member(self) -> str:
        return f"flops/{self.tree}/{self.flop}"


@dataclass(frozen=True, eq=False)
class Survey:
    path: Path
    name: str
    target: float
    series: list[Series]
    solves: list[Solve]
    missing: int
    """Solves that were asked for and failed."""
    version: int = VERSION

    @property
    def key(self) -> str:
        return self.path.stem

    @property
    def ranges_are(self) -> str:
        """Where a shipped survey's come from."""
        return _RANGES_ARE[self.key] if self.is_shipped else ""

    @property
    def is_shipped(self) -> bool:
        return self.path in SHIPPED.values()

    @property
    def cannot_grade(self) -> str | None:
        """Why its EVs must not be used, if so. Version 1 valued an action by play that was never trained."""
        if self.version > 1:
            rough = f"This survey was solved only to {percent(self.target)} of the pot, which is too rough to grade by."
            return rough if self.target > ROUGHEST else None
        return (
            "This survey was made by Overfold 0.1. Its frequencies are right, but not its EVs of single hands, "
            "so it must be run again before it can grade."
        )

    def kept(self, solve: Solve) -> bytes:
        """The flop strategies and EVs of one solve."""
        with _opening(self.path) as archive:
            return archive.open(solve.member).read(_LARGEST_MEMBER)

    def write(self, kept: Callable[[Solve], bytes]) -> None:
        """The same survey always gives the same bytes: nothing in the file depends on the clock."""
        header = {"format": FORMAT, **asdict(self)}
        del header["path"]
        with replacing("out", self.path) as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps(header), zipfile.ZIP_DEFLATED)
            for solve in self.solves:
                if solve.kept_with is None:
                    archive.writestr(zipfile.ZipInfo(solve.member), kept(solve), zipfile.ZIP_DEFLATED)


def read_survey(path: Path) -> Survey:
    with _opening(path) as archive:
        members = archive.namelist()
        room = _SERIES_ROOM * len({name.rpartition("/")[0] for name in members}) + _SOLVE_ROOM * len(members)
        if archive.getinfo(_HEADER).file_size > _HEADER_ROOM + _MOST_SIZES * room:
            raise ValueError("a header larger than its solves explain")
        header = json.loads(archive.read(_HEADER))
        if header["format"] != FORMAT:
            raise ValueError("unknown format")
        if header["version"] > VERSION:
            raise InputError("survey", f"{path.name} is from a newer Overfold; update Overfold to open it")
        series = [Series(**{**each, "seats": tuple(each["seats"])}) for each in header["series"]]
        solves = [Solve(**{**each, "figures": Figures(**each["figures"])}) for each in header["solves"]]
        numbers = [each.size for each in series]
        numbers += [each.amount / each.tree["pot"] for each in series if each.amount]
        numbers += [value for each in solves for value in (each.weight, *vars(each.figures).values())]
        texts = [header["name"], *(each.texture for each in solves), *(each.matchup for each in series)]
        if not (
            solves
            and all(0 <= value < 1e6 for value in numbers)
            and all(isinstance(text, str) for text in texts)
            and all(each.weight and _FLOP.fullmatch(each.flop) for each in solves)
            and all(type(each.series) is int and each.series in range(len(series)) for each in solves)
            and all(each.size and each.defender in POSITIONS for each in series)
            and all(each.tree.keys() >= _TREE_KEYS for each in series)
        ):
            raise ValueError("a senseless header")
        target = float(header["target"])
        return Survey(path, header["name"], target, series, solves, header["missing"], header["version"])


@functools.cache
def shipped(key: str) -> Survey:
    return read_survey(SHIPPED[key])


def _opening(path: Path) -> AbstractContextManager[zipfile.ZipFile]:
    return opening_archive("survey", path, "the result of a survey run")
