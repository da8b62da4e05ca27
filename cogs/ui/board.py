"""The board: the story so far, the map, who is awaited, and the buttons that play on."""

from collections import defaultdict
from typing import Any

from discord import ButtonStyle, ui

from bot.core import names
from bot.core.game import Kind
from bot.core.viewer import PUBLIC
from bot.rules.battle import rounds
from bot.rules.battle.scenes import scene
from bot.rules.battle.story import Beat, beat
from bot.store.records import Step
from bot.table import post as by_post
from bot.table import seats, seen
from cogs.ui import story_board, text
from cogs.ui.call import BattleOutcome, BattleSitting, Call
from cogs.ui.chronicle import look_back
from cogs.ui.controls import Control, control
from cogs.ui.heroes import come_home
from cogs.ui.homecoming import announce
from cogs.ui.log import details
from cogs.ui.orders import READY, join_buttons, open_orders
from cogs.ui.panel import GOLD, Panel
from cogs.ui.procedures import open_procedures
from cogs.ui.text_map import text_map

_AWAITED = {
    Beat.FIGHT: "to press Next",
    Beat.EVENT: "to draw a Field Event",
    Beat.OUTCOME: "to say how it went",
    Beat.EFFECT: "to accept or skip the effect",
    Beat.FINAL: "to begin the Final Confrontation",
    Beat.END: "to end the battle",
}


async def post(call: Call, outcome: BattleOutcome) -> None:
    await call.send(await board(outcome.sitting, outcome.step, ping=not outcome.sitting.private))


async def board(sitting: BattleSitting, step: Step | None, ping: bool = False) -> Panel:
    view = sitting.own if sitting.private else sitting.public
    panel = Panel(f"### {text.escape(view.name)} · {text.escape(view.status)}", GOLD)
    playing = sitting.record.open
    if ping and step and step.kind is not Kind.CHANGE and _by_post(sitting):
        panel.pings = sitting.record.seating.awaited
    if sitting.private:
        panel.text("-# In private: only its GMs can see this battle, until you show the table.")
    if step and step.kind is Kind.REWIND:
        panel.text(f"{text.mention(step.actor)} {step.label}.")
    if step:
        news = story_board.without_open_events(view, seen(step.story, PUBLIC))
        panel.text(text.story(news, size=900 if view.spotlight.open_events else 2200))
    if playing:
        story_board.add_what_is_open(panel, sitting)
    await panel.picture(scene(view, framed=True))
    panel.text(text.shorten(_seats(sitting), 500))
    if not playing:
        return panel.row(*look_back(sitting), reopen.button(sitting, "Reopen"))
    if sitting.private:
        panel.row(unveil.button(sitting, "Show the table", style=ButtonStyle.success))
    buttons = _buttons(sitting)
    if view.winner:
        buttons += look_back(sitting)
    elif view.forces and not view.spotlight.open_events:  # Events need the room for their own.
        buttons.append(text_map.button(sitting, "Text map"))
    if step and step.kind.undoable:
        buttons.append(details.button(sitting, "Details", step.id))
    return panel.row(*buttons)


def _buttons(sitting: BattleSitting) -> list[ui.Button[Any]]:
    view, due = sitting.public, beat(sitting.public)

    def paced(button: Control, label: str, when: Beat) -> ui.Button[Any]:
        style = ButtonStyle.primary if due is when else ButtonStyle.secondary
        return button.button(sitting, label, style=style)

    final = [paced(story_board.FINAL, "Final Confrontation", due)] * (due is Beat.FINAL)
    event = [paced(story_board.EVENT, "Field Event", Beat.EVENT)] * (not view.spotlight.final)
    if not sitting.record.seating.gms:
        final = event = []
    if not view.forces or view.winner:
        after = [open_procedures.button(sitting, "Aftermath")] * bool(view.forces)
        return [*final, *event, *after, paced(ask_to_end, "End", Beat.END)]
    joining = [] if sitting.private else join_buttons(sitting)
    preparing = [*joining, open_procedures.button(sitting, "Prepare")]
    seating = sitting.record.seating
    ready = READY.button(sitting, "Ready", style=ButtonStyle.success)
    if not seating.gms:
        shared = [ready, open_orders.button(sitting, "Orders"), show_map.button(sitting, "Map")]
        return shared if view.forces.round else shared + preparing
    return [
        *final,
        paced(play_on, "Next", Beat.FIGHT),
        ready if seating.by_post else play_on.button(sitting, "One round", 1),
        open_orders.button(sitting, "Orders"),
        *event,
        show_map.button(sitting, "Map"),
        *(preparing if due is Beat.FIGHT and not view.forces.round else ()),
    ]


def _by_post(sitting: BattleSitting) -> bool:
    return sitting.record.seating.by_post and not sitting.public.winner


def _seats(sitting: BattleSitting) -> str:
    view, seating = sitting.public, sitting.record.seating
    gms = names.listing(map(text.mention, seating.gms), "or")
    awaited = f"Waiting for {gms} (GM) {_AWAITED[beat(view)]}"
    if not seating.gms:
        awaited = "There is no referee"
    if _by_post(sitting) and (not seating.gms or beat(view) is Beat.FIGHT):
        awaited = (
            f"Waiting for {names.listing(map(text.mention, seating.awaited), most=8) or 'players'}"
        )
        awaited += f", with the deadline <t:{int(due)}:R>" if (due := sitting.record.due) else ""
    if view.forces and seating.gms and not (view.units or view.forces.fog):
        awaited = f"Waiting for {gms} (GM) to add units with `/unit add`"
    if not sitting.record.open:
        awaited = "This battle has ended" + f". GM: {gms}" * bool(gms)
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


@control("map")
async def show_map(call: Call, around: str | None = None, private: bool = True) -> None:
    sitting = await call.sit()
    shown = scene(sitting.own if private else sitting.public, around)
    await call.acknowledge(private)
    panel = await Panel().picture(shown)
    await call.send(panel.row(text_map.button(sitting, "Text map")), private)


@control("board")
async def show_board(call: Call) -> None:
    sitting = await call.sit()
    await call.acknowledge()
    await call.send(await board(sitting, await call.table.last_resolution(sitting)))


@control("unveil")
async def unveil(call: Call) -> None:
    await call.table.reseat(await call.admit(), by_post.unveil(call.table.now()))
    await call.show(Panel("The table can see the battle now."))
    await show_board(call)


@control("ask-end")
async def ask_to_end(call: Call) -> None:
    sitting = await call.sit()
    sitting.require_current()
    sitting.require_gm(unless=sitting.may_close)
    way_back = "the Reopen button" if sitting.private else "`/gm reopen`"
    question = f"End **{text.escape(sitting.own.name)}**? You can bring it back with {way_back}."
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
    outcome = await call.table.reseat(await call.admit(gm_only=False), seats.end)
    sitting = outcome.sitting
    await come_home(call, sitting)
    view = sitting.own if sitting.sees_all else sitting.public
    lines = [f"## {text.escape(view.name)} has ended", f"-# {text.escape(view.status)}"]
    for side in view.sides:
        fates = [fate for fate in view.aftermath() if fate.side == side]
        standing, marched = sum(f.standing for f in fates), sum(f.marched for f in fates)
        lines.append(f"**{text.escape(side)}**: {standing:,} of {marched:,} soldiers are left.")
    await call.show(Panel("The battle is over."))
    await call.send(
        Panel("\n".join(lines), GOLD).row(*look_back(sitting), reopen.button(sitting, "Reopen"))
    )
    await announce(call, outcome)


@control("reopen")
async def reopen(call: Call) -> None:
    sitting = await call.sit()
    sitting.require_gm(unless=sitting.may_close)
    await call.acknowledge()
    await announce(call, await call.table.reseat(call.visit, seats.reopen))
    await show_board(call)
