"""What is read from a database that cannot be written to as it should."""

import shutil
import sqlite3
from pathlib import Path

import pytest

from overfold.errors import InputError
from overfold.players.importing.imports import imported
from overfold.store import cache, hands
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
