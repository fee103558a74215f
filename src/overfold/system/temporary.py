"""Temporary files. Each has its process's id in its name, so that what a killed process left can be cleared."""

import contextlib
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path

import psutil

from overfold.system.home import home

_NAME = re.compile(r"\.overfold-(\d{1,9})-[0-9a-f]{32}\.part")


def temporary_name(folder: Path) -> Path:
    """A free name in a folder, which is cleared of leftovers first."""
    _clear(folder)
    return folder / f".overfold-{os.getpid()}-{uuid.uuid4().hex}.part"


@contextlib.contextmanager
def temporary_folder() -> Iterator[Path]:
    """One in the user's own data folder, where uploaded hands are as private as imported ones.

    Whoever first needs it makes it, so that the calculators work without a data folder.
    """
    for folder in home().glob("*/"):
        _clear(folder)
    path = temporary_name(home())
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def _clear(folder: Path) -> None:
    for path in folder.glob(".overfold-*.part"):
        if (found := _NAME.fullmatch(path.name)) and not psutil.pid_exists(int(found[1])):
            with contextlib.suppress(OSError):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
