"""Armies going out to a siege, and what it does to them and to the settlement."""

from bot.core.errors import Refusal
from bot.core.game import Play
from bot.core.report import Weight
from bot.rules.campaign import ruling, supply
from bot.rules.campaign.books import Books, keeping
from bot.rules.campaign.pieces import Army, Town
from bot.rules.campaign.reorganising import join
from bot.rules.campaign.state import Campaign
from bot.rules.domain import Column, Levy
from bot.rules.hosts import field
from bot.rules.hosts.calendar import MONTH
from bot.rules.hosts.host import MOST_DAYS, Host
from bot.rules.hosts.investment import Ending, Investment

_CARRIED = ("general", "still", "engines", "decimation", "spirit", "prisoners")
_CARRIED_BY_UNITS = ("discipline", "hungry", "despair", "sick", "fatigued")


def _copy(army: Army) -> Host:
    """Give an army's trained units, under its nation's name."""
    figures = {key: getattr(army, key) for key in Host.model_fields}
    host = Host(**figures | {"name": army.nation, "companies": field.fit(army)})
    return host.model_copy(deep=True)


def investment(campaign: Campaign, typed: str) -> Investment:
    army = campaign.army(typed)
    town = campaign.called(army.at)
    if town is None or army.march:
        where = f"on the road to {army.march.to}" if army.march else f"at {army.at}"
        raise Refusal(f"{army.name} is {where}. It must reach a settlement to besiege it.")
    if town.nation == army.nation:
        raise Refusal(f"{town.name} already belongs to {army.nation}.")
    garrison = campaign.garrison(town)
    for name in (army.name, town.name, *(each.name for each in garrison)):
        campaign.require_home(name)
    field.require_fit(army)
    food = min(MOST_DAYS, army.train.days(supply.within_reach(campaign, army)))
    return Investment(
        besiegers=_copy(army),
        garrison=_copy(garrison[0]) if garrison else Host(name=town.nation),
        town=town.name,
        population=town.population,
        port=town.port,
        season=campaign.date.season,
        dry=town.dry,
        food=food if army.train.mouths else None,
    )


def to_siege(play: Play[Campaign], typed: str) -> Column:
    """Send an army against a settlement, whose armies join under the first of their generals."""
    campaign, army = play.state, play.state.own_army(play.actor, typed)
    town = campaign.town(investment(campaign, typed).town)
    with keeping(play) as books:
        for other in campaign.garrison(town)[1:]:
            join(books, other, list(other.companies), campaign.garrison(town)[0])
        if army.foraging:
            supply.strip_land(books, army)
    within = [town.name, *(each.name for each in campaign.garrison(town))]
    others = [Levy(name, name, None) for name in within]
    for each in (army, *campaign.garrison(town)):
        each.lived = max(each.lived, campaign.day)
    given = investment(campaign, typed)
    return Column([Levy(army.name, army.name, given), *others], "siege")


def come_back(books: Books, place: str, ending: Ending, town: Town, armies: list[Army]) -> None:
    campaign, besiegers = books.campaign, armies[0]
    books.earn(campaign.owner(besiegers), ending.plunder, f"The sack of {town.name}")
    supply.settle(books, besiegers, max(0, ending.days - ending.unfed))
    for army, host in zip(armies, (ending.besiegers, ending.garrison), strict=False):
        _take_back(army, host)
        army.lived += ending.days
    books.populate(town, ending.population - town.population, f"died in {place}")
    town.cut_off = max(town.cut_off, besiegers.lived // MONTH - campaign.day // MONTH)
    if (behind := besiegers.lived - campaign.day) > 0:
        books.tell(
            f"The siege ran {behind:,} days past the calendar. /campaign advance catches up."
        )


def _take_back(army: Army, host: Host) -> None:
    for figure in _CARRIED:
        setattr(army, figure, getattr(host, figure))
    survivors = {company.name: company for company in host.companies}
    for company in army.companies:
        if left := survivors.get(company.name):
            company.strength = min(company.strength, left.strength)
            for figure in _CARRIED_BY_UNITS:
                setattr(company, figure, getattr(left, figure))


def conquer(books: Books, town: Town, victor: Army, *garrison: Army) -> None:
    for army in garrison:
        captives = sum(company.harm(company.strength) for company in army.companies)
        books.count(army.nation, -captives, f"{army.name}: surrendered")
        for enemy in list(army.prisoners):
            ruling.free(books, army.nation, enemy, army.prisoners.pop(enemy))
        if captives:
            victor.prisoners[army.nation] = victor.prisoners.get(army.nation, 0) + captives
    books.count(town.nation, -town.population, f"{town.name}: lost to {victor.nation}")
    books.count(victor.nation, town.population, f"{town.name}: taken from {town.nation}")
    text = f"{town.name} passes from {town.nation} to {victor.nation}"
    books.tell(f"{text}, with {town.population:,} people.", weight=Weight.TURNING)
    town.nation, town.upkeep, town.scorched = victor.nation, True, False
    town.occupied = town.works = town.invested = town.debt = town.riot = 0
