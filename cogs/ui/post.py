"""Play-by-post's presses, and undo for those who are not the GM."""

from contextlib import suppress
from dataclasses import replace

from discord import ButtonStyle

from bot.core import names
from bot.core.errors import Refusal
from bot.rules.battle import orders, rounds
from bot.table import post as by_post
from bot.table.rewind import UNDO, Direction
from bot.table.sitting import Stale
from cogs.ui import text
from cogs.ui.board import post
from cogs.ui.call import Call
from cogs.ui.controls import control
from cogs.ui.orders import READY
from cogs.ui.panel import Panel
from cogs.ui.preparing import amend

PLAY_ON = replace(rounds.advance(), gm_only=False)


@READY.handles
async def ready(call: Call, alone: str = "") -> None:
    sitting = await call.sit()
    sitting.require_current()
    seating, view = sitting.record.seating, sitting.own
    lonely = set(seating.players.values()) == {seating.players.get(call.visit.user)}
    if lonely and not (seating.gms or view.armies.round or alone):
        solo = READY.button(sitting, "Play against the captain", "alone")
        await call.show(Panel("No rival has joined yet. Wait for one, or play alone.").row(solo))
        return
    visit = await call.admit(gm_only=False)
    outcome = await call.table.reseat(visit, by_post.ready(call.table.now()))
    await call.table.catch_up(outcome.sitting)
    if awaited := outcome.sitting.record.seating.awaited:
        waiting = names.listing(map(text.mention, awaited))
        await call.send(Panel(f"{text.mention(visit.user)} is ready. Waiting for {waiting}."))
    else:
        with suppress(Stale):  # The clock may have been quicker.
            await post(call, await call.table.act(visit, PLAY_ON))


async def rewind(call: Call, way: Direction, steps: int) -> None:
    """The GM rewinds the battle. A player takes back their own orders, or asks their rival."""
    sitting = await call.sit()
    if sitting.is_gm or way is not UNDO:
        await post(call, await call.table.rewind(await call.admit(), way, steps))
    elif sitting.record.seating.gms or orders.unresolved(sitting.own):
        await amend(call, orders.take_back())
    elif steps > 1:
        raise Refusal("Rivals undo one step at a time.")
    else:
        await agree_to_undo(call)


@control("agree-undo", one_turn=True)
async def agree_to_undo(call: Call) -> None:
    visit = await call.admit(gm_only=False)
    sitting = (await call.table.reseat(visit, by_post.agree_to_undo)).sitting
    if sitting.record.seating.unanimous:
        await post(call, await call.table.rewind(visit, UNDO))
    else:
        asked = Panel(
            f"{text.mention(visit.user)} asks to undo the last step. Each side must agree."
        )
        await call.send(asked.row(agree_to_undo.button(sitting, "Agree to undo")))


async def ask_to_concede(call: Call) -> None:
    sitting = await call.sit()
    sitting.require_current()
    if sitting.record.seating.gms:
        raise Refusal("This battle has a GM. Tell them, and they can use /gm winner.")
    side = text.escape(sitting.own.own_side(None))
    button = concede.button(sitting, "Concede", style=ButtonStyle.danger)
    await call.show(Panel(f"Give up the battle for **{side}**?").row(button))


@control("concede", one_turn=True)
async def concede(call: Call) -> None:
    await post(call, await call.act(rounds.concede()))
