"""/realm: raise kingdom armies, keep them, and march them to battle."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from discord import Interaction, app_commands
from discord.app_commands import Choice, Group, Range, autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.core.soldier import Mount
from bot.rules.armies import ABILITIES, ROLES, ArmySize, Boon, Resource, Tactic
from bot.rules.domain.state import begin
from bot.rules.realm import Realm, estate, officers, raising, reorganising, resources, upkeep, war
from bot.rules.realm.buildings import BUILDINGS, QUARTERS
from bot.rules.realm.state import MONTH, POSTS, WEEK
from bot.rules.realm.terms import ALL, Waiver
from bot.rules.realm.troops import Wanted
from cogs.ui import choices
from cogs.ui.call import Call
from cogs.ui.keeping import furnish
from cogs.ui.realm import advance, desk, offers, show_army
from cogs.ui.text import shorten
from cogs.ui.troops import known, steeds

F = TypeVar("F")
Text = str | None


def _words(words: Iterable[str]) -> Any:
    return choices.fixed(lambda: ((word, word) for word in words))


def _names(of: Callable[[Realm], Iterable[Any]], *more: str) -> Any:
    def offered(realm: Realm, filled: Any) -> choices.Offers:
        return ((name, name) for name in dict.fromkeys((*more, *(e.name for e in of(realm)))))

    return desk.offering(offered)


def _several(complete: Any) -> Any:
    """Make an autocomplete work on the last item of a list with commas between."""

    async def last(interaction: Interaction, typed: str) -> list[Choice[str]]:
        before, comma, item = typed.rpartition(",")
        found = await complete(interaction, item.strip())
        lists = (f"{before}{comma} {each.value}".lstrip() for each in found)
        return [Choice(name=each, value=each) for each in lists if each == shorten(each)]

    return last


def _resources(realm: Realm, filled: Any) -> choices.Offers:
    priced = offers(realm, realm.regiment(filled.army)) if filled.army else {}
    return ((f"{each} · {priced[each]}" if each in priced else each, each) for each in Resource)


ARMY = _names(lambda realm: realm.armies)
OPTIONS: dict[str, tuple[str, Any]] = {
    "army": ("Which army", ARMY),
    "other": ("The army that joins it", ARMY),
    "armies": ("Names with commas between, or all", _several(_names(lambda r: r.armies, ALL))),
    "troop": ("A troop, or: warrior 2, elf ranger 3, trolls CR 5 d8", choices.library_troop),
    "size": ("Medium is 100 soldiers", _words(ArmySize)),
    "name": ("Its name", None),
    "officer": ("Its commander", _names(lambda realm: realm.officers)),
    "mount": ("What it rides", choices.mount),
    "resource": ("Which resource", desk.offering(_resources)),
    "gear": ("Resources, with commas between", _several(_words(Resource))),
    "tactics": ("With commas between", _several(_words(Tactic))),
    "abilities": ("Such as: darkvision, spellcasting 2", _several(_words(ABILITIES))),
    "morale": ("Its Morale", None),
    "buildings": ("Such as: Smith, 2 Barracks", _several(_words(BUILDINGS))),
    "waive": ("GM: what to skip", _several(_words([ALL, *Waiver]))),
}
"""The options that several commands have, each with its description and autocomplete."""


def usual(callback: F) -> F:
    """Describe and complete those of a command's options that are in the table."""
    for name in OPTIONS.keys() & callback.__annotations__.keys():
        about, complete = OPTIONS[name]
        describe(**{name: about})(callback)
        if complete:
            autocomplete(**{name: complete})(callback)
    return desk.named(callback) if desk.kind in callback.__annotations__ else callback


async def _mount(call: Call, typed: str | None) -> Mount | None:
    return names.find(typed, await steeds(call), "mount", lambda m: m.name) if typed else None


@app_commands.guild_only()
class RealmCog(commands.GroupCog, group_name="realm", group_description="Raise kingdom armies"):
    army = Group(name="army", description="One of the realm's armies")
    officer = Group(name="officer", description="The officer corps")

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
        wanted, steed = Wanted(troop, await known(call), size, name), await _mount(call, mount)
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
            mount=await _mount(call, mount),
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
            call, realm, resources.equip(army, resource, await _mount(call, mount), waive)
        )

    @command(description="Sell a stored resource for half its price")
    @describe(stored="What to sell")
    @autocomplete(stored=_names(lambda realm: realm.stores))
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

    @army.command(name="show", description="Open an army's panel")
    @usual
    async def show_army(self, interaction: Interaction, army: str, realm: Text = None) -> None:
        call = Call(interaction)
        await show_army(call, await desk.sit(call, realm), army)

    @army.command(description="Put an army in quarters, in the field or aboard ship")
    @describe(where="The smallest free quarters, unless you say")
    @autocomplete(
        where=_names(
            lambda realm: (site for site in realm.sites if site.building in QUARTERS),
            *(estate.ANY_QUARTERS, *POSTS),
        )
    )
    @usual
    async def station(
        self,
        interaction: Interaction,
        army: str,
        where: str = estate.ANY_QUARTERS,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        await desk.do(Call(interaction), realm, estate.station(army, where, waive))

    @army.command(description="Give an army a commander, or none")
    @usual
    async def lead(
        self, interaction: Interaction, army: str, officer: str, realm: Text = None
    ) -> None:
        await desk.do(Call(interaction), realm, officers.lead(army, officer))

    @army.command(description="Set what holds for an army until you change it")
    @describe(
        absent="Its leader is not attending",
        double="Double pay, to make up for that",
        forage="It lives off the land",
        cut_off="It heals only to half",
    )
    @usual
    async def orders(
        self,
        interaction: Interaction,
        army: str,
        absent: bool | None = None,
        double: bool | None = None,
        forage: bool | None = None,
        cut_off: bool | None = None,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        given = dict(zip(officers.ORDERS, (absent, double, forage, cut_off), strict=True))
        await desk.do(Call(interaction), realm, officers.arrange(army, given, waive))

    @army.command(description="Choose a tactic or boon that a victory earned")
    @describe(lesson="Which")
    @autocomplete(lesson=_words([*Tactic, *Boon]))
    @usual
    async def learn(
        self,
        interaction: Interaction,
        army: str,
        lesson: str,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        await desk.do(Call(interaction), realm, officers.learn(army, lesson, waive))

    @army.command(description="Have an army drink a healing draught")
    @usual
    async def heal(self, interaction: Interaction, army: str, realm: Text = None) -> None:
        await desk.do(Call(interaction), realm, resources.drink(army))

    @army.command(description="Pay an army's arrears")
    @usual
    async def pay(
        self, interaction: Interaction, army: str, waive: Text = None, realm: Text = None
    ) -> None:
        await desk.do(Call(interaction), realm, upkeep.pay_arrears(army, waive))

    @army.command(description="Store, pass on or abandon a resource")
    @describe(to="stores, abandon, or an army")
    @autocomplete(to=_names(lambda realm: realm.armies, resources.STORES, resources.ABANDON))
    @usual
    async def unequip(
        self,
        interaction: Interaction,
        army: str,
        resource: str,
        to: str = resources.STORES,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        await desk.do(Call(interaction), realm, resources.unequip(army, resource, to, waive))

    @army.command(description="Make two like armies one, a size larger")
    @usual
    async def combine(
        self,
        interaction: Interaction,
        army: str,
        other: str,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        await desk.do(Call(interaction), realm, reorganising.combine(army, other, waive))

    @army.command(description="Split off a new army. Both are a size smaller")
    @usual
    async def split(
        self,
        interaction: Interaction,
        army: str,
        name: Text = None,
        officer: Text = None,
        waive: Text = None,
        realm: Text = None,
    ) -> None:
        await desk.do(Call(interaction), realm, reorganising.split(army, name, officer, waive))

    @army.command(description="Reform a battered army a size smaller, at full hp")
    @usual
    async def reform(
        self, interaction: Interaction, army: str, waive: Text = None, realm: Text = None
    ) -> None:
        await desk.do(Call(interaction), realm, reorganising.reform(army, waive))

    @army.command(description="Disband an army, and store its resources")
    @usual
    async def disband(self, interaction: Interaction, army: str, realm: Text = None) -> None:
        await desk.do(Call(interaction), realm, reorganising.disband(army))

    @officer.command(description="Add an officer, or change one")
    @describe(
        level="Their level",
        charisma="The score",
        ranks="In Profession (soldier)",
        leadership="They have the feat",
        role="If they are a leader of the realm",
        pc="They are a player's",
        boons="GM: with commas between",
    )
    @autocomplete(role=_words(ROLES), boons=_several(_words(Boon)))
    @usual
    async def add(
        self,
        interaction: Interaction,
        name: str,
        level: int | None = None,
        charisma: int | None = None,
        ranks: int | None = None,
        leadership: bool | None = None,
        role: Text = None,
        pc: bool | None = None,
        boons: Text = None,
        realm: Text = None,
    ) -> None:
        figures: dict[str, Any] = {"level": level, "charisma": charisma, "ranks": ranks}
        figures |= {"leadership": leadership, "role": role, "pc": pc, "boons": boons}
        await desk.do(Call(interaction), realm, officers.add(name, figures))

    @officer.command(description="Dismiss an officer who has no command")
    @describe(who="Which")
    @autocomplete(who=_names(lambda realm: [*realm.officers, *realm.captives]))
    @usual
    async def remove(self, interaction: Interaction, who: str, realm: Text = None) -> None:
        await desk.do(Call(interaction), realm, officers.remove(who))

    @officer.command(description="Buy a captive back")
    @describe(who="Which")
    @autocomplete(who=_names(lambda realm: realm.captives))
    @usual
    async def ransom(
        self, interaction: Interaction, who: str, waive: Text = None, realm: Text = None
    ) -> None:
        await desk.do(Call(interaction), realm, officers.ransom(who, waive))


async def setup(bot: commands.Bot) -> None:
    cog = RealmCog()
    furnish(cog, desk)
    await bot.add_cog(cog)
