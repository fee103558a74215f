"""A count of one never meets a plural: "1 hands". Counts go through ``counted``, in Python, templates and scripts."""

import re
from pathlib import Path

import pytest

import overfold

ROOT = Path(overfold.__file__).parent
THINGS = (
    "hands|flops|boards|rivers|combos|spots|decisions|mistakes|iterations|solves|times|files|answers|runs|locks|"
    "rows|imports|players|opponents|heroes|sites|sessions|questions|cards|days"
)
ALSO_VERBS = "bets|calls|folds|raises|bluffs|checks"
BEFORE_PLURAL = re.compile(
    rf"\{{([^{{}}]*)(?:\}}\}}(?:</b>)?\s+|\}} )(?:\{{\{{[^{{}}]*\}}\}})?(?:(?:more|surveyed|imported|river|such) )?"
    rf"(?:({THINGS})|{ALSO_VERBS})\b"
)
A_COUNT = re.compile(r":,|len\(|length|thousands|toLocaleString|count")
NOT_A_COUNT = re.compile(r"[A-Z_]+(:,)?|.*(percent|counted|['\"]).*|texture|street|suits")
NEVER_ONE = {"{len(heroes)} heroes", "{defenders} players", "{chips(weight)} combos"}


def bare_counts(source):
    """Whatever is filled in just before a plural, unless it is a constant, a share or a word."""
    return [
        found[0]
        for found in BEFORE_PLURAL.finditer(source)
        if found[0] not in NEVER_ONE
        and (found[2] or A_COUNT.search(found[1]))
        and not NOT_A_COUNT.fullmatch(found[1].strip())
    ]


@pytest.mark.parametrize(
    "source",
    [
        'f"{total} hands"',
        'f"{row.faced:,} bets"',
        '"{:,} hands".format(total)',
        "{{ rows | length }}\n  surveyed flops",
        '{{ total | thousands }} {{ "tournament " if tournament }}hands',
        "`${removed.toLocaleString()} hands removed`",
    ],
)
def test_a_bare_count_is_found(source):
    assert len(bare_counts(source)) == 1


def test_no_count_is_written_before_a_fixed_plural():
    sources = [path for kind in ("py", "html", "js") for path in ROOT.rglob(f"*.{kind}")]
    found = {path.relative_to(ROOT).as_posix(): bare_counts(path.read_text("utf-8")) for path in sources}
    assert "web/static/editor.js" in found
    assert {path: counts for path, counts in found.items() if counts} == {}
