"""Counts the steps that a backtracking matcher takes to fail, and looks for a text on which they grow too fast.

Nothing is timed. A match that fails has tried every path through the pattern, so the steps are the number of paths,
which is counted position by position without walking them.
"""

import re
from collections import Counter
from itertools import accumulate
from re import _compiler, _parser
from re._constants import (
    ANY,
    ASSERT,
    ASSERT_NOT,
    AT,
    ATOMIC_GROUP,
    BRANCH,
    GROUPREF,
    LITERAL,
    MAX_REPEAT,
    MAXREPEAT,
    MIN_REPEAT,
    POSSESSIVE_REPEAT,
    SUBPATTERN,
)

REPEATS = (MAX_REPEAT, MIN_REPEAT, POSSESSIVE_REPEAT)
SLACK = 2
"""A repeat with a limit is cut to this many optional rounds, so that short texts reach the limit."""
USUAL = " \n1aA.,"
END = "\n\0"


class Matcher:
    def __init__(self, pattern, method):
        """``method`` is ``match``, ``fullmatch`` or, for all that scan a text, ``search``."""
        self.pattern, self.method = pattern, method
        self.tree = _parser.parse(pattern.pattern, pattern.flags)
        self.alphabet = list(dict.fromkeys(USUAL + pattern.pattern))
        self._compiled = {}

    def slow_text(self):
        """A start and a run that take more than linear steps, or None."""
        for start, run in dict.fromkeys(self._runs(self.tree, "", [])):
            if run and self._curves(start, run, 3) and self._curves(start, run, 20):
                return start, run
        return None

    def _curves(self, start, run, length):
        """Whether a third stretch of this length adds clearly more steps than the second did."""
        one, two, three = (self._steps_on_run(start, run, times * length) for times in (1, 2, 3))
        return three - two > 1.1 * (two - one) > 0

    def _steps_on_run(self, start, run, length):
        self.text, self.steps = start + run * length + END, 1
        if self.method == "search":
            starts = set(range(len(self.text)))
            for found in self.pattern.finditer(self.text):
                starts -= {found.start(), *range(*found.span())}
        else:
            starts = [] if getattr(self.pattern, self.method)(self.text) else [0]
        self._walk(self.tree, dict.fromkeys(starts, 1))
        return self.steps

    def _walk(self, items, paths):
        """From the number of paths that have come to each position, the same after these items."""
        for item in items:
            if not paths:
                break
            self.steps += sum(paths.values())
            paths = self._step(item, paths)
        return paths

    def _step(self, item, paths):
        kind, value = item
        after = Counter()
        if kind is SUBPATTERN:
            return self._walk(value[-1], paths)
        if kind is BRANCH:
            for branch in value[1]:
                after.update(self._walk(branch, paths))
            return after
        if kind in (MAX_REPEAT, MIN_REPEAT):
            return self._repeat(*value, paths)
        if kind is POSSESSIVE_REPEAT:  # It is scanned all the same, but only one path leaves it.
            self._repeat(*value, paths)
        elif kind is ATOMIC_GROUP:
            self._walk(value, paths)
        elif kind in (ASSERT, ASSERT_NOT) and value[0] > 0:
            self._walk(value[1], paths)
        match = self._alone(item).match
        for at, count in paths.items():
            if found := match(self.text, at):
                after[found.end()] += count
        return after

    def _repeat(self, least, most, body, paths):
        after = Counter()
        for rounds in range(len(self.text) + 1 if most is MAXREPEAT else min(most, least + SLACK) + 1):
            if rounds:
                paths = self._walk(body, paths)
            if not paths:
                break
            if rounds >= least:
                after.update(paths)
        return after

    def _alone(self, item):
        """One item as a pattern. A reference to a group stands for any character."""
        if id(item) not in self._compiled:
            items = [(ANY, None) if item[0] is GROUPREF else item]
            self._compiled[id(item)] = _compiler.compile(_parser.SubPattern(self.tree.state, items))
        return self._compiled[id(item)]

    def _runs(self, items, before, after):
        """For each repeat without a limit, a text that leads to it, with each thing that might be repeated there."""
        examples = [self._example([item]) for item in items] + after
        for at, (kind, value) in enumerate(items):
            start = before + "".join(examples[:at])
            if kind in REPEATS and value[1] is MAXREPEAT:
                body = value[2]
                own = [self._example(body)] if body.getwidth() != (1, 1) else self._characters(body)[:3]
                following = list(accumulate(examples[at + 1 :], initial=""))
                for run in (*own, *(own[0] + each for each in following)):
                    yield start, run
                if self.method == "search":
                    yield from (("", start + run) for run in own)
            for inner in _inside(kind, value):
                yield from self._runs(inner, start, examples[at + 1 :])

    def _characters(self, body):
        return list(filter(_compiler.compile(body).fullmatch, self.alphabet)) or [""]

    def _example(self, items):
        """A short text that the items match."""
        text = ""
        for item in items:
            kind, value = item
            if kind is LITERAL:
                text += chr(value)
            elif kind in REPEATS:
                text += self._example(value[2]) * value[0]
            elif kind in (SUBPATTERN, BRANCH, ATOMIC_GROUP):
                text += self._example(_inside(kind, value)[0])
            elif kind not in (AT, ASSERT, ASSERT_NOT):
                text += next(filter(self._alone(item).fullmatch, self.alphabet), "")
        return text


def _inside(kind, value):
    if kind is BRANCH:
        return value[1]
    if kind is ATOMIC_GROUP:
        return [value]
    return [value[-1]] if kind in (*REPEATS, SUBPATTERN, ASSERT, ASSERT_NOT) else []


def slow_text(pattern, method="search"):
    return Matcher(re.compile(pattern), method).slow_text()
