"""Where the app that is running says so, for a second start to find it."""

import contextlib
import json
import os
from pathlib import Path

import psutil

from overfold.errors import InputError
from overfold.system.files import MALFORMED, replacing
from overfold.system.home import home
from overfold.version import __version__


def announce(address: str) -> None:
    """Without a data folder the app still works, and a second start makes a second app."""
    with contextlib.suppress(OSError, InputError):
        home().mkdir(parents=True, exist_ok=True)
        with replacing("home", _notice()) as file:
            facts = {
                "address": address,
                "version": __version__,
                "pid": os.getpid(),
                "began": _began(os.getpid()),
            }
            file.write(json.dumps(facts).encode())


def find() -> str | None:
    """The address of the app on this data, if its process still runs."""
    try:
        notice = json.loads(_notice().read_bytes())
        if abs(_began(notice["pid"]) - notice["began"]) > 2:  # Another program has that id now.
            return None
        address, version = str(notice["address"]), notice["version"]
    except (OSError, psutil.Error, *MALFORMED):
        return None
    if version != __version__:
        raise InputError(
            "app", f"is still running as release {version}. Close its window, and start this one again"
        )
    return address


def _notice() -> Path:
    return home() / "running.json"


def _began(pid: int) -> float:
    return psutil.Process(pid).create_time()
