"""A hand told move by move, with the closed-form figures at every bet. Nothing here needs a solve."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from overfold.cards.presets import PRESETS, preset_title
from overfold.errors import InputError, quoted
from overfold.game.terms import FLOP, PREFLOP, Street
from overfold.histories.bets import bet_of
from overfold.histories.description import Description, describe
from overfold.histories.hand import UNIT
from overfold.histories.replay import Move, Replay
from overfold.players.measured.assuming import ranges_in
from overfold.review.preflop import assumed_range
from overfold.text.display import chips
from overfold.theory.bet import Bet


@dataclass(frozen=True)
class Step:
    """Amounts are in the hand's own money. ``price`` and ``mdf`` are of the bet that the player faced, if any."""

    street: str
    player: str
    seat: str
    action: str
    amount: float
    """The street total for a bet or raise, and the chips added for a call."""
    pot: float
    """Before the action, with this street's bets in it."""
    price: float | None
    mdf: float | None
    defend_each: float | None


@dataclass(frozen=True)
class Story:
    site: str
    hand: str
    board: str
    big_blind: float
    player: str
    cards: str | None
    steps: list[Step]
    heads_up: tuple[str, str] | None
    """Who is out of position, and who in, if the hand can be solved."""
    ranges: tuple[str, str] | None
    """Those assumed for them: measured ranges as text, or the presets' names."""
    range_labels: tuple[str, str] | None
    reason: str | None
    """Why it cannot be."""

    @property
    def blind(self) -> float:
        """What amounts are shown in: the big blind, or one chip where the hand has none."""
        return self.big_blind or 1.0

    def with_ranges(self, given: Sequence[str]) -> Self:
        """Empty text leaves a range as it is."""
        if not self.ranges or not self.range_labels:
            return self
        labels = [
            "as you gave it" if text else label for text, label in zip(given, self.range_labels, strict=True)
        ]
        return replace(
            self,
            ranges=(given[0] or self.ranges[0], given[1] or self.ranges[1]),
            range_labels=(labels[0], labels[1]),
        )

    def in_blinds(self, amount: float) -> str:
        return f"{chips(round(amount / self.blind, 2))} bb"

    @property
    def boards(self) -> dict[str, str]:
        """The board on each street that has any action."""
        return {step.street: self.board[: 2 * Street.named(step.street).cards] for step in self.steps}


def tell(replay: Replay, player: str = "", *, presets: bool = False) -> Story:
    hand, described = replay.hand, describe(replay)
    player = _choose(replay, player)
    steps = []
    last_bet: Move | None = None
    for move in replay.moves:
        bet = (
            bet_of(move, last_bet)
            if last_bet and last_bet.street == move.street and move.behind and move.faced > move.wager
            else None
        )
        steps.append(_step(move, str(described.seats.get(move.player, "")), bet))
        if move.word in ("bet", "raise"):
            last_bet = move
    flop = [move for move in replay.moves if move.street == FLOP]
    pair = tuple(dict.fromkeys(move.player for move in flop))
    reason = _obstacle(replay, player, flop, pair)
    first, second = [("", "")] * 2 if reason else _assumed(replay, described, pair, presets=presets)
    return Story(
        hand.site,
        hand.id,
        hand.board,
        hand.big_blind / UNIT,
        player,
        hand.cards.get(player),
        steps,
        heads_up=None if reason else (pair[0], pair[1]),
        ranges=(first[0], second[0]) if not reason else None,
        range_labels=(first[1], second[1]) if not reason else None,
        reason=reason and f"{reason} The closed-form figures still apply.",
    )


def find_player(replay: Replay, text: str) -> str | None:
    """Who is meant, if they are in this hand. No name at all means the hero."""
    if text.lower() in ("", "hero") and replay.hand.hero:
        return replay.hand.hero
    names = [action.player for action in replay.hand.actions]
    return (
        text if text in names else next((name for name in names if name.casefold() == text.casefold()), None)
    )


def _assumed(
    replay: Replay, described: Description, pair: tuple[str, ...], *, presets: bool
) -> list[tuple[str, str]]:
    """Each one's range and its label."""
    if not presets:
        return [(each.text, each.label) for each in ranges_in(replay, pair)]
    names = [assumed_range(described, player) for player in pair]
    return [
        (name, f"the preset {preset_title(name)}" if name in PRESETS else "any two cards") for name in names
    ]


def _choose(replay: Replay, text: str) -> str:
    """The named player, or the hero, or else the first who acts after the flop with known cards."""
    hand = replay.hand
    names = list(dict.fromkeys(action.player for action in hand.actions))
    if found := find_player(replay, text):
        return found
    if text.lower() not in ("", "hero"):
        raise InputError("player", f"{quoted(text)} is not in this hand; its players are {', '.join(names)}")
    later = [move.player for move in replay.moves if move.street != PREFLOP]
    return next((name for name in later if name in hand.cards), (later or names)[0])


def _step(move: Move, seat: str, bet: Bet | None) -> Step:
    amount = move.total if move.word in ("bet", "raise") else move.total - move.wager
    figures = (bet.price, bet.mdf, bet.defend_each) if bet else (None, None, None)
    return Step(
        str(move.street),
        move.player,
        seat,
        move.word,
        amount / UNIT,
        (move.pot + move.middle) / UNIT,
        *figures,
    )


def _obstacle(replay: Replay, player: str, flop: list[Move], pair: tuple[str, ...]) -> str | None:
    if player not in pair:
        return f"{player} makes no decision after the flop, and the solver starts there."
    if replay.hand.limit != "no-limit":
        return f"This is {replay.hand.limit} hold'em, and the solver's trees are no-limit."
    if flop[0].players > 2 or len(pair) != 2:
        return f"{flop[0].players} players saw the flop, and the solver is heads-up."
    if player not in replay.hand.cards:
        return f"The hand history does not show the cards of {player}."
    return None
