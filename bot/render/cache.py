"""Caches of images, shared between threads and bounded in bytes."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached
from PIL.Image import Image

P = ParamSpec("P")
T = TypeVar("T")

_ENTRY_BYTES = 1024
"""About what a key and the objects around the pixels take."""


def _bytes(value: object) -> int:
    parts = value if isinstance(value, tuple) else (value,)
    return _ENTRY_BYTES + sum(
        part.width * part.height * (1 if part.mode in ("L", "P") else 4)
        for part in parts
        if isinstance(part, Image)
    )


def kept(megabytes: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a function's latest images, or tuples that hold them. Never draw on one."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cache: LRUCache[object, T] = LRUCache(megabytes << 20, getsizeof=_bytes)
        return cast(Callable[P, T], cached(cache, lock=Lock())(function))

    return decorate
