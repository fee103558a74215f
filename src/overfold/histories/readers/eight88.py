"""888poker and its skins. Raises are the chips added, and neither the pot nor the rake is printed."""

import functools
import re

from overfold.errors import quoted
from overfold.histories.hand import Hand, HandError, Verb
from overfold.histories.readers import dealing
from overfold.histories.readers.common import button_in, limit_named
from overfold.histories.readers.dealing import MONEY
from overfold.histories.readers.events import note_event
from overfold.histories.text import amount, captured, lines_of, moment

START = r"\*\*\*\*\* [^\n*]{1,60} Hand History for Game "

_ID = re.compile(r"Hand History for Game (\d+)")
_GAME = re.compile(rf"{MONEY}/({MONEY}) Blinds (No|Pot|Fix)(?:ed)? Limit ")
_DATE = re.compile(r"\*\*\* (\d\d?) (\d\d?) (\d{4}) (\d+:\d+:\d+)")
_DEAD_BLIND = re.compile(rf"posts dead blind \[\s*({MONEY})\s*\+\s*({MONEY})\s*\]")
_COLLECTED = re.compile(rf"collected \[\s*+({MONEY})\s*+\]")

# Cards are printed in the client's language. Russian ones also arrive read in the wrong code page.
_RUSSIAN = "ВДКТ"
_RANKS = {
    **{rank: rank for rank in "23456789TJQKA"},
    "10": "T",
    "Kn": "J",
    "B": "J",
    "D": "Q",
    "E": "A",
    **dict(zip(_RUSSIAN + _RUSSIAN.encode("cp1251").decode("cp1252"), "JQKA" * 2, strict=True)),
}
_SUITS = {"c": "c", "d": "d", "h": "h", "s": "s", "Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_SPANISH_SUITS = {"t": "c", "d": "d", "c": "h", "p": "s"}
_SPANISH_CARD = re.compile(r"[\[,] (?:10|[2-9TJQKA])[pt](?:,| \])")
_CARD = re.compile(r"(10|Kn|.)(.*)")


def identify(text: str) -> str:
    return captured(_ID, text)


def read(text: str) -> Hand:
    lines = lines_of(text)
    if len(lines) < 3 or not identify(lines[0]):
        raise HandError("is cut short")
    hand = _heading(lines)
    note_event(hand, text)
    hand.button = button_in(text)
    spanish = any(_SPANISH_CARD.search(line) for line in lines if ": " not in line)
    spell = functools.partial(_cards, suits=_SPANISH_SUITS if spanish else _SUITS)
    _Eight88Builder(hand, spell).follow(lines[3:])
    if hand.won and "** Dealing" not in text and " posts big blind" not in text:
        raise HandError("was cancelled")
    return hand


def _heading(lines: list[str]) -> Hand:
    title, game, table = lines[:3]
    dealing.refuse_other_games(game)
    if not (stakes := _GAME.match(game)):
        raise HandError(f"has stakes that cannot be read: {quoted(game)}")
    date = _DATE.search(game)
    tournament, seats = table.startswith("Tournament"), dealing.seats_in(lines)
    return Hand(
        site="888",
        id=identify(title),
        played_at=moment(date[3], date[2], date[1], date[4]) if date else None,
        limit=limit_named(stakes[2]),
        tournament=tournament,
        currency="" if tournament or "(Practice Play)" in table else dealing.currency_of(stakes[1]),
        big_blind=amount(stakes[1]),
        stacks=dealing.stacks_of(seats),
        seat_numbers=dealing.numbers_of(seats),
        totals_hold_uncalled=None,
    )


def _cards(text: str, suits: dict[str, str]) -> str:
    spelled = ""
    for card in text.replace(",", " ").split():
        found = _CARD.fullmatch(card)
        if not found or found[1] not in _RANKS or found[2] not in suits:
            raise HandError(f"has a card that cannot be read: {quoted(card)}")
        spelled += _RANKS[found[1]] + suits[found[2]]
    return spelled


class _Eight88Builder(dealing.HandBuilder):
    def act(self, player: str, words: str) -> None:
        if collected := _COLLECTED.fullmatch(words):
            self.hand.pay(player, amount(collected[1]))
        elif post := _DEAD_BLIND.fullmatch(words):
            self.add(player, "ante", amount(post[1]))
            self.add(player, "blind", amount(post[2]))
        else:
            super().act(player, words)

    def add(self, player: str, verb: Verb, chips: int | None = None) -> None:
        # When a BLAST's clock runs out, whole stacks are posted as antes, and the unmatched part goes back.
        super().add(player, "blind" if verb == "ante" and not self.hand.big_blind else verb, chips)
