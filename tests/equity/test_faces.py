"""Ranges through the commands and the API, and in the store."""

import csv
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from overfold import InputError, Range
from overfold.range_names import RangeNames
from overfold.store import schema
from overfold.store.opening import open_database
from overfold.store.ranges import saved_ranges

SPOT = "--board Ks9h5d --range bb_call_vs_btn --vs btn_open --pot 100 --bet 66"


def test_range(run):
    document = run("range QQ+,AK --board As2c3d --json").json
    assert document["combos"] == 27 == Range(document["text"]).combos
    assert "connectors" in run("range 76s+").err
    assert run("range AA,KQz").code == 2


@pytest.mark.parametrize("command", ["defend", "bluff"])
def test_command_api_and_csv_agree(run, client, tmp_path, command):
    document = run(f"{command} {SPOT} --json --csv", tmp_path / "out.csv").json
    query = "board=Ks9h5d&range=bb_call_vs_btn&vs=btn_open&pot=100&bet=66"
    assert client.get(f"/api/v1/{command}?{query}").json() == document
    assert client.get(f"/ranges.csv?{query}&view={command}").content == (tmp_path / "out.csv").read_bytes()
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [row["cards"] for row in rows] == [row["cards"] for row in document["combos"]]
    assert "top pair" in run(f"{command} {SPOT}").out


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe has only sixteen colours there")
def test_the_terminal_grid_is_coloured():
    environment = {
        **os.environ,
        "FORCE_COLOR": "1",
        "COLORTERM": "truecolor",
        "TERM": "xterm",
        "NO_COLOR": "",
    }
    out = subprocess.check_output(
        [sys.executable, "-m", "overfold", "defend", *SPOT.split()], env=environment
    )
    assert b"48;2;18;150;111" in out
    assert b"48;2;91;143;208" in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_range_from_a_file(run, tmp_path, encoding):
    path = tmp_path / "open.txt"
    path.write_bytes("99–77,\r\nAKs:0.5\r\n\r\n".encode(encoding))
    assert (
        run("range --json", f"@{path}").json["text"]
        == "99-77,AKs:0.5"
        == run("range --json", path).json["text"]
    )


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes an administrator there")
def test_an_export_goes_through_a_link(run, tmp_path):
    (tmp_path / "link.csv").symlink_to(tmp_path / "target.csv")
    assert run("equity AA KK --csv", tmp_path / "link.csv").code == 0
    assert (tmp_path / "link.csv").is_symlink()
    assert (tmp_path / "target.csv").read_text().startswith("side,cards")


def test_the_api_reads_no_files(client, tmp_path):
    (tmp_path / "open.txt").write_text("AA")
    assert client.get("/api/v1/range", params={"text": f"@{tmp_path}/open.txt"}).status_code == 422


def test_saving_using_replacing_and_deleting(run, client):
    name = "Jo's <b>open</b>; DROP TABLE ranges"
    assert run("range KK+ --save", name).code == 0
    assert run("equity --json", name.upper(), "KK+").json["equity"] == pytest.approx([0.5, 0.5])
    assert "(--replace) is needed" in run("range QQ --save", name).err
    assert (
        client.post("/api/v1/ranges", json={"name": name, "text": "QQ", "replace": True}).status_code == 204
    )
    assert run("ranges --json").json["saved"] == {name: "QQ"}
    assert "<b>open" not in client.get("/ranges").text
    assert "looks like" in run("range QQ --save AK").err
    assert run("ranges --json --delete", name).json["saved"] == {}


@pytest.mark.parametrize("name", ["BB vs BTN, 40bb", "Lesson 1: defend", "3-bet @ 2/5"])
def test_names_as_coaches_give_them(run, name):
    assert run("range QQ --save", name).code == 0
    assert run("range --json", name).json["text"] == "QQ"


@pytest.mark.parametrize(
    ("name", "cause"), [("BTN open", "name of a preset"), ("@home", "for a file"), ("a.TXT", "for a file")]
)
def test_a_name_is_refused_for_its_own_cause(run, name, cause):
    assert cause in run("range QQ --save", name).err


def test_many_can_create_and_write_the_database_at_once():
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(
                lambda number: RangeNames(open_database()).save(f"range {number}", Range("AA")), range(16)
            )
        )
    assert len(saved_ranges(open_database())) == 16


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 999", "newer"), ("PRAGMA application_id = 7", "not made by"), (None, "damaged")],
)
def test_a_database_that_cannot_be_used_is_left_untouched(home, statement, message):
    RangeNames(open_database()).save("mine", Range("AA"))
    path = home / "overfold.db"
    if statement:
        with closing(sqlite3.connect(path)) as database:
            database.execute(statement)
    else:
        path.write_bytes(path.read_bytes()[:100] + b"\xff" * 9000)
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        RangeNames(open_database()).save("other", Range("KK"))
    assert path.read_bytes() == before


def test_a_migration_keeps_the_data_and_is_all_or_nothing():
    RangeNames(open_database()).save("mine", Range("AA"))
    schema.MIGRATIONS.append(["CREATE TABLE later (x)", "NOT SQL"])
    try:
        with pytest.raises(sqlite3.OperationalError):
            saved_ranges(open_database())
        schema.MIGRATIONS[-1].pop()
        assert saved_ranges(open_database()) == {"mine": "AA"}
        with open_database().writing() as database:
            assert database.execute("PRAGMA user_version").fetchone() == (len(schema.MIGRATIONS),)
    finally:
        schema.MIGRATIONS.pop()
