"""Measured ranges by name, such as ``pool_btn_open``: whose they are, and then the preset that names the line."""

import functools
import re

from overfold.cards.presets import plain_name, preset_title
from overfold.errors import InputError, quoted
from overfold.game.line import STACK, USUAL_SEATS, Line
from overfold.histories.hand import UNIT
from overfold.histories.made_up import play
from overfold.players.games import heroes_of
from overfold.players.measured.choices import Choices, any_size, choices_in
from overfold.players.measured.models import MeasuredRange, Model, commonest_pool, model_of, pluribus
from overfold.players.measured.observing import POOL, hero_key, player_key
from overfold.players.measured.pools import pool_of
from overfold.players.scope import PlayerQuestion, read_scope, select_player
from overfold.store.database import Database
from overfold.store.finding import games_played
from overfold.store.scope import ALL_HEROES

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
_ANYONE = PlayerQuestion()
_NAME = re.compile(rf"({'|'.join(OWNERS)})_({'|'.join(SPOTS)})")


@functools.cache
def line_named(spot: str) -> Choices:
    """The player's own raises may be of any size."""
    line, (moves, _) = SPOTS[spot], play(SPOTS[spot].steps)
    lines = choices_in(line, moves, dict.fromkeys(USUAL_SEATS, STACK), UNIT, antes=False)
    return any_size(lines[line.entered[-1].player])


def owners(database: Database) -> list[str]:
    """Those of ``OWNERS`` who have hands."""
    with database.reading() as connection:
        games = games_played(connection)
    have_hands = {"hero": heroes_of(games), POOL: games, "pluribus": True}
    return [owner for owner in OWNERS if have_hands[owner]]


def model_named(database: Database, field: str, owner: str, question: PlayerQuestion = _ANYONE) -> Model:
    """In the commonest game that fits the question. The pool is that of the hero's."""
    if owner == "pluribus":
        return pluribus()
    if owner not in owners(database):
        hands = "hands of your own" if owner == "hero" else "hands"
        raise InputError(field, f"needs imported {hands}, to measure the {owner}'s range from")
    with database.reading() as connection:
        scope = read_scope(connection, question, "hero")
    among = {pool_of(game.site, game.stakes) for game in scope.fitting}
    hero = hero_key(next(iter(heroes_of(scope.fitting)), "") if scope.hero == ALL_HEROES else scope.hero)
    if not (pool := commonest_pool(database, hero, among) or commonest_pool(database, POOL, among)):
        return pluribus()
    if owner == POOL:
        return model_of(database, POOL, pool, "the pool's")
    return model_of(database, hero, pool, f"{scope.hero}'s" if question.hero else "your")


def opponent_named(database: Database, question: PlayerQuestion) -> Model:
    """In their commonest game that fits, on the site where most hands are, of those that have this name."""
    with database.reading() as connection:
        scope = select_player(connection, question)
    among = {pool_of(game.site, game.stakes) for game in scope.fitting}
    for site in dict.fromkeys(game.site for game in scope.fitting if not game.anonymous):
        key = player_key(site, scope.subject)
        if pool := commonest_pool(database, key, among):
            return model_of(database, key, pool, f"{scope.subject}'s")
    raise InputError(
        "player", f"{quoted(scope.subject)} has too few hands as an opponent to be told from the pool"
    )


def is_measured(name: str) -> bool:
    return bool(_NAME.fullmatch(plain_name(name)))


def measured_named(database: Database, field: str, name: str) -> MeasuredRange | None:
    found = _NAME.fullmatch(plain_name(name))
    return found and model_named(database, field, found[1]).frequencies_of(line_named(found[2]))
