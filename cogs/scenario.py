"""/scenario: keep a prepared battle for later, pass it on as a file, or have one made up."""

import asyncio
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.core.errors import Refusal
from bot.core.viewer import GM
from bot.core.wording import plural
from bot.library import scenario_files
from bot.library.scenarios import scenarios
from bot.rules import ground
from bot.rules import shelf as kept
from bot.rules.battle import pairing
from bot.rules.battle.view import BattleView
from bot.rules.shelf import ABOUT_LIMIT, Saved
from cogs.ui import choices, shelf, starting, text
from cogs.ui.call import Call
from cogs.ui.controls import control, paged
from cogs.ui.heroes import with_the_party
from cogs.ui.panel import Panel
from cogs.ui.troops import known

_SHARE = "Let everyone here start it, and so read its secrets"
_REPLACE = "Overwrite your scenario of this name"
_themes = choices.words(ground.THEMES)


@choices.offering
async def _factions(call: Call) -> choices.Offers:
    return ((faction, faction) for faction in pairing.factions(await known(call)))


@app_commands.guild_only()
class ScenarioCog(commands.GroupCog, group_name="scenario", group_description="Prepared battles"):
    @command(description="Keep this channel's battle, to start it in any channel (GM)")
    @describe(
        name="What to call it, if not the battle's name",
        about="A few lines for its first board",
        share=_SHARE,
        replace=_REPLACE,
    )
    async def save(
        self,
        interaction: Interaction,
        name: str | None = None,
        about: Range[str, 1, ABOUT_LIMIT] | None = None,
        share: bool | None = None,
        replace: bool = False,
    ) -> None:
        call = Call(interaction)
        sitting = await call.sit()
        sitting.require_gm()
        await call.acknowledge(private=True)
        shared = False if share is None and sitting.private else share
        await _keep(call, sitting.own, name, about or "", shared, replace)

    @command(description="Start a fair battle between two factions, on a new field")
    @describe(
        first="The faction in the south",
        second="The faction in the north",
        budget=f"The points for each side ({pairing.USUAL_BUDGET}, unless you say otherwise)",
        theme="The kind of ground",
        private="Prepare it unseen, until you press Show the table",
    )
    @autocomplete(first=_factions, second=_factions, theme=_themes)
    async def generate(
        self,
        interaction: Interaction,
        first: str,
        second: str,
        budget: Range[int, pairing.LEAST_BUDGET, pairing.MOST_BUDGET] = pairing.USUAL_BUDGET,
        theme: str | None = None,
        private: bool = False,
    ) -> None:
        call = Call(interaction)
        sitting = await call.open_battle()
        if sitting and not sitting.public.winner:
            raise Refusal("This channel already has a battle. End it, or use another channel.")
        call.hush(private)
        await call.acknowledge()
        troops, dice = await known(call), call.table.dice()
        job = partial(pairing.generate, troops, (first, second), budget, theme, dice)
        battle, about = await call.bot.forecaster.run(job)
        await starting.begin(call, await with_the_party(call, battle), about, private=private)

    @command(name="list", description="See the scenarios that you can start")
    async def list_(self, interaction: Interaction) -> None:
        await show_list(Call(interaction))

    @command(description="Get a scenario as a file that you can edit or pass on")
    @describe(scenario="Which one")
    @autocomplete(scenario=shelf.startable)
    async def export(self, interaction: Interaction, scenario: str) -> None:
        call = Call(interaction)
        chosen = await shelf.find(call, scenario)
        await call.acknowledge(private=True)
        library, events = await known(call), await call.tables()
        data = await asyncio.to_thread(
            lambda: scenario_files.write(chosen.battle(), chosen.about, library, events)
        )
        panel = Panel("`/scenario import` reads this file. It holds every side's secrets.")
        await call.show(panel.file(shelf.file_name(chosen.name, "toml"), data))

    @command(name="import", description="Add a scenario file to this server's")
    @describe(
        file="A TOML file, such as /scenario export gives",
        name="What to call it, if not the name in the file",
        share=_SHARE,
        replace=_REPLACE,
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: str | None = None,
        share: bool | None = None,
        replace: bool = False,
    ) -> None:
        call = Call(interaction)
        data = await call.read(file, scenario_files.FILE_LIMIT, private=True)
        library, events = await known(call), await call.tables()
        battle, about = await asyncio.to_thread(scenario_files.read, data, library, events)
        await _keep(call, battle.view(GM), name, about, share, replace)

    @command(description="Let everyone here start a scenario of yours, or take that back")
    @describe(scenario="Which one", shared="False keeps it to you and those with Manage Server")
    @autocomplete(scenario=shelf.own)
    async def share(self, interaction: Interaction, scenario: str, shared: bool = True) -> None:
        call = Call(interaction)
        await call.acknowledge(private=True)
        outcome = await call.change_kept(shelf.EMPTY, kept.share(call.person, scenario, shared))
        saved = outcome.sitting.own.named(scenario)
        assert saved
        await call.show(Panel(_how_to_start(saved)))

    @command(description="Delete a scenario of yours for good")
    @describe(scenario="Its whole name")
    @autocomplete(scenario=shelf.own)
    async def delete(self, interaction: Interaction, scenario: str) -> None:
        call = Call(interaction)
        await call.acknowledge(private=True)
        await call.change_kept(shelf.EMPTY, kept.delete(call.person, scenario))
        await call.show(Panel(f"**{text.escape(scenario)}** is deleted. Its battles play on."))


@control("scenarios")
async def show_list(call: Call, page: str = "0") -> None:
    lines = []
    for key, each in (await shelf.on_offer(call)).items():
        facts = [f"**{text.escape(key)}**", each.rules]
        if isinstance(each, Saved):
            facts += [plural(each.units, "unit"), f"by {text.mention(each.author)}"]
            facts += ["shared" if each.shared else "not shared"]
        else:
            facts += [plural(sum(len(side.units) for side in each.sides), "unit"), each.name]
        about = text.escape(text.shorten(" ".join(each.about.split()), 150))
        lines.append(" · ".join(facts) + f"\n-# {about}" * bool(about))
    heading = "### Scenarios\nStart one with `/battle start scenario:`."
    await call.show(paged(show_list, None, heading, lines, page))


async def _keep(
    call: Call, battle: BattleView, name: str | None, about: str, shared: bool | None, replace: bool
) -> None:
    name = name or battle.name
    if names.fold(name) in scenarios():
        raise Refusal(f"“{name}” is the name of a bundled scenario. Give yours another.")
    saved = kept.prepared(battle, name, about, call.visit.user, shared)
    await call.change_kept(shelf.EMPTY, kept.save(call.person, saved, replace))
    await call.show(Panel(f"Saved with {plural(saved.units, 'unit')}. {_how_to_start(saved)}"))


def _how_to_start(saved: Saved) -> str:
    how = f"start **{text.escape(saved.name)}** in any channel, with `/battle start scenario:`."
    if saved.shared:
        return f"Everyone here can {how} Whoever does is its GM, and sees all of it."
    return f"Only its author and those with Manage Server can {how} `/scenario share` opens it up."


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(ScenarioCog())
