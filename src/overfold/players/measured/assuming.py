"""The ranges with which the players of some hands are taken to see the flop."""

from collections.abc import Iterable
from dataclasses import dataclass

from overfold.errors import InputError
from overfold.histories.bets import stakes_of
from overfold.histories.outcomes import saw_flop
from overfold.histories.parsing import Unread, hands_in
from overfold.histories.replay import Replay
from overfold.histories.sources import Block
from overfold.players.measured.choices import lines_of
from overfold.players.measured.models import MeasuredRange, Model, model_for
from overfold.store.database import Database


@dataclass(frozen=True)
class AssumedHand:
    id: str
    site: str
    ranges: dict[str, str]
    """By player."""
    labels: dict[str, str]


@dataclass(frozen=True)
class Assumed:
    hands: list[AssumedHand]
    notes: list[str]


def ranges_in(database: Database, played: Replay, players: Iterable[str]) -> list[MeasuredRange]:
    lines = lines_of(played)
    return [model_for(database, played.hand, player).range_for(lines[player]) for player in players]


def assume(database: Database, blocks: Iterable[Block]) -> Assumed:
    """Nothing is imported, and no hole card is looked at."""
    hands, unread, models = [], [], dict[tuple[str, str, str | None, bool], Model]()
    for played in hands_in(blocks):
        if isinstance(played, Unread):
            unread.append(played)
            continue
        hand, lines, found = played.hand, lines_of(played), {}
        for player in saw_flop(played):
            name = None if hand.anonymous and player != hand.hero else player
            key = hand.site, stakes_of(hand), name, player == hand.hero
            models[key] = models.get(key) or model_for(database, hand, player)
            found[player] = models[key].range_for(lines[player])
        ranges, labels = (
            {player: getattr(each, name) for player, each in found.items()} for name in ("text", "label")
        )
        hands.append(AssumedHand(hand.id, hand.site, ranges, labels))
    if unread and not hands:
        raise InputError("file", f"{unread[0].file} {unread[0].reason}")
    first = unread and f"{unread[0].hand or unread[0].file} {unread[0].reason}"
    return Assumed(hands, [f"{len(unread):,} could not be read; the first, {first}."] if unread else [])
