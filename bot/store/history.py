"""A game's past as it stands: the steps that are not undone, and the states along their way."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import aiosqlite
from pydantic import TypeAdapter

from bot.core.game import Kind
from bot.core.report import Entry
from bot.store.packing import unpack
from bot.store.pictures import Pictures
from bot.store.records import Standing

_ENTRIES = TypeAdapter(list[Entry])


class End(StrEnum):
    """The two states that every step which can be undone has. These name their columns."""

    BEFORE = "before"
    AFTER = "after"


class Instant(NamedTuple):
    """Where a state is kept: at one end of a step, or after one of the rounds inside it."""

    step: int
    when: End | int


@dataclass(frozen=True, slots=True)
class Past:
    id: int
    kind: Kind
    label: str
    packed_story: bytes
    stills: list[int]
    """The rounds inside the step whose states were kept."""

    def story(self) -> list[Entry]:
        return _ENTRIES.validate_json(unpack(self.packed_story))


class History:
    def __init__(
        self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, pictures: Pictures
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._pictures = pictures

    async def keep(self, game: str, step: int, stills: Mapping[int, bytes]) -> None:
        """Store the states after a step's inner rounds, as part of the writer's transaction."""
        rows = [(step, at, await self._pictures.detach(game, each)) for at, each in stills.items()]
        if rows:
            await self._writer.executemany("INSERT INTO stills VALUES (?, ?, ?)", rows)

    async def steps(self, game: str) -> list[Past]:
        """List what can be undone, and the changes of seating, oldest first."""
        rows = await self._reader.execute_fetchall(
            """SELECT id, kind, label, story,
                (SELECT group_concat(round) FROM stills WHERE step = id)
            FROM steps WHERE game = ? AND standing = ? AND (undoable OR kind = ?) ORDER BY id""",
            (game, Standing.DONE, Kind.SEATING),
        )
        return [
            Past(step, Kind(kind), label, story, sorted(map(int, kept.split(","))) if kept else [])
            for step, kind, label, story, kept in rows
        ]

    async def state(self, game: str, instant: Instant) -> bytes:
        read, (step, when) = self._reader.execute_fetchall, instant
        if isinstance(when, End):
            [(state,)] = await read(
                f"""SELECT state FROM steps JOIN snapshots USING (game)
                WHERE id = ? AND digest = {when}""",
                (step,),
            )
        else:
            [(state,)] = await read(
                "SELECT state FROM stills WHERE step = ? AND round = ?", instant
            )
        return await self._pictures.attach(game, state)
