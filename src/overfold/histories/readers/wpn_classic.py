"""The Winning Poker Network's format until 2019, which ``wpn`` hands over.

Every amount is the chips added, and "Pot" is after rake. Neither the currency nor the limit is printed.
"""

import re

from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import Hand, HandError, Verb
from overfold.histories.readers.common import VERBS, button_in, unreadable
from overfold.histories.text import amount, cards, moment

START = "Game started at: "
UNNAMED = "(unnamed)"
"""Someone who has just sat down is sometimes printed with no seat and no name."""

_SUM = r"\d(?:[\d.,]*\d)?"
_ID = re.compile(r"Game ID: (\d+)")
_STARTED = re.compile(rf"{START}(\d+)/(\d+)/(\d+) ([\d:]+)")
_GAME = re.compile(rf"Game ID: \d+ (?P<low>{_SUM})/(?P<high>{_SUM}) (?P<table>.*)\((?P<game>[^()]+)\)[^()]*")
_SEAT = re.compile(rf"Seat (\d+): (.*) \(({_SUM})\)\.?")
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\*:(.*)")
_DEALT = re.compile(r"Player (.*) received card: \[([^\[\]]++)\]")
_RETURN = re.compile(rf"Uncalled bet \(({_SUM})\) returned to ?(.*)")
_TOTAL = re.compile(rf"Pot: ({_SUM})(?:\. Rake ({_SUM}))?(?:\. JP fee ({_SUM}))?\.?")
_RESULT = re.compile(
    r"\*?Player (?P<name>.{0,200}) (?:shows:|mucks \(|does not show cards|doesn't show cards)(?P<shown>.{0,300})"
    rf"Bets: (?P<bets>{_SUM})\. Collects: (?P<won>{_SUM})\. (?:Wins|Loses).*"
)
_ACTION = re.compile(
    r"Player (?P<name>.*?) (?P<word>folds|checks|calls|bets|raises|allin|caps|straddles?|ante"
    rf"|posts(?: ante)?|has \w+ blind)(?: \((?P<sum>{_SUM})\))?(?P<dead> as a dead bet)?"
)
_VERBS: dict[str, Verb] = {**VERBS, "raises": "raise", "allin": "put", "caps": "put", "ante": "ante"}


def identify(text: str) -> str:
    """The number has a letter before it, because the later format began counting again."""
    found = _ID.search(text)
    return f"G{found[1]}" if found else ""


def read(header: str, lines: list[str]) -> Hand:
    game = _GAME.fullmatch(next(filter(None, lines), ""))
    if not game:
        raise HandError("is cut short, or has a first line that cannot be read")
    hand, street, is_dealt = _begin(header, game), PREFLOP, False
    for at, line in enumerate(lines):
        if total := _TOTAL.fullmatch(line):
            return _finish(hand, total, lines[at + 1 :], jackpot="JP" in game["table"])
        if START in line:  # Another hand is joined on in mid-line.
            break
        is_dealt = is_dealt or " received " in line
        if seat := _SEAT.fullmatch(line):
            hand.seat(seat[1], seat[2] or UNNAMED, amount(seat[3]))
        elif not hand.stacks and line.endswith(" button"):
            hand.button = button_in(line)
        elif dealt := _STREET.fullmatch(line):
            street, hand.board = Street.named(dealt[1]), cards(dealt[2])
        elif held := _DEALT.fullmatch(line):
            hand.hero = held[1] or UNNAMED
            hand.cards[hand.hero] = hand.cards.get(hand.hero, "") + cards(held[2])
        elif (action := _ACTION.fullmatch(line)) and (action["name"] in hand.stacks or not action["name"]):
            if action["word"] == "allin" and action["name"] and not is_dealt:
                _post_all_in(hand, action["name"], amount(action["sum"] or ""), lines)
            else:
                _act(hand, street, action, amount(game["low"]))
        elif back := _RETURN.fullmatch(line):
            hand.add(street, back[2] or UNNAMED, "return", amount(back[1]))
        elif re.fullmatch(rf"Player [^:]* \({_SUM}\)", line):
            raise unreadable(line)
    raise HandError("is cut short")


def _begin(header: str, game: re.Match[str]) -> Hand:
    if game["game"] != "Hold'em":
        raise HandError(f"is {game['game']}, not hold'em")
    started = _STARTED.match(header)
    tournament = bool(re.search(r", Table \d+ *$", game["table"]))
    return Hand(
        site="wpn",
        id=identify(game[0]),
        played_at=moment(*started.groups()) if started else None,
        limit="no-limit",
        tournament=tournament,
        currency="" if tournament or re.match(r"PM |PMS_", game["table"]) else "USD",
        big_blind=amount(game["high"]),
        stacks={},
        totals_hold_uncalled=None,
    )


def _act(hand: Hand, street: Street, action: re.Match[str], low_stake: int) -> None:
    name, word = action["name"] or UNNAMED, action["word"]
    chips = None if word in ("folds", "checks") else amount(action["sum"] or "")
    hand.stacks.setdefault(name, None)
    if word == "has big blind" and chips == low_stake and _half_posted(hand, low_stake):
        hand.limit, hand.big_blind = "limit", low_stake
    hand.add(street, name, "ante" if action["dead"] else _VERBS.get(word, "blind"), chips)


def _post_all_in(hand: Hand, name: str, chips: int, lines: list[str]) -> None:
    """Before the deal, a post that takes a player's last chip is not named."""
    anted = {found["name"] for found in map(_ACTION.fullmatch, lines) if found and "ante" in found["word"]}
    hand.add(PREFLOP, name, "ante" if anted and name not in anted else "blind", chips)


def _half_posted(hand: Hand, low_stake: int) -> bool:
    """Whether the small blind was below the lower stake. A limit table is named for its bets, not its blinds."""
    return any((blind.amount or 0) < low_stake for blind in hand.with_verb("blind"))


def _finish(hand: Hand, total: re.Match[str], summary: list[str], *, jackpot: bool) -> Hand:
    paid, rake, fee = (amount(figure or "0") for figure in total.groups())
    if not paid:
        raise HandError("was cancelled")
    staked = 0
    for line in summary:
        if "Game ended at" in line or START in line:
            break
        if result := _RESULT.fullmatch(line):
            name, staked = result["name"] or UNNAMED, staked + amount(result["bets"])
            if prize := amount(result["won"]):
                hand.won[name] = prize
            if shown := re.search(r"\[([^\[\]]++)\]", result["shown"]):
                hand.show(name, cards(shown[1]))
    if hand.won and sum(hand.won.values()) != paid:
        raise HandError("is cut short, or its winnings are not its pot")
    if jackpot and not total[3]:  # A fee may be taken without being printed, so go by what each player bet.
        hand.pot = staked
    else:
        hand.pot, hand.rake = paid + rake + fee, rake + fee
    return hand
