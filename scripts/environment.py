"""The checkout's own virtual environment, made from pinned dependencies and kept in step with them."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*pin_files: str, pip_options: Sequence[str] = ()) -> Path:
    """Return the environment's Python, after installing whatever it lacks."""
    stale = [name for name in pin_files if not _installed(name)]
    if PYTHON.exists() and not stale:
        return PYTHON
    print("Setting up Overfold in .venv. This happens once and takes a minute or two.", file=sys.stderr)
    if not PYTHON.exists() or not any(VENV.glob("*.installed")):
        _run(
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv",
        )
    pins = [argument for name in pin_files for argument in ("-r", name)]
    options = ["--quiet", "--disable-pip-version-check", *pip_options]
    _run(
        [str(PYTHON), "-m", "pip", "install", *options, *pins, "-e", "."],
        "The dependencies did not install. Check the network connection and run this again.",
    )
    for name in pin_files:
        _stamp(name).write_text(_digest(name))
    return PYTHON


def _stamp(pin_file: str) -> Path:
    return VENV / f"{pin_file}.installed"


def _installed(pin_file: str) -> bool:
    return _stamp(pin_file).exists() and _stamp(pin_file).read_text() == _digest(pin_file)


def _digest(pin_file: str) -> str:
    """Changes when the pins or the project change, or the folder moves."""
    content = (ROOT / pin_file).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    return hashlib.sha256(content).hexdigest()


def _run(command: list[str], advice: str) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(advice)
