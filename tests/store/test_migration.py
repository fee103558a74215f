"""A database of release 0.1, brought to the present version."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import overfold
from overfold.store import schema
from overfold.store.database import Database
from overfold.store.opening import open_database
from overfold.system.home import home as data_folder
from tests.histories.writing import one_hand
from tests.store.pausing import paused

OLD = Path(__file__).parents[1] / "releases/0.1/overfold.db"
KEPT = {"ranges": 3, "attempts": 18, "hands": 5, "skipped_hands": 5}
"""Each table's number of columns in release 0.1."""


@pytest.fixture
def old(home):
    home.mkdir()
    return Path(shutil.copy(OLD, home))


def backup_path():
    return data_folder() / "overfold.backup.db"


def database_path():
    return data_folder() / "overfold.db"


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        version = database.execute("PRAGMA user_version").fetchone()[0]
        return version, [
            [row[:width] for row in database.execute(f"SELECT * FROM {table}")]
            for table, width in KEPT.items()
        ]


def test_a_sound_database_migrates_and_says_so(old, run):
    _, before = contents(old)
    outcome = run("audit --json")
    assert (outcome.code, "Updating your database" in outcome.err) == (0, True)
    assert contents(old) == (len(schema.MIGRATIONS), before)
    assert [path.name for path in old.parent.iterdir()] == ["overfold.db"]


PAUSES = {
    "in the backup": """
import logging
class Pause(logging.Handler):
    def emit(self, record):
        if 'copy' in record.getMessage():
            pause()
logging.basicConfig(level='INFO', handlers=[Pause()])
database._PAGES_AT_ONCE = 3
""",
    "before the commit": """
import sqlite3
plain = sqlite3.connect
def connect(*arguments, **options):
    connection = plain(*arguments, **options)
    connection.execute('PRAGMA cache_size = 1')
    connection.set_trace_callback(lambda sql: sql.startswith('PRAGMA user_version =') and pause())
    return connection
sqlite3.connect = connect
""",
}


@pytest.mark.parametrize("when", PAUSES)
def test_a_killed_migration_leaves_the_old_version_and_is_done_again(old, run, when):
    before = contents(old)
    later = "database.MIGRATIONS[-1].append('DELETE FROM ranges')"
    with paused(
        f"from overfold.store import database, opening\n{later}\n{PAUSES[when]}\nopening.open_database()"
    ):
        pass
    assert contents(old) == before
    if when == "before the commit":
        assert contents(backup_path()) == before
    else:
        assert not backup_path().exists()
    assert run("audit --player hero --json").json["rows"][0]["faced"] == 6
    assert (contents(old)[1], backup_path().exists()) == (before[1], False)


def test_a_kill_while_hands_are_read_again_keeps_the_backup_and_loses_nothing(
    old, run, monkeypatch, tmp_path
):
    before = contents(old)
    code = "from overfold.store import hands; hands._READ_AT_ONCE = 2\n"
    with paused(code + "from overfold.store.opening import open_database; open_database(pause)"):
        pass
    assert contents(backup_path()) == before
    questions = [f"audit --json --by street,size --player {who}" for who in ("hero", "pool")]
    outcomes = [run(question) for question in questions]
    assert "Reading your 4 hands again" in outcomes[0].err
    assert (contents(old)[1], backup_path().exists()) == (before[1], False)

    (tmp_path / "a.txt").write_text("\n\n".join(hand[-1] for hand in before[1][2]), "utf-8")
    monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path / "fresh"))
    run("import", tmp_path / "a.txt")
    assert [outcome.json for outcome in outcomes] == [run(question).json for question in questions]


def test_the_hands_of_the_old_release_are_listed_and_can_be_removed(old, run, tmp_path):
    (tmp_path / "new.txt").write_text(one_hand(987654, folds=True))
    run("import", tmp_path / "new.txt")
    new, hands, skipped = run("imports --json").json["imports"]
    assert [(each["hands"], each["skipped"], each["imported_at"]) for each in (hands, skipped)] == [
        (6, 0, None),
        (0, 1, None),
    ]
    assert [run("imports --json --remove", each["number"]).json["removed"] for each in (hands, skipped)] == [
        6,
        0,
    ]
    assert run("imports --json").json["imports"] == [new]
    assert [len(rows) for rows in contents(old)[1]] == [1, 5, 1, 0]


def damage_by_cutting():
    shutil.copy(Path(__file__).with_name("truncated.db"), database_path())


def damage_a_value():
    """What is reported after all the false alarms about version 3's bets, or before them."""
    with closing(sqlite3.connect(database_path(), isolation_level=None)) as database:
        database.execute("UPDATE attempts SET story = NULL")
        database.execute("PRAGMA writable_schema = ON")
        database.execute("UPDATE sqlite_master SET sql = replace(sql, 'story TEXT', 'story TEXT NOT NULL')")


@pytest.mark.parametrize("damage", [damage_by_cutting, damage_a_value])
def test_a_damaged_database_is_refused_untouched(old, run, damage):
    damage()
    before = old.read_bytes()
    for command in ("audit", "import --again"):
        outcome = run(command)
        assert (outcome.code, "is damaged. It is untouched" in outcome.err) == (2, True)
    assert (old.read_bytes(), list(old.parent.iterdir())) == (before, [old])


def test_a_damaged_database_of_this_version_is_not_read_again(old, run):
    assert run("audit").code == 0
    damage_a_value()
    before = old.read_bytes()
    for command in ("import --again", "imports --remove 2"):
        assert "is damaged" in run(command).err
    assert old.read_bytes() == before


def test_without_a_backup_nothing_is_migrated(old, run):
    before = contents(old)
    backup_path().mkdir()
    outcome = run("ranges")
    assert (outcome.code, "overfold.backup.db" in outcome.err, contents(old)) == (2, True, before)


def test_no_sql_needs_a_recent_sqlite():
    """An upsert without a target and RETURNING came with 3.35; the JSON functions were optional until 3.38."""
    for path in Path(overfold.__file__).with_name("store").glob("*.py"):
        assert not re.search(r"ON CONFLICT\s+DO|RETURNING|DROP COLUMN|json_each", path.read_text("utf-8"))
    with open_database().writing() as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_all_sql_is_in_the_store():
    root = Path(overfold.__file__).parent
    with_sql = {
        path for path in root.rglob("*.py") if re.search(r"\.execute|SELECT ", path.read_text("utf-8"))
    }
    assert {path.parent for path in with_sql} == {root / "store"}


def test_a_new_database_leaves_the_backup_of_an_old_one(old):
    Database(old).migrate()
    old.rename(old.with_name("moved away"))
    with open_database().writing():
        pass
    assert open_database().backup.exists()


def test_a_read_writes_nothing(run, client, home, tmp_path):
    pages = ["/players", "/players/mistakes", "/players/ranges", "/players/imports", "/progress", "/ranges"]
    commands = [
        "audit",
        "results",
        "hands",
        "mistakes",
        "range pool_btn_open",
        "ranges",
        "progress",
        "imports",
    ]

    def read_all():
        return {client.get(page).status_code for page in pages} | {run(each).code for each in commands}

    assert (read_all(), database_path().exists()) == ({200, 422, 0, 2}, False)
    (tmp_path / "a.txt").write_text("\n\n".join(one_hand(number, folds=False) for number in range(5)))
    run("import", tmp_path / "a.txt")
    before = database_path().read_bytes()
    assert (read_all(), database_path().read_bytes()) == ({200, 0}, before)
    with open_database().reading() as connection, pytest.raises(sqlite3.OperationalError, match="readonly"):
        connection.execute("DELETE FROM hands")
