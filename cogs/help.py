"""/help: the way to a first battle, and any rule by its name."""

from discord import Interaction
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.library.manual import keywords, search, topics
from cogs.ui import choices
from cogs.ui.call import Call
from cogs.ui.controls import control, paged
from cogs.ui.panel import Panel

_WELCOME = """## Bannerfall
**A first battle:** type `/battle start scenario:ford`. You are the GM. Players press **Join** and \
then **Orders**, and you press **Next**.
**Only the heroes' story:** type `/battle event`.
**A rule or a command:** type `/help topic:` and its name, such as `phalanx` or `orders`."""
_KEY_LIMIT = 60
"""The words sought go in a button's id, which has room for few."""


class HelpCog(commands.Cog):
    @command(description="How to begin, or any rule by its name")
    @describe(topic="A rule, spell, order or command")
    @autocomplete(topic=choices.fixed(lambda: ((name, name) for name in topics())))
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        call = Call(interaction)
        if not topic:
            await call.show(Panel(_WELCOME))
            return
        # With no match at all, the refusal offers the nearest names.
        sought = topic if search(topic) else names.find(topic, topics(), "topic")
        await show_topic(call, keywords(sought)[:_KEY_LIMIT])


@control("help")
async def show_topic(call: Call, key: str, page: str = "0") -> None:
    found = search(key)
    lines = [line for topic in found for line in (f"-# {topic.section}", *topic.lines)]
    title = next((each.name for each in found if keywords(each.name) == key), key.capitalize())
    heading = f"## {title}" if found else "That topic has left the manual."
    await call.show(paged(show_topic, None, heading, lines, page, key))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(HelpCog())
