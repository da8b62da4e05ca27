"""Looking back on a battle: its replay, and its chronicle."""

import asyncio
from contextlib import suppress
from typing import Any

import discord
from discord import ui

from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.wording import plural
from bot.render import Picture
from bot.rules.battle.chronicle import Army, Casualty, Chronicle
from bot.table.annals import Annals
from cogs.ui import notes, shelf, text
from cogs.ui.call import BattleSitting, Call
from cogs.ui.controls import control
from cogs.ui.panel import GOLD, Panel

GIF_LIMIT = 10 * 10**6
"""Even where larger files are allowed, a phone should not have to load more."""
_BAR = 12


@control("replay")
async def show_replay(call: Call, private: str | bool = False) -> None:
    sitting, it = await call.sit(), call.interaction
    private = bool(private) or sitting.private
    annals = await _annals(call, sitting, private)
    if len(annals.cuts) < 2:
        raise Refusal("There is nothing to replay yet. Play a round or draw a Field Event first.")
    heading = f"### Replay of {text.escape(annals.view.name)}"

    async def show_progress(share: float) -> None:
        bar = ("▰" * round(share * _BAR)).ljust(_BAR, "▱")
        # The placeholder stays free for the result or an error, and a lost report is no harm.
        with suppress(discord.HTTPException):
            await it.edit_original_response(view=Panel(f"{heading}\n{bar} {share:.0%} drawn", GOLD))

    limit = min(it.filesize_limit, GIF_LIMIT)
    made = await call.bot.projector.replay(annals, it.user.id, limit, show_progress)
    words = (
        f"Replay of {annals.view.name}, in {plural(made.frames, 'frame')}. "
        f"{annals.view.status}. The Chronicle button tells it in words."
    )
    panel = Panel(heading, GOLD).image(Picture(made.gif, "replay.gif", words))
    panel.text(_audience(annals, private))
    await call.send(panel.row(show_chronicle.button(sitting, "Chronicle", "1" * private)), private)


@control("chronicle")
async def show_chronicle(call: Call, private: str | bool = False) -> None:
    sitting = await call.sit()
    private = bool(private) or sitting.private
    annals = await _annals(call, sitting, private)
    told = await call.bot.projector.chronicle(annals)
    file, body = await asyncio.to_thread(lambda: (notes.markdown(told), _summary(told)))
    title = f"## Chronicle of {text.escape(told.view.name)}\n{text.escape(told.outcome)}."
    panel = (await Panel(title, GOLD).picture(told.chart)).text(body)
    panel.file(shelf.file_name(f"{told.view.name} chronicle", "md"), file)
    panel.text(_audience(annals, private))
    await call.send(panel.row(show_replay.button(sitting, "Replay", "1" * private)), private)


def look_back(sitting: BattleSitting) -> list[ui.Button[Any]]:
    return [show_chronicle.button(sitting, "Chronicle"), show_replay.button(sitting, "Replay")]


async def _annals(call: Call, sitting: BattleSitting, private: bool) -> Annals:
    await call.acknowledge(private, thinking=True)
    view = sitting.own if private else sitting.public
    return await Annals.read(call.table.history, sitting.record, view)


def _audience(annals: Annals, private: bool) -> str:
    viewer = annals.view.viewer
    if not private or not (viewer.gm or viewer.side):
        return ""
    whose = "every side's" if viewer.gm else "your side's"
    return f"-# This shows {whose} secrets, so take care whom you share it with."


def _summary(told: Chronicle) -> str:
    """Give each part its share of a message. The file has the rest."""
    turnings = [
        f"{n}. Round {m.at}: {text.escape(m.text)}" for n, m in enumerate(told.highlights, 1)
    ]
    deeds = [f"- {text.escape(line)}" for line, _ in told.deeds]
    room = 1400 // (len(told.armies) or 1)
    parts = (
        ("Turning points", "\n".join(text.shorten(line, 160) for line in turnings)),
        ("The heroes", _first_page(deeds, 900 if told.armies else 3000)),
        ("Casualties", "\n\n".join(_army(army, room) for army in told.armies)),
    )
    return "\n".join(f"### {heading}\n{body}" for heading, body in parts if body)


def _first_page(lines: list[str], size: int) -> str:
    first, *rest = text.pages(lines, size)
    return first + "\n-# The file has the rest." * bool(rest)


def _army(army: Army, room: int) -> str:
    worst = sorted(army.units, key=lambda unit: (-unit.lost, unit.status is Status.FIGHTING))
    lines = [f"- {text.escape(unit.unit)}: {_fate(unit)}" for unit in worst]
    return _first_page([f"**{text.escape(army.side)}**: {army.toll}", *lines], room)


def _fate(unit: Casualty) -> str:
    cost = unit.vigour if unit.marched is None else f"lost {unit.lost:,} of {unit.marched:,}"
    return cost if unit.status is Status.FIGHTING else f"{cost}, {unit.status}"
