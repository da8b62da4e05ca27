"""The GM's presses in the heroes' story, and the private panel for running an event."""

from discord import ButtonStyle

from bot.core.errors import Refusal
from bot.core.game import Action
from bot.rules.battle import deeds, effects, story
from bot.rules.battle.state import Battle
from bot.rules.spotlight.bones import Odds
from bot.rules.spotlight.checks import Grade, Method
from bot.rules.spotlight.events import WHO
from bot.rules.spotlight.state import SIMULTANEOUS_LIMIT
from cogs.ui import text
from cogs.ui.board import post
from cogs.ui.call import BattleOutcome, BattleSitting, Call
from cogs.ui.controls import MENU_LIMIT, control, option, picked
from cogs.ui.deeds import lingering_buttons, tell
from cogs.ui.panel import GOLD, Panel
from cogs.ui.story_board import ACCEPT, EVENT, FINAL, OTHER_UNIT, OUTCOME, RUN, SKIP, situation

_METHODS = {
    Method.FIGHT: "Roll initiative",
    Method.GROUP_CHECK: "Each rolls once, and more than half must pass",
    Method.MONTAGE: "6 successes before 3 failures",
    Method.HARD_MONTAGE: "6 successes before 2 failures",
    Method.DIRE_MONTAGE: "6 successes before 1 failure",
    Method.SOCIAL: "Talk it through",
}


@EVENT.handles
async def field_event(call: Call, simultaneous: str = "", pick: str | None = None) -> None:
    action = story.event(await call.tables(), pick, simultaneous=bool(simultaneous))
    await post(call, await call.act(action))


@OUTCOME.handles
async def mark(call: Call, result: str, place: str = "") -> None:
    await post(call, await call.act(story.outcome(result, int(place) if place else None)))


@FINAL.handles
async def confront(call: Call, complication: str | None = None) -> None:
    await post(call, await call.act(story.confront(await call.tables(), complication)))


@ACCEPT.handles
async def accept(call: Call) -> None:
    await post(call, await call.act(effects.accept()))


@SKIP.handles
async def skip(call: Call) -> None:
    await post(call, await call.act(effects.skip()))


@OTHER_UNIT.handles
async def other_unit(call: Call) -> None:
    sitting = await call.sit_as_gm()
    view = sitting.public
    proposal = effects.waiting(view.spotlight)
    tokens = effects.ranked(view, proposal.consequence, next(iter(view.spotlight.heroes), None))
    if not tokens:
        raise Refusal("No unit on the field can take that effect. Press Skip.")
    options = [
        option(
            f"{token.name} ({token.number})", token.number, f"{token.strength}/{token.max_strength}"
        )
        for token in tokens[:MENU_LIMIT]
    ]
    menu = accept_for.menu(sitting, "Unit", options)
    await call.show(Panel("Which unit takes the effect? The nearest come first.").row(menu))


@control("accept-for", one_turn=True)
async def accept_for(call: Call) -> None:
    await post(call, await call.act(effects.accept(picked(call, accept_for)[0])))


@control("preview")
async def preview(call: Call, redraw: str = "") -> None:
    await show_preview(call, await call.act(story.preview(await call.tables(), None, bool(redraw))))


async def show_preview(call: Call, outcome: BattleOutcome) -> None:
    sitting, coming = outcome.sitting, outcome.sitting.own.spotlight.preview
    assert coming
    panel = Panel(
        f"{text.story(outcome.own)}\n-# Only you see this. It is the next event drawn.", GOLD
    )
    announce = EVENT.button(sitting, "Announce", "", coming.number, style=ButtonStyle.primary)
    await call.show(panel.row(announce, preview.button(sitting, "Redraw", "again")))


@RUN.handles
async def run_event(call: Call, place: str = "") -> None:
    await call.show(_running(await call.sit_as_gm(), int(place) if place else None))


def _running(sitting: BattleSitting, place: int | None) -> Panel:
    spotlight = sitting.own.spotlight
    places = [spotlight.place_of(each) for each in spotlight.open_events]
    place = place or max(places, default=None)
    event = spotlight.open_event(place)
    panel = Panel(f"### {text.escape(spotlight.heading(event))}\n{situation(spotlight, event)}")
    if spotlight.heroes:
        ways = [option(way, way, about) for way, about in WHO.items()]
        panel.row(pick_way.menu(sitting, "Who is in it", ways, place))
        heroes = [
            option(h.name, h.name, f"Events so far: {spotlight.turns(h)}", h.name in event.heroes)
            for h in sorted(spotlight.heroes, key=spotlight.turns)
        ]
        panel.row(pick_heroes.menu(sitting, "Named heroes", heroes, place, several=True))
    methods = [option(how, how, about, how is event.method) for how, about in _METHODS.items()]
    panel.row(pick_method.menu(sitting, "How it is resolved", methods, place))
    if event.counts(None):
        single = event.method is Method.GROUP_CHECK
        grades = [grade for grade in reversed(Grade) if abs(grade) == 1 or not single]
        panel.row(
            *(count.button(sitting, f"Count a {grade}", place, int(grade)) for grade in grades)
        )
    if spotlight.left_out:
        odds = [
            option(each.name.capitalize(), int(each), "that a Twist finds them") for each in Odds
        ]
        panel.row(left_out.menu(sitting, "The Bones for heroes left out", odds))
    where = "Move away from combat" if event.near_combat else "Move near combat"
    return panel.row(
        near_combat.button(sitting, where, place, int(not event.near_combat)),
        *[EVENT.button(sitting, "Split the party", "simultaneous")]
        * (len(places) < SIMULTANEOUS_LIMIT),
        preview.button(sitting, "Preview the next"),
        *(RUN.button(sitting, f"Run event {other}", other) for other in places if other != place),
        *lingering_buttons(sitting),
    )


async def _change(call: Call, place: str, action: Action[Battle]) -> None:
    """Refresh the GM's panel, and tell the channel what changed."""
    outcome = await call.act(action)
    await call.show(_running(outcome.sitting, int(place)))
    await tell(call, outcome)


@control("run-way", one_turn=True)
async def pick_way(call: Call, place: str) -> None:
    await _change(call, place, story.assign(int(place), picked(call, pick_way)))


@control("run-heroes", one_turn=True)
async def pick_heroes(call: Call, place: str) -> None:
    await _change(call, place, story.assign(int(place), picked(call, pick_heroes)))


@control("run-method", one_turn=True)
async def pick_method(call: Call, place: str) -> None:
    await _change(call, place, story.resolve_by(int(place), picked(call, pick_method)[0]))


@control("run-count", one_turn=True)
async def count(call: Call, place: str, grade: str) -> None:
    await _change(call, place, deeds.count(int(place), Grade(int(grade))))


@control("run-near", one_turn=True)
async def near_combat(call: Call, place: str, near: str) -> None:
    await _change(call, place, story.set_near_combat(int(place), near == "1"))


@control("left-out", one_turn=True)
async def left_out(call: Call) -> None:
    odds = Odds(int(picked(call, left_out)[0]))
    await tell(call, await call.act(deeds.left_out(await call.tables(), odds)))
