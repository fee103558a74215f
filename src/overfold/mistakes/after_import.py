"""Grading before the flop starts by itself once hands are imported."""

import os
import subprocess
import sys

from overfold.players.games import heroes_of
from overfold.store import finding
from overfold.store.database import Database
from overfold.store.scope import ALL_HEROES

SWITCH = "OVERFOLD_NO_GRADE"
"""An environment variable that stops it."""
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # On Windows, else it would end with the terminal's.


def is_wanted(database: Database) -> bool:
    if os.environ.get(SWITCH):
        return False
    with database.reading() as connection:
        return bool(heroes_of(finding.games_played(connection)))


def start_apart(database: Database) -> bool:
    """If it is wanted: in a process of its own at low priority, which outlasts the command. Whether it was."""
    if not is_wanted(database):
        return False
    words = ["review", "--all", "--street", "preflop", "--hero", ALL_HEROES, "--background"]
    subprocess.Popen(
        [sys.executable, "-P", "-m", "overfold", *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OVERFOLD_HOME": str(database.path.parent)},
        start_new_session=True,
        creationflags=_NO_WINDOW,
    )
    return True
