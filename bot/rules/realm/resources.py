"""Buying resources, passing them on, and keeping them in store. Also ships."""

from fractions import Fraction

from bot.core import names
from bot.core.errors import Refusal
from bot.core.soldier import Mount
from bot.rules.armies import RESOURCES, Army, Resource
from bot.rules.armies.army import DISBANDS_AT
from bot.rules.domain import amount
from bot.rules.realm.buildings import QUARTERS, WATERFRONT, a
from bot.rules.realm.state import LIST_LIMIT, WEEK, Realm, Regiment, Spare
from bot.rules.realm.terms import Terms, Turn, deed, say

SHIP_PRICE, SHIP_UPKEEP = 10, 1
STORES, ABANDON = "stores", "abandon"
BATTERY = Resource.SIEGE_ENGINES


def resource_called(typed: str) -> Resource:
    usual = names.fold(typed).replace("armour", "armor").replace("battery", "engines")
    return names.find(usual, Resource, "resource")


def carried(army: Army) -> list[Resource]:
    return [resource for resource in Resource if army.has(resource)]


def order(terms: Terms, army: Army, resource: Resource, mount: Mount | None = None) -> int:
    """Add one purchase to the terms, and give the weeks of training that it takes."""
    realm, outfit = terms.realm, RESOURCES[resource]
    brewers = ("brew potion" in each.army.abilities for each in realm.armies)
    if not (resource is Resource.HEALING_POTIONS and any(brewers)):
        missing = [group for group in outfit.buildings if not realm.has(*group)]
        wanted = names.listing(names.listing(map(a, group), "or") for group in missing)
        terms.need(not missing, f"it needs {wanted}")
    terms.cost(army.price(resource, mount), f"{resource} for {army.name}")
    return outfit.training_weeks


def spare_for(realm: Realm, army: Army, resource: Resource, mount: Mount | None) -> Spare | None:
    fitting = [each for each in realm.stores if _fits(each, army) and each.resource is resource]
    wanted = (each for each in fitting if mount in (None, each.mount))
    return min(wanted, key=lambda each: each.size.rank, default=None)


def _fits(spare: Spare, army: Army) -> bool:
    return RESOURCES[spare.resource].flat or spare.size.rank >= army.size.rank


@deed()
def equip(
    play: Turn, army: str, typed: str, mount: Mount | None = None, waive: str | None = None
) -> str:
    """Take a resource from the stores if they have it, or else buy it."""
    realm, terms = play.state, Terms.of(play, waive)
    regiment, resource = realm.at_home(army), resource_called(typed)
    if spare := spare_for(realm, regiment.army, resource, mount):
        realm.stores.remove(spare)
        _hand_over(terms, regiment, spare)
    else:
        _fit_out(terms, regiment, resource, mount)
        order(terms, regiment.army, resource, mount)
    terms.settle(f"{regiment.name} cannot have {resource}")
    when = ", to be issued when it is trained" * (regiment.recruits and not regiment.mercenary)
    say(play, f"{regiment.name} gets {resource}{' from the stores' * bool(spare)}{when}.")
    return f"gave {regiment.name} {resource}"


def _fit_out(terms: Terms, regiment: Regiment, resource: Resource, mount: Mount | None) -> None:
    army, outfit = regiment.army, RESOURCES[resource]
    if outfit.replaces and army.has(outfit.replaces):
        store(terms.realm, _strip(army, outfit.replaces))
    if army.size.rank < outfit.least_size.rank and not army.has(resource):
        terms.need(False, f"it needs to be at least {outfit.least_size}")
        army.resources[resource] = 1
    else:
        army.equip(resource, mount)
    regiment.days_to_ready += terms.days(outfit.training_weeks * WEEK)


def _hand_over(terms: Terms, regiment: Regiment, spare: Spare) -> None:
    held = regiment.army.resources.get(spare.resource, 0)
    _fit_out(terms, regiment, spare.resource, spare.mount)
    if RESOURCES[spare.resource].doses:
        regiment.army.resources[spare.resource] = held + spare.number


def _strip(army: Army, resource: Resource) -> Spare:
    if not army.has(resource):
        raise Refusal(f"{army.name} has no {resource}.")
    number = army.resources.pop(resource, 1)
    worth = army.price(resource) * number / (RESOURCES[resource].doses or 1)
    spare = Spare(resource=resource, size=army.size, number=number, worth=worth)
    if resource is Resource.MOUNTS:
        unhorsed = Army.model_validate(dict(army) | {"mount": None, "wounds": 0})
        spare.mount, army.mount = army.mount, None
        army.wounds = min(army.wounds, unhorsed.max_hp - 1)
    return spare


def store(realm: Realm, spare: Spare) -> None:
    """Put a resource by. What there is no room for is sold."""
    homeless = spare.resource is BATTERY and not realm.has(*QUARTERS)
    if homeless or len(realm.stores) >= LIST_LIMIT:
        realm.book(spare.worth / 2, f"selling {spare.name}")
    else:
        realm.stores.append(spare)


def store_all(realm: Realm, army: Army) -> None:
    for resource in reversed(carried(army)):
        if resource is Resource.MOUNTS:
            worth = army.price(resource)
            store(realm, Spare(resource=resource, size=army.size, mount=army.mount, worth=worth))
        else:
            store(realm, _strip(army, resource))


def detach_battery(realm: Realm, army: Army) -> None:
    if army.has(BATTERY):
        store(realm, _strip(army, BATTERY))


@deed()
def unequip(play: Turn, army: str, typed: str, to: str = STORES, waive: str | None = None) -> str:
    """Parting with anything but a siege battery costs an army 1 Morale, unless it is abandoned."""
    realm, terms = play.state, Terms.of(play, waive)
    giver, resource = realm.at_home(army), resource_called(typed)
    terms.need(not giver.mercenary, "mercenaries keep their gear")
    to = names.find(to, [STORES, ABANDON, *realm.roll().values()], "army")
    spare, battery = _strip(giver.army, resource), resource is BATTERY
    if to == ABANDON:
        if battery:
            rest_of_period = 1 - Fraction(realm.day % giver.pay_period, giver.pay_period)
            giver.due += giver.army.upkeep(resource) * giver.pay_rate * rest_of_period
        say(play, f"{giver.name} abandons its {resource}.")
    elif to == STORES:
        terms.need(
            not battery or realm.has(*QUARTERS), "a battery needs an army building or a Fort"
        )
        realm.stores.append(spare)
        say(play, f"{giver.name} leaves its {resource} in the stores.")
    else:
        taker = realm.at_home(to)
        terms.need(_fits(spare, taker.army), f"{taker.name} is larger")
        _hand_over(terms, taker, spare)
        say(play, f"{giver.name} gives its {resource} to {taker.name}.")
    if to != ABANDON and not battery:
        terms.need(realm.morale(giver) - 1 > DISBANDS_AT, "the loss of Morale would disband it")
        giver.army.morale = max(DISBANDS_AT, giver.army.morale - 1)
        say(play, f"Its Morale falls to {realm.morale(giver):+}.")
    terms.require(f"{giver.name} cannot part with its {resource}")
    return f"took {resource} from {giver.name}"


@deed()
def sell(play: Turn, typed: str) -> str:
    realm = play.state
    name = names.find(typed, {each.name for each in realm.stores}, "stored resource")
    spare = next(each for each in realm.stores if each.name == name)
    realm.stores.remove(spare)
    realm.book(spare.worth / 2, f"selling {name}")
    return f"sold {name}"


@deed()
def drink(play: Turn, army: str) -> str:
    regiment = play.state.at_home(army)
    drinker, potions = regiment.army, Resource.HEALING_POTIONS
    if not drinker.has(potions) or not drinker.wounds:
        raise Refusal(f"{drinker.name} has no {'wounds' if drinker.has(potions) else potions}.")
    drinker.spend(potions)
    drinker.wounds = max(0, drinker.wounds - max(1, int(2 * drinker.acr)))
    regiment.due += drinker.dose_cost(potions)
    cost = f"That adds {amount(drinker.dose_cost(potions))} BP to its next pay"
    say(play, f"{drinker.name} drinks, and has {drinker.hp} of {drinker.max_hp} hp. {cost}.")
    return f"healed {drinker.name}"


@deed()
def build_ships(play: Turn, number: int, waive: str | None = None) -> str:
    """Build ships or, below 0, give them up."""
    realm, terms = play.state, Terms.of(play, waive)
    idle = realm.ships - realm.ships_at_sea
    if not number or -number > idle:
        raise Refusal(f"Give a number of ships to build, or down to {-idle} to give up idle ones.")
    if number > 0:
        terms.need(realm.has(WATERFRONT), f"it needs {a(WATERFRONT)}")
        terms.cost(Fraction(SHIP_PRICE * number), "building ships")
    terms.settle(f"{realm.name} cannot build that")
    realm.ships += number
    say(play, f"Ships: {realm.ships}, of which {realm.ships_berthed} in berths.")
    return "built ships" if number > 0 else "gave up ships"
