"""/campaign: nations, their settlements and their armies."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core.model import refusing
from bot.rules.campaign import armies, clock, marching, mustering, ruling
from bot.rules.campaign.pieces import Tax
from bot.rules.campaign.ruling import Charter
from bot.rules.campaign.state import Campaign, Weather
from bot.rules.domain import state
from bot.rules.fortifications.settlements import Size
from bot.rules.hosts import calendar
from bot.rules.hosts.calendar import Season
from bot.rules.hosts.host import Service
from cogs.ui import campaign_manage, campaign_war, choices, keeping
from cogs.ui import campaign_options as offer
from cogs.ui import campaign_sheets as sheets
from cogs.ui.call import Call
from cogs.ui.campaign_armies import Armies
from cogs.ui.campaign_options import Hours, Miles, Name, People, given, usual
from cogs.ui.campaign_sheets import desk
from cogs.ui.campaign_sums import Sums
from cogs.ui.troops import troop_called


@app_commands.guild_only()
class CampaignCog(commands.GroupCog, group_name="campaign", group_description="Nations at war"):
    @command(description="Start a campaign, with you as its GM")
    @describe(season="When it opens, if not in spring")
    @usual
    async def start(
        self, interaction: Interaction, name: Name = "The Campaign", season: Season = Season.SPRING
    ) -> None:
        with refusing("The campaign cannot start"):
            campaign = Campaign(name=name, day=calendar.start_of(season))
        await desk.open(Call(interaction), campaign, state.begin("started the campaign"))

    @command(description="Found a nation, with its capital")
    @describe(
        capital="Its first settlement",
        ruler="Who plays it (GM)",
        population="If not 10,000 (GM)",
        treasury="If not 100,000 gp (GM)",
        people="How it raises armies",
    )
    @usual
    async def nation(
        self,
        interaction: Interaction,
        name: Name,
        capital: Name,
        ruler: discord.User | None = None,
        population: People | None = None,
        treasury: Range[int, 0, 1_000_000_000] | None = None,
        people: ruling.People = ruling.People.CIVIC,
        campaign: str | None = None,
    ) -> None:
        call = Call(interaction)
        charter = Charter(capital, population)
        founding = ruling.found_nation(name, charter, people, ruler.id if ruler else None, treasury)
        await campaign_manage.enthrone(call, campaign, founding, ruler)

    @command(description="Add a settlement or province that already stands (GM)")
    @describe(
        population="Its people",
        nation="Whose it is",
        province="A feudal province, which pays taxes",
        port="It has a port",
    )
    @usual
    async def settlement(
        self,
        interaction: Interaction,
        name: Name,
        population: People,
        nation: str | None = None,
        province: bool = False,
        port: bool = False,
        campaign: str | None = None,
    ) -> None:
        granting = ruling.grant(nation, Charter(name, population, province, port))
        await desk.do(Call(interaction), campaign, granting)

    @command(description="Build a new settlement, with your gold and people")
    @describe(
        size="How large",
        population="If more than the least for that size",
        settlers="Where from, if not everywhere",
    )
    @autocomplete(settlers=offer.own_town)
    @usual
    async def found(
        self,
        interaction: Interaction,
        name: Name,
        size: Size,
        population: People | None = None,
        settlers: str | None = None,
        nation: str | None = None,
        campaign: str | None = None,
    ) -> None:
        settling = ruling.settle(nation, Charter(name, population), size, settlers)
        await desk.do(Call(interaction), campaign, settling)

    @command(description="Set a settlement's standing orders")
    @describe(
        public_works="Lots a month, each worth 1% growth",
        upkeep="Pay its citizens",
        tax="For a province",
        scorched_earth="Burn its fields against foragers",
    )
    @usual
    async def govern(
        self,
        interaction: Interaction,
        settlement: str,
        public_works: Range[int, 0, 100] | None = None,
        upkeep: bool | None = None,
        tax: Tax | None = None,
        scorched_earth: bool | None = None,
        campaign: str | None = None,
    ) -> None:
        orders = given(works=public_works, upkeep=upkeep, tax=tax, scorched=scorched_earth)
        await desk.do(Call(interaction), campaign, ruling.govern(settlement, orders))

    @command(description="Call a levy, or raise professionals or mercenaries")
    @describe(
        settlement="Where",
        service="Its usual levy, if no troop is named",
        count="How many, if not the whole levy or one unit",
        army="The army to join or start",
        free="Ready at once, at no cost (GM)",
    )
    @usual
    async def muster(
        self,
        interaction: Interaction,
        settlement: str,
        service: Service | None = None,
        troop: str | None = None,
        count: Range[int, 1, 100_000] | None = None,
        army: Name | None = None,
        free: bool = False,
        campaign: str | None = None,
    ) -> None:
        call = Call(interaction)
        soldier = await troop_called(call, troop) if troop else None
        muster = mustering.Muster(settlement, service, soldier, count, army, free)
        await desk.do(call, campaign, mustering.muster(muster, sheets.bundled()))

    @command(description="Buy an army wagons and rations, or change how it eats")
    @describe(
        days="Days of food, if not all that fits",
        supply_line="The settlement that feeds it, or none",
        forage="Live off the land",
    )
    @autocomplete(supply_line=offer.source)
    @usual
    async def supply(
        self,
        interaction: Interaction,
        army: str,
        days: Range[int, 0, 360] | None = None,
        supply_line: str | None = None,
        forage: bool | None = None,
        campaign: str | None = None,
    ) -> None:
        await desk.do(
            Call(interaction), campaign, armies.provision(army, days, supply_line, forage)
        )

    @command(description="Send an army somewhere. It marches as time advances")
    @describe(to="A settlement or any place", miles="How far, the first time")
    @autocomplete(to=offer.place)
    @usual
    async def march(
        self,
        interaction: Interaction,
        army: str,
        to: Name,
        miles: Miles | None = None,
        road: bool | None = None,
        hills: bool | None = None,
        forced_hours: Hours = 0,
        campaign: str | None = None,
    ) -> None:
        going = given(miles=miles, road=road, hills=hills, forced_hours=forced_hours)
        await desk.do(Call(interaction), campaign, marching.set_out(army, to, going))

    @command(description="Pass time and do the books, to the next month unless you say (GM)")
    @describe(days="Days to pass", months="Months of 30 days", weather="From now on")
    @usual
    async def advance(
        self,
        interaction: Interaction,
        days: Range[int, 1, 360] | None = None,
        months: Range[int, 1, 12] | None = None,
        weather: Weather | None = None,
        campaign: str | None = None,
    ) -> None:
        call, time = Call(interaction), (days or 0) + (months or 0) * calendar.MONTH
        outcome = await desk.act(call, campaign, clock.advance(time or None, weather))
        await sheets.post_advance(call, outcome)

    @command(description="Take an army into this channel's battle, or start one")
    @describe(enemy="An army or riot to fight (GM)", side="Its side in the battle")
    @autocomplete(enemy=offer.foe, side=choices.side)
    @usual
    async def battle(
        self,
        interaction: Interaction,
        army: str,
        enemy: str | None = None,
        side: str | None = None,
        campaign: str | None = None,
    ) -> None:
        await campaign_war.give_battle(Call(interaction), campaign, army, enemy, side)

    @command(description="Lay siege to the settlement that an army has reached (GM)")
    @usual
    async def besiege(
        self, interaction: Interaction, army: str, campaign: str | None = None
    ) -> None:
        await campaign_war.besiege(Call(interaction), campaign, army)

    @command(description="See a nation, a settlement or an army, and give it orders")
    @describe(at="Which, if not your nation")
    @autocomplete(at=offer.anything)
    @usual
    async def look(
        self, interaction: Interaction, at: str | None = None, campaign: str | None = None
    ) -> None:
        call = Call(interaction)
        sitting = await desk.sit(call, campaign)
        thing = sitting.own.thing(at) if at else sitting.own.own_nation(sitting.viewer)
        await call.acknowledge(private=True)
        await call.show(await sheets.page(sitting, thing))

    @command(description="Send gold to another nation")
    @describe(to="Whom", gold="How much", why="For the ledger")
    @autocomplete(to=offer.nation)
    @usual
    async def pay(
        self,
        interaction: Interaction,
        to: str,
        gold: Range[int, 1, 1_000_000_000],
        why: Name | None = None,
        nation: str | None = None,
        campaign: str | None = None,
    ) -> None:
        await desk.do(Call(interaction), campaign, ruling.give(nation, to, gold, why))

    @command(description="Let your prisoners go home")
    @describe(whose="Whose, if not all")
    @autocomplete(whose=offer.captive)
    @usual
    async def release(
        self,
        interaction: Interaction,
        whose: str | None = None,
        nation: str | None = None,
        campaign: str | None = None,
    ) -> None:
        await desk.do(Call(interaction), campaign, ruling.release(nation, whose))


async def setup(bot: commands.Bot) -> None:
    cog = CampaignCog()
    manage = keeping.furnish(cog, desk, Armies(), Sums())
    manage.command()(campaign_manage.rename)
    manage.command()(campaign_manage.ruler)
    await bot.add_cog(cog)
