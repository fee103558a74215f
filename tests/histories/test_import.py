import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from overfold.histories import sources
from overfold.histories.parsing import Parsed, Unread, parse_blocks
from overfold.histories.sources import Block
from overfold.store.opening import open_database
from tests.histories.writing import many_hands
from tests.killing import kill

SAMPLES = sorted(Path(__file__).with_name("samples").iterdir())
WAYS_OF_SAVING = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
}


def stored(query="SELECT * FROM bets"):
    with open_database().writing() as database:
        return database.execute(query).fetchall()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_however_a_file_is_saved_it_gives_the_same_hands_once(run, tmp_path, monkeypatch, sample):
    clean = run("import --json", sample).json
    assert (clean["imported"] > 0, clean["skipped"]) == (True, [])
    expected = stored()
    for name, save in WAYS_OF_SAVING.items():
        monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path / name))
        (tmp_path / "saved").write_bytes(save(sample.read_text("utf-8")))
        assert run("import --json", tmp_path / "saved").json == clean, name
        assert stored() == expected, name
        assert run("import --json", sample).json["duplicates"] == clean["imported"], name


def test_folders_archives_joined_sites_and_junk(run, tmp_path):
    texts = [path.read_text("utf-8") for path in SAMPLES if path.stem in ("pokerstars", "winamax")]
    count = sum(text.count("*** SUMMARY") for text in texts)
    with zipfile.ZipFile(tmp_path / "inner.zip", "w") as archive:
        archive.writestr("both.txt", "\n".join(texts))
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in/outer.zip", "w") as archive:
        archive.write(tmp_path / "inner.zip", "inner.zip")
        archive.writestr("notes.txt", "fold less")
    (tmp_path / "in/broken.zip").write_bytes(b"PK\3\4 and no more")
    document = run("import --json", tmp_path / "in").json
    assert document["imported"] == count
    assert [Path(each["file"]).name for each in document["skipped"]] == ["broken.zip", "notes.txt"]
    assert run("import", tmp_path / "absent").code == 2


def test_one_bad_hand_is_named_and_kept_for_a_better_reader(run, tmp_path):
    hands = list(many_hands(3))
    hands[1] = hands[1].replace("Total pot $", "Total pot $1")
    (tmp_path / "a.txt").write_text("\n\n".join(hands))
    document = run("import --json", tmp_path / "a.txt").json
    (skipped,) = document["skipped"]
    assert (document["imported"], skipped["hand"], skipped["reason"][:15]) == (
        2,
        "1000001",
        "does not add up",
    )
    stored("UPDATE skipped_hands SET text = replace(text, 'Total pot $1', 'Total pot $')")
    before = stored()
    assert run("import --again --json").json == {
        "notes": [],
        "imported": 1,
        "duplicates": 2,
        "skipped": [],
        "finished": True,
    }
    assert set(before) < set(stored())


def test_limits(run, tmp_path, monkeypatch):
    data = next(many_hands(1)).encode()
    (tmp_path / "long.txt").write_bytes(data + b'\nAnn said, "hi"' * 10_000)
    for _ in range(4):
        with zipfile.ZipFile(tmp_path / "deep.zip", "w") as archive:
            archive.writestr("x", data)
        data = (tmp_path / "deep.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "large.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("x", bytes(2_000_000))
    monkeypatch.setattr(sources, "LARGEST_ARCHIVE", 10**6)
    reasons = [
        each["reason"]
        for each in run("import --json", tmp_path).json["skipped"]
        if "home" not in Path(each["file"]).parts
    ]
    assert [reason[:20] for reason in reasons] == [
        "is an archive nested",
        "unpacks to more than",
        "is longer than the l",
    ]


def test_a_killed_import_leaves_whole_hands_and_is_finished_by_another(run, tmp_path, home):
    (tmp_path / "many.txt").write_text("\n\n".join(many_hands(15_000)))
    with subprocess.Popen([sys.executable, "-m", "overfold", "import", tmp_path / "many.txt"]) as process:
        while not stored("SELECT 1 FROM hands LIMIT 1"):
            assert process.poll() is None
            time.sleep(0.01)
        kill(process)
    ((kept,),) = stored("SELECT count(*) FROM hands")
    assert (
        stored("SELECT count(DISTINCT hand) FROM bets") == stored("SELECT sum(hands) FROM games") == [(kept,)]
    )
    document = run("import --json --workers 2", tmp_path / "many.txt").json
    assert (document["duplicates"], document["imported"], document["skipped"]) == (kept, 15_000 - kept, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_hand_is_lost_where_a_block_ends(tmp_path, monkeypatch, encoding):
    hands = [hand.replace("opener", "öffner") for hand in many_hands(12)]
    (tmp_path / "a.txt").write_bytes(("\r\n" * 1500).join(hands).encode(encoding))
    monkeypatch.setattr(sources, "LARGEST_HAND", 2000)
    for size in range(16_000, 24_000, 97):
        monkeypatch.setattr(sources, "_BLOCK", size)
        assert [each.text for each in parse_blocks(list(sources.Sources([tmp_path / "a.txt"])))] == hands


def test_a_damaged_first_line_is_never_passed_over_in_silence(run, tmp_path):
    winamax = next(path for path in SAMPLES if path.stem == "winamax").read_text("utf-8")
    (tmp_path / "a.txt").write_text("\n\n".join(many_hands(2)).replace("Hand #", "Hnad #", 1))
    (tmp_path / "b.txt").write_text(winamax.replace("\nWinamax Poker", "\n?Winamax Poker"), "utf-8")
    document = run("import --json", tmp_path / "a.txt", tmp_path / "b.txt").json
    assert document["imported"] + len(document["skipped"]) == 2 + winamax.count("Winamax Poker")


def hands_in(text):
    return {each.number for each in parse_blocks([Block("", "\n" + text)]) if isinstance(each, Parsed)}


@pytest.mark.parametrize("joint", ["", "\n"])
@pytest.mark.parametrize("first", SAMPLES, ids=lambda path: path.name)
def test_any_two_formats_joined_lose_no_hand(first, joint):
    for second in SAMPLES:
        texts = [first.read_text("utf-8").strip(), second.read_text("utf-8").strip()]
        results = parse_blocks([Block("", "\n" + joint.join(texts))])
        skipped = [each for each in results if isinstance(each, Unread)]
        lost = (hands_in(texts[0]) | hands_in(texts[1])) - hands_in(joint.join(texts))
        # Lines that come before a hand's first can spoil the hand before it, which is then reported.
        may_spoil = first.stem == "phh" or (first.stem in ("eight88", "betclic", "unibet") and not joint)
        assert len(lost) <= len(skipped) <= may_spoil, second.name


def test_a_long_document_between_text_hands_is_read_whole(tmp_path, monkeypatch):
    session = next(path for path in SAMPLES if path.stem == "ipoker").read_text("utf-8")
    head, games = (
        session[: session.index("<game ")],
        session[session.index("<game ") : session.index("</session")],
    )
    document = head + "".join(games.replace('gamecode="', f'gamecode="{copy}') for copy in range(1, 101))
    hands = list(many_hands(80))
    (tmp_path / "all").write_text("\n".join([*hands[:40], document + "</session>", *hands[40:]]), "utf-8")
    monkeypatch.setattr(sources, "_BLOCK", 20_000)
    monkeypatch.setattr(sources, "LARGEST_HAND", 5_000)
    blocks = list(sources.Sources([tmp_path / "all"]))
    assert len(blocks) > 2
    assert len({each.number for each in parse_blocks(blocks)}) == 80 + 200
    monkeypatch.setattr(sources, "LARGEST_DOCUMENT", 100_000)
    assert "larger than the limit" in list(sources.Sources([tmp_path / "all"]))[-1].problem


def test_endless_text_after_a_hand_is_not_read_to_its_end(tmp_path):
    (tmp_path / "a").write_text("\n".join(many_hands(2)) + "\nno poker here" * 500_000)
    files = sources.Sources([tmp_path / "a"])
    _, long, rest = parse_blocks(list(files))
    assert "longer than the limit" in long.reason
    assert "read no further" in rest.reason
    assert files.share_read < 0.5


def test_a_long_line_is_not_cut_inside_a_character(tmp_path, monkeypatch):
    text = '{"ohh": "' + "é€ " * 5_000
    (tmp_path / "line").write_text(text, "utf-8")
    monkeypatch.setattr(sources, "_BLOCK", 1_000)
    monkeypatch.setattr(sources, "LARGEST_HAND", 101)
    assert [block.text for block in sources.Sources([tmp_path / "line"])] == ["\n" + text]


def test_a_hand_that_starts_in_a_cut_off_line_is_read_but_chat_is_no_start():
    first, second = many_hands(2)
    for end in (40, first.index("posts")):
        assert hands_in(first[:end] + second) == hands_in(second) != set()
    chat = first.replace("*** HOLE", 'Fern said, "see PokerStars Hand #123"\n*** HOLE')
    assert hands_in(chat) == hands_in(first) != set()


def test_a_wildcard_that_the_shell_left_names_its_files(run, tmp_path):
    first, second, third = many_hands(3)
    for name, hand in (("a.txt", first), ("b [1].txt", second), ("c.log", third)):
        (tmp_path / name).write_text(hand)
    assert run("import --json", tmp_path / "b [1].txt").json["imported"] == 1
    found = run("import --json", tmp_path / "*.txt").json
    assert (found["imported"], found["duplicates"]) == (1, 1)
    assert "*.xml: no such file or folder" in run("import", tmp_path / "*.xml").err
