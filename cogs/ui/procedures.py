"""The Prepare and Aftermath panel: a procedure, then whom it is for, then its value."""

from dataclasses import replace

from bot.core.errors import Refusal
from bot.core.procedures import Subject
from bot.rules.battle import procedures
from bot.rules.battle.scenes import scene
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.controls import answers, control, menu_page, option, picked, text_field, turn_pages
from cogs.ui.log import details
from cogs.ui.panel import GOLD, Panel


@control("procedures")
async def open_procedures(call: Call) -> None:
    sitting = await call.sit()
    sitting.require_current()
    offers = [option(p.name, p.name, p.help) for p in procedures.offered(sitting.own)]
    if not offers:
        raise Refusal("There is nothing here for you to do now. Players join a side first.")
    await call.show(Panel("What is to be done?").row(pick_procedure.menu(sitting, "Do", offers)))


@control("procedure")
async def pick_procedure(call: Call) -> None:
    await ask_whom(call, picked(call, pick_procedure)[0])


@control("procedure-page")
async def ask_whom(call: Call, name: str, page: str = "0") -> None:
    sitting = await call.sit()
    view = sitting.own
    subject = procedures.find(view, name).subject
    if subject is Subject.UNIT:
        own = (u for u in view.units if sitting.actor.commands(u.side) and not u.hidden)
        options = [option(str(unit), unit.number, unit.side) for unit in own]
    elif subject is Subject.SIDE and sitting.is_gm:
        options = [option(side, seat) for seat, side in enumerate(view.sides)]
    else:
        await _ask_value(call, name, "")
        return
    if not options:
        raise Refusal("You have no units for that.")
    shown, number, pages = menu_page(options, int(page))
    panel = Panel(f"**{name}**: for which {subject.name.lower()}?")
    panel.row(pick_whom.menu(sitting, subject.name.title(), shown, name))
    await call.show(panel.row(*turn_pages(ask_whom, sitting, number, pages, name)))


@control("procedure-whom")
async def pick_whom(call: Call, name: str) -> None:
    await _ask_value(call, name, picked(call, pick_whom)[0])


async def _ask_value(call: Call, name: str, whom: str) -> None:
    sitting = await call.sit()
    procedure = procedures.find(sitting.own, name)
    if procedure.choices:
        options = [option(choice, choice) for choice in procedure.choices]
        menu = pick_value.menu(sitting, "Choice", options, name, whom)
        await call.show(Panel(f"**{name}**: {procedure.help}.").row(menu))
    elif procedure.asks:
        field = text_field(name.capitalize(), "value", procedure.asks)
        form = pick_value.form(sitting, name.capitalize(), [field], name, whom)
        await call.interaction.response.send_modal(form)
    else:
        await _finish(call, name, whom, None)


@control("procedure-value")
async def pick_value(call: Call, name: str, whom: str) -> None:
    asked = procedures.find((await call.sit()).own, name).asks
    await _finish(
        call, name, whom, answers(call)["value"] if asked else picked(call, pick_value)[0]
    )


async def _finish(call: Call, name: str, whom: str, value: str | None) -> None:
    view = (await call.sit()).own
    if procedures.find(view, name).subject is Subject.UNIT:
        await carry_out(call, name, None, whom, value)
    else:
        await carry_out(call, name, view.sides[int(whom)] if whom else None, None, value)


async def carry_out(
    call: Call, name: str, side: str | None, unit: str | None, value: str | None
) -> None:
    """Tell the channel, with the map if that has changed. A secret goes to its owner alone."""
    before = await call.sit()
    before.require_current()
    procedure = procedures.find(before.own, name)
    action = replace(procedures.carry_out(name, side, unit, value), light=procedure.light)
    outcome = await call.act(action)
    told = text.story(outcome.public or outcome.own, most=30)
    panel = Panel(told, GOLD)
    unseen = procedure.unseen or outcome.sitting.record.state == before.record.state
    if not unseen and (after := scene(outcome.sitting.public)) != scene(before.public):
        await panel.picture(after)
    panel.row(details.button(outcome.sitting, "Details", outcome.step.id))
    await call.send(panel, private=not outcome.public)
