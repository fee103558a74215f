"""The checkout's own virtual environment, made from pinned dependencies and kept in step with them."""

import hashlib
import os
import platform
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PYTHONS = ("3.11", "3.12", "3.13")
"""Those for which the pins have wheels on every system. An Intel Mac has none for later ones."""


def prepare(*pin_files: str, pip_options: Sequence[str] = ()) -> Path:
    """Return the environment's Python, after installing whatever it lacks."""
    stale = [name for name in pin_files if not _installed(name)]
    if PYTHON.exists() and not stale:
        return PYTHON
    print("Setting up Overfold in .venv. This happens once and takes a minute or two.", file=sys.stderr)
    is_unmade = not PYTHON.exists() or not any(VENV.glob("*.installed"))
    if is_unmade and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    pins = [argument for name in pin_files for argument in ("-r", name)]
    # Without a wheel, pip would try to compile these, and fail on something else.
    options = [
        "--quiet",
        "--disable-pip-version-check",
        "--only-binary=llvmlite,numba,numpy,scipy",
        *pip_options,
    ]
    command = [str(PYTHON), "-m", "pip", "install", *options, *pins, "-e", "."]
    pip = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if pip.returncode:
        sys.exit(f"{pip.stdout}{pip.stderr}\nThe dependencies did not install. {explain_failure(pip.stderr)}")
    for name in pin_files:
        _stamp(name).write_text(_digest(name))
    return PYTHON


def explain_failure(said: str) -> str:
    """From pip's errors. It says that a package is missing also when it could not ask for it."""
    missing = re.search(r"No matching distribution found for (\S+)", said)
    if "No space left" in said or "not enough space" in said:
        return "The disk is full; they need about 1 GB."
    if "Retrying" in said and (not missing or "(from versions: none)" in said):
        return "The package index could not be reached. Check the network connection and run this again."
    if missing:
        computer = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
        return (
            f"There is no build of {missing[1].rstrip(';')} for {computer}. "
            f"Try a 64-bit Python from {PYTHONS[0]} to {PYTHONS[-1]}, on Windows, macOS or Linux."
        )
    return "The lines above say why."


def _stamp(pin_file: str) -> Path:
    return VENV / f"{pin_file}.installed"


def _installed(pin_file: str) -> bool:
    return _stamp(pin_file).exists() and _stamp(pin_file).read_text() == _digest(pin_file)


def _digest(pin_file: str) -> str:
    """Changes when the pins or the project change, or the folder moves."""
    content = (ROOT / pin_file).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    return hashlib.sha256(content).hexdigest()
