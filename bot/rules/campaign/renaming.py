"""New names. Things know one another by name, so every mention must follow."""

from bot.core import names
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.rules.campaign.pieces import Nation
from bot.rules.campaign.state import Campaign


@action(Kind.CHANGE, gm_only=False)
def rename(play: Play[Campaign], typed: str, name: str) -> str:
    campaign = play.state
    thing = campaign.thing(typed)
    campaign.require_ruler(play.actor, campaign.owner(thing))
    for each in campaign.things():
        if each is thing or campaign.owner(each) is thing:
            campaign.require_home(each.name)
    with refusing(f"{thing.name} cannot be called that"):
        old, new = thing.name, Nation(name=name).name
    if names.fold(new) != names.fold(old):
        campaign.require_free(new)
    thing.name = new
    _follow(campaign, old, new)
    play.report.add(Weight.NEWS, f"{old} is now called {new}.")
    return f"renamed {old}"


def _follow(campaign: Campaign, old: str, new: str) -> None:
    def now(name: str) -> str:
        return new if name == old else name

    for nation in campaign.nations:
        nation.prisoners = {now(enemy): count for enemy, count in nation.prisoners.items()}
    for town in campaign.towns:
        town.nation, town.native = now(town.nation), now(town.native)
    for army in campaign.armies:
        army.nation, army.at = now(army.nation), now(army.at)
        army.supply_line = army.supply_line and now(army.supply_line)
        if army.march:
            army.march.to = now(army.march.to)
        for company in army.companies:
            company.home = company.home and now(company.home)
    for way in campaign.ways:
        way.ends = now(way.ends[0]), now(way.ends[1])
    campaign.foraged = {now(place): days for place, days in campaign.foraged.items()}
    for census in campaign.history:
        census.figures = {now(nation): each for nation, each in census.figures.items()}
