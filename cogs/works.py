"""/wall and /engine: the GM sets the stage for an assault."""

from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core.forces import EDGES
from bot.rules.battle import works
from bot.rules.battle.view import BattleView
from bot.rules.fortifications.engines import ENGINES, Armor, Quality
from bot.rules.fortifications.walls import WALLS
from cogs.ui import choices
from cogs.ui.call import Call
from cogs.ui.preparing import change

Text = Range[str, 1, 100]

_OWNER = "The unit that has it, or the square where it was left"
_WHICH = "Which engine, if there are several"

_wall = choices.fixed(lambda: ((f"{k} · {w} · {w.hp} hp", k) for k, w in WALLS.items()))
_engine = choices.fixed(lambda: ((f"{k} · {e.price:,} gp", k) for k, e in ENGINES.items()))
_armor = choices.words(Armor)
_quality = choices.words(Quality)
_facing = choices.words(EDGES)
_section = choices.from_battle(lambda view, _: works.sections(view))
_owner = choices.from_battle(lambda view, _: works.owners(view))


@choices.from_battle
def _wall_figure(view: BattleView, filled: Any) -> choices.Offers:
    if not filled.at:
        return zip(works.WALL_FIGURES, works.WALL_FIGURES, strict=True)
    return (
        (f"{name} · now {now}", name) for name, now in works.wall_figures(view, filled.at).items()
    )


@choices.from_battle
def _which(view: BattleView, filled: Any) -> choices.Offers:
    return ((name, name) for name in works.engines_of(view, filled.unit or ""))


@choices.from_battle
def _engine_figure(view: BattleView, filled: Any) -> choices.Offers:
    figures = works.engine_figures(view, filled.unit or "", filled.engine)
    return ((f"{name} · now {now}", name) for name, now in figures.items())


@app_commands.guild_only()
class WallCog(commands.GroupCog, group_name="wall", group_description="Build and change walls"):
    @command(description="Build a straight wall, 3 squares deep (GM)")
    @describe(
        kind="What it was built to guard",
        at="The ends of its middle line, such as A12:AV12",
        side="Who holds it",
        facing="Which way is outside, if not away from that side's edge",
        gate="A square of it, to have a gate there",
    )
    @autocomplete(kind=_wall, side=choices.side, facing=_facing)
    async def build(
        self,
        interaction: Interaction,
        kind: str,
        at: Text,
        side: str,
        facing: str | None = None,
        gate: Text | None = None,
    ) -> None:
        await change(Call(interaction), works.build(kind, at, side, facing, gate))

    @command(description="Put a gate in a wall, or wall one up (GM)")
    @describe(at="A square of the wall. The gate takes it and the next", remove="Wall the gate up")
    @autocomplete(at=_section)
    async def gate(self, interaction: Interaction, at: Text, remove: bool = False) -> None:
        await change(Call(interaction), works.gate(at, remove))

    @command(description="Heap earth against 6 sections of a wall (GM)")
    @describe(at="The first of the sections", height="In feet, if not the wall's. 0 removes it")
    @autocomplete(at=_section)
    async def embankment(
        self, interaction: Interaction, at: Text, height: Range[int, 0, 500] | None = None
    ) -> None:
        await change(Call(interaction), works.embank(at, height))

    @command(description="Change a wall or a gate. 0 hp makes a breach (GM)")
    @describe(
        at="A square of it or, for the hp of several sections, two such as C12:F12",
        field="What to change",
        value="Its new value",
    )
    @autocomplete(at=_section, field=_wall_figure)
    async def edit(self, interaction: Interaction, at: Text, field: str, value: Text) -> None:
        await change(Call(interaction), works.edit_wall(at, field, value))

    @command(description="Take a whole wall off the field (GM)")
    @describe(at="A square of it")
    @autocomplete(at=_section)
    async def remove(self, interaction: Interaction, at: Text) -> None:
        await change(Call(interaction), works.raze(at))


@app_commands.guild_only()
class EngineCog(commands.GroupCog, group_name="engine", group_description="Siege engines"):
    @command(description="Give a unit siege engines, or add artillery with a crew (GM)")
    @describe(
        kind="Which of the nine",
        unit="The unit that takes it",
        side="Instead of a unit: the side that gets artillery and a crew for it",
        at="Where that crew stands or, alone, where the engine is left",
        count="How many",
        armor="Its armor",
        masterwork="+1 to hit",
        enhancement="A magic bonus to hit and to damage",
        quality="An enchantment that adds 1d6",
        windlass="Doubles a siege tower's speed",
    )
    @autocomplete(
        kind=_engine,
        unit=choices.unit,
        side=choices.side,
        at=choices.place,
        armor=_armor,
        quality=_quality,
    )
    async def add(
        self,
        interaction: Interaction,
        kind: str,
        unit: str | None = None,
        side: str | None = None,
        at: Text | None = None,
        count: Range[int, 1, 10] = 1,
        armor: str | None = None,
        masterwork: bool = False,
        enhancement: Range[int, 0, 5] = 0,
        quality: str | None = None,
        windlass: bool = False,
    ) -> None:
        made = works.engine(
            kind, armor, quality, masterwork=masterwork, enhancement=enhancement, windlass=windlass
        )
        await change(Call(interaction), works.add_engines(made, count, unit, side, at))

    @command(description="Change an engine's figures (GM)")
    @describe(unit=_OWNER, field="What to change", value="Its new value", engine=_WHICH)
    @autocomplete(unit=_owner, field=_engine_figure, engine=_which)
    async def edit(
        self,
        interaction: Interaction,
        unit: Text,
        field: str,
        value: Text,
        engine: str | None = None,
    ) -> None:
        await change(Call(interaction), works.edit_engine(unit, engine, field, value))

    @command(description="Take an engine out of the battle (GM)")
    @describe(unit=_OWNER, engine=_WHICH)
    @autocomplete(unit=_owner, engine=_which)
    async def remove(self, interaction: Interaction, unit: Text, engine: str | None = None) -> None:
        await change(Call(interaction), works.remove_engine(unit, engine))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(WallCog())
    await bot.add_cog(EngineCog())
