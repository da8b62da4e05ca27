"""Sends every press to its control, and every error to the one handler."""

import discord
from discord.ext import commands

from cogs.ui.controls import route
from cogs.ui.errors import report_error

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Dispatch(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            try:
                await route(interaction)
            except Exception as error:
                await report_error(interaction, error)


async def setup(bot: commands.Bot) -> None:
    bot.tree.error(report_error)
    await bot.add_cog(Dispatch())
