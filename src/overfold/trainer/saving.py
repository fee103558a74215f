"""What is kept of a run: not its solves, but enough to deal the question that it is at, and that one alone, again."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from overfold.errors import InputError
from overfold.solver import cache
from overfold.solver.solution import Solution
from overfold.trainer.drill import Answer
from overfold.trainer.settings import DrillQuestion


@dataclass(frozen=True)
class SolutionSource:
    """Where a run's solution is: in the app's cache under a ``key``, or in a ``file``."""

    key: str = ""
    file: str = ""

    def load(self) -> Solution | None:
        if self.file:
            return Solution.load(Path(self.file))
        if self.key:
            return cache.fetch(self.key)
        return None


@dataclass(frozen=True)
class RunSetup:
    """What a run was started with."""

    settings: DrillQuestion
    origin: SolutionSource | None = None
    """None without a solution. For one that was only ever in memory, it is empty."""
    plays_on: bool = False
    """Whether the terminal plays each hand to its end."""

    def solution(self) -> Solution | None:
        """The reason of an error here follows the words "Its solution"."""
        if not self.origin:
            return None
        if not self.origin.file and not self.origin.key:
            raise InputError("solution", "was never saved")
        try:
            return self.origin.load()
        except InputError as error:
            if self.origin.file:
                raise InputError("solution", f"file does not open: {error.reason}") from None
            raise


@dataclass(frozen=True)
class Place:
    """The question that a run is at."""

    history: int
    """How many of all the saved attempts there were when it was dealt."""
    memory: Any
    """The drill's, just before that."""
    moves: tuple[str | None, ...] = ()
    """Since then: each an answer as it was typed, or None for playing on."""
    shown: str = ""
    """The ``fingerprint`` of what the player then saw."""


SETUP, PLACE, ANSWER = TypeAdapter(RunSetup), TypeAdapter(Place), TypeAdapter(Answer)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]
