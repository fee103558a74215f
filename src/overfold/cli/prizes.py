"""The options of ``review`` that give a tournament's prizes."""

from dataclasses import replace
from typing import Annotated

import typer

from overfold.errors import InputError
from overfold.histories.replay import Replay
from overfold.review.prizes import give_prizes, remove_prizes, standing_of
from overfold.review.reports import Review
from overfold.store.database import Database

_QUESTION = "Is everyone left at this table? To grade in money, add --prizes 50/30/20 --whole-field."

PrizeList = Annotated[
    str,
    typer.Option(
        "--prizes",
        metavar="LIST",
        help="By place, such as 50/30/20. Kept for the tournament; none removes them.",
    ),
]
WholeField = Annotated[
    bool, typer.Option("--whole-field", help="With --prizes: everyone who is left is at this table.")
]


def take_prizes(database: Database, played: Replay, prizes: str, *, whole_field: bool) -> None:
    if prizes.strip().lower() == "none":
        remove_prizes(database, played)
    elif prizes:
        give_prizes(database, played, prizes, whole_field=whole_field)
    elif whole_field:
        raise InputError("whole_field", "needs --prizes")


def with_prize_notes(database: Database, played: Replay, result: Review) -> Review:
    standing = standing_of(database, played)
    if not standing.note:
        return result
    note = f"{standing.note} {_QUESTION}" if standing.ask else standing.note
    return replace(result, notes=[note, *standing.other_notes(result.notes)])
