"""Foreign pages, limits, damaged files, outputs and leftovers."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from overfold import InputError, Lock, Solution, Spot, solve
from overfold.game.sizes import read_sizes
from overfold.solver.locks import read_lock
from overfold.web import jobs

DAMAGED = sorted(Path(__file__).with_name("damaged").iterdir())
FLAGS = "solve --board Ks9h5d2c7h --oop AA,43s --ip QQ"
SPOT = "board=Ks9h5d2c7h&oop_range=AA,43s&ip_range=QQ"
LINK = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
@pytest.mark.parametrize("kind", ["image", "iframe", "empty", "script"])
def test_a_foreign_page_fetches_nothing(client, home, site, kind):
    for path in (
        f"/solver.ofs?{SPOT}",
        f"/solver/drill?{SPOT}",
        "/train",
        f"/solver?{SPOT}",
        "/api/v1/audit",
    ):
        assert client.get(path, headers={"Sec-Fetch-Site": site, "Sec-Fetch-Dest": kind}).status_code == 403
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_foreign_link_opens_a_page_and_nothing_else(client):
    assert client.get("/?pot=10&bet=5", headers=LINK).status_code == 200
    assert client.get("/", headers=LINK | {"Sec-Purpose": "prefetch"}).status_code == 403
    for path in (f"/solver.ofs?{SPOT}", f"/solver/drill?{SPOT}", "/api/v1/audit"):
        assert client.get(path, headers=LINK).status_code == 403
    assert client.post(f"/solver/start?{SPOT}", headers=LINK).status_code == 403


def test_opening_many_runs_does_not_end_the_one_being_played(client):
    page = client.get("/train?drill=numbers&seed=1")
    client.post(f"/train/{page.url.params['run']}", json={"step": 1, "do": "answer", "value": "50"})
    for _ in range(15):
        assert client.get("/train?drill=numbers", headers=LINK).status_code == 200
    assert "you said" in client.get(page.url).text


def test_a_body_past_the_limit_is_refused_with_or_without_a_length(client):
    for content in (b" " * 2_000_001, (b" " * 500_000 for _ in range(5))):
        reply = client.post(
            "/api/v1/solutions", content=content, headers={"Content-Type": "application/json"}
        )
        assert (reply.status_code, "limit of 2.0 MB" in reply.text) == (413, True)


def wait_for_cancel(channel):
    while not channel.should_stop():
        time.sleep(0.01)


def test_the_queue_has_a_limit_and_never_loses_the_running_job():
    queue = jobs.Jobs()
    try:
        first = queue.start("first", wait_for_cancel)
        waiting = [queue.start(str(number), wait_for_cancel) for number in range(jobs.MOST_UNDER_WAY - 1)]
        while queue.status(first.id).state != "running":
            time.sleep(0.02)
        with pytest.raises(InputError, match="under way already"):
            queue.start("more", wait_for_cancel)
        for job in waiting:
            queue.cancel(job.id)
        for number in range(300):
            queue.cancel(queue.start(f"later {number}", wait_for_cancel).id)
        queue.cancel(first.id)
        while queue.status(first.id).under_way:
            time.sleep(0.02)
        assert queue.status(first.id).state == "done"
        while queue.status(waiting[0].id).under_way:
            time.sleep(0.02)
        assert queue.status(waiting[0].id).state == "cancelled"  # Though the pool had taken it.
    finally:
        queue.close()


@pytest.mark.parametrize("path", DAMAGED, ids=lambda path: path.name)
def test_a_senseless_file_is_called_damaged(run, client, path):
    command, route = (
        ("solve", "/solver/open") if path.suffix == ".ofs" else ("survey show --by high", "/survey/open")
    )
    outcome, reply = run(command, path), client.post(route, content=path.read_bytes())
    assert (outcome.code, reply.status_code) == (2, 422)
    assert "is damaged" in outcome.err
    assert reply.json()["reason"].startswith("that file is damaged")


def test_an_upload_that_is_cut_off_or_too_long_is_named_without_a_path(client):
    cut = client.post("/solver/open", content=b"PK\3\4" + bytes(3_000_000)).json()["reason"]
    long = client.post("/solver/open", content=b" " * 3_000_000).json()["reason"]
    assert (cut[:20], long[:19]) == ("that file is damaged", "that file is larger")


def test_an_output_never_replaces_an_input(run, tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("s.toml").write_text('board = "Ks9h5d2c7h"\noop_range = "AA,43s"\nip_range = "QQ"')
    Path("r.txt").write_text("AA")
    os.link("r.txt", "same.txt")
    assert run("solve s.toml --save k.ofs").code == run("range AA --save mine").code == 0
    before = {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    for command in (
        "solve s.toml --save s.toml",
        "solve k.ofs --csv ./k.ofs",
        "solve s.toml --save new --csv new",
        "equity @r.txt KK --csv same.txt",
        f"audit --csv {home}/overfold.db",
    ):
        assert "also uses" in run(command).err, command
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}


def test_a_closed_pipe_does_not_cost_the_result(run, tmp_path, monkeypatch):
    def closed(*_):
        raise BrokenPipeError

    monkeypatch.setattr("overfold.cli.solve._show", closed)
    run(f"{FLAGS} --save", tmp_path / "a.ofs")
    assert run("solve", tmp_path / "a.ofs", "--json").code == 0


def test_a_full_disk_does_not_cost_the_result(run, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    outcome = run(f"{FLAGS} --save", tmp_path / "a.ofs")
    assert (outcome.code, "Solved to within" in outcome.out, "no space left" in outcome.err) == (
        2,
        True,
        True,
    )
    assert not list(tmp_path.glob("*.*"))


def test_what_a_killed_process_left_is_cleared(run, home, tmp_path, request):
    script = """if True:
        import os, pathlib, sys
        from overfold.system.files import replacing
        from overfold.system.temporary import temporary_folder
        with temporary_folder() as folder, replacing("", pathlib.Path(sys.argv[1], "a.ofs")):
            folder.mkdir(parents=True)
            (folder / "hands.txt").write_text("private")
            os._exit(1)"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=False)
    assert len(list(tmp_path.rglob("*.part"))) == 2
    run(f"{FLAGS} --csv", tmp_path / "a.csv")
    request.getfixturevalue("client")
    assert list(tmp_path.rglob("*.part")) == []


@pytest.mark.parametrize(
    ("fault", "words"), [(MemoryError(), "memory ran out"), (KeyError("x"), "last-fault.txt")]
)
def test_no_traceback_reaches_a_user(run, client, home, monkeypatch, fault, words):
    def fail(*_):
        raise fault

    monkeypatch.setattr("overfold.calculator.bet.read_bet", fail)
    outcome, reply = run("calc 100 66"), client.get("/", headers={"Accept": "text/html"})
    assert (outcome.code, reply.status_code) == (1, 500)
    assert all(words in text and "Traceback" not in text for text in (outcome.err, reply.text))
    assert isinstance(fault, MemoryError) or "Traceback" in (home / "last-fault.txt").read_text()


def test_ranges_that_all_but_block_each_other_are_refused():
    with pytest.raises(InputError, match="block each other almost entirely"):
        solve(Spot("Ks9h5d2c", "KK,QQ:0.0000001", "AA:0.000000000001,KK", pot=100, stack=1))
    assert sum(solve(Spot("Ks9h5d2c", "KK,QQ:0.001", "AA:0.001,KK", pot=100, stack=1)).ev) == pytest.approx(
        100, abs=0.1
    )


TURN = Spot("Ks9h5d2c", "AA,43s", "QQ", pot=100, stack=900, max_raises=2)
PIECES = [
    *[
        "check",
        "x",
        "bet",
        "raise",
        "call",
        "fold",
        "all in",
        "50%",
        "7h",
        "at",
        "with",
        "AA",
        "1e9",
        "-",
        ".",
        ",",
        ":",
        " ",
    ]
]


@pytest.fixture(scope="module")
def start():
    return solve(TURN, max_iterations=2).root


@given(st.lists(st.integers(0, 51), max_size=9))
def test_any_line_reads_back_in_chips_and_in_shares(start, choices):
    cursor = start
    for choice in choices:
        if cursor.to_act:
            cursor = cursor.play(choice % len(cursor.actions))
        elif cursor.node.kind == "deal" and choice not in cursor.board:
            cursor = cursor.deal(choice)
    assert start.follow(cursor.line).node is start.follow(cursor.relative_line).node is cursor.node


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map(" ".join))
def test_any_text_is_a_line_or_a_lock_or_an_input_error(start, text):
    for read, again in ((start.follow, lambda found: found.line), (read_lock, str)):
        try:
            found = read(text)
        except InputError:
            continue
        assert again(read(again(found))) == again(found)


@given(st.sampled_from(["", "check, bet 50%"]), st.sampled_from(["fold", "bet 75%"]), st.integers(0, 1000))
def test_a_lock_reads_back(line, action, thousandths):
    lock = read_lock(str(Lock(line, action, thousandths / 1000, "AA")))
    assert (lock.line, lock.action, lock.frequency) == (line, action, pytest.approx(thousandths / 1000))


@pytest.mark.parametrize("letter", [" ", "1", ",", "a", ":", "at 1 "])
def test_a_run_that_would_take_a_quadratic_parser_hours_is_refused(start, letter):
    run = letter * 1_000_000
    for read in (start.follow, read_lock, lambda text: read_sizes("bet", text, raising=False)):
        with pytest.raises(InputError):
            read(f"x: bet{run}!")


def test_a_damaged_lock_in_a_file_is_damage(tmp_path):
    solution = solve(TURN, max_iterations=2)
    solution.locks = (Lock("no such line", "fold", 0.5),)
    solution.save(tmp_path / "a.ofs")
    with pytest.raises(InputError, match="damaged"):
        Solution.load(tmp_path / "a.ofs")
