"""The layout that 888 and PartyPoker share: ``Seat 1: name ( stack )``, ``** Dealing flop **``, ``name calls [5]``."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from overfold.errors import quoted
from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import Hand, HandError, Verb
from overfold.histories.readers.common import unreadable
from overfold.histories.text import amount, currency_by_sign

MONEY = r"[^\s\d()\[\]]{0,3} ?\d[\d.,'’\s]{0,40}[^\s\d()\[\]]{0,3}"
"""An amount with its currency on either side."""

_SEAT = re.compile(rf"[Ss]eat (\d{{1,2}}): (.{{0,200}})\(\s*+({MONEY})\s*+\)(?: - .*)?")
_STREET = re.compile(r"\*\* Dealing (flop|turn|river) \*\*[\s:]*\[(.*)\]", re.IGNORECASE)
_DEALT = re.compile(r"Dealt to (.*?\S)\s*+\[([^\[\]]*)\]")
_WAGER = re.compile(rf"([A-Za-z -]*?[A-Za-z-])\s*+[\[(]\s*+({MONEY})\s*+[\])]\.?")
_SHOWN = re.compile(r"(?:shows|mucks|doesn't show)\s*\[([^\[\]]*)\]")
_ABOUT_CHIPS = re.compile(
    rf"(?:posts|calls|bets|raises|collected|wins)\b|.*\[\s*+{MONEY}\s*+\]|.*[Cc]ash.?[Oo]ut"
)
_UNSEATED = re.compile(
    r"(?!.*: ).{1,200} (?:folds\.?|checks\.?|(?:calls|bets|raises|posts|collected|is all-In) \D*+\d.*+)"
)
_VERBS: dict[str, Verb] = {
    "posts ante": "ante",
    "posts ante of": "ante",
    "posts dead blind": "ante",
    "posts small blind": "blind",
    "posts big blind": "blind",
    "posts straddle": "blind",
    "calls": "call",
    "bets": "raise",
    "raises": "raise",
    "is all-in": "put",
}


class SeatLine(NamedTuple):
    number: int
    player: str
    stack: str


def seats_in(lines: Iterable[str]) -> list[SeatLine]:
    return [SeatLine(int(seat[1]), seat[2].strip(), seat[3]) for seat in map(_SEAT.fullmatch, lines) if seat]


def stacks_of(seats: list[SeatLine]) -> dict[str, int | None]:
    stacks: dict[str, int | None] = {seat.player: amount(seat.stack) for seat in seats}
    if not stacks:
        raise HandError("is cut short: nobody is seated")
    if "" in stacks or len(stacks) < len(seats):
        raise HandError("has players with no name, or with the same name")
    return stacks


def numbers_of(seats: list[SeatLine]) -> dict[str, int]:
    return {seat.player: seat.number for seat in seats}


def currency_of(money: str) -> str:
    if code := re.search(r"[A-Z]{3}", money):
        return code[0]
    return currency_by_sign(money)


def refuse_other_games(game: str) -> None:
    if other := re.search(r"Omaha|Stud|Double Hold'?em|Short ?[Dd]eck|6\+", game):
        raise HandError(f"is {other[0]}, not hold'em")
    if not re.search(r"Hold'?em", game, re.IGNORECASE):
        raise HandError(f"is cut short, or is not hold'em: {quoted(game)}")


class HandBuilder:
    """Fills in a hand line by line. A site overrides ``act`` for the phrases that are its own."""

    def __init__(self, hand: Hand, spell: Callable[[str], str]) -> None:
        self.hand = hand
        self.spell = spell
        self.street = PREFLOP
        self.names = sorted(hand.stacks, key=len, reverse=True)

    def follow(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.take(line)
        others = self.hand.stacks.keys() - {self.hand.hero}
        self.hand.anonymous = all(re.fullmatch(r"Player\d+|Hero", name) for name in others)

    def take(self, line: str) -> None:
        if line.startswith("** Dealing"):
            self.deal(line)
        elif (dealt := _DEALT.fullmatch(line)) and dealt[1] in self.hand.stacks:
            self.hand.hero = self.hand.hero or dealt[1]
            self.hand.cards[dealt[1]] = self.spell(dealt[2])
        elif "***** " in line and "Hand History" in line:
            raise HandError("is cut short: another hand begins inside it")
        elif player := self.speaker(line):
            if line[len(player)] != ":":  # After a colon comes chat.
                self.act(player, line[len(player) :].lstrip())
        else:
            self.aside(line)

    def speaker(self, line: str) -> str | None:
        for name in self.names:
            if line.startswith(name) and line.startswith((" ", ":"), len(name)):
                return name
        return None

    def deal(self, line: str) -> None:
        if line.lower().startswith("** dealing down cards"):
            # Whoever declines a blind is printed as folding, and is not dealt in.
            posted = {action.player for action in self.hand.actions if action.verb != "fold"}
            self.hand.actions = [action for action in self.hand.actions if action.player in posted]
            return
        if not (found := _STREET.fullmatch(line)):
            raise HandError(f"has a deal that cannot be read: {quoted(line)}")
        self.street = Street.named(found[1])
        before, after = Street(self.street - 1).cards, self.street.cards
        board = self.hand.board + self.spell(found[2])
        if (len(self.hand.board), len(board)) != (2 * before, 2 * after):
            raise HandError(f"has the wrong number of cards on the {found[1].lower()}")
        self.hand.board = board

    def act(self, player: str, words: str) -> None:
        """What follows a seated player's name."""
        if words in ("folds", "folds."):
            self.add(player, "fold")
        elif words in ("checks", "checks."):
            self.add(player, "check")
        elif (wager := _WAGER.fullmatch(words)) and wager[1].lower() in _VERBS:
            self.add(player, _VERBS[wager[1].lower()], amount(wager[2]))
        elif shown := _SHOWN.match(words):
            self.hand.show(player, self.spell(shown[1]))
        elif _ABOUT_CHIPS.match(words):
            raise unreadable(f"{player} {words}")

    def aside(self, line: str) -> None:
        """A line that does not begin with a seated player's name."""
        if _UNSEATED.fullmatch(line):
            raise HandError(f"has an action by someone who has no seat: {quoted(line)}")

    def add(self, player: str, verb: Verb, chips: int | None = None) -> None:
        self.hand.add(self.street, player, verb, chips)
