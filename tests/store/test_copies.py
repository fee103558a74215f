"""Different hands with one id are all kept, and copies of one hand count once, whatever is imported or removed."""

import random
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from overfold.histories.sources import Sources
from overfold.players.importing.adding import import_hands
from overfold.players.importing.imports import list_imports, remove_import
from overfold.players.scope import PlayerQuestion
from overfold.review.finding import imported_hand, pasted_hand
from overfold.store import schema
from overfold.store.database import Database
from overfold.store.opening import open_database
from overfold.store.plays import play_of
from overfold.trainer.repeats import mistakes_due
from tests.mistakes.test_totals import shoved
from tests.players.dealing import deal, written
from tests.store.pausing import paused

CUT = """PokerStars Hand #7:  Hold'em No Limit (10/20) - 2024/03/09 21:04:05 ET
Table 'Q' 6-max Seat #1 is the button
Seat 1: Ann (2000 in chips)
Seat 2: Bob (2000 in chips)
Seat 3: Zoë (2000 in chips)
Bob: posts small blind 10
Zoë: posts big blind 20
*** HOLE CARDS ***
Dealt to Ann [Ah Qh]
Ann: raises 40 to 60
Bob: folds
Zoë: calls 40
*** FLOP *** [Qs 7d 2c]
Zoë: bets 100
Ann: folds
Uncalled bet (100) returned to Zoë
Zoë collected 130 from pot
*** SUMMARY ***
Total pot 130 | Rake 0"""
WHOLE = CUT + "\nBoard [Qs 7d 2c]\nSeat 1: Ann (button) folded on the Flop"
STEAL = CUT.partition("Zoë: calls")[0] + (
    "Zoë: folds\nUncalled bet (40) returned to Ann\nAnn collected 50 from pot\n*** SUMMARY ***\nTotal pot 50 | Rake 0"
)
UNSEEN = re.sub("Dealt to .*\n", "", STEAL).replace("Bob", "Flo").replace("21:04", "21:09")


def by_bob(text):
    return re.sub(r"Dealt to .*", "Dealt to Bob [9c 4d]", text)


HANDS = {
    "the first": [
        CUT,
        WHOLE,
        by_bob(CUT),
        by_bob(WHOLE),
        CUT.replace("2024/03/09 21", "2024/03/14 03"),
        WHOLE.replace("Zoë", "ZoÃ«"),
        CUT.replace("Ann", "Hero").replace("Qs 7d 2c", "2c 7d Qs"),
    ],
    "another bet": [CUT.replace("100", "90"), WHOLE.replace("100", "90"), by_bob(CUT.replace("100", "90"))],
    "another board": [WHOLE.replace("2c", "3c")],
    "a steal": [STEAL, STEAL + "\nSeat 1: Ann (button) collected (50)"],
    "a steal with other cards": [STEAL.replace("Ah Qh", "5s 5d")],
    "a steal at another table": [by_bob(STEAL).replace("2000", "900").replace("Ann", "Dee")],
    "a steal from others": [
        UNSEEN,
        UNSEEN.replace("Flo", "Player2").replace("21:09", "23:39"),
    ],
    "another id": [CUT.replace("#7", "#8"), by_bob(WHOLE).replace("#7", "#8")],
}
"""Each real hand, and the texts that tell of it."""
HAND_OF = {text: name for name, texts in HANDS.items() for text in texts}


def bring(database, *texts, hero="", encoding=""):
    file = database.path.parent.parent / "hands.txt"
    file.write_text("\n\n".join(texts), "utf-8")
    return import_hands(database, Sources([file], encoding=encoding), hero=hero, workers=1)


def state(database):
    queries = (
        "SELECT text, shared_number, number LIKE '%~%', hero, net FROM hands LEFT JOIN hand_games ON hand = id",
        "SELECT text, move, hero, size FROM bets LEFT JOIN hands ON hand = id",
        "SELECT * FROM games",
        "SELECT hero, day, seat, hands, round(net, 6) FROM totals",
        "SELECT hero, street, band, faced, folded FROM tallies",
        "SELECT text FROM skipped_hands",
        "SELECT * FROM stale",
    )
    with database.reading() as connection:
        return [sorted(connection.execute(query), key=repr) for query in queries]


def stored_texts(database):
    return [row[0] for row in state(database)[0]]


@pytest.mark.parametrize("seed", range(4))
def test_any_imports_and_removals_leave_what_a_fresh_import_of_the_rest_would(tmp_path, seed):
    chance, database, imports = random.Random(seed), Database(tmp_path / "home/overfold.db"), {}
    for step in range(10):
        if len(imports) > 1 and chance.random() < 0.5:
            imports.pop(number := chance.choice(list(imports)))
            remove_import(database, number)
            fresh = Database(tmp_path / f"fresh {step}/overfold.db")
            for texts, options in imports.values():
                bring(fresh, *texts, **options)
            assert state(database) == state(fresh)
            assert [(each.hands, each.only_here) for each in list_imports(database).imports] == [
                (each.hands, each.only_here) for each in list_imports(fresh).imports
            ]
        else:
            texts = chance.choices(list(HAND_OF), k=chance.randint(1, 7))
            options = {"hero": chance.choice(["", "", "Eve"]), "encoding": chance.choice(["", "", "utf-8"])}
            before = len(stored_texts(database))
            report = bring(database, *texts, **options)
            imports[list_imports(database).imports[0].number] = texts, options
            new = len(stored_texts(database)) - before
            assert (report.imported, report.duplicates, report.skipped) == (new, len(texts) - new, [])
        real = {HAND_OF[text] for texts, _ in imports.values() for text in texts}
        assert sorted(map(HAND_OF.get, stored_texts(database))) == sorted(real)


def test_removing_an_import_leaves_the_whole_text_that_another_brought_beside_the_cut_one():
    database = open_database()
    bring(database, CUT, WHOLE)
    bring(database, WHOLE)
    remove_import(database, 2)
    assert stored_texts(database) == [WHOLE]


def test_each_hand_with_one_id_is_listed_reviewed_graded_and_drilled(run, client, tmp_path):
    database = open_database()
    bring(database, shoved(2, 6))
    assert run("review --all --json").json["reviewed"] == 1
    with database.writing() as connection:
        connection.execute(
            "INSERT INTO attempts (run, step, answered_at, drill, topic, spot, answer, grade, mistake) "
            "VALUES ('a', 1, '2025-01-01T00:00:00+00:00', '', '', '', '', 'mistake', 'pokerstars 2 5')"
        )
    bring(database, shoved(2, 8))
    assert run("review --all --json").json["reviewed"] == 1

    first, second = run("hands --json --sort ev_loss").json["hands"][::-1]
    assert 0 < first["ev_loss_bb"] < second["ev_loss_bb"]
    (tmp_path / "both.txt").write_text(f"{shoved(2, 6)}\n\n{shoved(2, 8)}")
    links = re.findall(r'href="(/review\?hand[^"]*)"', client.get("/players/played").text)
    for hand in (first, second):
        for source in ((), (tmp_path / "both.txt",)):
            review = run("review --json --hand", hand["id"], *source).json
            assert sum(each["ev_loss_bb"] or 0 for each in review["decisions"]) == hand["ev_loss_bb"]
            asking = run("review --hand 2", *source)
            assert (asking.code, hand["id"] in asking.err) == (2, True)
        assert sum(f"hand {hand['id']}" in client.get(link.replace("&amp;", "&")).text for link in links) == 1
    with database.reading() as connection:
        assert connection.execute("SELECT mistake FROM attempts").fetchall() == [
            (f"pokerstars {first['id']} 5",)
        ]
    due = mistakes_due(database, PlayerQuestion(), "", "", datetime.now(UTC))
    assert {each.name.split()[1] for each in due} == {first["id"], second["id"]}

    remove_import(database, 1)
    (left,) = run("hands --json").json["hands"]
    assert (left["id"], left["ev_loss_bb"]) == ("2", second["ev_loss_bb"])
    assert run("review --json --hand 2").json["hand"] == "2"


def test_hands_that_release_0_2_hid_come_back(home, run):
    """It had let a longer text take a hand's place, kept a shorter one as a copy, and skipped one of another day."""
    replaced, hidden, clash = CUT, STEAL, WHOLE.replace("2c", "3c").replace("2024/", "2023/")
    shown, refused = WHOLE.replace("100", "90"), CUT.replace("#7", "#9").replace("pot 130", "pot 999")
    home.mkdir()
    with closing(sqlite3.connect(home / "overfold.db")) as old, old:
        for statement in (each for migration in schema.MIGRATIONS[:6] for each in migration):
            old.execute(statement)
        old.executescript(f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = 6")
        old.execute("INSERT INTO imports (name) VALUES ('a'), ('b'), ('c')")
        old.execute("INSERT INTO hands VALUES (1, 'pokerstars', '7', 'pokerstars', ?, NULL)", [shown])
        old.execute("INSERT INTO hands VALUES (2, 'pokerstars', '9', 'pokerstars', ?, NULL)", [refused])
        old.execute("INSERT INTO copies VALUES (2, 1, 'Ann', NULL, NULL)")
        old.executemany(
            "INSERT INTO copies VALUES (1, ?, 'Ann', 'pokerstars', ?)", [(1, replaced), (2, hidden)]
        )
        old.execute("INSERT INTO skipped_hands VALUES (x'01', 'pokerstars', '7', 'pokerstars', ?)", [clash])
        old.execute("INSERT INTO skipped_copies VALUES (x'01', 3)")
    database = open_database()
    assert sorted(stored_texts(database)) == sorted([replaced, hidden, clash, shown])
    assert state(database)[-2] == [(refused,)]
    assert run("results --json").json["total"]["hands"] == 4
    for number in (3, 2):
        remove_import(database, number)
    assert sorted(stored_texts(database)) == sorted([replaced, shown])


def test_an_unreadable_hand_outlives_another_with_its_id(run):
    other = CUT.replace("03/09", "03/10").replace("pot 130", "pot 999")
    database = open_database()
    bring(database, other, CUT[:400])
    bring(database, CUT)
    assert [each["reason"][:15] for each in run("import --again --json").json["skipped"]] == [
        "does not add up"
    ]
    remove_import(database, 2)
    assert len(run("import --again --json").json["skipped"]) == 2


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        ("adding.import_hands(database, Sources([Path({file!r})]), hero='Eve', progress=pause)", ("Eve", 1)),
        ("imports.remove_import(database, 1, progress=pause)", ("Bob on pokerstars", 1)),
    ],
    ids=["import", "remove"],
)
def test_a_killed_command_leaves_a_running_server_the_right_figures(tmp_path, work, expected):
    database = open_database()
    bring(database, CUT)
    bring(database, by_bob(CUT))
    (file := tmp_path / "whole.txt").write_text(WHOLE, "utf-8")
    with paused(
        "from pathlib import Path; from overfold.histories.sources import Sources\n"
        "from overfold.players.importing import adding, imports; from overfold.store import opening\n"
        f"database = opening.open_database(); {work.format(file=str(file))}"
    ):
        pass
    assert [game[-2:] for game in state(database)[2]] == [expected]


def test_results_say_when_the_players_own_hands_of_holdem_were_skipped(run):
    def broken(number, text=CUT):
        return text.replace("#7", f"#{number}").replace("pot 130", "pot 999")

    def notes(*options):
        return [note for note in run("results --json", *options).json["notes"] if "biased" in note]

    database = open_database()
    omaha, elsewhere = (
        broken(20).replace("Hold'em No", "Omaha Pot"),
        broken(21).replace("PokerStars", "PPPoker"),
    )
    others = broken(22).replace("Ann", "Anna").replace("Bob", "Bobby")
    bring(
        database,
        CUT,
        CUT[:400],
        omaha,
        elsewhere,
        others,
        CUT.replace("PokerStars", "PPPoker").replace("Ann", "Di"),
    )
    assert notes("--hero", "Ann") == notes("--player", "Bob", "--site", "pokerstars") == []
    bring(database, broken(23), broken(24), by_bob(broken(24)))
    for whose in (("--hero", "Ann"), ("--player", "Bob", "--site", "pokerstars")):
        (note,) = notes(*whose)
        assert "2 hands on pokerstars could not be read" in note
    assert notes("--hero", "Di") == []
    assert "of any day and stakes" in notes("--hero", "Ann", "--since", "2024-01-01")[0]
    remove_import(database, 2)
    assert notes("--hero", "Ann") == []


def test_a_thousand_heroes_who_sit_in_each_others_hands(run, monkeypatch):
    count = 1100
    hands = [deal(1, seed=n, first=n + 1, hero=f"p{n}", other=f"p{(n + 1) % count}")[0] for n in range(count)]
    bring(open_database(), written(hands), hero="Team")
    plain = sqlite3.connect

    def with_few_variables(*arguments, **options):
        connection = plain(*arguments, **options)
        connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 100)
        return connection

    monkeypatch.setattr(sqlite3, "connect", with_few_variables)
    assert run("results --json").json["total"]["hands"] == 2 * count
    listed = run("hands --json --limit 2").json["hands"]
    assert len({hand["id"] for hand in listed}) == 1
    assert {hand["player"] for hand in listed} == {f"p{int(listed[0]['id']) - back}" for back in (0, 1)}
    left = run("review --all --limit 0 --json").json["left"]
    assert left == count + sum(hand.answer == "call" and not _hero_bets(hand) for hand in hands)
    assert run("mistakes --json").json["coverage"]["graded"] == 0


def _hero_bets(hand):
    """Otherwise the other player's cards are shown when they are called."""
    return hand.defender != f"p{hand.number - 1}"


def test_hands_whose_names_cannot_be_compared_are_told_apart_by_their_times():
    def walk(day, *names):
        text = UNSEEN.replace("2024/03/09", day)
        for old, new in zip(("Ann", "Flo", "Zoë"), names, strict=True):
            text = text.replace(old, new)
        return play_of(pasted_hand(text))

    first = walk("2024/03/09", "Аня", "Флора", "Зоя")
    assert first.is_same(walk("2024/03/09", "Ђа", "Ћи", "Џе"))
    assert not first.is_same(walk("2025/03/09", "安娜", "芙洛", "佐伊"))


def test_a_review_for_another_hero_reads_their_own_copy():
    database = open_database()
    bring(database, WHOLE)
    bring(database, by_bob(WHOLE))
    assert imported_hand(database, "7").hand.cards == {"Ann": "AhQh"}
    assert imported_hand(database, "7", player="bob").hand.cards == {"Bob": "9c4d"}
