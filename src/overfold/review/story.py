"""A hand told move by move, with the closed-form figures at every bet. Nothing here needs a solve."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from overfold.cards.presets import PRESET_LINES, preset_title
from overfold.errors import InputError, quoted
from overfold.game.terms import PREFLOP, Street
from overfold.histories.bets import bet_of
from overfold.histories.description import describe
from overfold.histories.hand import UNIT, Hand
from overfold.histories.outcomes import ACTED, CARDS_KNOWN, HEADS_UP, heads_up_from, review_marks
from overfold.histories.replay import Move, Replay
from overfold.players.measured.assuming import ranges_in
from overfold.review.presets import assumed_range
from overfold.review.prizes import Prizes, prizes_for
from overfold.review.rake import rake_for
from overfold.store.database import Database
from overfold.text.display import in_blinds, percent, span_bb
from overfold.text.terminal import unescaped
from overfold.theory.bet import NO_RAKE, Bet, Rake

OBSTACLES = {
    "no decision after the flop": "",
    "not no-limit": "This is {limit} hold'em, and only no-limit is graded.",
    "never heads-up": "Only heads-up play is graded after the flop, and no street here begins with just two players.",
    "cards not shown": "The hand history does not show the cards of {player}, so nothing is graded.",
}
"""Why a hand cannot be solved, in short and in full."""
_PAST = {"fold": "folded", "check": "checked", "call": "called", "bet": "bet", "raise": "raised"}


@dataclass(frozen=True)
class StoryStep:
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
    steps: list[StoryStep]
    heads_up: tuple[str, str] | None
    """Who is out of position, and who in, if the hand can be solved."""
    ranges: tuple[str, str] | None
    """Those assumed for them: measured ranges as text, or the presets' names."""
    range_labels: tuple[str, str] | None
    reason: str | None
    """Why it cannot be."""
    first_street: str
    """The first that begins heads-up, where solving starts."""
    rake: Rake
    prizes: Prizes | None = field(default=None, kw_only=True)
    """What a tournament hand is graded for, if not for chips."""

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
        return in_blinds(amount / self.blind)

    def loss_in_words(self, least: float, most: float) -> str:
        """They are in big blinds, or under prizes in their money."""
        return self.prizes.between(least, most) if self.prizes else span_bb(least, most)

    def told(self, step: StoryStep, *, past: bool = False) -> str:
        """Such as ``raises to 9 bb``, or in the ``past``, ``raised to 9 bb``."""
        verb = _PAST[step.action] if past else f"{step.action}s"
        return (
            f"{verb}{' to' if step.action == 'raise' else ''} {self.in_blinds(step.amount)}"
            if step.amount
            else verb
        )

    def odds_at(self, step: StoryStep) -> str:
        """Of a bet that is faced. Before the flop MDF is no guide, since the blinds are there to be won too."""
        if step.price is None or step.mdf is None or step.defend_each is None:
            return ""
        text = f"{'In chips a' if self.prizes else 'A'} call needs {percent(step.price, 0)} equity."
        if step.street == "preflop":
            return text
        each = f", or {percent(step.defend_each, 0)} each" if step.defend_each < step.mdf - 0.001 else ""
        return f"{text} MDF is {percent(step.mdf, 0)}{each}."

    @property
    def boards(self) -> dict[str, str]:
        """The board on each street that has any action."""
        return {step.street: self.board[: 2 * Street.named(step.street).cards] for step in self.steps}


def tell(database: Database, replay: Replay, player: str = "", *, presets: bool = False) -> Story:
    hand, described = replay.hand, describe(replay)
    player = choose_player(replay, player)
    steps, rake = [], rake_for(database, replay)
    last_bet: Move | None = None
    for move in replay.moves:
        bet = (
            bet_of(move, last_bet)
            if last_bet and last_bet.street == move.street and move.behind and move.faced > move.wager
            else None
        )
        steps.append(_step(move, str(described.seats[move.player]), bet, rake))
        if move.word in ("bet", "raise"):
            last_bet = move
    street, pair = heads_up_from(replay)
    reason = obstacle(review_marks(replay).get(player, 0), hand.limit)
    if reason:
        first = second = "", ""
    elif presets:
        first, second = presets_for(replay, pair)
    else:
        first, second = ((each.text, each.label) for each in ranges_in(database, replay, pair))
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
        reason=reason and _in_full(reason, hand, player),
        first_street=str(street),
        rake=rake if hand.board else NO_RAKE,
        prizes=prizes_for(database, replay),
    )


def _in_full(reason: str, hand: Hand, player: str) -> str | None:
    """A hand that ends before the flop lacks nothing, unless that part cannot be graded either."""
    if not OBSTACLES[reason]:
        reason = (
            obstacle(ACTED | HEADS_UP | (CARDS_KNOWN if player in hand.cards else 0), hand.limit) or reason
        )
    return OBSTACLES[reason].format(player=player, limit=hand.limit) or None


def find_player(replay: Replay, text: str) -> str | None:
    """Who is meant, if they are in this hand. No name at all means the hero."""
    if text.lower() in ("", "hero") and replay.hand.hero:
        return replay.hand.hero
    names = [action.player for action in replay.hand.actions]
    for written in (text, unescaped(text)):
        if written in names:
            return written
    return next((name for name in names if name.casefold() == text.casefold()), None)


def presets_for(replay: Replay, pair: Sequence[str]) -> list[tuple[str, str]]:
    """Each one's range and its label."""
    names = [assumed_range(describe(replay).line, player) for player in pair]
    return [(name, _preset_label(name)) for name in names]


def _preset_label(name: str) -> str:
    if name == "random":
        return "any two cards"
    kind = "preset" if name in PRESET_LINES else "model-written range"
    return f"the {kind} {preset_title(name.removeprefix('written_'))}"


def choose_player(replay: Replay, text: str) -> str:
    """The named player, or the hero, or else the first who acts after the flop with known cards."""
    hand = replay.hand
    names = list(dict.fromkeys(action.player for action in hand.actions))
    if found := find_player(replay, text):
        return found
    if text.lower() not in ("", "hero"):
        raise InputError("player", f"{quoted(text)} is not in this hand; its players are {', '.join(names)}")
    later = [move.player for move in replay.moves if move.street != PREFLOP]
    return next((name for name in later if name in hand.cards), (later or names)[0])


def _step(move: Move, seat: str, bet: Bet | None, rake: Rake) -> StoryStep:
    """A call pays rake on any street, but a pot that is won before the flop pays none."""
    amount = move.total if move.word in ("bet", "raise") else move.total - move.wager
    price = mdf = defend_each = None
    if bet:
        raked = replace(bet, rake=rake)
        bluff = bet if move.street == PREFLOP else raked
        price, mdf, defend_each = raked.price, bluff.mdf, bluff.defend_each
    return StoryStep(
        str(move.street),
        move.player,
        seat,
        move.word,
        amount / UNIT,
        (move.pot + move.middle) / UNIT,
        price,
        mdf,
        defend_each,
    )


def obstacle(marks: int, limit: str) -> str | None:
    """One of ``OBSTACLES``, if any, for a player with these marks."""
    needs = (marks & ACTED, limit == "no-limit", marks & HEADS_UP, marks & CARDS_KNOWN)
    return next((name for name, met in zip(OBSTACLES, needs, strict=True) if not met), None)
