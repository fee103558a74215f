"""Work that is done once and kept, some of it before anyone asks for it.

One job runs at a time, with all the cores, and it is always the most urgent: any other stands still at its next
``checkpoint``. So a guess at what comes next never holds up the player, and no two threads read one solver.
"""

import itertools
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from overfold.system.progress import ShowProgress

AWAITED = 0
"""The rank of what the player waits for. A higher one is less urgent."""

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


class UnwantedError(Exception):
    """It unwinds work that a later plan has dropped."""


@dataclass(eq=False)
class _Work:
    rank: int
    order: int
    is_wanted: bool = True


class Urgency(NamedTuple):
    rank: int = AWAITED
    plan: int | None = None
    """The number of the plan that asks. It gets nothing more once there is a later one."""


class LookAhead(Generic[Key]):
    def __init__(self) -> None:
        self.show: ShowProgress = lambda *_: None
        """Is told of the job that the player waits for."""
        self._results, self._jobs = dict[Key, Any](), dict[Key, _Work]()
        self._running: _Work | None = None
        self._changed, self._orders, self._plan = threading.Condition(), itertools.count(), 0

    def get(self, key: Key, work: Callable[[], Result], urgency: Urgency) -> Result:
        """The work must not ask for other work. If it fails, nothing is kept, and whoever asks next does it again."""
        with self._changed:
            while key in self._jobs and urgency.plan in (None, self._plan):
                self._wait_for(self._jobs[key], urgency.rank)
            if urgency.plan not in (None, self._plan):
                raise UnwantedError
            if key in self._results:
                result: Result = self._results[key]
                return result
            job = self._jobs[key] = _Work(urgency.rank, next(self._orders))
        try:
            self._take_turn(job)
            result = work()
            with self._changed:
                if job.is_wanted:
                    self._results[key] = result
            return result
        finally:
            with self._changed:
                del self._jobs[key]
                if self._running is job:
                    self._running = None
                self._changed.notify_all()

    def checkpoint(self) -> bool:
        """For a solver's ``stop``. It lets more urgent work go first, and unwinds a job that is no longer wanted."""
        assert self._running
        self._take_turn(self._running)
        return False

    def report(self, share: float, words: str) -> None:
        if self._running and self._running.rank == AWAITED:
            self.show(share, words)

    def plan(self, keeps: Callable[[Key], bool], *tasks: Callable[[Urgency], object]) -> None:
        """In place of the last plan, start these tasks, the most urgent first. All but what it ``keeps`` is dropped."""
        with self._changed:
            self._plan += 1
            self._results = {key: result for key, result in self._results.items() if keeps(key)}
            for key, job in self._jobs.items():
                job.is_wanted &= keeps(key) or job.rank == AWAITED
            self._changed.notify_all()
            for rank, task in enumerate(tasks, AWAITED + 1):
                start_thread(task, Urgency(rank, self._plan))

    def close(self) -> None:
        """It returns once no guess is being worked on, so that a program may end."""
        self.plan(lambda _: False)
        with self._changed:
            self._changed.wait_for(lambda: all(job.is_wanted for job in self._jobs.values()))

    def _wait_for(self, job: _Work, rank: int) -> None:
        """Another's job is as urgent as whoever waits for it, until Ctrl-C takes them away."""
        if rank < (before := job.rank):
            job.rank = rank
            self._changed.notify_all()
        try:
            self._changed.wait()
        except KeyboardInterrupt:
            job.rank = max(before, AWAITED + 1)
            raise

    def _take_turn(self, job: _Work) -> None:
        def may_go() -> bool:
            first = min(self._jobs.values(), key=lambda each: (each.is_wanted, each.rank, each.order))
            return self._running is None and first is job

        with self._changed:
            if self._running is job:
                self._running = None
            self._changed.notify_all()
            self._changed.wait_for(may_go)
            self._running = job
            if not job.is_wanted:
                raise UnwantedError


def start_thread(task: Callable[[Urgency], object], urgency: Urgency) -> None:
    def attempt() -> None:
        # If the player comes to this work, it is done again, and fails in their sight.
        with suppress(Exception):
            task(urgency)

    threading.Thread(target=attempt, daemon=True).start()
