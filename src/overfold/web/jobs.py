"""Long work, done one job at a time in another process, with progress and a way to stop.

Each kind of work that takes long has a *lane* of its own, at low priority, so that it holds up nothing else.
"""

import itertools
import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fastapi import APIRouter, Request

from overfold.errors import InputError
from overfold.system.faults import explain_fault
from overfold.system.processes import exit_with_parent, give_way

api = APIRouter(tags=["jobs"])

_SPAWN = multiprocessing.get_context("spawn")
MOST_UNDER_WAY = 20
_KEPT = 200  # With those that have ended.


class Channel:
    """What the running job shares with the server."""

    def __init__(self) -> None:
        self.running, self.cancelled = _SPAWN.RawValue("q", 0), _SPAWN.RawArray("q", MOST_UNDER_WAY)
        self.share_done, self.text = _SPAWN.RawValue("d", 0.0), _SPAWN.RawArray("c", 256)

    def report(self, share_done: float, text: str) -> None:
        self.share_done.value, self.text.value = share_done, text.encode()[:255]

    def should_stop(self) -> bool:
        return self.running.value in self.cancelled[:]

    def cancel(self, number: int) -> None:
        """Jobs run in order, so the lowest number here is of one that has ended."""
        if number not in (numbers := self.cancelled[:]):
            self.cancelled[numbers.index(min(numbers))] = number


@dataclass(frozen=True)
class JobStatus:
    id: int
    state: Literal["waiting", "running", "done", "failed", "cancelled"]
    share_done: float = 0.0
    text: str = ""
    result: Any = None

    @property
    def under_way(self) -> bool:
        return self.state in ("waiting", "running")


@dataclass
class _Lane:
    background: bool
    channel: Channel = field(default_factory=Channel)
    pool: ProcessPoolExecutor | None = None

    def submit(self, *arguments: Any) -> Future[Any]:
        if self.pool:
            with suppress(BrokenProcessPool):
                return self.pool.submit(_run, *arguments)
        self.pool = ProcessPoolExecutor(1, _SPAWN, _join, (self.channel, self.background))
        return self.pool.submit(_run, *arguments)


class _Job(NamedTuple):
    name: str
    future: Future[Any]
    channel: Channel


class Jobs:
    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._jobs: dict[int, _Job] = {}
        self._lanes = {"": _Lane(background=False)}
        self._turn = threading.RLock()
        self._closing = False

    def start(
        self, name: str, work: Callable[..., Any], *arguments: Any, background: bool = False
    ) -> JobStatus:
        """Queue ``work(channel, *arguments)``, unless a job of this name is under way already."""
        with self._turn:
            if known := self.under_way(name):
                return known
            ended = [number for number, job in self._jobs.items() if job.future.done()]
            if len(self._jobs) - len(ended) >= MOST_UNDER_WAY:
                raise InputError("job", f"{MOST_UNDER_WAY} are under way already; wait for one, or cancel it")
            if len(self._jobs) >= _KEPT:
                del self._jobs[ended[0]]
            number, lane = next(self._numbers), self._lane(name if background else "")
            self._jobs[number] = _Job(name, lane.submit(number, work, *arguments), lane.channel)
            return self.status(number)

    def _lane(self, name: str) -> _Lane:
        if name not in self._lanes:
            self._lanes[name] = _Lane(background=True)
        return self._lanes[name]

    def afterwards(self, number: int, then: Callable[[], object]) -> None:
        """Once a job has ended, unless the app is closing."""

        def call(_: Future[Any]) -> None:
            with suppress(InputError):  # Too many are under way, or the database cannot be read.
                if not self._closing:
                    then()

        self._jobs[number].future.add_done_callback(call)

    def latest(self, name: str) -> JobStatus | None:
        with self._turn:
            numbers = [number for number, job in self._jobs.items() if job.name == name]
        return self.status(numbers[-1]) if numbers else None

    def results(self, name: str) -> list[Any]:
        """Of the jobs of this name that are done, oldest first."""
        with self._turn:
            found = [self.status(number) for number, job in self._jobs.items() if job.name == name]
        return [job.result for job in found if job.state == "done"]

    def under_way(self, name: str) -> JobStatus | None:
        return found if (found := self.latest(name)) and found.under_way else None

    def status(self, number: int) -> JobStatus:
        if number not in self._jobs:
            raise InputError("job", f"there is no job {number}")
        _, future, channel = self._jobs[number]
        if future.cancelled() or (future.done() and isinstance(future.exception(), _NeverStartedError)):
            return JobStatus(number, "cancelled")
        if not future.done():
            if channel.running.value != number:
                return JobStatus(number, "waiting", text="Waiting to start")
            text = "Stopping" if channel.should_stop() else channel.text.value.decode(errors="ignore")
            return JobStatus(number, "running", channel.share_done.value, text)
        if isinstance(error := future.exception(), BrokenProcessPool):
            text = "The work was stopped by the system, perhaps for lack of memory."
            return JobStatus(number, "failed", text=text)
        if error:
            return JobStatus(number, "failed", text=explain_fault(error))
        return JobStatus(number, "done", 1.0, result=future.result())

    def cancel(self, number: int) -> JobStatus:
        """A running job stops at its next chance, and ends as done with what it has."""
        if self.status(number).under_way and not self._jobs[number].future.cancel():
            self._jobs[number].channel.cancel(number)
        return self.status(number)

    def close(self) -> None:
        self._closing = True
        for number in list(self._jobs):
            self.cancel(number)
        for lane in self._lanes.values():
            if lane.pool:
                lane.pool.shutdown(wait=False, cancel_futures=True)


def jobs_of(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


@api.get("/jobs/{number}")
def job(request: Request, number: int) -> JobStatus:
    """How a job stands."""
    return jobs_of(request).status(number)


@api.delete("/jobs/{number}")
def cancel(request: Request, number: int) -> JobStatus:
    """Stop a job. What it has done so far is kept."""
    return jobs_of(request).cancel(number)


# The rest runs in the worker.
_channel: Channel


class _NeverStartedError(Exception):
    pass


def _join(channel: Channel, background: bool) -> None:
    global _channel
    _channel = channel
    exit_with_parent()
    if background:
        give_way()


def _run(number: int, work: Callable[..., Any], *arguments: Any) -> Any:
    _channel.report(0.0, "Starting. The first time, the code is compiled for this computer.")
    _channel.running.value = number
    if _channel.should_stop():  # The pool takes the next job early, and from then on cannot cancel it.
        raise _NeverStartedError
    return work(_channel, *arguments)
