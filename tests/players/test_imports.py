"""Whose hands are these, and taking them back."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from overfold.histories.sources import Sources
from overfold.players.importing import adding as importing
from overfold.store.attempts import Attempt, load_attempts
from overfold.store.opening import open_database
from overfold.system import workers
from tests.histories.writing import one_hand
from tests.players.dealing import deal, written
from tests.store.attempts import save_attempt
from tests.store.pausing import paused

ANN, BOB = deal(40, hero="ann"), deal(30, seed=2, first=100, hero="bob")
GGPOKER = (Path(__file__).parents[1] / "histories/samples/ggpoker.txt").read_text("utf-8")


@pytest.fixture
def bring(run, tmp_path):
    def bring(name, hands, *options):
        (tmp_path / name).write_text(hands if isinstance(hands, str) else written(hands), "utf-8")
        return run("import --json", tmp_path / name, *options).json

    return bring


@pytest.fixture
def faced(run):
    return lambda *options: sum(row["faced"] for row in run("audit --json", *options).json["rows"])


def defended(hands, name):
    return sum(hand.defender == name for hand in hands)


def everything():
    """All that is stored about hands, without the numbers of hands and imports."""
    queries = (
        "SELECT number, text FROM hands",
        "SELECT text FROM skipped_hands",
        "SELECT * FROM games",
        "SELECT * FROM tallies",
        "SELECT number, move, hero, hero_defends, gain FROM bets LEFT JOIN hands ON id = hand",
        "SELECT number, hero FROM hand_games LEFT JOIN hands ON id = hand",
        "SELECT * FROM stale",
    )
    with closing(sqlite3.connect(open_database().path)) as database:
        return [
            sorted(
                [round(cell, 6) if isinstance(cell, float) else cell for cell in row]
                for row in database.execute(query)
            )
            for query in queries
        ]


def seen_by(hands, name):
    """The same hands from the other player's seat."""
    return [
        hand._replace(text=hand.text.replace("Dealt to ann [", f"Dealt to {name} [Qd Qh]\nx ["))
        for hand in hands
    ]


def test_heroes_stay_apart(bring, run, faced, client):
    bring("bob.txt", BOB)
    assert run("audit --player hero --json").json["filters"] == {}
    bring("ann.txt", ANN)
    report = run("audit --player hero --json").json
    assert (report["filters"], "bob on pokerstars" in report["notes"][0]) == (
        {"hero": "ann on pokerstars"},
        True,
    )
    mine, his = defended(ANN, "ann"), defended(BOB, "bob")
    assert [faced("--player", "hero"), faced("--hero", "BOB"), faced("--hero", "all")] == [
        mine,
        his,
        mine + his,
    ]
    assert faced("--player", "pool") == len(ANN + BOB) - mine - his
    assert "is not one of: ann on pokerstars, bob on pokerstars" in run("audit --hero eve").err
    assert "bob on pokerstars folds" in client.get("/players?hero=bob").text
    assert client.get("/players/hands?hero=bob").text.count("player=bob") == his
    for name, hands in (("ann", ANN), ("bob", BOB)):
        shown = sum(each["shown"] for each in run("audit --json --hero", name).json["river_bluffs"])
        assert shown == sum(
            (hand.street, hand.answer, hand.defender) == ("river", "call", "rival") for hand in hands
        )


def test_a_full_stop_in_a_name_does_not_cut_the_note_on_heroes(bring, client):
    bring("bob.txt", BOB)
    bring("pink.txt", deal(9, first=900, hero="Mr. Pink"))
    assert '"hint">Other heroes are kept apart. <' in client.get("/players?hero=Mr.+Pink").text


def test_a_hero_is_found_in_another_heros_hands(bring, run, faced, client):
    together = deal(60, seed=3, first=200, hero="ann", other="bob")
    bring("ann.txt", together)
    bring("bob.txt", BOB)
    assert faced("--hero", "bob") == defended(together + BOB, "bob")
    assert client.get("/players/hands?hero=bob").text.count("player=bob") == defended(together + BOB, "bob")
    assert faced("--hero", "all") == len(together) + defended(BOB, "bob")


def test_a_name_parts_two_heroes_whom_the_site_calls_the_same(bring, run, faced):
    mine, other = (written(deal(9, first=first, hero="Hero")) for first in (600, 700))
    bring("mine.txt", mine)
    alone = faced("--player", "hero")
    assert bring("theirs.txt", other)["imported"] > 0
    assert faced("--player", "hero") == 2 * alone > 0
    assert bring("theirs.txt", other, "--hero", " Eve  <b> ")["imported"] == 0
    assert [faced("--hero", "eve <b>"), faced("--hero", "Hero on pokerstars")] == [alone, alone]
    bring("ann.txt", ANN, "--hero", "Eve <b>")
    assert faced("--hero", "Eve <b>") == alone + defended(ANN, "ann")
    run("imports --remove 3")
    assert faced("--hero", "Hero on pokerstars") == 2 * alone
    for name in ("All", "x" * 61):
        assert run("import --hero", name, __file__).code == 2


def test_removing_an_import_leaves_what_the_others_alone_would(bring, run, monkeypatch, tmp_path):
    monkeypatch.setattr("overfold.store.imports._REMOVED_AT_ONCE", 7)
    broken = [
        hand._replace(text=hand.text.replace("Total pot ", "Total pot 1")) for hand in deal(2, first=500)
    ]
    folded = [hand for hand in ANN[:20] if hand.answer == "fold"]
    second = ANN[30:] + seen_by(folded, "rival") + BOB + broken[:1]
    bring("second.txt", second)
    expected = everything()

    monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path / "both"))
    bring("first.txt", ANN + broken)
    shared = bring("second.txt", second)["duplicates"]
    assert shared == 10 + len(folded)
    bring("notes.txt", "fold less")
    listed = run("imports --json").json["imports"]
    assert [
        [each[key] for key in ("number", "name", "hands", "only_here", "skipped")] for each in listed
    ] == [
        [2, "second.txt", shared + 30, 30, 1],
        [1, "first.txt", 40, 40 - shared, 2],
    ]
    (line,) = [line for line in run("imports").out.splitlines() if "first.txt" in line]
    assert line.split()[-3:] == ["40", str(40 - shared), "2"]
    assert run("imports --remove 1 --json").json == {"removed": 40 - shared, "kept": shared, "finished": True}
    assert everything() == expected
    assert "there is no import 1" in run("imports --remove 1").err
    assert run("imports --remove 2").out == f"{shared + 30} hands removed, 0 kept for another import.\n"
    assert not any(everything())


@pytest.mark.parametrize(
    "work",
    [
        "adding.import_again(database, progress=pause)",
        "imports.remove_import(database, 2, progress=pause)",
    ],
    ids=["again", "remove"],
)
def test_long_work_lets_the_trainer_save_and_survives_a_kill(bring, run, monkeypatch, work):
    bring("ann.txt", ANN)
    alone = everything()
    bring("bob.txt", BOB)
    both = everything()
    monkeypatch.setattr("overfold.store.database._PATIENCE", 0)
    with paused(
        "from overfold.store import hands, imports, opening; hands._READ_AT_ONCE = imports._REMOVED_AT_ONCE = 9\n"
        f"from overfold.players.importing import adding, imports; database = opening.open_database(); {work}"
    ):
        save_attempt(
            open_database(), Attempt("run", 1, "2025-01-01", "defend", "defend", "spot", "fold", "best")
        )
    rows = run("audit --json").json["rows"]
    assert len(load_attempts(open_database())) == 1
    if "again" in work:
        assert everything() == both
    else:
        assert sum(row["faced"] for row in rows) == len(ANN + BOB) - 9
        assert run("imports --remove 2 --json").json["removed"] == len(BOB) - 9
        assert everything() == alone


def test_a_large_batch_is_written_in_parts(monkeypatch, tmp_path):
    monkeypatch.setattr(importing, "_WRITTEN_AT_ONCE", 15)
    (tmp_path / "a.txt").write_text(written(ANN))
    stored = []
    importing.import_hands(
        open_database(),
        Sources([tmp_path / "a.txt"]),
        progress=lambda *_: stored.append(len(everything()[0])),
    )
    assert stored == [15, 30, 40]


def test_the_anonymous_note_counts_the_hands(bring, run):
    bring("ann.txt", ANN)
    assert run("audit --json").json["notes"] == []
    bring(
        "converted.txt",
        written(deal(2, first=300))
        .replace("rival", "UTG")
        .replace("small:", "Dealer:")
        .replace(": small", ": Dealer"),
    )
    bring("gg.txt", GGPOKER)
    some, every = (note for note in run("audit --json").json["notes"] if "play together" not in note)
    assert ("2 of 42 on pokerstars" in some, "only the hero" in some) == (True, False)
    assert ("ggpoker give" in every, "pokerstars" in every) == (True, False)
    assert run("audit --site pokerstars --json").json["notes"] == [some]


def test_an_aborted_upload_leaves_nothing_in_its_batch(client):
    async def abort():
        messages = [{"type": "http.disconnect"}, {"type": "http.request", "body": b"half", "more_body": True}]

        async def receive():
            return messages.pop()

        async def send(_):
            pass

        scope = {"type": "http", "method": "PUT", "path": "/api/v1/imports/a", "query_string": b"name=b.txt"}
        await client.app(scope | {"headers": [(b"host", b"127.0.0.1")]}, receive, send)
        assert not messages

    client.put("/api/v1/imports/a?name=a.txt", content="whole")
    client.portal.call(abort)
    assert [path.name for path in Path(client.app.state.scratch).rglob("*.txt")] == ["a.txt"]


class Fatal:
    """Ends the worker that unpickles it, as the system would."""

    def __reduce__(self):
        return os._exit, (9,)


def test_a_killed_worker_is_reported(run, monkeypatch):
    monkeypatch.setattr(importing, "_batches", lambda _: iter([[]] * 8 + [Fatal()]))
    outcome = run("import --workers 2", __file__)
    assert (outcome.code, "stopped by the system" in outcome.err) == (2, True)


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    plain = workers.ProcessPoolExecutor

    def on_windows(count, *arguments):
        with monkeypatch.context() as patch:  # Only for the pool's own check of the number.
            patch.setattr(sys, "platform", "win32")
            patch.setattr("concurrent.futures.process._ThreadWakeup", lambda: sys.exit(f"{count} allowed"))
            return plain(count, *arguments)

    monkeypatch.setattr(workers, "ProcessPoolExecutor", on_windows)
    with pytest.raises(SystemExit, match="61 allowed"):
        list(workers.in_order(len, iter([[]] * 9), 128))


def test_files_that_are_refused_whole_are_counted_with_their_import(run, client, tmp_path):
    folder = tmp_path / "hands"
    folder.mkdir()
    (folder / "a.txt").write_text("call less")
    (folder / "b.txt").write_text(
        one_hand(1, folds=True) + "\n\n" + one_hand(2, folds=True).replace("$5.50", "$9")
    )
    (folder / "c.zip").write_bytes(b"PK\3\4")
    run("import", folder)
    (listed,) = run("imports --json").json["imports"]
    assert (listed["hands"], listed["skipped"], listed["refused_files"]) == (1, 1, 2)
    assert "Import 1 could not read 2 files." in run("imports").out
    assert "1 skipped, 2 files not read" in client.get("/players/imports").text
