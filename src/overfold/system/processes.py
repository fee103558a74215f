"""Worker processes that do not outlive whoever started them, and how busy ones collect garbage."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import psutil


def exit_with_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def give_way() -> None:
    """Run this process at low priority. One that is lower already stays there, since raising it takes a privilege."""
    process = psutil.Process()
    if sys.platform != "win32":
        process.nice(max(process.nice(), 10))
    elif process.nice() != psutil.IDLE_PRIORITY_CLASS:
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For work that makes millions of small objects and no cycles, where looking for any takes a tenth of the time."""
    before = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)
