"""Autocomplete. Whatever is offered from a battle comes from the typist's own view of it."""

from collections.abc import Callable, Iterable
from typing import Any

import discord
from discord.app_commands import Choice

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import Unit
from bot.core.grid import Facing
from bot.core.orders import Aim
from bot.library.scenarios import scenarios
from bot.library.tables import tables
from bot.library.troops import troops
from bot.rules.battle.systems import RULES
from bot.rules.battle.view import BattleView, handle
from cogs.ui.call import Call
from cogs.ui.controls import MENU_LIMIT
from cogs.ui.text import shorten

Offers = Iterable[tuple[str, str]]
"""Pairs of what is shown and what choosing it types."""


def _matching(typed: str, offers: Offers) -> list[Choice[str]]:
    found = names.search(typed.lstrip("#"), offers, lambda offer: offer[0])
    return [Choice(name=shorten(shown), value=value) for shown, value in found[:MENU_LIMIT]]


def fixed(offers: Callable[[], Offers]) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return _matching(typed, offers())

    return complete


def from_battle(offers: Callable[[BattleView, Any], Offers]) -> Any:
    """Offer from the view and the options filled in so far. With no battle, offer nothing."""

    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            view = (await Call(interaction).sit()).own
            return _matching(typed, offers(view, interaction.namespace))
        except Refusal:
            return []

    return complete


def _same(words: Iterable[str]) -> Offers:
    return ((word, word) for word in words)


def _units(units: Iterable[Unit]) -> Offers:
    return (
        (f"{unit.number or 'hidden'} · {unit.name} · {unit.side}", handle(unit)) for unit in units
    )


def _places(view: BattleView) -> Offers:
    return ((f"{place.name} · {place.at}", place.name) for place in view.armies.field.features)


rules = fixed(lambda: _same(RULES))
facing = fixed(lambda: _same(Facing))
scenario = fixed(lambda: ((f"{key} · {each.name}", key) for key, each in scenarios().items()))
troop = fixed(lambda: _same(soldier.name for soldier in troops()))
event = fixed(lambda: ((f"{e.number} · {e.title}", str(e.number)) for e in tables().events))
twist = fixed(lambda: ((f"{e.number} · {e.title}", str(e.number)) for e in tables().twists))

side = from_battle(lambda view, _: _same(view.sides))
unit = from_battle(lambda view, _: _units(view.units))
place = from_battle(lambda view, _: _places(view))
unit_or_place = from_battle(lambda view, _: [*_units(view.units), *_places(view)])
commanded = from_battle(lambda view, _: [("all", "all"), *_units(view.commanded)])
verb = from_battle(lambda view, _: ((f"{v.name} · {v.help}", v.name) for v in view.verbs))


@from_battle
def target(view: BattleView, filled: Any) -> Offers:
    if filled.do and view.verb(filled.do).aim is Aim.PLACE:
        return _places(view)
    own = {unit.side for unit in view.several(filled.units)} if filled.units else {view.viewer.side}
    return _units(u for u in view.units if u.present and not u.hidden and u.side not in own)


@from_battle
def figure(view: BattleView, filled: Any) -> Offers:
    figures = view.figures(view.unit(filled.unit or ""))
    return ((f"{name} · now {value}", name) for name, value in figures.items())
