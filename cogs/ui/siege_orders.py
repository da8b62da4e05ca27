"""A side's orders in a siege, picked from menus: what, then where, then who."""

from discord import ButtonStyle

from bot.core.errors import Refusal
from bot.rules.siege import display, endings, masonry, orders, works
from bot.rules.siege.army import Army, place_name
from bot.rules.siege.orders import Do, Order
from bot.rules.siege.state import Siege, Stage
from bot.table import Sitting
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.controls import control, menu_page, option, picked, turn_pages
from cogs.ui.panel import Panel
from cogs.ui.siege_board import ORDERS, decide, desk


async def _command(call: Call, seat: str = "") -> tuple[Sitting[Siege], Army]:
    """Find the army whose panel this is: the one in that seat, or else the presser's own."""
    sitting = await desk.sit(call)
    sitting.require_current()
    view = sitting.own
    view.require(Stage.BESIEGED)
    armies = orders.commanded(view, sitting.viewer)
    side = sitting.sides[int(seat)] if seat else sitting.viewer.side or armies[0].side
    if (army := view.army(side)) not in armies:
        raise Refusal(f"You do not command {army.side}.")
    return sitting, army


async def _panel(sitting: Sitting[Siege], side: str, said: str = "") -> Panel:
    view, seat = sitting.own, sitting.sides.index(side)
    army = view.armies[seat]
    standing = "\n".join(map(text.escape, display.standing_orders(view, army)))
    panel = Panel(f"## Orders for {text.escape(side)}\n{said}".strip())
    await panel.picture(display.scene(view))
    panel.text(standing or "It has no orders.")
    if offered := orders.offered(view, army):
        options = [option(do.capitalize(), do.name, orders.ABOUT[do]) for do in offered]
        panel.row(pick_order.menu(sitting, "Give an order", options, seat))
    buttons = [ask_to_give_up.button(sitting, "Surrender" if seat else "Lift the siege", seat)]
    if sitting.is_gm:
        buttons.append(ORDERS.button(sitting, f"Orders for {sitting.sides[1 - seat]}", 1 - seat))
    return panel.row(*buttons)


@ORDERS.handles
async def open_orders(call: Call, seat: str = "") -> None:
    sitting, army = await _command(call, seat)
    await call.acknowledge(private=True)
    await call.show(await _panel(sitting, army.side))


async def give(call: Call, sitting: Sitting[Siege], order: Order, side: str | None) -> None:
    orders.commanded(sitting.own, sitting.viewer)
    await call.acknowledge(private=True)
    outcome = await call.table.act(sitting.visit, orders.give(order, side))
    [said] = outcome.own
    assert said.known_to
    await call.show(
        await _panel(outcome.sitting, said.known_to[0], f"**{text.escape(said.text)}**")
    )


@control("siege-what")
async def pick_order(call: Call, seat: str) -> None:
    sitting, _ = await _command(call, seat)
    do, front = Do[picked(call, pick_order)[0]], sitting.own.front
    if not (front and orders.places(do)):
        await ask_who(call, seat, do.name, "")
        return
    options = [
        option(
            place_name(at).capitalize(),
            at,
            f"{min(masonry.hit_points(front, at)):,} hp at its weakest",
        )
        for at in orders.places(do)
    ]
    panel = Panel(f"## {do.capitalize()}\n{orders.ABOUT[do]}.")
    panel.row(pick_place.menu(sitting, "Where", options, seat, do.name))
    await call.show(panel.row(ORDERS.button(sitting, "Back", seat)))


@control("siege-where")
async def pick_place(call: Call, seat: str, do: str) -> None:
    await ask_who(call, seat, do, picked(call, pick_place)[0])


def _order(do: str, place: str, unit: str | None = None) -> Order:
    return Order(Do[do], int(place) if place else None, unit)


@control("siege-units")
async def ask_who(call: Call, seat: str, do: str, place: str, page: str = "0") -> None:
    sitting, army = await _command(call, seat)
    order, jobs = _order(do, place), {task.unit: str(task) for task in army.plan.tasks}
    units = [each for each in army.host.standing if order.do is not Do.RECALL or each.name in jobs]
    if not units or order.do not in (*orders.JOBS, Do.RECALL):
        await give(call, sitting, order, army.side)
        return
    spare = works.spare_hands(army)
    units.sort(key=lambda each: (each is not spare, each.name in jobs))
    shown, number, count = menu_page(units, int(page))
    options = [
        option(each.name, each.name, f"{each.count:,} strong, {jobs.get(each.name, 'idle')}")
        for each in shown
    ]
    where = f" at {place_name(order.place)}" if order.place else ""
    panel = Panel(f"## {order.do.capitalize()}{where}")
    panel.row(pick_unit.menu(sitting, "Which unit", options, seat, do, place))
    pager = turn_pages(ask_who, sitting, number, count, seat, do, place)
    await call.show(panel.row(*pager, ORDERS.button(sitting, "Back", seat)))


@control("siege-who")
async def pick_unit(call: Call, seat: str, do: str, place: str) -> None:
    sitting, army = await _command(call, seat)
    await give(call, sitting, _order(do, place, picked(call, pick_unit)[0]), army.side)


@control("siege-ask")
async def ask_to_give_up(call: Call, seat: str) -> None:
    sitting, army = await _command(call, seat)
    view = sitting.own
    town, lifting = text.escape(view.town.name), army is view.besiegers
    question = f"March away from **{town}**?" if lifting else f"Open the gates of **{town}**?"
    label = "Lift the siege" if lifting else "Surrender"
    sure = give_up.button(sitting, label, seat, style=ButtonStyle.danger)
    await call.show(Panel(question).row(sure, ORDERS.button(sitting, "Back", seat)))


@control("siege-give-up", one_turn=True)
async def give_up(call: Call, seat: str) -> None:
    await decide(call, None, endings.surrender() if int(seat) else endings.lift())
