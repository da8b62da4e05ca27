"""Caches of images, shared between threads and bounded in bytes."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached
from PIL.Image import Image

P = ParamSpec("P")
T = TypeVar("T")

_IMAGE_BYTES = 1024
"""About what a key and the objects around the pixels take."""


def _bytes(value: object) -> int:
    if isinstance(value, Image):
        return _IMAGE_BYTES + value.width * value.height * (1 if value.mode in ("L", "P") else 4)
    return sum(map(_bytes, value)) if isinstance(value, tuple) else _IMAGE_BYTES * (value is None)


def kept(megabytes: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a function's latest images, or tuples that hold them. Never draw on one."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cache: LRUCache[object, T] = LRUCache(megabytes << 20, getsizeof=_bytes)
        return cast(Callable[P, T], cached(cache, lock=Lock())(function))

    return decorate
