"""The Orders panel: units, then an order, then a target, from menus of what is possible."""

from collections.abc import Iterator, Sequence
from typing import Any

from discord import SelectOption, ui

from bot.core.errors import Refusal
from bot.core.forces import Unit
from bot.core.orders import Aim, Order, Verb
from bot.rules.battle import orders
from bot.rules.battle.view import BattleView, handle
from bot.table import seats
from cogs.ui import text
from cogs.ui.call import BattleSitting, Call
from cogs.ui.controls import MENU_LIMIT, control, menu_page, option, picked, turn_pages
from cogs.ui.panel import Panel


@control("join")
async def join(call: Call, seat: str) -> None:
    await take_seat(call, (await call.sit()).public.sides[int(seat)])


def join_buttons(sitting: BattleSitting) -> list[ui.Button[Any]]:
    return [join.button(sitting, f"Join {side}", i) for i, side in enumerate(sitting.public.sides)]


async def take_seat(call: Call, side: str) -> None:
    outcome = await call.table.reseat(await call.admit(gm_only=False), seats.join(side))
    told = f"{text.mention(call.visit.user)} {text.escape(outcome.step.label)}."
    await call.send(Panel(told).row(open_orders.button(outcome.sitting, "Orders")))


@control("orders")
async def open_orders(call: Call, page: str = "0") -> None:
    await call.show(_panel(await call.sit(), int(page)))


@control("orders-units")
async def pick_units(call: Call, page: str, verb_page: str = "0") -> None:
    units = picked(call, pick_units)
    await call.show(_panel(await call.sit(), int(page), units, verb_page=int(verb_page)))


@control("orders-verbs")
async def turn_verbs(call: Call, page: str, verb_page: str) -> None:
    await pick_units(call, page, verb_page)


@control("orders-verb")
async def pick_verb(call: Call, page: str, target_page: str = "0") -> None:
    sitting, units = await call.sit(), picked(call, pick_units)
    verb = sitting.own.verb(picked(call, pick_verb)[0], [sitting.own.unit(u) for u in units])
    if verb.aim is Aim.NOTHING:
        await _give(call, page, None)
    else:
        await call.show(_panel(sitting, int(page), units, verb, target_page=int(target_page)))


@control("orders-targets")
async def turn_targets(call: Call, page: str, target_page: str) -> None:
    await pick_verb(call, page, target_page)


@control("orders-target")
async def pick_target(call: Call, page: str) -> None:
    await _give(call, page, picked(call, pick_target)[0])


async def _give(call: Call, page: str, target: str | None) -> None:
    action = orders.give(picked(call, pick_units), picked(call, pick_verb)[0], target)
    outcome = await call.act(action)
    await call.show(_panel(outcome.sitting, int(page), news=text.story(outcome.own, size=600)))


def _panel(
    sitting: BattleSitting,
    page: int,
    handles: Sequence[str] = (),
    verb: Verb | None = None,
    verb_page: int = 0,
    target_page: int = 0,
    news: str = "",
) -> Panel:
    sitting.require_current()
    view = sitting.own
    if view.armies and not (view.viewer.gm or view.viewer.side):
        return Panel("Join a side to command its units.").row(*join_buttons(sitting))
    if view.winner or not view.commanded:
        raise Refusal("You have no units left in the fight to give orders to.")
    units, page, pages = menu_page(view.commanded, page)
    chosen = [unit for unit in units if handle(unit) in handles]
    standing = (f"**{text.escape(str(u))}**: {text.escape(view.describe(u.order))}" for u in units)
    panel = Panel("## Orders\n" + text.pages(standing, 3000)[0]).text(news)
    options = [option(str(u), handle(u), _about(u), u in chosen) for u in units]
    panel.row(pick_units.menu(sitting, "Units", options, page, several=True))
    buttons = turn_pages(open_orders, sitting, page, pages, of="units")
    if chosen:
        possible = [each for each in view.verbs(chosen) if any(_shared(view, chosen, each))]
        if verb in possible:
            verb_page = possible.index(verb) // MENU_LIMIT
        verbs, verb_page, pages = menu_page(possible, verb_page)
        options = [option(each.name, each.name, each.help, each == verb) for each in verbs]
        panel.row(pick_verb.menu(sitting, "Order", options, page))
        buttons += turn_pages(turn_verbs, sitting, verb_page, pages, page, of="orders")
        if verb in possible:
            targets, target_page, pages = menu_page(list(_shared(view, chosen, verb)), target_page)
            panel.row(pick_target.menu(sitting, "Target", _targets(view, targets), page))
            buttons += turn_pages(turn_targets, sitting, target_page, pages, page, of="targets")
    return panel.row(*buttons)


def _about(unit: Unit) -> str:
    return f"{unit.side} · {unit.strength}/{unit.max_strength}"


def _shared(view: BattleView, units: Sequence[Unit], verb: Verb) -> Iterator[Order]:
    first, *others = units
    legal = view.legal_orders(first, verb)
    return (order for order in legal if not any(view.obstacle(unit, order) for unit in others))


def _targets(view: BattleView, offered: Sequence[Order]) -> list[SelectOption]:
    return [option(view.target_name(order), order.unit or order.square) for order in offered]
