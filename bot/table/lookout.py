"""Finding a game and reading its past, as one person may. Nothing here changes a game."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from bot.core.errors import Refusal
from bot.core.game import Game
from bot.core.report import Entry
from bot.core.viewer import Viewer
from bot.store.database import Store
from bot.store.records import CLOCK, SERVER, GameRecord, Step
from bot.table import backstage
from bot.table.sitting import Sitting, Visit, game_of, seen

V = TypeVar("V")


class Lookout:
    def __init__(self, store: Store) -> None:
        self.now: Callable[[], float] = time.time
        self.history = store.history
        self._store = store

    async def find(self, visit: Visit[V]) -> Sitting[V] | None:
        """Come to a game. A channel with no open game gives the one that ended last."""
        if visit.game_id:
            record = await self._store.game(visit.game_id)
        else:
            record = next((each for each in await self._at(visit) if not visit.misses(each)), None)
        if record is None or (record.guild, record.kind) != (visit.guild, visit.game.kind):
            return None
        if visit.misses(record):
            return None
        return Sitting(replace(visit, game_id=record.id), record)

    async def sit(self, visit: Visit[V]) -> Sitting[V]:
        if sitting := await self.find(visit):
            return sitting
        kind = visit.game.kind
        if visit.channel == SERVER:
            raise Refusal(f"That {kind} has been deleted.")
        raise Refusal(f"There is no {kind} here. Start one with /{kind} start.")

    async def sit_anywhere(self, visit: Visit[Any]) -> Sitting[Any]:
        """Come to the game that a button names, of whatever kind it is."""
        record = await self._store.game(visit.game_id) if visit.game_id else None
        if visit.game_id and record is None:
            raise Refusal("That game has been deleted.")
        if record and record.channel == SERVER:
            visit = replace(visit, game=game_of(record), channel=SERVER)
        return await self.sit(visit)

    async def domains(self, visit: Visit[V]) -> list[Sitting[V]]:
        """List the server's own games of a kind."""
        records = await self._store.games_of(visit.guild, visit.game.kind)
        return [Sitting(replace(visit, game_id=each.id), each) for each in records]

    async def last_act(self, sitting: Sitting[V]) -> int:
        """Give a number that is higher the later the visitor last changed this game."""
        return await self._store.last_act(sitting.record.id, sitting.visit.user)

    async def overdue(self, game: type[Game[V]]) -> list[Visit[V]]:
        """Give the clock's visit to each game whose deadline has passed."""
        return [
            Visit(game, each.guild, each.channel, CLOCK, game_id=each.id, turn=each.turn)
            for each in await self._store.overdue(game.kind, self.now())
            if not backstage.holds(each)
        ]

    async def log(self, sitting: Sitting[V], before: int | None, most: int) -> list[Step]:
        """List the steps that this person knows of, newest first."""
        known: list[Step] = []
        while len(known) < most:
            steps = await self._store.steps(sitting.record.id, before, most)
            known += filter(None, (_as_seen(step, sitting.viewer) for step in steps))
            if len(steps) < most:
                break
            before = steps[-1].id
        return known[:most]

    async def catch_up(self, sitting: Sitting[V]) -> int:
        """Note that this person is up to date, and give the last step that they knew before."""
        return await self._store.move_bookmark(sitting.record.id, sitting.visit.user)

    async def last_resolution(self, sitting: Sitting[V]) -> Step | None:
        step = await self._store.last_resolution(sitting.record.id)
        return step and _as_seen(step, sitting.viewer)

    async def report(self, sitting: Sitting[V], step: int) -> list[Entry]:
        return seen(await self._store.report(sitting.record.id, step), sitting.viewer)

    async def _at(self, visit: Visit[V]) -> list[GameRecord]:
        """List any game that is being prepared for a channel, and then the channel's own."""
        places = backstage.behind(visit.channel), visit.channel
        games = await self._store.games_in(visit.game.kind, *places)
        return [each for each in games if each.open or each.channel == visit.channel]


def _as_seen(step: Step, viewer: Viewer) -> Step | None:
    """A step with nothing but secrets in its story did not happen, as far as others know."""
    story = seen(step.story, viewer)
    return replace(step, story=story) if story or not step.story else None
