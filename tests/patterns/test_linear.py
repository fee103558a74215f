"""Every regular expression in the source takes time in proportion to its text."""

import ast
import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

import overfold
from tests.patterns.backtracking import slow_text

SOURCE = Path(overfold.__file__).parent
ANCHORED = ("match", "fullmatch")
FUNCTIONS = (*ANCHORED, "compile", "search", "findall", "finditer", "split", "sub", "subn")
BUILT = {
    ("histories.readers.coinpoker", "words"): "_GAMES",
    ("histories.readers.stars_languages", "each.start"): "[each.start for each in LANGUAGES]",
    (
        "histories.readers.stars_languages",
        "words",
    ): "[key for each in LANGUAGES for key in (each.start, *each.header)]",
    ("histories.readers.stars_languages", "literal.format_map(groups)"): (
        "['^' + found.pattern + '$' for each in LANGUAGES for found, _ in _patterns(each.name)]"
    ),
    ("histories.starts", "each"): "[found.pattern for name in SEQUENCES for found in _anywhere(name)]",
    ("histories.starts", r"f'\\n([ \\t]*+)(?:{starts})'"): "[_at_line_starts().pattern]",
    ("histories.unknown", "mark"): "_LANGUAGES.values()",
    ("players.measured.comparing", "each"): "_PATTERNS.values()",
    (
        "text.lists",
        "separator",
    ): "[';', '/', ', | ,', ',| (?=allin)', _BEFORE_NUMBER, _BEFORE_WORD, _BEFORE_POT]",
    ("text.lists", "spaces"): "[_BEFORE_NUMBER, _BEFORE_WORD, _BEFORE_POT]",
    ("text.lists", r"f'\\D*{grouped}(,\\d{{3}})+(\\.\\d+)?\\D*'"): r"[r'\D*\d{1,3}(,\d{3})+(\.\d+)?\D*']",
}
"""By module and expression: the patterns that a function builds from its own variables.
A new one raises ``NameError`` until it is listed."""


def patterns_of(path):
    """Each pattern, with its line and the way in which it is used."""
    name = ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    names, nodes = vars(import_module(name)), list(ast.walk(ast.parse(path.read_text("utf-8"))))
    methods, assigned = defaultdict(set), {}
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    for node in nodes:
        match node, parents.get(node):
            case ast.Name(ctx=ast.Load()), ast.Attribute(attr="match" | "fullmatch" as method):
                methods[node.id].add(method)
            case ast.Name(ctx=ast.Load()), ast.Compare(ops=[ast.Is()]):
                pass
            case ast.Name(ctx=ast.Load()), _:
                methods[node.id].add("search")
            case ast.Assign(targets=[ast.Name(target)]), _:
                assigned[node.value] = target
            case ast.Assign(targets=[ast.Tuple(targets)], value=ast.Tuple(values)), _:
                assigned |= dict(zip(values, map(ast.unparse, targets), strict=False))
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(ast.Name("re"), function), [first, *_]) if function in FUNCTIONS:
                flags = sum(
                    getattr(re, each.attr)
                    for argument in (*node.args[1:], *node.keywords)
                    for each in ast.walk(argument)
                    if isinstance(each, ast.Attribute) and each.attr in re.RegexFlag.__members__
                )
                used = {function if function in ANCHORED else "search"}
                if function == "compile" and assigned.get(node, "").startswith("_"):
                    used = methods[assigned[node]]
                source = re.sub(r"re\.escape\(\w+\)", "0", ast.unparse(first))  # Any plain text will do.
                built = BUILT.get((name.removeprefix("overfold."), source))
                texts = eval(built or f"[{source}]", dict(names))
                yield from ((node.lineno, re.compile(text, flags), how) for text in texts for how in used)


@pytest.mark.parametrize(
    "path",
    [
        path
        for path in sorted(SOURCE.rglob("*.py"))
        if re.search(r"(?m)^\s*+(import|from) re\b", path.read_text("utf-8"))
    ],
    ids=lambda path: str(path.relative_to(SOURCE)),
)
def test_no_pattern_is_slow_on_a_long_run(path):
    slow = [
        f"line {line}: {how} {pattern.pattern!r} on {text[0]!r} and a run of {text[1]!r}"
        for line, pattern, how in patterns_of(path)
        if (text := slow_text(pattern, how))
    ]
    assert not slow, "\n".join(slow)


@pytest.mark.parametrize(
    ("slow", "linear", "method"),
    [
        (r"(?m)^\s*#Type", r"(?m)^[ \t]*#Type", "search"),
        (r"\d+/", r"(?<!\d)\d+/", "search"),
        (r"\[(.*?)\]", r"\[([^\[\]]*)\]", "search"),
        (r"\d*[.,]?\d+", r"(?:\d*[.,])?\d+", "fullmatch"),
        (r"(.+) \[(.+)\]", r"(.{1,99}) \[(.+)\]", "fullmatch"),
        (r"Seat: +(.+) won", r"Seat: ++(.+) won", "match"),
        (r"a(?=.*z)", r"a(?=.{0,99}z)", "search"),
    ],
)
def test_the_search_tells_a_slow_pattern_from_its_mended_form(slow, linear, method):
    assert slow_text(slow, method)
    assert not slow_text(linear, method)
