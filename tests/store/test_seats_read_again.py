"""Release 0.2 took seats from the order of action. Its databases get the right ones, and keep their grades."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

OLD = Path(__file__).parents[1] / "releases/0.2/overfold.db"
GRADES = "SELECT hand, player, step, grade, lost_bb FROM decisions ORDER BY hand, step"
QUESTIONS = (
    "results --json --by seat",
    "results --json --by seat --player opener",
    "audit --json --by seats --player hero",
    "audit --json --by seats --view preflop --player hero",
)


def misseat(database):
    """As if the opener had been taken for the cutoff and the hero for the button, in everything that was stored."""
    wrong = "replace(replace({0}, 'BTN', 'CO'), 'BB', 'BTN')"
    columns = {
        "hand_games": ("seat", "outcomes"),
        "totals": ("seat",),
        "defences": ("seat", "raiser"),
        "bets": ("seats", "matchup"),
        "tallies": ("seats", "matchup"),
    }
    for table, names in columns.items():
        database.execute(
            f"UPDATE {table} SET {', '.join(f'{name} = {wrong.format(name)}' for name in names)}"
        )
    database.create_function("unpacked", 1, lambda blob: zlib.decompress(blob).decode())
    database.create_function("packed", 1, lambda text: zlib.compress(text.encode()))
    moved = """replace(unpacked(review), '"seat":"BTN"', '"seat":"CO"')"""
    database.execute(f"UPDATE reviews SET review = packed({moved}) WHERE review IS NOT NULL")
    database.commit()


def openers_seats(database):
    reviews = database.execute("SELECT review FROM reviews WHERE review IS NOT NULL")
    return [json.loads(zlib.decompress(review))["steps"][0]["seat"] for (review,) in reviews]


def test_wrong_seats_come_out_right_and_grades_survive(home, run, tmp_path, monkeypatch):
    home.mkdir()
    with closing(sqlite3.connect(shutil.copy(OLD, home))) as database:
        misseat(database)
        assert openers_seats(database) == ["CO"] * 4
        grades, texts = (
            database.execute(GRADES).fetchall(),
            database.execute("SELECT text FROM hands").fetchall(),
        )
    migrated = [run(question).json["rows"] for question in QUESTIONS]
    assert [[row["seat"] for row in rows] for rows in migrated[:2]] == [["BB"], ["BTN"]]
    listed = run("hands --json --seat BB --sort ev_loss").json["hands"]
    assert round(listed[0]["ev_loss_bb"], 1) == 7.7
    with closing(sqlite3.connect(home / "overfold.db")) as database:
        assert grades
        assert database.execute(GRADES).fetchall() == grades
        assert openers_seats(database) == ["BTN"] * 4

    (tmp_path / "a.txt").write_text("\n\n".join(text for (text,) in texts), "utf-8")
    monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path / "fresh"))
    run("import", tmp_path / "a.txt")
    assert [run(question).json["rows"] for question in QUESTIONS] == migrated
