"""Undo and redo, which append a step that restores a stored state."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from bot.core.errors import Refusal
from bot.core.game import Kind
from bot.core.report import Entry, Weight
from bot.core.wording import plural
from bot.rules.domain import Domain
from bot.store.database import Store
from bot.store.records import Change, Standing, Step
from bot.table import marches, places
from bot.table.sitting import Sitting
from bot.table.states import load, read, succeed


@dataclass(frozen=True, slots=True)
class Direction:
    verb: str
    done: str
    takes: Standing
    leaves: Standing


SEQUEL_LIMIT = 3
"""The most sequels that one step can have."""
UNDO = Direction("undo", "Undone", Standing.DONE, Standing.UNDONE)
REDO = Direction("redo", "Redone", Standing.UNDONE, Standing.DONE)


async def choose(store: Store, game: str, way: Direction, count: int) -> dict[str, list[Step]]:
    """Pick the steps to rewind in each game: a step made in several games goes in all or none."""
    own = await _whole_steps(store, game, way, count)
    chosen: dict[str, list[Step]] = defaultdict(list)
    for step in own:
        for half in await store.bundle(step.bundle) if step.bundle else [step]:
            await _require_rewindable(store, half, way)
            chosen[half.game].append(half)
    for other, halves in chosen.items():
        queue = own if other == game else await store.queue(other, way.takes, len(halves))
        if queue != halves:
            blocker = next((step.label for step in queue if step not in halves), "moved on")
            raise Refusal(
                f"That step changed another game too, where someone also {blocker}. "
                f"To {way.verb} it here, first {way.verb} that there."
            )
    return chosen


async def _require_rewindable(store: Store, half: Step, way: Direction) -> None:
    record = await store.game(half.game)
    if not record:
        raise Refusal("That step changed another game too, which is damaged and set aside.")
    if half.kind is Kind.SEATING:
        advice = "End it again instead" if record.open else "Undo one step at a time to reopen it"
        raise Refusal(f"Undo cannot go back past where someone {half.label}. {advice}.")
    if not record.open:
        raise Refusal(
            f"That step changed a {record.kind} too, which has ended since. To {way.verb} it here, "
            "first reopen that."
        )


async def _whole_steps(store: Store, game: str, way: Direction, count: int) -> list[Step]:
    """Take so many steps from the queue, each with its sequels."""
    queue = await store.queue(game, way.takes, (count + 1) * (SEQUEL_LIMIT + 1))
    heads = [place for place, step in enumerate(queue) if step.kind is not Kind.SEQUEL]
    if len(heads) < count:
        steps = f"only {plural(len(heads), 'step')}" if heads else "nothing"
        raise Refusal(f"There is {steps} to {way.verb}.")
    return queue[: heads[count - 1] + 1 if way is UNDO else [*heads, len(queue)][count]]


async def restore(store: Store, sitting: Sitting[Any], steps: list[Step], way: Direction) -> Change:
    record, game = sitting.record, sitting.visit.game
    try:
        before, after = await marches.states(store, sitting, steps[-1])
        if way is UNDO:
            wanted, then = before, after
        else:
            wanted, (then, _) = after, await marches.states(store, sitting, steps[0])
    except Refusal as refusal:
        raise Refusal(f"To {way.verb} that, first end what was reopened. {refusal}") from refusal
    now = read(game, record.state)
    if then != record.state:
        (ordered := load(game, wanted)).keep_orders(load(game, then), now)
        wanted = succeed(record.state, ordered)
    state = read(game, wanted)
    if isinstance(state, Domain) and isinstance(now, Domain):
        await marches.require_way_home(store, state, now)
        if state.name != now.name:
            await places.require_free(store, sitting.visit, state.name)
    report = [
        Entry(Weight.NEWS, f"{way.done}: {step.label}.", known_to=_known_to(step)) for step in steps
    ]
    return Change(
        replace(record, state=wanted),
        Step(record.id, Kind.REWIND, sitting.visit.user, f"used {way.verb}", report),
        report,
        restand={step.id: way.leaves for step in steps},
    )


def _known_to(step: Step) -> tuple[str, ...] | None:
    """A step is as secret as the least secret thing that it reported."""
    if not step.story or any(entry.known_to is None for entry in step.story):
        return None
    return tuple(sorted({side for entry in step.story for side in entry.known_to or ()}))
