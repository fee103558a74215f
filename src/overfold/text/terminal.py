"""Keeping other people's text from steering a terminal."""

import re

# Control characters, the separators of lines and paragraphs, and the marks that change the direction of writing.
_STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_ESCAPE = re.compile(r"\\(?:x[0-9a-f]{2}|u(?:0|2)[0-9a-f]{3}|[nrt])")


def visible(text: str) -> str:
    r"""With each such character written as its escape, so that names that differ still look different.

    >>> print(visible("Zoë\x1b[2J\n"))
    Zoë\x1b[2J\n
    """
    return _STEERING.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def unescaped(text: str) -> str:
    r"""A name that was copied from a terminal, as it is really written.

    >>> unescaped(visible("Zoë\x1b[2J\u202e\t")) == "Zoë\x1b[2J\u202e\t"
    True
    """
    return _ESCAPE.sub(lambda found: found[0].encode().decode("unicode_escape"), text)
