"""A game's pictures, each stored once however many of its states show it."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

import aiosqlite
from cachetools import LRUCache

from bot.store.packing import digest, join, split

_JPEG = b"\xff\xd8\xff"
"""How every JPEG opens, which `pack` leaves out."""


class Pictures:
    """Swaps the pictures in a packed state for their digests, and back."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._lately: LRUCache[bytes, bytes] = LRUCache(32 * 2**20, len)

    async def detach(self, game: str, state: bytes) -> bytes:
        """Store a state's pictures, as part of the writer's transaction."""
        pictures, body = split(state)
        return join([await self._keep(game, picture) for picture in pictures], body)

    async def attach(self, game: str, state: bytes) -> bytes:
        keys, body = split(state)
        return join([await self._fetch(game, bytes.fromhex(key.decode())) for key in keys], body)

    async def _keep(self, game: str, picture: bytes) -> bytes:
        key, run = digest(picture), self._writer.execute_fetchall
        if not await run("SELECT 1 FROM pictures WHERE game = ? AND digest = ?", (game, key)):
            jpeg = _JPEG + urlsafe_b64decode(picture)
            await run("INSERT INTO pictures VALUES (?, ?, ?)", (game, key, jpeg))
        return key.hex().encode()

    async def _fetch(self, game: str, key: bytes) -> bytes:
        if key not in self._lately:
            [(jpeg,)] = await self._reader.execute_fetchall(
                "SELECT jpeg FROM pictures WHERE game = ? AND digest = ?", (game, key)
            )
            self._lately[key] = urlsafe_b64encode(jpeg.removeprefix(_JPEG))
        return self._lately[key]
