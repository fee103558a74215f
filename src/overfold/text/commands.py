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
    """Windows' command prompt knows only double quotes."""
    quoted = shlex.quote(word)
    return '"' + word.replace('"', '""') + '"' if sys.platform == "win32" and quoted != word else quoted
