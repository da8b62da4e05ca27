"""What is held for a whole server or about one person, and erasing it."""

import asyncio
import re
import zlib
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple

import aiosqlite
from isal import isal_zlib

from bot.store.packing import join, split
from bot.store.records import CLOCK, FORGOTTEN, SET_ASIDE, Seating

_STATES = {
    "games": "id = ?",
    "snapshots": "game = ?",
    "stills": "step IN (SELECT id FROM steps WHERE game = ?)",
}
"""Every table that holds states, and how to find one game's in it."""
_AT_A_GO = 200


class Held(NamedTuple):
    """What can be said of a game even if it is damaged."""

    id: str
    kind: str
    guild: int
    channel: int
    open: bool
    seating: str

    @property
    def set_aside(self) -> bool:
        return self.kind.startswith(SET_ASIDE)


class Holdings:
    def __init__(
        self,
        writer: aiosqlite.Connection,
        read: Callable[..., Awaitable[list[Any]]],
        transaction: Callable[[], AbstractAsyncContextManager[None]],
    ) -> None:
        self._writer = writer
        self._read = read
        self._transaction = transaction

    async def claim(self, bot: int) -> int:
        """Give the bot that the database belongs to: this one, if it had none."""
        if owners := await self._read("SELECT bot FROM owner"):
            return int(owners[0][0])
        await self._change("INSERT INTO owner VALUES (?)", bot)
        return bot

    async def games(self, guild: int) -> list[Held]:
        """List a server's games of every kind, the latest to change first."""
        rows = await self._read(
            """SELECT id, kind, guild, channel, open, seating FROM games
            WHERE guild = ? ORDER BY last_step DESC""",
            guild,
        )
        return [Held(*row) for row in rows]

    async def size(self, guild: int) -> int:
        """Count the bytes of a server's steps, states and pictures."""
        [(size,)] = await self._read("SELECT total(size) FROM games WHERE guild = ?", guild)
        return int(size)

    async def servers(self) -> set[int]:
        return {guild for (guild,) in await self._read("SELECT DISTINCT guild FROM games")}

    async def servers_of(self, user: int) -> set[int]:
        """Find where someone has a seat, has taken a step or has read a log."""
        rows = await self._read(
            """SELECT guild FROM games WHERE instr(seating, ?1)
            OR id IN (SELECT game FROM steps WHERE actor = ?1)
            OR id IN (SELECT game FROM bookmarks WHERE user = ?1)""",
            user,
        )
        return {guild for (guild,) in rows}

    async def steps_by(self, game: str, user: int) -> list[tuple[str, str]]:
        """Give the time, in UTC, and the label of each step that someone took."""
        own = "SELECT at, label FROM steps WHERE game = ? AND actor = ? ORDER BY id"
        return await self._read(own, game, user)

    async def played_within(self, game: str, days: int) -> bool:
        latest = """SELECT 1 FROM games JOIN steps ON steps.id = last_step
            WHERE games.id = ? AND julianday() - julianday(at) < ?"""
        return bool(await self._read(latest, game, days))

    async def in_use(self, guild: int, days: int) -> bool:
        """Say whether anyone but the clock has lately taken a step in a server."""
        lately = """SELECT 1 FROM games JOIN steps ON game = games.id
            WHERE guild = ? AND actor != ? AND julianday() - julianday(at) < ? LIMIT 1"""
        return bool(await self._read(lately, guild, CLOCK, days))

    async def departures(self) -> dict[int, float]:
        """Give the time at which the bot was first missed in each server that it has left."""
        return dict(await self._read("SELECT guild, since FROM departures"))

    async def note_departures(
        self, left: Collection[int], back: Collection[int], now: float
    ) -> None:
        async with self._transaction():
            run = self._writer.executemany
            await run("INSERT OR IGNORE INTO departures VALUES (?, ?)", [(g, now) for g in left])
            await run("DELETE FROM departures WHERE guild = ?", [(g,) for g in back])

    async def unposted(self) -> list[tuple[str, int, int]]:
        """Give the id, server and channel of each game that the clock played past its bookmark."""
        return await self._read(
            """SELECT id, guild, channel FROM games WHERE open AND due IS NOT NULL AND EXISTS (
                SELECT 1 FROM steps WHERE actor = ?1 AND game = games.id AND undoable AND steps.id >
                    (SELECT total(step) FROM bookmarks WHERE game = games.id AND user = ?1))""",
            CLOCK,
        )

    async def stop_clock(self, game: str) -> None:
        await self._change("UPDATE games SET due = NULL WHERE id = ?", game)

    async def set_aside(self, game: str) -> None:
        """File a game under a kind that nothing looks for, and untie it from other games."""
        async with self._transaction():
            run = self._writer.execute_fetchall
            await run("UPDATE games SET kind = ? || kind, open = 0 WHERE id = ?", (SET_ASIDE, game))
            await run("UPDATE steps SET bundle = NULL WHERE game = ?", (game,))

    async def erase(self, game: str) -> None:
        await self._change("DELETE FROM games WHERE id = ?", game)

    async def forget(self, game: str, user: int, seating: Seating | None) -> None:
        """Take someone's id out of a game's seats, its log and every state that it has had."""
        rewrites = {table: await self._without(table, game, user) for table in _STATES}
        async with self._transaction():
            run = self._writer.execute_fetchall
            await run(
                "UPDATE games SET seating = coalesce(?, replace(seating, ?, ?)) WHERE id = ?",
                (seating and seating.model_dump_json(), user, FORGOTTEN, game),
            )
            await run(
                "UPDATE steps SET actor = ? WHERE game = ? AND actor = ?", (FORGOTTEN, game, user)
            )
            await run("DELETE FROM bookmarks WHERE game = ? AND user = ?", (game, user))
            for table, rows in rewrites.items():
                await self._writer.executemany(
                    f"UPDATE {table} SET state = ? WHERE rowid = ?", rows
                )

    async def flush(self) -> None:
        """Empty the write-ahead log, which still holds what was erased."""
        await self._change("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _without(self, table: str, game: str, user: int) -> list[tuple[bytes, int]]:
        rewritten, last = [], 0
        while rows := await self._read(
            f"SELECT state, rowid FROM {table} WHERE {_STATES[table]} AND rowid > ? "
            "ORDER BY rowid LIMIT ?",
            *(game, last, _AT_A_GO),
        ):
            rewritten += await asyncio.to_thread(_anonymous, rows, user)
            last = rows[-1][1]
        return rewritten

    async def _change(self, sql: str, *values: object) -> None:
        async with self._transaction():
            await self._writer.execute_fetchall(sql, values)


def _anonymous(rows: Sequence[tuple[bytes, int]], user: int) -> list[tuple[bytes, int]]:
    """Rewrite the states that hold an id. No other figure is that long, whatever the game."""
    known, rewritten = re.compile(rb"%d(?<!\d%d)(?!\d)" % (user, user)), []
    for state, row in rows:
        try:
            pictures, body = split(state)
            text, count = known.subn(b"%d" % FORGOTTEN, zlib.decompress(body))
        except (zlib.error, ValueError, TypeError):  # Nothing can be read in it, an id included.
            continue
        if count:
            rewritten.append((join(pictures, isal_zlib.compress(text)), row))
    return rewritten
