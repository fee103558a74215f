"""Writing a command for the player to run next."""

import shlex


def command(words: str, **options: str) -> str:
    """Empty options are left out.

    >>> command("train --mistakes", hero="Ann on winamax", site="")
    "overfold train --mistakes --hero 'Ann on winamax'"
    """
    given = [word for name, value in options.items() if value for word in (f"--{name}", value)]
    return shlex.join(["overfold", *words.split(), *given])
