"""The last resort, for an error that is not about the user's input."""

import traceback

from overfold.errors import InputError
from overfold.system.home import home
from overfold.text.problems import in_words


def explain_fault(error: BaseException) -> str:
    """A sentence for the user. The traceback of a real fault goes to a file, which the sentence names."""
    if isinstance(error, InputError):
        return in_words(error)
    if isinstance(error, MemoryError):
        return "The memory ran out. Close other programs, or try something smaller."
    words = f"Overfold met a fault ({type(error).__name__}: {str(error)[:200]})."
    log = home() / "last-fault.txt"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text("".join(traceback.format_exception(error)), "utf-8", "replace")
    except OSError:
        return words
    return f"{words} The details are in {log}."
