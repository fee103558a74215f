"""Try the Windows zip on Linux: ``python -m scripts.windows.wine [--tests PYTEST_ARGUMENTS]``.

It needs Debian's wine, wine64 and binutils-mingw-w64-x86-64. What Wine 8 lacks is added to its own Windows folder, in
build/wine, and never to the zip. ``--tests`` runs the test suite on the zip's Python in place of the trial.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.environment import ROOT, prepare
from scripts.windows.build import ZIP, fetch_python, install_wheels

PREFIX = ROOT / "build/wine"
_SYSTEM = PREFIX / "drive_c/windows/system32"
_LINKER = "x86_64-w64-mingw32-ld"
_SETTINGS = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Wine's own WMI hangs Python, and its C runtime lacks functions that numpy calls.
    "WINEDLLOVERRIDES": "wbemprox=;ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe=",
}


def wine(*command: str | Path) -> int:
    """Through a pipe, since Python under Wine cannot write to a file that it inherits."""
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "OVERFOLD"))
    }
    with subprocess.Popen(
        ["wine", *command],
        cwd=ROOT,
        env=environment | _SETTINGS,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout is not None
        while text := os.read(process.stdout.fileno(), 4096):
            sys.stdout.buffer.write(text)
            sys.stdout.flush()
    return process.returncode


def make_prefix() -> None:
    PREFIX.mkdir(parents=True, exist_ok=True)
    wine("winecfg", "-v", "win10")
    # As on some PCs.
    wine("reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
    with tempfile.TemporaryDirectory() as name:
        conda, forward = Path(name, "conda"), Path(name, "forward.def")
        fetch_python(conda)
        shutil.copy(conda / "ucrtbase.dll", _SYSTEM)
        # Wheels that are written in Rust take their random numbers from here.
        forward.write_text("LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        subprocess.run(
            [_LINKER, "--shared", "-e", "0", "-o", _SYSTEM / "bcryptprimitives.dll", forward], check=True
        )


def open_for_tests(app: Path) -> None:
    """Give the zip's Python the tools and the checkout, and let it heed the variables that tests set."""
    packages = app / "Lib/site-packages"
    install_wheels(prepare("requirements.txt", "requirements-dev.txt"), "requirements-dev.txt", packages)
    shutil.rmtree(packages / "overfold")
    # Wine 8 has no CopyFile2, which shutil would use.
    (packages / "checkout.pth").write_text(f"Z:{ROOT / 'src'}\nimport _winapi; del _winapi.CopyFile2\n")
    next(app.glob("*._pth")).unlink()


def main() -> int:
    if missing := [tool for tool in ("wine", _LINKER) if not shutil.which(tool)]:
        sys.exit(f"This needs {missing[0]}: apt install wine wine64 binutils-mingw-w64-x86-64")
    if not ZIP.exists():
        sys.exit("Build the zip first: python -m scripts.windows.build")
    if not (_SYSTEM / "bcryptprimitives.dll").exists():
        make_prefix()
    folder = PREFIX / "drive_c/Overfold"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.unpack_archive(ZIP, folder)
    python = folder / "app/python.exe"
    if sys.argv[1:2] == ["--tests"]:
        open_for_tests(python.parent)
        return wine(python, "-m", "pytest", *sys.argv[2:])
    return wine(python, "-u", "scripts/windows/trial.py", f"Z:{ZIP}")


if __name__ == "__main__":
    sys.exit(main())
