"""What each line between the seats and the summary means, in the PokerStars grammar."""

import functools
import re

from overfold.game.terms import FLOP, PREFLOP, RIVER, TURN, Street
from overfold.histories.hand import Hand, PrintedAction, Verb
from overfold.histories.readers.common import unreadable
from overfold.histories.readers.stars_header import MONEY
from overfold.histories.text import amount, cards

_STREETS = {
    f"*** {run}{name} ***": street
    for name, street in (("FLOP", FLOP), ("TURN", TURN), ("RIVER", RIVER))
    for run in ("", "FIRST ")
}
_VERBS: dict[str, Verb] = {
    "calls": "call",
    "bets": "raise",
    "posts big blind": "blind",
    "posts straddle": "blind",
    "straddle": "blind",
    "posts the ante": "ante",
    "posts missed blind": "ante",
    "posts ante": "ante",
    "posts an ante of": "ante",
    "posts an ante": "ante",
    "posts a big blind of": "blind",
    "posts a straddle": "blind",
    "posts a straddle of": "blind",
    # CoinPoker's.
    "posts auto big blind": "blind",
    "AUTOBB": "blind",
    "STRADDLE": "blind",
    "ALLIN": "put",
    "RETURN": "return",
}
_WAGER = re.compile(
    rf"(?:({'|'.join(_VERBS)})|raises {MONEY} to) ({MONEY})"
    r"(?: and is all[- ]in| and go all in| ALLIN| and has reached the .* cap)?"
)
# What follows a player's name on the lines that are more than a plain action.
_TOLD = re.compile(
    rf":? collected (?P<won>{MONEY}) from .*pot"
    rf"|: posts (?:a )?small blind (?:of )?(?P<small>{MONEY})"
    rf"|: posts small & big blinds (?P<both>{MONEY})"
    r"|:? shows \[(?P<shown>.*?)\]"
    r"|: folds (?:(?:&|and) shows )?\[(?P<folded>.*?)\]"
    rf"| cashed out the hand(?: for)? ?(?P<sold>(?:{MONEY})?)"
    rf"|: Receives Cashout \((?P<covered>{MONEY})\)"
    rf"|: Pays Cashout Risk \((?P<risk>{MONEY})\)"
    r"| (?:said,|wins|finished|re-buys|takes the add-on)"
    r"|: Table deposit"
)
_RETURN = re.compile(rf"Uncalled bet \(({MONEY})\) returned to +(.+)")
_DROP = re.compile(rf"(?:Cash Drop to Pot ?: total|STP added:|(?:MEGA )?SPLASH dropped) ({MONEY})")
_CHIPS = re.compile(r"[$€£¥₹₮]\d|^: .*\d")


def play(hand: Hand, lines: list[str]) -> None:
    """Add the actions, cards and winnings on these stripped lines to a hand that has its seats."""
    seats, actions = hand.stacks, hand.actions
    street, board, dealt = PREFLOP, "", []
    for line in lines:
        # No action holds a colon, so whatever stands before the last one is the whole name.
        player, _, words = line.rpartition(": ")
        if player and (action := _action(words)):
            actions.append(PrintedAction(street, player, *action))
        elif line.startswith("*** "):
            title, _, shown = line.partition(" [")
            if title in _STREETS:
                street, board = _STREETS[title], shown
        elif line.startswith("Dealt to "):
            player, _, shown = line[9:].lstrip().rpartition(" [")
            if player in seats and (held := cards(shown)) and f"{player} [{shown}" not in seats:
                hand.cards[player] = held
                dealt.append(player)
        elif line:
            _event(hand, street, line)
    hand.board = cards(board)
    if len(dealt) == 1:
        hand.hero = dealt[0]


def seated(hand: Hand, line: str) -> str:
    """The longest seated name that a line begins with, or nothing."""
    best = ""
    for name in hand.stacks:
        if line.startswith(name) and len(name) > len(best) and line.startswith((" ", ": "), len(name)):
            best = name
    return best


@functools.lru_cache(maxsize=1 << 14)
def _action(words: str) -> tuple[Verb, int | None] | None:
    """The verb and amount of an action that means the same wherever it stands."""
    if words == "folds":
        return "fold", None
    if words == "checks":
        return "check", None
    found = _WAGER.fullmatch(words)
    return (_VERBS.get(found[1], "raise to"), amount(found[2])) if found else None


def _event(hand: Hand, street: Street, line: str) -> None:
    if found := _RETURN.match(line):
        hand.add(street, found[2], "return", amount(found[1]))
        return
    player = seated(hand, line)
    if player and (found := _TOLD.match(line, len(player))):
        if found.lastgroup:
            _told(hand, street, player, found.lastgroup, found[found.lastgroup])
    elif found := _DROP.match(line):
        hand.dropped += amount(found[1])
    elif _CHIPS.search(line[len(player) :]) and ' said, "' not in line and not _is_news(line):
        raise unreadable(line)


def _is_news(line: str) -> bool:
    """Whether a line is about the table or a spectator, whose name may look like an amount."""
    return line.startswith(("Table ", "Seat ")) or " the table" in line or line.endswith(" out")


def _told(hand: Hand, street: Street, player: str, kind: str, value: str) -> None:
    if kind == "won":
        hand.pay(player, amount(value))
    elif kind == "small":  # One that follows another blind makes up for a missed one, and is dead.
        dead = len(hand.stacks) > 2 and bool(hand.with_verb("blind"))
        hand.add(street, player, "ante" if dead else "blind", amount(value))
    elif kind == "both":  # Only the big blind is live.
        live = min(amount(value), hand.big_blind)
        hand.add(street, player, "ante", amount(value) - live)
        hand.add(street, player, "blind", live)
    elif kind == "sold":
        hand.cashed_out, hand.cash_outs[player] = True, amount(value or "0")
    elif kind in ("covered", "risk"):
        hand.cash_outs[player] = amount(value) if kind == "covered" else -amount(value)
    else:
        hand.show(player, cards(value))
        if kind == "folded":
            hand.add(street, player, "fold")
