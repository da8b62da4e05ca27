"""Splitting, merging and disbanding armies."""

import re

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.rules.campaign.books import Books, keeping
from bot.rules.campaign.mustering import new_army
from bot.rules.campaign.pieces import Army
from bot.rules.campaign.state import Campaign
from bot.rules.hosts.host import COMPANY_LIMIT, ENGINE_LIMIT, NO_GENERAL, Company, Service

_SHARED = (
    *("foraging", "supply_line", "line_cut", "camp", "dug_on", "latrines", "healers"),
    *("still", "lived", "spirit", "decimation"),
)
"""What a detachment has in common with the army that it leaves."""


def pick(army: Army, typed: str | None) -> list[Company]:
    """Read a list of units, troops or services. Nothing, or "all", is the whole army."""
    if not typed or names.fold(typed) == "all":
        return list(army.companies)
    groups = choices(army)
    exact = names.fold(typed) in map(names.fold, groups)
    parts = [typed] if exact else filter(str.strip, re.split("[,;]", typed))
    picked = {each.name for part in parts for each in groups[names.find(part, groups, "unit")]}
    if not picked:
        raise Refusal(f"Name some units of {army.name}, with commas between, or “all”.")
    return [company for company in army.companies if company.name in picked]


def choices(army: Army) -> dict[str, list[Company]]:
    groups: dict[str, list[Company]] = {}
    for company in army.companies:
        groups.setdefault(f"all {company.service}", []).append(company)
        groups.setdefault(f"all {company.troop}", []).append(company)
    return groups | {company.name: [company] for company in army.companies}


@action(Kind.CHANGE, gm_only=False)
def transfer(
    play: Play[Campaign], typed: str, units: str | None, to: str, laden: bool = True
) -> str:
    """Move units to a new army or one in the same place, if `laden` with their share of baggage."""
    campaign = play.state
    army = campaign.own_army(play.actor, typed)
    moving = pick(army, units)
    if any(names.fold(each.name) == names.fold(to) for each in campaign.armies):
        other = campaign.own_army(play.actor, to)
    else:
        other = new_army(campaign, to, army.nation, army.at)
        other.march = army.march and army.march.model_copy()
        for shared in _SHARED:
            setattr(other, shared, getattr(army, shared))
    if other is army or (other.nation, other.at, other.march) != (army.nation, army.at, army.march):
        raise Refusal(
            f"Units can join only another army of {army.nation} that is with {army.name}."
        )
    with keeping(play) as books:
        join(books, army, moving, other, laden)
    return f"moved units to {other.name}"


def join(books: Books, army: Army, moving: list[Company], other: Army, laden: bool = True) -> None:
    if len(other.companies) + len(moving) > COMPANY_LIMIT:
        raise Refusal(f"An army has at most {COMPANY_LIMIT} units. Move fewer.")
    count, whole = sum(company.count for company in moving), army.soldiers
    for store in ("wagons", "rations", "followers") if laden else ():
        share = getattr(army, store) * count // max(1, whole)
        setattr(army, store, getattr(army, store) - share)
        setattr(other, store, getattr(other, store) + share)
    for company in moving:
        joined = other.enlist(army.soldier(company), company.count, company.name)
        other.companies[-1] = company.model_copy(
            update={"name": joined.name, "troop": joined.troop}
        )
        company.strength = 0
    other.lived = max(other.lived, army.lived)
    if count == whole:
        other.general = army.general if other.general == NO_GENERAL else other.general
        if laden:
            other.engines, army.engines = [*other.engines, *army.engines], []
        if len(other.engines) > ENGINE_LIMIT:
            raise Refusal(f"An army has at most {ENGINE_LIMIT} engines, so these two cannot merge.")
    books.tell(f"{count:,} soldiers of {army.name} join {other.name}.")
    books.strike_off(army)


@action(Kind.CHANGE, gm_only=False)
def disband(play: Play[Campaign], typed: str, units: str | None) -> str:
    """Send soldiers back to where they were raised, or else to their nation's first settlement."""
    campaign = play.state
    army = campaign.own_army(play.actor, typed)
    open_towns = [t for t in campaign.towns_of(campaign.owner(army)) if not campaign.is_away(t)]
    going: dict[str | None, int] = {}
    for company in pick(army, units):
        homes = [town for town in open_towns if town.name == company.home] or open_towns
        home = homes[0].name if homes and company.service is not Service.MERCENARY else None
        going[home] = going.get(home, 0) + company.harm(company.strength)
    with keeping(play) as books:
        for home, count in going.items():
            where = f"go home to {home}" if home else "are paid off, and leave"
            books.tell(f"{count:,} soldiers of {army.name} {where}.")
            if town := campaign.called(home):
                books.resettle(town, count)
            else:
                books.count(army.nation, -count, f"{army.name}: dismissed")
        books.strike_off(army)
    return f"disbanded units of {army.name}"
