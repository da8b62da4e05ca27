"""Lets every interaction in, and sends each press to its control and each error to the handler."""

import discord
from discord.ext import commands

from bot.core.errors import Refusal
from bot.table import fairness
from cogs.ui.call import hosted
from cogs.ui.controls import route
from cogs.ui.errors import report_error

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


async def admit(interaction: discord.Interaction) -> bool:
    """Charge the work to its server, or turn away one that has had its share."""
    hosted(interaction.client).accounts.work_for(interaction.guild_id or interaction.user.id)
    try:
        fairness.admit(fairness.COMPUTING)
        fairness.admit(fairness.CALLS, 1)
    except Refusal as refusal:
        await report_error(interaction, refusal)
        return False
    return True


class Dispatch(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES and await admit(interaction):
            try:
                await route(interaction)
            except Exception as error:
                await report_error(interaction, error)


async def setup(bot: commands.Bot) -> None:
    bot.tree.error(report_error)
    bot.tree.interaction_check = admit  # type: ignore[method-assign]
    await bot.add_cog(Dispatch())
