"""What import-linter cannot see of the layout."""

import ast
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

import overfold

ROOT = Path(overfold.__file__).parent
MODULES = {path.relative_to(ROOT): ast.parse(path.read_text("utf-8")) for path in ROOT.rglob("*.py")}
NAMED_TUPLE = {"_replace", "_fields", "_asdict", "_make"}


def private(name):
    return name.startswith("_") and not name.endswith("__") and name not in NAMED_TUPLE


def test_no_package_reads_anothers_underscored_names():
    defined, read = defaultdict(set), defaultdict(set)
    for path, module in MODULES.items():
        package = path.parts[0]
        for node in ast.walk(module):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                defined[package].add(node.name)
            elif isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
                defined[package].add(node.target.id)
            elif isinstance(node, ast.Attribute):
                (defined if isinstance(node.ctx, ast.Store) else read)[package].add(node.attr)
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("overfold"):
                assert not any(private(each.name) for each in node.names), path
    foreign = {
        (package, name) for package in read for name in read[package] - defined[package] if private(name)
    }
    assert foreign == {("system", "_exit")}  # That one is os._exit.


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path, module in MODULES.items():
        for node in module.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import overfold", "numpy"),
        ("main(['calc', '100', '66'])", "numpy"),
        ("main(['audit'])", "numba"),
        ("main(['audit', '--html', 'a.html'])", "fastapi"),
    ],
)
def test_light_commands_load_nothing_heavy(code, heavy, tmp_path):
    script = f"import sys, atexit; atexit.register(lambda: print({heavy!r} in sys.modules))\n"
    script += f"from overfold.cli import main; {code}"
    assert subprocess.check_output([sys.executable, "-c", script], text=True, cwd=tmp_path).endswith(
        "False\n"
    )
