"""/field: the GM prepares the ground, and puts armies on it."""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core.battlefield import PIXEL_SIDE_LIMIT, SHORTEST_SIDE, SIDE_LIMIT
from bot.core.errors import Refusal
from bot.library import rosters
from bot.render import artwork
from bot.rules.battle import banners, deploying, field
from bot.rules.battle.view import handle
from bot.rules.ground import THEMES, shapes
from cogs.ui import choices
from cogs.ui.call import Call
from cogs.ui.preparing import change
from cogs.ui.troops import known

Length = Range[int, SHORTEST_SIDE, SIDE_LIMIT]
Margin = Range[int, 0, PIXEL_SIDE_LIMIT]

_STAY = "Leave units where they stand, if they can. Otherwise new armies form their lines anew"

_theme = choices.words(THEMES)
_terrain = choices.words(shapes.KINDS)
_shape = choices.words(shapes.SHAPES)
_deployment = choices.from_battle(
    lambda view, _: ((each, each) for each in deploying.deployments(view.ruleset))
)
_hidden = choices.from_battle(
    lambda view, _: ((f"{u} · {u.side}", handle(u)) for u in view.units if u.hidden and u.present)
)


@app_commands.guild_only()
class FieldCog(commands.GroupCog, group_name="field", group_description="Prepare the field"):
    @command(description="Make a new field from a theme, with named places (GM)")
    @describe(
        theme="Plains, river crossing, forest, hills, pass or town",
        width="Its columns, if not as many as now",
        height="Its rows, if not as many as now",
        stay=_STAY,
    )
    @autocomplete(theme=_theme)
    async def generate(
        self,
        interaction: Interaction,
        theme: str,
        width: Length | None = None,
        height: Length | None = None,
        stay: bool = False,
    ) -> None:
        await change(Call(interaction), field.generate(theme, width, height, stay))

    @command(description="Put a whole army on the field, or draw one up again (GM)")
    @describe(
        side="Whose army. In a new battle, this names a side",
        army="Such as: 3x 100 orcs, 2x orc archers, 50 knights",
        deployment="A named way to draw up the whole side",
    )
    @autocomplete(side=choices.side, army=choices.troop_list, deployment=_deployment)
    async def deploy(
        self,
        interaction: Interaction,
        side: str,
        army: Range[str, 1, 2000] | None = None,
        deployment: str | None = None,
    ) -> None:
        call = Call(interaction)
        ruleset = (await call.sit_as_gm()).own.ruleset
        lines = rosters.typed(army, await known(call, ruleset)) if army else []
        await change(call, deploying.deploy(side, lines, deployment))

    @command(description="Grow or shrink the field at its south and east edges (GM)")
    @describe(width="Its columns", height="Its rows", stay=_STAY)
    async def size(
        self, interaction: Interaction, width: Length, height: Length, stay: bool = False
    ) -> None:
        await change(Call(interaction), field.resize(width, height, stay))

    @command(description="Paint terrain on squares, or as a rectangle, line or circle (GM)")
    @describe(
        terrain="The kind of ground",
        at="Squares such as C3, D4; a rectangle such as C3:H9; a line's turns; a circle's centre",
        shape="Squares, rectangle, line or circle",
        size="A line's width, or a circle's radius",
    )
    @autocomplete(terrain=_terrain, at=choices.place, shape=_shape)
    async def paint(
        self,
        interaction: Interaction,
        terrain: str,
        at: Range[str, 1, 500],
        shape: str | None = None,
        size: Range[int, 1, shapes.SIZE_LIMIT] | None = None,
    ) -> None:
        await change(Call(interaction), field.paint(terrain, at, shape, size))

    @command(description="Name a place, so that units can be ordered to it (GM)")
    @describe(
        name="What it is called",
        at="Its square, or a place to rename",
        remove="Take this name off the map",
    )
    @autocomplete(name=choices.place, at=choices.place)
    async def name(
        self, interaction: Interaction, name: str, at: str | None = None, remove: bool = False
    ) -> None:
        if bool(at) == remove:
            raise Refusal("Give either a square (at) or remove:True.")
        await change(Call(interaction), field.name(name, at))

    @command(description="Use your own picture as the map, and fit the grid to it (GM)")
    @describe(
        file="A PNG, JPEG, WebP or GIF. Leave it out to adjust the present one",
        columns="How many squares or hexes it is across (as many as the field now has)",
        left="Pixels to the left of the grid",
        top="Pixels above the grid",
        right="Pixels to the right of the grid",
        remove="Go back to the drawn map",
        stay=_STAY,
    )
    async def background(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        columns: Length | None = None,
        left: Margin | None = None,
        top: Margin | None = None,
        right: Margin | None = None,
        remove: bool = False,
        stay: bool = False,
    ) -> None:
        call = Call(interaction)
        await call.sit_as_gm()
        given = {"columns": columns, "left": left, "top": top, "right": right}
        fit = {key: value for key, value in given.items() if value is not None}
        if bool(file or fit) == remove:
            raise Refusal("Give either a picture and how the grid fits it, or remove:True.")
        picture = None
        if file:
            data = await call.read(file, artwork.FILE_LIMIT, private=True)
            picture = await asyncio.to_thread(artwork.backdrop, data)
        await change(call, field.unhang() if remove else field.hang(picture, fit, stay))

    @command(description="Give a side a banner, which its commanders fly on the map (GM)")
    @describe(side="Whose banner", file="A PNG, JPEG, WebP or GIF", remove="Take its banner down")
    @autocomplete(side=choices.side)
    async def banner(
        self,
        interaction: Interaction,
        side: str,
        file: discord.Attachment | None = None,
        remove: bool = False,
    ) -> None:
        call = Call(interaction)
        (await call.sit_as_gm()).own.own_side(side)
        if bool(file) == remove:
            raise Refusal("Give either a picture (file) or remove:True.")
        picture = None
        if file:
            data = await call.read(file, artwork.FILE_LIMIT, private=True)
            picture = await asyncio.to_thread(artwork.banner, data)
        await change(call, banners.fly(side, picture))

    @command(description="Show hidden units to everyone (GM)")
    @describe(units="Their names, a side's name, or all")
    @autocomplete(units=_hidden)
    async def reveal(self, interaction: Interaction, units: str) -> None:
        await change(Call(interaction), deploying.reveal(units))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(FieldCog())
