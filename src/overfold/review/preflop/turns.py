"""A player's turns before the flop in a real hand, and the spots that stand for them."""

import functools
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from overfold.cards.grid import CELL_NAMES
from overfold.game.terms import PREFLOP
from overfold.histories.bets import stakes_of
from overfold.histories.hand import UNIT
from overfold.histories.replay import Replay
from overfold.players.measured.choices import cell_named
from overfold.players.measured.pools import Pool, pool_of
from overfold.review.preflop.kept import Opponents, SpotInGame
from overfold.review.preflop.rounding import rounded_rake
from overfold.review.preflop.scenes import House, Scene, scene_at
from overfold.review.preflop.spots import METHOD, fine_spot, rough_spot
from overfold.review.prizes import Prizes, prizes_for
from overfold.review.rake import game_rake, rake_for
from overfold.store import finding
from overfold.store.database import Database
from overfold.theory.bet import NO_RAKE, Rake

NOT_NO_LIMIT, NO_CARDS, ODD_POSTS = "not no-limit", "cards not shown", "unusual posts"
"""Why a decision has no spot. Unusual are a cash drop, a blind posted out of turn, and any straddle but the first."""
_RAKES_RERAISES = ("ggpoker",)  # Also when no flop is dealt.
_LAST_ERA = 17  # Ranges are measured from the latest 100,000 hands.


class GameBasis(NamedTuple):
    """All that the grades of one site and stakes rest on, but for a tournament's prizes."""

    rake: Rake | None
    """In big blinds. It is not known until a flop is imported."""
    opponents: Opponents
    method: int = METHOD


@dataclass(frozen=True, eq=False)
class Turn:
    replay: Replay
    step: int
    scene: Scene
    move: float
    cell: int
    opponents: Opponents
    prizes: Prizes | None

    @functools.cached_property
    def fine(self) -> SpotInGame:
        return SpotInGame(fine_spot(self.scene, self.move), self.opponents)

    @functools.cached_property
    def rough(self) -> SpotInGame:
        spot = rough_spot(self.scene)
        return SpotInGame(spot._replace(glance=len(spot.sources) > 1 and self.is_cold), self.opponents)

    @property
    def is_cold(self) -> bool:
        """Whether the player has yet to put in chips by choice."""
        return self.scene.moment.player not in self.scene.moment.entered

    def in_chips(self) -> "Turn":
        house = self.scene.house._replace(prizes=(), bounties=())
        return replace(self, scene=self.scene._replace(house=house), prizes=None)


class Turns(NamedTuple):
    turns: list[Turn]
    steps: list[int]
    """Of all the player's decisions before the flop."""
    obstacle: str | None
    """Why some have no turn."""


def basis_for(database: Database, site: str, stakes: str) -> GameBasis:
    with database.reading() as connection:
        hands = Counter[Pool]()
        for game in finding.games_played(connection):
            hands[pool_of(game.site, game.stakes)] += game.hands
    pool, rake = pool_of(site, stakes), game_rake(database, site, stakes)
    alike = sum(count for other, count in hands.items() if other.kind == pool.kind)
    era = min(max(hands[pool], alike // 16).bit_length(), _LAST_ERA)  # A thin pool borrows from the others.
    whom = "this pool" if hands[pool] else "the pools of your other games" if era else "the Pluribus table"
    return GameBasis(rake and rounded_rake(rake), Opponents(pool, era, whom))


def turns_of(database: Database, replay: Replay, player: str, basis: GameBasis | None = None) -> Turns:
    hand = replay.hand
    steps = [at for at, move in enumerate(replay.moves) if (move.street, move.player) == (PREFLOP, player)]
    if steps and (hand.limit != "no-limit" or player not in hand.cards):
        return Turns([], steps, NO_CARDS if hand.limit == "no-limit" else NOT_NO_LIMIT)
    basis = basis or basis_for(database, hand.site, stakes_of(hand))
    prizes = prizes_for(database, replay) if hand.tournament else None
    if prizes:
        house = House(prizes=prizes.places, bounty_paid=prizes.bounty_paid)
    else:
        rake = _own_rake(database, replay) if hand.rake_rule or not basis.rake else basis.rake
        house = House(rake=rake, rake_without_flop=rake.takes_any and hand.site in _RAKES_RERAISES)
    turns = []
    for step in steps:
        if found := scene_at(replay, step, house, prizes.bounties if prizes else {}):
            cell = CELL_NAMES.index(cell_named(hand.cards[player]))
            turns.append(Turn(replay, step, *found, cell, basis.opponents, prizes))
    return Turns(turns, steps, ODD_POSTS if len(turns) < len(steps) else None)


def _own_rake(database: Database, replay: Replay) -> Rake:
    if not (replay.hand.board or replay.hand.rake_rule) or not replay.hand.big_blind:
        return NO_RAKE
    return rounded_rake(rake_for(database, replay).scaled(UNIT / replay.hand.big_blind))
