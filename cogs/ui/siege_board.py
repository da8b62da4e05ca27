"""A siege's board, and the presses that move it on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Action, Kind, Play
from bot.core.viewer import PUBLIC
from bot.rules.domain import Column
from bot.rules.domain.state import begin
from bot.rules.hosts.calendar import MONTH
from bot.rules.hosts.investment import Investment
from bot.rules.siege import assault, days, display, endings, opening
from bot.rules.siege.endings import Fate
from bot.rules.siege.state import Siege, Stage
from bot.store.records import GameRecord, Step
from bot.table import Outcome, Sitting, seats, seen
from bot.table import post as by_post
from bot.table.marches import March
from cogs.ui import homecoming, text
from cogs.ui.call import Call
from cogs.ui.controls import Control, control, paged
from cogs.ui.desk import Desk
from cogs.ui.log import details
from cogs.ui.panel import GOLD, Panel

ORDERS = Control("siege-orders")
PLAY_ON = replace(days.advance(), gm_only=False)


async def board(sitting: Sitting[Siege], step: Step | None = None) -> Panel:
    view = sitting.public
    panel = Panel(f"### {text.escape(view.name)} · {view.status}", GOLD)
    if step:
        panel.text(text.story(seen(step.story, PUBLIC), size=2200))
    await panel.picture(display.scene(view))
    panel.text(text.escape(display.prospects(view)))
    if view.stage.over and sitting.record.open:
        panel.text("Nothing goes home until End is pressed. `/siege undo` goes further back.")
    panel.text(text.shorten(_seats(sitting), 600))
    if _takes_turns(sitting) and (awaited := sitting.record.seating.awaited):
        panel.text(f"-# Waiting for {_listed(awaited)} to give orders and press Ready.")
        panel.pings = awaited if step and step.kind is Kind.RESOLUTION else []
    if sitting.record.open:
        panel.row(*_buttons(sitting))
    rolls = [details.button(sitting, "Details", step.id)] if step and step.kind.undoable else []
    playing = sitting.record.open and not view.stage.over
    joining = [join.button(sitting, f"Join {side}", at) for at, side in enumerate(view.sides())]
    if _takes_turns(sitting):
        joining.insert(0, ready.button(sitting, "Ready", style=ButtonStyle.success))
    return panel.row(*joining * playing, show_armies.button(sitting, "Armies"), *rolls)


desk = Desk(Siege, board)


def _takes_turns(sitting: Sitting[Siege]) -> bool:
    view, record = sitting.public, sitting.record
    return record.seating.by_post and record.open and view.stage is Stage.BESIEGED and not view.away


def _listed(users: Sequence[int]) -> str:
    return names.listing(map(text.mention, users), most=6)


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
        players = [user for user, at in seating.players.items() if at == seat]
        parts.append(f"{text.escape(side)}: {_listed(players) or 'the GM'}")
    return "-# " + " · ".join([f"GM: {_listed(seating.gms)}", *parts])


async def post(call: Call, outcome: Outcome[Siege]) -> None:
    """Post the board after a step. A siege that is over ends, so that its armies go home."""
    if not outcome.sitting.public.stage.over:
        await call.send(await board(outcome.sitting, outcome.step))
        return
    ended = await call.table.reseat(outcome.sitting.visit, _close)
    await call.send(await board(ended.sitting, outcome.step))
    await homecoming.announce(call, ended)


async def play(call: Call, which: str | None, action: Action[Siege]) -> None:
    await post(call, await desk.act(call, which, action))


async def decide(call: Call, which: str | None, ending: Action[Siege]) -> None:
    """Settle a side's fate. Anyone can join a side, so that alone gives no right to."""
    sitting = await desk.sit(call, which)
    seating, user = sitting.record.seating, call.visit.user
    if user in seating.players and not (sitting.is_gm or user in seating.members):
        raise Refusal(
            "That is for the GM, or a player whom they have put in command. Ask them to do it, or "
            "to give you your side with /siege manage member."
        )
    await play(call, which, ending)


async def besiege(
    call: Call,
    home: Sitting[Any],
    preview: Investment,
    depart: Callable[[Play[Any]], Column],
    rulers: Sequence[int | None],
) -> None:
    """Lay a siege with the armies of another game, whose GMs run it, and seat their rulers."""
    here = call.about(None)
    home.require_current()
    await call.acknowledge()
    sieges, march = await call.table.domains(desk.visit(here)), March(depart, opening.arrive)
    own = (each for each in sieges if each.record.open and each.is_gm)
    if empty := next((each for each in own if opening.awaits(each.public, preview)), None):
        outcome = await call.table.march(home.visit, empty.visit, march)
    else:
        site = opening.site(preview, [each.name for each in sieges])
        first = site, begin("marked out the camp")
        outcome = await call.table.march(home.visit, desk.visit(here), march, first)

    def seat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        players = {user: at for at, user in reversed(list(enumerate(rulers))) if user}
        gms = home.record.seating.gms
        seated = seats.reseated(sitting.record, gms=gms, players=players, members=list(players))
        return seated, "seated the rulers"

    seated = await call.table.reseat(outcome.sitting.visit, seat)
    await call.send(await board(seated.sitting, outcome.step))


def _close(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
    """Whoever could finish the siege can also end it, as they could not end a battle."""
    sitting.require_right(gm_only=not sitting.is_decided)
    sitting.require_current()
    return replace(sitting.record, open=False), "ended the siege"


@control("siege-end", one_turn=True)
async def close(call: Call) -> None:
    ended = await call.table.reseat((await desk.admit(call, None)).visit, _close)
    await call.send(await board(ended.sitting))
    await homecoming.announce(call, ended)


@control("siege-next", one_turn=True)
async def play_on(call: Call, count: str = "") -> None:
    await play(call, None, days.advance(int(count) if count else None))


async def play_by_post(call: Call, which: str | None, on: bool) -> None:
    visit = (await desk.admit(call, which, gm_only=True)).visit
    outcome = await call.table.reseat(visit, by_post.configure(on, None, call.table.now()))
    await call.send(await board(outcome.sitting))


@control("siege-ready", one_turn=True)
async def ready(call: Call) -> None:
    """The last player to be ready plays Next, so that nobody waits a day for the GM."""
    sitting = await desk.sit(call)
    sitting.require_current()
    days.require_playable(sitting.public)
    await call.acknowledge()
    seated = (await call.table.reseat(sitting.visit, by_post.ready(call.table.now()))).sitting
    if awaited := seated.record.seating.awaited:
        who = text.mention(call.visit.user)
        await call.send(Panel(f"{who} is ready. Waiting for {_listed(awaited)}."))
    else:
        await post(call, await call.table.act(sitting.visit, PLAY_ON))


@control("siege-sack", one_turn=True)
async def sack(call: Call, fate: str) -> None:
    await decide(call, None, endings.sack(Fate[fate]))


@control("siege-storm", one_turn=True)
async def storm(call: Call, which: str | None = None) -> None:
    """Turn the siege into a battle in this channel, with the same players on the same sides."""
    sitting = await desk.sit(call, which)
    sitting.require_gm()
    sitting.require_current()
    view = sitting.public
    if assault.is_defended(view):
        depart, ground = partial(assault.depart, view), assault.ground(view)
        await _clear_away(call.about(None), ground.name)
        await desk.march(
            call, which, depart, assault.RULES, battle=ground, gm_only=True, arrive=assault.arrive
        )
    else:
        await play(call, which, assault.walk_in())


async def _clear_away(call: Call, name: str) -> None:
    """End the empty battle that an undone Storm has left in the channel."""
    left = await call.open_battle()
    if left and left.is_gm and left.name == name and left.own.forces and not left.own.forces.units:
        await call.table.reseat(left.visit, seats.end)


@control("siege-join")
async def join(call: Call, seat: str) -> None:
    sitting = await desk.sit(call)
    await take_seat(call, sitting, sitting.sides[int(seat)])


async def take_seat(call: Call, sitting: Sitting[Siege], typed: str) -> None:
    side = sitting.public.army(typed).side
    await call.acknowledge()
    seated = (await call.table.reseat(sitting.visit, seats.join(side))).sitting
    panel = Panel(f"{text.mention(sitting.visit.user)} joins {text.escape(side)}.")
    await call.send(panel.row(ORDERS.button(seated, "Orders")))


@control("siege-armies")
async def show_armies(call: Call, page: str = "0") -> None:
    sitting = await desk.sit(call)
    view = sitting.own
    parts = [("The wall", display.wall_sheet(view.front))] if view.front else []
    parts += [(army.side, display.roster(army) or ["No units."]) for army in view.armies]
    lines = [
        line
        for name, part in parts
        for line in (f"**{text.escape(name)}**", *map(text.escape, part))
    ]
    await call.show(paged(show_armies, sitting, f"## {text.escape(view.name)}", lines, page))
