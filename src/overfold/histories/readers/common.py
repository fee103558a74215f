"""The words and lines that several sites print alike."""

import re

from overfold.errors import quoted
from overfold.game.terms import Street
from overfold.histories.hand import Hand, HandError, Limit, Verb
from overfold.histories.text import amount, cards

LIMIT_CODES: dict[str, Limit] = {"NL": "no-limit", "PL": "pot-limit", "FL": "limit"}
VERBS: dict[str, Verb] = {
    "posts ante": "ante",
    "folds": "fold",
    "checks": "check",
    "calls": "call",
    "bets": "raise",
}
"""What the amount of a raise means differs from site to site, so each adds its own."""

_BUTTON = re.compile(r"Seat #?(\d+) is the button\s*$", re.MULTILINE)
_DEALT = re.compile(r"Dealt to (.+) \[([^\[\]]++)\]")
_SHOWS = re.compile(r"(.{1,200}) shows \[([^\[\]]++)\].*")


def limit_named(word: str) -> Limit:
    """From the word before "Limit", or its code. Any other is fixed limit."""
    if word.lower().startswith(("n", "sl", "бл")):
        return "no-limit"
    return "pot-limit" if word.lower().startswith(("p", "пл")) else "limit"


def button_in(text: str) -> int | None:
    """The number of the button's seat."""
    return int(found[1]) if (found := _BUTTON.search(text)) else None


def unreadable(line: str) -> HandError:
    return HandError(f"has a line that cannot be read: {quoted(line)}")


def add_action(hand: Hand, street: Street, player: str, verb: Verb, printed: str | None) -> None:
    """Any action but a fold or a check must have its amount printed."""
    hand.add(street, player, verb, None if verb in ("fold", "check") else amount(printed or ""))


def note_cards(hand: Hand, line: str) -> bool:
    """Take in a seated player's dealt or shown cards, and say whether the line was such a one."""
    held = _DEALT.fullmatch(line) or _SHOWS.fullmatch(line)
    if not held or held[1] not in hand.stacks:
        return False
    if held.re is _DEALT:
        hand.hero = held[1]
    hand.show(held[1], cards(held[2]))
    return True
