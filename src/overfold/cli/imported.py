"""What the commands about imported hands have in common."""

from typing import TYPE_CHECKING, Annotated

from overfold.cli.options import takes
from overfold.cli.output import progress_bar
from overfold.store.database import Database
from overfold.store.opening import open_database
from overfold.text.commands import command

if TYPE_CHECKING:
    from overfold.players.results.hands import ListedHand

Player = Annotated[str, takes("NAME", "A screen name; by default the hero.")]
Hero = Annotated[str, takes("NAME", "One of several heroes, or all; by default the one with most hands.")]
Site = Annotated[str, takes("NAME", "Such as pokerstars.")]
Stakes = Annotated[str, takes("TEXT", "The big blind, such as 0.05, or tournament.")]
Since = Annotated[str, takes("DATE", "Such as 2025-08-01.")]
Until = Annotated[str, takes("DATE", "That day included.")]


def opened() -> Database:
    with progress_bar() as show:
        return open_database(show)


def review_command(hand: "ListedHand") -> str:
    return command("review", hand=hand.id, site=hand.site, player=hand.player)
