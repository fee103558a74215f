"""What the words after a player's name say that they did, in the PokerStars grammar.

Every converter words this in its own way, so a phrase is known by its kind: a verb, an amount, and remarks that change
nothing. Where the amount could mean several things, all are given, and the pot decides between them.
"""

import functools
import re
from typing import Literal, NamedTuple

from overfold.histories.hand import Verb
from overfold.histories.readers.stars_header import MONEY
from overfold.histories.text import amount

Post = Literal["small blind", "both blinds", "straddle", "post dead"]
"""What these mean depends on the hand."""


class Deed(NamedTuple):
    verb: Verb | Post
    chips: int | None = None
    other_verbs: tuple[Verb, ...] = ()
    """What else the words may mean, the likeliest first."""
    all_in: bool = False


_REMARK = re.compile(r"\([^()]{0,100}+\)$|\[[^\[\]]{0,100}+\]$")
_NO_REMARK = re.compile(r"insur|cash.?out|bounty|bonus|jackpot|fee\b|^\[(?:10|[2-9tjqka])[cdhs]\b")
"""Money apart from the pot, or cards that are shown."""
_ALL_IN = re.compile(r"(?:, ?| )(?:and )?(?:is |goes |go )?all-in$")
_CAP = re.compile(r" and has reached the .{0,30} cap$")
_AMOUNT = rf"[(\[]?({MONEY})(?: chips)?[)\]]?"
_WAGER = re.compile(rf"([a-z][a-z &+-]{{0,60}}?)(?: {MONEY}(?= to ))?( to)? {_AMOUNT}")
_FILLERS = frozenset(("a", "an", "the", "of", "for", "with", "is", "goes", "go", "auto", "processed"))
_POSTING = frozenset(("posts", "post", "posted", "pays", "antes"))
_BARE: dict[str, Verb] = {
    **dict.fromkeys(("folds", "fold", "folded"), "fold"),
    **dict.fromkeys(("checks", "check", "checked"), "check"),
    **dict.fromkeys(("calls", "call", "called"), "call"),
}
_RAISES = ("raises", "raise", "raised", "reraises", "re-raises")
_BETS, _CALLS = ("bets", "bet"), ("calls", "call", "called")
_WAGERS: dict[str, tuple[Verb, ...]] = {
    **dict.fromkeys(_CALLS, ("call",)),
    **dict.fromkeys(_BETS, ("raise",)),
    **dict.fromkeys(_RAISES, ("raise", "raise to", "raise by")),
    "all-in": ("put", "put to"),
    **{f"{word} to": ("call to",) for word in _CALLS},
    **{f"{word} to": ("raise to",) for word in (*_RAISES, *_BETS)},
    **{f"{word} by": ("raise by",) for word in _RAISES},
    "return": ("return",),
    "autobb": ("blind",),
}


@functools.lru_cache(maxsize=1 << 14)
def deed_of(words: str) -> Deed | None:
    """None if the words are no action.

    >>> deed_of("Raises to $6 (all-in)")
    Deed(verb='raise to', chips=60000, other_verbs=(), all_in=True)
    >>> deed_of("posts an ante of 20").verb, deed_of("folds (timed out)").verb, deed_of("sits out")
    ('ante', 'fold', None)
    """
    text = " ".join(words.lower().split()).replace("all in", "all-in").replace("allin", "all-in")
    all_in = "all-in" in text
    if found := _wager(text, all_in=all_in):
        return found
    while text:
        text = _ALL_IN.sub("", _CAP.sub("", text.rstrip(". ")))
        if found := _wager(text, all_in=all_in):
            return found
        if text in _BARE:
            return Deed(_BARE[text])
        if not (remark := _REMARK.search(text)) or _NO_REMARK.search(remark[0]):
            break
        text = text[: remark.start()]
    return None


def _wager(text: str, *, all_in: bool) -> Deed | None:
    if not (found := _WAGER.fullmatch(text)):
        return None
    words = [word for word in found[1].split() if word not in _FILLERS]
    words = [word for word in words if word not in ("all-in", "and")] or words
    if verbs := _WAGERS.get(" ".join(words) + (found[2] or "")):
        return Deed(verbs[0], amount(found[3]), verbs[1:], all_in)
    return _post(words, amount(found[3])) if words and not found[2] else None


def _post(words: list[str], chips: int) -> Deed | None:
    if words[0] not in _POSTING and words[0] not in ("ante", "straddle", "straddles", "small", "big"):
        return None
    said = set(words)
    small, big = bool(said & {"small", "sb"}), bool(said & {"big", "bb"})
    owed = bool(said & {"dead", "missed", "missing"})
    if said & {"ante", "antes", "bomb"}:
        return Deed("ante", chips)
    if said & {"straddle", "straddles"}:
        return Deed("straddle", chips)
    if words == ["post", "dead"]:
        return Deed("post dead", chips)
    if (small and big) or (big and "+" in said):
        return Deed("both blinds", chips)
    if owed:
        return Deed("blind", chips, ("ante",)) if big else Deed("ante", chips, ("blind",))
    if small or big:
        return Deed("small blind" if small else "blind", chips)
    return Deed("blind", chips, ("ante",)) if said <= {*_POSTING, "now", "blind"} else None
