"""Blocks of text turned into hands that add up, or into reasons why not. This is what import's workers run."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from overfold.histories.bets import Faced, bets_faced, stakes_of
from overfold.histories.description import describe
from overfold.histories.hand import HandError
from overfold.histories.outcomes import HandResult, result_of
from overfold.histories.readers import SEQUENCES, reader
from overfold.histories.replay import Replay, replay
from overfold.histories.sources import LARGEST_HAND, Block
from overfold.histories.starts import Start, find_starts
from overfold.histories.unknown import why_unknown
from overfold.system.files import MALFORMED, tidy

_LONGEST_PREAMBLE = 40  # Words: sites and mail programs put a few lines before the first hand.
_GARBLED = (*MALFORMED, StopIteration)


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
    return [
        piece if isinstance(piece, Unread) else parse_hand(block.file, *piece)
        for block in blocks
        for piece in pieces(block)
    ]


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
    if len(text) > LARGEST_HAND:
        number = reader(name).identify(text[:2000])
        return Unread(file, number, f"is longer than the limit of {LARGEST_HAND:,} characters")
    try:
        played = read_hand(name, text)
        hand = played.hand
        # JSON can spell what no database holds.
        "".join([hand.id, hand.site, hand.currency, hand.hero or "", *hand.stacks]).encode()
        described = describe(played)
        return Parsed(
            hand.site,
            hand.id,
            name,
            text,
            stakes_of(hand),
            hand.anonymous,
            hand.hero or "",
            bets_faced(played, described),
            result_of(played, described),
            reader(name).stem(text) if hasattr(reader(name), "stem") else None,
        )
    except (HandError, *_GARBLED) as error:
        return Unread(file, reader(name).identify(text), _reason(error), name, text)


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
        # Release 0.1 kept its texts less tidy.
        return replay(reader(name).read(tidy(text)))
    except _GARBLED as error:  # No reader foresees every way in which a file can be mangled.
        raise HandError(_reason(error)) from None


def _reason(error: Exception) -> str:
    if isinstance(error, HandError):
        return str(error)
    return f"is garbled ({type(error).__name__}: {str(error)[:80]})"
