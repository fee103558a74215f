"""Windows, older processors and containers, by simulation."""

import mimetypes
import os
import re
import shutil
import signal
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from fastapi.testclient import TestClient

from overfold import Spot, solve
from overfold.solver import cache
from overfold.solver.kept import cache_folder
from overfold.system import resources
from overfold.text.commands import command
from overfold.web.app import create_app

ROOT = Path(__file__).parents[2]


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, capture_output=True, check=True
    )


def test_half_precision_on_a_processor_without_f16c(tmp_path):
    (tmp_path / "convert.py").write_text("""if True:
        import sys, numba, numpy as np
        from overfold.kernels.vectors import load, store

        @numba.njit
        def copy(source, target):
            for at in range(0, len(source), 16):
                store(target, at, load(source, at))

        floats = np.load(sys.argv[1])
        halves, back = np.zeros(len(floats), np.uint16), np.zeros_like(floats)
        copy(floats, halves)
        copy(halves, back)
        np.save(sys.argv[1], [halves.view(np.float16), back])""")
    dealer = np.random.default_rng(1)
    floats = (dealer.normal(size=4096) * 10 ** dealer.uniform(-9, 6, 4096)).astype(np.float32)
    np.save(tmp_path / "a.npy", floats)
    python(tmp_path / "convert.py", tmp_path / "a.npy", NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
    halves, back = np.load(tmp_path / "a.npy")
    assert back.tolist() == halves.tolist()
    assert (
        np.mean(halves == floats.clip(-65504, 65504).astype(np.float16)) > 0.999
    )  # A tie may round the other way.


def test_without_a_writable_cache_nothing_is_cached_elsewhere(tmp_path):
    (tmp_path / "file").touch()
    code = "from overfold.equity.showdown import _pots_won; print(_pots_won.stats.cache_path)"
    assert python("-c", code, NUMBA_CACHE_DIR=str(tmp_path / "file/cache")).stdout.strip() == b"None"


def test_an_install_elsewhere_has_the_same_cache_unless_its_kernels_differ(tmp_path):
    code = "from overfold.equity.showdown import _pots_won; print(_pots_won.stats.cache_path)"
    copy = shutil.copytree(
        ROOT / "src/overfold", tmp_path / "overfold", ignore=shutil.ignore_patterns("*.survey")
    )
    here = python("-c", code, NUMBA_CACHE_DIR=str(tmp_path)).stdout
    elsewhere = {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    assert python("-c", code, **elsewhere).stdout == here
    with (copy / "kernels/vectors.py").open("a") as helpers:
        helpers.write("# Changed.")
    assert python("-c", code, **elsewhere).stdout != here


def test_a_containers_limit_counts_less_what_is_in_use(tmp_path, monkeypatch):
    for name, text in (("max", "1000"), ("current", "900"), ("stat", "anon 700\ninactive_file 150")):
        (tmp_path / f"memory.{name}").write_text(text)
    monkeypatch.setattr(resources, "CGROUP", tmp_path)
    assert resources.free_memory() == 250
    (tmp_path / "memory.max").write_text("max")
    assert resources.free_memory() > 10**6


@pytest.mark.skipif(sys.platform != "linux", reason="sets an address-space limit")
def test_a_tree_past_ulimit_is_refused():
    command = (
        f'ulimit -v 3000000; "{sys.executable}" -m overfold solve --board Ks9h5d --oop random --ip random'
    )
    command += " --flop-bet 33%,75%,150%"
    result = subprocess.run(["bash", "-c", command], capture_output=True, text=True, check=False)
    assert (result.returncode, "is free. To cut it" in result.stderr) == (2, True)


def test_an_old_code_page_gets_plain_signs():
    shown = python(
        "-m", "overfold", "calc", "100", "66", "--fold-equity", "10%", PYTHONIOENCODING="cp1252"
    ).stdout
    assert b"Semi-bluff: -49.4" in shown
    assert b"?" not in shown


@pytest.mark.parametrize("code_page", ["cp1252", "cp1251", "cp850", "cp936"])
def test_the_bars_halves_differ_in_any_code_page(code_page):
    shown = python("-m", "overfold", "calc", "100", "300", PYTHONIOENCODING=code_page).stdout.decode(
        code_page
    )
    bar = re.search(r"defend (\S+) fold", shown)[1]
    assert [len(list(run)) for _, run in groupby(bar)] == [10, 30]


def test_scripts_have_their_type_whatever_the_registry_says(monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("a.js")[0] == "text/plain"
    client = TestClient(create_app(None), base_url="http://127.0.0.1")
    paths = ("static/live.js", "vendor/plotly.js", "static/base.css", "static/icon.svg")
    types = [client.head(path).headers["content-type"].partition(";")[0] for path in paths]
    assert types == ["text/javascript", "text/javascript", "text/css", "image/svg+xml"]


@pytest.mark.parametrize(
    ("system", "name", "quoted"),
    [
        ("linux", "Ann on winamax", "'Ann on winamax'"),
        ("win32", "Ann on winamax", '"Ann on winamax"'),
        ("win32", "Ann,B", '"Ann,B"'),
        ("win32", "Ca$hKing", '"Ca`$hKing"'),
    ],
)
def test_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, system, name, quoted):
    monkeypatch.setattr(sys, "platform", system)
    assert command("leaks", hero=name, site="winamax") == f"overfold leaks --hero {quoted} --site winamax"


def test_on_windows_the_launcher_waits_for_its_child_after_ctrl_c(monkeypatch):
    def child(_):
        signal.raise_signal(signal.SIGINT)
        return 7

    monkeypatch.setattr("scripts.environment.prepare", lambda *_: "python")
    monkeypatch.setattr(subprocess, "call", child)
    code, before = compile((ROOT / "run").read_text(), "run", "exec"), signal.getsignal(signal.SIGINT)
    try:
        with monkeypatch.context() as windows:
            windows.setattr(os, "name", "nt")
            with pytest.raises((SystemExit, KeyboardInterrupt)) as stop:
                exec(code, {})
    finally:
        signal.signal(signal.SIGINT, before)
    assert stop.value.args == (7,)


def test_a_cached_solution_is_improved_while_a_download_holds_it_open(monkeypatch):
    spot = Spot("Ks9h5d2c7h", "AA,43s", "QQ")
    key = cache.keep(solve(spot, max_iterations=2))
    held, replace, unlink = cache.path_of(key), Path.replace, Path.unlink

    def in_use(*_):
        raise PermissionError

    with monkeypatch.context() as windows:
        windows.setattr(Path, "replace", lambda path, to: in_use() if to == held else replace(path, to))
        windows.setattr(
            Path, "unlink", lambda path, **more: in_use() if path == held else unlink(path, **more)
        )
        cache.keep(solve(spot))
    assert cache.fetch(key).converged
    cache.keep(solve(spot))
    assert list(cache_folder().iterdir()) == [cache.path_of(key)]
