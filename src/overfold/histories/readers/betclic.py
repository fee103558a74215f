"""Betclic's own client, since 2025. It prints no uncalled bets, and its totals may hold them."""

import re

from overfold.errors import quoted
from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import NO_EVENT, Hand, HandError, Verb
from overfold.histories.readers.common import LIMIT_CODES, VERBS, add_action, unreadable
from overfold.histories.readers.events import event_named
from overfold.histories.text import amount, captured, cards, currency_by_sign, iso_moment, lines_of

START = r"\*\*\* HEADER \*\*\*"

_SUM = r"[$€£]?\d[\d.,]*[$€£]?"
_ID = re.compile(r"\nHand ID: (\w+)")
_SEAT = re.compile(rf"Seat (\d+): (.+) \(({_SUM})(?:, [^()]*)?\)(?: \[([^\[\]]*)\])?")
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\*(.*)")
_ACTION = re.compile(rf"[\d:]{{8}} - (.+): ([A-Za-z -]+?)(?: ({_SUM}))?(?: and is all-in| \(all-in\))?")
_CARDS = re.compile(r"(.{1,200}?)(?::| shows| mucks) \[([^\[\]]*+)\].*")
_WINS = re.compile(rf"(.+) wins (?:main|(?:\d+\w\w )?side) pot(?: \d+)? of ({_SUM})")
_VERBS: dict[str, Verb] = {
    **VERBS,
    "posts dead blind": "ante",
    "posts sb": "blind",
    "posts bb": "blind",
    "posts straddle": "blind",
    "raises to": "put to",
}


def identify(text: str) -> str:
    return captured(_ID, text)


def read(text: str) -> Hand:
    lines = lines_of(text)
    if "*** PLAYERS ***" not in lines or "*** SUMMARY ***" not in lines:
        raise HandError("is cut short")
    seats = lines.index("*** PLAYERS ***")
    hand, street = _begin(dict(line.partition(": ")[::2] for line in lines[:seats])), PREFLOP
    small_blind = None
    for line in lines[seats + 1 :]:
        if action := _ACTION.fullmatch(line):
            if verb := _VERBS.get(action[2].lower()):
                if action[2] == "Posts SB" and small_blind not in (None, action[1]):  # A newcomer's is dead.
                    verb = "ante"
                add_action(hand, street, action[1], verb, action[3])
            elif action[3]:
                raise unreadable(line)
        elif dealt := _STREET.fullmatch(line):
            street, hand.board = Street.named(dealt[1]), cards(dealt[2])
        elif not hand.actions and (seat := _SEAT.fullmatch(line)):
            number, player, stack, tags = seat.groups("")
            hand.seat(number, player, amount(stack))
            small_blind = player if "SB" in tags.split() else small_blind
            hand.button = int(number) if "BTN" in tags else hand.button
            hand.hero = player if "Hero" in tags else hand.hero
        elif wins := _WINS.fullmatch(line):
            hand.pay(wins[1], amount(wins[2]))
        elif (held := _CARDS.fullmatch(line)) and held[1] in hand.stacks:
            hand.show(held[1], cards(held[2]))
    if hand.pot and hand.rake and sum(hand.won.values()) == hand.pot:  # That total is after the rake.
        hand.pot += hand.rake
    return hand


def _begin(header: dict[str, str]) -> Hand:
    if not header.keys() >= {"Hand ID", "Game Type", "Blinds", "Total Pot"}:
        raise HandError("has a header that cannot be read")
    limit, _, game = header["Game Type"].partition(" ")
    if not re.fullmatch(r"(?:Texas )?Hold'?em", game) or limit not in LIMIT_CODES:
        raise HandError(f"is {quoted(header['Game Type'])}, not hold'em")
    tournament = header.get("Game Mode") != "Cash Game"
    name = f"{header.get('Game Name')} {header.get('Tournament Type')}"
    return Hand(
        site="betclic",
        id=header["Hand ID"],
        played_at=iso_moment(header.get("Date & Time", "")),
        limit=LIMIT_CODES[limit],
        tournament=tournament,
        currency="" if tournament else currency_by_sign(header["Blinds"]),
        big_blind=amount(header["Blinds"].split("/")[1].split()[0]),
        stacks={},
        pot=amount(header["Total Pot"]),
        rake=amount(header.get("Rake", "0")),
        totals_hold_uncalled=None,
        event=event_named(header.get("Game ID", ""), name) if tournament else NO_EVENT,
    )
