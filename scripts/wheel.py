"""Prove the wheel: build it, install it outside the checkout, and use every command and page from there.

The new environment borrows its dependencies from this one, so nothing is downloaded. With ``--git`` it is a whole
install from this repository's last commit, dependencies included.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
import urllib.request
import venv
from pathlib import Path

from scripts.browsing import serving
from scripts.environment import ROOT

_SPOT = "--board Ks9h5d2c7h --range AA,43s --vs QQ --pot 100 --bet 66"
_COMMANDS = (
    "calc 100 66", "odds 166 66", "streets 100 1300", "icm --stacks 5,3 --prizes 9", "ranges", "range 15%",
    "equity AA KK", f"defend {_SPOT}", f"bluff {_SPOT}", "solve --board Ks9h5d2c7h --oop btn_open --ip QQ",
    "survey show", "survey list", "train --count 1", "progress", "import hands",
    "audit --html audit.html", "results", "hands", "assume hands",
    "review hands/pokerstars.txt --oop AA --ip AQs",
)  # fmt: skip
_PAGES = (
    "", "streets", "icm", "ranges", "solver", "survey", "train", "progress", "players", "review", "exploit", "learn",
    "vendor/plotly.js",
)  # fmt: skip


def install(folder: Path, *, from_git: bool) -> Path:
    """Returns the new environment's Python."""
    venv.create(folder / "env")
    python = folder / "env" / Path(sys.executable).relative_to(sys.prefix)
    pip = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        str(python),
        "install",
        "--quiet",
        "--disable-pip-version-check",
    ]
    if from_git:
        subprocess.run([*pip, f"git+{ROOT.as_uri()}"], check=True)
    else:
        subprocess.run(
            [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], check=True, cwd=ROOT
        )
        subprocess.run([*pip, "--no-deps", "--no-index", *folder.glob("*.whl")], check=True)
        (next(folder.glob("env/**/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return python


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        python = install(folder, from_git="--git" in sys.argv)
        package = next(folder.glob("env/**/site-packages/overfold"))
        installed = set(package.rglob("*"))
        for path in (package, *installed):
            path.chmod(path.stat().st_mode & ~0o222)
        (folder / "hands").symlink_to(ROOT / "tests/histories/samples")
        os.chdir(folder)
        os.environ.pop("PYTHONPATH", None)
        os.environ["OVERFOLD_HOME"] = name
        os.environ["OVERFOLD_NO_GRADE"] = "1"  # It would still be writing here when the folder is removed.
        found = subprocess.check_output(
            [python, "-c", "import overfold; print(overfold.__file__)"], text=True
        )
        assert Path(found.strip()).parent.samefile(package), found
        for command in _COMMANDS:
            subprocess.run(
                [python.with_name("overfold"), *command.split()],
                input=b"c\n",
                stdout=subprocess.DEVNULL,
                check=True,
            )
        web = ROOT / "src/overfold/web"
        assets = [f"static/{path.name}" for path in web.glob("static/*")]
        assets += [f"static/{path.parts[-3]}/{path.name}" for path in web.glob("pages/*/static/*")]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with serving(folder, python=str(python)) as address:
            for page in (*_PAGES, *assets):
                opener.open(f"{address}/{page}").close()
        # Root ignores the permissions, so look as well: nothing may have been written there.
        assert set(package.rglob("*")) == installed
        os.chdir(ROOT)
    print(
        f"The installed package ran {len(_COMMANDS)} commands and served {len(_PAGES) + len(assets)} pages and files."
    )


if __name__ == "__main__":
    main()
