"""Rewrite the pins after a change to pyproject.toml, and check that each has a wheel on every system.

``.venv/bin/python -m scripts.pins``. With ``--check`` it only checks; other arguments go to uv, such as ``--upgrade``.
"""

import subprocess
import sys
from pathlib import Path

from scripts.environment import PYTHONS, ROOT, prepare

SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


def _compile(tools: Path, *arguments: str) -> bool:
    command = [
        str(tools),
        "-m",
        "uv",
        "pip",
        "compile",
        "--quiet",
        "--no-header",
        "--no-annotate",
        *arguments,
    ]
    return not subprocess.call(command, cwd=ROOT, stdout=subprocess.DEVNULL)


def rewrite(tools: Path, options: list[str]) -> bool:
    everywhere = ["pyproject.toml", "--universal", "--python-version", PYTHONS[0], *options]
    return _compile(tools, *everywhere, "-o", "requirements.txt") and _compile(
        tools, *everywhere, "--all-extras", "-c", "requirements.txt", "-o", "requirements-dev.txt"
    )


def without_wheels(tools: Path) -> list[str]:
    wheels = ["requirements.txt", "--only-binary=:all:"]
    return [
        f"Python {python} on {system}"
        for system in SYSTEMS
        for python in PYTHONS
        if not _compile(tools, *wheels, f"--python-platform={system}", f"--python-version={python}")
    ]


if __name__ == "__main__":
    only_check = "--check" in sys.argv
    # Until they are rewritten, the pins may not go with pyproject.toml, and so cannot be installed.
    tools = prepare("requirements.txt", "requirements-dev.txt") if only_check else Path(sys.executable)
    if not only_check and not rewrite(tools, sys.argv[1:]):
        sys.exit("The dependencies in pyproject.toml do not go together.")
    if missing := without_wheels(tools):
        sys.exit("A pin has no wheel for:\n" + "\n".join(missing))
    print(f"Every pin has a wheel on {len(SYSTEMS)} systems, for Python {', '.join(PYTHONS)}.")
