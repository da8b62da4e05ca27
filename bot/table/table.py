"""The one way to change a game: lock, check, resolve and commit."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.game import Action, Game, Kind
from bot.core.report import Entry, Weight
from bot.store.database import Store
from bot.store.records import SERVER, Change, GameRecord, Seating, Standing, Step
from bot.table import backstage, marches, places, post, seats
from bot.table.lookout import Lookout
from bot.table.rewind import UNDO, Direction, choose, restore
from bot.table.sitting import Sitting, Visit
from bot.table.states import save
from bot.table.transaction import Outcome, Transaction, lock_of, server_lock

V = TypeVar("V")


class Table(Lookout):
    def __init__(self, store: Store, seed: int | None) -> None:
        super().__init__(store)
        self._seeds = Random(seed)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    async def open(cls, path: Path, seed: int | None = None) -> Self:
        return cls(await Store.open(path), seed)

    async def close(self) -> None:
        await self._store.close()

    def dice(self) -> Dice:
        return Dice(self._seeds.getrandbits(64))

    async def start(
        self,
        visit: Visit[V],
        state: Game[V],
        action: Action[Any],
        referee: bool = True,
        private: bool = False,
    ) -> Outcome[V]:
        """Open a game in the channel, or the server, with its first step. The visitor is its GM."""
        async with self.transaction() as tx:
            opened = await self._open(tx, visit, state, action, private)
            if not referee:
                tx.amend(gms=[], by_post=True)
            return await tx.commit(opened)

    async def ensure(self, visit: Visit[V], blank: Game[V]) -> Visit[V]:
        """Open a game that is simply there, such as a server's party, unless it already is."""
        async with self.transaction() as tx:
            await tx.hold(f"!{visit.channel}")
            opening: Action[Any] = Action(Kind.OPENING, False, lambda _: "opened it")
            found = await self.find(visit) or (await self.start(visit, blank, opening)).sitting
            return found.visit

    async def act(self, visit: Visit[V], action: Action[Any]) -> Outcome[V]:
        [outcome] = await self.act_together([(visit, action)])
        return outcome

    async def act_together(
        self, moves: Sequence[tuple[Visit[Any], Action[Any]]], bound: bool = True
    ) -> list[Outcome[Any]]:
        """Change each of several games in one transaction. If `bound`, undo takes all or none."""
        visits = [visit if visit.game_id else (await self.sit(visit)).visit for visit, _ in moves]
        bundle = secrets.token_hex(8) if bound and len(moves) > 1 else None
        async with self.transaction() as tx:
            await tx.hold(*map(lock_of, visits))
            for visit, (_, action) in zip(visits, moves, strict=True):
                await tx.act(await self.sit(visit), action, bundle)
            first = await tx.commit(visits[0].game_id)
        return [first, *first.beside]

    async def march(
        self,
        home: Visit[Any],
        theatre: Visit[V],
        march: marches.March,
        opening: tuple[Game[V], Action[Any]] | None = None,
    ) -> Outcome[V]:
        """Send armies into another game, and give its step.

        `opening` starts that game first. It gets their home's GMs, and its players too if the
        two have the same sides.
        """
        async with self.transaction() as tx:
            if opening:
                game = await self._open(tx, theatre, *opening)
            else:
                there = await self.sit(theatre)
                game = there.record.id
                await tx.hold(lock_of(there.visit))
            await tx.hold(server_lock(home.guild))
            origin = await tx.sit(home, (await self.sit(home)).record.id)
            target = await tx.sit(theatre, game)
            if not (origin and target):
                raise Refusal("That game has been deleted.")
            await marches.set_out(tx, origin, target, march)
            if opening:
                seating = origin.record.seating
                players = seating.players if origin.sides == target.sides else {}
                tx.amend(gms=list(dict.fromkeys([theatre.user, *seating.gms])), players=players)
            return await tx.commit(game)

    async def reseat(
        self, visit: Visit[V], how: seats.Reseat, channel: int | None = None, secret_to: str = ""
    ) -> Outcome[V]:
        """Change who plays, or where. `channel` is the one that the game may be moving to.

        To end a game sends its guests home, and to reopen it takes their result back.
        """
        sitting = await self.sit(visit)
        place = abs(channel or sitting.record.channel)
        async with self.transaction() as tx:
            await tx.hold(*[f"#{place}"] * (place != SERVER), lock_of(sitting.visit))
            sitting = await self.sit(sitting.visit)
            change = _reseated(sitting, how)
            if secret_to:
                story = [Entry(Weight.NEWS, "This is a secret.", known_to=(secret_to,))]
                change = replace(change, step=replace(change.step, story=story))
            if change.game.open and not sitting.of_server:
                await places.require_vacant(self._store, sitting.record, change.game.channel)
            if change.game.open == sitting.record.open:
                tx.add(sitting.visit, change)
            elif change.game.open:
                change = replace(change, game=post.wound_up(change.game, self.now()))
                await marches.reopen(tx, sitting, change)
            else:
                await marches.end(tx, sitting, change)
            return await tx.commit(sitting.record.id)

    async def delete(self, visit: Visit[V]) -> None:
        """Erase a server's game with its history. Armies that it sent out stay where they are."""
        async with self.transaction() as tx:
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
        visit, locks = sitting.visit, {lock_of(sitting.visit)}
        while True:
            async with self.transaction() as tx:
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
                    locks.add(lock_of(there.visit))
                    tx.add(there.visit, await restore(self._store, there, steps, way))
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
        theatre = ending and await self.transaction().sit(sitting.visit, ending.game)
        if not theatre or theatre.record.open:
            return None
        try:
            reopened = await self.reseat(theatre.visit, seats.reopen)
        except Refusal as refusal:
            kind = theatre.record.kind
            what = f"The last step {last[0].label}, so to undo it reopens that {kind}."
            raise Refusal(f"{what} {refusal}") from refusal
        own = (each for each in reopened.beside if each.step.game == sitting.record.id)
        return next(own, None)

    def transaction(self) -> Transaction:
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
            await places.require_free(self._store, visit, state.name)
        else:
            await self._vacate(tx, visit)
        if private and any(map(backstage.holds, await self._at(visit))):
            raise Refusal(
                f"Someone is already preparing a {state.kind} in private here. Use another "
                "channel or a thread. If they have left it, someone with Manage Server can use "
                "/gm takeover private:True."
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
                raise places.taken(last.record)
            await marches.end(tx, last, _reseated(last, seats.end))


def _reseated(sitting: Sitting[V], how: seats.Reseat) -> Change:
    record, label = how(sitting)
    return Change(record, Step(record.id, Kind.SEATING, sitting.visit.user, label, []), [])
