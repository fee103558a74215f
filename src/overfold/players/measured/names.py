"""Measured ranges by name, such as ``pool_btn_open``: whose they are, and then the preset that names the line."""

import functools
import re

from overfold.cards.presets import preset_title
from overfold.errors import InputError, quoted
from overfold.game.line import STACK, USUAL_SEATS, Line
from overfold.histories.made_up import play
from overfold.players.games import StakesPlayed, heroes_of
from overfold.players.measured.choices import Choices, choices_in
from overfold.players.measured.models import (
    POOL,
    MeasuredRange,
    Model,
    hero_key,
    model_of,
    player_key,
    pluribus,
)
from overfold.players.scope import PlayerQuestion, select_player
from overfold.store import ranges as saved
from overfold.store.database import connect, database_path
from overfold.store.rereading import catch_up

OWNERS = {"hero": "Yours", POOL: "Your pool's", "pluribus": "The Pluribus table's"}
_OPENS = {"utg": "UTG 2.5", "hj": "HJ 2.5", "co": "CO 2.5", "btn": "BTN 2.5", "sb": "SB 3"}
_WRITTEN = {
    **{f"{seat}_open": opening for seat, opening in _OPENS.items()},
    **{f"bb_call_vs_{seat}": f"{opening}, BB" for seat, opening in _OPENS.items()},
    "btn_call_vs_utg": "UTG 2.5, BTN",
    "btn_call_vs_co": "CO 2.5, BTN",
    "sb_call_vs_btn": "BTN 2.5, SB",
    "btn_3bet_vs_utg": "UTG 2.5, BTN 7.5",
    "btn_3bet_vs_co": "CO 2.5, BTN 7.5",
    "sb_3bet_vs_utg": "UTG 2.5, SB 11",
    "sb_3bet_vs_btn": "BTN 2.5, SB 11",
    "bb_3bet_vs_btn": "BTN 2.5, BB 11",
    "bb_3bet_vs_sb": "SB 3, BB 9",
    "utg_call_vs_3bet": "UTG 2.5, BTN 7.5, UTG",
    "co_call_vs_3bet": "CO 2.5, BTN 7.5, CO",
    "btn_call_vs_sb_3bet": "BTN 2.5, SB 11, BTN",
    "sb_call_vs_bb_3bet": "SB 3, BB 9, SB",
    "sb_limp": "SB",
    "open_limp": "HJ",
    "bb_check_vs_limp": "SB, BB",
    "raise_vs_limp": "HJ, BTN 4.5",
    "any_4bet": "BTN 2.5, SB 11, BTN 24",
    "call_vs_4bet": "BTN 2.5, SB 11, BTN 24, SB",
}
SPOTS = {spot: Line.read(text) for spot, text in _WRITTEN.items()}
"""Each stands for the range of the last player who does not fold."""
_TITLES = {
    "open_limp": "HJ limp",
    "bb_check_vs_limp": "BB check vs SB limp",
    "raise_vs_limp": "BTN raise vs HJ limp",
    "utg_call_vs_3bet": "UTG call vs BTN 3-bet",
    "co_call_vs_3bet": "CO call vs BTN 3-bet",
    "any_4bet": "BTN 4-bet vs SB",
    "call_vs_4bet": "SB call vs BTN 4-bet",
}
TITLES = {spot: _TITLES.get(spot) or preset_title(spot) for spot in SPOTS}
"""A measured range is of particular seats, also where its preset's name gives none."""
_NAME = re.compile(rf"({'|'.join(OWNERS)})_({'|'.join(SPOTS)})")


@functools.cache
def line_named(spot: str) -> Choices:
    line, (moves, _) = SPOTS[spot], play(SPOTS[spot].steps)
    return choices_in(line, moves, dict.fromkeys(USUAL_SEATS, STACK), antes=False)[line.entered[-1].player]


def heroes() -> list[str] | None:
    """The one with the most hands first, or None if nothing is imported."""
    if not database_path().exists():
        return None
    catch_up()
    with connect() as database:
        games = [StakesPlayed(*row) for row in database.execute("SELECT * FROM games")]
    return heroes_of(games) if games else None


def owners() -> list[str]:
    """Those of ``OWNERS`` who have hands."""
    known = heroes()
    have_hands = {"hero": bool(known), POOL: known is not None, "pluribus": True}
    return [owner for owner in OWNERS if have_hands[owner]]


def model_named(field: str, owner: str) -> Model:
    if owner == "pluribus":
        return pluribus()
    if owner not in owners():
        hands = "hands of your own" if owner == "hero" else "hands"
        raise InputError(field, f"needs imported {hands}, to measure the {owner}'s range from")
    return model_of(POOL) if owner == POOL else model_of(hero_key((heroes() or [""])[0]), "your")


def opponent_named(text: str) -> Model:
    """On the site where most hands are, of those that have this name."""
    catch_up()
    with connect() as database:
        scope = select_player(database, PlayerQuestion(player=text))
    for site in dict.fromkeys(game.site for game in scope.games if not game.anonymous):
        model = model_of(player_key(site, scope.subject), f"{scope.subject}'s")
        if model is not model_of(POOL):
            return model
    raise InputError("player", f"{quoted(text)} has too few hands as an opponent to be told from the pool")


def measured_named(field: str, text: str) -> MeasuredRange | None:
    if len(text) >= 60:
        return None
    found = _NAME.fullmatch(re.sub(r"[\s-]+", "_", text.strip().lower()).replace("_bet", "bet"))
    return found and model_named(field, found[1]).range_for(line_named(found[2]))


def look_up(field: str, text: str) -> str:
    """The text of a saved or a measured range with this name; anything else comes back as it is."""
    if (found := saved.look_up(field, text)) != text:
        return found
    return measured.text if (measured := measured_named(field, text)) else text
