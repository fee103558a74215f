"""Build dist/Overfold-VERSION-windows.zip, on any system: ``python -m scripts.windows.build``. It needs micromamba.

The zip holds conda-forge's Python, the pinned wheels, Overfold and everyone's licences.
"""

import json
import runpy
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

from scripts.environment import ROOT, prepare

PYTHON = "3.12.14"
VERSION = runpy.run_path(str(ROOT / "src/overfold/version.py"))["__version__"]
ZIP = ROOT / "dist" / f"Overfold-{VERSION}-windows.zip"
LONGEST_PATH = 130
"""Windows allows 260 characters, and the player's own folders need some of them."""

_HERE = Path(__file__).parent
_STEM = "python" + "".join(PYTHON.split(".")[:2])
# Windows 10 and later have the C runtime itself (ucrtbase and the api-ms files).
_BESIDE_PYTHON = (
    "python.exe",
    "python3*.dll",
    "vcruntime140*.dll",
    "msvcp140.dll",
    "vcomp140.dll",
    "zlib.dll",
)
_BESIDE_MODULES = ("ffi-*.dll", "lib*.dll", "sqlite3.dll")
_UNUSED = shutil.ignore_patterns(
    "__pycache__",
    "site-packages",
    "test",
    "_test*",
    "ensurepip",
    "idlelib",
    "lib2to3",
    "tkinter",
    "_tkinter.pyd",
    "turtle*",
)


def build() -> Path:
    tools = prepare("requirements.txt", "requirements-dev.txt")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        conda, folder = work / "conda", work / "zip"
        fetch_python(conda)
        _copy_python(conda, folder / "app")
        packages = folder / "app/Lib/site-packages"
        install_wheels(tools, "requirements.txt", packages)
        for tests in list(packages.glob("*/**/tests")):
            shutil.rmtree(tests, ignore_errors=True)  # Some lie within others.
        subprocess.run([tools, "-m", "hatchling", "build", "-t", "wheel", "-d", work], check=True, cwd=ROOT)
        shutil.unpack_archive(next(work.glob("*.whl")), packages, "zip")
        copy_licences(conda, packages, folder / "Licences")
        shutil.copytree(ROOT / "docs", folder / "Manual")
        for each in ("Overfold.cmd", "Read me.txt"):
            (folder / each).write_text((_HERE / each).read_text("ascii"), "ascii", newline="\r\n")
        pack(folder, ZIP)
    return ZIP


def fetch_python(prefix: Path) -> None:
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba, which fetches Python for Windows from conda-forge.")
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", "-qy", "-p", prefix, *source, f"python={PYTHON}"], check=True)


def _copy_python(conda: Path, app: Path) -> None:
    for name in ("DLLs", "Lib"):
        shutil.copytree(conda / name, app / name, ignore=_UNUSED)
    # Each library goes where Windows looks first, so that none is ever taken from the PATH.
    for source, patterns, target in (
        (conda, _BESIDE_PYTHON, app),
        (conda / "Library/bin", _BESIDE_MODULES, app / "DLLs"),
    ):
        for pattern in patterns:
            for library in source.glob(pattern):
                shutil.copy(library, target)
    # With this file, Python heeds no other Python's registry keys, variables or packages.
    (app / f"{_STEM}._pth").write_text("DLLs\nLib\nLib/site-packages\n")


def install_wheels(tools: Path, pin_file: str, packages: Path) -> None:
    """By uv, since pip would read the pins' markers for the system that it runs on."""
    target = [
        "--python-platform",
        "x86_64-pc-windows-msvc",
        "--python-version",
        PYTHON,
        "--target",
        str(packages),
    ]
    options = ["--quiet", "--only-binary", ":all:", "--link-mode", "copy"]
    subprocess.run(
        [tools, "-m", "uv", "pip", "install", *options, *target, "-r", ROOT / pin_file], check=True
    )
    shutil.rmtree(packages / "bin", ignore_errors=True)  # These launchers name the builder's own Python.


def copy_licences(conda: Path, packages: Path, folder: Path) -> None:
    """A folder for each part, and a list. A wheel that brings no licence stops the build."""
    folder.mkdir()
    listed = []
    for record in conda.glob("conda-meta/*.json"):
        part = json.loads(record.read_text("utf-8"))
        if not any(_is_shipped(Path(file), packages.parents[1]) for file in part["files"]):
            continue
        listed.append(f"{part['name']} {part['version']}: {part['license']}")
        if (
            texts := Path(part["extracted_package_dir"], "info/licenses")
        ).exists():  # SQLite is in the public domain.
            shutil.copytree(texts, folder / part["name"])
    for wheel in metadata.distributions(path=[str(packages)]):
        files = [file for file in wheel.files or () if _is_licence(file) and (packages / file).exists()]
        if not files:
            sys.exit(f"{wheel.name} brings no licence.")
        name = (wheel.metadata.get_all("License-Expression") or ["see its file"])[0]
        listed.append(f"{wheel.name} {wheel.version}: {name}")
        texts_of = [f"==== {file}\r\n\r\n".encode() + (packages / file).read_bytes() for file in files]
        (folder / wheel.name).mkdir()
        (folder / wheel.name / "LICENSE.txt").write_bytes(b"\r\n\r\n".join(texts_of))
    (folder / "List.txt").write_text("\n".join(sorted(listed, key=str.lower)) + "\n", "utf-8", newline="\r\n")


def _is_shipped(file: Path, app: Path) -> bool:
    return file.suffix == ".dll" and any((place / file.name).exists() for place in (app, app / "DLLs"))


def _is_licence(file: metadata.PackagePath) -> bool:
    return "licenses" in file.parts or file.name.upper().startswith(
        ("LICENSE", "LICENCE", "COPYING", "NOTICE")
    )


def pack(folder: Path, archive: Path) -> None:
    """With no folder around it all: "Extract All" makes one."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    if len(longest := max(names, key=len)) > LONGEST_PATH:
        sys.exit(f"Windows may refuse a path as long as {longest}")
    archive.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as file:
        for name in names:
            file.write(folder / name, name)


if __name__ == "__main__":
    print(f"Wrote {build()}, {ZIP.stat().st_size / 1e6:.0f} MB.")
