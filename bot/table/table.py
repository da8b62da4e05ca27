"""The one way to change a game: lock, check, resolve and commit."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from bot.core import names
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.game import Action, Game, Kind
from bot.core.report import Entry, Weight
from bot.core.viewer import Viewer
from bot.store.database import Store
from bot.store.records import SERVER, Change, GameRecord, Seating, Standing, Step
from bot.table import backstage, marches, post, seats
from bot.table.rewind import UNDO, Direction, choose, restore
from bot.table.sitting import CLOCK, Sitting, Visit, game_of, load, save, seen
from bot.table.transaction import Outcome, Transaction, lock_of, server_lock

V = TypeVar("V")

DOMAIN_LIMIT = 25
"""How many games of one kind a server can keep."""


class Table:
    def __init__(self, store: Store, seed: int | None) -> None:
        self.now: Callable[[], float] = time.time
        self.history = store.history
        self._store = store
        self._seeds = Random(seed)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    async def open(cls, path: Path, seed: int | None = None) -> Self:
        return cls(await Store.open(path), seed)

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

    async def start(
        self,
        visit: Visit[V],
        state: Game[V],
        action: Action[Any],
        referee: bool = True,
        private: bool = False,
    ) -> Outcome[V]:
        """Open a game in the channel, or the server, with its first step. The visitor is its GM."""
        async with self._transaction() as tx:
            opened = await self._open(tx, visit, state, action, private)
            if not referee:
                tx.amend(gms=[], by_post=True)
            return await tx.commit(opened)

    async def ensure(self, visit: Visit[V], blank: Game[V]) -> None:
        """Open a game that is simply there, such as a server's party, unless it already is."""
        async with self._transaction() as tx:
            await tx.hold(f"!{visit.channel}")
            if await self.find(visit) is None:
                await self.start(visit, blank, Action(Kind.OPENING, False, lambda _: "opened it"))

    async def act(self, visit: Visit[V], action: Action[Any]) -> Outcome[V]:
        [outcome] = await self.act_together([(visit, action)])
        return outcome

    async def act_together(
        self, moves: Sequence[tuple[Visit[Any], Action[Any]]], bound: bool = True
    ) -> list[Outcome[Any]]:
        """Change each of several games in one transaction. If `bound`, undo takes all or none."""
        sittings = [await self.sit(visit) for visit, _ in moves]
        bundle = secrets.token_hex(8) if bound and len(moves) > 1 else None
        async with self._transaction() as tx:
            await tx.hold(*(lock_of(each.record) for each in sittings))
            for each, (_, action) in zip(sittings, moves, strict=True):
                sitting = await self.sit(each.visit)
                changed = Sitting(sitting.visit, (await tx.act(sitting, action, bundle)).game)
                if sitting.of_server and changed.name != sitting.name:
                    await self._require_free(sitting.visit, changed.name)
            first = await tx.commit(sittings[0].record.id)
        return [first, *first.beside]

    async def march(
        self,
        home: Visit[Any],
        host: Visit[V],
        march: marches.March,
        opening: tuple[Game[V], Action[Any]] | None = None,
    ) -> Outcome[V]:
        """Send armies into another game, and give its step.

        `opening` starts that game first. It gets their home's GMs, and its players too if the
        two have the same sides.
        """
        async with self._transaction() as tx:
            if opening:
                game = await self._open(tx, host, *opening)
            else:
                record = (await self.sit(host)).record
                game = record.id
                await tx.hold(lock_of(record))
            await tx.hold(server_lock(home.guild))
            origin = await tx.sit(home, (await self.sit(home)).record.id)
            target = await tx.sit(host, game)
            if not (origin and target):
                raise Refusal("That game has been deleted.")
            await marches.set_out(tx, origin, target, march)
            if opening:
                seating = origin.record.seating
                players = seating.players if origin.sides == target.sides else {}
                tx.amend(gms=list(dict.fromkeys([host.user, *seating.gms])), players=players)
            return await tx.commit(game)

    async def reseat(
        self, visit: Visit[V], how: seats.Reseat, channel: int | None = None, secret_to: str = ""
    ) -> Outcome[V]:
        """Change who plays, or where. `channel` is the one that the game may be moving to.

        To end a game sends its guests home, and to reopen it takes their result back.
        """
        sitting = await self.sit(visit)
        place = abs(channel or sitting.record.channel)
        async with self._transaction() as tx:
            await tx.hold(*[f"#{place}"] * (place != SERVER), lock_of(sitting.record))
            sitting = await self.sit(sitting.visit)
            change, state = _reseated(sitting, how)
            if secret_to:
                story = [Entry(Weight.NEWS, "This is a secret.", known_to=(secret_to,))]
                change = replace(change, step=replace(change.step, story=story))
            if change.game.open and not sitting.of_server:
                await self._require_vacant(sitting.record, change.game.channel)
            if change.game.open == sitting.record.open:
                tx.add(sitting.visit, change)
            elif change.game.open:
                change = replace(change, game=post.wound_up(change.game, self.now()))
                await marches.reopen(tx, sitting, state, change)
            else:
                await marches.end(tx, sitting, state, change)
            return await tx.commit(sitting.record.id)

    async def delete(self, visit: Visit[V]) -> None:
        """Erase a server's game with its history. Armies that it sent out stay where they are."""
        async with self._transaction() as tx:
            await tx.hold(server_lock(visit.guild))
            sitting = await self.sit(visit)
            sitting.require_owner()
            if sitting.record.open and sitting.has_guests:
                raise Refusal(f"{sitting.name} holds armies from elsewhere. End it first.")
            await self._store.delete(sitting.record.id)

    async def rewind(self, visit: Visit[V], way: Direction, count: int = 1) -> Outcome[V]:
        sitting = await self.sit(visit)
        if way is UNDO and count == 1 and (reopened := await self._undo_ending(sitting)):
            return reopened
        visit, locks = sitting.visit, {lock_of(sitting.record)}
        while True:
            async with self._transaction() as tx:
                await tx.hold(*locks)
                sitting = await self.sit(visit)
                if not (way is UNDO and sitting.record.seating.unanimous):
                    sitting.require_gm()
                sitting.require_current()
                for game, steps in (
                    await choose(self._store, sitting.record.id, way, count)
                ).items():
                    there = await tx.sit(visit, game)
                    assert there
                    locks.add(lock_of(there.record))
                    tx.add(
                        there.visit,
                        await restore(self._store, there.record, steps, way, visit.user),
                    )
                if locks == tx.held:
                    return await tx.commit(visit.game_id)
            # Other games are involved. Locks are taken in one order, so start again with them all.

    async def _undo_ending(self, sitting: Sitting[V]) -> Outcome[V] | None:
        """In a server's game, to undo its end or its armies' return is to reopen what ended."""
        if not sitting.of_server:
            return None
        sitting.require_gm()
        if not sitting.record.open:
            return await self.reseat(sitting.visit, seats.reopen)
        last = await self._store.queue(sitting.record.id, Standing.DONE, 1)
        halves = await self._store.bundle(last[0].bundle) if last and last[0].bundle else []
        ending = next((half for half in halves if half.kind is Kind.SEATING), None)
        host = ending and await self._transaction().sit(sitting.visit, ending.game)
        if not host or host.record.open:
            return None
        try:
            reopened = await self.reseat(host.visit, seats.reopen)
        except Refusal as refusal:
            what = f"The last step {last[0].label}, so to undo it reopens that {host.record.kind}."
            raise Refusal(f"{what} {refusal}") from refusal
        own = (each for each in reopened.beside if each.step.game == sitting.record.id)
        return next(own, None)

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

    def _transaction(self) -> Transaction:
        return Transaction(self._store, self._locks, self.dice, self.now)

    async def _open(
        self,
        tx: Transaction,
        visit: Visit[V],
        state: Game[V],
        action: Action[Any],
        private: bool = False,
    ) -> str:
        """Add a new game to a transaction, and give its id."""
        if visit.channel == SERVER:
            await tx.hold(server_lock(visit.guild))
            if len(await self.domains(visit)) >= DOMAIN_LIMIT:
                raise Refusal(
                    f"A server keeps at most {DOMAIN_LIMIT} {state.kind}s. Export an old one, and "
                    f"use /{state.kind} manage delete."
                )
            await self._require_free(visit, state.name)
        else:
            await self._vacate(tx, visit)
        if private and await self._being_prepared(visit):
            raise Refusal(
                f"Someone is already preparing a {state.kind} in private here. Use another "
                "channel or a thread."
            )
        channel = backstage.behind(visit.channel) if private else visit.channel
        game, seating = secrets.token_hex(6), Seating(gms=[visit.user])
        record = GameRecord(game, state.kind, visit.guild, channel, True, 0, seating, save(state))
        await tx.act(Sitting(replace(visit, game_id=game), record), action)
        return game

    async def _vacate(self, tx: Transaction, visit: Visit[V]) -> None:
        """Hold the channel and its last game, and end that if it is decided."""
        await tx.hold(f"#{visit.channel}")
        if last := await self.find(visit):
            await tx.hold(last.record.id)
            last = await self.find(visit)
        if last and last.record.open:
            if not last.gives_way:
                raise _taken(last.record)
            change, state = _reseated(last, seats.end)
            await marches.end(tx, last, state, change)

    async def _require_vacant(self, record: GameRecord, channel: int) -> None:
        holder = await self._store.game_in(channel, record.kind)
        if not holder or not holder.open or holder.id == record.id:
            return
        if backstage.holds(record) and not backstage.holds(holder):
            raise Refusal(
                f"This channel already has a {holder.kind}. Wait for it to end, or take "
                "yours to another channel with /gm move."
            )
        raise _taken(holder)

    async def _require_free(self, visit: Visit[V], name: str) -> None:
        for other in await self.domains(visit):
            if other.record.id != visit.game_id and names.fold(other.name) == names.fold(name):
                kind = other.record.kind
                raise Refusal(f"There is already a {kind} called {other.name}. Give another name.")


def _reseated(sitting: Sitting[V], how: seats.Reseat) -> tuple[Change, Game[V]]:
    state = load(sitting.visit.game, sitting.record.state)
    record, label = how(sitting, state)
    return Change(record, Step(record.id, Kind.SEATING, sitting.visit.user, label, []), []), state


def _as_seen(step: Step, viewer: Viewer) -> Step | None:
    """A step with nothing but secrets in its story did not happen, as far as others know."""
    story = seen(step.story, viewer)
    return replace(step, story=story) if story or not step.story else None


def _taken(record: GameRecord) -> Refusal:
    return Refusal(
        f"This channel already has a {record.kind}{' in preparation' * backstage.holds(record)}. "
        f"Its GM can finish it with /{record.kind} end, or you can use another channel or a thread."
    )
