"""The layout that PokerStars, its imitators and GGPoker share: a header, seats, the play and a summary."""

import functools
import re

from overfold.histories.hand import Hand, HandError
from overfold.histories.readers.common import button_in
from overfold.histories.readers.events import note_event
from overfold.histories.readers.readings import Doubt
from overfold.histories.readers.stars_header import MONEY, REST_OF_HEADER, begin
from overfold.histories.readers.stars_lines import play, seated
from overfold.histories.text import amount, cards, lines_of

_SEAT = re.compile(rf"Seat (\d+): ++(.+) \(({MONEY})(?: in [Cc]hips| chips\)|\))")
_POT = re.compile(rf"Total [Pp]ot:? ({MONEY})")
_FEE = re.compile(rf"\| *(?:Rake|Jackpot|Bingo|Fortune|Splash Fee):? ({MONEY})")
_REVEALED = re.compile(r"Seat \d+: ++(.* )(?:mucked|showed) \[([^\[\]]*+)\]")
_WON = re.compile(rf"(?:won|collected) \(({MONEY})\)")
_ANOTHER_HEADER = re.compile(rf"#(?<=(?i:hand|game) #){REST_OF_HEADER}")


def parse(text: str, site: str) -> tuple[Hand, list[Doubt]]:
    lines = lines_of(text)
    hand = begin(lines[0] if lines else "", site)
    return hand, fill_in(hand, text, lines)


def fill_in(hand: Hand, text: str, lines: list[str]) -> list[Doubt]:
    """From the lines of a hand whose first has been read. The site's reader has the doubts settled."""
    if _ANOTHER_HEADER.search(text, text.index("#") + 1):
        raise HandError("runs into the next hand in the middle of a line")
    if "Hand cancelled" in lines:
        raise HandError("was cancelled")
    try:
        summary = lines.index("*** SUMMARY ***")
    except ValueError:
        raise HandError("is cut short") from None
    doubts = play(hand, lines[_seat(hand, lines[:summary]) : summary])
    _summarise(hand, lines[summary + 1 :])
    note_event(hand, text)
    return doubts


def _seat(hand: Hand, lines: list[str]) -> int:
    """Seat the players, and give the index of the line after the last of them."""
    after = 0
    for index, line in enumerate(lines, 1):
        if line.startswith("Seat ") and (found := _seat_on(line)):
            number, name, stack = found
            if name in hand.stacks:
                raise HandError(f"has two seats for {name}")
            hand.stacks[name], hand.seat_numbers[name], after = stack, number, index
            if line.endswith("[hero]"):
                hand.hero = name
        elif not after and line.endswith(" button"):
            hand.button = button_in(line)
        elif line == "*** HOLE CARDS ***":
            break
    if not after:
        raise HandError("has no seats")
    return after


@functools.lru_cache(maxsize=1 << 10)
def _seat_on(line: str) -> tuple[int, str, int] | None:
    """The number, the name and the stack. Whoever folded at once has the same line in the next hand."""
    found = _SEAT.match(line)
    return found and (int(found[1]), found[2], amount(found[3]))


def _summarise(hand: Hand, lines: list[str]) -> None:
    for line in lines:
        # A total at the very end may have lost digits, unless its rake follows it.
        if (found := _POT.match(line)) and (line is not lines[-1] or _FEE.search(line)):
            hand.pot = amount(found[1])
            if fees := _FEE.findall(line):
                hand.rake = sum(map(amount, fees))
            break
    else:
        raise HandError("is cut short")
    for line in lines:
        if "ed [" in line and (found := _REVEALED.match(line)) and (player := seated(hand, found[1])):
            hand.show(player, cards(found[2]))
        elif line.startswith("Board") and len(hand.board) < 10:  # After an all-in, some print it only here.
            board = cards(line.partition("[")[2])
            if len(board) == 10 and board.startswith(hand.board) and _is_shown_down(hand):
                hand.board = board
    if not hand.won and not hand.cashed_out:  # Some converters name the winner only here.
        for line in lines:
            if line.startswith("Seat ") and (player := seated(hand, rest := line.partition(": ")[2])):
                for chips in _WON.findall(rest, len(player)):
                    hand.pay(player, amount(chips))
    if hand.rake and hand.pot == sum(hand.won.values()) and not hand.cashed_out:
        hand.pot += hand.rake  # Some print the pot after its rake.


def _is_shown_down(hand: Hand) -> bool:
    players = {action.player for action in hand.actions}
    return len(players - {action.player for action in hand.with_verb("fold")}) > 1
