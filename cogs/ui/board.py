"""The board: the story so far, the map, who is awaited, and the buttons that play on."""

from collections import defaultdict

from discord import ButtonStyle

from bot.core import names
from bot.core.game import Kind
from bot.core.viewer import PUBLIC
from bot.library.tables import tables
from bot.rules.battle import rounds, story
from bot.store.records import Step
from bot.table import seats, seen
from cogs.ui import text
from cogs.ui.call import BattleOutcome, BattleSitting, Call
from cogs.ui.controls import control
from cogs.ui.log import details
from cogs.ui.orders import join_buttons, open_orders
from cogs.ui.panel import Panel

GOLD = 0xE0A82E


async def post(call: Call, outcome: BattleOutcome) -> None:
    await call.send(await board(outcome.sitting, outcome.step))


async def board(sitting: BattleSitting, step: Step | None) -> Panel:
    view = sitting.public
    panel = Panel(f"## {text.escape(view.name)}\n-# {text.escape(view.status)}", GOLD)
    if step:
        panel.text(text.story(seen(step.story, PUBLIC), size=2600))
    if view.forces:
        await panel.picture(view.scene())
    panel.text(text.shorten(_seats(sitting), 900))
    if not sitting.record.open:
        return panel.row(reopen.button(sitting, "Reopen"))
    if view.forces and not view.winner:
        buttons = [
            play_on.button(sitting, "Next", style=ButtonStyle.primary),
            play_on.button(sitting, "One round", 1),
            open_orders.button(sitting, "Orders"),
            field_event.button(sitting, "Field Event"),
            show_map.button(sitting, "Map"),
        ]
        if not view.forces.round:
            buttons += join_buttons(sitting)
    else:
        buttons = [
            field_event.button(sitting, "Field Event", style=ButtonStyle.primary),
            ask_to_end.button(sitting, "End"),
        ]
    if step and step.kind is Kind.RESOLUTION:
        buttons.append(details.button(sitting, "Details", step.id))
    return panel.row(*buttons)


def _seats(sitting: BattleSitting) -> str:
    view, seating = sitting.public, sitting.record.seating
    gms = names.listing(map(text.mention, seating.gms), "or")
    if not sitting.record.open:
        awaited = f"This battle has ended. GM: {gms}"
    elif view.forces and not view.winner:
        awaited = f"Waiting for {gms} (GM) to press Next"
    else:
        awaited = f"Waiting for {gms} (GM)"
    players = defaultdict(list)
    for user, seat in seating.players.items():
        players[seat].append(text.mention(user))
    sides = (
        f"{text.escape(side)}: {names.listing(players[seat], most=6) or 'the captain'}"
        for seat, side in enumerate(view.sides)
    )
    return "-# " + " · ".join([awaited, *sides])


@control("next", one_turn=True)
async def play_on(call: Call, most: str | int | None = None) -> None:
    await post(call, await call.act(rounds.advance(int(most) if most else None)))


@control("event", one_turn=True)
async def field_event(call: Call) -> None:
    await post(call, await call.act(story.event(tables())))


@control("map")
async def show_map(call: Call, around: str | None = None, private: bool = True) -> None:
    sitting = await call.sit()
    scene = (sitting.own if private else sitting.public).scene(around)
    await call.acknowledge(private)
    await call.send(await Panel().picture(scene), private)


@control("board")
async def show_board(call: Call) -> None:
    sitting = await call.sit()
    await call.acknowledge()
    await call.send(await board(sitting, await call.table.last_resolution(sitting)))


@control("ask-end")
async def ask_to_end(call: Call) -> None:
    sitting = await call.sit()
    sitting.require_current()
    sitting.require_gm()
    question = f"End **{text.escape(sitting.own.name)}**? You can bring it back with `/gm reopen`."
    buttons = (
        end.button(sitting, "End the battle", style=ButtonStyle.danger),
        keep_playing.button(sitting, "Keep playing"),
    )
    await call.send(Panel(question).row(*buttons), private=True)


@control("keep")
async def keep_playing(call: Call) -> None:
    await call.show(Panel("The battle goes on."))


@control("end", one_turn=True)
async def end(call: Call) -> None:
    sitting = (await call.table.reseat(await call.admit(), seats.end)).sitting
    view = sitting.public
    lines = [f"## {text.escape(view.name)} has ended", f"-# {text.escape(view.status)}"]
    for side in view.sides:
        fates = [fate for fate in view.aftermath() if fate.side == side]
        standing, marched = sum(f.standing for f in fates), sum(f.marched for f in fates)
        lines.append(f"**{text.escape(side)}**: {standing:,} of {marched:,} soldiers are left.")
    await call.show(Panel("The battle is over."))
    await call.send(Panel("\n".join(lines), GOLD).row(reopen.button(sitting, "Reopen")))


@control("reopen")
async def reopen(call: Call) -> None:
    (await call.sit()).require_gm()
    await call.acknowledge()
    await call.table.reseat(call.visit, seats.reopen)
    await show_board(call)
