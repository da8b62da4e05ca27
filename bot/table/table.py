"""The one way to change a game: lock, check, resolve and commit."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any, Generic, Self, TypeVar
from weakref import WeakValueDictionary

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.game import Action, Game, Kind, Play
from bot.core.report import Entry, Report, Weight
from bot.core.viewer import PUBLIC, Viewer
from bot.rules.battle.state import Battle
from bot.rules.party import Party
from bot.store.database import Store
from bot.store.records import Change, GameRecord, Seating, Standing, Step
from bot.table import backstage, post, seats
from bot.table.rewind import UNDO, Direction, choose, restore
from bot.table.sitting import CLOCK, Sitting, Visit, load, save, seen

V = TypeVar("V")


@dataclass(frozen=True)
class Outcome(Generic[V]):
    """A committed step, and the game as it left it."""

    sitting: Sitting[V]
    step: Step
    _report: list[Entry]

    @property
    def own(self) -> list[Entry]:
        return seen(self._report, self.sitting.viewer)

    @property
    def public(self) -> list[Entry]:
        return seen(self._report, PUBLIC)


class Table:
    def __init__(self, store: Store, games: Iterable[type[Game[Any]]], seed: int | None) -> None:
        self.now: Callable[[], float] = time.time
        self._store = store
        self._games = {game.kind: game for game in games}
        self._seeds = Random(seed)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    async def open(
        cls, path: Path, seed: int | None = None, games: Iterable[type[Game[Any]]] = (Battle, Party)
    ) -> Self:
        return cls(await Store.open(path), games, seed)

    async def close(self) -> None:
        await self._store.close()

    def dice(self) -> Dice:
        return Dice(self._seeds.getrandbits(64))

    async def find(self, visit: Visit[V]) -> Sitting[V] | None:
        """Come to a game. A channel with no open game gives the one that ended last."""
        if visit.game_id:
            record = await self._store.game(visit.game_id)
        else:
            record = await self._being_prepared(visit)
            if record is None or backstage.hides(record, visit.user):
                record = await self._store.game_in(visit.channel, visit.game.kind)
        if record is None or (record.guild, record.kind) != (visit.guild, visit.game.kind):
            return None
        if backstage.hides(record, visit.user):
            return None
        return Sitting(replace(visit, game_id=record.id), record)

    async def sit(self, visit: Visit[V]) -> Sitting[V]:
        if sitting := await self.find(visit):
            return sitting
        kind = visit.game.kind
        raise Refusal(f"There is no {kind} here. Start one with /{kind} start.")

    async def overdue(self, game: type[Game[V]]) -> list[Visit[V]]:
        """Give the clock's visit to each game whose deadline has passed."""
        return [
            Visit(game, each.guild, each.channel, CLOCK, game_id=each.id, turn=each.turn)
            for each in await self._store.overdue(game.kind, self.now())
            if not backstage.holds(each)
        ]

    async def start(
        self,
        visit: Visit[V],
        state: Game[V],
        action: Action[Any],
        referee: bool = True,
        private: bool = False,
    ) -> Outcome[V]:
        """Open a game in the channel with its first step. Its referee is the visitor."""
        async with self._holding([f"#{visit.channel}"]), self._vacating(visit) as closing:
            if private and await self._being_prepared(visit):
                raise Refusal(
                    f"Someone is already preparing a {state.kind} in private here. Use another "
                    "channel or a thread."
                )
            channel = backstage.behind(visit.channel) if private else visit.channel
            game_id, seating = secrets.token_hex(6), Seating(gms=[visit.user])
            record = GameRecord(
                game_id, state.kind, visit.guild, channel, True, 0, seating, save(state)
            )
            visit = replace(visit, game_id=game_id)
            change, state = await self._resolve(Sitting(visit, record), action)
            if not referee:
                change = replace(change, game=seats.reseated(change.game, gms=[], by_post=True))
            *_, step_id = await self._store.commit([*closing, change])
            return _outcome(visit, change, step_id, state)

    async def ensure(self, visit: Visit[V], blank: Game[V]) -> None:
        """Open a game that is simply there, such as a server's party, unless it already is."""
        async with self._holding([f"!{visit.channel}"]):
            if await self.find(visit) is None:
                await self.start(visit, blank, Action(Kind.OPENING, False, lambda _: "opened it"))

    async def act(self, visit: Visit[V], action: Action[Any]) -> Outcome[V]:
        [outcome] = await self.act_together([(visit, action)])
        return outcome

    async def act_together(
        self, moves: Sequence[tuple[Visit[Any], Action[Any]]], bound: bool = True
    ) -> list[Outcome[Any]]:
        """Change each of several games in one transaction. If `bound`, undo takes all or none."""
        visits = [(await self.sit(visit)).visit for visit, _ in moves]
        bundle = secrets.token_hex(8) if bound and len(moves) > 1 else None
        async with self._holding(str(visit.game_id) for visit in visits):
            resolved = [
                await self._resolve(await self.sit(visit), action, bundle)
                for visit, (_, action) in zip(visits, moves, strict=True)
            ]
            ids = await self._store.commit([change for change, _ in resolved])
        return [
            _outcome(visit, change, step_id, state)
            for visit, (change, state), step_id in zip(visits, resolved, ids, strict=True)
        ]

    async def reseat(
        self, visit: Visit[V], how: seats.Reseat, channel: int | None = None, secret_to: str = ""
    ) -> Outcome[V]:
        """Change who plays, or where. `channel` is the one that the game may be moving to."""
        sitting = await self.sit(visit)
        visit, place = sitting.visit, abs(channel or sitting.record.channel)
        async with self._holding([f"#{place}", sitting.record.id]):
            change = _reseated(await self.sit(visit), how)
            if change.game.open and not sitting.record.open:
                change = replace(change, game=post.wound_up(change.game, self.now()))
            if secret_to:
                story = [Entry(Weight.NEWS, "This is a secret.", known_to=(secret_to,))]
                change = replace(change, step=replace(change.step, story=story))
            holder = await self._store.game_in(change.game.channel, change.game.kind)
            if change.game.open and holder and holder.open and holder.id != change.game.id:
                if backstage.holds(sitting.record) and not backstage.holds(holder):
                    raise Refusal(
                        f"This channel already has a {holder.kind}. Wait for it to end, or take "
                        "yours to another channel with /gm move."
                    )
                raise _taken(holder)
            [step_id] = await self._store.commit([change])
        return _outcome(visit, change, step_id)

    async def rewind(self, visit: Visit[V], way: Direction, count: int = 1) -> Outcome[V]:
        visit = (await self.sit(visit)).visit
        games = {str(visit.game_id)}
        while True:
            async with self._holding(games):
                sitting = await self.sit(visit)
                if not (way is UNDO and sitting.record.seating.unanimous):
                    sitting.require_gm()
                sitting.require_current()
                chosen = await choose(self._store, sitting.record.id, way, count)
                if chosen.keys() <= games:
                    changes = [await self._restore(visit, steps, way) for steps in chosen.values()]
                    changes.sort(key=lambda change: change.game.id != visit.game_id)
                    step_id, *_ = await self._store.commit(changes)
                    return _outcome(visit, changes[0], step_id)
            # Other games are involved. Locks are taken in one order, so start again with them all.
            games |= chosen.keys()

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

    async def _being_prepared(self, visit: Visit[V]) -> GameRecord | None:
        record = await self._store.game_in(backstage.behind(visit.channel), visit.game.kind)
        return record if record and record.open else None

    @asynccontextmanager
    async def _holding(self, keys: Iterable[str]) -> AsyncIterator[None]:
        """Lock channels ("#id") and games, always in one order so that none can deadlock."""
        async with AsyncExitStack() as held:
            for key in sorted(set(keys)):
                await held.enter_async_context(self._locks.setdefault(key, asyncio.Lock()))
            yield

    @asynccontextmanager
    async def _vacating(self, visit: Visit[V]) -> AsyncIterator[list[Change]]:
        """Hold the channel's last game, and give the change that ends it if it is decided."""
        last = await self.find(visit)
        async with self._holding([last.record.id] if last else []):
            last = await self.find(visit)
            if last is None or not last.record.open:
                yield []
            elif last.may_close and load(visit.game, last.record.state).is_decided():
                yield [_reseated(last, seats.end)]
            else:
                raise _taken(last.record)

    async def _resolve(
        self, sitting: Sitting[V], action: Action[Any], bundle: str | None = None
    ) -> tuple[Change, Game[V]]:
        if action.gm_only:
            sitting.require_gm()
        sitting.require_current()
        if action.kind is Kind.SEQUEL:
            last = await self._store.queue(sitting.record.id, Standing.DONE, 1)
            if not any(step.kind in (Kind.PRELUDE, Kind.SEQUEL) for step in last):
                action = replace(action, kind=Kind.RESOLUTION)
        change, state = await asyncio.to_thread(_play, sitting, action, self.dice(), bundle)
        return self._turned(change), state

    def _turned(self, change: Change) -> Change:
        record, kind = change.game, change.step.kind
        if kind.undoable or kind.raises_turn:
            # An undo that was agreed to would now take back something else.
            record = seats.reseated(record, agreed=[])
        return replace(
            change, game=post.new_turn(record, self.now()) if kind.raises_turn else record
        )

    async def _restore(self, visit: Visit[V], steps: list[Step], way: Direction) -> Change:
        record = await self._store.game(steps[0].game)
        assert record
        game = self._games[record.kind]
        return self._turned(await restore(self._store, game, record, steps, way, visit.user))


def _play(
    sitting: Sitting[V], action: Action[Any], dice: Dice, bundle: str | None
) -> tuple[Change, Game[V]]:
    record, report, kind = sitting.record, Report(), action.kind
    state = load(sitting.visit.game, record.state)
    label = action.resolve(Play(state, sitting.viewer, dice, report))
    story = [entry._replace(sums=()) for entry in report.entries if entry.weight != Weight.DETAIL]
    change = Change(
        replace(record, state=save(state)),
        Step(record.id, kind, sitting.visit.user, label, story, bundle),
        report.entries,
        dice.rolls,
        before=record.state if kind.undoable else None,
    )
    return change, state


def _reseated(sitting: Sitting[V], how: seats.Reseat) -> Change:
    record, label = how(sitting, load(sitting.visit.game, sitting.record.state))
    return Change(record, Step(record.id, Kind.SEATING, sitting.visit.user, label, []), [])


def _outcome(
    visit: Visit[V], change: Change, step_id: int, state: Game[V] | None = None
) -> Outcome[V]:
    sitting = Sitting(replace(visit, turn=None), change.game, state)
    return Outcome(sitting, replace(change.step, id=step_id), change.report)


def _as_seen(step: Step, viewer: Viewer) -> Step | None:
    """A step with nothing but secrets in its story did not happen, as far as others know."""
    story = seen(step.story, viewer)
    return replace(step, story=story) if story or not step.story else None


def _taken(record: GameRecord) -> Refusal:
    return Refusal(
        f"This channel already has a {record.kind}{' in preparation' * backstage.holds(record)}. "
        f"Its GM can finish it with /{record.kind} end, or you can use another channel or a thread."
    )
