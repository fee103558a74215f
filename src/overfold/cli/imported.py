"""What the commands about imported hands have in common."""

from typing import TYPE_CHECKING, Annotated

import typer

from overfold.cli.output import progress_bar

if TYPE_CHECKING:
    from overfold.store.database import Database

Player = Annotated[str, typer.Option(metavar="NAME", help="A screen name; by default the hero.")]
Hero = Annotated[
    str,
    typer.Option(metavar="NAME", help="One of several heroes, or all; by default the one with most hands."),
]
Site = Annotated[str, typer.Option(metavar="NAME", help="Such as pokerstars.")]
Stakes = Annotated[str, typer.Option(metavar="TEXT", help="The big blind, such as 0.05, or tournament.")]
Since = Annotated[str, typer.Option(metavar="DATE", help="Such as 2025-08-01.")]
Until = Annotated[str, typer.Option(metavar="DATE", help="That day included.")]


def opened() -> "Database":
    from overfold.store.opening import open_database

    with progress_bar() as show:
        return open_database(show)
