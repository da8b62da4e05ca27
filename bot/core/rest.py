"""Indexes that are built once while nothing moves, as while a menu asks about every order."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

_built: ContextVar[dict[Hashable, Any] | None] = ContextVar("built", default=None)


@contextmanager
def at_rest() -> Iterator[None]:
    """Promise that no unit moves or changes within."""
    token = _built.set({})
    try:
        yield
    finally:
        _built.reset(token)


def is_at_rest() -> bool:
    return _built.get() is not None


def once(build: Callable[..., T], *given: object) -> T:
    """Call `build`, unless all is at rest and it has been given these very objects before.

    What it gives is then shared, so a caller must leave it as it was.
    """
    if (built := _built.get()) is None:
        return build(*given)
    if (key := (build, *map(id, given))) not in built:
        built[key] = build(*given), given  # They are kept, lest others take their ids.
    found: T = built[key][0]
    return found
