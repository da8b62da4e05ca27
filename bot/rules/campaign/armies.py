"""A ruler's orders to an army: its supplies, its engines, its general and its make-up."""

import re
from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.soldier import Leader
from bot.rules.campaign import baggage, pay, supply
from bot.rules.campaign.books import Books, keeping
from bot.rules.campaign.mustering import new_army
from bot.rules.campaign.state import Army, Campaign
from bot.rules.fortifications.engines import Engine
from bot.rules.hosts.host import COMPANY_LIMIT, ENGINE_LIMIT, NO_GENERAL, Company, Service

NOWHERE = "none"
_SHARED = (
    *("foraging", "supply_line", "line_cut", "camp", "dug_on", "latrines", "healers"),
    *("still", "lived", "spirit", "decimation"),
)
"""What a detachment has in common with the army that it leaves."""
PLAYERS_GENERAL = {"level": 5, "charisma": 18}
"""The most that a ruler can give a general without the GM."""


@action(Kind.CHANGE, gm_only=False)
def provision(
    play: Play[Campaign],
    typed: str,
    days: int | None = None,
    line: str | None = None,
    forage: bool | None = None,
) -> str:
    """Settle how an army eats. Given nothing else, it fills its wagons."""
    campaign = play.state
    army = campaign.own_army(play.actor, typed)
    with keeping(play) as books:
        if forage is not None:
            army.foraging = forage
            how = "lives off the land, which slows its march" if forage else "stops foraging"
            books.tell(f"{army.name} {how}.")
        if line:
            _open_line(books, army, line)
        if days is not None or (forage is None and not line):
            _outfit(books, army, days)
        elif army.supply_line and line and not army.wagons:
            _outfit(books, army, 0)
    return f"supplied {army.name}"


def _open_line(books: Books, army: Army, typed: str) -> None:
    campaign = books.campaign
    if names.fold(typed) == NOWHERE:
        army.supply_line = None
        books.tell(f"{army.name} has no supply line.")
        return
    own = campaign.towns_of(campaign.owner(army))
    town = names.find(typed, own, f"settlement of {army.nation}", lambda each: each.name)
    campaign.require_home(town.name)
    army.supply_line = town.name
    cut = " But its line is cut, until the GM opens it." * army.line_cut
    books.tell(f"{town.name} will send {army.name} its food in the field.{cut}")


@action(Kind.CHANGE)
def cut_line(play: Play[Campaign], typed: str, cut: bool) -> str:
    """Rule that the enemy holds an army's supply line, or has lost it."""
    army = play.state.army(typed)
    army.line_cut = cut
    play.report.add(Weight.NEWS, f"The supply line of {army.name} is {'cut' if cut else 'open'}.")
    return f"{'cut' if cut else 'opened'} a supply line"


def _outfit(books: Books, army: Army, days: int | None) -> None:
    """Buy the wagons that an army lacks, and rations for so many days or until they are full."""
    supply.require_market(books.campaign, army)
    followers = max(army.followers, baggage.followers_for(army))
    wagons = max(army.wagons, baggage.train_of(army, followers).wagons)
    train = baggage.train_of(army, followers, wagons)
    if not train.mouths:
        raise Refusal(f"Nobody in {army.name} eats, so it needs no supplies.")
    most = train.days(train.capacity)
    if days is not None and days > most:
        raise Refusal(
            f"Its wagons hold food for {most} days, since the horses eat too. For longer, give "
            f"{army.name} a supply_line."
        )
    rations = max(0, train.mouths * (most if days is None else days) - army.rations)
    bill = {
        f"{wagons - army.wagons:,} wagons": (wagons - army.wagons) * baggage.WAGON_PRICE,
        f"{rations:,} rations": baggage.price_of(rations),
    }
    gold = books.spend(books.campaign.owner(army), army.name, bill)
    army.followers, army.wagons, army.rations = followers, wagons, army.rations + rations
    books.tell(
        f"{army.name} spends {gold:,} gp. It has {wagons:,} wagons, {followers:,} followers and "
        f"food for {train.days(army.rations)} days. Its {train.mouths:,} mouths eat "
        f"{train.daily_cost:,} gp a day in the field."
    )


@action(Kind.CHANGE, gm_only=False)
def buy_engines(play: Play[Campaign], typed: str, design: dict[str, Any], count: int) -> str:
    campaign = play.state
    army = campaign.own_army(play.actor, typed)
    supply.require_market(campaign, army)
    with refusing("That engine cannot be built"):
        engine = Engine(**design)
    if len(army.engines) + count > ENGINE_LIMIT:
        raise Refusal(
            f"An army has at most {ENGINE_LIMIT} engines, and this has {len(army.engines)}."
        )
    crews = baggage.crews(army)
    army.engines += [engine.model_copy() for _ in range(count)]
    bill = {
        f"{count} × {engine}": count * engine.price,
        "the engineers' first pay": (baggage.crews(army) - crews) * pay.ENGINEER,
    }
    with keeping(play) as books:
        gold = books.spend(campaign.owner(army), army.name, bill)
        books.tell(f"{army.name} buys {count} × {engine}, for {gold:,} gp.")
    return f"bought engines for {army.name}"


@action(Kind.CHANGE, gm_only=False)
def appoint(play: Play[Campaign], typed: str, figures: dict[str, Any]) -> str:
    army = play.state.own_army(play.actor, typed)
    for figure, most in () if play.actor.gm else PLAYERS_GENERAL.items():
        if figures.get(figure, 0) > most:
            raise Refusal(f"Only the GM can give a general a {figure} above {most}.")
    with refusing("A general cannot have that"):
        army.general = Leader(**dict(army.general) | figures)
    text = (
        f"{army.general.name} leads {army.name}, with a Leadership Rating of {army.leadership:+}."
    )
    play.report.add(Weight.NEWS, text)
    return f"gave {army.name} a general"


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
    campaign.audit()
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
