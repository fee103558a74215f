"""One small module for each format. docs/architecture.md says how to add one.

A reader only turns text into a ``Hand``. Its text is decoded, has ``\\n`` line ends and no byte-order mark. It has:

``read(text) -> Hand``
    One hand. It raises ``HandError`` for another game, a cancelled hand, or a line about chips that it does not know.
``identify(text) -> str``
    The hand's id, as far as it can be told even from a hand that ``read`` refuses. It never raises.

A format in which hands simply follow each other also has ``START``, a regular expression, as text and without
capturing groups, that matches at the beginning of a hand's first line and nowhere else. Files of these may be of
any length, and may mix sites. If players might quote those words in chat, a stricter ``WHOLE_START`` is what counts in
the middle of a line.

A format in which a file is one document has instead ``recognises(text) -> bool`` and
``split(text) -> Iterator[str]``. Each piece must be enough for ``read`` by itself, because it is what is kept.
``recognises`` must be quick: files get joined, so it is also asked about every hand of the other formats.
"""

import functools
import re
from importlib import import_module
from types import ModuleType

SEQUENCES = ("pokerstars", "ggpoker", "winamax", "eight88", "partypoker", "wpn", "ignition")
DOCUMENTS = ("ipoker", "pokernow", "ohh", "phh")


@functools.cache
def reader(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


@functools.cache
def hand_starts() -> re.Pattern[str]:
    """Matches the line end before any hand's first line; the group that matched is the reader's name."""
    return re.compile(
        r"\n(?=[ \t]*(?:" + "|".join(f"(?P<{name}>{reader(name).START})" for name in SEQUENCES) + "))"
    )


def split_run_on(name: str, text: str) -> list[str]:
    """Where a file was cut and joined, the next hand's first line can start in the middle of a line."""
    pattern = re.compile(getattr(reader(name), "WHOLE_START", reader(name).START))
    second_line = text.find("\n") + 1 or len(text)
    starts = [0, *(found.start() for found in pattern.finditer(text, second_line))]
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def document_readers(text: str) -> list[str]:
    return [name for name in DOCUMENTS if reader(name).recognises(text)]
