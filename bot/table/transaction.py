"""Changes to one game or several, which are committed together or not at all."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from bot.core.dice import Dice
from bot.core.game import Action, Kind, Play
from bot.core.report import Entry, Report, Weight
from bot.core.viewer import PUBLIC
from bot.store.database import Store
from bot.store.records import SERVER, Change, Standing, Step
from bot.table import places, post, seats
from bot.table.reel import Reel
from bot.table.sitting import Sitting, Visit, game_of, seen
from bot.table.states import draft, succeed, take

V = TypeVar("V")

_SMALL = 16_000
"""The packed bytes of some 200 units. Below that, a thread costs more than light work does."""


@dataclass(frozen=True)
class Outcome(Generic[V]):
    """A committed step, and the game as it left it."""

    sitting: Sitting[V]
    step: Step
    _report: list[Entry]
    beside: tuple["Outcome[Any]", ...] = ()
    """The other steps of its transaction, such as armies coming home."""

    @property
    def own(self) -> list[Entry]:
        return seen(self._report, self.sitting.viewer)

    @property
    def public(self) -> list[Entry]:
        return seen(self._report, PUBLIC)


def lock_of(visit: Visit[Any]) -> str:
    """A server's own games share a lock, so that it can be taken without knowing which change."""
    return server_lock(visit.guild) if visit.channel == SERVER else str(visit.game_id)


def server_lock(guild: int) -> str:
    return f"~{guild}"


class Transaction(AsyncExitStack):
    def __init__(
        self,
        store: Store,
        locks: WeakValueDictionary[str, asyncio.Lock],
        dice: Callable[[], Dice],
        now: Callable[[], float],
    ) -> None:
        super().__init__()
        self.store = store
        self.held: set[str] = set()
        self._locks = locks
        self._dice = dice
        self._now = now
        self._made: list[tuple[Visit[Any], Change]] = []

    async def hold(self, *keys: str) -> None:
        """Lock channels ("#id"), games and servers ("~id"), in that order lest any deadlock."""
        for key in sorted(set(keys) - self.held):
            await self.enter_async_context(self._locks.setdefault(key, asyncio.Lock()))
            self.held.add(key)

    async def sit(self, visitor: Visit[Any], game: str) -> Sitting[Any] | None:
        """Bring a visitor to another game, as this transaction has left it so far."""
        changed = (change.game for _, change in reversed(self._made) if change.game.id == game)
        record = next(changed, None) or await self.store.game(game)
        if record is None or record.guild != visitor.guild:
            return None
        there = replace(visitor, game=game_of(record), channel=abs(record.channel))
        return Sitting(replace(there, game_id=game, turn=None), record)

    async def act(
        self, sitting: Sitting[V], action: Action[Any], bundle: str | None = None
    ) -> Change:
        sitting.require_right(action.gm_only)
        sitting.require_current()
        if action.kind is Kind.SEQUEL:
            last = await self.store.queue(sitting.record.id, Standing.DONE, 1)
            if not any(step.kind in (Kind.PRELUDE, Kind.SEQUEL) for step in last):
                action = replace(action, kind=Kind.RESOLUTION)
        return await self.resolve(sitting, action, bundle)

    async def resolve(
        self, sitting: Sitting[V], action: Action[Any], bundle: str | None, dice: Dice | None = None
    ) -> Change:
        """Carry out an action, whoever it is for."""
        play = partial(_play, sitting, action, dice or self._dice(), bundle)
        at_once = action.light and len(sitting.record.state) < _SMALL
        change, new_name = play() if at_once else await asyncio.to_thread(play)
        if new_name and sitting.of_server:
            await places.require_free(self.store, sitting.visit, new_name)
        return self.add(sitting.visit, change)

    def add(self, visit: Visit[Any], change: Change) -> Change:
        record, kind = change.game, change.step.kind
        if kind.undoable or kind.raises_turn:
            # An undo that was agreed to would now take back something else.
            record = seats.reseated(record, agreed=[])
        change = replace(
            change, game=post.new_turn(record, self._now()) if kind.raises_turn else record
        )
        self._made.append((visit, change))
        return change

    def amend(self, **seating: object) -> None:
        """Change the seats in the latest change."""
        visit, change = self._made[-1]
        self._made[-1] = visit, replace(change, game=seats.reseated(change.game, **seating))

    async def commit(self, game: str | None) -> Outcome[Any]:
        """Write everything, and give the last step in one game with the others beside it."""
        ids = await self.store.commit([change for _, change in self._made])
        outcomes: list[Outcome[Any]] = [
            Outcome(
                Sitting(replace(visit, turn=None), change.game),
                replace(change.step, id=step_id),
                change.report,
            )
            for (visit, change), step_id in zip(self._made, ids, strict=True)
        ]
        main = next(each for each in reversed(outcomes) if each.step.game == game)
        beside = tuple(each for each in outcomes if each is not main)
        return Outcome(main.sitting, main.step, main._report, beside)


def story_of(report: list[Entry]) -> list[Entry]:
    return [entry._replace(sums=()) for entry in report if entry.weight != Weight.DETAIL]


def _play(
    sitting: Sitting[V], action: Action[Any], dice: Dice, bundle: str | None
) -> tuple[Change, str | None]:
    """Resolve on a copy. Give the change, and the game's new name if it has one."""
    record, report, kind = sitting.record, Report(), action.kind
    state = draft(sitting.visit.game, record.state, action.light)
    reel, name = Reel(state), state.name
    play = Play(
        state, sitting.actor, dice, report, reel.keep, partial(take, state, plain=action.plain)
    )
    label = action.resolve(play)
    change = Change(
        replace(record, state=succeed(record.state, state, action.plain)),
        Step(record.id, kind, sitting.visit.user, label, story_of(report.entries), bundle),
        report.entries,
        dice.rolls,
        before=record.state if kind.undoable else None,
        stills=reel.stills,
    )
    return change, None if state.name == name else state.name
