"""/unit: look at a unit and, as the GM, add, edit, place or remove one."""

import asyncio
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import UNIT_LIMIT
from bot.core.game import Action
from bot.library import rosters
from bot.rules.battle import muster, scenes, units
from bot.rules.battle.rounds import ROUND_LIMIT
from bot.rules.battle.unit_cards import card
from bot.table import seats
from cogs.ui import choices, text
from cogs.ui.call import Call, require_person
from cogs.ui.panel import Panel
from cogs.ui.preparing import change
from cogs.ui.troops import card_panel, known

_UNIT = "A unit's number or name"
_AT = "The square or hex for its centre, such as M14, or a place"
_COUNT = "How many soldiers (the usual number, unless you say otherwise)"
_FACING = "The way its front points"


@app_commands.guild_only()
class UnitCog(commands.GroupCog, group_name="unit", group_description="The units of a battle"):
    @command(description="Put a unit on the field (GM)")
    @describe(
        troop="The kind of soldier, or a list such as: 3x 100 orcs, 50 knights",
        side="Its side. In a new battle, this names a side",
        count=_COUNT,
        copies="How many such units",
        name="What the unit is called",
        at=_AT,
        facing=_FACING,
        hidden="Known only to its own side until it is found or attacks",
        arrives="A reinforcement, kept secret until it comes at the end of this round",
        figures="Your own numbers, named as in /unit edit, such as: AC 5, strength 80",
        members="On hexes, who is in it, such as: 50 x 1 HD BAtCh 19 AC 7, 1 x 10 HD",
    )
    @autocomplete(
        troop=choices.troop_list, side=choices.side, at=choices.place, facing=choices.facing
    )
    async def add(
        self,
        interaction: Interaction,
        troop: str,
        side: str | None = None,
        count: Range[int, 1, 100_000] | None = None,
        copies: Range[int, 1, UNIT_LIMIT] = 1,
        name: str | None = None,
        at: str | None = None,
        facing: str | None = None,
        hidden: bool = False,
        arrives: Range[int, 1, ROUND_LIMIT] | None = None,
        figures: Range[str, 1, 500] | None = None,
        members: Range[str, 1, 500] | None = None,
    ) -> None:
        call = Call(interaction)
        lines = await _listed(call, troop, count, copies)
        if at and len(lines) > 1:
            raise Refusal("A list cannot share a square. Leave out “at”, and it forms a line.")
        add = partial(
            units.add,
            side=side,
            name=name,
            at=at,
            facing=facing,
            hidden=hidden,
            arrives=arrives,
            figures=", ".join(filter(None, [members and f"members {members}", figures])),
        )
        each = [add(line.soldier, soldiers=line.count, copies=line.copies) for line in lines]
        await change(call, Action.together(each, "added units"))

    @command(description="See a unit's figures, and where it can move and shoot")
    @describe(unit=_UNIT)
    @autocomplete(unit=choices.unit)
    async def show(self, interaction: Interaction, unit: str) -> None:
        call = Call(interaction)
        view = (await call.sit()).own
        found = view.unit(unit)
        await call.acknowledge(private=True)
        panel = await card_panel(str(found), card(view, found), view.sheet(found))
        if scenes.has_reach(view, found):
            await panel.picture(await asyncio.to_thread(scenes.reach, view, found))
        await call.show(panel)

    @command(description="Change any of a unit's figures (GM)")
    @describe(unit=_UNIT, field="What to change", value="Its new value")
    @autocomplete(unit=choices.unit, field=choices.figure)
    async def edit(self, interaction: Interaction, unit: str, field: str, value: str) -> None:
        await change(Call(interaction), units.edit(unit, field, value))

    @command(description="Move or turn a unit by hand (GM)")
    @describe(unit=_UNIT, at=_AT, facing=_FACING)
    @autocomplete(unit=choices.unit, at=choices.place, facing=choices.facing)
    async def place(
        self, interaction: Interaction, unit: str, at: str | None = None, facing: str | None = None
    ) -> None:
        await change(Call(interaction), units.place(unit, at, facing))

    @command(description="Take a unit out of the battle (GM)")
    @describe(unit=_UNIT)
    @autocomplete(unit=choices.unit)
    async def remove(self, interaction: Interaction, unit: str) -> None:
        await change(Call(interaction), units.remove(unit))

    @command(description="Put a commander or hero in a unit, or on the field alone")
    @describe(
        name="The leader's name, or none to take a unit's leader away",
        unit="The unit that they join. Without one, they stand alone",
        side="Their side, if they stand alone",
        level="Their level: the hero's own, or else 3",
        charisma="Their Charisma score (14)",
        bab="Their base attack bonus, if not their level",
        leadership="Whether they have the Leadership feat",
        general="Make them the side's general",
    )
    @autocomplete(name=choices.hero, unit=choices.unit, side=choices.side)
    async def lead(
        self,
        interaction: Interaction,
        name: str,
        unit: str | None = None,
        side: str | None = None,
        level: Range[int, 1, 40] | None = None,
        charisma: Range[int, 1, 99] | None = None,
        bab: Range[int, 0, 99] | None = None,
        leadership: bool = False,
        general: bool = False,
    ) -> None:
        given = {"level": level, "charisma": charisma, "bab": bab, "leadership": leadership}
        figures = {key: value for key, value in given.items() if value is not None}
        await change(Call(interaction), muster.lead(name, figures, unit, side, general))

    @command(description="Give units to one player, who alone then commands them (GM)")
    @describe(units="Names or numbers", player="Their player. Leave this out to share them again")
    @autocomplete(units=choices.commanded)
    async def assign(
        self, interaction: Interaction, units: str, player: discord.User | None = None
    ) -> None:
        call = Call(interaction)
        chosen = (await call.sit_as_gm()).own.several(units)
        require_person(player)
        if len({unit.side for unit in chosen}) > 1:
            raise Refusal("Assign the units of one side at a time.")
        held = [(unit.badge, str(unit.number or unit.badge)) for unit in chosen]
        how = seats.assign(held, chosen[0].side, player.id if player else None)
        secret = any(unit.hidden for unit in chosen)
        await call.table.reseat(
            await call.admit(private=secret), how, secret_to=chosen[0].side * secret
        )
        whose = player.mention if player else f"Every player of {text.escape(chosen[0].side)}"
        told = f"{whose} commands {text.escape(names.listing(map(str, chosen)))}."
        await call.send(Panel(told), private=secret)

    @command(description="Spend your side's points on a unit, before the first round")
    @describe(
        troop="The kind of soldier",
        count=_COUNT,
        copies="How many such units",
        name="What the unit is called",
        side="Whose points, if not your side's",
    )
    @autocomplete(troop=choices.priced_troop, side=choices.side)
    async def buy(
        self,
        interaction: Interaction,
        troop: str,
        count: Range[int, 1, 100_000] | None = None,
        copies: Range[int, 1, UNIT_LIMIT] = 1,
        name: str | None = None,
        side: str | None = None,
    ) -> None:
        call = Call(interaction)
        first, *rest = await _listed(call, troop, count, copies)
        if rest:
            raise Refusal("Buy one kind of troop at a time, such as: 3x 100 orcs.")
        await change(call, muster.buy(first.soldier, side, first.count, first.copies, name))

    @command(description="Take back the points spent on units, before the first round")
    @describe(units="A name, numbers such as 1-4, 7, or all")
    @autocomplete(units=choices.commanded)
    async def sell(self, interaction: Interaction, units: str) -> None:
        await change(Call(interaction), muster.sell(units))


async def _listed(call: Call, typed: str, count: int | None, copies: int) -> list[rosters.Line]:
    """Read a troop or a list of them. The options fill in what the list leaves out."""
    lines = rosters.typed(typed, await known(call, (await call.sit()).own.ruleset))
    return [rosters.Line(line.soldier, line.count or count, line.copies * copies) for line in lines]


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(UnitCog())
