"""Combining, splitting, reforming and disbanding armies."""

from fractions import Fraction
from math import floor

from bot.core import names
from bot.core.errors import Refusal
from bot.core.report import Weight
from bot.rules.armies import RESOURCES, Army
from bot.rules.armies.army import DISBANDS_AT
from bot.rules.realm import officers
from bot.rules.realm.estate import quarters_for
from bot.rules.realm.raising import enrol, free_name
from bot.rules.realm.resources import BATTERY, carried, detach_battery, store_all
from bot.rules.realm.state import FIELD, Realm, Regiment
from bot.rules.realm.terms import Terms, Turn, deed, say


def dissolve(realm: Realm, regiment: Regiment) -> None:
    """Send the soldiers home, their commander to the corps and their gear to the stores."""
    officers.relieve(realm, regiment)
    realm.armies.remove(regiment)
    realm.levy(-regiment.manpower, f"disbanding {regiment.name}")
    if not regiment.mercenary:
        store_all(realm, regiment.army)


def desert_if_broken(play: Turn, regiment: Regiment) -> None:
    realm = play.state
    if realm.morale(regiment) <= DISBANDS_AT and regiment.key not in realm.away:
        say(play, f"{regiment.name} disbands: its Morale is {DISBANDS_AT}.", weight=Weight.TURNING)
        dissolve(realm, regiment)


@deed()
def disband(play: Turn, army: str) -> str:
    realm = play.state
    regiment = realm.at_home(army)
    realm.book(-min(max(regiment.due, Fraction(0)), realm.treasury), f"last pay of {regiment.name}")
    say(play, f"{regiment.name} is disbanded.")
    dissolve(realm, regiment)
    return f"disbanded {regiment.name}"


def _health(army: Army) -> Fraction:
    return Fraction(army.hp, army.max_hp)


def _resized(army: Army, sizes: int, health: Fraction, **changes: object) -> Army:
    size = army.size.shifted(sizes)
    if not size:
        raise Refusal(f"No army is {'larger' if sizes > 0 else 'smaller'} than {army.size}.")
    new = Army.model_validate(army.model_dump() | {"size": size} | changes)
    new.wounds = new.max_hp - max(1, floor(new.max_hp * health))
    return new


def _reformed(play: Turn, old: Regiment, army: Army, **terms: object) -> Regiment:
    """Enrol what an army has become. It has a new key, as no battle's result now fits it."""
    realm = play.state
    new = enrol(play, army, **{k: v for k, v in old if k != "army"} | terms)
    sites = [site for site in quarters_for(realm, new) if site.name == new.station]
    if new.quartered and not (sites and realm.vacant(sites[0]) >= 0):
        new.station = FIELD
    if army.size.rank < RESOURCES[BATTERY].least_size.rank:
        detach_battery(realm, army)
    morale = realm.morale(new)
    say(play, f"{army.name}: {army.size}, ACR {army.acr}, {army.hp} hp, Morale {morale:+}.")
    return new


def _ready(terms: Terms, regiment: Regiment, morale_lost: int = 0) -> None:
    terms.need(not regiment.days_to_ready, f"{regiment.name} is not trained and ready")
    morale = terms.realm.morale(regiment) - morale_lost
    terms.need(morale > DISBANDS_AT, "the loss of Morale would disband it")


@deed()
def combine(play: Turn, army: str, other: str, waive: str | None = None) -> str:
    """The first keeps its name and its commander."""
    realm, terms = play.state, Terms.of(play, waive)
    first, second = realm.at_home(army), realm.at_home(other)
    if first is second:
        raise Refusal("Name two different armies.")
    one, two = first.army, second.army
    alike = (one.troop.casefold(), first.mercenary) == (two.troop.casefold(), second.mercenary)
    terms.need(alike, "they need to be the same kind of troops")
    terms.need(one.size is two.size, "they need to be the same size")
    _ready(terms, first)
    _ready(terms, second)
    terms.require(f"{one.name} and {two.name} cannot combine")
    detach_battery(realm, two)
    shared = {r: min(n, two.resources[r]) for r, n in one.resources.items() if r in two.resources}
    whole = _resized(
        one,
        1,
        (_health(one) + _health(two)) / 2,
        morale=(one.morale + two.morale) // 2,
        tactics=[each for each in one.tactics if each in two.tactics],
        resources=shared | {BATTERY: 1} if one.has(BATTERY) else shared,
        mount=one.mount if two.mount else None,
    )
    whole.boons[:] = [each for each in one.boons if each in two.boons]
    had = [*carried(one), *carried(two), *one.tactics, *two.tactics, *one.boons]
    kept = {*carried(whole), *whole.tactics, *whole.boons}
    if lost := names.listing(each for each in dict.fromkeys(had) if each not in kept):
        say(play, f"Only what both had is kept, so it loses {lost}.")
    officers.relieve(realm, second)
    realm.armies = [each for each in realm.armies if each is not first and each is not second]
    summed = {f: getattr(first, f) + getattr(second, f) for f in ("manpower", "due", "arrears")}
    worst = ("neglect", "shaken", "diseased", "sickness", "pay_rate")
    afflictions = {field: max(getattr(first, field), getattr(second, field)) for field in worst}
    _reformed(play, first, whole, **summed, **afflictions)
    return f"combined {one.name} and {two.name}"


@deed()
def split(
    play: Turn,
    army: str,
    name: str | None = None,
    officer: str | None = None,
    waive: str | None = None,
) -> str:
    realm, terms = play.state, Terms.of(play, waive)
    old = realm.at_home(army)
    called = free_name(realm, name or old.name, bool(name))
    leader = old.army.commander if old.mercenary else officers.pick(terms, officer)
    _ready(terms, old, 1)
    terms.require(f"{old.name} cannot split")
    realm.officers = [each for each in realm.officers if each is not leader]
    realm.armies.remove(old)
    health, morale = _health(old.army), max(DISBANDS_AT, old.army.morale - 1)
    first = _resized(old.army, -1, health, morale=morale)
    second = _resized(old.army, -1, health, morale=morale, name=called, commander=leader)
    second.resources.pop(BATTERY, None)
    halves = {field: getattr(old, field) / 2 for field in ("manpower", "due", "arrears")}
    _reformed(play, old, first, **halves)
    _reformed(play, old, second, **halves, boons_earned=0, leader_absent=False)
    return f"split {old.name}"


@deed()
def reform(play: Turn, army: str, waive: str | None = None) -> str:
    realm, terms = play.state, Terms.of(play, waive)
    old = realm.at_home(army)
    terms.need(2 * _health(old.army) <= 1, "it needs to be at half its hit points or less")
    _ready(terms, old, 1)
    terms.require(f"{old.name} cannot reform")
    realm.armies.remove(old)
    smaller = _resized(old.army, -1, Fraction(1), morale=max(DISBANDS_AT, old.army.morale - 1))
    _reformed(play, old, smaller, manpower=min(old.manpower, smaller.size.modifier))
    return f"reformed {old.name}"
