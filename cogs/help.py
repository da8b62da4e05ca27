"""/help: the way to a first battle, every page of the manual, and any rule by its name."""

from functools import cache
from math import ceil

from discord import ButtonStyle, Interaction
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.library import manual
from bot.rules.battle.systems import DEFAULT_RULES, NO_UNITS
from cogs.ui import choices
from cogs.ui.call import Call
from cogs.ui.controls import MENU_LIMIT, control, option, paged, picked
from cogs.ui.panel import Panel
from cogs.ui.starting import Wanted, start_battle

_WELCOME = """## Bannerfall
**New here?** Press the blue button, or type `/battle start scenario:ford`. You are the GM: press \
**Next** to fight, while friends press **Join** and then **Orders**.

**Only the heroes' story:** type `/battle event`.

**A rule or a command:** type `/help topic:` and its name, such as `phalanx` or `unit add`."""
_GONE = "That has left the manual."
_KEY_LIMIT = 60
"""The words sought go in a button's id, which has room for few."""


@cache
def _names() -> dict[str, str]:
    """Give the pages' titles, and then every other topic, by their keywords."""
    every = [*map(_title, (*manual.GUIDES, *manual.sections())), *(t.name for t in manual.topics())]
    return {manual.keywords(name): name for name in every}


def _title(page: str) -> str:
    return manual.sections()[page][0].name


class HelpCog(commands.Cog):
    @command(description="How to begin, or any rule, command or page by its name")
    @describe(topic="A rule, spell, order, command or page")
    @autocomplete(topic=choices.fixed(lambda: ((name, name.lower()) for name in _names().values())))
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        call = Call(interaction)
        if not topic:
            await welcome(call)
        elif page := manual.page_called(topic):
            await show_page(call, page)
        else:
            rules = await _rules_in_play(call)
            sought = topic if manual.search(topic, rules) else _nearest(topic)
            await show_topic(call, manual.keywords(sought)[:_KEY_LIMIT], rules)


def _nearest(typed: str) -> str:
    """Take the longest word of a question that is a topic, or refuse with the nearest names."""
    words = [word for word in manual.keywords(typed).split() if word in _names()]
    return max(words, key=len) if words else names.find(typed, _names().values(), "topic")


async def _rules_in_play(call: Call) -> str:
    if not (battle := await call.open_battle()):
        return DEFAULT_RULES
    return battle.own.forces.rules if battle.own.forces else NO_UNITS


@control("help-home")
async def welcome(call: Call) -> None:
    panel = Panel(_WELCOME)
    panel.row(first_battle.button(None, "Start a first battle", style=ButtonStyle.primary))
    panel.row(*(show_page.button(None, _title(page), page) for page in manual.GUIDES))
    pages = sorted(manual.sections(), key=lambda page: _title(page).casefold())
    size = ceil(len(pages) / ceil(len(pages) / MENU_LIMIT))
    for start in range(0, len(pages), size):
        options = [option(_title(page), page) for page in pages[start : start + size]]
        prompt = f"Pages from {options[0].label[0]} to {options[-1].label[0]}"
        panel.row(pick_page.menu(None, prompt, options, start))
    await call.show(panel)


@control("help-start")
async def first_battle(call: Call) -> None:
    await start_battle(call.about(None), Wanted(scenario="ford"))


@control("help-pick")
async def pick_page(call: Call, _menu: str) -> None:
    await show_page(call, picked(call, pick_page)[0])


@control("help-page")
async def show_page(call: Call, name: str, page: str = "0") -> None:
    if name not in manual.sections():
        await _show(call, Panel(_GONE))
        return
    opening, *rest = manual.sections()[name]
    lines = list(opening.lines)
    for section in rest:
        first, *others = section.lines or [""]
        lines += [f"### {section.name}\n{first}", *others]  # No page ends on a heading.
    await _show(call, paged(show_page, None, f"## {opening.name}", lines, page, name))


@control("help")
async def show_topic(call: Call, key: str, rules: str, page: str = "0") -> None:
    found = manual.search(key, rules)
    lines = []
    for topic in found:
        lines += [f"-# {topic.section}\n{topic.lines[0]}", *topic.lines[1:]]
    titles = (each.name for each in found if manual.keywords(each.name) == key)
    heading = f"## {next(titles, key.capitalize())}" if found else _GONE
    await _show(call, paged(show_topic, None, heading, lines, page, key, rules))


async def _show(call: Call, panel: Panel) -> None:
    await call.show(panel.row(welcome.button(None, "Contents")))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(HelpCog())
