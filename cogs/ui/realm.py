"""A realm's sheet and its armies' panels, from which it can be run without typing."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from discord import ButtonStyle, SelectOption

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Action
from bot.core.soldier import Mount
from bot.library.troops import mounts
from bot.rules.armies import BOONS, RESOURCES, TACTICS, Resource, Tactic
from bot.rules.domain import amount
from bot.rules.realm import (
    Realm,
    Regiment,
    estate,
    officers,
    raising,
    resources,
    sheets,
    upkeep,
    war,
)
from bot.rules.realm.state import ABOARD, FIELD, MONTH, ON_THE_MARCH, WEEK
from bot.rules.realm.terms import Terms
from bot.table import Sitting
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.controls import MENU_LIMIT, control, menu_page, option, picked, turn_pages
from cogs.ui.desk import Desk
from cogs.ui.homecoming import told
from cogs.ui.keeping import people, show_ledger
from cogs.ui.panel import GOLD, Panel

ARMIES_ON_A_PAGE = 8
_STATIONS = {
    FIELD: "Paid weekly, and heals",
    ON_THE_MARCH: "Paid weekly, and does not heal",
    ABOARD: "A ship carries a Medium army",
}


def _labelled(lines: Mapping[str, str], size: int) -> str:
    return text.pages((text.shorten(line, 420) for line in text.labelled(lines)), size)[0]


async def sheet(sitting: Sitting[Realm], page: int = 0) -> Panel:
    realm = sitting.public
    panel = Panel(f"## {text.escape(realm.name)}\n-# {realm.date}", GOLD)
    panel.text(_labelled(sheets.realm_sheet(realm), 1300))
    shown, page, pages = menu_page(realm.armies, page, ARMIES_ON_A_PAGE)
    lines = (
        f"**{text.escape(each.name)}** · {text.escape(' · '.join(sheets.situation(realm, each)))}"
        f"\n-# {sheets.summary(realm, each)}"
        for each in shown
    )
    none = "None yet: `/realm raise` or `/realm hire` one, or `/realm enter` one that it has."
    panel.text(f"### Armies\n{text.pages(lines, 2100)[0] or none}")
    panel.text(f"-# {people(sitting)}")
    if shown:
        options = [option(each.name, each.key, sheets.summary(realm, each)) for each in shown]
        panel.row(pick_army.menu(sitting, "Open an army", options))
    if due := [each.army.name for each in realm.attempts if each.month < realm.month]:
        options = [option(name, name) for name in dict.fromkeys(due[:MENU_LIMIT])]
        panel.row(retry.menu(sitting, "Try a levy again", options))
    return panel.row(
        *_clock(sitting),
        show_ledger.button(sitting, "Ledger"),
        *turn_pages(turn_sheet, sitting, page, pages, of="armies"),
    )


desk = Desk(Realm, sheet, opened_by="found")


def _clock(sitting: Sitting[Realm]) -> list[Any]:
    wounded = any(each.army.wounds for each in sitting.public.armies)
    spans = {"Rest a day": 1} if wounded else {}
    spans |= {"Advance a week": WEEK, "Advance a month": MONTH}
    return [
        advance.button(sitting, label, days, style=ButtonStyle.primary)
        for label, days in spans.items()
    ]


@control("realm-page")
async def turn_sheet(call: Call, page: str) -> None:
    await call.show(await sheet(await desk.sit(call), int(page)))


@control("realm-advance", one_turn=True)
async def advance(
    call: Call, days: str | int, typed: str | None = None, waive: str | None = None
) -> None:
    outcome = await desk.act(call, typed, upkeep.advance(int(days), waive))
    await call.send(told(outcome).row(*_clock(outcome.sitting)))


@control("realm-retry")
async def retry(call: Call) -> None:
    await desk.do(call, None, raising.retry(picked(call, retry)[0]))


@control("realm-army")
async def pick_army(call: Call) -> None:
    await show_army(call, await desk.sit(call), f"#{picked(call, pick_army)[0]}")


async def show_army(call: Call, sitting: Sitting[Realm], typed: str) -> None:
    realm = sitting.own
    regiment = realm.regiment(typed)
    key = regiment.key
    panel = Panel(f"## {text.escape(regiment.name)}", GOLD)
    panel.text(_labelled(sheets.army_sheet(realm, regiment), text.PAGE))
    if key in realm.away or not sitting.record.seating.includes(sitting.visit.user):
        await call.show(panel)
        return
    menus = (
        (learn, "Learn a tactic or boon", _lessons(regiment)),
        (equip, "Buy a resource", _wares(realm, regiment)),
        (mount_up, "Give it mounts", _steeds(realm, regiment)),
        (station, "Station it", _stations(realm, regiment)),
        (lead, "Give it a commander", _officers(realm, regiment)),
    )
    for menu, prompt, options in menus:
        if options:
            panel.row(menu.menu(sitting, prompt, options[:MENU_LIMIT], key))
    army, absent = regiment.army, regiment.leader_absent
    buttons = {
        march.button(sitting, "March to battle here", key): not war.hindrance(regiment),
        pay.button(sitting, "Pay arrears", key): regiment.arrears,
        drink.button(sitting, "Drink a potion", key): army.wounds
        and army.has(Resource.HEALING_POTIONS),
        attend.button(
            sitting, f"Leader {'returns' if absent else 'leaves'}", key, int(not absent)
        ): (army.commander),
    }
    await call.show(panel.row(*(button for button, fits in buttons.items() if fits)))


def _lessons(regiment: Regiment) -> list[SelectOption]:
    return [
        option(
            each.capitalize(),
            each,
            TACTICS[each].help if isinstance(each, Tactic) else f"Boon: {BOONS[each].trait.help}",
        )
        for each in officers.lessons(regiment)
    ]


def _terms(realm: Realm, regiment: Regiment, resource: Resource, mount: Mount | None = None) -> str:
    """Give a resource's price, and its effect or whatever stands in the way."""
    army, terms = regiment.army, Terms(realm)
    if resources.spare_for(realm, army, resource, mount):
        return "in store"
    resources.order(terms, army, resource, mount)
    weekly = f", +{amount(army.upkeep(resource))} upkeep" * bool(army.upkeep(resource))
    about = "; ".join(terms.wanting) or RESOURCES[resource].trait.help
    return f"{amount(terms.price)} BP{weekly} · {about}"


def offers(realm: Realm, regiment: Regiment) -> dict[Resource, str]:
    """Give the terms of each resource that an army can take as it is."""
    found = {}
    for resource in Resource:
        with suppress(Refusal):
            regiment.army.model_copy(deep=True).equip(resource)
            found[resource] = _terms(realm, regiment, resource)
    return found


def _wares(realm: Realm, regiment: Regiment) -> list[SelectOption]:
    return [option(r.capitalize(), r, about) for r, about in offers(realm, regiment).items()]


def _steeds(realm: Realm, regiment: Regiment) -> list[SelectOption]:
    return [
        option(each.name.capitalize(), each.name, _terms(realm, regiment, Resource.MOUNTS, each))
        for each in ([] if regiment.army.mount else mounts())
    ]


def _stations(realm: Realm, regiment: Regiment) -> list[SelectOption]:
    places = {site.name: "Paid monthly" for site in estate.quarters_for(realm, regiment)}
    places = {
        post: about for post, about in _STATIONS.items() if post != ABOARD or realm.ships
    } | places
    others = (place for place in places if place != regiment.station and not regiment.recruits)
    return [option(place[0].upper() + place[1:], place, places[place]) for place in others]


def _officers(realm: Realm, regiment: Regiment) -> list[SelectOption]:
    free = [] if regiment.mercenary else realm.officers
    return [option(each.name, each.name, sheets.officer_line(each)) for each in free]


async def _do(call: Call, key: str, action: Action[Realm]) -> None:
    """Act from an army's panel: bring that up to date, and tell the channel."""
    outcome = await desk.act(call, None, action)
    await show_army(call, outcome.sitting, f"#{key}")
    await call.send(told(outcome))


@control("realm-learn")
async def learn(call: Call, key: str) -> None:
    await _do(call, key, officers.learn(f"#{key}", picked(call, learn)[0]))


@control("realm-equip")
async def equip(call: Call, key: str) -> None:
    await _do(call, key, resources.equip(f"#{key}", picked(call, equip)[0]))


@control("realm-mount")
async def mount_up(call: Call, key: str) -> None:
    steed = names.find(picked(call, mount_up)[0], mounts(), "mount", lambda each: each.name)
    await _do(call, key, resources.equip(f"#{key}", Resource.MOUNTS, steed))


@control("realm-station")
async def station(call: Call, key: str) -> None:
    await _do(call, key, estate.station(f"#{key}", picked(call, station)[0]))


@control("realm-lead")
async def lead(call: Call, key: str) -> None:
    await _do(call, key, officers.lead(f"#{key}", picked(call, lead)[0]))


@control("realm-pay")
async def pay(call: Call, key: str) -> None:
    await _do(call, key, upkeep.pay_arrears(f"#{key}"))


@control("realm-drink")
async def drink(call: Call, key: str) -> None:
    await _do(call, key, resources.drink(f"#{key}"))


@control("realm-attend")
async def attend(call: Call, key: str, absent: str) -> None:
    await _do(call, key, officers.arrange(f"#{key}", {"leader_absent": absent == "1"}))


@control("realm-march")
async def march(call: Call, key: str) -> None:
    await desk.march(call, None, war.march(f"#{key}"), war.RULES)
