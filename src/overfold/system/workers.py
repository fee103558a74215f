"""Work in Python on all cores."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from overfold.errors import InputError
from overfold.system.processes import collecting_seldom, exit_with_parent
from overfold.system.resources import cores

_WORTH_WORKERS = 8  # Batches: fewer are done before workers could start.
_MOST_WORKERS = 61  # Windows allows no more, and the one writer could not keep up with them anywhere.

Batch = TypeVar("Batch")
Result = TypeVar("Result")


def worker_pool(workers: int) -> ProcessPoolExecutor:
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # Each has a core, and its own threads would fight the others'.
    return ProcessPoolExecutor(
        min(workers, _MOST_WORKERS), multiprocessing.get_context("spawn"), exit_with_parent
    )


def _quickly(work: Callable[[Batch], Result], batch: Batch) -> Result:
    with collecting_seldom():
        return work(batch)


def in_order(
    work: Callable[[Batch], Result], batches: Iterator[Batch], workers: int | None
) -> Iterator[Result]:
    """Only a few batches are under way at a time, so that memory stays flat."""
    workers = min(workers or cores(), _MOST_WORKERS)
    for count, batch in enumerate(batches, 1):
        yield _quickly(work, batch)
        if workers > 1 and count == _WORTH_WORKERS:
            break
    else:
        return
    pool = worker_pool(workers)
    try:
        under_way: deque[Future[Result]] = deque()
        for batch in batches:
            under_way.append(pool.submit(_quickly, work, batch))
            if len(under_way) > 2 * workers:
                yield under_way.popleft().result()
        for future in under_way:
            yield future.result()
    except BrokenProcessPool:
        raise InputError(
            "workers",
            "one was stopped by the system, perhaps for lack of memory. Whole hands were kept; "
            "run it again to finish, with fewer workers if you can.",
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
