"""The routes by which a tournament's prizes are given and removed."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request

from overfold.histories.replay import Replay
from overfold.review.prizes import PrizeStanding, deny_whole_field, give_prizes, remove_prizes, standing_of
from overfold.review.question import HandQuestion
from overfold.store.database import Database
from overfold.web.answering import database_of
from overfold.web.jobs import jobs_of
from overfold.web.pages.players.mistakes import grade_new_hands

api = APIRouter()


@dataclass(frozen=True)
class WhichHand:
    """As for a review."""

    text: str = ""
    hand: str = ""
    site: str = ""
    player: str = ""

    def replay(self, database: Database) -> Replay:
        question = HandQuestion(text=self.text, hand=self.hand, site=self.site, player=self.player)
        return question.replay(database)


@dataclass(frozen=True)
class GivenPrizes(WhichHand):
    prizes: str = ""
    whole_field: bool | None = None
    """Whether everyone who is left is at this table, where the player has said."""


@api.get("/prizes")
def get_prizes(request: Request, which: Annotated[WhichHand, Depends()]) -> PrizeStanding:
    """Whether a hand is graded for prizes, and if not, why."""
    database = database_of(request)
    return standing_of(database, which.replay(database))


@api.put("/prizes")
def put_prizes(request: Request, given: Annotated[GivenPrizes, Body()]) -> PrizeStanding:
    """Keep the prizes of a hand's tournament. With `whole_field` false, keep that it stays in chips."""
    database = database_of(request)
    played = given.replay(database)
    if given.whole_field is False:
        deny_whole_field(database, played)
    else:
        give_prizes(database, played, given.prizes, whole_field=bool(given.whole_field))
    grade_new_hands(jobs_of(request), database)
    return standing_of(database, played)


@api.delete("/prizes")
def delete_prizes(request: Request, which: Annotated[WhichHand, Depends()]) -> PrizeStanding:
    """Forget the answer for a hand's tournament."""
    database = database_of(request)
    played = which.replay(database)
    remove_prizes(database, played)
    grade_new_hands(jobs_of(request), database)
    return standing_of(database, played)
