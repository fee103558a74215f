"""What the commands about imported hands have in common."""

from typing import Annotated

import typer

from overfold.cli.output import note, progress_bar

Player = Annotated[str, typer.Option(metavar="NAME", help="A screen name; by default the hero.")]
Hero = Annotated[
    str,
    typer.Option(metavar="NAME", help="One of several heroes, or all; by default the one with most hands."),
]
Site = Annotated[str, typer.Option(metavar="NAME", help="Such as pokerstars.")]
Stakes = Annotated[str, typer.Option(metavar="TEXT", help="The big blind, such as 0.05, or tournament.")]
Since = Annotated[str, typer.Option(metavar="DATE", help="Such as 2025-08-01.")]
Until = Annotated[str, typer.Option(metavar="DATE", help="That day included.")]


def update_hands() -> None:
    """What an audit would do in silence."""
    from overfold.store.rereading import catch_up, hands_waiting

    if waiting := hands_waiting():
        note(f"Reading your {waiting:,} hands again first. If this is stopped, it carries on next time.")
        with progress_bar() as show:
            unread = catch_up(show).unread
        if unread:
            note(f"{len(unread):,} can no longer be read and are left out; overfold import --again says why.")
