"""Raising tribal, feudal, citizen, professional and mercenary armies."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import NAME_LIMIT, refusing
from bot.core.soldier import Soldier
from bot.core.wording import free_name
from bot.rules.campaign import levies, pay, payday
from bot.rules.campaign.books import Books, keeping
from bot.rules.campaign.pieces import Army, Town
from bot.rules.campaign.state import ARMY_LIMIT, UNIT_LIMIT, Campaign
from bot.rules.hosts.calendar import MONTH
from bot.rules.hosts.host import COMPANY_LIMIT, Service
from bot.rules.squares.sizes import usual_count

TRAINING = 4 * MONTH


@dataclass(frozen=True, slots=True)
class Draft:
    soldier: Soldier
    count: int

    @property
    def units(self) -> list[int]:
        """Give the sizes of its units, which are as even as can be and fit one card each."""
        units = ceil(self.count / usual_count(self.soldier))
        size, larger = divmod(self.count, units)
        return [size + 1] * larger + [size] * (units - larger)

    def __str__(self) -> str:
        return f"{self.count:,} {self.soldier.name}"


def levy(service: Service, count: int, troops: Mapping[str, Soldier]) -> list[Draft]:
    return [Draft(troops[name], n) for name, n in levies.make_up(service, count).items()]


def usual_service(campaign: Campaign, town: Town) -> Service:
    if town.tax:
        return Service.FEUDAL
    return Service.TRIBAL if campaign.owner(town).tribal else Service.CITIZEN


def available(campaign: Campaign, town: Town) -> int:
    """Count those whom a settlement can still levy, allowing for all who are under arms."""
    serving = campaign.under_arms(town)
    most = levies.most(usual_service(campaign, town), town.population + serving)
    return max(0, most - serving)


@dataclass(frozen=True, slots=True)
class Muster:
    """A call to arms, as it was typed."""

    town: str
    service: Service | None = None
    troop: Soldier | None = None
    count: int | None = None
    army: str | None = None
    free: bool = False
    """The GM's gift: it is trained, and takes neither gold nor people."""


@action(Kind.CHANGE, gm_only=False)
def muster(play: Play[Campaign], call: Muster, troops: Mapping[str, Soldier]) -> str:
    campaign = play.state
    town = campaign.own_town(play.actor, call.town)
    service = call.service or (
        Service.PROFESSIONAL if call.troop else usual_service(campaign, town)
    )
    if call.free and not play.actor.gm:
        raise Refusal("Only the GM can muster troops for free.")
    campaign.require_home(town.name)
    if not call.free:
        _require_custom(campaign, town, service)
    drafts = _drafts(campaign, town, service, call, troops)
    army = _army_for(play, town, call.army)
    _require_room(campaign, army, drafts)
    with keeping(play) as books:
        cost = 0 if call.free else _pay_for(books, army, service, drafts)
        count = sum(draft.count for draft in drafts)
        drawn = service is not Service.MERCENARY and not call.free
        if drawn and count >= town.population:
            raise Refusal(f"{town.name} has only {town.population:,} people. Muster fewer.")
        training = TRAINING if drawn and service is Service.PROFESSIONAL else 0
        for draft in drafts:
            for size in draft.units:
                company = army.enlist(draft.soldier, size)
                company.service, company.training = service, training
                company.home = town.name if drawn else None
        books.tell(
            f"{army.name} musters {names.listing(map(str, drafts))} at {town.name}"
            + f", for {cost:,} gp" * bool(cost)
            + ". They need four months of training" * bool(training)
            + "."
        )
        if drawn:
            books.resettle(town, -count)
        else:
            books.count(army.nation, count, f"{army.name}: {'given' if call.free else 'hired'}")
    return f"mustered {count:,} at {town.name}"


def _require_custom(campaign: Campaign, town: Town, service: Service) -> None:
    """Refuse a kind of army that this people does not keep."""
    nation, usual = campaign.owner(town), usual_service(campaign, town)
    if town.building:
        raise Refusal(f"{town.name} is still being built, for {town.building} more months.")
    if service.levied and service is not usual:
        raise Refusal(f"{town.name} raises a {usual} levy, not a {service} one.")
    if nation.tribal and service is Service.PROFESSIONAL:
        raise Refusal(f"{nation.name} is tribal, and keeps no standing army. Call a tribal levy.")
    rival = {Service.CITIZEN: Service.PROFESSIONAL, Service.PROFESSIONAL: Service.CITIZEN}
    for army in campaign.armies_of(nation):
        if any(company.service is rival.get(service) for company in army.companies):
            raise Refusal(
                "A nation has a citizen army or a professional one, not both. To switch, first "
                f"disband the {rival[service]} units of {army.name}."
            )


def _drafts(
    campaign: Campaign, town: Town, service: Service, call: Muster, troops: Mapping[str, Soldier]
) -> list[Draft]:
    if not service.levied or (call.troop and call.free):
        if not call.troop:
            raise Refusal(
                f"Name the troop that is to serve as {service} soldiers, such as Pikemen."
            )
        return [Draft(call.troop, call.count or usual_count(call.troop))]
    if call.troop:
        raise Refusal(f"A {service} levy brings its own mix of troops, so leave out the troop.")
    most = available(campaign, town)
    count = call.count or most
    if not count or (count > most and not call.free):
        raise Refusal(
            f"{town.name} can levy {most:,} more: one in {levies.LEVIES[service].one_in} of its "
            f"people, less the {campaign.under_arms(town):,} who are under arms."
        )
    return levy(service, count, troops)


def _army_for(play: Play[Campaign], town: Town, typed: str | None) -> Army:
    """Find the army that is named, or else the garrison. Failing that, raise a new one."""
    campaign = play.state
    here = [army for army in campaign.garrison(town) if not campaign.is_away(army)]
    if not typed and here:
        return here[0]
    if typed and any(names.fold(army.name) == names.fold(typed) for army in campaign.armies):
        army = campaign.own_army(play.actor, typed)
        if not any(army is each for each in here):
            raise Refusal(f"{army.name} is not stationed in {town.name}. Give a new army's name.")
        return army
    name = typed or free_name(f"Army of {town.name}"[:NAME_LIMIT], campaign.taken())
    return new_army(campaign, name, town.nation, town.name)


def new_army(campaign: Campaign, name: str, nation: str, at: str) -> Army:
    if len(campaign.armies) >= ARMY_LIMIT:
        raise Refusal(f"A campaign has at most {ARMY_LIMIT} armies. Merge or disband one first.")
    campaign.require_free(name)
    with refusing("That army cannot be raised"):
        campaign.armies.append(Army(name=name, nation=nation, at=at))
    return campaign.armies[-1]


def _require_room(campaign: Campaign, army: Army, drafts: Sequence[Draft]) -> None:
    units = sum(ceil(draft.count / usual_count(draft.soldier)) for draft in drafts)
    in_all = sum(len(each.companies) for each in campaign.armies)
    room = min(COMPANY_LIMIT - len(army.companies), UNIT_LIMIT - in_all)
    if units > room:
        raise Refusal(
            f"That makes {units:,} units, and there is room for {room:,}: an army has at most "
            f"{COMPANY_LIMIT} and a campaign {UNIT_LIMIT:,}. Give a smaller count."
        )


def price(service: Service, drafts: Sequence[Draft]) -> tuple[int, int]:
    """Give the cost of arming these soldiers, and of a month's pay when they draw it."""
    own_arms = service is not Service.PROFESSIONAL
    arms = 0 if own_arms else sum(pay.equipment(each.soldier) * each.count for each in drafts)
    units = ((each.soldier, *sizes) for each in drafts for sizes in Counter(each.units).items())
    return arms, sum(n * pay.wages(soldier, service, size) for soldier, size, n in units)


def _pay_for(books: Books, army: Army, service: Service, drafts: Sequence[Draft]) -> int:
    arms, wages = price(service, drafts)
    wages *= payday.is_paid(service, books.campaign.date)
    nation = books.campaign.owner(army)
    return books.spend(nation, army.name, {"arms and armor": arms, "the first month's pay": wages})
