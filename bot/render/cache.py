"""Caches, shared between threads and bounded in bytes."""

import sys
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import ParamSpec, TypeVar

from cachetools import LRUCache
from PIL.Image import Image
from pydantic import BaseModel

P = ParamSpec("P")
T = TypeVar("T")

_OVERHEAD = 400
"""About what a cache's own records take for an entry, and Pillow's for an image."""

budgets: dict[str, int] = {}
"""The most bytes that each cache may hold."""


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
        budgets[f"{function.__module__}.{function.__qualname__}"] = megabytes << 20
        cache: LRUCache[object, tuple[T, int]] = LRUCache(megabytes << 20, lambda held: held[1])
        lock = Lock()

        @wraps(function)
        def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
            key = (args, *kwargs.items()) if kwargs else args
            with lock:
                try:
                    return cache[key][0]
                except KeyError:
                    pass
            value = function(*args, **kwargs)
            if (size := _OVERHEAD + each + _bytes(key) + _bytes(value)) <= cache.maxsize:
                with lock:
                    cache[key] = value, size
            return value

        return remembering

    return decorate
