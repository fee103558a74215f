"""A second start opens the app that is running."""

import json
import subprocess
import sys

import pytest

from overfold.web import running, server


@pytest.fixture
def started(monkeypatch):
    """The addresses that were served, and those that the browser was sent to."""
    served, opened = [], []

    def serve(listener, _):
        served.append(server.address(listener))
        listener.close()

    monkeypatch.setattr(server, "run", serve)
    monkeypatch.setattr("overfold.web.compiling.compile_in_background", lambda: None)
    monkeypatch.setattr("threading.Thread.start", lambda thread: thread.run())
    monkeypatch.setattr("webbrowser.open", opened.append)
    return served, opened


def change_notice(home, **facts):
    path = home / "running.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | facts))


def test_a_second_start_opens_the_first(run, started):
    served, opened = started
    first, second = run(""), run("")
    assert (first.code, second.code, len(served), opened) == (0, 0, 1, served * 2)
    assert "Closing the window stops it" in first.out
    assert f"{served[0]} already" in second.out


@pytest.mark.parametrize("options", ["--port 0", "--no-browser"])
def test_a_script_gets_an_app_of_its_own(run, started, options):
    run("")
    run(f"serve {options}")
    assert len(started[0]) == 2


def test_an_app_that_has_ended_is_not_found(home):
    code = "from overfold.web import running; running.announce('there'); print(running.find())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "there\n"
    assert running.find() is None


def test_nor_is_another_program_that_has_its_id(home):
    running.announce("here")
    change_notice(home, began=0)
    assert running.find() is None


@pytest.mark.parametrize("text", ["", "[]", '{"pid": "x"}', '{"pid": -1}', "\0"])
def test_a_damaged_notice_is_passed_over(home, text):
    home.mkdir()
    (home / "running.json").write_text(text)
    assert running.find() is None


def test_a_newer_release_does_not_pass_the_older_off_as_itself(run, started, home):
    run("")
    change_notice(home, version="0.0.1")
    outcome = run("")
    assert outcome.code == 2
    assert "The app is still running as release 0.0.1. Close its window" in outcome.err
    assert len(started[1]) == 1


def test_the_app_starts_without_a_data_folder(run, started, home):
    home.touch()
    assert (run("").code, len(started[0])) == (0, 1)
