"""/campaign: nations, their settlements and armies, and the sums of war."""

from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Action
from bot.core.model import refusing
from bot.core.soldier import Leader, Soldier
from bot.rules.campaign import (
    armies,
    camps,
    clock,
    marching,
    mustering,
    renaming,
    reorganising,
    ruling,
    sieges,
    sums,
    war,
)
from bot.rules.campaign.pace import Going
from bot.rules.campaign.pieces import Tax
from bot.rules.campaign.ruling import Charter
from bot.rules.campaign.state import Campaign, Weather
from bot.rules.domain import state
from bot.rules.fortifications.engines import Armor, EngineKind, Quality
from bot.rules.fortifications.settlements import Size
from bot.rules.hosts import calendar
from bot.rules.hosts.calendar import Season
from bot.rules.hosts.host import Service
from bot.table import seats
from cogs.ui import campaign_choices as offer
from cogs.ui import campaign_sheets as sheets
from cogs.ui import choices, keeping, siege_board
from cogs.ui.call import Call
from cogs.ui.campaign_sheets import desk
from cogs.ui.homecoming import told
from cogs.ui.panel import GOLD, Panel
from cogs.ui.troops import known

People = Range[int, 1, 10_000_000]
Miles = Range[int, 1, 5_000]
Hours = Range[int, 0, 8]
Name = Range[str, 1, 60]

_ARMY = "Which army"
_NATION = "Which, if you rule several"
_UNITS = "Units or groups, with commas between; all if left out"
_GOING = {"road": "On good roads", "hills": "Over hills", "forced_hours": "Hours past eight a day"}


def _given(**options: Any) -> dict[str, Any]:
    return {key: value for key, value in options.items() if value is not None}


async def _troop(call: Call, typed: str | None) -> Soldier | None:
    return names.find(typed, await known(call), "troop", lambda t: t.name) if typed else None


async def _enthrone(
    call: Call, typed: str | None, action: Action[Campaign], ruler: discord.User | None
) -> None:
    """Give someone a nation, and make them a member."""
    if ruler and ruler.bot:
        raise Refusal("A bot cannot rule. Name a person.")
    outcome = await desk.act(call, typed, action)
    if ruler and not outcome.sitting.record.seating.includes(ruler.id):
        await call.table.reseat(outcome.sitting.visit, seats.enrol(ruler.id, seats.MEMBER))
    await call.send(told(outcome))


async def _answer(interaction: Interaction, title: str, sheet: dict[str, str]) -> None:
    await Call(interaction).send(Panel(f"## {title}\n{sheets.labelled(sheet)}", GOLD))


@app_commands.guild_only()
class CampaignCog(commands.GroupCog, group_name="campaign", group_description="Nations at war"):
    army = app_commands.Group(name="army", description="Orders to an army")
    calc = app_commands.Group(name="calc", description="Sums that need no campaign")

    @command(description="Start a campaign, with you as its GM")
    @describe(name="Its name", season="When it opens, if not in spring")
    async def start(
        self, interaction: Interaction, name: Name = "The Campaign", season: Season = Season.SPRING
    ) -> None:
        with refusing("The campaign cannot start"):
            campaign = Campaign(name=name, day=calendar.start_of(season))
        await desk.open(Call(interaction), campaign, state.begin("started the campaign"))

    @command(description="Found a nation, with its capital")
    @describe(
        name="Its name",
        capital="Its first settlement",
        ruler="Who plays it (GM)",
        population="If not 10,000 (GM)",
        treasury="If not 100,000 gp (GM)",
        people="How it raises armies",
    )
    @desk.named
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
        await _enthrone(call, campaign, founding, ruler)

    @command(description="Add a settlement or province that already stands (GM)")
    @describe(
        name="Its name",
        population="Its people",
        nation="Whose it is",
        province="A feudal province, which pays taxes",
        port="It has a port",
    )
    @autocomplete(nation=offer.own_nation)
    @desk.named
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
        name="Its name",
        size="How large",
        population="If more than the least for that size",
        settlers="Where from, if not everywhere",
        nation=_NATION,
    )
    @autocomplete(settlers=offer.own_town, nation=offer.own_nation)
    @desk.named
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
        settlement="Which",
        public_works="Lots a month, each worth 1% growth",
        upkeep="Pay its citizens",
        tax="For a province",
        scorched_earth="Burn its fields against foragers",
    )
    @autocomplete(settlement=offer.own_town)
    @desk.named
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
        orders = _given(works=public_works, upkeep=upkeep, tax=tax, scorched=scorched_earth)
        await desk.do(Call(interaction), campaign, ruling.govern(settlement, orders))

    @command(description="Call a levy, or raise professionals or mercenaries")
    @describe(
        settlement="Where",
        service="Its usual levy, if no troop is named",
        troop="For professionals and mercenaries",
        count="How many, if not the whole levy or one unit",
        army="The army to join or start",
        free="Ready at once, at no cost (GM)",
    )
    @autocomplete(settlement=offer.own_town, troop=choices.library_troop, army=offer.own_army)
    @desk.named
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
        muster = mustering.Muster(settlement, service, await _troop(call, troop), count, army, free)
        await desk.do(call, campaign, mustering.muster(muster, sheets.bundled()))

    @command(description="Buy an army wagons and rations, or change how it eats")
    @describe(
        army=_ARMY,
        days="Days of food, if not all that fits",
        supply_line="The settlement that feeds it, or none",
        forage="Live off the land",
    )
    @autocomplete(army=offer.own_army, supply_line=offer.source)
    @desk.named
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
    @describe(army=_ARMY, to="A settlement or any place", miles="How far, the first time", **_GOING)
    @autocomplete(army=offer.own_army, to=offer.place)
    @desk.named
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
        given = _given(miles=miles, road=road, hills=hills, forced_hours=forced_hours)
        await desk.do(Call(interaction), campaign, marching.set_out(army, to, given))

    @command(description="Pass time and do the books, to the next month unless you say (GM)")
    @describe(days="Days to pass", months="Months of 30 days", weather="From now on")
    @desk.named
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
    @describe(army=_ARMY, enemy="An army or riot to fight (GM)", side="Its side in the battle")
    @autocomplete(army=offer.own_army, enemy=offer.foe, side=choices.side)
    @desk.named
    async def battle(
        self,
        interaction: Interaction,
        army: str,
        enemy: str | None = None,
        side: str | None = None,
        campaign: str | None = None,
    ) -> None:
        call = Call(interaction)
        home, present = await desk.sit(call, campaign), await call.open_battle()
        joins = present is not None and not present.gives_way
        # A battle's GM decides what comes home, so a ruler must not be left to run it.
        referees = present.record.seating.gms if present and joins else ()
        if not (home.viewer.gm or set(referees) & set(home.record.seating.gms)):
            raise Refusal(
                "Only the campaign's GM can start its battles, and none of theirs is being fought "
                "here. Ask them to use /campaign battle."
            )
        field = None if joins else war.battlefield(home.own, army, enemy)
        fighting = (each for each in home.own.nations if field and each.name in field.sides())
        players = {each.ruler: each.name for each in fighting if each.ruler}
        await desk.march(
            call,
            campaign,
            lambda play: war.to_battle(play, army, enemy),
            war.RULES,
            side,
            field,
            gm_only=enemy is not None,
            # The table would suggest the side of the campaign's other armies, who may be rivals.
            arrive=lambda play, column, _: war.arrive(play, column, side),
            players=players,
        )
        if players:
            await sheets.call_to_arms(call, players)

    @command(description="Lay siege to the settlement that an army has reached (GM)")
    @describe(army=_ARMY)
    @autocomplete(army=offer.own_army)
    @desk.named
    async def besiege(
        self, interaction: Interaction, army: str, campaign: str | None = None
    ) -> None:
        call = Call(interaction)
        home = await desk.sit(call, campaign)
        home.require_gm()
        preview = sieges.investment(home.own, army)
        attacker, defender = (
            home.own.nation(h.name) for h in (preview.besiegers, preview.garrison)
        )
        rulers = (attacker.ruler, defender.ruler)
        await siege_board.besiege(call, home, preview, lambda p: sieges.to_siege(p, army), rulers)

    @command(description="See a nation, a settlement or an army, and give it orders")
    @describe(at="Which, if not your nation")
    @autocomplete(at=offer.anything)
    @desk.named
    async def look(
        self, interaction: Interaction, at: str | None = None, campaign: str | None = None
    ) -> None:
        call = Call(interaction)
        sitting = await desk.sit(call, campaign)
        thing = sitting.own.thing(at) if at else sitting.own.own_nation(sitting.viewer)
        await call.acknowledge(private=True)
        await call.show(await sheets.page(sitting, thing))

    @command(description="Send gold to another nation")
    @describe(to="Whom", gold="How much", why="For the ledger", nation=_NATION)
    @autocomplete(to=offer.nation, nation=offer.own_nation)
    @desk.named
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
    @describe(whose="Whose, if not all", nation=_NATION)
    @autocomplete(whose=offer.captive, nation=offer.own_nation)
    @desk.named
    async def release(
        self,
        interaction: Interaction,
        whose: str | None = None,
        nation: str | None = None,
        campaign: str | None = None,
    ) -> None:
        await desk.do(Call(interaction), campaign, ruling.release(nation, whose))

    @army.command(description="Give an army its general")
    @describe(
        army=_ARMY, name="Who", level="Their level", charisma="Their score", leadership="The feat"
    )
    @autocomplete(army=offer.own_army)
    @desk.named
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
        figures = _given(name=name, level=level, charisma=charisma, leadership=leadership)
        await desk.do(Call(interaction), campaign, armies.appoint(army, figures))

    @army.command(description="Buy siege engines")
    @describe(
        army=_ARMY,
        kind="Which",
        count="How many",
        armor="Its plating",
        masterwork="+1 to hit",
        enhancement="A magic bonus",
        quality="An enchantment",
    )
    @autocomplete(army=offer.own_army)
    @desk.named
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

    @army.command(description="Build a fortified camp")
    @describe(army=_ARMY)
    @autocomplete(army=offer.own_army)
    @desk.named
    async def camp(self, interaction: Interaction, army: str, campaign: str | None = None) -> None:
        await desk.do(Call(interaction), campaign, camps.fortify(army))

    @army.command(description="Stop a march")
    @describe(army=_ARMY)
    @autocomplete(army=offer.own_army)
    @desk.named
    async def halt(self, interaction: Interaction, army: str, campaign: str | None = None) -> None:
        await desk.do(Call(interaction), campaign, marching.halt(army))

    @army.command(description="Split an army, or merge two")
    @describe(
        army=_ARMY,
        to="An army in the same place, or a new name",
        units=_UNITS,
        baggage="With their share of it",
    )
    @autocomplete(army=offer.own_army, to=offer.own_army, units=offer.units)
    @desk.named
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

    @army.command(description="Send soldiers home")
    @describe(army=_ARMY, units="Units or groups, with commas between, or all")
    @autocomplete(army=offer.own_army, units=offer.units)
    @desk.named
    async def disband(
        self, interaction: Interaction, army: str, units: str, campaign: str | None = None
    ) -> None:
        await desk.do(Call(interaction), campaign, reorganising.disband(army, units))

    @calc.command(name="march", description="How long a march takes")
    @describe(
        miles="How far",
        charisma="The general's score",
        leadership="The general has the feat",
        rain="Heavy rain and mud",
        foraging="Living off the land",
        mounted="All mounted, with no baggage",
        **_GOING,
    )
    async def calc_march(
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

    @calc.command(name="supply", description="An army's wagons, food and column")
    @describe(people="Soldiers and followers", cavalry="How many of them ride", days="How long")
    async def calc_supply(
        self,
        interaction: Interaction,
        people: People,
        cavalry: Range[int, 0, 10_000_000] = 0,
        days: Range[int, 1, 3_600] | None = None,
    ) -> None:
        await _answer(interaction, f"Supplying {people:,}", sums.supplies(people, cavalry, days))

    @calc.command(name="muster", description="What a muster brings and costs")
    @describe(
        people="The population, or how many of a troop",
        service="Citizen, if no troop is named",
        troop="For professionals and mercenaries",
    )
    @autocomplete(troop=choices.library_troop)
    async def calc_muster(
        self,
        interaction: Interaction,
        people: Range[int, 1, 1_000_000],
        service: Service | None = None,
        troop: str | None = None,
    ) -> None:
        soldier = await _troop(Call(interaction), troop)
        service = service or (Service.PROFESSIONAL if soldier else Service.CITIZEN)
        sheet = sums.muster(service, people, soldier, sheets.bundled())
        await _answer(interaction, f"A {service} muster", sheet)


@describe(what="A nation, settlement or army", name="Its new name")
@autocomplete(what=offer.own_thing)
@desk.named
async def rename(
    interaction: Interaction, what: str, name: Name, campaign: str | None = None
) -> None:
    """Rename something of yours"""
    await desk.do(Call(interaction), campaign, renaming.rename(what, name))


@describe(nation="Which", user="Who, if not the GM")
@autocomplete(nation=offer.nation)
@desk.named
async def ruler(
    interaction: Interaction,
    nation: str,
    user: discord.User | None = None,
    campaign: str | None = None,
) -> None:
    """Give a nation another ruler (GM)"""
    crowning = ruling.crown(nation, user.id if user else None)
    await _enthrone(Call(interaction), campaign, crowning, user)


async def setup(bot: commands.Bot) -> None:
    cog = CampaignCog()
    keeping.furnish(cog, desk)
    manage = cog.app_command and cog.app_command.get_command("manage")
    assert isinstance(manage, app_commands.Group)
    manage.command()(rename)
    manage.command()(ruler)
    await bot.add_cog(cog)
