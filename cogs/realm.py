"""/realm: raise kingdom armies, keep them, and march them to battle."""

from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.rules.domain.state import begin
from bot.rules.realm import estate, raising, resources, war
from bot.rules.realm.state import MONTH, WEEK
from bot.rules.realm.terms import ALL
from bot.rules.realm.troops import Wanted
from cogs.ui import choices
from cogs.ui.call import Call
from cogs.ui.keeping import furnish
from cogs.ui.realm import advance, desk
from cogs.ui.realm_groups import Armies, Officers
from cogs.ui.realm_options import Text, mount_called, named, usual
from cogs.ui.troops import known


@app_commands.guild_only()
class RealmCog(commands.GroupCog, group_name="realm", group_description="Raise kingdom armies"):
    @command(description="Found a realm, with you as its owner")
    @describe(
        population="1,000 people give 1 manpower",
        treasury="In BP",
        income="BP a month, before armies",
        loyalty="Its Loyalty bonus",
        dc="Its Control DC",
        economy="Its Economy",
        stability="Its Stability",
    )
    @usual
    async def found(
        self,
        interaction: Interaction,
        name: str,
        population: int = 0,
        treasury: str = "0",
        income: str = "0",
        loyalty: int = 0,
        dc: int = 20,
        buildings: str = "",
        economy: int = 0,
        stability: int = 0,
    ) -> None:
        figures = {"population": population, "treasury": treasury, "income": income}
        figures |= {"loyalty": loyalty, "economy": economy, "stability": stability}
        realm = estate.found(name, figures | {"control_dc": dc}, buildings)
        await desk.open(Call(interaction), realm, begin("founded the realm"))

    @command(description="Let time pass, and do all the upkeep. A week, unless you say")
    @describe(months="Of four weeks", weeks="Weeks", days="Days")
    @usual
    async def advance(
        self,
        interaction: Interaction,
        months: Range[int, 0, 12] = 0,
        weeks: Range[int, 0, 48] = 0,
        days: Range[int, 0, 336] = 0,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        await advance(Call(interaction), months * MONTH + weeks * WEEK + days or WEEK, realm, waive)

    @command(description="Note buildings that the realm has gained or lost")
    @describe(count="Below 0 takes them away", place="Garrisons recruit together in one place")
    @usual
    async def building(
        self,
        interaction: Interaction,
        buildings: str,
        count: Range[int, -999, 999] = 1,
        place: Text = None,
        realm: Text = None,
    ) -> None:
        await desk.do(Call(interaction), realm, estate.build(buildings, count, place))

    @command(description="Add to the treasury or spend from it (GM)")
    @describe(bp="Such as 12 or -2.5", why="For the ledger")
    @usual
    async def treasury(
        self, interaction: Interaction, bp: str, why: Range[str, 1, 100] = "GM", realm: Text = None
    ) -> None:
        await desk.do(Call(interaction), realm, estate.book(bp, why))

    @command(name="raise", description="Make the Loyalty check to raise an army")
    @describe(roll="GM: a real d20")
    @usual
    async def raise_(
        self,
        interaction: Interaction,
        troop: str,
        size: str = "medium",
        name: Text = None,
        officer: Text = None,
        mount: Text = None,
        roll: Range[int, 1, 20] | None = None,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        call = Call(interaction)
        wanted = Wanted(troop, await known(call), size, name)
        steed = await mount_called(call, mount)
        await desk.do(call, realm, raising.raise_army(wanted, officer, steed, waive, roll))

    @command(description="Hire mercenaries")
    @usual
    async def hire(
        self,
        interaction: Interaction,
        troop: str,
        size: str = "medium",
        name: Text = None,
        morale: Range[int, 0, 4] = 0,
        tactics: str = "",
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        call = Call(interaction)
        wanted = Wanted(troop, await known(call), size, name)
        await desk.do(call, realm, raising.hire(wanted, morale, tactics, waive))

    @command(description="Enter an army that the realm already has, free and trained (GM)")
    @describe(hp="If it is wounded", mercenary="Whether it is hired")
    @usual
    async def enter(
        self,
        interaction: Interaction,
        troop: str,
        size: str = "medium",
        name: Text = None,
        officer: Text = None,
        mount: Text = None,
        gear: str = "",
        tactics: str = "",
        abilities: str = "",
        morale: Range[int, -4, 4] = 0,
        hp: Range[int, 1, 9999] | None = None,
        mercenary: bool = False,
        realm: Text = None,
    ) -> None:
        call = Call(interaction)
        entry = raising.enter(
            Wanted(troop, await known(call), size, name),
            officer=officer,
            mount=await mount_called(call, mount),
            resources=gear,
            tactics=tactics,
            abilities=abilities,
            morale=morale,
            hp=hp,
            mercenary=mercenary,
        )
        await desk.do(call, realm, entry)

    @command(description="Buy an army a resource, or issue one from the stores")
    @usual
    async def equip(
        self,
        interaction: Interaction,
        army: str,
        resource: str,
        mount: Text = None,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        call = Call(interaction)
        await desk.do(
            call, realm, resources.equip(army, resource, await mount_called(call, mount), waive)
        )

    @command(description="Sell a stored resource for half its price")
    @describe(stored="What to sell")
    @autocomplete(stored=named(lambda realm: realm.stores))
    @usual
    async def sell(self, interaction: Interaction, stored: str, realm: Text = None) -> None:
        await desk.do(Call(interaction), realm, resources.sell(stored))

    @command(description="Build ships")
    @describe(count="Below 0 gives them up")
    @usual
    async def ships(
        self,
        interaction: Interaction,
        count: Range[int, -999, 999] = 1,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        await desk.do(Call(interaction), realm, resources.build_ships(count, waive))

    @command(description="Send armies into this channel's battle, or start one with them")
    @describe(side="Whom they fight for", defending="They are attacked where they stand")
    @autocomplete(side=choices.side)
    @usual
    async def march(
        self,
        interaction: Interaction,
        armies: str = ALL,
        side: Text = None,
        defending: bool = False,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        depart = war.march(armies, defending, waive)
        await desk.march(Call(interaction), realm, depart, war.RULES, side)


async def setup(bot: commands.Bot) -> None:
    cog = RealmCog()
    furnish(cog, desk, Armies(), Officers())
    await bot.add_cog(cog)
