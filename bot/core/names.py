"""Finding a thing by the name that someone typed."""

import difflib
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from bot.core.errors import Refusal

T = TypeVar("T")

_LOOKALIKES = str.maketrans("‘’ʼ`“”–—_-", "''''\"\"    ")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Drop the differences that matching ignores: case, accents, quotes, dashes and spacing."""
    letters = unicodedata.normalize("NFKD", name.translate(_LOOKALIKES).casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def listing(names: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Join names as a sentence would: "a, b and c"."""
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def find(typed: str, things: Iterable[T], noun: str, name: Callable[[T], str] = str) -> T:
    """Find by exact name, then by unique prefix, then by the unique start of a later word."""
    wanted = fold(typed)
    folded = [(fold(name(thing)), thing) for thing in things]
    found = (
        [thing for key, thing in folded if key == wanted]
        or [thing for key, thing in folded if wanted and key.startswith(wanted)]
        or [thing for key, thing in folded if wanted and f" {wanted}" in key]
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"Which {noun} is “{typed[:60]}”: {listing(map(name, found), 'or')}?")
    near = difflib.get_close_matches(wanted[:60], [key for key, _ in folded])
    offer = [thing for key, thing in folded if key in near or not near]
    advice = f"Try {listing(map(name, offer), 'or')}." if offer else "There are none yet."
    raise Refusal(f"There is no {noun} called “{typed[:60]}”. {advice}")


def search(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """List the things whose name holds the typed text, those that start with it first."""
    wanted = fold(typed)
    found = [thing for thing in things if wanted in fold(name(thing))]
    return sorted(found, key=lambda thing: not fold(name(thing)).startswith(wanted))
