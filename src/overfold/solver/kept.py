"""The folder of solutions that were made or opened, before the flop or after it.

This is a cache: the oldest go when it outgrows its limit. What the user downloads or saves is theirs to keep.
"""

import contextlib
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from overfold.errors import InputError, quoted
from overfold.system.caching import MB, ByteCache
from overfold.system.files import reporting
from overfold.system.home import home

LARGEST_CACHE = 4 * 10**9


class Saveable(Protocol):
    def save(self, path: Path) -> None: ...


Kept = TypeVar("Kept", bound=Saveable)
Description = TypeVar("Description")


def key_for(*parts: object) -> str:
    """The id of the solution that these plain data describe."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


def is_key(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{20}", text))


def key_of(path: Path) -> str:
    return path.stem.partition("_")[0]


def cache_folder() -> Path:
    folder = home() / "solutions"
    with reporting("solution", folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


class KeptFiles(Generic[Kept]):
    """The solutions of one kind. Of two with the same id, the one with the lower ``roughness`` is the better."""

    def __init__(
        self, suffix: str, load: Callable[[Path], Kept], roughness: Callable[[Kept], tuple[bool, float]]
    ) -> None:
        self._suffix, self._load, self._roughness = suffix, load, roughness
        self._loaded = ByteCache(self._load_copy, 200 * MB)

    def path_of(self, key: str) -> Path:
        """The latest copy, if there is any."""
        if not is_key(key):
            raise InputError("solution", f"{quoted(key)} is not the id of a solution")
        folder = cache_folder()
        return max(folder.glob(f"{key}*{self._suffix}"), default=folder / f"{key}{self._suffix}")

    def keep(self, key: str, solution: Kept) -> str:
        """A better solution stays: a cancelled solve must not cost the player a good one."""
        if self._improves(solution, self.path_of(key)):
            # Each copy has a name of its own, because Windows cannot replace one that a download holds open.
            copies = self.path_of(key).stem.partition("_")[2] or 0
            solution.save(cache_folder() / f"{key}_{int(copies) + 1:06}{self._suffix}")
        room = LARGEST_CACHE
        for path in sorted(cache_folder().glob("*.of[sp]"), key=lambda path: -path.stat().st_mtime):
            room -= path.stat().st_size
            if (path != self.path_of(key)) if key_of(path) == key else room < 0:
                with contextlib.suppress(OSError):  # If it is open, it goes next time.
                    path.unlink()
        return key

    def find(self, key: str) -> Kept | None:
        path = self.path_of(key)
        try:
            return self._loaded(path, path.stat().st_mtime_ns)
        except (FileNotFoundError, InputError):  # A damaged copy is simply solved again.
            return None

    def described(self, describe: Callable[[Path, float], Description]) -> list[Description]:
        """``describe`` takes a file and when it was written. The latest come first, without any that is damaged."""
        found = {}
        # In this order, a later copy takes an earlier one's place.
        for path in sorted(cache_folder().glob(f"*{self._suffix}")):
            with contextlib.suppress(FileNotFoundError, InputError):
                modified = path.stat().st_mtime
                found[key_of(path)] = modified, describe(path, modified)
        return [description for _, description in sorted(found.values(), key=lambda each: -each[0])]

    def forget(self) -> None:
        """Free the memory of the solutions that were loaded."""
        self._loaded.clear()

    def _load_copy(self, path: Path, modified: int) -> Kept:
        return self._load(path)

    def _improves(self, solution: Kept, path: Path) -> bool:
        try:
            return self._roughness(solution) < self._roughness(self._load(path))
        except InputError:
            return True
