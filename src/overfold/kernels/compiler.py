"""How kernels are compiled: once, to a cache in the user's own folder, with a word while it happens."""

import functools
import hashlib
import logging
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
import platformdirs
from numba.core import caching, config, event
from numba.extending import register_jitable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_log = logging.getLogger(__name__)


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile a function that Python calls. It releases the interpreter lock while it runs."""
    compiled = numba.njit(**_OPTIONS)(function)
    if _cache_folder():
        users_own, config.CACHE_LOCATOR_CLASSES = config.CACHE_LOCATOR_CLASSES, f"{__name__}._Locator"
        try:
            compiled.enable_caching()
        finally:
            config.CACHE_LOCATOR_CLASSES = users_own
    return cast("Callable[Arguments, Result]", compiled)


def helper(function: Callable[Arguments, Result], **options: Any) -> Callable[Arguments, Result]:
    """Compile a function that only kernels call. It allocates nothing, so it counts no references."""
    compiled = numba.njit(**_OPTIONS, no_cpython_wrapper=True, _nrt=False, **options)(function)
    return cast("Callable[Arguments, Result]", compiled)


def inlined(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A helper that is always written into its caller."""
    return helper(function, forceinline=True)


def summing(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """An inlined helper whose sums may be taken in any order, so that they fill vectors."""
    return helper(function, forceinline=True, fastmath={"reassoc", "contract"})


def shared(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A function that stays plain for Python, and that kernels can call too."""
    return cast("Callable[Arguments, Result]", register_jitable(function))


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    """Numba's own go by where the package is installed. With this one, all installs of the same kernels share them."""

    def __init__(self, function: Callable[..., object], file: str) -> None:
        super().__init__(function, file)
        self._module = function.__module__

    def get_cache_path(self) -> str:
        return f"{_cache_folder()}/{self._module}"


@functools.cache
def _cache_folder() -> Path | None:
    """Numba notices a change to a kernel's own file but not to its helpers', so the name covers them all.

    Where it cannot be written, nothing is cached.
    """
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        source = path.read_bytes()
        if b"from overfold.kernels.jit import" in source or b"from numba" in source:
            digest.update(source)
    folder = Path(config.CACHE_DIR or platformdirs.user_cache_dir("overfold")) / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        _log.info("%s cannot be written, so the code is compiled on every run.", folder)
        return None
    return folder


class _Announcer(event.Listener):  # type: ignore[misc]
    announced = False

    def on_start(self, compiling: event.Event) -> None:
        if not self.announced and compiling.data["dispatcher"].py_func.__module__.startswith("overfold."):
            self.announced = True
            _log.info("Compiling for this computer. It happens only the first time.")

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
