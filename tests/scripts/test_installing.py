"""The pins, what a failed install says, and what goes into the Windows zip."""

import json
import zipfile

import pytest
from packaging.requirements import Requirement

from scripts.environment import PYTHONS, ROOT, explain_failure
from scripts.windows import build

# As pip prints them.
RETRY = "WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError': /simple/numba/\n"
MISSING = (
    "ERROR: Could not find a version that satisfies the requirement numba==0.68.1 (from versions: {})\n"
    "ERROR: No matching distribution found for numba==0.68.1\n"
)
FULL = "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (RETRY + MISSING.format("none"), "Check the network"),
        (MISSING.format("0.62.0, 0.62.1"), "no build of numba==0.68.1 for Python 3."),
        (MISSING.format("none"), "no build of numba==0.68.1"),
        (RETRY + MISSING.format("0.62.1"), "no build of numba==0.68.1"),
        (RETRY + FULL, "disk is full"),
        ("ERROR: [Errno 13] Permission denied", "The lines above"),
    ],
)
def test_a_failed_install_names_its_cause(said, cause):
    assert cause in explain_failure(said)


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize(
    ("system", "machine"),
    [("win32", "AMD64"), ("darwin", "arm64"), ("darwin", "x86_64"), ("linux", "x86_64")],
)
def test_each_system_has_one_pin_of_each_package(python, system, machine):
    there = {"sys_platform": system, "platform_machine": machine, "python_full_version": f"{python}.0"}
    every = [Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines()]
    pins = [pin for pin in every if not pin.marker or pin.marker.evaluate(there)]
    wanted = {pin.name for pin in every} - (set() if system == "win32" else {"colorama"})
    assert sorted(pin.name for pin in pins) == sorted(wanted)
    (numba,) = (pin for pin in pins if pin.name == "numba")
    assert ("0.62.1" in numba.specifier) == ((system, machine) == ("darwin", "x86_64"))


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def add_wheel(packages, name, *files):
    write(packages / f"{name}-1.dist-info/METADATA", f"Name: {name}\nVersion: 1\nLicense-Expression: MIT\n")
    write(packages / f"{name}-1.dist-info/RECORD", "".join(f"{file},,\n" for file in files))
    for file in files:
        write(packages / file, f"The terms in {file}")


def test_all_that_is_shipped_has_its_licence(tmp_path):
    conda, packages = tmp_path / "conda", tmp_path / "app/Lib/site-packages"
    for name in ("openssl", "tk"):
        part = {"name": name, "version": "3", "license": "Own", "files": [f"Library/bin/{name}.dll"]}
        write(
            conda / f"conda-meta/{name}.json",
            json.dumps(part | {"extracted_package_dir": str(tmp_path / name)}),
        )
        write(tmp_path / name / "info/licenses/LICENSE", name)
    write(tmp_path / "app/DLLs/openssl.dll")
    add_wheel(packages, "fast", "fast-1.dist-info/licenses/terms", "fast/borrowed/COPYING", "fast/code.py")

    build.copy_licences(conda, packages, tmp_path / "Licences")
    assert (tmp_path / "Licences/List.txt").read_text() == "fast 1: MIT\nopenssl 3: Own\n"
    assert (tmp_path / "Licences/openssl/LICENSE").read_text() == "openssl"
    terms = (tmp_path / "Licences/fast/LICENSE.txt").read_text()
    assert [word in terms for word in ("licenses/terms", "COPYING", "code.py")] == [True, True, False]

    add_wheel(packages, "bare", "bare.py")
    with pytest.raises(SystemExit, match="bare brings no licence"):
        build.copy_licences(conda, packages, tmp_path / "Again")


def test_the_zip_opens_on_its_launcher_and_has_no_path_too_long(tmp_path, monkeypatch):
    for name in ("Overfold.cmd", "app/python.exe"):
        write(tmp_path / "zip" / name)
    build.pack(tmp_path / "zip", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.namelist() == ["Overfold.cmd", "app/python.exe"]
    monkeypatch.setattr(build, "LONGEST_PATH", 13)
    with pytest.raises(SystemExit, match=r"app/python\.exe"):
        build.pack(tmp_path / "zip", tmp_path / "a.zip")
