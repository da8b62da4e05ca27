"""Armies going out to battles and sieges."""

import json
from math import ceil, sqrt

from bot.core import names
from bot.core.battlefield import Battlefield
from bot.core.errors import Refusal
from bot.core.game import Play
from bot.core.model import NAME_LIMIT
from bot.core.report import Weight
from bot.core.scene import Icon
from bot.core.soldier import Soldier, Weapon
from bot.rules.battle import guests, storming
from bot.rules.battle.rounds import reassess
from bot.rules.battle.state import Battle
from bot.rules.campaign import armies, supply
from bot.rules.campaign.books import keeping
from bot.rules.campaign.mustering import Draft
from bot.rules.campaign.state import Army, Campaign, Town
from bot.rules.domain import Column, Levy
from bot.rules.fortifications.walls import WIDEST_FRONT, Front, WallKind
from bot.rules.hosts import field
from bot.rules.hosts.host import COMPANY_LIMIT, Host, free_name
from bot.rules.hosts.investment import Investment
from bot.rules.tactical import Tactical
from bot.rules.tactical.terms import Camp

RULES = "tactical"
RIOTER = Soldier(
    name="Rioters",
    icon=Icon.PITCHFORK,
    hit_dice=1,
    hit_die=6,
    cr=0.25,
    weapons=(Weapon(name="club", attack=(0,), damage="1d6"),),
)


def rioters(town: Town) -> Host:
    mob = Host(name=f"{town.name[: NAME_LIMIT - 8]} rioters")
    for size in Draft(RIOTER, min(town.rioters, 100 * COMPANY_LIMIT)).units:
        mob.enlist(RIOTER, size)
    return mob


def foe(campaign: Campaign, army: Army, typed: str) -> Army | Town:
    """Find another nation's army, or a settlement that is in revolt, where this army is."""
    enemy = names.find(typed, campaign.foes(), "army or riot", lambda each: each.name)
    if isinstance(enemy, Army) and enemy.nation == army.nation:
        raise Refusal(f"{enemy.name} also serves {army.nation}. Name another nation's army.")
    place = enemy.at if isinstance(enemy, Army) else enemy.name
    # Only the GM knows the map, and so whether armies on the road have met.
    if place != army.at and not (army.march or (isinstance(enemy, Army) and enemy.march)):
        raise Refusal(f"{army.name} is at {army.at}, not at {place}. Use /campaign march first.")
    return enemy


def _troops(party: Army | Town) -> Host:
    host = party if isinstance(party, Army) else rioters(party)
    if not field.fit(host):
        days = min((company.training for company in host.standing), default=0)
        raise Refusal(f"{host.name} has only recruits, who need {days} more days of training.")
    return host


def battlefield(campaign: Campaign, typed: str, enemy: str | None) -> Battle:
    """Set up an empty battle with room for an army, and for its enemy or one of the GM's."""
    army = campaign.army(typed)
    other = foe(campaign, army, enemy) if enemy else None
    hosts = [_troops(each) for each in (army, other) if each]
    ours = free_name(army.nation, ["draw"])
    theirs = other.nation if isinstance(other, Army) else hosts[1].name if other else "The Enemy"
    name, sides = f"The Battle of {army.at}"[:NAME_LIMIT], (ours, free_name(theirs, ["draw", ours]))
    cards = max(len(field.fit(host)) for host in hosts)
    files = max(8, ceil(sqrt(3 * cards)))
    width = storming.CARD_FILES * files + 4
    if isinstance(other, Army) and other.fortified:
        wall = Front.whole(WallKind.CAMP, min(WIDEST_FRONT, width))
        return storming.lay_out(name, *sides, wall, cards)
    depth = max(20, storming.CARD_RANKS * ceil(cards / files) + 12)
    return Battle(name=name, forces=Tactical().muster(sides, Battlefield.plain(width, 2 * depth)))


def to_battle(play: Play[Campaign], typed: str, enemy: str | None) -> Column:
    campaign = play.state
    army = campaign.own_army(play.actor, typed)
    parties = [army, foe(campaign, army, enemy)] if enemy else [army]
    return Column([Levy(each.name, _troops(each).name, _troops(each)) for each in parties], RULES)


def arrive(play: Play[Battle], column: Column, typed: str | None) -> list[tuple[str, str]]:
    """Draw up an army on the side that is named or is its nation's, and its enemy on another."""
    battle, first = play.state, column.levies[0].troops
    guests.admit(play, RULES, sum(len(levy.troops.companies) for levy in column.levies))
    forces = storming.tactical(battle)
    ours = guests.side(play, typed or (first.nation if first.nation in battle.sides() else None))
    placed = []
    sides = (ours, *(side for side in battle.sides() if side != ours))
    for levy, side in zip(column.levies, sides, strict=False):
        host: Host = levy.troops
        roll = field.deploy(forces, host, side)
        if isinstance(host, Army) and (host.wagons or host.fortified):
            forces.terms(side).camp = Camp.FORTIFIED if host.fortified else Camp.OPEN
        soldiers = sum(company.count for company in field.fit(host))
        text = f"{host.name} takes the field for {side}: {soldiers:,} in {len(roll)} units."
        play.report.add(Weight.NEWS, text, *forces.units[-len(roll) :])
        placed.append((side, json.dumps(roll)))
    reassess(battle, play.report)
    return placed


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
    _troops(army)
    fed = supply.source(campaign, army) or not army.train.mouths
    return Investment(
        besiegers=_copy(army),
        garrison=_copy(garrison[0]) if garrison else Host(name=town.nation),
        town=town.name,
        population=town.population,
        port=town.port,
        season=campaign.date.season,
        dry=town.dry,
        food=None if fed else army.train.days(army.rations),
    )


def to_siege(play: Play[Campaign], typed: str) -> Column:
    """Send an army against a settlement, whose armies join under the first of their generals."""
    campaign, army = play.state, play.state.own_army(play.actor, typed)
    town = campaign.town(investment(campaign, typed).town)
    with keeping(play) as books:
        for other in campaign.garrison(town)[1:]:
            armies.join(books, other, list(other.companies), campaign.garrison(town)[0])
    within = [town.name, *(each.name for each in campaign.garrison(town))]
    others = [Levy(name, name, None) for name in within]
    for each in (army, *campaign.garrison(town)):
        each.lived = max(each.lived, campaign.day)
    given = investment(campaign, typed)
    return Column([Levy(army.name, army.name, given), *others], "siege")
