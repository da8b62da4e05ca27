"""The heroes' part of the board: open events, a waiting effect and the Final Confrontation."""

from collections.abc import Iterable
from typing import Any

from discord import ButtonStyle, ui

from bot.core import names
from bot.core.report import Entry
from bot.rules.battle import effects
from bot.rules.battle.view import BattleView
from bot.rules.spotlight import Spotlight
from bot.rules.spotlight.state import Event, Result
from cogs.ui import deeds, text
from cogs.ui.call import BattleSitting
from cogs.ui.controls import Control
from cogs.ui.panel import Panel

EVENT = Control("event", one_turn=True)
OUTCOME = Control("outcome", one_turn=True)
ACCEPT = Control("accept", one_turn=True)
OTHER_UNIT = Control("other-unit", one_turn=True)
SKIP = Control("skip", one_turn=True)
FINAL = Control("final", one_turn=True)
RUN = Control("run")

_ROOM = 1900
"""Characters for all the open events together."""


def without_open_events(view: BattleView, entries: Iterable[Entry]) -> list[Entry]:
    """Leave out of a story what the board shows anyway."""
    spotlight = view.spotlight
    shown = {line for e in spotlight.open_events for line in (spotlight.heading(e), e.text)}
    return [entry for entry in entries if entry.text not in shown]


def add_what_is_open(panel: Panel, sitting: BattleSitting) -> None:
    view, spotlight = sitting.public, sitting.public.spotlight
    if spotlight.proposals:
        offer = effects.describe(view, spotlight.proposals[0])
        panel.text(f"**On the field, if the GM accepts:** {text.escape(offer)}").row(
            ACCEPT.button(sitting, "Accept", style=ButtonStyle.primary),
            OTHER_UNIT.button(sitting, "Other unit"),
            SKIP.button(sitting, "Skip"),
        )
    for event in spotlight.open_events:
        room = _ROOM // len(spotlight.open_events)
        panel.text(_told(spotlight, event, room)).row(*_event_buttons(sitting, event))
    if spotlight.final_is_open:
        panel.text("**How does the Final Confrontation end for the heroes?**")
        panel.row(*_verdicts(sitting), *deeds.lingering_buttons(sitting))
    if spotlight.open_events:
        panel.row(RUN.button(sitting, "Run event"), *deeds.tools(sitting))
    if not spotlight.events and any(hero.post is None for hero in spotlight.heroes):
        panel.text("-# Heroes can choose where they start with `/party place`.")
    if spotlight.lingering:
        lingering = "; ".join(map(str, spotlight.lingering))
        panel.text(text.shorten(f"-# Lingering: {text.escape(lingering)}.", 250))


def situation(spotlight: Spotlight, event: Event) -> str:
    """Say who is in an event and how it is being played."""
    parts = []
    if event.heroes:
        whole = len(event.heroes) == len(spotlight.heroes) > 1
        parts.append("The whole party" if whole else names.listing(event.heroes, most=5))
    if event.choosing:
        waiting = (
            f" {spotlight.left_out[0].name} has had the least spotlight."
            if spotlight.left_out
            else ""
        )
        parts.append(f"Who steps forward?{waiting}")
    if event.method:
        parts.append(f"{event.method}: {event.tally.text}" if event.tally else event.method)
    if not event.near_combat:
        parts.append("away from combat")
    return text.escape(" · ".join(parts))


def _told(spotlight: Spotlight, event: Event, room: int) -> str:
    heading = f"### {text.escape(spotlight.heading(event))}\n"
    now = text.shorten(situation(spotlight, event), 200)
    footer = f"\n-# {now}" if now else ""
    return heading + text.shorten(text.escape(event.text), room - len(heading + footer)) + footer


def _verdicts(sitting: BattleSitting, *place: int) -> list[ui.Button[Any]]:
    return [
        OUTCOME.button(sitting, "Success", Result.SUCCESS, *place, style=ButtonStyle.success),
        OUTCOME.button(sitting, "Failure", Result.FAILURE, *place, style=ButtonStyle.danger),
    ]


def _event_buttons(sitting: BattleSitting, event: Event) -> list[ui.Button[Any]]:
    place = sitting.public.spotlight.place_of(event)
    buttons = _verdicts(sitting, place)
    if event.declinable:
        buttons.append(OUTCOME.button(sitting, "Nobody goes", Result.DECLINED, place))
    if event.choosing:
        buttons.append(deeds.step_forward.button(sitting, "I'll go", place))
    return [*buttons, *deeds.follow_ups(sitting, "event", place, event)][:5]
