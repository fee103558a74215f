"""The commands, figures and files in the manual are as it prints them. Its Python runs as doctests."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

from overfold.survey.plan import read_plan
from tests.reading import words

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", *MANUAL]
EXAMPLES = dict.fromkeys(["histories", "leaks", "opponents"], "/players") | {"review": "/review"}
NUMBER = r"\d+(?:[.,]\d+)*%?"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def commands(page):
    """Those that end a row of a table."""
    return re.findall(r"\| `overfold ([^`]*)` \|$", page.read_text("utf-8"), re.MULTILINE)


def worked_examples():
    """Each section that has figures in bold: the app's page or the commands that give them, and the figures."""
    for page in MANUAL:
        for section in page.read_text("utf-8").split("\n## ")[1:]:
            if figures := re.findall(rf"\*\*[+−]?({NUMBER})(?: bb(?:/100)?)?\*\*", section):
                lines = re.findall(r"^overfold (.*)", section, re.MULTILINE)
                name = f"{page.name}: {section.splitlines()[0]}"
                yield pytest.param(EXAMPLES.get(page.stem), lines, figures, id=name)


def anchors(page):
    """As GitHub names the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def printed(run, tmp_path, monkeypatch):
    """What a command prints for a reader who has the manual's files, and who calls when asked."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("c\n" * 3))
    shutil.copytree(ROOT / "tests/histories/samples", "hands")
    Path("spot.toml").write_text(blocks("docs/solver.md", "toml")[0])

    def printed(command):
        outcome = run("", *shlex.split(command))
        assert (outcome.code, bool(outcome.out)) == (0, True), (command, outcome.err)
        return outcome.err + outcome.out

    return printed


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands(printed, page):
    for command in commands(page):
        printed(command)


@pytest.mark.parametrize(("address", "lines", "figures"), list(worked_examples()))
def test_a_worked_example_quotes_its_figures_in_the_order_given(printed, client, address, lines, figures):
    output = words(client.get(address).text) if address else "".join(map(printed, lines))
    numbers = iter(re.findall(NUMBER, output))
    assert [figure for figure in figures if figure in numbers] == figures, output


def test_the_survey_file(tmp_path):
    (tmp_path / "a.toml").write_text(blocks("docs/survey.md", "toml")[0])
    plan = read_plan(tmp_path / "a.toml")
    assert (len(plan.batches[0].flops), len(plan.series)) == (25, 2)


def test_the_table_of_the_practice_survey(run):
    solved = {}
    for row in run("survey show practice --json").json["rows"]:
        solved.setdefault(row["matchup"], [str(row["flops"])]).append(f"{row['fold']:.0%}")
    section = (
        (ROOT / "docs/survey.md").read_text("utf-8").split("## The practice survey")[1].split("\n## ")[0]
    )
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if " position |" in line]
    assert {name.split(",")[0]: [flops, *folds] for name, _, flops, _, *folds in rows} == solved


def test_the_headline_on_folding_more_than_mdf_allows(run):
    gaps = {"oop": [], "ip": []}
    for row in run("survey show practice --json").json["rows"]:
        gaps[row["defender"]].append(round(100 * (row["fold"] - row["alpha"])))
    readme = (ROOT / "README.md").read_text("utf-8")
    assert f"{min(gaps['oop'])} to {max(gaps['oop'])} points more than MDF allows out of position" in readme
    assert f"within {max(map(abs, gaps['ip']))} points of it in position" in readme


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
