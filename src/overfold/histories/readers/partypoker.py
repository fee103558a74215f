"""PartyPoker and its skins, and the trackers that export in its format.

The classic format has amounts in square brackets and a ``wins`` line for each pot. The other, first e-mailed and
now exported, has round brackets and a summary. In both, winnings include a bet that was not called.
"""

import hashlib
import re

from overfold.histories.hand import UNIT, Hand, HandError, Limit
from overfold.histories.readers import dealing, partypoker_blinds
from overfold.histories.readers.common import button_in
from overfold.histories.readers.dealing import MONEY
from overfold.histories.readers.events import note_event
from overfold.histories.text import MONTHS, amount, cards, lines_of, moment

START = r"\*\*\*\*\* Hand History [Ff]or Game "

_TITLE = re.compile(r"Hand History [Ff]or Game (\w+)(?: \*{5} \((.+)\))?")
_PLACEHOLDER_ID = "1111111111"
_FLOAT_DIGITS = 24  # Binary digits, in single precision.
_DATE = re.compile(rf"({'|'.join(MONTHS)})[a-z]* +(\d\d?),? +(\d+:\d+:\d+) .{{0,60}}?(\d{{4}})$")
_TOURNAMENT = re.compile(r"Trny|Tourney|Tournament|Buy-?in")
_NEWCOMER = re.compile(r"(?!.*: )(.+) posts (?:small|big) blind")
_BIG_BLIND = re.compile(rf"posts big blind( \+ dead)?\s*[\[(]\s*({MONEY})\s*[\])]\.?")
_RAISE_TO = re.compile(rf"raises \(?{MONEY}\)? to \(?({MONEY})\)?")
_WINS = re.compile(rf"wins ({MONEY})(?:\s*chips)?(?:\s+(?:from|with) .*|\.)?")
_RUN_ON = re.compile(
    r" (?:is sitting out|wins .{1,200}? with [^.]*+\.)"
)  # The Mac client omits these line ends.
_COLLECTED = re.compile(rf"collected ({MONEY}), ")
_CASHING_OUT = re.compile(r"Cash-?out (?:Premium|Amount)|opted for cash-?out", re.IGNORECASE)
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_TOTAL = re.compile(r"(Pot|Pot \d+|Rake): *([^\s\d]{0,3}\d[\d.,']*)")


def identify(text: str) -> str:
    if not (title := _TITLE.search(text)):
        return ""
    if title[1] != _PLACEHOLDER_ID:
        return title[1]
    # Trackers give all hands one number, so the time, table and seats stand in.
    lines = lines_of(text)
    # Databases hold these ids, so what is hashed is spelt out here and never changes.
    seats = ("Seat(number={}, player={!a}, stack={!a})".format(*seat) for seat in dealing.seats_in(lines))
    return hashlib.sha256(f"({lines[1:3]!a}, [{', '.join(seats)}])".encode()).hexdigest()[:16]


def read(text: str) -> Hand:
    lines = lines_of(text)
    if len(lines) < 3 or not (title := _TITLE.search(lines[0])):
        raise HandError("is cut short")
    game, origin = lines[1], title[2]
    dealing.refuse_other_games(game)
    seats = dealing.seats_in(lines)
    stacks = dealing.stacks_of(seats)
    tournament = bool(_TOURNAMENT.search(game))
    date = _DATE.search(game)
    hand = Hand(
        site=origin.lower().replace(" ", "") if origin else "partypoker",
        id=identify(text),
        played_at=moment(date[4], date[1], date[2], date[3]) if date else None,
        limit=_limit(game),
        tournament=tournament,
        currency="" if tournament or "Play Money" in lines[2] else dealing.currency_of(seats[0].stack),
        big_blind=0,
        stacks=stacks,
        seat_numbers=dealing.numbers_of(seats),
        button=button_in(text),
        hero="Hero" if origin and "Hero" in stacks else None,
        totals_hold_uncalled=None if origin else True,
    )
    note_event(hand, text)
    small_blind, hand.big_blind = partypoker_blinds.printed(lines, fixed_limit=hand.limit == "limit")
    _PartyBuilder(hand, cards).follow(lines[3:])
    if tournament and not hand.with_verb("blind"):
        partypoker_blinds.post(hand, seats, small_blind)
    if tournament and hand.pot:
        hand.rounding = _rounding(hand)
    if not hand.big_blind:
        raise HandError("is cut short, or has no big blind")
    if not tournament:
        partypoker_blinds.post_unprinted(hand, small_blind)
    if hand.currency and hand.currency in seats[0].stack and re.search(r" wins \S+$", lines[-1]):
        raise HandError("is cut short in its winnings")
    if text.count(" opted for cash-out") > len(hand.cash_outs):
        raise HandError("is cut short in its cash-outs")
    return hand


def _limit(game: str) -> Limit:
    if re.search(r"\bNL\b|No.Limit", game):
        return "no-limit"
    return "pot-limit" if re.search(r"\bPL\b|Pot.Limit", game) else "limit"


def _rounding(hand: Hand) -> int:
    """The export keeps hundredths of a chip in single precision and prints whole chips, so 751,625 shows as 751,624."""
    amounts = [action.amount or 0 for action in hand.actions] + list(hand.won.values())
    inexact = [chips for chips in amounts if 25 * chips > UNIT << _FLOAT_DIGITS]  # A factor of 4 is free.
    return sum(UNIT + (2 * chips >> _FLOAT_DIGITS) for chips in inexact)


class _PartyBuilder(dealing.HandBuilder):
    def take(self, line: str) -> None:
        while (player := self.speaker(line)) and (run_on := _RUN_ON.match(line, len(player))):
            super().take(line[: run_on.end()])
            line = line[run_on.end() :].lstrip()
        super().take(line)

    def act(self, player: str, words: str) -> None:
        if post := _BIG_BLIND.fullmatch(words):
            self.post_big_blind(player, amount(post[2]), with_dead=bool(post[1]))
        elif raised := _RAISE_TO.fullmatch(words):
            self.add(player, "raise to", amount(raised[1]))
        elif self.hand.tournament and words.startswith("wins") and "bounty" in words.lower():
            pass  # Paid from the prize pool, not from the pot.
        elif wins := _WINS.fullmatch(words):
            self.hand.pay(player, amount(wins[1]))
        elif words.startswith("Cashed out balance"):
            if sold := _COLLECTED.search(words):
                self.hand.cashed_out, self.hand.cash_outs[player] = True, amount(sold[1])
            self.settle(player, _COLLECTED.sub("", words))
        elif _CASHING_OUT.match(words):
            pass  # The summary has what it came to.
        elif words.startswith("balance "):
            self.settle(player, words)
        else:
            super().act(player, words)

    def aside(self, line: str) -> None:
        if line.startswith("Main Pot:"):
            self.total(line)
        elif newcomer := _NEWCOMER.match(line):  # Someone who sat down after the seats were listed.
            player = newcomer[1].strip()
            self.hand.stacks[player] = None
            self.names = sorted(self.hand.stacks, key=len, reverse=True)
            self.act(player, line[newcomer.end(1) :].lstrip())
        else:
            super().aside(line)

    def post_big_blind(self, player: str, chips: int, *, with_dead: bool) -> None:
        hand = self.hand
        if not with_dead:
            hand.big_blind = max(hand.big_blind, chips)
        elif 0 < hand.big_blind < chips:
            self.add(player, "ante", chips - hand.big_blind)
            chips = hand.big_blind
        else:
            raise HandError("has a dead blind of unknown size")
        self.add(player, "blind", chips)

    def total(self, line: str) -> None:
        """The summary's pots, which are net of rake and, unlike its winnings, leave out an uncalled bet."""
        figures = [(label, amount(money)) for label, money in _TOTAL.findall(line)]
        self.hand.pot = sum(chips for _, chips in figures)
        self.hand.rake = dict(figures).get("Rake")
        self.hand.totals_hold_uncalled = None

    def settle(self, player: str, words: str) -> None:
        """A player's line in the summary."""
        if collected := _COLLECTED.search(words):
            self.hand.pay(player, amount(collected[1]))
        if (held := _BRACKETS.search(words)) and "--" not in held[1]:
            self.hand.show(player, cards(held[1]))
