"""Blocks of text turned into hands that add up, or into reasons why not. This is what import's workers run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from overfold.histories.bets import Faced, bets_faced, stakes_of
from overfold.histories.description import describe
from overfold.histories.hand import Hand, HandError
from overfold.histories.outcomes import HandResult, result_of
from overfold.histories.readers import SEQUENCES, reader
from overfold.histories.replay import Replay, replay
from overfold.histories.sources import LARGEST_HAND, Block
from overfold.histories.starts import Start, find_starts
from overfold.histories.unknown import why_unknown
from overfold.system.files import MALFORMED, tidy

_LONGEST_PREAMBLE = 40  # Words: sites and mail programs put a few lines before the first hand.
_GARBLED = (*MALFORMED, StopIteration)
_AT_ONCE = 500  # Hands.

Result = TypeVar("Result")


class Parsed(NamedTuple):
    site: str
    number: str
    reader: str
    text: str
    stakes: str
    anonymous: bool
    hero_name: str
    """Empty where the text has no hero."""
    bets: list[Faced]
    result: HandResult
    stem: str | None
    """What a cut-off copy of the hand would share with it, where its number would differ."""


class Unread(NamedTuple):
    file: str
    hand: str
    reason: str
    reader: str = ""
    text: str = ""


def parse_blocks(blocks: Sequence[Block]) -> list[Parsed | Unread]:
    found = [
        each if isinstance(each, Unread) else (block.file, *each)
        for block in blocks
        for each in pieces(block)
    ]
    parsed = iter(parse_hands([each for each in found if not isinstance(each, Unread)]))
    return [each if isinstance(each, Unread) else next(parsed) for each in found]


def pieces(block: Block) -> Iterator[tuple[str, str] | Unread]:
    """Each hand's reader and text."""
    if block.problem:
        yield Unread(block.file, "", block.problem)
        return
    starts = find_starts(block.text)
    if not starts:
        if block.first:
            yield Unread(block.file, "", why_unknown(block.text))
        return
    # A document may have lines of its own before the one that gives it away.
    if starts[0].reader not in SEQUENCES:
        starts[0] = Start(0, starts[0].reader)
    elif len(block.text[: starts[0].at].split()) > _LONGEST_PREAMBLE:
        reason = "has text before a hand that is no hand itself; a first line may be damaged"
        yield Unread(block.file, "", reason)
    for (start, name), (end, _) in pairwise([*starts, (len(block.text), "")]):
        text = block.text[start:end].strip()
        yield from [(name, text)] if name in SEQUENCES else _split_document(block.file, name, text)


def _split_document(file: str, name: str, text: str) -> Iterator[tuple[str, str] | Unread]:
    found = False
    try:
        for hand in reader(name).split(text):
            found = True
            yield name, hand
        if not found:
            raise HandError(why_unknown(text))
    except (HandError, *_GARBLED) as error:
        yield Unread(file, "", _reason(error))


def parse_hand(file: str, name: str, text: str) -> Parsed | Unread:
    return parse_hands([(file, name, text)])[0]


def parse_hands(texts: Sequence[tuple[str, str, str]]) -> list[Parsed | Unread]:
    """From each one's file, reader and text."""
    return [
        hand for at in range(0, len(texts), _AT_ONCE) for hand in _parse_together(texts[at : at + _AT_ONCE])
    ]


def _parse_together(texts: Sequence[tuple[str, str, str]]) -> list[Parsed | Unread]:
    """All take one step before any takes the next. The processor then has its code at hand, which saves a fifth."""
    unread = {
        at: Unread(
            file,
            reader(name).identify(text[:2000]),
            f"is longer than the limit of {LARGEST_HAND:,} characters",
        )
        for at, (file, name, text) in enumerate(texts)
        if len(text) > LARGEST_HAND
    }

    def each(step: Callable[[int], Result]) -> dict[int, Result]:
        done = {}
        for at, (file, name, text) in enumerate(texts):
            try:
                if at not in unread:
                    done[at] = step(at)
            except (HandError, *_GARBLED) as error:
                unread[at] = Unread(file, reader(name).identify(text), _reason(error), name, text)
        return done

    hands = each(lambda at: _read(*texts[at][1:]))
    played = each(lambda at: replay(hands[at]))
    described = each(lambda at: describe(played[at]))
    bets = each(lambda at: bets_faced(played[at], described[at]))
    results = each(lambda at: result_of(played[at], described[at]))
    parsed = each(lambda at: _parsed(*texts[at][1:], hands[at], bets[at], results[at]))
    return [parsed.get(at) or unread[at] for at in range(len(texts))]


def _parsed(name: str, text: str, hand: Hand, bets: list[Faced], result: HandResult) -> Parsed:
    hero, stem = hand.hero or "", getattr(reader(name), "stem", None)
    "".join(
        [hand.id, hand.site, hand.currency, hero, *hand.stacks]
    ).encode()  # JSON can spell what no database holds.
    return Parsed(
        hand.site,
        hand.id,
        name,
        text,
        stakes_of(hand),
        hand.anonymous,
        hero,
        bets,
        result,
        stem and stem(text),
    )


def hands_in(blocks: Iterable[Block]) -> Iterator[Replay | Unread]:
    """Every hand, for a look that stores nothing."""
    for block in blocks:
        for piece in pieces(block):
            try:
                yield piece if isinstance(piece, Unread) else read_hand(*piece)
            except HandError as error:
                yield Unread(block.file, reader(piece[0]).identify(piece[1]), str(error))


def read_hand(name: str, text: str) -> Replay:
    try:
        return replay(_read(name, text))
    except _GARBLED as error:  # No reader foresees every way in which a file can be mangled.
        raise HandError(_reason(error)) from None


def _read(name: str, text: str) -> Hand:
    hand: Hand = reader(name).read(tidy(text))  # Release 0.1 kept its texts less tidy.
    return hand


def _reason(error: Exception) -> str:
    if isinstance(error, HandError):
        return str(error)
    return f"is garbled ({type(error).__name__}: {str(error)[:80]})"
