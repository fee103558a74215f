"""Unibet. The hero's name carries a tag that is no part of it, and shown opponents are also "dealt" their cards."""

import re

from overfold.errors import quoted
from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import Hand, HandError, Verb
from overfold.histories.readers.common import VERBS, add_action, limit_named, note_cards, unreadable
from overfold.histories.readers.events import note_event
from overfold.histories.text import amount, captured, cards, currency_by_sign, lines_of, moment

START = r"Unibet Hand #|Game #\d+: Table "
WHOLE_STARTS = [r"Unibet Hand #(?=\d+(?:,| -) )"]

_SUM = r"(?:[$€£]|[A-Z]{3})?\d[\d.,]*?"
_ID = re.compile(r"#(\d+)")
_HEADER = re.compile(
    r"(?>.* - [\d.,]+/([\d.,]+) - (No|Pot|Fixed) Limit (.{1,100}?) - ).*?([\d:]{8}) (\d{4})/(\d\d)/(\d\d)"
)
_TAG = re.compile(r"\[Unibet_\w+\]")
_SEAT = re.compile(rf"Seat (\d+): (.+) \(({_SUM})\)(?: \(sitting out\))?")
_STREET = re.compile(r"\*\*\* (Flop|Turn|River) \*\*\*(.*)")
_ACTION = re.compile(
    rf"(.+) (folds|checks|calls|bets|raises|posts [a-z &']{{1,40}}?)(?: (?:{_SUM} to )?({_SUM}))?"
    r"(?:,? and is all-in)?(?: +\([a-z ]+\))?"
)
_WINS = re.compile(
    rf"(.+) wins (?:(?:main|side) pot(?: #\d+)?, )?({_SUM})(?: from (?:main|side) pot(?: #\d+)?)?"
)
_RETURN = re.compile(rf"Uncalled bet returned to (.+): ({_SUM})")
_TOTAL = re.compile(rf"Total pot ({_SUM})(?: Rake ({_SUM}))?")
_VERBS: dict[str, Verb] = {
    **VERBS,
    "posts the ante": "ante",
    "posts small blind": "blind",
    "posts big blind": "blind",
    "posts new player's blind": "blind",
    "posts missed big blind": "blind",
    "posts missed small blind": "ante",
    "posts straddle": "blind",
    "raises": "raise to",
}


def identify(text: str) -> str:
    return captured(_ID, text[:100])


def read(text: str) -> Hand:
    header, *lines = lines_of(text)
    hand, street, tagged, dealt = _begin(header), PREFLOP, None, 0
    for printed in lines:
        line = _TAG.sub("", printed)
        if total := _TOTAL.fullmatch(line):
            hand.pot, hand.rake = amount(total[1]), amount(total[2] or "0")
            hand.hero = tagged or (hand.hero if dealt == 1 else "Hero" if "Hero" in hand.stacks else None)
            note_event(hand, text)
            return hand
        if not hand.actions and (seat := _SEAT.fullmatch(line)):
            number, player, stack = seat.groups()
            hand.seat(number, player, amount(stack))
            tagged = player if line != printed else tagged
            hand.currency = currency_by_sign(stack) or re.sub("[^A-Z]", "", stack)
            hand.tournament = not hand.currency  # The older first line does not say.
        elif not hand.actions and line.endswith(" has the button"):
            hand.button = hand.seat_numbers.get(line.removesuffix(" has the button"))
        elif board := _STREET.fullmatch(line):
            street, hand.board = Street.named(board[1]), cards(board[2])
        elif back := _RETURN.fullmatch(line):
            hand.add(street, back[1], "return", amount(back[2]))
        elif (wins := _WINS.fullmatch(line)) and wins[1] in hand.stacks:
            hand.pay(wins[1], amount(wins[2]))
        elif (action := _ACTION.fullmatch(line)) and action[1] in hand.stacks:
            if not (verb := _VERBS.get(action[2])):
                raise unreadable(line)
            add_action(hand, street, action[1], verb, action[3])
        elif note_cards(hand, line):
            dealt += line.startswith("Dealt to ")
    raise HandError("is cut short")


def _begin(header: str) -> Hand:
    if not (found := _HEADER.match(header)):
        raise HandError("is cut short, or its first line cannot be read")
    big_blind, limit, game, clock, *date = found.groups()
    if not game.lower().startswith("hold'em"):
        raise HandError(f"is {quoted(game)}, not hold'em")
    return Hand(
        site="unibet",
        id=identify(header),
        played_at=moment(date[0], date[1], date[2], clock),
        limit=limit_named(limit),
        tournament=False,
        currency="",
        big_blind=amount(big_blind),
        stacks={},
        totals_hold_uncalled=None,
    )
