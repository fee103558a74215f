"""One small module for each format. docs/architecture.md says how to add one.

A reader only turns text into a ``Hand``. Its text is decoded, has ``\\n`` line ends and no byte-order mark. It has:

``read(text) -> Hand``
    One hand. It raises ``HandError`` for another game, a cancelled hand, or a line about chips that it does not know.
``identify(text) -> str``
    The hand's id, as far as it can be told even from a hand that ``read`` refuses. It never raises.

A format in which hands simply follow each other also has ``START``, a regular expression, as text and without
capturing groups, that matches at the beginning of a hand's first line and nowhere else. Files of these may be of
any length, and may mix sites. If players might quote those words in chat, a list of stricter ``WHOLE_STARTS`` is what
counts in the middle of a line.

A format in which a file is one document has instead ``openings(text) -> list[int]``, which finds where its
documents begin in any text, and ``split(text) -> Iterator[str]``. Each piece must be enough for ``read`` by itself,
because it is what is kept.

A format whose ids come from a hand's content has ``stem(text) -> str``: what a cut-off copy shares with it.

Every file is searched for every format's start. A pattern that opens with plain letters keeps that quick.
"""

import functools
from importlib import import_module
from types import ModuleType

SEQUENCES = (
    "pokerstars",
    "ggpoker",
    "winamax",
    "eight88",
    "partypoker",
    "wpn",
    "ignition",
    "coinpoker",
    "betclic",
    "unibet",
)
DOCUMENTS = ("ipoker", "pokernow", "pokernow_json", "ohh", "phh")


@functools.cache
def reader(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")
