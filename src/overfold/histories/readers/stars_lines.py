"""What each line between the seats and the summary means, in the PokerStars grammar."""

import functools
import re
from typing import cast

from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import Hand, PrintedAction, Verb
from overfold.histories.readers.common import unreadable
from overfold.histories.readers.readings import Doubt
from overfold.histories.readers.stars_header import MONEY
from overfold.histories.readers.stars_wording import Deed, deed_of
from overfold.histories.text import amount, cards

_STREET = re.compile(r"\*\*\* ?(?:FIRST )?(FLOP|TURN|RIVER)\b", re.IGNORECASE)
# What follows a player's name on the lines that are more than a plain action.
_TOLD = re.compile(
    rf":? (?:collected|collects|wins|won) (?:(?:the )?(?:main |side )?pot (?:of )?)?\(?(?P<won>{MONEY})\)?"
    r"(?: from .{0,30}pot| with |$)"
    r"|:? (?:shows|showed) \[(?P<shown>[^\]]*+)\]"
    r"|: folds (?:(?:&|and) shows )?\[(?P<folded>[^\]]*+)\]"
    rf"| cashed out the hand(?: for)? ?(?P<sold>(?:{MONEY})?)"
    rf"|: Receives Cashout \((?P<covered>{MONEY})\)"
    rf"|: Pays Cashout Risk \((?P<risk>{MONEY})\)"
    r"| (?:said\b|wins|finished|re-buys|takes the add-on)"
    r"|: Table deposit"
)
_RETURN = re.compile(rf"Uncalled [Bb]et (?:of )?\(?({MONEY})\)? returned to ++(.+)")
_DROP = re.compile(rf"(?:Cash Drop to Pot ?: total|STP added:|(?:MEGA )?SPLASH dropped) ({MONEY})")
_MONEY = re.compile(r"[$€£¥₹₮]\d")


def play(hand: Hand, lines: list[str]) -> list[Doubt]:
    """Add the actions, cards and winnings on these stripped lines to a hand that has its seats."""
    seats, actions = hand.stacks, hand.actions
    street, dealt = PREFLOP, []
    doubts: list[Doubt] = []
    for line in lines:
        # A name may hold a colon, so it is whatever stands before the last one.
        player, _, words = line.rpartition(": ")
        if player and (action := _plain_action(words)):
            actions.append(PrintedAction(street, player, *action))
        elif line.startswith("***"):
            title, _, shown = line.partition("[")
            if (next_street := _street_titled(title)) is not None:
                street, board = next_street, cards(shown)
                hand.board = board if len(board) > 2 else hand.board + board
        elif line.startswith(("Dealt to ", "Dealt To ")):
            player, _, shown = line[9:].lstrip().rpartition(" [")
            if player in seats and (held := cards(shown)) and f"{player} [{shown}" not in seats:
                hand.cards[player] = held
                dealt.append(player)
        elif player and (deed := deed_of(words)):
            doubts += _act(hand, street, player, deed)
        elif line:
            doubts += _event(hand, street, line)
    if len(dealt) == 1:
        hand.hero = dealt[0]
    return doubts


def seated(hand: Hand, line: str) -> str:
    """The longest seated name that a line begins with, or nothing."""
    best = ""
    for name in hand.stacks:
        if line.startswith(name) and len(name) > len(best) and line.startswith((" ", ": "), len(name)):
            best = name
    return best


@functools.lru_cache(maxsize=1 << 6)
def _street_titled(title: str) -> Street | None:
    return Street.named(found[1]) if (found := _STREET.match(title)) else None


@functools.lru_cache(maxsize=1 << 14)
def _plain_action(words: str) -> tuple[Verb, int | None] | None:
    """The verb and amount of an action that means the same wherever it stands."""
    match deed_of(words):
        case None | Deed("small blind" | "both blinds" | "straddle" | "post dead") | Deed("ante", 0):
            return None
        case Deed(verb, chips, ()):
            return cast(Verb, verb), chips
    return None


def _act(hand: Hand, street: Street, player: str, deed: Deed) -> list[Doubt]:
    """Add an action in its likeliest reading."""
    verb, chips = deed.verb, deed.chips or 0
    readings: list[tuple[Verb, int | None]]
    if verb == "small blind":
        if len(hand.stacks) == 2 or not hand.with_verb("blind"):
            hand.add(street, player, "blind", chips)
            return []
        readings = [("ante", chips), ("blind", chips)]  # After another blind, it makes up for a missed one.
        if _sits_after_button(hand, player):  # Unless the blinds are only printed out of order.
            readings.reverse()
    elif verb == "straddle":  # GGPoker prints the player's total.
        posted = sum(each.amount or 0 for each in hand.with_verb("blind") if each.player == player)
        readings = [("blind", chips - posted), ("blind", chips)] if posted else [("blind", chips)]
    elif verb == "both blinds":  # Only the big blind is live.
        hand.add(street, player, "ante", max(chips - hand.big_blind, 0))
        readings = [("blind", min(chips, hand.big_blind))]
    elif verb == "post dead":  # BetOnline prints what is live, and takes a small blind beside it.
        blinds = [each.amount or 0 for each in hand.with_verb("blind")]
        small = next((each for each in blinds if 0 < each < hand.big_blind), hand.big_blind // 2)
        hand.add(street, player, "ante", small)
        readings = [("blind", chips)]
    elif verb == "ante" and not chips:  # BetOnline prints one also for those who sit out.
        return []
    else:
        readings = [(each, deed.chips) for each in (verb, *deed.other_verbs)]
    hand.add(street, player, *readings[0])
    if len(readings) == 1:
        return []
    actions = [PrintedAction(street, player, *each) for each in readings]
    return [Doubt(len(hand.actions) - 1, verb, actions, deed.all_in)]


def _sits_after_button(hand: Hand, player: str) -> bool:
    seats, button = hand.seat_numbers, hand.button
    return button is not None and player == min(seats, key=lambda name: (seats[name] <= button, seats[name]))


def _event(hand: Hand, street: Street, line: str) -> list[Doubt]:
    if found := _RETURN.match(line):
        hand.add(street, found[2], "return", amount(found[1]))
        return []
    player = seated(hand, line)
    rest = line[len(player) :]
    if player and (found := _TOLD.match(rest)):
        if found.lastgroup:
            _told(hand, street, player, found.lastgroup, found[found.lastgroup])
        elif rest.startswith(" wins") and not hand.tournament and _MONEY.search(rest):
            raise unreadable(line)
    elif player and (deed := deed_of(rest.lstrip(": "))):
        return _act(hand, street, player, deed)
    elif found := _DROP.match(line):
        hand.dropped += amount(found[1])
    elif _is_about_chips(rest) and ' said, "' not in line and ' said "' not in line and not _is_news(line):
        raise unreadable(line)
    return []


def _is_about_chips(words: str) -> bool:
    return bool(_MONEY.search(words)) or (words.startswith(": ") and any(map(str.isdigit, words)))


def _is_news(line: str) -> bool:
    """Whether a line is about the table or a spectator, whose name may look like an amount."""
    return line.startswith(("Table ", "Seat ")) or " the table" in line or line.endswith(" out")


def _told(hand: Hand, street: Street, player: str, kind: str, value: str) -> None:
    if kind == "won":
        hand.pay(player, amount(value))
    elif kind == "sold":
        hand.cashed_out = True
        hand.pay_apart(player, amount(value or "0"))
    elif kind in ("covered", "risk"):
        hand.pay_apart(player, amount(value) if kind == "covered" else -amount(value))
    else:
        hand.show(player, cards(value))
        if kind == "folded":
            hand.add(street, player, "fold")
