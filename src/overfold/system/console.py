"""The window in which the app runs on Windows."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = -10, 0x40, 0x80


@contextmanager
def ignoring_clicks() -> Iterator[None]:
    """A click in Windows' classic console starts a selection, which halts the program when it next prints."""
    if sys.platform == "win32":
        windows, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        keyboard = ctypes.c_void_p(windows.GetStdHandle(_INPUT))
        if windows.GetConsoleMode(keyboard, ctypes.byref(mode)):
            windows.SetConsoleMode(keyboard, (mode.value | _EXTENDED_FLAGS) & ~_QUICK_EDIT)
            try:
                yield
            finally:
                windows.SetConsoleMode(keyboard, mode)
            return
    yield
