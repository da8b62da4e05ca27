"""States as they are stored and as they are parsed, so that a step parses only what it changes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache
from pydantic_core import to_json

from bot.core.game import Game
from bot.store.packing import pack, unpack

V = TypeVar("V")


class _Parsed(NamedTuple):
    state: Game[Any]
    size: int
    written: Sequence[bytes]
    """The JSON of each of its pieces."""


_LATELY: LRUCache[bytes, _Parsed] = LRUCache(8 * 2**20, lambda parsed: parsed.size)
"""Up to so many bytes of JSON. Nothing may change these."""
_LOOKING = Lock()


def load(game: type[Game[V]], packed: bytes) -> Game[V]:
    """Parse a state that is wanted only once."""
    return game.model_validate_json(unpack(packed))


def save(state: Game[Any]) -> bytes:
    return pack(b",".join(map(to_json, state.pieces)).join(state.frame()))


def read(game: type[Game[V]], packed: bytes) -> Game[V]:
    """Parse a state once for all who only look at it."""
    return _parsed(game, packed).state


def draft(game: type[Game[V]], packed: bytes, light: bool = False) -> Game[V]:
    """Give a copy to change. A light one shares its pieces with the original."""
    state = read(game, packed)
    pieces = state.pieces
    return deepcopy(state, {id(pieces): list(pieces)} if light else {})


def take(light: Game[Any], wanted: Iterable[Any], plain: bool = False) -> list[Any]:
    """Put copies in the place of some of a light draft's pieces, and give those."""
    copies = {id(piece): (copy if plain else deepcopy)(piece) for piece in wanted}
    assert copies.keys() <= set(map(id, light.pieces)), "A change to a view's own copy is lost."
    light.pieces[:] = [copies.get(id(piece), piece) for piece in light.pieces]
    return list(copies.values())


def succeed(packed: bytes, changed: Game[Any], plain: bool = False) -> bytes:
    """Save the draft of a state, which takes its place among those that are read.

    What has changed is parsed again, so that no bug in a rule stores a state that would not open.
    The pieces of a plain action need not be, and only their orders are written again.
    """
    old, frame = _parsed(type(changed), packed), changed.frame()
    written = (_reordered if plain else _rewritten)(changed.pieces, old)
    pieces = changed.pieces if plain else _reparsed(changed.pieces, written, old)
    state = changed.reread(b"".join(frame), pieces)
    whole = b",".join(written).join(frame)
    forget(packed)
    _remember(successor := pack(whole), _Parsed(state, len(whole), written))
    return successor


def _reordered(pieces: Sequence[Any], old: _Parsed) -> list[bytes]:
    every = zip(pieces, old.state.pieces, old.written, strict=True)
    return [json if piece is was else piece.reordered(json) for piece, was, json in every]


def _rewritten(pieces: Sequence[Any], old: _Parsed) -> list[bytes]:
    shared = dict(zip(map(id, old.state.pieces), old.written, strict=True))
    return [shared.get(id(piece)) or to_json(piece) for piece in pieces]


def _reparsed(pieces: Sequence[Any], written: Sequence[bytes], old: _Parsed) -> Iterator[Any]:
    same = dict(zip(old.written, old.state.pieces, strict=True))
    for piece, json in zip(pieces, written, strict=True):
        yield same.get(json) or piece.model_validate_json(json)


def forget(packed: bytes) -> None:
    with _LOOKING:
        _LATELY.pop(packed, None)


def _parsed(game: type[Game[Any]], packed: bytes) -> _Parsed:
    with _LOOKING:
        found = _LATELY.get(packed)
    if found is None:
        json = unpack(packed)
        state = game.model_validate_json(json)
        _remember(packed, found := _Parsed(state, len(json), [*map(to_json, state.pieces)]))
    return found


def _remember(packed: bytes, parsed: _Parsed) -> None:
    with _LOOKING, suppress(ValueError):  # It may be larger than the whole cache.
        _LATELY[packed] = parsed
