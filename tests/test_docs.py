"""The commands and files in the manual work as they are printed. Its Python runs as doctests."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

from overfold.survey.plan import read_plan

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def commands(page):
    """Those that end a row of a table."""
    return re.findall(r"\| `overfold ([^`]*)` \|$", page.read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands(run, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("c\n" * 3))
    shutil.copytree(ROOT / "tests/histories/samples", "hands")
    Path("spot.toml").write_text(blocks("docs/solver.md", "toml")[0])
    for command in commands(page):
        outcome = run("", *shlex.split(command))
        assert (outcome.code, bool(outcome.out)) == (0, True), (command, outcome.err)


def test_the_survey_file(tmp_path):
    (tmp_path / "a.toml").write_text(blocks("docs/survey.md", "toml")[0])
    plan = read_plan(tmp_path / "a.toml")
    assert (len(plan.batches[0].flops), len(plan.series)) == (25, 2)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
