"""A run of one drill: question, answer, next. The page, the terminal and the API all drive this.

From its first answer on, each step is saved before it is shown. Until then nothing is, and nothing need be: the first
half of its id and its settings deal the first question, and the second half is a fingerprint of them all.
"""

import random
import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from overfold.errors import InputError
from overfold.solver.solution import Solution
from overfold.store.attempts import Attempt, attempts_of, count_attempts, load_attempts
from overfold.store.database import Database
from overfold.store.runs import StoredRun, finish_run, load_plan, load_run, save_step
from overfold.strategy.scale import RIGHT
from overfold.system.progress import ShowProgress
from overfold.text.problems import in_words
from overfold.text.typed import read_count
from overfold.trainer.drill import Graded, Slot
from overfold.trainer.saving import ANSWER, PLACE, SETUP, Place, RunSetup, SolutionSource, fingerprint
from overfold.trainer.settings import DrillQuestion, read_drill

_HISTORY = 500  # The latest attempts, which decide what comes more often.
_STEM = 8  # Characters of an id that are drawn at random.


class OvertakenError(InputError):
    def __init__(self) -> None:
        super().__init__("run", "has gone on in another window, so this step was not saved; resume it again")


@dataclass(frozen=True)
class _Scene:
    """What the player sees, and the place from which it can be had again."""

    place: Place
    question: Any
    verdict: Any = None
    play_on: Callable[[str], Any] | None = None

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.question.wording, getattr(self.verdict, "grade", None))


class Run:
    """With a seed, the questions are always the same. Without one, kinds that were missed come more often.

    With the ``key`` of an earlier run and what that was started with, it is that run again, where it stopped. If it
    does not come out the same, that is an InputError.
    """

    def __init__(
        self,
        database: Database,
        settings: DrillQuestion,
        solution: Solution | None = None,
        progress: ShowProgress = lambda *_: None,
        *,
        origin: SolutionSource | None = None,
        plays_on: bool = False,
        key: str = "",
    ) -> None:
        self.database, self.solution = database, solution
        self.setup = RunSetup(
            settings.as_text(), (origin or SolutionSource()) if solution else None, plays_on
        )
        stored = load_run(database, key)  # This also refuses an unusable database before anything is asked.
        self._drill = read_drill(
            database, settings, solution, progress, load_plan(database, key) if stored else ""
        )
        self.drill, self.count, self.basis = self._drill.name, self._drill.count, self._drill.basis
        self.progress, self.on_progress = (0.0, ""), progress
        """Of any long work that the present step waits for: the share done and a few words, and whom to tell."""
        self._drill.watch(self._show)
        stem = key[:_STEM] or secrets.token_hex(_STEM // 2)
        self._seed = read_count("seed", settings.seed) if settings.seed else stem
        self._dealer, self._prepared = ThreadPoolExecutor(1), dict[int, Future[_Scene]]()
        self.problem = ""
        """Why the next question could not be dealt."""
        self.attempts: list[Attempt] = []
        self.number = self.step = 1
        """The question's, and a count of every change, by which a repeated request is known."""
        self.is_stored = stored is not None
        if stored:
            self.id, self.number, self.step = key, stored.number, stored.step
            self.attempts = attempts_of(database, key)
            self._scene = self._restore(stored)
        else:
            self._scene = self._deal(1, history=0)
            self.id = stem + fingerprint(stem, self.setup, self._scene.fingerprint)
        if key and key != self.id:
            raise _dealt_otherwise()
        self._prepare()
        self._drill.look_ahead(self.question, self.verdict)

    @property
    def question(self) -> Any:
        return self._scene.question

    @property
    def verdict(self) -> Any:
        return self._scene.verdict

    @property
    def over(self) -> bool:
        return self.number > self.count or bool(self.problem)

    @property
    def waiting(self) -> bool:
        """Whether an answer is due."""
        return not self.over and self.verdict is None and self.question.hero_acts

    @property
    def can_play_on(self) -> bool:
        return self._scene.play_on is not None

    @property
    def reads(self) -> list[str]:
        return self._drill.reads()

    @property
    def answered(self) -> int:
        return len(self.attempts)

    @property
    def right(self) -> int:
        return sum(attempt.grade in RIGHT for attempt in self.attempts)

    def answer(self, text: str) -> None:
        graded = self._drill.grade(self.question, text)
        self._go_to(_answered(self._scene, text, graded), self.number, graded)

    def play_on(self) -> None:
        self._go_to(self._played_on(self._scene), self.number)

    def advance(self) -> None:
        if self.number >= self.count:
            self.finish()
            return
        self._drill.catch_up()
        try:
            prepared = self._prepared.get(self.number + 1)
            scene = prepared.result() if prepared else self._deal(self.number + 1, history=0)
        except InputError as error:
            self.problem = why_stuck(error)
            raise
        self._go_to(scene, self.number + 1)
        self._prepared.pop(self.number, None)
        self._prepare()

    def finish(self) -> None:
        """For good. To leave it for later, ``close`` it."""
        if self.is_stored:
            finish_run(self.database, self.id)
        self.number, self.step, self.problem = self.count + 1, self.step + 1, ""
        self.close()

    def close(self) -> None:
        self._dealer.shutdown(wait=False, cancel_futures=True)
        self.rest()

    def rest(self) -> None:
        """Drop what was worked out ahead of the player, until their next step."""
        self._drill.rest()

    def _show(self, share: float, words: str) -> None:
        self.progress = share, words
        self.on_progress(share, words)

    def _prepare(self) -> None:
        """The next questions are dealt while the player thinks."""
        history = 0 if self.setup.settings.seed else count_attempts(self.database)
        for later in range(self.number + 1, min(self.number + self._drill.deals_ahead, self.count) + 1):
            if later not in self._prepared:
                self._prepared[later] = self._dealer.submit(self._deal, later, history)

    def _deal(self, number: int, history: int) -> _Scene:
        place, dealer = Place(history, self._drill.memory()), random.Random(f"{self._seed} {number}")
        past = load_attempts(self.database, _HISTORY, of_first=history) if history else []
        return _Scene(place, self._drill.deal(Slot(self._seed, number, dealer, past)))

    def _played_on(self, scene: _Scene) -> _Scene:
        assert scene.play_on
        return _Scene(_with_move(scene.place, None), scene.play_on(f"{self._seed} {self.number}"))

    def _restore(self, stored: StoredRun) -> _Scene:
        assert stored.place
        place = PLACE.validate_json(stored.place)
        self._drill.recall(place.memory)
        scene = self._deal(self.number, place.history)
        for move in place.moves:
            if move is None and scene.play_on:
                scene = self._played_on(scene)
            elif move is not None and scene.question.hero_acts:
                scene = _answered(scene, move, self._drill.grade(scene.question, move))
            else:
                raise _dealt_otherwise()
        if scene.fingerprint != place.shown:
            raise _dealt_otherwise()
        return scene

    def _go_to(self, scene: _Scene, number: int, graded: Graded | None = None) -> None:
        """If the step cannot be saved, the run stays as it was."""
        attempt, answer = None, None
        if graded and graded.attempt:
            now = datetime.now(UTC).isoformat(timespec="seconds")
            attempt = replace(
                graded.attempt, run=self.id, step=self.answered + 1, answered_at=now, drill=self.drill
            )
        if graded and graded.answer:
            street = attempt.street if attempt else None
            answer = ANSWER.dump_json(replace(graded.answer, street=street, hand=number)).decode()
        if graded or self.is_stored:
            place = PLACE.dump_json(replace(scene.place, shown=scene.fingerprint)).decode()
            row = StoredRun(
                self.id, self.step + 1, number, self.count, SETUP.dump_json(self.setup).decode(), place
            )
            hand = self._drill.record(scene.question, scene.verdict)
            if not save_step(self.database, row, self._drill.plan, attempt, answer, hand):
                raise OvertakenError
            self.is_stored = True
        if attempt:
            self.attempts.append(attempt)
        self._scene, self.number, self.step = scene, number, self.step + 1
        self.progress = 0.0, ""
        self._drill.look_ahead(scene.question, scene.verdict)


def why_stuck(error: InputError) -> str:
    """In a sentence for the player."""
    causes = {
        "solution": f"Its solution {error.reason}",
        "mistakes": f"Its hands have changed: {error.reason}",
        "table": "Its table is no longer kept; solve it, or open its file, again",
        "run": f"It {error.reason}",
        "answer": f"It {_dealt_otherwise().reason}",
    }
    if error.field in causes:
        return f"This run cannot go on. {causes[error.field]}."
    return f"This run cannot go on. Its settings no longer work. {in_words(error)}"


def _dealt_otherwise() -> InputError:
    return InputError("run", "would now be dealt otherwise, as Overfold or what it deals from has changed")


def _answered(scene: _Scene, text: str, graded: Graded) -> _Scene:
    return _Scene(_with_move(scene.place, text), scene.question, graded.verdict, graded.play_on)


def _with_move(place: Place, move: str | None) -> Place:
    return replace(place, moves=(*place.moves, move))
