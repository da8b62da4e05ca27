"""A realm and its armies, described as labelled lines."""

from fractions import Fraction

from bot.core import names
from bot.core.checks import Modifier, itemise
from bot.core.wording import Sheet, filled
from bot.rules.armies import RESOURCES, Commander, Resource
from bot.rules.domain import amount
from bot.rules.realm.estate import whereabouts
from bot.rules.realm.officers import ORDERS, lessons, merits
from bot.rules.realm.raising import RETRY_BONUS
from bot.rules.realm.resources import BATTERY, SHIP_UPKEEP, carried
from bot.rules.realm.state import WEEKS_IN_A_MONTH, Realm, Regiment, span


def monthly_upkeep(realm: Realm) -> Fraction:
    """Give what a month will cost if nothing changes."""
    costs = [(each.consumption, each.quartered) for each in realm.armies]
    costs += [(Fraction(SHIP_UPKEEP * realm.ships_berthed), True)]
    costs += [(Fraction(SHIP_UPKEEP * (realm.ships - realm.ships_berthed)), False)]
    batteries = sum(each.resource is BATTERY for each in realm.stores)
    costs += [(Fraction(RESOURCES[BATTERY].upkeep * batteries), True)]
    return sum((bp * (1 if monthly else WEEKS_IN_A_MONTH) for bp, monthly in costs), Fraction(0))


def realm_sheet(realm: Realm) -> Sheet:
    month = f"income {amount(realm.income)} and upkeep {amount(monthly_upkeep(realm))} a month"
    others = f"Economy {realm.economy:+} · Stability {realm.stability:+}"
    limit = "" if realm.building_actions is None else f" of {realm.building_actions}"
    unpaid = f", owed {amount(realm.ships_arrears)} BP" * bool(realm.ships_arrears)
    fleet = f"{realm.ships}: {realm.ships_berthed} in berths, {realm.ships_at_sea} with troops"
    retries = (
        f"{each.army.name} ({'next' if each.month == realm.month else 'this'} month)"
        for each in realm.attempts
    )
    lines = {
        "Treasury": f"{amount(realm.treasury)} BP · {month}",
        "Manpower": f"{amount(realm.manpower)} of {realm.most_manpower:,} · "
        f"{realm.population:,} people",
        "Loyalty": f"{realm.loyalty:+} · {others} · Control DC {realm.control_dc}",
        "Buildings": names.listing(
            (each.name + f" ×{each.count}" * (each.count > 1) for each in realm.sites), most=30
        )
        or "none: add them with /realm building",
        "Building actions": f"{realm.actions_used}{limit} used" * bool(realm.actions_used or limit),
        "Free officers": names.listing(each.name for each in realm.officers)
        or "none: add them with /realm officer add",
        "Captives": names.listing(f"{c.name} ({amount(c.ransom)} BP)" for c in realm.captives),
        "Ships": (fleet + unpaid) * bool(realm.ships),
        "Stores": names.listing(each.name for each in realm.stores),
        f"Retries at +{RETRY_BONUS}": names.listing(retries),
    }
    return filled(lines)


def situation(realm: Realm, regiment: Regiment) -> list[str]:
    """List where an army is, and whatever about it wants attention."""
    if post := realm.away.get(regiment.key):
        where = f"away at {post.place}"
    elif regiment.days_to_ready:
        doing = "arrives" if regiment.awaited else "trained"
        where = f"{doing} in {span(regiment.days_to_ready)}"
    else:
        where = whereabouts(regiment).removeprefix("is ")
    notes = {
        f"owed {amount(regiment.arrears)} BP": regiment.arrears,
        "no commander": not regiment.army.commander,
        "leader absent": regiment.leader_absent,
        "shaken": regiment.shaken,
        "diseased": regiment.diseased,
        f"{-regiment.sickness} OM and DV": regiment.sickness,
        "has something to learn": lessons(regiment),
    }
    return [where, *(note for note, holds in notes.items() if holds)]


def _cost(regiment: Regiment) -> str:
    if regiment.awaited:
        return "paid once it arrives"
    return f"{amount(regiment.consumption)} BP a {'month' if regiment.quartered else 'week'}"


def summary(realm: Realm, regiment: Regiment) -> str:
    army = regiment.army
    figures = f"ACR {army.acr} · {army.hp}/{army.max_hp} hp · Morale {realm.morale(regiment):+}"
    return f"{army.size.title()} · {figures} · {_cost(regiment)}"


def officer_line(officer: Commander) -> str:
    role = f", {officer.role}" if officer.role else ""
    figures = merits(officer)
    return " · ".join(filter(None, (officer.name + role, figures, names.listing(officer.boons))))


def army_sheet(realm: Realm, regiment: Regiment) -> Sheet:
    army = regiment.army
    gear = (
        f"{army.mount.name} mounts"
        if army.mount and each is Resource.MOUNTS
        else each + f" ×{army.resources[each]}" * bool(RESOURCES[each].doses)
        for each in carried(army)
    )
    speed = amount(army.speed / (1 + regiment.foraging))
    lines = {
        "Troops": f"{army.size.title()} army of {army.troop}" + ", mercenary" * regiment.mercenary,
        "Now": " · ".join(situation(realm, regiment)),
        "ACR": f"{army.acr} · {army.hp}/{army.max_hp} hp · OM {army.om:+} · DV {army.dv} · "
        f"speed {speed}",
        "Morale": itemise([Modifier(army.morale), *realm.grievances(regiment)]),
        "Commander": officer_line(army.commander) if army.commander else "",
        "Consumption": _cost(regiment)
        + f", with {amount(regiment.due)} run up" * (regiment.due > 0),
        "Resources": names.listing(gear),
        "Tactics": names.listing(army.tactics),
        "Abilities": names.listing(army.abilities),
        "Orders": "; ".join(told[1] for order, told in ORDERS.items() if getattr(regiment, order)),
    }
    return filled(lines)
