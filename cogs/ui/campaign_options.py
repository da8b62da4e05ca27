"""The options of /campaign. Where an order is given, only the typist's own things are offered."""

from collections.abc import Callable, Iterable
from typing import Any

from discord.app_commands import Range

from bot.rules.campaign import armies, marching, reorganising
from bot.rules.campaign.pieces import Nation, Thing
from bot.rules.campaign.state import Campaign
from cogs.ui.call import Call
from cogs.ui.campaign_sheets import desk
from cogs.ui.choices import Offers, library_troop, offering

People = Range[int, 1, 10_000_000]
Miles = Range[int, 1, 5_000]
Hours = Range[int, 0, 8]
Name = Range[str, 1, 60]


def given(**options: Any) -> dict[str, Any]:
    """Keep the options that were filled in."""
    return {key: value for key, value in options.items() if value is not None}


def _named(every: Iterable[Thing]) -> Offers:
    return (
        (each.name if isinstance(each, Nation) else f"{each.name} · {each.nation}", each.name)
        for each in every
    )


def _own(offers: Callable[[Campaign, Nation], Offers]) -> Any:
    async def ruled(call: Call) -> Offers:
        sitting = await desk.sit(call, call.interaction.namespace.campaign)
        nations = sitting.own.ruled_by(sitting.viewer)
        return [each for nation in nations for each in offers(sitting.own, nation)]

    return offering(ruled)


own_nation = _own(lambda _, nation: _named([nation]))
own_town = _own(lambda campaign, nation: _named(campaign.towns_of(nation)))
own_army = _own(lambda campaign, nation: _named(campaign.armies_of(nation)))
own_thing = _own(lambda c, nation: _named(t for t in c.things() if c.owner(t) is nation))
captive = _own(lambda _, nation: ((f"{k} · {n:,}", k) for k, n in nation.prisoners.items()))

nation = desk.offering(lambda campaign, _: _named(campaign.nations))
anything = desk.offering(lambda campaign, _: _named(campaign.things()))
foe = desk.offering(lambda campaign, _: _named(campaign.foes()))
place = desk.offering(lambda campaign, _: ((each, each) for each in marching.places(campaign)))


@desk.offering
def source(campaign: Campaign, filled: Any) -> Offers:
    towns = campaign.towns_of(campaign.owner(campaign.army(filled.army or "")))
    return [*_named(towns), (armies.NOWHERE, armies.NOWHERE)]


@desk.offering
def units(campaign: Campaign, filled: Any) -> Offers:
    groups = reorganising.choices(campaign.army(filled.army or ""))
    counted = ((f"{key} · {sum(c.count for c in each):,}", key) for key, each in groups.items())
    return [("all", "all"), *counted]


usual = desk.usual(
    {
        "army": ("Which army", own_army),
        "nation": ("Which, if you rule several", own_nation),
        "settlement": ("Which", own_town),
        "troop": ("For professionals and mercenaries", library_troop),
        "name": ("Its name", None),
        "road": ("On good roads", None),
        "hills": ("Over hills", None),
        "forced_hours": ("Hours past eight a day", None),
    }
)
