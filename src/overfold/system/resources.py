"""The cores and memory that this process may use."""

import contextlib
import os
from pathlib import Path

import psutil

CGROUP = Path("/sys/fs/cgroup")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_memory() -> int:
    """In bytes: the least of what the system has, and what a container or ``ulimit -v`` leaves."""
    room = [psutil.virtual_memory().available]
    with contextlib.suppress(OSError, ValueError, KeyError):
        limit, used = (int((CGROUP / name).read_text()) for name in ("memory.max", "memory.current"))
        stats = dict(line.split() for line in (CGROUP / "memory.stat").read_text().splitlines())
        room.append(limit - used + int(stats["inactive_file"]))  # Cached files give way.
    if hasattr(psutil, "RLIMIT_AS") and (limit := psutil.Process().rlimit(psutil.RLIMIT_AS)[0]) > 0:
        room.append(limit - psutil.Process().memory_info().vms)
    return max(min(room), 0)
