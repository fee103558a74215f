"""A cache that is bounded in bytes, for results whose size depends on what was asked."""

import gc
import sys
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from types import FrameType, FunctionType, ModuleType
from typing import Any, Generic, ParamSpec, TypeVar, cast

MB = 10**6

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_CODE = (type, ModuleType, FunctionType, FrameType)  # Through these, everything leads to the whole program.


def footprint(*objects: object) -> int:
    """The bytes of these objects and of all that they keep alive, each counted once."""
    seen, total = set[int](), 0
    while objects:
        new = {id(each): each for each in objects if id(each) not in seen and not isinstance(each, _CODE)}
        seen.update(new)
        total += sum(map(sys.getsizeof, new.values()))
        # The collector is not told which array a view looks into.
        arrays: list[Any] = [each for each in new.values() if type(each).__name__ == "ndarray"]
        objects = (*gc.get_referents(*new.values()), *(array.base for array in arrays))
    return total


class ByteCache(Generic[Arguments, Result]):
    """A function that remembers its latest result, and as many of those used before as fit in ``most_bytes``.

    After each use, a result is weighed when the next has to be worked out.
    By then it holds whatever was read from it lazily, and one that is too large to keep is gone before the next takes
    its own memory. Threads may share the cache.

    With ``weak``, the cache does not keep the first argument alive, nor count it.
    """

    def __init__(self, work: Callable[Arguments, Result], most_bytes: float, *, weak: bool = False) -> None:
        self._work, self._most_bytes, self._weak = work, most_bytes, weak
        self._results: OrderedDict[Hashable, Result] = OrderedDict()
        self._sizes: dict[Hashable, int] = {}
        self._unweighed: list[Hashable] = []
        self._total = 0
        self._lock = threading.Lock()

    def __call__(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        key = (*arguments, *named.items())
        if self._weak:
            key = (weakref.ref(key[0]), *key[1:])
        with self._lock:
            if key in self._results:
                self._results.move_to_end(key)
                if key in self._sizes:  # It may grow with this use.
                    self._total -= self._sizes.pop(key)
                    # Under the very key that is kept, since equal weak references differ once they are dead.
                    self._unweighed.append(next(reversed(self._results.keys())))
                return self._results[key]
            self._make_room()
        result = self._work(*arguments, **named)
        with self._lock:
            if key not in self._results:  # Another thread may have been quicker.
                self._results[key] = result
                self._unweighed.append(key)
            return self._results[key]

    def clear(self) -> None:
        with self._lock:
            self._results.clear()
            self._sizes.clear()
            self._unweighed.clear()
            self._total = 0

    def _make_room(self) -> None:
        """One that is too large by itself goes alone. Then those that were used longest ago go."""
        while self._unweighed:
            key = self._unweighed.pop()
            size = footprint(key, self._results[key])
            if size > self._most_bytes:
                del self._results[key]
            else:
                self._sizes[key] = size
                self._total += size
        while self._total > self._most_bytes:
            key, _ = self._results.popitem(last=False)
            self._total -= self._sizes.pop(key)


def cached_within(
    most_bytes: float, *, weak: bool = False
) -> Callable[[Callable[Arguments, Result]], ByteCache[Arguments, Result]]:
    """``ByteCache`` as a decorator."""
    return lambda work: ByteCache(work, most_bytes, weak=weak)


class SolvedOnce(Generic[Result]):
    """``cached_property`` for work that is long or may pause. In Python 3.11 all instances share its lock."""

    def __init__(self, work: Callable[[Any], Result]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __get__(self, instance: object, _owner: type) -> Result:
        if instance is None:
            return cast(Result, self)
        result = vars(instance)[self._work.__name__] = self._work(instance)
        return result
