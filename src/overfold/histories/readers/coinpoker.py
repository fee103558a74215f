"""CoinPoker. Below its own first line it prints the PokerStars grammar. Since 2026 opponents are anonymous."""

import re

from overfold.errors import quoted
from overfold.histories.hand import UNIT, Hand, HandError, Limit
from overfold.histories.readers.readings import settled
from overfold.histories.readers.stars_grammar import fill_in
from overfold.histories.readers.stars_header import MONEY, identify
from overfold.histories.text import amount, currency_by_sign, lines_of, moment

__all__ = ["START", "identify", "read"]

START = r"CoinPoker Hand #"

_HEADER = re.compile(
    rf"{START}(\w+): (.*)\({MONEY}/((?>{MONEY}))[^()]*\)[ -]+(\d{{4}})/(\d\d?)/(\d\d?) ([\d:]+)"
)
_COLLECTED = re.compile(rf"^(.+) collected ({MONEY}) from", re.MULTILINE)
_GAMES: dict[str, Limit] = {
    r"\bNLH\b|Hold'?em No Limit": "no-limit",
    r"\bPLH\b|Hold'?em Pot Limit": "pot-limit",
}


def read(text: str) -> Hand:
    lines = lines_of(text)
    if len(lines) < 2 or not (header := _HEADER.match(lines[0])):
        raise HandError("is cut short, or its first line cannot be read")
    number, game, big_blind, *when = header.groups()
    limit = next((limit for words, limit in _GAMES.items() if re.search(words, game)), None)
    if not limit or re.search(r"6\+|Short", game):
        raise HandError(f"is {quoted(game.strip())}, not hold'em")
    if "Hand was run with two boards" in lines:
        raise HandError("is played on two boards, not as hold'em")
    tournament = "Tournament" in game or lines[1].startswith("Tournament")
    currency = "" if tournament else currency_by_sign(big_blind) or "USDT"
    hand = Hand("coinpoker", number, moment(*when), limit, tournament, currency, amount(big_blind), {})
    doubts = fill_in(hand, text, lines)
    if "Hero" in hand.stacks:
        hand.hero, hand.anonymous = "Hero", True
    if ": RETURN " not in text and "Uncalled bet" not in text:
        hand.totals_hold_uncalled = None
    _pay_splash(hand, text)
    return settled(hand, doubts)


def _pay_splash(hand: Hand, text: str) -> None:
    """What the site drops is in the total pot, but in nobody's winnings. It goes with the main pot, printed first."""
    if hand.dropped and hand.pot == sum(hand.won.values()) + (hand.rake or 0) + hand.dropped:
        paid = [(player, amount(chips)) for player, chips in _COLLECTED.findall(text)]
        winners = [player for player, chips in paid if abs(chips - paid[0][1]) <= UNIT // 100]
        for place, player in enumerate(winners):
            hand.pay(player, (hand.dropped + place) // len(winners))
