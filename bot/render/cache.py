"""Caches, shared between threads and bounded in bytes."""

import sys
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from PIL.Image import Image
from pydantic import BaseModel

P = ParamSpec("P")
T = TypeVar("T")

_OVERHEAD = 400
"""About what a cache's own records take for an entry, and Pillow's for an image."""


def _bytes(value: object) -> int:
    if isinstance(value, Image):
        return _OVERHEAD + value.width * value.height * (1 if value.mode in ("L", "P") else 4)
    if isinstance(value, BaseModel):
        value = tuple(vars(value).values())
    return sys.getsizeof(value) + (sum(map(_bytes, value)) if isinstance(value, tuple) else 0)


@dataclass(slots=True)
class _Entry:
    value: Any
    size: int
    wanted: bool = False


def _evict(held: OrderedDict[object, _Entry]) -> int:
    """Drop the oldest entry that has not been wanted since its last turn, and give its size."""
    while (oldest := held[key := next(iter(held))]).wanted:
        oldest.wanted = False
        held.move_to_end(key)
    return held.pop(key).size


def kept(megabytes: int, each: int = 0) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Make a cache for the latest results of the functions that it decorates. Never draw on one.

    The arguments count too, since a key can keep a field and its picture alive. So do `each`
    bytes more, for what a result holds out of sight.
    """
    # A map makes a thousand look-ups, so a hit takes no lock and reorders nothing.
    held: OrderedDict[object, _Entry] = OrderedDict()
    budget, lock, used = megabytes << 20, Lock(), 0

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
            nonlocal used
            key = (function, args, *kwargs.items()) if kwargs else (function, args)
            if found := held.get(key):
                found.wanted = True
                value: T = found.value
                return value
            value = function(*args, **kwargs)
            size = _OVERHEAD + each + _bytes(key) + _bytes(value)
            with lock:
                if size <= budget and key not in held:
                    while used + size > budget:
                        used -= _evict(held)
                    held[key], used = _Entry(value, size), used + size
            return value

        return remembering

    return decorate


small = kept(megabytes=36)
"""For sprites, lettering and measurements, which all pictures share."""
large = kept(megabytes=32)
"""For whole backgrounds, a few of which would crowd out thousands of sprites."""
