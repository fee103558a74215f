"""What takes chance and timing out of the trainer's runs. As a program, it is ``overfold`` without the chance."""

import itertools
from collections import deque
from concurrent.futures import Executor, Future

from overfold.cli import main
from overfold.trainer import runs


class CountedSecrets:
    """In place of ``secrets``: a run without a seed is dealt by how many were started before it."""

    def __init__(self):
        self._drawn = itertools.count(1)

    def token_hex(self, size):
        return next(self._drawn).to_bytes(size, "big").hex()


class OnDemand(Executor):
    """In place of a pool of one thread: jobs are done in order, but only once somebody waits for them."""

    def __init__(self, _threads):
        self._queue = deque()

    def submit(self, job, *arguments):
        future = _Demanded(self)
        self._queue.append((future, job, arguments))
        return future

    def shutdown(self, wait=True, *, cancel_futures=False):
        if cancel_futures:
            for future, *_ in self._queue:
                future.cancel()
            self._queue.clear()
        while wait and self._queue:
            self.do_next()

    def do_next(self):
        future, job, arguments = self._queue.popleft()
        try:
            future.set_result(job(*arguments))
        except Exception as error:
            future.set_exception(error)


class _Demanded(Future):
    def __init__(self, executor):
        super().__init__()
        self._executor = executor

    def result(self, timeout=None):
        while not self.done():
            self._executor.do_next()
        return super().result(timeout)


if __name__ == "__main__":
    runs.secrets = CountedSecrets()
    main()
