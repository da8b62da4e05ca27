"""/realm army and /realm officer."""

from typing import Any

from discord import Interaction
from discord.app_commands import Group, autocomplete, command, describe

from bot.rules.armies import ROLES, Boon
from bot.rules.realm import estate, officers, reorganising, resources, upkeep
from bot.rules.realm.buildings import QUARTERS
from bot.rules.realm.state import POSTS
from cogs.ui.call import Call
from cogs.ui.choices import words
from cogs.ui.realm import desk, show_army
from cogs.ui.realm_options import Text, named, several, usual


class Armies(Group, name="army", description="One of the realm's armies"):
    @command(name="show", description="Open an army's panel")
    @usual
    async def show_army(self, interaction: Interaction, army: str, realm: Text = None) -> None:
        call = Call(interaction)
        await show_army(call, await desk.sit(call, realm), army)

    @command(description="Put an army in quarters, in the field or aboard ship")
    @describe(where="The smallest free quarters, unless you say")
    @autocomplete(
        where=named(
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

    @command(description="Give an army a commander, or none")
    @usual
    async def lead(
        self, interaction: Interaction, army: str, officer: str, realm: Text = None
    ) -> None:
        await desk.do(Call(interaction), realm, officers.lead(army, officer))

    @command(description="Set what holds for an army until you change it")
    @describe(
        absent="Its leader is not attending",
        double="Double pay, to make up for that",
        forage="It lives off the land",
        cut_off="GM: it heals only to half",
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

    @command(description="Choose a tactic or boon that a victory earned")
    @describe(lesson="Which")
    @autocomplete(lesson=words(officers.LESSONS))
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

    @command(description="Have an army drink a healing draught")
    @usual
    async def heal(self, interaction: Interaction, army: str, realm: Text = None) -> None:
        await desk.do(Call(interaction), realm, resources.drink(army))

    @command(description="Pay an army's arrears")
    @usual
    async def pay(
        self, interaction: Interaction, army: str, waive: Text = None, realm: Text = None
    ) -> None:
        await desk.do(Call(interaction), realm, upkeep.pay_arrears(army, waive))

    @command(description="Store, pass on or abandon a resource")
    @describe(to="stores, abandon, or an army")
    @autocomplete(to=named(lambda realm: realm.armies, resources.STORES, resources.ABANDON))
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

    @command(description="Make two like armies one, a size larger")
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

    @command(description="Split off a new army. Both are a size smaller")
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

    @command(description="Reform a battered army a size smaller, at full hp")
    @usual
    async def reform(
        self, interaction: Interaction, army: str, waive: Text = None, realm: Text = None
    ) -> None:
        await desk.do(Call(interaction), realm, reorganising.reform(army, waive))

    @command(description="Disband an army, and store its resources")
    @usual
    async def disband(self, interaction: Interaction, army: str, realm: Text = None) -> None:
        await desk.do(Call(interaction), realm, reorganising.disband(army))


class Officers(Group, name="officer", description="The officer corps"):
    @command(description="Add an officer, or change one")
    @describe(
        level="Their level",
        charisma="The score",
        ranks="In Profession (soldier)",
        leadership="They have the feat",
        role="If they are a leader of the realm",
        pc="They are a player's",
        boons="GM: with commas between",
    )
    @autocomplete(role=words(ROLES), boons=several(words(Boon)))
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

    @command(description="Dismiss an officer who has no command")
    @describe(who="Which")
    @autocomplete(who=named(lambda realm: [*realm.officers, *realm.captives]))
    @usual
    async def remove(self, interaction: Interaction, who: str, realm: Text = None) -> None:
        await desk.do(Call(interaction), realm, officers.remove(who))

    @command(description="Buy a captive back")
    @describe(who="Which")
    @autocomplete(who=named(lambda realm: realm.captives))
    @usual
    async def ransom(
        self, interaction: Interaction, who: str, waive: Text = None, realm: Text = None
    ) -> None:
        await desk.do(Call(interaction), realm, officers.ransom(who, waive))
