"""The realm's own figures and buildings, and where its armies are stationed."""

import re
from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import refusing
from bot.core.wording import listed, plural
from bot.rules.domain.ledger import exact
from bot.rules.realm.buildings import QUARTERS, Site, a, building_called, holding
from bot.rules.realm.state import ABOARD, FIELD, ON_THE_MARCH, POSTS, Realm, Regiment
from bot.rules.realm.terms import Terms, Turn, deed, say

ANY_QUARTERS = "quarters"
_COUNTED = re.compile(r"(?:(\d{1,3})\s*[x×]?\s+)?(.*?)(?:\s+[x×](\d{1,3}))?", re.DOTALL)
_TOLD = {FIELD: "is in the field", ON_THE_MARCH: "is on the march", ABOARD: "is aboard ship"}


def found(name: str, figures: dict[str, Any], buildings: str = "") -> Realm:
    with refusing("The realm cannot be founded"):
        realm = Realm(name=name, **figures)
        for typed in listed(buildings):
            _build(realm, typed, 1, None)
    return realm


def _build(realm: Realm, typed: str, times: int, place: str | None) -> Site:
    """Add "2 garrisons" so many times. Below 0, that takes them away."""
    counted = _COUNTED.fullmatch(typed)
    assert counted
    new = Site(building=building_called(counted[2]), place=place)
    site = next(
        (each for each in realm.sites if names.fold(each.name) == names.fold(new.name)), None
    )
    had = site.count if site else 0
    count = had + times * int(counted[1] or counted[3] or 1)
    if count < 0:
        raise Refusal(f"{realm.name} has {f'only {had}' if had else 'no'} {new.name}.")
    if not site:
        realm.sites.append(site := new)
    site.count = count and Site(building=site.building, count=count).count
    realm.sites = [each for each in realm.sites if each.count]
    return site


@deed()
def build(play: Turn, buildings: str, count: int = 1, place: str | None = None) -> str:
    """Note buildings that the realm has gained or lost. Their price is the kingdom's business."""
    realm = play.state
    if not listed(buildings):
        raise Refusal("Name a building, or several with commas between: Smith, 2 Barracks.")
    for typed in listed(buildings):
        site = _build(realm, typed, count, place)
        say(play, f"{site.name}: {site.count or 'none'}.")
        for regiment in reversed(realm.armies):
            if regiment.station == site.name and realm.vacant(site) < 0:
                regiment.station = FIELD
                say(play, f"{regiment.name} has lost its quarters.")
    return "changed the buildings"


@deed(gm_only=True)
def book(play: Turn, typed: str, why: str) -> str:
    try:
        bp = exact(typed)
    except ValueError as error:
        raise Refusal(f"“{typed[:60]}” will not do: {error}.") from error
    terms = Terms(play.state)
    terms.cost(-bp, why)
    if not bp or terms.wanting:
        raise Refusal(f"That cannot be booked: {''.join(terms.wanting) or 'it is nothing'}.")
    terms.settle("")
    return "made an entry in the ledger"


def quarters_for(realm: Realm, regiment: Regiment) -> list[Site]:
    """List the buildings with room for an army, the smallest first."""
    return [
        site
        for kind in holding(QUARTERS, regiment.army.size)
        for site in realm.sites
        if site.building == kind and (realm.vacant(site) > 0 or regiment.station == site.name)
    ]


def whereabouts(regiment: Regiment) -> str:
    return _TOLD.get(regiment.station) or f"is quartered in the {regiment.station}"


@deed()
def station(play: Turn, army: str, where: str = ANY_QUARTERS, waive: str | None = None) -> str:
    realm, terms = play.state, Terms.of(play, waive)
    regiment = realm.at_home(army)
    housing = [site.name for site in realm.sites if site.building in QUARTERS]
    where = names.find(where, [ANY_QUARTERS, *POSTS, *housing], "station")
    if regiment.recruits:
        raise Refusal(
            f"{regiment.name} {'has yet to arrive' if regiment.awaited else 'is in training'}."
        )
    if where not in POSTS:
        free = [site.name for site in quarters_for(realm, regiment)]
        where = next(iter(free), where) if where == ANY_QUARTERS else where
        kinds = names.listing(map(a, holding(QUARTERS, regiment.army.size)), "or")
        terms.need(where in free, f"it needs {kinds} with no army in it")
    regiment.station = where
    if where == ABOARD:
        short = realm.ships_at_sea - realm.ships
        terms.need(short <= 0, f"the fleet is short by {plural(short, 'ship')}")
        terms.need(not realm.ships_arrears, "the ships are unpaid")
    terms.require(f"{regiment.name} cannot go there")
    period = "month" if regiment.quartered else "week"
    say(play, f"{regiment.name} {whereabouts(regiment)}, and is paid by the {period}.")
    return f"stationed {regiment.name}"
