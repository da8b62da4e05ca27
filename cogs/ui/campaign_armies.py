"""/campaign army."""

from discord import Interaction
from discord.app_commands import Group, Range, autocomplete, command, describe

from bot.rules.campaign import (
    armies,
    camps,
    marching,
    reorganising,
)
from bot.rules.fortifications.engines import Armor, EngineKind, Quality
from cogs.ui import campaign_options as offer
from cogs.ui.call import Call
from cogs.ui.campaign_options import Name, given, usual
from cogs.ui.campaign_sheets import desk


class Armies(Group, name="army", description="Orders to an army"):
    @command(description="Give an army its general")
    @describe(name="Who", level="Their level", charisma="Their score", leadership="The feat")
    @usual
    async def general(
        self,
        interaction: Interaction,
        army: str,
        name: Name,
        level: Range[int, 1, 40] | None = None,
        charisma: Range[int, 1, 50] | None = None,
        leadership: bool | None = None,
        campaign: str | None = None,
    ) -> None:
        figures = given(name=name, level=level, charisma=charisma, leadership=leadership)
        await desk.do(Call(interaction), campaign, armies.appoint(army, figures))

    @command(description="Buy siege engines")
    @describe(
        kind="Which",
        count="How many",
        armor="Its plating",
        masterwork="+1 to hit",
        enhancement="A magic bonus",
        quality="An enchantment",
    )
    @usual
    async def engines(
        self,
        interaction: Interaction,
        army: str,
        kind: EngineKind,
        count: Range[int, 1, 100] = 1,
        armor: Armor | None = None,
        masterwork: bool = False,
        enhancement: Range[int, 0, 5] = 0,
        quality: Quality | None = None,
        campaign: str | None = None,
    ) -> None:
        made = {"masterwork": masterwork, "enhancement": enhancement, "quality": quality}
        buying = armies.buy_engines(army, {"kind": kind, "armor": armor, **made}, count)
        await desk.do(Call(interaction), campaign, buying)

    @command(description="Build a fortified camp")
    @usual
    async def camp(self, interaction: Interaction, army: str, campaign: str | None = None) -> None:
        await desk.do(Call(interaction), campaign, camps.fortify(army))

    @command(description="Stop a march")
    @usual
    async def halt(self, interaction: Interaction, army: str, campaign: str | None = None) -> None:
        await desk.do(Call(interaction), campaign, marching.halt(army))

    @command(description="Split an army, or merge two")
    @describe(
        to="An army in the same place, or a new name",
        units="Units or groups, with commas between; all if left out",
        baggage="With their share of it",
    )
    @autocomplete(to=offer.own_army, units=offer.units)
    @usual
    async def transfer(
        self,
        interaction: Interaction,
        army: str,
        to: Name,
        units: str | None = None,
        baggage: bool = True,
        campaign: str | None = None,
    ) -> None:
        await desk.do(Call(interaction), campaign, reorganising.transfer(army, units, to, baggage))

    @command(description="Send soldiers home")
    @describe(units="Units or groups, with commas between, or all")
    @autocomplete(units=offer.units)
    @usual
    async def disband(
        self, interaction: Interaction, army: str, units: str, campaign: str | None = None
    ) -> None:
        await desk.do(Call(interaction), campaign, reorganising.disband(army, units))
