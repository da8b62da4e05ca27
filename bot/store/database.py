"""Reading and writing games and their steps."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite
from pydantic import TypeAdapter

from bot.core.errors import Refusal
from bot.core.game import RESOLUTIONS, Kind
from bot.core.report import Entry
from bot.store import files
from bot.store.history import History
from bot.store.holdings import Holdings
from bot.store.packing import digest, pack, unpack
from bot.store.pictures import Pictures
from bot.store.records import SERVER, SET_ASIDE, Change, GameRecord, Seating, Standing, Step
from bot.store.schema import migrate

_ENTRIES = TypeAdapter(list[Entry])
_ROLLS = TypeAdapter(list[tuple[int, int]])
_GAMES = "SELECT id, kind, guild, channel, open, turn, seating, state, due FROM games"
_STEPS = "SELECT game, kind, actor, label, story, bundle, standing, id FROM steps"
_SETTINGS = """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON"""
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)

_log = logging.getLogger(__name__)


class Unwritable(Refusal):
    """The disk took no more. The same change may work later."""


class Store:
    """One connection writes. A second reads, so that nobody sees a step before it is committed."""

    def __init__(
        self,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        opened: AsyncExitStack,
        quota: int | None,
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._opened = opened
        self._writing = asyncio.Lock()
        self._pictures = Pictures(writer, reader)
        self.quota = quota
        """How many bytes each server may keep."""
        self.history = History(writer, reader, self._pictures)
        self.holdings = Holdings(writer, self._read, self._transaction)

    @classmethod
    async def open(cls, path: Path, quota: int | None = None) -> Self:
        with files.refusing(f"The database at {path} cannot be used"):
            async with AsyncExitStack() as opened:
                opened.enter_context(files.locked(path))
                if backup := files.prepare(path):
                    _log.info("Updating the database. It is kept as it was in %s", backup)
                writer = await opened.enter_async_context(aiosqlite.connect(path))
                await writer.executescript(_SETTINGS)
                await migrate(writer)
                reader = await opened.enter_async_context(aiosqlite.connect(path))
                return cls(writer, reader, opened.pop_all(), quota)

    async def close(self) -> None:
        async with self._writing:
            await self._opened.aclose()

    async def game(self, game: str) -> GameRecord | None:
        in_use = "WHERE id = ? AND NOT instr(kind, ?)"
        return next(iter(await self._games(in_use, game, SET_ASIDE)), None)

    async def games_in(self, kind: str, *channels: int) -> list[GameRecord]:
        """Get each channel's open game or, failing that, the one that ended last."""
        latest = """(SELECT id FROM games WHERE channel = ? AND kind = ?1
            ORDER BY open DESC, last_step DESC LIMIT 1)"""
        where = f"WHERE kind = ? AND id IN ({', '.join([latest] * len(channels))}) ORDER BY channel"
        return await self._games(where, kind, *channels)

    async def games_of(self, guild: int, kind: str) -> list[GameRecord]:
        """List a server's own games: the open ones first, and the latest to change first."""
        where = "WHERE guild = ? AND kind = ? AND channel = ? ORDER BY open DESC, last_step DESC"
        return await self._games(where, guild, kind, SERVER)

    async def last_act(self, game: str, user: int) -> int:
        """Give the id of someone's latest step in a game, or 0."""
        latest = "SELECT id FROM steps WHERE game = ? AND actor = ? ORDER BY id DESC LIMIT 1"
        rows = await self._read(latest, game, user)
        return int(rows[0][0]) if rows else 0

    async def delete(self, game: str) -> None:
        await self.holdings.erase(game)

    async def overdue(self, kind: str, now: float) -> list[GameRecord]:
        """List the games whose deadline has passed. One that is damaged holds up no other."""
        due, games = "SELECT id FROM games WHERE open AND due <= ? AND kind = ? ORDER BY due", []
        for (game,) in await self._read(due, now, kind):
            try:
                games += await self._games("WHERE id = ?", game)
            except (ValueError, TypeError, sqlite3.DatabaseError):
                _log.exception("Game %s is damaged, so its clock is stopped", game)
                await self.holdings.stop_clock(game)
        return games

    async def move_bookmark(self, game: str, user: int) -> int:
        """Note that someone has read up to the game's last step, and give where they were."""
        was = await self._read("SELECT step FROM bookmarks WHERE game = ? AND user = ?", game, user)
        async with self._transaction():
            await self._writer.execute_fetchall(
                "REPLACE INTO bookmarks SELECT id, ?, last_step FROM games WHERE id = ?",
                (user, game),
            )
        return int(was[0][0]) if was else 0

    async def steps(self, game: str, before: int | None, most: int) -> list[Step]:
        """List the latest steps, or those before a given one, newest first."""
        older = "WHERE game = ? AND id < ? ORDER BY id DESC LIMIT ?"
        return await self._steps(older, game, before or 2**62, most)

    async def queue(self, game: str, standing: Standing, most: int) -> list[Step]:
        """List the steps that undo (if done) or redo (if undone) would take, in that order."""
        order = "DESC" if standing is Standing.DONE else "ASC"
        where = f"WHERE game = ? AND standing = ? AND undoable ORDER BY id {order} LIMIT ?"
        return await self._steps(where, game, standing, most)

    async def last_resolution(self, game: str) -> Step | None:
        """Get the step that the board tells of."""
        where = "WHERE game = ? AND standing = ? AND kind IN (?, ?, ?, ?) ORDER BY id DESC LIMIT 1"
        kinds = (Kind.OPENING, *RESOLUTIONS)
        return next(iter(await self._steps(where, game, Standing.DONE, *kinds)), None)

    async def bundle(self, bundle: str) -> list[Step]:
        return await self._steps("WHERE bundle = ?", bundle)

    async def last_ending(self, game: str) -> list[Step]:
        """List the steps made together with a game's latest change of seats that had any."""
        latest = "WHERE game = ? AND kind = ? AND bundle IS NOT NULL ORDER BY id DESC LIMIT 1"
        steps = await self._steps(latest, game, Kind.SEATING)
        return await self.bundle(str(steps[0].bundle)) if steps else []

    async def report(self, game: str, step: int) -> list[Entry]:
        rows = await self._read("SELECT report FROM steps WHERE game = ? AND id = ?", game, step)
        return _ENTRIES.validate_json(unpack(rows[0][0])) if rows else []

    async def states(self, step: Step) -> tuple[bytes, bytes]:
        """Get the states before and after a step that can be undone."""
        [(before, after)] = await self._read(
            """SELECT was.state, became.state FROM steps
            JOIN snapshots was ON was.game = steps.game AND was.digest = before
            JOIN snapshots became ON became.game = steps.game AND became.digest = after
            WHERE id = ?""",
            step.id,
        )
        attach = self._pictures.attach
        return await attach(step.game, before), await attach(step.game, after)

    async def commit(self, changes: Sequence[Change]) -> list[int]:
        """Write all the changes or none, and give the ids of their steps."""
        # Seats take next to no room, and a full server must be able to end its battles.
        if not any(change.step.kind is Kind.SEATING for change in changes):
            await self._require_room(changes[0].game.guild)
        async with self._transaction():
            return [await self._write(change) for change in changes]

    async def _require_room(self, guild: int) -> None:
        if self.quota and await self.holdings.size(guild) >= self.quota:
            raise Refusal(
                f"This server has filled its {self.quota // 10**6:,} MB, so nothing was changed. "
                "Someone with Manage Server can make room with /data delete what:ended battles. "
                "To shed a long battle's history, export it, end it and then import it again."
            )

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[None]:
        async with self._writing:
            try:
                yield
                await self._writer.commit()
            except BaseException as error:
                await self._writer.rollback()
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _NO_ROOM:
                    raise
                _log.error("The database cannot be written. Is its disk full? %s", error)
                raise Unwritable(
                    "The bot's disk is full or failing, so that was not saved and nothing changed. "
                    "Tell the bot's host, and try again once there is room."
                ) from error

    async def _write(self, change: Change) -> int:
        game, step, write = change.game, change.step, self._writer.execute_fetchall
        place = (game.id, game.kind, game.guild, game.channel)
        seating = game.seating.model_dump_json()
        state = await self._pictures.detach(game.id, game.state)
        before = change.before and await self._pictures.detach(game.id, change.before)
        await write(
            """INSERT INTO games (id, kind, guild, channel, open, turn, seating, state, due)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (id)
            DO UPDATE SET channel = ?4, open = ?5, turn = ?6, seating = ?7, state = ?8, due = ?9""",
            (*place, game.open, game.turn, seating, state, game.due),
        )
        for earlier, standing in change.restand.items():
            await write("UPDATE steps SET standing = ? WHERE id = ?", (standing, earlier))
        [(step_id,)] = await write(
            """INSERT INTO steps (game, kind, actor, label, bundle, standing, undoable,
                before, after, story, rolls, report)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
            (
                *(game.id, step.kind, step.actor, step.label, step.bundle, step.standing),
                step.kind.undoable,
                *await self._snapshots(game.id, before, state if step.kind.keeps_state else None),
                pack(_ENTRIES.dump_json(step.story)),
                pack(_ROLLS.dump_json(change.rolls)),
                pack(_ENTRIES.dump_json(change.report)),
            ),
        )
        await self.history.keep(game.id, step_id, change.stills)
        return int(step_id)

    async def _snapshots(self, game: str, *states: bytes | None) -> list[bytes | None]:
        """Keep each state once, however many steps start or end with it, and give their keys."""
        keys = [state and digest(state) for state in states]
        if rows := [(game, key, state) for key, state in zip(keys, states, strict=True) if key]:
            await self._writer.executemany("INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?)", rows)
        return keys

    async def _read(self, sql: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def _games(self, where: str, *values: object) -> list[GameRecord]:
        games = []
        for row in await self._read(f"{_GAMES} {where}", *values):
            game, kind, guild, channel, is_open, turn, seats, state, due = row
            seating = Seating.model_validate_json(seats)
            state = await self._pictures.attach(game, state)
            games.append(
                GameRecord(game, kind, guild, channel, bool(is_open), turn, seating, state, due)
            )
        return games

    async def _steps(self, where: str, *values: object) -> list[Step]:
        steps = []
        for row in await self._read(f"{_STEPS} {where}", *values):
            game, kind, actor, label, packed, bundle, standing, number = row
            story = _ENTRIES.validate_json(unpack(packed))
            steps.append(
                Step(game, Kind(kind), actor, label, story, bundle, Standing(standing), number)
            )
        return steps
