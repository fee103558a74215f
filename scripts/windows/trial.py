"""Use the zip as a player would, on Windows: ``python scripts/windows/trial.py ZIP``.

It needs only the standard library, so the zip's own Python can run it. All goes through Overfold.cmd, in folders whose
names have spaces, accents and brackets. Your own data is not touched.
"""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

SAMPLES = Path(__file__).parents[2] / "tests/histories/samples"
PATIENCE = 900
_NO_WINDOW = 0x08000000
_TURN = {"board": "Ks9h5d2c", "oop_range": "bb_call_vs_btn", "ip_range": "btn_open"}
_SOLVE = "solve --board Ks9h5d2c --oop bb_call_vs_btn --ip btn_open --json"
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Player:
    """Someone who has unpacked the zip, and whose browser notes each address that it is given."""

    def __init__(self, archive: Path, desk: Path) -> None:
        self.archive, self.desk, self.folder = archive, desk, desk / "Téléchargements & co" / "Overfold (1)"
        shutil.unpack_archive(archive, self.folder)
        shutil.copytree(SAMPLES, desk / "mains jouées", copy_function=shutil.copyfile)
        (desk / "browser.cmd").write_text('@echo %1>> "%~dp0visited.txt"\n')
        (desk / "visited.txt").touch()
        self.environment = {name: value for name, value in os.environ.items() if "OVERFOLD" not in name} | {
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(desk / "Données"),
            "BROWSER": str(desk / "browser.cmd"),
            "PYTHONHOME": str(desk),  # As another Python may have left it.
        }

    def start(self, words: str = "") -> subprocess.Popen[bytes]:
        """In a console of its own, as after a double-click."""
        return subprocess.Popen(
            f'cmd /s /c ""{self.folder / "Overfold.cmd"}" {words}"',
            cwd=self.desk,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            creationflags=_NO_WINDOW,
        )

    def run(self, words: str, code: int = 0) -> str:
        process = self.start(words)
        out, errors = process.communicate(timeout=PATIENCE)
        assert process.returncode == code, (words, process.returncode, out, errors)
        return (errors if code else out).decode("ascii", "replace")

    def ask(self, words: str) -> Any:
        return json.loads(self.run(words))

    def visited(self) -> list[str]:
        return (self.desk / "visited.txt").read_text().split()

    def is_busy(self) -> bool:
        """Windows lets nobody write to a program that is running."""
        try:
            (self.folder / "app/python.exe").open("r+b").close()
        except PermissionError:
            return True
        return False


def until(is_so: Callable[[], object]) -> None:
    end = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < end, "It took too long."
        time.sleep(0.5)


def fetch(address: str, method: str = "GET", body: bytes | None = None) -> tuple[str, bytes]:
    request = urllib.request.Request(address, body, {"Content-Type": "application/json"}, method=method)
    with _OPENER.open(request, timeout=PATIENCE) as reply:
        return reply.headers.get_content_type(), reply.read()


def run_job(api: str, route: str, body: object) -> Any:
    job = json.loads(fetch(api + route, "POST", json.dumps(body).encode())[1])
    while job["state"] in ("waiting", "running"):
        time.sleep(0.5)
        job = json.loads(fetch(f"{api}jobs/{job['id']}")[1])
    assert job["state"] == "done", job
    return job["result"]


def press_ctrl_c(process: subprocess.Popen[bytes]) -> tuple[bytes, bytes]:
    """Only a process in the same console can. The command prompt may then ask whether to stop."""
    subprocess.run([sys.executable, __file__, "--ctrl-c", str(process.pid)], check=True)
    return process.communicate(b"y\r\n", timeout=PATIENCE)


def _send_ctrl_c(pid: int) -> None:
    windows = ctypes.CDLL("kernel32")
    windows.FreeConsole()
    assert windows.AttachConsole(pid)
    windows.SetConsoleCtrlHandler(None, True)
    assert windows.GenerateConsoleCtrlEvent(0, 0)


def the_calculator_in_a_pipe(player: Player) -> None:
    shown = player.run("calc 100 100")
    assert f"defend {'#' * 20}{'.' * 20} fold" in shown, shown
    assert "must be" in player.run("calc 0 100", code=2)


def an_import(player: Player) -> None:
    first, again = (player.ask('import "mains jouées" --no-grade --json') for _ in range(2))
    assert first["imported"] == again["duplicates"] > 20, (first, again)


def a_solve_on_two_threads(player: Player) -> None:
    one, two = (player.ask(f"{_SOLVE} --threads {threads}") for threads in (1, 2))
    assert two["converged"]
    assert one["ev"] == two["ev"]
    assert abs(sum(two["ev"]) - 5.5) < 1e-3


def ctrl_c_keeps_a_solve(player: Player) -> None:
    solving = player.start(f"{_SOLVE} --target 0.0001% --max-iterations 1000000")
    assert solving.stderr is not None
    solving.stderr.readline()  # Its first word of progress.
    out, errors = press_ctrl_c(solving)
    kept, _ = json.JSONDecoder().raw_decode(out.decode("ascii", "replace"))
    assert kept["iterations"] > 0, errors
    assert not kept["converged"]


def a_bulk_review_with_workers(player: Player) -> None:
    graded = player.ask("review --all --hero all --limit 3 --workers 2 --json")
    assert (graded["reviewed"], graded["failed"]) == (3, []), graded


def the_app_and_its_jobs(player: Player) -> None:
    window = player.start()
    until(lambda: player.visited() or window.poll() is not None)
    assert window.poll() is None, window.communicate()
    (address,) = player.visited()
    for page in ("", "ranges", "solver", "solver/preflop", "survey", "train", "players", "review", "learn"):
        assert fetch(address + page)[0] == "text/html"
    assert fetch(address + "static/live.js")[0] == fetch(address + "vendor/plotly.js")[0] == "text/javascript"

    api = address + "api/v1/"
    run_job(api, "solutions", {"spot": _TURN})
    fetch(api + "imports/dropped?name=mains.txt", "PUT", (SAMPLES / "pokerstars.txt").read_bytes())
    assert run_job(api, "imports/dropped", None)["duplicates"] > 0

    assert "already" in player.run("")  # A second double-click.
    assert player.visited() == [address, address]
    assert player.is_busy()
    out, errors = press_ctrl_c(window)
    assert b"Keep this window open" in out
    assert b"Traceback" not in errors, errors
    until(lambda: not player.is_busy())


def a_newer_zip_finds_the_data(player: Player) -> None:
    before = player.ask("imports --json")
    shutil.rmtree(player.folder)
    player.folder = player.desk / "Overfold plus récent"
    shutil.unpack_archive(player.archive, player.folder)
    assert player.ask("imports --json") == before
    assert (player.desk / "Données/overfold/overfold/overfold.db").exists()


def a_failure_stays_on_screen(player: Player) -> None:
    for lost, last_words, reason in (
        ("app/Lib/site-packages/typer", b"The lines above say why", b"typer"),
        ("app", b"Extract All", b""),
    ):
        shutil.rmtree(player.folder / lost)
        window = player.start()
        assert window.stdout is not None
        assert any(last_words in line for line in window.stdout)
        time.sleep(2)
        assert window.poll() is None
        assert reason in window.communicate(b"\r\n", timeout=PATIENCE)[1]


STEPS = (
    the_calculator_in_a_pipe,
    an_import,
    a_solve_on_two_threads,
    ctrl_c_keeps_a_solve,
    a_bulk_review_with_workers,
    the_app_and_its_jobs,
    a_newer_zip_finds_the_data,
    a_failure_stays_on_screen,
)


def main(archive: Path) -> None:
    ctypes.CDLL("kernel32").SetConsoleCtrlHandler(
        None, False
    )  # If this one ignores Ctrl-C, so would its children.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        player = Player(archive, Path(name, "Mon bureau"))
        for step in STEPS:
            start = time.monotonic()
            step(player)
            print(f"Passed: {step.__name__.replace('_', ' ')} ({time.monotonic() - start:.0f} s)")


if __name__ == "__main__":
    if sys.argv[1] == "--ctrl-c":
        _send_ctrl_c(int(sys.argv[2]))
    else:
        main(Path(sys.argv[1]))
