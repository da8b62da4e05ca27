"""/campaign calc."""

from discord import Interaction
from discord.app_commands import Group, Range, command, describe

from bot.core.soldier import Leader
from bot.rules.campaign import (
    sums,
)
from bot.rules.campaign.pace import Going
from bot.rules.hosts.host import Service
from cogs.ui import campaign_sheets as sheets
from cogs.ui.call import Call
from cogs.ui.campaign_options import Hours, Miles, People, usual
from cogs.ui.panel import GOLD, Panel
from cogs.ui.troops import troop_called


async def _answer(interaction: Interaction, title: str, sheet: dict[str, str]) -> None:
    await Call(interaction).send(Panel(f"## {title}\n{sheets.labelled(sheet)}", GOLD))


class Sums(Group, name="calc", description="Sums that need no campaign"):
    @command(description="How long a march takes")
    @describe(
        miles="How far",
        charisma="The general's score",
        leadership="The general has the feat",
        rain="Heavy rain and mud",
        foraging="Living off the land",
        mounted="All mounted, with no baggage",
    )
    @usual
    async def march(
        self,
        interaction: Interaction,
        miles: Miles,
        charisma: Range[int, 1, 50] = 10,
        leadership: bool = False,
        rain: bool = False,
        road: bool = False,
        hills: bool = False,
        foraging: bool = False,
        mounted: bool = False,
        forced_hours: Hours = 0,
    ) -> None:
        general = Leader(name="the general", charisma=charisma, leadership=leadership)
        going = Going(road=road, hills=hills, forced_hours=forced_hours)
        sheet = sums.march(miles, general, going, rain=rain, foraging=foraging, riding=mounted)
        await _answer(interaction, "A march", sheet)

    @command(description="An army's wagons, food and column")
    @describe(people="Soldiers and followers", cavalry="How many of them ride", days="How long")
    async def supply(
        self,
        interaction: Interaction,
        people: People,
        cavalry: Range[int, 0, 10_000_000] = 0,
        days: Range[int, 1, 3_600] | None = None,
    ) -> None:
        await _answer(interaction, f"Supplying {people:,}", sums.supplies(people, cavalry, days))

    @command(description="What a muster brings and costs")
    @describe(
        people="The population, or how many of a troop",
        service="Citizen, if no troop is named",
    )
    @usual
    async def muster(
        self,
        interaction: Interaction,
        people: Range[int, 1, 1_000_000],
        service: Service | None = None,
        troop: str | None = None,
    ) -> None:
        soldier = await troop_called(Call(interaction), troop) if troop else None
        service = service or (Service.PROFESSIONAL if soldier else Service.CITIZEN)
        sheet = sums.muster(service, people, soldier, sheets.bundled())
        await _answer(interaction, f"A {service} muster", sheet)
