"""/siege: lay a siege, wait it out or storm the walls, and take the town."""

from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import refusing
from bot.library import sieges
from bot.rules.fortifications.engines import Armor, Engine, EngineKind, Quality
from bot.rules.fortifications.settlements import Size, size_of
from bot.rules.hosts.calendar import MONTH, Season
from bot.rules.hosts.host import ENGINE_LIMIT, Host
from bot.rules.hosts.investment import Investment
from bot.rules.siege import endings, masonry, opening, orders, reckoning, rulings
from bot.rules.siege.army import ENGINEERING, place_name
from bot.rules.siege.days import advance
from bot.rules.siege.endings import Fate
from bot.rules.siege.orders import Do, Order
from bot.rules.siege.state import Siege
from cogs.ui import choices, keeping, siege_board, siege_orders, text, troops
from cogs.ui.call import Call
from cogs.ui.choices import words
from cogs.ui.panel import GOLD, Panel
from cogs.ui.siege_board import decide, desk, play

People = Range[int, 1, 10_000_000]
Engines = Range[int, 0, ENGINE_LIMIT]


def _orders(view: Siege, filled: Any) -> choices.Offers:
    return ((f"{do} · {about}", do) for do, about in orders.ABOUT.items())


def _sides(view: Siege, filled: Any) -> choices.Offers:
    return ((side, side) for side in view.sides())


def _units(view: Siege, filled: Any) -> choices.Offers:
    return ((f"{u.name} · {a.side}", u.name) for a in view.armies for u in a.host.standing)


usual = desk.usual(
    {
        "side": ("The besiegers or the garrison", desk.offering(_sides)),
        "at": ("A stretch of wall, or the gate", words([*map(place_name, masonry.PLACES)])),
        "size": ("From thorp to metropolis", words(Size)),
        "population": ("Its people, in place of a size", None),
        "port": ("Whether it has a port", None),
    }
)


@app_commands.guild_only()
class SiegeCog(commands.GroupCog, group_name="siege", group_description="Besiege a town"):
    @command(description="Lay a siege that is ready to play, with you as its GM")
    @describe(
        town="What the town is called",
        size="From thorp to metropolis (a small city, unless you say otherwise)",
        season="When the siege begins",
        besiegers="What the attackers are called",
        garrison="What the defenders are called",
        armies="False to begin with no units or engines, and add your own",
    )
    @autocomplete(season=words(Season))
    @usual
    async def start(
        self,
        interaction: Interaction,
        town: str = "Harrowgate",
        size: str | None = None,
        population: People | None = None,
        port: bool = False,
        season: str = Season.SPRING,
        besiegers: str = "Besiegers",
        garrison: str = "Garrison",
        armies: bool = True,
    ) -> None:
        call, people = Call(interaction), sieges.people(size, population)
        with refusing("The siege cannot start"):
            bare = Host(name=besiegers), Host(name=garrison)
            hosts = sieges.armies(besiegers, garrison, people) if armies else bare
        when = names.find(season, Season, "season")
        given = Investment(*hosts, town, people, port, when, dry=False, food=None)
        siege = opening.lay(given, [s.name for s in await call.table.domains(desk.visit(call))])
        await call.acknowledge()
        await siege_board.post(
            call, await call.table.start(desk.visit(call), siege, opening.begin())
        )

    @command(description="Take a side")
    @usual
    async def join(self, interaction: Interaction, side: str, siege: str | None = None) -> None:
        call = Call(interaction)
        await siege_board.take_seat(call, await desk.sit(call, siege), side)

    @command(description="Give your side an order, or see its orders and its tunnels")
    @describe(
        do="Leave this out to pick from menus",
        unit="Who does the work, if not whoever can best be spared",
        side="Whose order it is, where the GM needs to say",
    )
    @autocomplete(do=desk.offering(_orders), unit=desk.offering(_units))
    @usual
    async def order(
        self,
        interaction: Interaction,
        do: str | None = None,
        at: str | None = None,
        unit: str | None = None,
        side: str | None = None,
        siege: str | None = None,
    ) -> None:
        call = Call(interaction)
        sitting = await desk.sit(call, siege)
        if do:
            order = Order(names.find(do, Do, "order"), orders.find_place(at) if at else None, unit)
            await siege_orders.give(call, sitting, order, side)
        elif at or unit:
            raise Refusal("Say what to do there, in the option “do”.")
        else:
            seat = str(sitting.sides.index(sitting.own.army(side).side)) if side else ""
            await siege_orders.open_orders(call.about(sitting), seat)

    @command(description="Play to the next turning point, or for a given time (GM)")
    @describe(days="Play this many days", months="Play this many months of 30 days")
    @usual
    async def next(
        self,
        interaction: Interaction,
        days: Range[int, 1, 360] | None = None,
        months: Range[int, 1, 48] | None = None,
        siege: str | None = None,
    ) -> None:
        await play(Call(interaction), siege, advance((days or 0) + MONTH * (months or 0) or None))

    @command(description="Play by post: Next is played when every player is Ready (GM)")
    @describe(on="False to go back to the GM pressing Next")
    @usual
    async def post(
        self, interaction: Interaction, on: bool = True, siege: str | None = None
    ) -> None:
        await siege_board.play_by_post(Call(interaction), siege, on)

    @command(description="Assault the walls as they stand, as a battle in this channel (GM)")
    @usual
    async def storm(self, interaction: Interaction, siege: str | None = None) -> None:
        await siege_board.storm(Call(interaction), siege)

    @command(description="Open the gates (the garrison or the GM)")
    @usual
    async def surrender(self, interaction: Interaction, siege: str | None = None) -> None:
        await decide(Call(interaction), siege, endings.surrender())

    @command(description="March away, and end the siege (the besiegers or the GM)")
    @usual
    async def lift(self, interaction: Interaction, siege: str | None = None) -> None:
        await decide(Call(interaction), siege, endings.lift())

    @command(description="Say what becomes of a town that has fallen (the besiegers or the GM)")
    @describe(how="sack, put to the sword, or spare")
    @autocomplete(how=words(Fate))
    @usual
    async def sack(
        self, interaction: Interaction, how: str = Fate.SACK, siege: str | None = None
    ) -> None:
        await decide(Call(interaction), siege, endings.sack(names.find(how, Fate, "fate")))

    @command(description="Add units to either army (GM)")
    @describe(
        troop="Any troop", side="Who gets them", count="Soldiers in a unit", copies="How many units"
    )
    @autocomplete(troop=choices.library_troop)
    @usual
    async def add(
        self,
        interaction: Interaction,
        troop: str,
        side: str,
        count: Range[int, 1, 1000] | None = None,
        copies: Range[int, 1, 100] = 1,
        siege: str | None = None,
    ) -> None:
        call = Call(interaction)
        soldier = await troops.troop_called(call, troop)
        await play(call, siege, rulings.reinforce(side, soldier, count, copies))

    @command(description="Add siege engines, or take them away (GM)")
    @describe(
        kind="Which engine",
        count="How many. A negative number takes them away",
        side="Who gets them, if not the besiegers",
        armor="What it is plated with",
        masterwork="+1 to hit",
        enhancement="Its magic bonus",
        quality="An enchantment, such as flaming",
        windlass="Doubles a tower's speed",
    )
    @autocomplete(kind=words(EngineKind), armor=words(Armor), quality=words(Quality))
    @usual
    async def engine(
        self,
        interaction: Interaction,
        kind: str,
        count: Range[int, -ENGINE_LIMIT, ENGINE_LIMIT] = 1,
        side: str | None = None,
        armor: str | None = None,
        masterwork: bool = False,
        enhancement: Range[int, 0, 5] = 0,
        quality: str | None = None,
        windlass: bool = False,
        siege: str | None = None,
    ) -> None:
        with refusing("That engine cannot be built"):
            engine = Engine(
                kind=names.find(kind, EngineKind, "engine"),
                armor=names.find(armor, Armor, "armor") if armor else None,
                masterwork=masterwork,
                enhancement=enhancement,
                quality=names.find(quality, Quality, "quality") if quality else None,
                windlass=windlass,
            )
        await play(Call(interaction), siege, rulings.equip(side, engine, count))

    @command(description="Set the hit points of the wall, or the height of an embankment (GM)")
    @describe(
        hp="The hit points of each of its sections. 0 is a breach",
        section="Only this one of its sections, from the left",
        embankment="The height of its embankment, in feet",
    )
    @usual
    async def wall(
        self,
        interaction: Interaction,
        at: str,
        hp: int | None = None,
        section: Range[int, 1, 6] | None = None,
        embankment: int | None = None,
        siege: str | None = None,
    ) -> None:
        ruling = rulings.set_wall(orders.find_place(at), hp, section, embankment)
        await play(Call(interaction), siege, ruling)

    @command(description="Set the length of a mine or countermine, in private (GM)")
    @describe(
        side="Whose it is",
        at="The stretch of wall",
        feet="How much is dug. 0 removes it",
        found="Whether the enemy knows of it",
    )
    @usual
    async def tunnel(
        self,
        interaction: Interaction,
        side: str,
        at: str,
        feet: int,
        found: bool | None = None,
        siege: str | None = None,
    ) -> None:
        call = Call(interaction)
        ruling = rulings.set_tunnel(side, orders.find_place(at), feet, found)
        sitting = await desk.sit(call, siege)
        await call.acknowledge(private=True)
        await call.show(Panel(text.story((await call.table.act(sitting.visit, ruling)).own)))

    @command(description="Work out how long a town takes to starve, breach or undermine")
    @describe(
        besiegers="The army's number, with its camp followers",
        trebuchets="How many",
        heavy_catapults="How many",
        light_engines="Light catapults and ballistae together",
        repairers="The power of all the units that repair: 10 for 100 soldiers",
        by_night="Whether the engines shoot through the night",
        engineering="The diggers' bonus in Knowledge (engineering)",
    )
    @usual
    async def time(
        self,
        interaction: Interaction,
        size: str | None = None,
        population: People | None = None,
        port: bool = False,
        besiegers: People | None = None,
        trebuchets: Engines = 0,
        heavy_catapults: Engines = 0,
        light_engines: Engines = 0,
        repairers: Range[int, 0, 100_000] = 0,
        by_night: bool = False,
        engineering: Range[int, -10, 50] = ENGINEERING,
    ) -> None:
        people = sieges.people(size, population)
        battery = {
            EngineKind.TREBUCHET: trebuchets,
            EngineKind.HEAVY_CATAPULT: heavy_catapults,
            EngineKind.LIGHT_CATAPULT: light_engines,
        }
        lines = reckoning.reckon(
            people,
            [engine for kind, count in battery.items() for engine in [Engine(kind=kind)] * count],
            port=port,
            besiegers=besiegers,
            garrison_power=repairers,
            by_night=by_night,
            engineering=engineering,
        )
        body = "\n".join(text.labelled(lines))
        await Call(interaction).send(Panel(f"## A {size_of(people)} of {people:,}\n{body}", GOLD))


async def setup(bot: commands.Bot) -> None:
    cog = SiegeCog()
    keeping.furnish(cog, desk, sided=True)
    await bot.add_cog(cog)
