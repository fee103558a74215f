"""Writing a command for the player to run next."""

import shlex
import sys


def command(words: str, **options: str) -> str:
    """Empty options are left out.

    >>> command("train --mistakes", hero="Ann", site="")
    'overfold train --mistakes --hero Ann'
    """
    given = [word for name, value in options.items() if value for word in (f"--{name}", value)]
    return " ".join(["overfold", *words.split(), *map(_quote, given)])


def _quote(word: str) -> str:
    """On Windows it is for PowerShell, in the double quotes that keep it text in the command prompt too."""
    if sys.platform != "win32":
        return shlex.quote(word)
    if shlex.quote(word) == word and "," not in word:
        return word
    return '"' + word.translate({ord('"'): '""', ord("$"): "`$", ord("`"): "``"}) + '"'
