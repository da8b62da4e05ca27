"""A siege's board, and the presses that move it on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.core import names
from bot.core.game import Action, Game, Play
from bot.core.viewer import PUBLIC
from bot.rules.domain import Column
from bot.rules.domain.state import begin
from bot.rules.hosts.investment import Investment
from bot.rules.siege import assault, days, display, endings, opening
from bot.rules.siege.endings import Fate
from bot.rules.siege.state import MONTH, Siege, Stage
from bot.store.records import GameRecord, Step
from bot.table import Outcome, Sitting, seats, seen
from bot.table.marches import March
from cogs.ui import homecoming, text
from cogs.ui.call import Call
from cogs.ui.controls import Control, control, paged
from cogs.ui.desk import Desk
from cogs.ui.log import details
from cogs.ui.panel import GOLD, Panel

ORDERS = Control("siege-orders")


async def board(sitting: Sitting[Siege], step: Step | None = None) -> Panel:
    view = sitting.public
    panel = Panel(f"### {text.escape(view.name)} · {view.status}", GOLD)
    if step:
        panel.text(text.story(seen(step.story, PUBLIC), size=2200))
    await panel.picture(display.scene(view))
    panel.text(text.escape(display.prospects(view)))
    panel.text(text.shorten(_seats(sitting), 600))
    if sitting.record.open:
        panel.row(*_buttons(sitting))
    rolls = [details.button(sitting, "Details", step.id)] if step and step.kind.undoable else []
    playing = sitting.record.open and not view.stage.over
    joining = [join.button(sitting, f"Join {side}", at) for at, side in enumerate(view.sides())]
    return panel.row(*joining * playing, show_armies.button(sitting, "Armies"), *rolls)


DESK = Desk(Siege, board)


def _buttons(sitting: Sitting[Siege]) -> list[ui.Button[Any]]:
    view = sitting.public
    if view.away:
        return []
    if view.stage.over:
        return [close.button(sitting, "End", style=ButtonStyle.primary)]
    if view.stage is Stage.FALLEN:
        styles = {Fate.SACK: ButtonStyle.primary, Fate.SWORD: ButtonStyle.danger}
        return [
            sack.button(
                sitting,
                f"{fate.capitalize()} ({endings.plunder(view.town.figures.sack, fate):,} gp)",
                fate.name,
                style=styles.get(fate, ButtonStyle.secondary),
            )
            for fate in Fate
        ]
    return [
        play_on.button(sitting, "Next", style=ButtonStyle.primary),
        play_on.button(sitting, "One day", 1),
        play_on.button(sitting, "One month", MONTH),
        ORDERS.button(sitting, "Orders"),
        storm.button(sitting, "Storm", style=ButtonStyle.danger),
    ]


def _seats(sitting: Sitting[Siege]) -> str:
    seating, parts = sitting.record.seating, []
    for seat, side in enumerate(sitting.sides):
        players = [text.mention(user) for user, at in seating.players.items() if at == seat]
        parts.append(f"{text.escape(side)}: {names.listing(players, most=6) or 'the GM'}")
    return "-# " + " · ".join([f"GM: {names.listing(map(text.mention, seating.gms))}", *parts])


async def post(call: Call, outcome: Outcome[Siege]) -> None:
    """Post the board after a step. A siege that is over ends, so that its armies go home."""
    if not outcome.sitting.public.stage.over:
        await call.send(await board(outcome.sitting, outcome.step))
        return
    ended = await call.table.reseat(outcome.sitting.visit, _close)
    await call.send(await board(ended.sitting, outcome.step))
    await homecoming.announce(call, ended)


async def play(call: Call, which: str | None, action: Action[Siege]) -> None:
    await post(call, await DESK.act(call, which, action))


async def names_taken(call: Call) -> list[str]:
    return [each.name for each in await call.table.domains(DESK.visit(call))]


async def besiege(
    call: Call,
    home: Sitting[Any],
    preview: Investment,
    depart: Callable[[Play[Any]], Column],
    rulers: Sequence[int | None],
) -> None:
    """Lay a siege with the armies of another game, whose GMs run it, and seat their rulers."""
    here = call.about(None)
    home.require_right(gm_only=False)
    home.require_current()
    first = opening.site(preview, await names_taken(here)), begin("marked out the camp")
    await call.acknowledge()
    march = March(depart, opening.arrive)
    outcome = await call.table.march(home.visit, DESK.visit(here), march, first)

    def seat(sitting: Sitting[Any], state: Game[Any]) -> tuple[GameRecord, str]:
        players = {user: at for at, user in reversed(list(enumerate(rulers))) if user}
        seated = seats.reseated(sitting.record, gms=home.record.seating.gms, players=players)
        return seated, "seated the rulers"

    seated = await call.table.reseat(outcome.sitting.visit, seat)
    await call.send(await board(seated.sitting, outcome.step))


def _close(sitting: Sitting[Any], state: Game[Any]) -> tuple[GameRecord, str]:
    """Whoever could finish the siege can also end it, as they could not end a battle."""
    sitting.require_right(gm_only=not state.is_decided())
    sitting.require_current()
    return replace(sitting.record, open=False), "ended the siege"


@control("siege-end", one_turn=True)
async def close(call: Call) -> None:
    ended = await call.table.reseat((await DESK.admit(call, None)).visit, _close)
    await call.send(await board(ended.sitting))
    await homecoming.announce(call, ended)


@control("siege-next", one_turn=True)
async def play_on(call: Call, count: str = "") -> None:
    await play(call, None, days.advance(int(count) if count else None))


@control("siege-sack", one_turn=True)
async def sack(call: Call, fate: str) -> None:
    await play(call, None, endings.sack(Fate[fate]))


@control("siege-storm", one_turn=True)
async def storm(call: Call, which: str | None = None) -> None:
    """Turn the siege into a battle in this channel, with the same players on the same sides."""
    sitting = await DESK.sit(call, which)
    sitting.require_gm()
    sitting.require_current()
    view = sitting.public
    if assault.is_defended(view):
        depart, ground = partial(assault.depart, view), assault.ground(view)
        await DESK.march(
            call, which, depart, assault.RULES, battle=ground, gm_only=True, arrive=assault.arrive
        )
    else:
        await play(call, which, assault.walk_in())


@control("siege-join")
async def join(call: Call, seat: str) -> None:
    sitting = await DESK.sit(call)
    await take_seat(call, sitting, sitting.sides[int(seat)])


async def take_seat(call: Call, sitting: Sitting[Siege], typed: str) -> None:
    side = sitting.public.army(typed).side
    await call.acknowledge()
    seated = (await call.table.reseat(sitting.visit, seats.join(side))).sitting
    panel = Panel(f"{text.mention(sitting.visit.user)} joins {text.escape(side)}.")
    await call.send(panel.row(ORDERS.button(seated, "Orders")))


@control("siege-armies")
async def show_armies(call: Call, page: str = "0") -> None:
    sitting = await DESK.sit(call)
    view = sitting.own
    parts = [("The wall", display.wall_sheet(view.front))] if view.front else []
    parts += [(army.side, display.roster(army) or ["No units."]) for army in view.armies]
    lines = [
        line
        for name, part in parts
        for line in (f"**{text.escape(name)}**", *map(text.escape, part))
    ]
    await call.show(paged(show_armies, sitting, f"## {text.escape(view.name)}", lines, page))
