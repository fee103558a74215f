"""What Players shows while nothing is imported: its own findings on simulated hands.

``scripts/example`` deals those hands, imports and grades them in a folder of its own, and stores what ``example_of``
makes of them. No database is opened to show it.
"""

import functools
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from overfold.charts.style import Figure
from overfold.leaks.changes import Change
from overfold.players.results.winnings import Results
from overfold.web.pages.players.tips import Links, Tip
from overfold.web.pages.players.view import PlayersView

STORED = Path(__file__).with_name("example.json")


@dataclass(frozen=True)
class PlayersExample:
    results: Results
    chart: Figure
    changes: list[Change]
    tips: list[Tip]


@dataclass(frozen=True)
class ExampleView:
    """For players/example.html."""

    example: PlayersExample
    has_imports: bool
    """Of which every hand was skipped."""


FORMAT = TypeAdapter(PlayersExample)


def example_of(view: PlayersView) -> PlayersExample:
    """Of a hero's page. It keeps only the links that need no hands."""
    assert view.winnings
    assert view.changes
    assert view.others
    tips = [
        replace(
            tip, links=Links({name: to for name, to in tip.links.addresses.items() if name == "Calculator"})
        )
        for tip in view.others.tips.first
    ]
    results = replace(view.winnings.results, rows=[], seats=[])
    return PlayersExample(results, view.winnings.chart, view.changes.found.changes, tips)


@functools.cache
def stored_example() -> PlayersExample:
    return FORMAT.validate_json(STORED.read_bytes())
