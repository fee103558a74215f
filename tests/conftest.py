import json
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import pytest
from fastapi.testclient import TestClient
from hypothesis import settings

from overfold.cli import main
from overfold.store.opening import open_database
from overfold.web.app import create_app
from tests.reading import words
from tests.repeatable import CountedSecrets, OnDemand

os.environ["OVERFOLD_NO_GRADE"] = "1"  # No process may outlive its test. Servers that tests share inherit it.
settings.register_profile("overfold", deadline=None, derandomize=True)
settings.load_profile("overfold")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own folder of user data."""
    monkeypatch.setenv("OVERFOLD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def repeatable_runs(monkeypatch):
    """The trainer deals the same every time, and on no thread that could race the test or outlive it."""
    monkeypatch.setattr("overfold.trainer.runs.secrets", CountedSecrets())
    monkeypatch.setattr("overfold.trainer.runs.ThreadPoolExecutor", OnDemand)
    monkeypatch.setattr("overfold.trainer.hands.ahead.start_thread", lambda *_: None)


@pytest.fixture(scope="session")
def shared():
    """Reference data that is kept beside the checkout, not in it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference data in ../shared is not here")
    return folder


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys):
    """Run the command line: run("calc 100 66"), with further arguments for those that hold spaces."""

    def run(words, *more):
        with pytest.raises(SystemExit) as stop:
            main([*words.split(), *map(str, more)])
        return Outcome(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def client():
    with TestClient(create_app(open_database()), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture
def both(client, run, monkeypatch):
    """The words of a page and of its command, whose first fields are arguments."""
    monkeypatch.setattr("overfold.cli.output.console._width", 200)

    def both(path, command, fields, arguments=2):
        page = client.get(path + ("&" if "?" in path else "?") + urlencode(fields))
        assert page.status_code == 200, fields
        pairs = list(fields.items())
        flags = [word for name, value in pairs[arguments:] for word in (f"--{name.replace('_', '-')}", value)]
        outcome = run(command, *(value for _, value in pairs[:arguments]), *flags)
        return words(page.text), " ".join((outcome.out + outcome.err).split())

    return both
