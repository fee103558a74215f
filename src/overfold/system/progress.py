"""How long work tells of its progress."""

from collections.abc import Callable

ShowProgress = Callable[[float, str], None]
"""It is given the share that is done, and a few words."""
