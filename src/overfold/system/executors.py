"""Where many solves run: on this computer's cores, or on a Dask cluster."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from overfold.errors import InputError
from overfold.system.workers import worker_pool
from overfold.version import __version__

Key = TypeVar("Key")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    executor: Executor
    at_once: Callable[[], int]
    """How many tasks to keep handed out."""
    options: dict[str, Any]
    """What each task is also called with: its ``threads``, and on this computer a ``stop``."""

    def run(
        self,
        work: Callable[..., Result],
        tasks: Iterable[tuple[Key, tuple[Any, ...]]],
        stop: Callable[[], bool] = lambda: False,
    ) -> Iterator[tuple[Key, Future[Result]]]:
        """Each task's key and future, as they finish. Tasks start in order, and are not made until they are needed."""
        waiting, under_way = iter(tasks), dict[Future[Result], Key]()
        while not stop():
            for key, arguments in islice(waiting, max(self.at_once() - len(under_way), 0)):
                under_way[self.executor.submit(_run, __version__, work, arguments, self.options)] = key
            if not under_way:
                return
            for future in wait(under_way, 0.2, FIRST_COMPLETED).done:
                if future.cancelled():
                    raise _lost()
                if isinstance(error := future.exception(), InputError) and error.field == "cluster":
                    raise error
                yield under_way.pop(future), future


@contextmanager
def on_cores(at_once: int, threads: int | None) -> Iterator[Workers]:
    """The kernels release the interpreter lock, so threads will do. Without ``threads``, tasks get no options."""
    leaving, pool = threading.Event(), ThreadPoolExecutor(at_once)
    try:
        yield Workers(
            pool, lambda: at_once + 1, {"threads": threads, "stop": leaving.is_set} if threads else {}
        )
    finally:
        leaving.set()
        pool.shutdown(cancel_futures=True)


@contextmanager
def on_processes(at_once: int) -> Iterator[Workers]:
    """For short tasks that hold the interpreter lock. None starts until there is a task."""
    pool = worker_pool(at_once)
    try:
        yield Workers(pool, lambda: 2 * at_once, {})
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    """A task carries all that it needs, so a worker needs no disk in common with anyone."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "cluster", 'needs Dask: in the Overfold folder, run pip install ".[cluster]"'
        ) from None
    # Dask logs a lost scheduler as a traceback, and so does its event loop if a result was on its way.
    for name in ("distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError("cluster", f"no Dask scheduler answers at {address}: {error}") from None

    def at_once() -> int:
        """Workers may come and go."""
        try:
            return 2 * int(sum(client.nthreads().values())) + 1
        except Exception:  # Dask has several for a scheduler that is gone.
            raise _lost() from None

    with client:
        yield Workers(client.get_executor(pure=False), at_once, {"threads": 1})


def _run(
    release: str, work: Callable[..., Result], arguments: tuple[Any, ...], options: dict[str, Any]
) -> Result:
    if release != __version__:
        raise InputError("cluster", f"has a worker with Overfold {__version__}, and this is {release}")
    return work(*arguments, **options)


def _lost() -> InputError:
    return InputError("cluster", "was lost. The finished solves are kept; run the same command to go on.")
