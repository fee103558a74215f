"""Threads that share out a list of steps, each with scratch space of its own."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Generic, TypeVar

Step = TypeVar("Step")
Worker = TypeVar("Worker")


class Crew(Generic[Worker]):
    """The calling thread is the first of the ``workers``, so one alone starts no other."""

    def __init__(self, workers: Sequence[Worker]) -> None:
        self.workers, self._pool = workers, ThreadPoolExecutor(max(len(workers) - 1, 1))

    def share_out(self, work: Callable[[Step, Worker], None], steps: Iterable[Step]) -> None:
        """Each thread takes the next step as it comes free. None is still at work when this returns or raises."""
        left = iter(list(steps))

        def take_steps(worker: Worker) -> None:
            for step in left:
                work(step, worker)

        others = [self._pool.submit(take_steps, worker) for worker in self.workers[1:]]
        try:
            take_steps(self.workers[0])
        finally:
            wait(others)
        for other in others:
            other.result()
