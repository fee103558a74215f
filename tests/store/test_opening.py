"""What is read from a database that cannot be written to as it should."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from overfold.errors import InputError
from overfold.players.importing.imports import imported
from overfold.store import cache, hands
from overfold.store.database import transaction
from overfold.store.opening import open_database

OLD = Path(__file__).parents[1] / "releases/0.1/overfold.db"


@pytest.fixture
def old(home):
    home.mkdir()
    shutil.copy(OLD, home)


def test_no_figures_are_given_while_hands_could_not_be_read_again(old, monkeypatch):
    def fill_the_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(hands, "renew", fill_the_disk)
        database = open_database()
    assert database.backup.exists()
    with pytest.raises(InputError, match="disk is full"):
        imported(database)

    open_database()  # As another command would, while a server still holds the first.
    assert imported(database).games


def test_an_answer_is_given_even_if_it_cannot_be_cached(old, home):
    (home / "worked-out").write_text("in the way")
    assert cache.cached(open_database(), "key", lambda: b"answer") == b"answer"


def test_a_read_cannot_write_where_there_is_no_file_yet(home):
    with pytest.raises(InputError, match="readonly"), open_database().reading() as connection:
        connection.execute("DELETE FROM ranges")


@pytest.mark.skipif(sys.platform != "linux", reason="needs setpriv, and permissions on folders")
@pytest.mark.parametrize(
    ("command", "inside"),
    [("ranges", ""), ("range KK --save kings", "new/folder")],
)
def test_a_read_only_folder_is_named_as_the_cause(run, home, monkeypatch, command, inside):
    run("range AA --save aces")
    monkeypatch.setenv("OVERFOLD_HOME", str(home / inside))
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    home.chmod(0o555)
    try:
        words = [*as_a_user, sys.executable, "-m", "overfold", *command.split()]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
    finally:
        home.chmod(0o755)
    assert (done.returncode, f"{home.name} is read-only" in " ".join(done.stderr.split())) == (2, True)


def test_the_log_stays_short_and_is_moved_only_while_nobody_can_write(home, monkeypatch):
    """A commit at the start of a checkpoint can be lost by SQLite before 3.51.3."""
    monkeypatch.setattr("overfold.store.database._LONGEST_LOG", 500_000)
    plain, could_write = sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(plain(home / "overfold.db", timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError:
                    could_write.append(False)
                else:
                    could_write.append(True)

    def watched(*arguments, **options):
        connection = plain(*arguments, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", watched)
    with open_database().writing() as connection:
        assert connection.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
        for number in range(30):
            with transaction(connection):
                connection.execute("INSERT INTO ranges VALUES (?, '', ?)", [number, "x" * 100_000])
            assert (home / "overfold.db-wal").stat().st_size < 700_000
    assert could_write.count(False) == len(could_write) > 3
