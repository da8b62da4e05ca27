"""Autocomplete. Whatever is offered from a battle comes from the typist's own view of it."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import discord
from discord.app_commands import Choice

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import Roll, Unit
from bot.core.grid import Facing
from bot.core.orders import Aim
from bot.core.ruleset import PointBuy
from bot.core.soldier import Size
from bot.library import rosters
from bot.rules.battle.procedures import find, offered
from bot.rules.battle.rulings import ROLLED
from bot.rules.battle.story import RESULTS
from bot.rules.battle.systems import RULES, RULESETS
from bot.rules.battle.view import DRAW, BattleView, handle
from bot.rules.spotlight.bones import Odds
from bot.rules.spotlight.checks import Method
from bot.rules.spotlight.entries import TableEntry
from bot.rules.spotlight.events import WHO, events_left
from cogs.ui.call import Call
from cogs.ui.controls import MENU_LIMIT
from cogs.ui.text import shorten
from cogs.ui.troops import NO_TROOPS, known, steeds

Offers = Iterable[tuple[str, str]]
"""Pairs of what is shown and what choosing it types."""


def _matching(typed: str, offers: Offers) -> list[Choice[str]]:
    found = names.search(typed.lstrip("#"), offers, lambda offer: offer[0])
    return [Choice(name=shorten(shown), value=value) for shown, value in found[:MENU_LIMIT]]


def offering(offers: Callable[[Call], Awaitable[Offers]]) -> Any:
    """Make an autocomplete. Where the command itself would be refused, it offers nothing."""

    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            return _matching(typed, await offers(Call(interaction)))
        except Refusal:
            return []

    return complete


def fixed(offers: Callable[[], Offers]) -> Any:
    async def ready(call: Call) -> Offers:
        return offers()

    return offering(ready)


def words(offered: Iterable[str]) -> Any:
    return fixed(lambda: _same(offered))


def from_battle(offers: Callable[[BattleView, Any], Offers]) -> Any:
    """Offer from the typist's view and the options that they have filled in so far."""

    async def viewed(call: Call) -> Offers:
        return offers((await call.sit()).own, call.interaction.namespace)

    return offering(viewed)


def _entries(table: Iterable[TableEntry]) -> Offers:
    return ((f"{entry.number} · {entry.title}", str(entry.number)) for entry in table)


def _same(offered: Iterable[str]) -> Offers:
    return ((word, word) for word in offered)


def _units(units: Iterable[Unit]) -> Offers:
    return (
        (f"{unit.number or 'hidden'} · {unit.name} · {unit.side}", handle(unit)) for unit in units
    )


def _places(view: BattleView, do: str = "") -> Offers:
    return ((f"{place.name} · {place.at}", place.name) for place in view.places(do))


rules = words(RULES)
unit_rules = words(RULESETS)
quality = words(rosters.QUALITIES)
size = words(Size)
facing = words(Facing)

method = words(Method)
odds = fixed(lambda: _same(each.name.lower() for each in Odds))
result = words(RESULTS)

side = from_battle(lambda view, _: _same(view.sides))
unit = from_battle(lambda view, _: _units(view.units))
place = from_battle(lambda view, _: _places(view))
unit_or_place = from_battle(lambda view, _: [*_units(view.units), *_places(view)])
commanded = from_battle(lambda view, _: [("all", "all"), *_units(view.commanded)])


def _ordered(view: BattleView, filled: Any) -> list[Unit]:
    named = view.several(filled.units) if filled.units else view.commanded
    return [unit for unit in named if view.viewer.commands(unit.side)]


@from_battle
def verb(view: BattleView, filled: Any) -> Offers:
    return ((f"{v.name} · {v.help}", v.name) for v in view.verbs(_ordered(view, filled)))


@from_battle
def target(view: BattleView, filled: Any) -> Offers:
    units = _ordered(view, filled)
    verb = view.verb(filled.do, units) if filled.do else None
    aim = verb.aim if verb else Aim.ENEMY
    if aim not in (Aim.ENEMY, Aim.FRIEND):
        return _places(view, verb.name) if verb and aim is Aim.PLACE else []
    own = {unit.side for unit in units} if filled.units else {view.viewer.side}
    shown = (unit for unit in view.units if unit.present and not unit.lurking)
    return _units(unit for unit in shown if (unit.side in own) == (aim is Aim.FRIEND))


@from_battle
def figure(view: BattleView, filled: Any) -> Offers:
    figures = view.figures(view.unit(filled.unit or ""))
    return ((f"{name} · now {value}", name) for name, value in figures.items())


hero = from_battle(lambda view, _: _same(each.name for each in view.spotlight.heroes))
winner = from_battle(lambda view, _: _same([*view.camps, DRAW]))


@offering
async def troop(call: Call) -> Offers:
    battle = await call.open_battle()
    ruleset = battle.own.ruleset if battle and battle.own.forces else None
    return _same(soldier.name for soldier in await known(call, ruleset))


async def troop_list(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Complete the last name in a list such as "3x 100 orcs, 50 kni"."""
    before, name = rosters.unfinished(typed)
    offers = (before + choice.value for choice in await troop(interaction, name))
    return [Choice(name=offer, value=offer) for offer in offers if offer == shorten(offer)]


@offering
async def library_troop(call: Call) -> Offers:
    return _same(soldier.name for soldier in await known(call))


@offering
async def kind(call: Call) -> Offers:
    return _same([*rosters.KINDS, *(soldier.name for soldier in await known(call))])


@offering
async def mount(call: Call) -> Offers:
    return _same(each.name for each in await steeds(call))


@offering
async def own_troop(call: Call) -> Offers:
    return _same(each.name for each in (await call.kept(NO_TROOPS)).troops)


@offering
async def event(call: Call) -> Offers:
    battle, tables = await call.open_battle(), await call.tables()
    return _entries(events_left(battle.own.spotlight, tables) if battle else tables.events)


@offering
async def twist(call: Call) -> Offers:
    return _entries((await call.tables()).twists)


@offering
async def who(call: Call) -> Offers:
    battle = await call.open_battle()
    heroes = battle.own.spotlight.heroes if battle else (await call.party()).heroes
    ways = ((f"{way} · {about}", way) for way, about in WHO.items())
    return [*ways, *_same(each.name for each in heroes)]


@offering
async def party_hero(call: Call) -> Offers:
    return _same(each.name for each in (await call.party()).heroes)


@offering
async def custom(call: Call) -> Offers:
    return ((f"{each.handle} · {each.title}", each.handle) for each in (await call.party()).customs)


procedure = from_battle(lambda view, _: ((f"{p.name} · {p.help}", p.name) for p in offered(view)))
procedure_value = from_battle(lambda view, filled: _same(find(view, filled.what or "").choices))
pace = from_battle(lambda view, _: _same(find(view, "pace").choices))


@offering
async def priced_troop(call: Call) -> Offers:
    ruleset = (await call.sit()).own.ruleset
    if not isinstance(ruleset, PointBuy):
        return []
    # A price takes a whole unit to work out, so only those that will be shown get one.
    typed = call.interaction.namespace.troop or ""
    shown = names.search(typed, await known(call, ruleset), lambda each: each.name)[:MENU_LIMIT]
    return ((f"{each.name} · {ruleset.price(each)} points", each.name) for each in shown)


roll = words(Roll)
rolled = words(ROLLED)
