"""A program that follows the last release's manual keeps working. Everything else changes freely."""

import pytest

from tests.releases import surface


@pytest.fixture(scope="module")
def present():
    return surface.present()


def test_the_product_has_all_that_is_promised(present):
    assert surface.promised() - present == set()


def test_the_manual_shows_all_that_is_promised():
    assert surface.promised() - surface.shown() == set()


def test_all_that_the_manual_shows_is_promised(present):
    unlisted = (present & surface.shown()) - surface.promised()
    assert unlisted == set(), "To promise these: python -m tests.releases.surface"
