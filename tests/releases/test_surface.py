"""A program written against a release keeps working, so a line never leaves surface.txt."""

from tests.releases.surface import PROMISED, surface


def test_nothing_promised_is_gone_and_nothing_is_promised_by_accident():
    promised, present = set(PROMISED.read_text().splitlines()), surface()
    assert promised - present == set()
    assert present - promised == set(), "If these are meant for good: python -m tests.releases.surface"
