"""A run of one drill: question, answer, next. The page and the terminal both drive this."""

import random
import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from overfold.solver.solution import Solution
from overfold.store.attempts import Attempt, load_attempts, save_attempt
from overfold.store.database import Database
from overfold.strategy.scale import RIGHT
from overfold.system.progress import ShowProgress
from overfold.text.typed import read_count
from overfold.trainer.drill import Answer, Slot
from overfold.trainer.settings import DrillQuestion, read_drill

_AHEAD = 3


class Run:
    """With a seed, the questions are always the same. Without one, kinds that were missed come more often."""

    def __init__(
        self,
        database: Database,
        settings: DrillQuestion,
        solution: Solution | None = None,
        progress: ShowProgress = lambda *_: None,
    ) -> None:
        self.settings, self.solution, self.id = settings, solution, secrets.token_hex(8)
        self._drill = read_drill(database, settings, solution, progress)
        self.drill, self.count = self._drill.name, self._drill.count
        self._seed = read_count("seed", settings.seed) if settings.seed else self.id
        # This also refuses an unusable database before anything is asked.
        self.database, self._history = database, load_attempts(database, 500)
        self._dealer, self._prepared = ThreadPoolExecutor(1), dict[int, Future[Any]]()
        self.attempts: list[Attempt] = []
        self.answers: list[Answer] = []
        self.number = self.step = 0
        """Questions dealt so far, and a count of every change, by which a repeated request is known."""
        self.verdict: Any = None
        self._play_on: Callable[[str], Any] | None = None
        self.advance()

    @property
    def over(self) -> bool:
        return self.number > self.count

    @property
    def waiting(self) -> bool:
        """Whether an answer is due."""
        return not self.over and self.verdict is None and self.question.hero_acts

    @property
    def can_play_on(self) -> bool:
        return self._play_on is not None

    @property
    def answered(self) -> int:
        return len(self.attempts)

    @property
    def right(self) -> int:
        return sum(attempt.grade in RIGHT for attempt in self.attempts)

    def answer(self, text: str) -> None:
        graded = self._drill.grade(self.question, text)
        if graded.attempt:
            now = datetime.now(UTC).isoformat(timespec="seconds")
            saved = replace(
                graded.attempt, run=self.id, step=self.answered + 1, answered_at=now, drill=self.drill
            )
            save_attempt(self.database, saved)
            self.attempts.append(saved)
        if graded.answer:
            self.answers.append(graded.answer)
        self.verdict, self._play_on = graded.verdict, graded.play_on
        self.step += 1

    def play_on(self) -> None:
        assert self._play_on
        self._ask(self._play_on(f"{self._seed} {self.number}"))

    def advance(self) -> None:
        """Go to the next question. Those after it are prepared while the player thinks."""
        if self.number >= self.count:
            self.finish()
            return
        number, history = self.number + 1, [] if self.settings.seed else self._history + self.attempts
        for later in range(number, min(number + _AHEAD, self.count) + 1):
            if later not in self._prepared:
                slot = Slot(self._seed, later, random.Random(f"{self._seed} {later}"), history)
                self._prepared[later] = self._dealer.submit(self._drill.deal, slot)
        self._ask(self._prepared.pop(number).result())
        self.number = number

    def finish(self) -> None:
        self.number, self.step = self.count + 1, self.step + 1
        self._dealer.shutdown(wait=False, cancel_futures=True)

    def _ask(self, question: Any) -> None:
        self.question, self.verdict, self._play_on = question, None, None
        self.step += 1
