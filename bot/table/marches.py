"""The one way that armies go from one game into another, and come home.

The theatre lists its guests, and their home notes the id of the game that each is in. An army comes
home only where both agree, so a copy of either game brings nothing home, and nothing comes twice.
"""

import secrets
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, cast

from bot.core import names
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.game import Action, Kind, Play
from bot.core.report import Entry, Report, Weight
from bot.rules.domain import Column, Domain, Homecoming, Theatre
from bot.rules.domain.marching import Guest, Post
from bot.rules.domain.unwinding import unwound
from bot.store.database import Store
from bot.store.records import Change, Standing, Step
from bot.table.sitting import Sitting
from bot.table.states import load, read, save
from bot.table.transaction import Transaction, server_lock

Arrival = Callable[[Play[Any], Column, str | None], Sequence[tuple[str, str]]]


@dataclass(frozen=True, slots=True)
class March:
    depart: Callable[[Play[Any]], Column]
    """Picks the armies, in their home."""
    arrive: Arrival
    """Takes them in, and gives the side of each and what the theatre will know it by."""
    side: str | None = None
    gm_only: bool = False


async def set_out(tx: Transaction, home: Sitting[Any], theatre: Sitting[Any], march: March) -> None:
    place = f"a {theatre.record.kind}" if theatre.private else theatre.name
    columns: list[Column] = []

    def depart(play: Play[Domain[Any]]) -> str:
        columns.append(column := march.depart(play))
        if not column.levies:
            raise Refusal(f"{play.state.name} has no army that can march.")
        for levy in column.levies:
            play.state.require_home(levy.key)
            play.state.away[levy.key] = Post(game=theatre.record.id, place=place)
        called = names.listing(levy.name for levy in column.levies)
        play.report.add(Weight.NEWS, f"{called} marched to {place}.")
        return f"sent armies to {place}"

    def arrive(play: Play[Any]) -> str:
        state, column = play.state, columns[0]
        # An army that was recalled and sent again leaves behind one that is nobody's.
        sent = {(home.record.id, levy.key) for levy in column.levies}
        state.guests = [each for each in state.guests if (each.home, each.key) not in sent]
        allies = (each.side for each in state.guests if each.home == home.record.id)
        named_for_it = (side for side in state.sides() if side == home.name)
        usual = play.actor.side or next(allies, None) or next(named_for_it, None)
        placed = march.arrive(play, column, march.side or usual)
        state.guests += [
            Guest(home=home.record.id, key=levy.key, side=side, handle=handle)
            for levy, (side, handle) in zip(column.levies, placed, strict=True)
        ]
        state.homeward_seed = play.dice.roll(2**32)
        if column.prepare:
            column.prepare(state, placed[0][0])
        return f"brought armies from {home.name}"

    bundle = secrets.token_hex(8)
    await tx.act(home, Action(Kind.CHANGE, march.gm_only, depart), bundle)
    await tx.act(theatre, Action(Kind.CHANGE, False, arrive), bundle)


async def end(tx: Transaction, sitting: Sitting[Any], ending: Change) -> None:
    """Add the change that ends a game, and send its guests home."""
    state = read(sitting.visit.game, sitting.record.state)
    if isinstance(state, Domain) and state.away:
        state.require_home(next(iter(state.away)))
    if not (isinstance(state, Theatre) and state.guests):
        tx.add(sitting.visit, ending)
        return
    await tx.hold(server_lock(sitting.record.guild))
    state = deepcopy(state)  # To release the guests changes them.
    bundle, dice, report = secrets.token_hex(8), Dice(state.homeward_seed), Report()
    fates = list(zip(state.guests, state.release(state.guests, dice, report), strict=True))
    step = replace(ending.step, bundle=bundle)
    tx.add(sitting.visit, replace(ending, step=step, report=report.entries, rolls=dice.rolls))
    for game in dict.fromkeys(guest.home for guest in state.guests):
        if not (home := await tx.sit(sitting.visit, game)):
            continue
        away = cast(Domain[Any], read(home.visit.game, home.record.state)).away
        here = {key for key, post in away.items() if post.game == sitting.record.id}
        if armies := [fate for guest, fate in fates if guest.home == game and guest.key in here]:
            homecoming = Homecoming(away[armies[0].key].place, deepcopy(armies), state)
            await tx.resolve(home, _welcome(homecoming), bundle, Dice(dice.roll(2**32)))


def _welcome(homecoming: Homecoming) -> Action[Domain[Any]]:
    def welcome(play: Play[Domain[Any]]) -> str:
        for army in homecoming.armies:
            del play.state.away[army.key]
        play.state.welcome(play, homecoming)
        return f"brought the armies home from {homecoming.place}"

    return Action(Kind.CHANGE, False, welcome)


async def reopen(tx: Transaction, sitting: Sitting[Any], reopening: Change) -> None:
    """Add the change that reopens a game, and take back the result that its guests took home."""
    halves = await tx.store.last_ending(sitting.record.id) if sitting.has_guests else []
    ended = {step.id: Standing.UNDONE for step in halves if step.kind is Kind.SEATING}
    tx.add(sitting.visit, replace(reopening, restand=ended))
    if halves:
        await tx.hold(server_lock(sitting.record.guild))
    for step in halves:
        if step.kind.undoable and (home := await tx.sit(sitting.visit, step.game)):
            try:
                tx.add(home.visit, await _taken_back(tx, home, step))
            except Refusal as refusal:
                raise Refusal(
                    f"{sitting.name} cannot be reopened. {refusal} Take that back first, with "
                    f"/{home.record.kind} undo."
                ) from refusal


async def _taken_back(tx: Transaction, home: Sitting[Any], homecoming: Step) -> Change:
    """Strike a homecoming from the history. The steps that came after it can still be undone."""
    record, store = home.record, tx.store
    if not record.open:
        raise Refusal(f"{home.name} has ended since.")
    if await store.queue(record.id, Standing.DONE, 1) == [homecoming]:
        state, _ = await states(store, home, homecoming)
    else:
        state = await _without(store, home, record.state, homecoming)
    text = f"Taken back: {homecoming.label}. They are away again, until that ends."
    report, label = [Entry(Weight.NEWS, text)], "reopened the fighting"
    step = Step(record.id, Kind.REWIND, home.visit.user, label, report, homecoming.bundle)
    undone = await store.queue(record.id, Standing.UNDONE, -1)
    dropped = {each.id: Standing.DROPPED for each in (homecoming, *undone)}
    return Change(replace(record, state=state), step, report, restand=dropped)


async def states(store: Store, sitting: Sitting[Any], step: Step) -> tuple[bytes, bytes]:
    """Get the states before and after a step, less any homecoming taken back from under it."""
    before, after = await store.states(step)
    dropped = await store.queue(step.game, Standing.DROPPED, -1) if sitting.of_server else []
    beneath = {
        half.id: earlier
        for earlier in dropped
        if earlier.bundle and earlier.id < step.id
        for half in await store.bundle(earlier.bundle)
        if (half.game, half.kind) == (step.game, Kind.REWIND) and half.id > step.id
    }
    for _, homecoming in sorted(beneath.items()):
        before = await _without(store, sitting, before, homecoming)
        after = await _without(store, sitting, after, homecoming)
    return before, after


async def _without(store: Store, home: Sitting[Any], state: bytes, homecoming: Step) -> bytes:
    three = (state, *await store.states(homecoming))
    loaded: list[Any] = [load(home.visit.game, each) for each in three]
    return save(unwound(*loaded))


async def require_way_home(store: Store, restored: Domain[Any], now: Domain[Any]) -> None:
    """Refuse to put an army back in a game that has ended, which would never send it home."""
    for key, post in restored.away.items():
        if post != now.away.get(key) and (game := await store.game(post.game)) and not game.open:
            raise Refusal(
                f"That would put {restored.roll()[key]} back at {post.place}, which has ended. "
                "Reopen that first."
            )
