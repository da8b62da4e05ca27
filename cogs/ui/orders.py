"""The Orders panel: units, then an order, then a target, from menus of what is possible."""

import asyncio
from collections.abc import Sequence
from itertools import islice
from typing import Any

from cachetools import LRUCache, cached
from discord import ButtonStyle, SelectOption, ui

from bot.core.errors import Refusal
from bot.core.forces import Temper, Unit
from bot.core.orders import Aim, Order, Verb
from bot.core.rest import at_rest
from bot.rules.battle import counsel, orders, procedures
from bot.rules.battle.selection import Selection
from bot.rules.battle.view import ALL, BattleView, handle
from bot.table import seats
from cogs.ui import text
from cogs.ui.call import BattleSitting, Call
from cogs.ui.controls import MENU_LIMIT, Control, control, menu_page, option, picked, turn_pages
from cogs.ui.log import catch_up
from cogs.ui.panel import Panel
from cogs.ui.procedures import open_procedures

READY = Control("ready", one_turn=True)
_TEMPERS = {
    Temper.AGGRESSIVE: "Units with no order press the attack",
    Temper.STEADY: "Units with no order advance in line",
    Temper.DEFENSIVE: "Units with no order hold their ground",
}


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
    do, chosen = picked(call, pick_verb)[0], Selection(sitting.own, units)
    listed = (each for each in possible_orders(sitting, chosen) if each.name == do)
    verb = next(listed, None) or chosen.view.verb(do, chosen.units)
    if verb.aim is Aim.NOTHING:
        await _give(call, page, verb.name, None)
    else:
        await call.show(_panel(sitting, int(page), units, verb, target_page=int(target_page)))


@control("orders-targets")
async def turn_targets(call: Call, page: str, target_page: str) -> None:
    await pick_verb(call, page, target_page)


@control("orders-target")
async def pick_target(call: Call, page: str) -> None:
    await _give(call, page, picked(call, pick_verb)[0], picked(call, pick_target)[0])


async def _give(call: Call, page: str, do: str, target: str | None) -> None:
    units = picked(call, pick_units)
    outcome = await call.act(orders.give(ALL if ALL in units else units, do, target))
    view, news = outcome.sitting.own, text.story(outcome.own, size=600)
    # Units with dials stay picked, since their other orders are usually given with this one.
    dialled = any(verb.dial for verb in view.verbs(Selection(view, units).units[:1]))
    await call.show(_panel(outcome.sitting, int(page), units if dialled else (), news=news))


@control("orders-dial")
async def pick_dial(call: Call, page: str, _dial: str) -> None:
    await _give(call, page, picked(call, pick_dial)[0], None)


@control("stance")
async def pick_stance(call: Call, page: str) -> None:
    seat, temper = picked(call, pick_stance)[0].split()
    _require_units((await call.sit()).own)
    outcome = await call.act(orders.set_temper(int(seat), Temper(temper)))
    await call.show(_panel(outcome.sitting, int(page), news=text.story(outcome.own)))


@control("plans")
async def preview(call: Call) -> None:
    sitting = await call.sit()
    view = sitting.own
    await call.acknowledge(private=True)
    intents = await asyncio.to_thread(counsel.plans, view)
    lines = (
        f"**{text.escape(str(unit))}**: {text.escape(intents[unit.name].text)}"
        for unit in view.units
        if unit.name in intents
    )
    panel = Panel(f"## Next round, if every check passes\n{text.pages(lines)[0]}")
    await panel.picture(counsel.planned_scene(view, intents))
    await call.show(panel.row(open_orders.button(sitting, "Orders")))


def _require_units(view: BattleView) -> None:
    if view.winner or not view.commanded:
        raise Refusal("You have no units in the fight to give orders to.")


@at_rest()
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
    _require_units(view)
    everyone = [option("All your units", ALL, "Those that can will obey", ALL in handles)]
    everyone *= bool(view.viewer.side)
    units, page, pages = menu_page(view.commanded, page, MENU_LIMIT - len(everyone))
    panel = Panel("## Orders").text(news).text(_standing(view, units))
    options = [option(str(u), handle(u), _about(u), handle(u) in handles) for u in units]
    panel.row(pick_units.menu(sitting, "Units", everyone + options, page, several=True))
    buttons = turn_pages(open_orders, sitting, page, pages, of="units")
    chosen = Selection(view, handles)
    if not chosen.units:
        panel.row(pick_stance.menu(sitting, "The captain's stance", _stances(view), page))
        return panel.row(*buttons, *_tools(sitting))
    possible = possible_orders(sitting, chosen)
    dials = [each for each in possible if each.dial and each.aim is Aim.NOTHING]
    possible = [each for each in possible if each not in dials]
    if verb in possible:
        verb_page = possible.index(verb) // MENU_LIMIT
    verbs, verb_page, pages = menu_page(possible, verb_page)
    options = [option(each.name, each.name, each.help, each == verb) for each in verbs]
    panel.row(pick_verb.menu(sitting, "Order", options, page))
    buttons += turn_pages(turn_verbs, sitting, verb_page, pages, page, of="orders")
    if verb in possible:
        offered = list(islice(chosen.orders(verb), MENU_LIMIT * (target_page + 1) + 1))
        targets, target_page, pages = menu_page(offered, target_page)
        options = _targets(view, targets, chosen.odds(targets, among=len(offered)))
        panel.row(pick_target.menu(sitting, "Target", options, page))
        buttons += turn_pages(turn_targets, sitting, target_page, pages, page, of="targets")
    for dial in dict.fromkeys(each.dial for each in dials):
        options = [
            option(each.name, each.name, each.help, chosen.obeys(each))
            for each in dials
            if each.dial == dial
        ]
        panel.row(pick_dial.menu(sitting, dial.capitalize(), options[:MENU_LIMIT], page, dial))
    if dials:
        buttons.append(open_orders.button(sitting, "Done", page))
    return panel.row(*buttons)


@cached(LRUCache(256), lambda at, chosen: (hash(at.record.state), at.viewer, *chosen.handles))
def possible_orders(_: BattleSitting, chosen: Selection) -> Sequence[Verb]:
    """List the kinds of order once for a pick of units, however many presses follow it."""
    return chosen.verbs()


def _standing(view: BattleView, units: Sequence[Unit]) -> str:
    lines = [
        f"**{text.escape(str(unit))}**: {text.escape(view.describe(unit.order))}"
        for unit in units
        if unit.order
    ]
    if len(lines) < len(units):
        lines.append(f"-# The captain leads {'the rest' if lines else 'these units'}.")
    return text.pages(lines, 3000)[0]


def _tools(sitting: BattleSitting) -> list[ui.Button[Any]]:
    seating = sitting.record.seating
    tools = [preview.button(sitting, "Preview"), catch_up.button(sitting, "Catch up")]
    if procedures.offered(sitting.own):
        tools.append(open_procedures.button(sitting, "More"))
    if seating.by_post and sitting.visit.user in seating.awaited:
        tools.insert(0, READY.button(sitting, "Ready", style=ButtonStyle.success))
    return tools


def _stances(view: BattleView) -> list[SelectOption]:
    return [
        option(
            f"{side.name}: {temper}{' (now)' * (temper is side.temper)}", f"{seat} {temper}", about
        )
        for seat, side in enumerate(view.armies.sides)
        if view.viewer.commands(side.name)
        for temper, about in _TEMPERS.items()
    ]


def _about(unit: Unit) -> str:
    return f"{unit.side} · {unit.strength}/{unit.max_strength}"


def _targets(view: BattleView, offered: Sequence[Order], odds: Sequence[str]) -> list[SelectOption]:
    return [
        option(view.target_name(order), order.unit or order.square, line)
        for order, line in zip(offered, odds, strict=True)
    ]


async def show_odds(call: Call, typed: str, typed_target: str) -> None:
    view = (await call.sit()).own
    unit, target = view.unit(typed), view.unit(typed_target)
    odds = counsel.odds(view, unit, target)
    guessed = view.is_vague(unit) or view.is_vague(target)
    lines = [
        f"### {text.escape(f'{unit} against {target}')}",
        f"**{odds.hit:.0%}** to hit · **{odds.damage:.1f}** damage a round · "
        f"**{odds.rout:.1%}** to rout or destroy them",
        f"-# {text.escape(odds.basis)}" + " The enemy's strength is a guess." * guessed,
        *(f"-# {text.escape(each)}" for each in odds.sums()),
    ]
    await call.show(Panel(text.pages(lines)[0]))
