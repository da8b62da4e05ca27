"""Caches, shared between threads and bounded in bytes."""

import sys
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import ParamSpec, TypeVar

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
    """Remember a function's latest results. Never draw on one.

    The arguments count too, since a key can keep a field and its picture alive. So do `each`
    bytes more, for what a result holds out of sight.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        budget = megabytes << 20
        # A map makes a thousand look-ups, so this does without the layers of cachetools.
        held: OrderedDict[object, tuple[T, int]] = OrderedDict()
        lock, used = Lock(), 0

        @wraps(function)
        def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
            nonlocal used
            key = (args, *kwargs.items()) if kwargs else args
            with lock:
                if found := held.get(key):
                    held.move_to_end(key)
                    return found[0]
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
