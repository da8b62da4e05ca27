"""Caches, shared between threads and bounded in bytes."""

import sys
from collections import OrderedDict
from collections.abc import Callable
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


def kept(megabytes: int, each: int = 0) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Make a cache for the latest results of the functions that it decorates. Never draw on one.

    The arguments count too, since a key can keep a field and its picture alive. So do `each`
    bytes more, for what a result holds out of sight.
    """
    # A map makes a thousand look-ups, so this does without the layers of cachetools.
    held: OrderedDict[object, tuple[Any, int]] = OrderedDict()
    budget, lock, used = megabytes << 20, Lock(), 0

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
            nonlocal used
            key = (function, args, *kwargs.items()) if kwargs else (function, args)
            with lock:
                if found := held.get(key):
                    held.move_to_end(key)
                    value: T = found[0]
                    return value
            value = function(*args, **kwargs)
            size = _OVERHEAD + each + _bytes(key) + _bytes(value)
            with lock:
                if size <= budget and key not in held:
                    held[key], used = (value, size), used + size
                    while used > budget:
                        used -= held.popitem(last=False)[1][1]
            return value

        return remembering

    return decorate


small = kept(megabytes=36)
"""For sprites, lettering and measurements, which all pictures share."""
large = kept(megabytes=32)
"""For whole backgrounds, a few of which would crowd out thousands of sprites."""
