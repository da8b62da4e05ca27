"""A forecast's private reply, which is edited as the playouts come in."""

from contextlib import suppress

import discord

from bot.core.scene import ForecastScene
from bot.core.wording import plural
from bot.rules.battle.playout import fairness
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.panel import GOLD, Panel


async def forecast(call: Call) -> None:
    sitting = await call.sit()
    await call.acknowledge(private=True)

    async def show_progress(so_far: ForecastScene) -> None:
        panel = await _panel(
            so_far, f"Playing it out: {so_far.playouts} of {so_far.wanted} so far…"
        )
        # The placeholder stays free for the result or an error, and a lost estimate is no harm.
        with suppress(discord.HTTPException):
            await call.interaction.edit_original_response(view=panel, attachments=panel.files())

    result = await call.bot.forecaster.forecast(sitting, show_progress)
    panel = await _panel(result, f"**{text.escape(fairness(result))}**")
    await call.send(panel.text(f"-# {_basis(result, sitting.viewer.gm)}"), private=True)


async def _panel(scene: ForecastScene, news: str) -> Panel:
    chances = " · ".join(f"{text.escape(each.name)} {each.chance}" for each in scene.prospects)
    return await Panel(f"### Forecast\n{news}\n{chances}", GOLD).picture(scene)


def _basis(scene: ForecastScene, sees_all: bool) -> str:
    count = f"{plural(scene.playouts, 'playout')}."
    if scene.playouts < scene.wanted:
        count = f"Time ran out after {scene.playouts} of {scene.wanted} playouts."
    blind = "" if sees_all else " It knows only what you know: no hidden enemy, and no enemy order."
    return (
        f"{count} Standing orders are followed and the captains do the rest, with no Field "
        f"Events. Brackets give the 95% margin.{blind}"
    )
