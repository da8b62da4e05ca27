"""The army designer: a private panel for each of its four steps, all menus and buttons."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from discord import ButtonStyle, ui

from bot.core import names
from bot.core.errors import Refusal
from bot.core.soldier import MOST_KINDS, Soldier, mount_of
from bot.library.spells import spells
from bot.library.troops import mounts
from bot.rules.armies import commander_of
from bot.rules.battle.unit_cards import parade
from bot.rules.design import questions, sheet
from bot.rules.design.draft import STALE, Design, Part, Stock, Workshop, revise
from bot.rules.design.questions import Question, challenge
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.controls import Control, answers, control, option, picked, text_field
from cogs.ui.panel import Panel
from cogs.ui.troops import known, steeds

RULES = sheet.RULES
STEPS = {
    "size": "CR and size",
    "soldier": "The base soldier",
    "commander": "The commander",
    "sheet": "The finished army",
}
GEAR = "gear"
"""A page of the second step."""

_RIDDEN = ("animal", "beast", "dragon", "magical beast", "monstrosity", "vermin")
_EMPTY = Workshop(name="The workshop")
save = Control("design-save")


async def begin(
    call: Call, name: str | None, soldiers: int | None, creature: str | None, mount: str | None
) -> None:
    """Start a design from what was typed or, if nothing was, go on with the last."""
    part = Part(
        creature=names.find(creature, await known(call), "troop", _named) if creature else None,
        mount=names.find(mount, await steeds(call), "mount", _named) if mount else None,
    )

    def start(design: Design) -> None:
        design.name, design.soldiers, design.parts = name, soldiers or design.soldiers, [part]
        design.cr = questions.rung(part.creature.cr) if part.creature else design.cr

    kept = (await call.kept(_EMPTY)).drafts.get(call.person.id)
    if kept and not (name or soldiers or creature or mount):
        await _show(call, kept)
    else:
        await _show(call, await _change(call, start, afresh=True))


async def finished(call: Call) -> Soldier:
    troop = (await _draft(call)).troop(spells())
    sheet.skirmish(troop)  # This refuses an army too large for any card.
    return troop


def _named(thing: Any) -> str:
    return str(thing.name)


async def _stock(call: Call, page: str) -> Stock:
    if page != "soldier":
        return Stock((), (), spells())
    troops = await known(call)
    # Any troop can be ridden, but the menu has room only for the likely ones.
    beasts = (each for each in troops if each.kind in _RIDDEN and not each.mount)
    likely = {names.fold(each.name): each for each in (*mounts(), *map(mount_of, beasts))}
    return Stock(troops, list(likely.values()), spells())


async def _draft(call: Call) -> Design:
    return (await call.kept(_EMPTY)).draft(call.person.id)


async def _change(call: Call, change: Callable[[Design], None], afresh: bool = False) -> Design:
    await call.acknowledge(private=True)
    outcome = await call.change_kept(_EMPTY, revise(call.person.id, change, afresh))
    return outcome.sitting.own.draft(call.person.id)


def _questions(design: Design, page: str, kind: int, stock: Stock) -> list[Question]:
    part = design.part(kind)
    match page:
        case "size":
            return list(questions.scale(design))
        case "soldier":
            return list(questions.soldier(design, part, stock))
        case "gear" if not part.creature:
            return list(questions.outfit(design, part))
        case "commander":
            return list(questions.commander(design))
    return []


def _about(design: Design, page: str, kind: int) -> list[str]:
    if page == "size":
        advice = "Choose how strong one soldier is, and how many there are."
        fixed = [
            f"{text.escape(each.name)} stay at CR {challenge(each.cr)}, as in their entry. The "
            "next step offers the creatures nearest to the CR chosen here."
            for each in (part.creature for part in design.parts)
            if each
        ]
        return [advice, *fixed[:1], *text.labelled(sheet.mass_combat(design.troop(spells())))[:1]]
    if page == "commander":
        officer = commander_of(design.commander)
        figures = f"Leadership {officer.score}, Leadership Bonus {officer.morale_bonus:+}"
        return text.labelled(
            {officer.name: f"{figures}, boons {len(officer.boons)} of {officer.most_boons}"}
        )
    part = design.part(kind)
    soldier = part.soldier(design.cr, spells())
    who = f"{design.counts[kind]:,} × {soldier.name}"
    return text.labelled(
        {who: f"CR {challenge(soldier.cr)}", **sheet.one_soldier(design, part, soldier)}
    )


def _menu(question: Question, page: str, kind: int) -> ui.Select[Any]:
    offers = [option(o.label, o.key, o.about, o.value in question.chosen) for o in question.offers]
    custom_id = answer.id(None, page, kind, question.prompt)
    return ui.Select(
        custom_id=custom_id,
        # The demo's page remembers a menu's choice by this number, which otherwise is its place.
        id=100 + crc32(custom_id.encode()) // 4,
        placeholder=question.prompt,
        options=offers,
        min_values=0 if question.several else 1,
        max_values=len(offers) if question.several else 1,
    )


def _extras(design: Design, page: str, kind: int) -> list[ui.Button[Any]]:
    match page:
        case "size":
            return [alter.button(None, "Start afresh", "afresh", 0)]
        case "soldier":
            places = range(len(design.parts))
            return [
                *[turn.button(None, "Gear", GEAR, kind)] * (not design.parts[kind].creature),
                *(turn.button(None, f"Kind {n + 1}", page, n) for n in places if n != kind),
                *[alter.button(None, "Mix in another", "add", kind)] * (len(places) < MOST_KINDS),
                *[alter.button(None, "Remove", "remove", kind)] * (len(places) > 1),
            ]
    return [ask_names.button(None, "Names", page)]


async def _show(
    call: Call, design: Design, page: str = "size", kind: int = 0, stock: Stock | None = None
) -> None:
    steps, kind = list(STEPS), min(kind, len(design.parts) - 1)
    place = steps.index("soldier" if page == GEAR else page)
    which = f" · kind {kind + 1} of {len(design.parts)}" * (place == 1 and len(design.parts) > 1)
    panel = Panel(f"## {STEPS.get(page, 'Gear')}\n-# Step {place + 1} of {len(steps)}{which}")
    if page == "sheet":
        await _finish(call, panel, design)
    else:
        panel.text(text.pages(_about(design, page, kind))[0])
    for question in _questions(design, page, kind, stock or await _stock(call, page)):
        panel.row(_menu(question, page, kind))
    if page == GEAR:
        usual = alter.button(None, "Usual gear", "usual", kind)
        panel.row(usual, turn.button(None, "Done", "soldier", kind, style=ButtonStyle.primary))
    else:
        back = [turn.button(None, "Back", steps[place - 1], 0)] if place else []
        onward = (
            save.button(None, "Save", style=ButtonStyle.success)
            if page == "sheet"
            else turn.button(None, "Next", steps[place + 1], 0, style=ButtonStyle.primary)
        )
        panel.row(*_extras(design, page, kind)).row(*back, onward)
    await call.show(panel)


async def _finish(call: Call, panel: Panel, design: Design) -> None:
    troop = design.troop(spells())
    lines = [
        "### Mass combat",
        *text.labelled(sheet.mass_combat(troop)),
        "### Skirmish",
        *text.labelled(sheet.skirmish(troop)),
        "### Scores and gear",
        *text.labelled(sheet.outfits(design, spells())),
    ]
    await call.acknowledge(private=True)
    await panel.picture(parade(troop, RULES)[0])
    first, *more = text.pages(lines)
    panel.text(first)
    if more:
        panel.text("The whole sheet is in this file.").file("army.md", "\n".join(lines).encode())


@control("design-turn")
async def turn(call: Call, page: str, kind: str) -> None:
    await _show(call, await _draft(call), page, int(kind))


@control("design-answer")
async def answer(call: Call, page: str, kind: str, prompt: str) -> None:
    stock, keys = await _stock(call, page), picked(call, answer)

    def take(design: Design) -> None:
        asked = {each.prompt: each for each in _questions(design, page, int(kind), stock)}
        if prompt not in asked:
            raise Refusal(STALE)
        asked[prompt].answer(keys)

    try:
        design = await _change(call, take)
    except Refusal:
        # The menu would go on showing the choice that was refused.
        await _show(call, await _draft(call), page, int(kind))
        raise
    await _show(call, design, page, int(kind), stock)


@control("design-alter")
async def alter(call: Call, what: str, kind: str) -> None:
    def change(design: Design) -> None:
        if what == "add":
            design.mix()
        elif what == "remove":
            design.remove(int(kind))
        elif what == "usual":
            design.part(int(kind)).kit = None

    design = await _change(call, change, afresh=what == "afresh")
    page = {"afresh": "size", "usual": GEAR}.get(what, "soldier")
    await _show(call, design, page, len(design.parts) if what == "add" else int(kind))


@control("design-names")
async def ask_names(call: Call, page: str) -> None:
    design = await _draft(call)
    held = {"army": design.troop(spells()).name, "commander": design.commander.name}
    fields = [
        text_field(f"The {key}'s name", key, f"Leave it empty to keep {name}", 60, required=False)
        for key, name in held.items()
    ]
    await call.interaction.response.send_modal(named.form(None, "Names", fields, page))


@control("design-named")
async def named(call: Call, page: str) -> None:
    typed = {key: name.strip() for key, name in answers(call).items()}

    def rename(design: Design) -> None:
        design.name = typed.get("army") or design.name
        if name := typed.get("commander"):
            design.commander = design.commander.model_copy(update={"name": name})

    await _show(call, await _change(call, rename), page)
