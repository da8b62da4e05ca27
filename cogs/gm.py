"""/gm: who runs a battle, and the GM's tools that /battle has no room for."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.rules.battle import story
from bot.table import seats
from cogs.ui import board, choices, text
from cogs.ui.call import Call
from cogs.ui.heroes import act_or_start
from cogs.ui.panel import Panel


@app_commands.guild_only()
class GmCog(commands.GroupCog, group_name="gm", group_description="More tools for the GM"):
    @command(description="Become the GM of this battle (needs Manage Server)")
    async def takeover(self, interaction: Interaction) -> None:
        call = Call(interaction)
        await call.acknowledge()
        await call.table.reseat(call.visit, seats.take_over)
        await call.send(Panel(f"{interaction.user.mention} took over as GM."))

    @command(description="Bring back the battle that ended last in this channel (GM)")
    async def reopen(self, interaction: Interaction) -> None:
        await board.reopen(Call(interaction))

    @command(description="Put a player on a side, or move them to another (GM)")
    @describe(player="Who to seat", side="Their side")
    @autocomplete(side=choices.side)
    async def seat(self, interaction: Interaction, player: discord.User, side: str) -> None:
        call = Call(interaction)
        outcome = await call.table.reseat(await call.admit(), seats.join(side, player.id))
        joined = outcome.sitting.public.sides[outcome.sitting.record.seating.players[player.id]]
        await call.send(Panel(f"{player.mention} now fights for {text.escape(joined)}."))

    @command(description="Line up the next Field Events in secret (GM)")
    @describe(events="Numbers or titles with commas between, such as: 6, 2, Dark Ritual. Or: none")
    async def prepare(self, interaction: Interaction, events: str) -> None:
        call = Call(interaction)
        outcome = await act_or_start(call, story.prepare(await call.tables(), events), private=True)
        post = board.show_board.button(outcome.sitting, "Post the board")
        await call.show(Panel(text.story(outcome.own)).row(post))

    @command(description="Name the winner, whatever the dice said (GM)")
    @describe(side="Who has won, or draw")
    @autocomplete(side=choices.winner)
    async def winner(self, interaction: Interaction, side: str) -> None:
        call = Call(interaction)
        await board.post(call, await call.act(story.decree(side)))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(GmCog())
