"""/data: take a copy of what the bot holds, or have it deleted. Leaving a server deletes it too."""

import logging

import discord
from discord import ButtonStyle, Interaction
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands, tasks

from bot.core import names
from bot.core.errors import Refusal
from bot.table.custody import GRACE_DAYS, IDLE_DAYS, is_spent
from cogs.ui import choices, takeout, text
from cogs.ui.call import Call, hosted
from cogs.ui.controls import control
from cogs.ui.panel import Panel

MINE, SERVER, ENDED = "mine", "server", "ended battles"
_INDEX = "Its `index.json` lists the games."
_PATIENCE = 600
"""The seconds for which a confirmation holds, as more may have been played since it was asked."""

_log = logging.getLogger(__name__)


class DataCog(commands.GroupCog, group_name="data", group_description="What the bot stores"):
    @command(description="See what is stored, and for how long")
    async def show(self, interaction: Interaction) -> None:
        lines = [
            "### Your data",
            "The bot stores games, with the ids of those who play them, and reads no messages.",
            "`/data export` gives you a copy, and `/data delete` erases it. A server's data is "
            f"deleted {GRACE_DAYS} days after the bot leaves it. See also `/help topic:privacy`.",
        ]
        if guild := interaction.guild_id:
            bot = hosted(interaction.client)
            quota = f" of its {bot.store.quota // 10**6:,}" if bot.store.quota else ""
            size = await bot.store.holdings.size(guild)
            lines.append(f"This server uses {size / 10**6:,.1f}{quota} MB.")
        await Call(interaction).show(Panel("\n".join(lines)))

    @command(description="Get a copy of your own data, or of this server's (Manage Server)")
    @describe(what="mine, or server")
    @autocomplete(what=choices.words((MINE, SERVER)))
    async def export(self, interaction: Interaction, what: str = MINE) -> None:
        call = Call(interaction)
        what = _permitted(call, names.find(what, (MINE, SERVER), "choice"))
        await call.acknowledge(private=True)
        files = takeout.of_person(call) if what == MINE else takeout.of_server(call)
        part = 0
        async for data, last in takeout.zipped(files, interaction.filesize_limit):
            part += 1
            about = f"Here is the export. {_INDEX}"
            if part > 1 or not last:
                about = f"Part {part}, the last. {_INDEX}" if last else f"Part {part}. More follow."
            if what == SERVER:
                about += " It holds the secrets of games that you run, and of saved scenarios."
            await call.send(Panel(about).file(f"bannerfall-{what}-{part}.zip", data), private=True)

    @command(description="Erase your own data, or this server's (Manage Server)")
    @describe(what="mine, server, or ended battles")
    @autocomplete(what=choices.words((MINE, ENDED, SERVER)))
    async def delete(self, interaction: Interaction, what: str = MINE) -> None:
        call = Call(interaction)
        what = _permitted(call, names.find(what, (MINE, SERVER, ENDED), "choice"))
        asked = int(call.table.now())
        buttons = (
            erase.button(None, "Delete for good", what, asked, style=ButtonStyle.danger),
            keep.button(None, "Keep it"),
        )
        question = (
            f"{await _question(call, what)} This cannot be undone. `/data export` saves a copy."
        )
        await call.show(Panel(question).row(*buttons))


def _permitted(call: Call, what: str) -> str:
    if what != MINE and not call.interaction.guild_id:
        raise Refusal("Ask for that in the server itself. Here, use what:mine.")
    if what != MINE and not call.visit.manages_server:
        raise Refusal("Only someone with Manage Server can do that. For your own, use what:mine.")
    return what


async def _question(call: Call, what: str) -> str:
    if what == MINE:
        return (
            "Take your id out of every game, in every server? You lose your seats, and your hold "
            "on your heroes, troops and scenarios. What you typed stays with its server."
        )
    if what == SERVER:
        return (
            "Erase **everything** of this server's: its battles, running or ended, its party, "
            "troops, scenarios, realms, campaigns, sieges and pictures?"
        )
    games = await call.bot.custody.holdings.games(call.visit.guild)
    return f"Erase this server's ended battles ({sum(map(is_spent, games))}), with their logs?"


@control("data-delete")
async def erase(call: Call, what: str, asked: str) -> None:
    it, custody = call.interaction, call.bot.custody
    _permitted(call, what)
    if call.table.now() > int(asked) + _PATIENCE:
        raise Refusal("That was asked a while ago, so nothing was deleted. Use /data delete again.")
    await call.acknowledge(private=True)
    if what != MINE:
        count = await custody.erase(call.visit.guild, only_ended=what == ENDED)
        await call.show(Panel(f"Deleted. Games erased: {count:,}."))
        whose = "ended battles" if what == ENDED else "Bannerfall data"
        await call.send(Panel(f"{it.user.mention} deleted this server's {whose}."))
    elif kept := await custody.forget(it.user.id, it.guild_id):
        games = text.escape(names.listing((each.name for each in kept), most=8))
        await call.show(
            Panel(
                f"Your data is deleted, except in {games}, where you know a side's secrets. Ask "
                f"again once that has ended, you are unseated or it has been idle {IDLE_DAYS} days."
            )
        )
    else:
        await call.show(Panel("Your data is deleted."))


@control("data-keep")
async def keep(call: Call) -> None:
    await call.show(Panel("Nothing was deleted."))


class Departures(commands.Cog):
    """Compares the servers that have data with those that Discord lists, in an outage too."""

    def __init__(self, bot: commands.Bot) -> None:
        self._bot = bot

    async def cog_load(self) -> None:
        self._hourly.start()

    async def cog_unload(self) -> None:
        self._hourly.cancel()

    @tasks.loop(hours=1)
    async def _hourly(self) -> None:
        await self._take_stock()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _take_stock(self, _: discord.Guild | None = None) -> None:
        bot = hosted(self._bot)
        if not bot.is_connected():  # Its list of servers would be short, or out of date.
            return
        try:
            present = {guild.id for guild in self._bot.guilds}
            await bot.custody.keep_only(present, bot.table.now())
        except Exception:  # An error that got out would end the loop for good.
            _log.exception("The servers that the bot has left could not be checked")


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(DataCog())
    await bot.add_cog(Departures(bot))
